package draw

import (
	"math"
	"slices"
	"strings"
)

// The typefaces of figures. The first has the same widths on every system, which [Text.Width] relies on.
const (
	SansFont = `Helvetica, Arial, "Liberation Sans", sans-serif`
	MathFont = `"Times New Roman", "Liberation Serif", serif`
)

// An Anchor is the part of a text's width that lies before its position.
type Anchor float64

// The anchors.
const (
	Start  Anchor = 0
	Middle Anchor = 0.5
	End    Anchor = 1
)

// A Text is one line, centred vertically on its position.
type Text struct {
	At     Point
	String string
	Size   float64
	Anchor Anchor
	Color  Color
	Halo   Color // An outline that keeps it readable over lines.
	Angle  float64
	Bold   bool
	Math   bool // In the italic of mathematics.
}

// Baseline is how far the baseline lies below the text's position.
func (t Text) Baseline() float64 { return 0.35 * t.Size }

// Width estimates the text's width, erring on the wide side.
func (t Text) Width() float64 {
	ems := 0.0
	for _, r := range t.String {
		switch {
		case strings.ContainsRune(" .,:;()fijlrt-′|/", r):
			ems += 0.31
		case strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻₀₁₂₃₄₅₆₇₈₉", r):
			ems += 0.4
		case r == 'm' || r == 'w' || r >= 'A' && r <= 'Z' || r > 0x2215:
			ems += 0.78
		default:
			ems += 0.575
		}
	}
	if t.Bold {
		ems *= 1.07
	}
	return ems * t.Size
}

// Box returns the room that the text takes.
func (t Text) Box() Box {
	w, h := t.Width(), 1.1*t.Size
	sin, cos := math.Sincos(t.Angle)
	c := t.At.Plus((0.5-float64(t.Anchor))*w, Point{cos, sin})
	dx, dy := (w*math.Abs(cos)+h*math.Abs(sin))/2, (w*math.Abs(sin)+h*math.Abs(cos))/2
	return Box{c.X - dx, c.Y - dy, c.X + dx, c.Y + dy}
}

// Labels places texts inside a box so that none covers another, nor anything reserved.
type Labels struct {
	Within Box
	Items  List
	taken  []Box
	lines  [][2]Point
}

// Reserve keeps labels off a box.
func (l *Labels) Reserve(b Box) { l.taken = append(l.taken, b) }

// Avoid keeps labels off a segment where they have the choice.
func (l *Labels) Avoid(p, q Point) {
	const most = 600 // More than this is a thicket with no clear spot anyway.
	if len(l.lines) < most {
		l.lines = append(l.lines, [2]Point{p, q})
	}
}

// Free reports whether a box is inside and covers nothing placed or reserved.
func (l *Labels) Free(b Box) bool {
	return l.Within.Holds(b) && !slices.ContainsFunc(l.taken, b.Meets)
}

// Clear reports whether a box crosses none of the segments to avoid.
func (l *Labels) Clear(b Box) bool {
	for _, s := range l.lines {
		if b.Crosses(s[0], s[1]) {
			return false
		}
	}
	return true
}

// Put adds a text where it is, if there is room, and reports whether there was.
func (l *Labels) Put(t Text) bool {
	b := t.Box()
	if !l.Free(b) {
		return false
	}
	l.Reserve(b.Grown(1.5))
	l.Items.Add(t)
	return true
}

// A Spot is a place to label, and the direction in which the label should lie from it.
type Spot struct{ At, Away Point }

// Beside adds a text a gap away from the first spot that has room, and reports whether one had.
func (l *Labels) Beside(t Text, gap float64, spots ...Spot) bool {
	t.Anchor = Middle
	halfWidth, halfHeight := t.Width()/2, 0.55*t.Size
	for _, particular := range [2]bool{true, false} {
		for _, s := range spots {
			// Go far enough that the nearest corner or side of the text is the gap away.
			reach := math.Abs(s.Away.X)*halfWidth + math.Abs(s.Away.Y)*halfHeight
			t.At = s.At.Plus(gap+reach, s.Away)
			if math.Abs(s.Away.X) > 0.3 && math.Abs(s.Away.Y) > 0.3 {
				t.At = s.At.Plus(gap, s.Away).Plus(1, Point{math.Copysign(halfWidth, s.Away.X), math.Copysign(halfHeight, s.Away.Y)})
			}
			if b := t.Box(); l.Free(b) && (!particular || l.Clear(b)) {
				return l.Put(t)
			}
		}
	}
	return false
}

// Round returns eight spots about p, beginning in a direction and turning ever further from it.
func Round(p, first Point) []Spot {
	angle := math.Atan2(first.Y, first.X)
	spots := make([]Spot, 8)
	for i, turn := range [8]float64{0, 1, -1, 2, -2, 3, -3, 4} {
		sin, cos := math.Sincos(angle + turn*math.Pi/4)
		spots[i] = Spot{p, Point{cos, sin}}
	}
	return spots
}
