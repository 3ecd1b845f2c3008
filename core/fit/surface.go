package fit

import (
	"math"

	"thalweg/core/field"
	"thalweg/core/linear"
)

// Surface is the loss on the plane origin + s·u + t·v.
//
// Most models are linear in some unknown. Along it the squared loss is a
// parabola, which one pass over the data gives for a whole row or column of a picture.
// Otherwise a picture is interpolated between passes a few samples apart.
func (l *Loss) Surface(origin, u, v []float64) field.Surface {
	if l.Quadratic() {
		return linear.NewPlane(l, origin, u, v)
	}
	s := &surface{Loss: l, origin: origin, u: u, v: v, x: make([]float64, len(origin))}
	if !l.Logistic && len(origin) > 1 {
		s.alongU, s.alongV = l.straightAlong(u), l.straightAlong(v)
	}
	return s
}

type surface struct {
	*Loss
	origin, u, v, x []float64
	alongU, alongV  bool // Whether the loss is a parabola that way.
}

func (p *surface) point(s, t float64) []float64 {
	for i, origin := range p.origin {
		p.x[i] = origin + s*p.u[i] + t*p.v[i]
	}
	return p.x
}

// A parabola is the loss along a line, by the distance from a point on it.
type parabola struct{ value, slope, square float64 }

func (q *parabola) at(d float64) float64 {
	if q.value > 1e300 { // Its terms would overflow and cancel.
		return q.value
	}
	return q.value + d*(q.slope+d*q.square)
}

func (p *surface) parabolaAt(s, t float64, direction []float64) parabola {
	if g := p.graph; p.parabola == nil {
		rates := p.along(p.loss, p.prediction)
		p.parabola = p.compile(true, p.loss, rates[0], g.Mul(rates[1], rates[1]))
	}
	means := p.parabola.means(p.rows, p.at(p.point(s, t), direction), p.totals)
	return parabola{means[0], means[1], means[2]}
}

func (p *surface) Rows(xs []float64) func(y float64, out []float64) {
	if every := p.every(); every > 1 && len(xs) > 2*every {
		value := func(x, y float64) float64 { return p.Value(p.point(x, y)) }
		return (&lattice{value: value, xs: xs, every: every}).row
	}
	var columns []parabola
	var top float64
	return func(y float64, out []float64) {
		switch {
		case p.alongU:
			centre := xs[len(xs)/2]
			q := p.parabolaAt(centre, y, p.u)
			for i, x := range xs {
				out[i] = q.at(x - centre)
			}
		case p.alongV:
			for i, x := range xs {
				if i == len(columns) {
					columns, top = append(columns, p.parabolaAt(x, y, p.v)), y
				}
				out[i] = columns[i].at(y - top)
			}
		default:
			for i, x := range xs {
				out[i] = p.Value(p.point(x, y))
			}
		}
	}
}

func (p *surface) Points(xs, ys, out []float64) {
	for i, x := range xs {
		out[i] = p.Value(p.point(x, ys[i]))
	}
}

// PointCost is a whole pass over the data.
func (p *surface) PointCost() int { return p.Loss.Cost() }

func (p *surface) Cost() int {
	if p.alongU || p.alongV {
		const shared = 200 // Samples to a parabola, in a usual picture.
		return 8 + p.Loss.Cost()/shared
	}
	return 30 + p.Loss.Cost()/p.every()/p.every()
}

// every is the distance, in samples of a picture, between those that are computed.
func (p *surface) every() int {
	if p.alongU || p.alongV || len(p.x) == 1 {
		return 1
	}
	return max(1, min(int(math.Sqrt(float64(p.Loss.Cost())/300)), 8))
}
