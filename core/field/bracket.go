package field

import "math"

// A bracket is two places whose values lie on either side of a level.
type bracket struct {
	a, b          Point
	za, zb, level float64
}

// narrow bisects the brackets together and reports which hold a true crossing.
// Across one the difference in value shrinks; across a jump it stays, and across a pole it grows.
func narrow(s Surface, brackets []bracket, place func(Point) (x, y float64)) (continuous []bool) {
	const halvings = 6
	n := len(brackets)
	xs, ys, z, before := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	for i, b := range brackets {
		before[i] = math.Abs(b.zb - b.za)
	}
	middle := func(b *bracket) Point { return Point{(b.a.X + b.b.X) / 2, (b.a.Y + b.b.Y) / 2} }
	for round := 0; round < halvings && n > 0; round++ {
		for i := range brackets {
			xs[i], ys[i] = place(middle(&brackets[i]))
		}
		s.Points(xs, ys, z)
		for i := range brackets {
			if b := &brackets[i]; (z[i] >= b.level) == (b.za >= b.level) {
				b.a, b.za = middle(b), z[i]
			} else {
				b.b, b.zb = middle(b), z[i]
			}
		}
	}
	continuous = make([]bool, n)
	for i, b := range brackets {
		continuous[i] = math.Abs(b.zb-b.za) < before[i]/2
	}
	return continuous
}
