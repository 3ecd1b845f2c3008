package descent

import (
	"cmp"
	"math"

	"thalweg/core/dense"
)

const (
	// huge is a magnitude from which overflow is only a few operations away.
	huge = 1e250
	// Reach is how many times farther out than its start a run may go. It is
	// generous because a non-monotone rule can come back from very far.
	Reach = 1e50
)

// Patience is the number of updates without progress that make a stall, in n variables.
func Patience(n int) int { return 20 + 2*n }

// A walker is the one driver: it applies a rule update by update, and decides when to stop.
type walker struct {
	line
	watch
	problem   Problem
	rule      *Rule
	direction direction // Nil for −g.
	stepper   stepper
	strider   *strider // Takes the place of both, for exact steps on a system.
	system    System   // The objective, if it is one.
	batches   *Batcher
	needs     Needs
	noisy     bool
	patience  int // Updates without progress that make a stall.

	size    float64 // The scale of the start: its largest coordinate, at least 1.
	goal    float64 // The length of gradient at which to stop.
	survey  survey
	started []func() // What rules do once a start has been measured.
	// curvature is the L that was measured for a rule that was given none: 0 if none was wanted, NaN if none was found.
	curvature float64
}

// watch is what the driver remembers in order to stop a run.
type watch struct {
	end      reason
	still    int     // Consecutive updates that moved x by no more than rounding.
	idle     int     // Consecutive updates that changed f by no more than rounding and did not beat idleNorm.
	idleNorm float64 // The shortest gradient since f last changed.
}

func newWalker(rule *Rule, p Problem) *walker {
	n := p.F.Dim()
	w := &walker{problem: p, rule: rule, needs: rule.Needs(), noisy: rule.noisy(), patience: Patience(n)}
	w.oracle = oracle{objective: p.F, sign: p.Sign(), seed: p.Seed, estimate: rule.estimate()}
	w.here = point{x: w.keep(n), g: w.keep(n)}
	w.next, w.p = newPoint(n), make([]float64, n)
	if priced, ok := p.F.(Priced); ok {
		w.prices = priced.Prices()
	}
	if w.batches = NewBatcher(rule, p); w.batches != nil {
		w.estimate = w.batches.estimate
	}
	if w.system, _ = p.F.(System); w.system != nil && rule.Strides() {
		w.strider, w.patience = newStrider(rule, w), min(w.patience, 500)
		return w
	}
	if newDirection := rule.Entry.direction; newDirection != nil {
		w.direction = newDirection(rule, &w.line)
	}
	step := rule.StepRule()
	w.stepper = step.Entry.stepper(step, w)
	return w
}

// begin starts afresh from x0.
func (w *walker) begin(x0 []float64) {
	for _, s := range w.kept {
		clear(s)
	}
	w.past, w.watch, w.evals, w.here.reading = past{}, watch{idleNorm: math.Inf(1)}, Evals{}, reading{}
	copy(w.here.x, x0)
	if w.size = max(1, dense.Largest(w.here.x)); len(x0) != len(w.here.x) || !finite(w.size) {
		clear(w.here.x)
		w.here.f, w.here.norm, w.end = math.NaN(), math.NaN(), badStart
		return
	}
	w.curvature, w.limit = 0, min(Reach*w.size, math.MaxFloat64)
	w.linearised.forget()
	if w.strider != nil {
		w.strider.measure(w)
		w.evals.Gradient++
	} else if w.measure(&w.here, 0, w.needs.Gradient); w.needs.Value {
		w.pay(&w.here)
	}
	if w.goal = w.problem.Tol; w.system != nil {
		w.goal *= cmp.Or(w.system.Scale(), w.here.norm)
		w.limit = huge // Its solution may be far beyond reach of the start.
	}
	if w.start = w.here.reading; !finite(w.here.f) {
		w.end = startUndefined
		return
	}
	if w.check(); w.end == underway {
		for _, prepare := range w.started {
			prepare()
		}
	}
}

// advance makes one update, or sets w.end to why there is none. After an update it tests whether to stop.
func (w *walker) advance() {
	if w.strider != nil {
		w.strider.advance(w)
		return
	}
	alpha, why := w.propose()
	if why != underway && w.needs.Search && why != unbounded && w.direction != nil && w.direction.retry(&w.line) {
		if w.log != nil {
			w.log.Trials, w.log.Restarted = nil, true
		}
		w.slope, w.tried = dot(w.here.g, w.p), 0
		alpha, why = w.stepper.step(&w.line)
	}
	if w.log != nil && why == underway {
		w.log.Alpha, w.log.Proposed = alpha, true
	}
	if w.end = why; why != underway {
		if why == aheadUndefined && w.whyNoValue() == overflow {
			w.end = overflow
		}
		if why == noDecrease && w.linearised != nil && w.linearised.blurred() {
			w.end = asNearAsRounding
		}
		return
	}

	here, next := &w.here, &w.next
	still := true
	for i, x := range next.x {
		if !(math.Abs(x) <= w.limit) {
			w.end = w.whyNoPoint()
			return
		}
		if math.Abs(x-here.x[i]) > 2*epsilon*math.Abs(x) {
			still = false
		}
	}
	if !next.measured {
		w.measure(next, uint64(w.k+1), w.needs.Gradient)
	}
	if w.needs.Value {
		w.pay(next)
	}
	if !finite(next.f) {
		w.end = w.whyNoValue()
		return
	}

	if w.still++; !still {
		w.still = 0
	}
	switch rise := next.f - here.f; {
	case math.Abs(rise) > 4*epsilon*math.Abs(here.f), next.norm < w.idleNorm:
		w.idle, w.idleNorm = 0, next.norm
	default:
		w.idle++
	}
	w.k, w.lastAlpha, w.lastSlope, w.lastRise = w.k+1, alpha, w.slope, next.f-here.f
	for i, x := range next.x {
		here.x[i], here.g[i] = x, next.g[i]
	}
	here.reading = next.reading
	w.check()
}

// propose asks the rule for a destination.
func (w *walker) propose() (alpha float64, why reason) {
	w.tried = 0
	if w.direction == nil {
		scale(w.p, -1, w.here.g)
	} else {
		w.direction.aim(&w.line)
	}
	w.slope = dot(w.here.g, w.p)
	switch {
	case w.slope < 0 && w.slope >= -math.MaxFloat64:
	case w.direction != nil && w.direction.retry(&w.line):
		if w.log != nil {
			w.log.Restarted = true
		}
		w.slope = dot(w.here.g, w.p)
		fallthrough
	default:
		if why := w.whyNoSlope(); why != underway {
			return 0, why
		}
	}
	return w.stepper.step(&w.line)
}

// check stops the run at the current point if it should.
func (w *walker) check() {
	norm := w.here.norm
	fits := w.linearised != nil && w.linearised.fit.Squared() && finite(norm)
	switch level := norm < w.goal || norm == w.goal && w.system != nil; {
	case norm == 0, level && (!fits || w.linearised.settled(&w.line, w.goal)):
		w.end = levelGround
	case fits && w.linearised.spent(&w.line):
		w.end = asNearAsRounding
	case !finite(norm):
		if w.end = noGradient; math.Abs(w.here.f) > huge || w.ranAway(1e6) {
			w.end = overflow
		}
	case w.estimate != nil && w.checkEstimate():
	case w.still >= w.patience:
		w.end = frozen
	case w.idle >= w.patience && w.needs.Search:
		w.end = noDecrease
	case w.k >= w.problem.Iters:
		if w.end = outOfSteps; w.ranAway(1e6) {
			w.end = runaway
		}
	}
}

// checkEstimate stops the run if the estimated gradient has nothing more to say.
func (w *walker) checkEstimate() (stopped bool) {
	switch seen := Norm(w.here.g); {
	case !finite(seen):
		w.end = noEstimate
	case w.noisy: // The next draw will differ.
	case seen == 0, seen < w.goal && w.here.norm-seen > w.goal:
		w.end = misled
	}
	return w.end != underway
}

// ranAway reports whether the run is many times farther out than it started, on higher or much steeper ground.
func (w *walker) ranAway(times float64) bool {
	return dense.Largest(w.here.x) > times*w.size &&
		(w.here.f > w.start.f || w.here.norm > times*w.start.norm && w.here.norm >= w.idleNorm && w.lastRise < w.here.f/100)
}

// whyNoSlope explains a φ′(0) that a search cannot work with.
func (w *walker) whyNoSlope() reason {
	switch {
	case !w.needs.Search:
		return underway
	case !finite(w.slope):
		return overflow
	case w.slope >= 0:
		return noDecrease
	}
	return underway
}

// whyNoPoint explains a destination that is out of reach or not a number.
func (w *walker) whyNoPoint() reason {
	size := dense.Largest(w.next.x)
	switch {
	case finite(size), math.Abs(w.here.f) > huge, w.here.norm > 1e150:
		return overflow
	case w.ranAway(100):
		return runaway
	case w.k > 0 && (w.still > 0 || math.Abs(w.lastRise) <= 4*epsilon*math.Abs(w.here.f) && w.here.norm < 1e-6*w.start.norm):
		return frozen // The rule divided by a difference that rounding had wiped out.
	case math.IsNaN(size):
		return noUpdate
	}
	return infiniteStep
}

// whyNoValue tells overflow from the edge of the domain, by how large f is just before it loses its value.
func (w *walker) whyNoValue() reason {
	x := w.next.g // The run has no more use for it.
	at := func(t float64) float64 {
		for i, from := range w.here.x {
			x[i] = from + t*(w.next.x[i]-from)
		}
		return w.objective.Value(x)
	}
	good, bad := 0.5, 1.0
	for good > 0 && !finite(at(good)) {
		good, bad = good/2, good
	}
	for range 16 {
		if mid := (good + bad) / 2; finite(at(mid)) {
			good = mid
		} else {
			bad = mid
		}
	}
	if math.Abs(at(good)) > 1e140 || bad < 1 && math.IsInf(at(bad), 0) {
		return overflow
	}
	return leftDomain
}

// finish says what kind of place a level one is. Nothing it evaluates is billed.
func (w *walker) finish() {
	if w.end != levelGround && w.end != asNearAsRounding {
		return
	}
	found := atMinimum
	if w.system == nil && !w.fitted() {
		found = w.survey.classify(w.objective, w.sign, w.here.x)
	}
	if w.end == levelGround || found != atMinimum {
		w.end = found
	}
}

// fitted reports whether a least-squares run has come to a minimum that needs no survey. It has not if some unknown
// has ceased to matter, perhaps by running away, or if the residuals bend the loss downwards, which JᵀJ cannot show.
func (w *walker) fitted() bool {
	m, c := w.linearised, &w.survey.curvature
	return m != nil && m.fit.Squared() && m.rank == len(w.p) && w.k > 0 &&
		(w.objective.Quadratic() || !c.measure(w.objective, w.sign, w.here.x) || c.Mu() >= -faint*c.L())
}

// lipschitz returns a function that gives the rule's L: as set, or else the
// largest curvature at the start, or 1 if there is none.
func (w *walker) lipschitz(set float64) func() float64 {
	if set > 0 {
		return func() float64 { return set }
	}
	L := w.keep(1)
	w.started = append(w.started, func() {
		w.evals.Hessian++
		L[0], w.curvature = 1, math.NaN()
		steepest := 0.0
		if w.system != nil {
			steepest = w.system.Steepest()
		} else if c := &w.survey.curvature; c.measure(w.objective, w.sign, w.here.x) {
			steepest = c.Steepest()
		}
		if steepest > 1/huge {
			L[0], w.curvature = steepest, steepest
		}
	})
	return func() float64 { return L[0] }
}
