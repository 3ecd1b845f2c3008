package draw

import "encoding/binary"

// expand looks each pixel up in the palette. It takes eight at a turn,
// because Go's WebAssembly pays dearly for each turn of a loop.
func expand(out, pixels []byte, palette *[256][4]byte) {
	le := binary.LittleEndian
	var single [256]uint64
	for i := range single {
		single[i] = uint64(le.Uint32(palette[i][:]))
	}
	i := 0
	for ; i+8 <= len(pixels); i += 8 {
		p, o := (*[8]byte)(pixels[i:]), (*[32]byte)(out[4*i:])
		le.PutUint64(o[0:], single[p[0]]|single[p[1]]<<32)
		le.PutUint64(o[8:], single[p[2]]|single[p[3]]<<32)
		le.PutUint64(o[16:], single[p[4]]|single[p[5]]<<32)
		le.PutUint64(o[24:], single[p[6]]|single[p[7]]<<32)
	}
	for ; i < len(pixels); i++ {
		copy(out[4*i:], palette[pixels[i]][:])
	}
}
