package field

import (
	"math"
	"slices"
)

// Curve samples a surface along y = 0 at n points across the view, and returns
// (x, value) pairs. A pair with a NaN value stands where the curve is undefined
// or, between samples, where it jumps or passes through a pole.
func Curve(s Surface, view Rect, n int) []Point {
	g := &Grid{}
	g.Reset(s, Rect{view.XMin, view.XMax, 0, 0}, n, 2)
	g.Fill(0)
	points := make([]Point, n)
	var steep []bracket
	var after []int
	for i := range points {
		points[i] = Point{g.X(float64(i)), g.Z[i]}
		if i > 0 && math.Abs(g.Z[i]-g.Z[i-1]) > (view.YMax-view.YMin)/100 {
			steep = append(steep, bracket{Point{points[i-1].X, 0}, Point{points[i].X, 0}, g.Z[i-1], g.Z[i], g.Z[i-1]/2 + g.Z[i]/2})
			after = append(after, i)
		}
	}
	continuous := narrow(s, steep, func(p Point) (x, y float64) { return p.X, 0 })
	for k, i := range slices.Backward(after) {
		if !continuous[k] {
			points = slices.Insert(points, i, Point{points[i].X, math.NaN()})
		}
	}
	return points
}

// Range returns the least and greatest values of a curve, leaving out those that run off to a pole.
func Range(curve []Point) (low, high float64, ok bool) {
	var z []float64
	for _, p := range curve {
		if p.Y-p.Y == 0 {
			z = append(z, p.Y)
		}
	}
	if z == nil {
		return 0, 0, false
	}
	slices.Sort(z)
	z = withoutSpikes(z)
	return z[0], z[len(z)-1], true
}
