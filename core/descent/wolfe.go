package descent

import "math"

// wolfe doubles a step that is too short and then bisects, until the weak Wolfe
// conditions hold (Lewis and Overton, 2013, Algorithm 4.6). It needs no smoothness.
type wolfe struct {
	Conditions
	alpha0 float64
}

func newWolfe(r *Rule, _ *walker) stepper {
	conditions, _ := r.Conditions()
	return &wolfe{conditions, r.Number("alpha0")}
}

func (w *wolfe) step(l *line) (float64, reason) {
	return w.narrow(l, l.origin(), l.firstTrial(w.alpha0), math.Inf(1))
}

// narrow searches between lo and hi, from alpha.
func (w *wolfe) narrow(l *line, lo Sample, alpha, hi float64) (float64, reason) {
	for l.canTry(alpha) {
		at, fault := l.judge(&w.Conditions, alpha, lo.Alpha, hi, false)
		switch {
		case fault == NoFault:
			return alpha, underway
		case l.endless(fault):
			return 0, unbounded
		case fault == StillSteep:
			lo = at
		default:
			hi = alpha
		}
		switch {
		case math.IsInf(hi, 1):
			alpha *= 2
		case l.apart(lo.Alpha, hi):
			alpha = (lo.Alpha + hi) / 2
		default:
			return 0, l.exhausted(lo)
		}
	}
	return 0, l.exhausted(lo)
}
