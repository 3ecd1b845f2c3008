package descent

import "math"

// strongWolfe is the search of Moré and Thuente (1994), "Line search algorithms
// with guaranteed sufficient decrease": it extrapolates until a minimum is
// bracketed, then interpolates, until |φ′(α)| ≤ c₂|φ′(0)| and Armijo's condition hold.
type strongWolfe struct {
	Conditions
	alpha0 float64
}

func newStrongWolfe(r *Rule, _ *walker) stepper {
	conditions, _ := r.Conditions()
	return &strongWolfe{conditions, r.Number("alpha0")}
}

// The paper's safeguards.
const (
	leastGrowth, mostGrowth = 1.1, 4 // Of an extrapolation, in units of the last advance.
	leastShrink             = 0.66   // Of the bracket, over two trials.
)

// A bracket is the interval of uncertainty. Its Phi are relative to φ(0).
type bracket struct {
	best, other Sample // The lowest trial so far, and the other end.
	closed      bool   // Whether a minimum is known to lie between them.
}

// step returns an acceptable step, or the best one with the reason that it is not.
func (s *strongWolfe) step(l *line) (float64, reason) {
	origin, alpha := l.origin(), l.firstTrial(s.alpha0)
	b := bracket{best: Sample{Slope: l.slope}, other: Sample{Slope: l.slope}}
	lo, hi := 0.0, math.Inf(1)
	width, earlierWidth := hi, hi
	wall := hi // The shortest step known to have no finite value.
	// Until a trial has both enough decrease and a rising slope, the search
	// aims at the lowest point under Armijo's line rather than the lowest of φ.
	tilt := s.C1 * l.slope

	for l.canTry(alpha) {
		at, fault := l.judge(&s.Conditions, alpha, lo, hi, true)
		switch {
		case fault == NoFault:
			return alpha, underway
		case l.endless(fault):
			return 0, unbounded
		case !finite(at.Phi) || !finite(at.Slope):
			if b.closed && alpha < b.best.Alpha { // A hole in the domain, short of the best step.
				b.best = Sample{Slope: l.slope}
			}
			wall, b.closed = alpha, false
			alpha = b.best.Alpha + (wall-b.best.Alpha)/4
		default:
			at.Phi, _ = s.rise(origin, at)
			if fault != LittleDecrease && at.Slope >= 0 {
				tilt = 0
			}
			if fault == LittleDecrease && at.Phi <= b.best.Phi {
				alpha = b.update(at, tilt)
			} else {
				alpha = b.update(at, 0)
			}
		}

		lo, hi = b.best.Alpha, wall
		if b.closed {
			lo, hi = min(b.best.Alpha, b.other.Alpha), max(b.best.Alpha, b.other.Alpha)
			if hi-lo >= leastShrink*earlierWidth {
				alpha = (lo + hi) / 2
			}
			earlierWidth, width = width, hi-lo
		}
		if finite(hi) && !l.apart(lo, hi) {
			break
		}
		if !(lo < alpha && alpha < hi) || !l.apart(0, alpha) {
			alpha = min((lo+hi)/2, (1+mostGrowth)*at.Alpha)
		}
	}
	return b.best.Alpha, l.exhausted(Sample{Alpha: b.best.Alpha, Phi: origin.Phi + b.best.Phi})
}

// update takes in a trial and returns the next, working on φ(α) − tilt·α.
func (b *bracket) update(at Sample, tilt float64) float64 {
	tilted := func(s Sample) Sample { return Sample{s.Alpha, s.Phi - s.Alpha*tilt, s.Slope - tilt} }
	best, t := tilted(b.best), tilted(at)
	next := nextTrial(best, tilted(b.other), t, b.closed)
	switch {
	case t.Phi > best.Phi:
		b.other, b.closed = at, true
	case opposed(t.Slope, best.Slope):
		b.best, b.other, b.closed = at, b.best, true
	default:
		b.best = at
	}
	return next
}

func opposed(a, b float64) bool { return a < 0 && b > 0 || a > 0 && b < 0 }

// nextTrial is section 4 of the paper, with its four cases, after the trial t.
func nextTrial(best, other, t Sample, closed bool) float64 {
	advance := t.Alpha - best.Alpha
	farthest := t.Alpha + mostGrowth*advance
	if closed {
		farthest = other.Alpha
	}
	secant := t.Alpha + t.Slope/(best.Slope-t.Slope)*advance

	switch {
	case t.Phi > best.Phi: // Higher: stay close to the best step.
		cubic, _ := cubicMinimum(best, t)
		parabola := best.Alpha + best.Slope/((best.Phi-t.Phi)/advance+best.Slope)/2*advance
		if math.Abs(cubic-best.Alpha) < math.Abs(parabola-best.Alpha) {
			return cubic
		}
		return cubic + (parabola-cubic)/2

	case opposed(t.Slope, best.Slope): // Lower, and past a minimum.
		if cubic, _ := cubicMinimum(t, best); math.Abs(cubic-t.Alpha) > math.Abs(secant-t.Alpha) {
			return cubic
		}
		return secant

	case math.Abs(t.Slope) < math.Abs(best.Slope): // Lower, and easing: a minimum may lie ahead.
		cubic, exists := cubicMinimum(t, best)
		if !exists || (cubic-t.Alpha)*advance <= 0 {
			cubic = farthest
		}
		near, far := cubic, secant
		if math.Abs(cubic-t.Alpha) >= math.Abs(secant-t.Alpha) {
			near, far = secant, cubic
		}
		if !closed {
			if best.Alpha > 0 {
				far = max(far, t.Alpha+leastGrowth*advance)
			}
			return min(far, farthest)
		}
		if bound := t.Alpha + leastShrink*(other.Alpha-t.Alpha); (near-bound)*advance > 0 {
			return bound
		}
		return near

	case closed: // Lower, and no less steep.
		cubic, _ := cubicMinimum(t, other)
		return cubic
	}
	return farthest
}

// cubicMinimum is the local minimiser of the cubic with the values and slopes of a and b.
func cubicMinimum(a, b Sample) (alpha float64, exists bool) {
	theta := 3*(a.Phi-b.Phi)/(b.Alpha-a.Alpha) + a.Slope + b.Slope
	size := max(math.Abs(theta), math.Abs(a.Slope), math.Abs(b.Slope)) // Keeps the squares from overflowing.
	gamma := size * math.Sqrt(max(0, (theta/size)*(theta/size)-(a.Slope/size)*(b.Slope/size)))
	if b.Alpha < a.Alpha {
		gamma = -gamma
	}
	share := (gamma - a.Slope + theta) / (gamma - a.Slope + gamma + b.Slope)
	return a.Alpha + share*(b.Alpha-a.Alpha), gamma != 0
}
