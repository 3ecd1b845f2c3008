package descent

import "math"

// A point is a place and what is known there.
type point struct {
	x []float64
	g []float64 // The gradient that the rule sees, which may be an estimate.
	reading
}

type reading struct {
	f        float64
	norm     float64 // The length of the true gradient.
	measured bool    // Whether g and norm are set.
	paid     bool    // Whether f is on the bill.
}

func newPoint(n int) point { return point{x: make([]float64, n), g: make([]float64, n)} }

// An estimate replaces the true gradient in at.g by what a rule is allowed to
// see, and bills it. Anything random in it is a function of the seed and draw.
type estimate func(o *oracle, at *point, draw uint64)

// An oracle is a rule's only way to the objective. It turns ascent into descent and keeps the bill.
type oracle struct {
	objective Objective
	sign      float64
	estimate  estimate // Nil for the exact gradient.
	seed      uint64
	prices    Prices
	evals     Evals
	work      int // See [Run.Advance].
}

// value sets at.f.
func (o *oracle) value(at *point) {
	at.f, at.paid = o.sign*o.objective.Value(at.x), true
	o.evals.F++
	o.evals.Passes += o.prices.Value
	o.work++
}

// pay bills at.f, which came with a gradient, once.
func (o *oracle) pay(at *point) {
	if !at.paid {
		at.paid = true
		o.evals.F++
	}
}

// measure sets f and the gradient at a point. They are free if they are only for the record.
func (o *oracle) measure(at *point, draw uint64, needed bool) {
	at.f, at.measured = o.sign*o.objective.Gradient(at.x, at.g), true
	if o.sign < 0 {
		scale(at.g, -1, at.g)
	}
	if square := dot(at.g, at.g); square > 1e-280 && square < 1e280 {
		at.norm = math.Sqrt(square) // Norm's usual case, without the call that wasm makes slow.
	} else {
		at.norm = Norm(at.g)
	}
	o.work++
	switch {
	case !needed:
	case o.estimate == nil:
		o.evals.Gradient++
		o.evals.Passes += o.prices.Gradient
	default:
		o.estimate(o, at, draw)
	}
}

// hessVec writes Hv to out.
func (o *oracle) hessVec(x, v, out []float64) {
	o.objective.HessVec(x, v, out)
	scale(out, o.sign, out)
	o.evals.Hessian++
	o.evals.Passes += o.prices.HessVec
	o.work += 2
}

// hessian writes H to out, using unit as scratch space.
func (o *oracle) hessian(x, unit, out []float64) {
	denseHessian(o.objective, x, unit, out)
	scale(out, o.sign, out)
	o.evals.Hessian++
	o.evals.Passes += o.prices.HessVec * float64(len(x))
	o.work += len(x)
}
