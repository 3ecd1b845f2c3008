package draw

import (
	"math"
	"strconv"
)

// A Path is SVG path data, which a canvas reads too: a whole path crosses to the browser in one call.
type Path []byte

// Move starts a new piece at p.
func (d Path) Move(p Point) Path { return append(d, 'M').point(p) }

// Line continues straight to p.
func (d Path) Line(p Point) Path { return append(d, 'L').point(p) }

// Segment adds a piece from p to q.
func (d Path) Segment(p, q Point) Path { return d.Move(p).Line(q) }

// Polygon adds a closed piece.
func (d Path) Polygon(corners ...Point) Path {
	d = d.Move(corners[0])
	for _, p := range corners[1:] {
		d = d.Line(p)
	}
	return append(d, 'Z')
}

// Box adds a rectangle.
func (d Path) Box(b Box) Path {
	return d.Polygon(Point{b.Left, b.Top}, Point{b.Right, b.Top}, Point{b.Right, b.Bottom}, Point{b.Left, b.Bottom})
}

// Circle adds a circle.
func (d Path) Circle(centre Point, r float64) Path {
	d = d.Move(Point{centre.X - r, centre.Y})
	for _, across := range [2]float64{2 * r, -2 * r} {
		d = append(append(d, 'a').point(Point{r, r}), " 0 1 1 "...).point(Point{across, 0})
	}
	return append(d, 'Z')
}

// Head adds a triangular arrow head with its tip at p, pointing along a unit vector.
func (d Path) Head(p, along Point, size float64) Path {
	back := p.Plus(-size, along)
	return d.Polygon(p, back.Plus(0.38*size, along.Turned()), back.Plus(-0.38*size, along.Turned()))
}

// A Marker is a symbol that tells one run from another without colour.
type Marker int

// Marker adds a symbol that looks about as large as a circle of radius r.
func (d Path) Marker(m Marker, p Point, r float64) Path {
	outline := outlines[int(m)%len(outlines)]
	if outline == nil {
		return d.Circle(p, r)
	}
	d = d.Move(p.Plus(r, outline[0]))
	for _, corner := range outline[1:] {
		d = d.Line(p.Plus(r, corner))
	}
	return append(d, 'Z')
}

var outlines = [][]Point{
	nil,
	{{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}},
	{{0, -1.35}, {1.2, 0.8}, {-1.2, 0.8}},
	{{0, -1.3}, {1.2, 0}, {0, 1.3}, {-1.2, 0}},
	{{0, 1.35}, {-1.2, -0.8}, {1.2, -0.8}},
	{{0, -1.5}, {0.45, -0.45}, {1.5, 0}, {0.45, 0.45}, {0, 1.5}, {-0.45, 0.45}, {-1.5, 0}, {-0.45, -0.45}},
	{{1.35, 0}, {-0.8, 1.2}, {-0.8, -1.2}},
}

func (d Path) point(p Point) Path { return append(d.number(p.X), ' ').number(p.Y) }

// number writes v to a hundredth of a pixel.
func (d Path) number(v float64) Path {
	if v < 0 {
		d, v = append(d, '-'), -v
	}
	if !(v < 1e6) {
		v = 1e6
	}
	n := uint32(v*100 + 0.5)
	if n >= 100_000 {
		return append(strconv.AppendUint(d, uint64(n/100), 10), '.', '0'+byte(n/10%10), '0'+byte(n%10))
	}
	return append(d, '0'+byte(n/10000), '0'+byte(n/1000%10), '0'+byte(n/100%10), '.', '0'+byte(n/10%10), '0'+byte(n%10))
}

// A Pen draws a line through points that may be undefined, far outside its box, or too close together to see.
type Pen struct {
	Box  Box
	Path Path
	// Grain is the distance below which a move is not worth drawing.
	Grain float64

	last     Point
	down     bool // There is a last point.
	attached bool // The path ends at the last point.
}

// Lift ends the current piece.
func (pen *Pen) Lift() { pen.down, pen.attached = false, false }

// Continue draws from p to q, as part of the current piece if that ends at p.
func (pen *Pen) Continue(p, q Point) {
	if !pen.down || pen.last != p {
		pen.Lift()
		pen.To(p)
	}
	pen.To(q)
}

// To continues the line to p, or breaks it if p is undefined.
func (pen *Pen) To(p Point) {
	switch inside := pen.Box.Contains(p); {
	case !inside && (math.IsNaN(p.X) || math.IsNaN(p.Y)):
		pen.Lift()
		return
	case !pen.down:
		pen.down = true
	case p.Near(pen.last, pen.Grain):
		return
	case inside && pen.attached:
		pen.Path = pen.Path.Line(p)
	default:
		from, to, ok := pen.Box.Cut(pen.last, p)
		if ok && !pen.attached {
			pen.Path = pen.Path.Move(from)
		}
		if ok {
			pen.Path = pen.Path.Line(to)
		}
		pen.attached = ok && inside
	}
	pen.last = p
}
