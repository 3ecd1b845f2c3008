package draw

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
)

// png encodes the raster with its palette. Package image/png would bring its decoder and every colour model into the download.
func (r *Raster) png() []byte {
	be := binary.BigEndian
	file := []byte("\x89PNG\r\n\x1a\n")
	chunk := func(kind string, data []byte) {
		body := append([]byte(kind), data...)
		file = be.AppendUint32(append(be.AppendUint32(file, uint32(len(data))), body...), crc32.ChecksumIEEE(body))
	}
	const depth, indexed = 8, 3
	chunk("IHDR", append(be.AppendUint32(be.AppendUint32(nil, uint32(r.W)), uint32(r.H)), depth, indexed, 0, 0, 0))
	var colors, opacities []byte
	for _, c := range r.Palette {
		colors, opacities = append(colors, byte(c>>24), byte(c>>16), byte(c>>8)), append(opacities, byte(c))
	}
	chunk("PLTE", colors)
	chunk("tRNS", opacities)
	var rows []byte
	for y := range r.H {
		rows = append(append(rows, 0), r.Pixels[y*r.W:(y+1)*r.W]...) // Each row begins with its filter: none.
	}
	var packed bytes.Buffer
	w := zlib.NewWriter(&packed)
	_, _ = w.Write(rows) // A bytes.Buffer cannot fail.
	_ = w.Close()
	chunk("IDAT", packed.Bytes())
	chunk("IEND", nil)
	return file
}
