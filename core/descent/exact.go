package descent

import "math"

func newExact(_ *Rule, w *walker) stepper {
	if w.objective.Quadratic() {
		return exactOnQuadratic{w.scratch()}
	}
	return &exactSearch{strongWolfe{Conditions: Conditions{C2: 1e-10, Slope: Strong, Approximate: true}}}
}

// exactOnQuadratic takes α = −g·p / p·Hp.
type exactOnQuadratic struct{ hp []float64 }

func (e exactOnQuadratic) step(l *line) (float64, reason) {
	l.hessVec(l.here.x, l.p, e.hp)
	curvature := dot(l.p, e.hp)
	l.note("pHp", curvature)
	switch {
	case !finite(curvature):
		return 0, overflow
	case curvature <= 0 && (l.slope > -1/huge || l.here.norm < 1e3*epsilon*l.start.norm):
		return 0, noDecrease // What is left of the gradient is rounding, and points anywhere.
	case curvature <= 0:
		return 0, unbounded
	}
	alpha := -l.slope / curvature
	l.moveTo(alpha)
	l.record(Sample{alpha, l.here.f + alpha*l.slope/2, 0}, NoFault, 0, math.Inf(1))
	return alpha, underway
}

// exactSearch brackets a local minimum of φ and refines it until the slope has
// all but vanished or, as at a kink, the bracket has.
type exactSearch struct{ strongWolfe }

func (e *exactSearch) step(l *line) (float64, reason) {
	alpha, why := e.strongWolfe.step(l)
	if why == underway || why == unbounded {
		return alpha, why
	}
	if !l.apart(0, alpha) {
		return 0, noDecrease
	}
	if !l.standsAt(alpha) {
		l.moveTo(alpha)
		l.judge(&e.Conditions, alpha, alpha, alpha, true)
	}
	l.settle(alpha)
	return alpha, underway
}
