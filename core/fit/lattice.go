package fit

import "math"

// A lattice gives the rows of a picture of a dear function from its values at every few samples, by cubic interpolation.
type lattice struct {
	value func(x, y float64) float64
	xs    []float64 // Evenly spaced.
	every int

	// The first row asked for is row 0 of the lattice, and the second sets the gap between its rows.
	top, gap float64
	rows     map[int][]float64 // Each from one node before xs to two after.
	blend    []float64
}

func (l *lattice) nodes(j int) []float64 {
	if l.rows[j] == nil {
		row, step := make([]float64, len(l.blend)), float64(l.every)*(l.xs[1]-l.xs[0])
		for i := range row {
			row[i] = l.value(l.xs[0]+float64(i-1)*step, l.top+float64(j)*l.gap)
		}
		l.rows[j] = row
	}
	return l.rows[j]
}

func (l *lattice) row(y float64, out []float64) {
	switch {
	case l.rows == nil:
		l.top, l.rows, l.blend = y, map[int][]float64{}, make([]float64, (len(l.xs)-1)/l.every+4)
	case l.gap == 0:
		l.gap = float64(l.every) * (y - l.top)
	}
	if copy(l.blend, l.nodes(0)); l.gap != 0 {
		whole := math.Floor((y - l.top) / l.gap)
		t, j := (y-l.top)/l.gap-whole, int(whole)
		a, b, c, d := l.nodes(j-1), l.nodes(j), l.nodes(j+1), l.nodes(j+2)
		for i := range l.blend {
			l.blend[i] = cubic(a[i], b[i], c[i], d[i], t)
		}
	}
	for i := range out {
		n := l.blend[i/l.every:]
		out[i] = cubic(n[0], n[1], n[2], n[3], float64(i%l.every)/float64(l.every))
	}
}

// cubic interpolates four evenly spaced values of a loss, the part t of the way from b to c.
// Beside a cliff, where a cubic would dig a valley that is not there, it takes their geometric mean.
func cubic(a, b, c, d, t float64) float64 {
	third := d - 3*c + 3*b - a
	if math.Abs(third) <= 2*min(b, c) {
		return b + t*(c-b+(t-1)*((a-2*b+c)/2+(t+1)*third/6))
	}
	return math.Pow(b, 1-t) * math.Pow(c, t)
}
