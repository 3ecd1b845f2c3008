package descent

import (
	"math"

	"thalweg/core/dense"
)

// maxTrials ends a search that nothing else would. Halving crosses the whole range of floats in fewer.
const maxTrials = 5000

// A Trial is a step size that a search tried. Slope is NaN if the search did not measure it.
type Trial struct {
	Sample
	Verdict Verdict
	Fault   Fault
	// Lo and Hi bracket the steps that the search still had in mind when it
	// chose this one. Hi is +Inf while it has no upper end.
	Lo, Hi float64
}

// A line is the ray x + αp from the current point. Rules measure through it,
// so every evaluation is billed and, in a replay, every trial recorded.
type line struct {
	oracle
	here, next point
	p          []float64
	slope      float64 // φ′(0).
	scaled     bool    // Whether p is a Newton-like step, for which α = 1 is natural.
	tried      int     // Trials on this line.
	limit      float64 // A coordinate beyond it has diverged.
	start      reading
	past
	kept [][]float64 // All that a run remembers besides its cursor.
	// linearised is set by the rules that work from a fit's Jacobian.
	linearised *linearised
	log        *Step // Nil except in a replay.
}

// past is what any rule may know of earlier updates.
type past struct {
	k         int // Updates made.
	lastAlpha float64
	lastSlope float64 // φ′(0) of the last update.
	lastRise  float64 // The last change in f.
	widened   int     // Updates at which a search left the interval it was given.
}

// keep returns n numbers, zero at the start of a run, that checkpoints save and restore.
func (l *line) keep(n int) []float64 {
	s := make([]float64, n)
	l.kept = append(l.kept, s)
	return s
}

// scratch returns a vector that does not outlive an update.
func (l *line) scratch() []float64 { return make([]float64, len(l.p)) }

// note tells the inspector of a quantity that went into this update.
func (l *line) note(name string, v float64) {
	if l.log != nil {
		l.log.quantities[name] = v
	}
}

// moveTo puts l.next at x + αp, and reports whether that differs from x.
func (l *line) moveTo(alpha float64) (moved bool) {
	next, p := l.next.x, l.p
	for i, x := range l.here.x {
		next[i] = x + float64(alpha*p[i])
		if next[i] != x {
			moved = true
		}
	}
	l.next.measured, l.next.paid = false, false
	return moved
}

// canTry moves to x + αp, and reports whether a trial there could tell anything new.
func (l *line) canTry(alpha float64) bool { return l.moveTo(alpha) && l.tried < maxTrials }

// apart reports whether floats can tell the points at two step sizes apart, and place a third step between them.
func (l *line) apart(lo, hi float64) bool {
	if hi-lo > 4*epsilon*lo {
		for i, x := range l.here.x {
			if x+float64(lo*l.p[i]) != x+float64(hi*l.p[i]) {
				return true
			}
		}
	}
	return false
}

// decreases tries the step that canTry moved to against Armijo's condition, with the line starting from level.
func (l *line) decreases(c *Conditions, level, alpha, hi float64) bool {
	l.value(&l.next)
	l.tried++
	if l.log != nil {
		at := Sample{alpha, l.next.f, math.NaN()}
		l.record(at, c.Judge(Sample{0, level, l.slope}, at), 0, hi)
	}
	return c.armijo(level, l.slope, alpha, l.next.f)
}

// judge tries the step that canTry moved to against Wolfe's conditions. Unless
// eager, it measures the slope only if the verdict depends on it.
func (l *line) judge(c *Conditions, alpha, lo, hi float64, eager bool) (Sample, Fault) {
	l.tried++
	origin, at := l.origin(), Sample{Alpha: alpha, Slope: math.NaN()}
	if !eager {
		l.value(&l.next)
		at.Phi = l.next.f
		flat := Sample{alpha, at.Phi, -l.slope} // Its trapezoid is zero, so only f decides whether the rise is blurred.
		if _, blurred := c.rise(origin, flat); !blurred && !c.armijo(origin.Phi, l.slope, alpha, at.Phi) {
			fault := LittleDecrease
			if math.IsNaN(at.Phi) {
				fault = OutsideDomain
			}
			l.record(at, fault, lo, hi)
			return at, fault
		}
	}
	l.measure(&l.next, uint64(l.k+1), true)
	l.pay(&l.next)
	at.Phi = l.next.f
	if !math.IsNaN(at.Phi) {
		at.Slope = dot(l.next.g, l.p)
	}
	fault := c.Judge(origin, at)
	l.record(at, fault, lo, hi)
	return at, fault
}

func (l *line) origin() Sample { return Sample{0, l.here.f, l.slope} }

func (l *line) record(at Sample, fault Fault, lo, hi float64) {
	if l.log != nil {
		l.log.Trials = append(l.log.Trials, Trial{at, fault.Verdict(), fault, lo, hi})
	}
}

// standsAt reports whether the last trial was at x + αp.
func (l *line) standsAt(alpha float64) bool {
	for i, x := range l.here.x {
		if l.next.x[i] != x+float64(alpha*l.p[i]) {
			return false
		}
	}
	return l.next.measured
}

// settle accepts the last trial, as the step alpha, whatever its verdict was.
func (l *line) settle(alpha float64) {
	if l.log != nil {
		last := &l.log.Trials[len(l.log.Trials)-1]
		last.Alpha, last.Verdict, last.Fault = alpha, Accepted, NoFault
	}
}

// endless reports whether the last trial shows that f falls without bound along the line.
func (l *line) endless(fault Fault) bool {
	return fault == StillSteep && (l.next.f < -huge || dense.Largest(l.next.x) > l.limit)
}

// exhausted says why a search ends that has narrowed to nothing, lo being its last step that was too short.
func (l *line) exhausted(lo Sample) reason {
	if lo.Alpha > 0 && l.here.f-lo.Phi > 1e-9*math.Abs(l.here.f) {
		return noFlatStep
	}
	return noDecrease
}

// firstTrial is where an expanding search starts, unless the user chose alpha0.
//
// A Newton-like direction comes with its own length. Otherwise the first update
// tries a move of length 1 at most, and later ones expect f to fall as much as
// it last did (Nocedal and Wright, equation 3.60).
func (l *line) firstTrial(alpha0 float64) float64 {
	alpha := alpha0
	switch {
	case alpha0 > 0:
	case l.scaled:
		alpha = 1
	case l.k == 0:
		alpha = min(1, 1/Norm(l.p))
	case -l.lastRise > 1e4*epsilon*math.Abs(l.here.f):
		alpha = 2 * l.lastRise / l.slope
	default: // The same, to first order, where f is too coarse to say.
		alpha = l.lastAlpha * l.lastSlope / l.slope
	}
	if !(alpha > 0 && finite(alpha)) {
		alpha = 1
	}
	for !l.moveTo(alpha) && alpha < huge {
		alpha *= 16
	}
	return alpha
}
