// Package draw is the display list that figures are made of, with the scales,
// ticks and label placement that they share. The page paints a [Drawing] on a
// canvas; [Drawing.SVG] writes the same one as a file.
package draw

import "strconv"

// A Drawing is a list of items, painted in order, measured in CSS pixels from the top left.
type Drawing struct {
	Width, Height float64
	Paper         Color
	Items         []Item
}

// An Item is a [Shape], a [Text], a [*Raster], a [*Solid], a [Clip] or a [*Layer].
type Item interface{ item() }

// A Shape is a path, filled and then stroked with round joins.
type Shape struct {
	Path Path
	Style
}

// A Style says how a path is painted.
type Style struct {
	Fill, Stroke Color
	Width        float64
	Dash         float64 // The length of dashes and of gaps; 0 for a solid line.
}

// A Raster is a picture of palette indices, stretched smoothly over a box.
type Raster struct {
	Box     Box
	W, H    int
	Pixels  []uint8 // Row by row from the top.
	Palette [256]Color
	Blocky  bool // Stretch it into squares instead.
}

// A Clip paints its items inside a box only.
type Clip struct {
	Box   Box
	Items []Item
}

// A Layer is items that never change, so a painter may keep their picture for as long as it meets the same layer.
type Layer struct{ Items []Item }

func (Shape) item()   {}
func (Text) item()    {}
func (*Raster) item() {}
func (Clip) item()    {}
func (*Layer) item()  {}

// A List collects items.
type List []Item

// Shape adds a path, unless it is empty.
func (l *List) Shape(p Path, s Style) {
	if len(p) > 0 {
		*l = append(*l, Shape{p, s})
	}
}

// Add adds items.
func (l *List) Add(items ...Item) { *l = append(*l, items...) }

// A Color is 0xRRGGBBAA. The zero Color paints nothing.
type Color uint32

// Faded returns c with its opacity multiplied.
func (c Color) Faded(by float64) Color { return c&^0xff | Color(float64(c&0xff)*by) }

// Mix returns the colour that is the part t of the way from c to d.
func (c Color) Mix(d Color, t float64) Color {
	var mixed Color
	for shift := 0; shift < 32; shift += 8 {
		mixed |= Color(float64(c>>shift&0xff)*(1-t)+float64(d>>shift&0xff)*t+0.5) << shift
	}
	return mixed
}

// String is the colour as CSS writes it.
func (c Color) String() string { return "#" + strconv.FormatUint(1<<32|uint64(c), 16)[1:] }

// RGBA returns the raster's pixels as red, green, blue and opacity, in the memory of buffer if that is enough.
func (r *Raster) RGBA(buffer []byte) []byte {
	if cap(buffer) < 4*len(r.Pixels) {
		buffer = make([]byte, 4*len(r.Pixels))
	}
	buffer = buffer[:4*len(r.Pixels)]
	var palette [256][4]byte
	for i, c := range r.Palette {
		palette[i] = [4]byte{byte(c >> 24), byte(c >> 16), byte(c >> 8), byte(c)}
	}
	expand(buffer, r.Pixels, &palette)
	return buffer
}
