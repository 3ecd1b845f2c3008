package draw

import "math"

// A Point is a place in a drawing, or the way from one to another.
type Point struct{ X, Y float64 }

// Plus returns p moved by the multiple t of d.
func (p Point) Plus(t float64, d Point) Point { return Point{p.X + t*d.X, p.Y + t*d.Y} }

// To returns the way from p to q.
func (p Point) To(q Point) Point { return Point{q.X - p.X, q.Y - p.Y} }

// Length returns the length of p as a vector.
func (p Point) Length() float64 { return math.Hypot(p.X, p.Y) }

// Unit returns p scaled to length 1, or the zero vector if p has no direction.
func (p Point) Unit() Point {
	if l := p.Length(); l > 0 && l <= math.MaxFloat64 {
		return Point{p.X / l, p.Y / l}
	}
	return Point{}
}

// Turned returns p turned a quarter clockwise on the screen.
func (p Point) Turned() Point { return Point{-p.Y, p.X} }

// Near reports whether p and q are less than a distance apart.
func (p Point) Near(q Point, distance float64) bool {
	dx, dy := p.X-q.X, p.Y-q.Y
	return dx*dx+dy*dy < distance*distance
}

// A Box is an upright rectangle.
type Box struct{ Left, Top, Right, Bottom float64 }

// Square returns the box that reaches a distance from p on each side.
func Square(p Point, reach float64) Box { return Box{p.X, p.Y, p.X, p.Y}.Grown(reach) }

// Width returns the box's width.
func (b Box) Width() float64 { return b.Right - b.Left }

// Height returns the box's height.
func (b Box) Height() float64 { return b.Bottom - b.Top }

// Centre returns the box's middle.
func (b Box) Centre() Point { return Point{(b.Left + b.Right) / 2, (b.Top + b.Bottom) / 2} }

// Grown returns the box with each side moved out by d.
func (b Box) Grown(d float64) Box { return Box{b.Left - d, b.Top - d, b.Right + d, b.Bottom + d} }

// Contains reports whether p is in the box.
func (b Box) Contains(p Point) bool {
	return p.X >= b.Left && p.X <= b.Right && p.Y >= b.Top && p.Y <= b.Bottom
}

// Holds reports whether all of c is in the box.
func (b Box) Holds(c Box) bool {
	return b.Contains(Point{c.Left, c.Top}) && b.Contains(Point{c.Right, c.Bottom})
}

// Meets reports whether the boxes overlap.
func (b Box) Meets(c Box) bool {
	return b.Left < c.Right && c.Left < b.Right && b.Top < c.Bottom && c.Top < b.Bottom
}

// Crosses reports whether any of the segment from p to q is in the box.
func (b Box) Crosses(p, q Point) bool {
	if p.X < b.Left && q.X < b.Left || p.X > b.Right && q.X > b.Right || p.Y < b.Top && q.Y < b.Top || p.Y > b.Bottom && q.Y > b.Bottom {
		return false
	}
	_, _, crosses := b.Cut(p, q)
	return crosses
}

// Cut returns the part of the segment from p to q that is in the box, if there is one.
func (b Box) Cut(p, q Point) (from, to Point, ok bool) {
	// Work from the nearer end: the other may be 10³⁰⁰ pixels away.
	reach := func(p Point) float64 { return math.Abs(p.X) + math.Abs(p.Y) }
	if reach(p) > reach(q) {
		to, from, ok = b.Cut(q, p)
		return from, to, ok
	}
	d := p.To(q)
	enter, leave := 0.0, 1.0
	for _, axis := range [2][4]float64{{p.X, d.X, b.Left, b.Right}, {p.Y, d.Y, b.Top, b.Bottom}} {
		s, t := (axis[2]-axis[0])/axis[1], (axis[3]-axis[0])/axis[1]
		enter, leave = max(enter, min(s, t)), min(leave, max(s, t))
	}
	const precise = 1e15 // Beyond this many pixels, rounding could put a line anywhere in the box.
	return p.Plus(enter, d), p.Plus(leave, d), enter < leave && reach(p) < precise
}
