package field

import "math"

// Slopes returns the gradient of a surface at each point, by central differences over a distance h.
func Slopes(s Surface, points []Point, h float64) []Point {
	n := len(points)
	buffer := make([]float64, 12*n)
	xs, ys, z := buffer[:4*n], buffer[4*n:8*n], buffer[8*n:]
	for i, p := range points {
		copy(xs[4*i:], []float64{p.X + h, p.X - h, p.X, p.X})
		copy(ys[4*i:], []float64{p.Y, p.Y, p.Y + h, p.Y - h})
	}
	s.Points(xs, ys, z)
	slopes := make([]Point, n)
	for i := range slopes {
		slopes[i] = Point{(z[4*i] - z[4*i+1]) / (xs[4*i] - xs[4*i+1]), (z[4*i+2] - z[4*i+3]) / (ys[4*i+2] - ys[4*i+3])}
	}
	return slopes
}

// Arc follows the level line through p for up to n steps of a length each
// way, by the midpoint rule, and ends where the line turns too sharply to follow.
func Arc(s Surface, p Point, step float64, n int) (sides [2][]Point) {
	tangents := func(at []Point) []Point {
		slopes := Slopes(s, at, step/16)
		for i, g := range slopes {
			scale := float64(1-2*i) * step / math.Hypot(g.X, g.Y)
			slopes[i] = Point{-g.Y * scale, g.X * scale}
		}
		return slopes
	}
	sides = [2][]Point{{p}, {p}}
	at := []Point{p, p}
	for k := range n {
		first := tangents(at)
		middle := tangents([]Point{{at[0].X + first[0].X/2, at[0].Y + first[0].Y/2}, {at[1].X + first[1].X/2, at[1].Y + first[1].Y/2}})
		for i, d := range middle {
			if len(sides[i]) > k && (d.X*first[i].X+d.Y*first[i].Y) > 0.98*step*step {
				at[i] = Point{at[i].X + d.X, at[i].Y + d.Y}
				sides[i] = append(sides[i], at[i])
			}
		}
	}
	return sides
}
