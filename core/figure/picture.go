package figure

import (
	"encoding/base64"
	"encoding/binary"
	"math"

	"thalweg/core/figure/draw"
)

// A Frame is the room that a figure has, in CSS pixels, and how it should look there.
type Frame struct {
	Width, Height float64
	Dark          bool
	// Zoom enlarges type and lines, as for a projector. Zero means 1.
	Zoom float64
}

// Colors returns the frame's colours.
func (f Frame) Colors() *Theme {
	if f.Dark {
		return &Dark
	}
	return &Light
}

// Px scales a size of type, line or gap by the frame's zoom.
func (f Frame) Px(size float64) float64 { return size * max(1, f.Zoom) }

// A Picture is a drawn figure, with what is needed to answer a pointer on it.
type Picture struct {
	Drawing *draw.Drawing `json:"-"`
	Axes    draw.Axes
	// Marks are the iterates that can be pointed at.
	Marks Marks
	// Handle is the place of the start, if it can be dragged, and Selected that of the selected iterate, if it is in view.
	Handle, Selected *draw.Point
}

// A Mark is where an iterate is drawn.
type Mark struct {
	At        draw.Point
	Run, Step int
}

// Marks cross from a worker as their bytes, which are read in a fraction of the time of their digits.
type Marks []Mark

// MarshalText writes each mark in twelve bytes, as base 64.
func (all Marks) MarshalText() ([]byte, error) {
	le, data := binary.LittleEndian, make([]byte, 0, 12*len(all))
	for _, m := range all {
		data = le.AppendUint32(le.AppendUint32(data, math.Float32bits(float32(m.At.X))), math.Float32bits(float32(m.At.Y)))
		data = le.AppendUint32(data, uint32(m.Step<<8|m.Run))
	}
	return base64.StdEncoding.AppendEncode(nil, data), nil
}

// UnmarshalText reads what MarshalText wrote.
func (all *Marks) UnmarshalText(text []byte) error {
	data, err := base64.StdEncoding.AppendDecode(nil, text)
	for le := binary.LittleEndian; len(data) >= 12; data = data[12:] {
		x, y, iterate := math.Float32frombits(le.Uint32(data)), math.Float32frombits(le.Uint32(data[4:])), int(le.Uint32(data[8:]))
		*all = append(*all, Mark{draw.Point{X: float64(x), Y: float64(y)}, iterate & 0xff, iterate >> 8})
	}
	return err
}

// Pick returns the mark nearest to p, if one is within reach. Among marks at one place it prefers the given run.
func (p *Picture) Pick(at draw.Point, reach float64, run int) (best Mark, found bool) {
	for _, m := range p.Marks {
		distance := m.At.To(at).Length()
		if m.Run != run {
			distance += 0.5
		}
		if distance < reach {
			best, found, reach = m, true, distance-0.25 // Of a heap of iterates, the first stands for all.
		}
	}
	return best, found
}
