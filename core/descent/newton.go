package descent

import (
	"math"

	"thalweg/core/dense"
)

// newton solves (H + τI)p = −g. The shift τ is 0 where H is positive definite, and
// otherwise a few times what it takes to make it so (after Nocedal and Wright, Algorithm 3.3).
type newton struct{ hessian, factor []float64 }

func newNewton(_ *Rule, l *line) direction {
	n := len(l.p)
	return &newton{make([]float64, n*n), make([]float64, n*n)}
}

func (d *newton) aim(l *line) {
	l.hessian(l.here.x, l.p, d.hessian)
	size := dense.Largest(d.hessian)
	if l.steepest(); !(size > 1/huge && size < huge) {
		return
	}
	shift := 0.0
	if !d.factorise(l, 0) {
		for shift = 1e-10 * size; !d.factorise(l, shift); {
			shift *= 4
		}
		shift *= 2 // The least shift that works may leave a matrix that is all but singular.
		d.factorise(l, shift)
	}
	l.note("shift", shift)
	d.solve(l.p)
	l.scaled = true
}

// factorise finds Cholesky's lower triangle R with RRᵀ = H + τI, if every pivot is clearly positive.
func (d *newton) factorise(l *line, shift float64) bool {
	n := len(l.p)
	for i := range n {
		l.work += i * i / 64
		row := d.factor[i*n:][:i+1]
		for j := range i {
			row[j] = (d.hessian[i*n+j] - dot(row[:j], d.factor[j*n:])) / d.factor[j*n+j]
		}
		diagonal := d.hessian[i*n+i] + shift
		pivot := diagonal - dot(row[:i], row)
		if !(pivot > 4*epsilon*math.Abs(diagonal)) {
			return false
		}
		row[i] = math.Sqrt(pivot)
	}
	return true
}

// solve replaces b by the solution of RRᵀp = b.
func (d *newton) solve(b []float64) {
	n := len(b)
	for i := range n {
		b[i] = (b[i] - dot(b[:i], d.factor[i*n:])) / d.factor[i*n+i]
	}
	for i := n - 1; i >= 0; i-- {
		b[i] /= d.factor[i*n+i]
		addScaled(b[:i], -b[i], d.factor[i*n:])
	}
}

func (*newton) retry(l *line) bool { return l.steepest() }
