package descent

import "math"

// bisection tries the middle of [0, max], keeping the left half when Armijo's
// condition fails and the right half when the curvature condition does.
// Where even max is too short it widens the interval.
type bisection struct {
	wolfe
	max float64
}

func newBisection(r *Rule, _ *walker) stepper {
	conditions, _ := r.Conditions()
	return &bisection{wolfe{Conditions: conditions}, r.Number("max")}
}

func (b *bisection) step(l *line) (float64, reason) {
	lo, alpha := l.origin(), b.max/2
	if !l.moveTo(alpha) { // Even half the interval is lost in the rounding of x.
		return b.widen(l, lo, l.firstTrial(b.max))
	}
	for l.canTry(alpha) {
		at, fault := l.judge(&b.Conditions, alpha, lo.Alpha, b.max, false)
		switch {
		case fault == NoFault:
			return alpha, underway
		case l.endless(fault):
			return 0, unbounded
		case fault != StillSteep:
			return b.narrow(l, lo, (lo.Alpha+alpha)/2, alpha)
		case alpha == b.max:
			return b.widen(l, at, 2*b.max)
		case b.hopeless(l, lo, at):
			lo, alpha = at, b.max
		default:
			lo, alpha = at, (alpha+b.max)/2
		}
	}
	return 0, l.exhausted(lo)
}

// hopeless reports whether it is time to try max itself, after trials that were
// all too short: the slope would still be too steep there if it eased several
// times faster than it did between the last two.
func (b *bisection) hopeless(l *line, before, last Sample) bool {
	const margin = 8
	rate := math.Abs(last.Slope-before.Slope) / (last.Alpha - before.Alpha)
	return l.tried >= 3 && last.Slope+margin*rate*(b.max-last.Alpha) < b.C2*l.slope || !l.apart(last.Alpha, b.max)
}

func (b *bisection) widen(l *line, lo Sample, from float64) (float64, reason) {
	alpha, why := b.narrow(l, lo, from, math.Inf(1))
	if why == underway {
		l.widened++
	}
	return alpha, why
}
