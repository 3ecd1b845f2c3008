package descent

import (
	"math"
	"slices"

	"thalweg/core/numeral"
	"thalweg/core/say"
)

// Message tells how the run ended, and what to try, in a few short sentences that begin with its status.
func (r *Run) Message() string {
	if !r.Done() {
		return say.F("running: step %s, where f = %s.", r.steps(), r.value())
	}
	if r.message == "" || r.language != say.Current() {
		r.message, r.language = r.verdict()+r.remarks(), say.Current()
	}
	return r.message
}

func (r *Run) steps() string    { return numeral.Count(r.w.k) }
func (r *Run) nextStep() string { return numeral.Count(r.w.k + 1) }
func (r *Run) place() string    { return numeral.Point(r.w.here.x, 4) }
func (r *Run) value() string    { return numeral.Digits(r.w.sign*r.w.here.f, 4) }

// norm writes ‖∇f‖ so that it cannot be taken for the tolerance.
func (r *Run) norm() string {
	norm, _ := numeral.Apart(r.w.here.norm, r.w.goal)
	return norm
}

// either picks the wording for a descent or for an ascent.
func (r *Run) either(descent, ascent string, args ...any) string {
	if r.w.problem.Maximize {
		return say.F(ascent, args...)
	}
	return say.F(descent, args...)
}

func (r *Run) verdict() string {
	switch r.w.end.status(false) {
	case Converged:
		return r.converged()
	case Saddle:
		if r.w.end == atInflection {
			return say.F("saddle: the ground is level at %s, but rises on one side and falls on another. Try another start.", r.place())
		}
		return say.F("saddle: the ground is level at %s, but curves up one way and down another. Try another start.", r.place())
	case Maximum:
		return r.either(
			"maximum: the ground is level at %s, but that is a summit. Move the start a little.",
			"minimum: the ground is level at %s, but that is a hollow. Move the start a little.", r.place())
	case Diverged:
		return r.diverged()
	case Stalled:
		return r.stalled()
	case MaxSteps:
		return r.outOfSteps()
	default:
		return r.undefined()
	}
}

func (r *Run) converged() string {
	switch {
	case r.w.end == onPlateau:
		return say.F("converged on a plateau: ‖∇f‖ = %s at %s meets the tolerance, but the ground still slopes. Try another start or a smaller tolerance.",
			r.norm(), r.place())
	case r.w.k == 0:
		return say.F("converged at the start, %s, where f = %s.", r.place(), r.value())
	case r.w.k == 1:
		return say.F("converged in 1 step to %s, where f = %s.", r.place(), r.value())
	}
	return say.F("converged in %s steps to %s, where f = %s.", r.steps(), r.place(), r.value())
}

func (r *Run) diverged() string {
	w := r.w
	if w.end == unbounded {
		return r.either(
			"diverged: f falls without bound along the direction of step %s. It has no minimum that way.",
			"diverged: f rises without bound along the direction of step %s. It has no maximum that way.", r.nextStep())
	}
	improving := w.k > 0 && w.lastRise < 0 && w.here.f < w.start.f && r.best() == w.k
	if !improving {
		if alpha, formula, limit, at, ok := r.unstable(); ok {
			switch {
			case w.objective.Quadratic():
				return say.F("diverged: α = %s is above %s = %s. Try a smaller α.", alpha, formula, limit)
			case at == 0:
				return say.F("diverged: α = %s is above %s = %s, with L the curvature at the start. Try a smaller α.", alpha, formula, limit)
			}
			return say.F("diverged: α = %s is above %s = %s, with L the curvature at step %s. Try a smaller α.",
				alpha, formula, limit, numeral.Count(at))
		}
	}
	size := numeral.Short(Norm(w.here.x))
	step := w.rule.StepRule()
	switch {
	case improving && w.end != infiniteStep:
		return r.either(
			"diverged: f had fallen to %s by step %s, and seems to have no minimum that way. Try another start.",
			"diverged: f had risen to %s by step %s, and seems to have no maximum that way. Try another start.", r.value(), r.steps())
	case w.needs.Search && w.k == 0:
		return say.T("diverged: the numbers overflow at the first step. Try a start where f is less extreme.")
	case step.Is("bb") && w.end != infiniteStep && !w.needs.Search:
		return say.F("diverged: its steps overshot ever further, to ‖x‖ = %s at step %s. Try search=nonmonotone.", size, r.steps())
	case w.end == infiniteStep:
		return say.F("diverged: step %s is infinitely long, as the rule divides by zero or overflows. Try a rule with a search.", r.nextStep())
	case step.Value("L").Setting != nil:
		return say.F("diverged: the steps are too long for the curvature, and ‖x‖ reached %s at step %s. Try a larger L.", size, r.steps())
	case w.end == overflow && !w.ranAway(100):
		return say.F("diverged: step %s goes so far that the numbers overflow. Try shorter steps.", r.nextStep())
	}
	return say.F("diverged: ‖x‖ grew to %s by step %s. Try shorter steps.", size, r.steps())
}

// best is the last iterate with the best value of f.
func (r *Run) best() int {
	best := 0
	for k, f := range r.values {
		if r.w.sign*f <= r.w.sign*r.values[best] {
			best = k
		}
	}
	return best
}

// unstable reports whether a constant α is above its limit, for the curvature at the best iterate or else at the start.
func (r *Run) unstable() (alpha, formula, limit string, at int, ok bool) {
	w := r.w
	decayed := w.end == outOfSteps && w.batches != nil && w.batches.decay > 0
	if _, _, known := w.rule.Stability(1); !known || decayed {
		return "", "", "", 0, false
	}
	places := []int{0, r.best()}
	if !w.objective.Quadratic() && w.end == outOfSteps {
		places = places[1:] // The run is no longer at the start, so the curvature there explains nothing.
	}
	for _, k := range places {
		L := 0.0
		if w.system != nil {
			L = w.system.Steepest()
		} else if c, ok := CurvatureAt(w.objective, w.sign, r.Iterate(k)); ok {
			L = c.L()
		}
		if most, formula, known := w.rule.Stability(L); known && w.rule.Number("alpha") > most*(1+4*epsilon) {
			alpha, limit = numeral.Apart(w.rule.Number("alpha"), most)
			return alpha, formula, limit, k, true
		}
	}
	return "", "", "", 0, false
}

func (r *Run) stalled() string {
	w := r.w
	step := w.rule.StepRule()
	switch {
	case w.end == misled:
		return say.F("stalled: the finite difference all but vanishes at %s, but the true ‖∇f‖ is %s. Try another h.", r.place(), r.norm())
	case w.end == noUpdate && step.Is("bb"):
		return say.F("stalled: the gradient did not change over step %s, so α is 0/0. Try search=nonmonotone.", r.steps())
	case w.end == noUpdate:
		return say.F("stalled: the rule's formula has no value at step %s. Look for 0/0, or a root or logarithm of a negative number.", r.nextStep())
	case w.end == noBound:
		return say.F("stalled: the bound has no best step at %s, being either unlimited or never a gain. Try another rule.", r.place())
	case w.end == outOfTrials:
		return say.F("stalled: %s trials found no acceptable step at step %s. Try a smaller shrink.", numeral.Count(maxTrials), r.nextStep())
	case step.Is("polyak") && w.here.f-w.sign*step.Number("fstar") <= 1e-12*math.Abs(w.here.f):
		return r.either(
			"stalled: f = %s has reached f*, with ‖∇f‖ still %s. Try a lower fstar.",
			"stalled: f = %s has reached f*, with ‖∇f‖ still %s. Try a higher fstar.", r.value(), r.norm())
	case w.end == frozen:
		return say.F("stalled at %s: the steps are too short to change x, with ‖∇f‖ = %s. Try longer steps or a larger tolerance.", r.place(), r.norm())
	case w.estimate != nil:
		return say.F("stalled at %s: the gradient is too inexact for the search, with the true ‖∇f‖ = %s. Try a better gradient or a rule without a search.",
			r.place(), r.norm())
	}
	var edge, kink bool
	if w.system == nil {
		edge, kink = r.obstacle()
	}
	switch {
	case edge:
		return say.F("stalled at %s: the way on leaves the domain of f, with ‖∇f‖ = %s. The best point may be on its edge.", r.place(), r.norm())
	case w.end == noFlatStep:
		return say.F("stalled at %s: no step makes the slope small enough, as happens at a kink. Try wolfe or armijo.", r.place())
	case kink:
		return say.F("stalled at %s: f has a kink or a pole there, so ‖∇f‖ stays at %s. Try decay, which needs no smoothness.", r.place(), r.norm())
	}
	return say.F("stalled at %s: rounding hides any further change in f = %s, with ‖∇f‖ = %s. Try a larger tolerance.", r.place(), r.value(), r.norm())
}

// obstacle looks for what stopped a search: the edge of the domain, or a jump in the gradient that the Hessian does not explain.
func (r *Run) obstacle() (edge, kink bool) {
	w := r.w
	if w.end == noFlatStep {
		return slices.ContainsFunc(r.lastTrials(), func(t Trial) bool { return t.Verdict == NoValue }), false
	}
	x, move, g, predicted := w.scratch(), w.scratch(), w.scratch(), w.scratch()
	for i, slope := range w.here.g { // Each coordinate moves little for its own size.
		move[i] = slope / max(1, math.Abs(w.here.x[i]))
	}
	scale(move, -1e-7/Norm(move), w.here.g)
	copy(x, w.here.x)
	addScaled(x, 1, move)
	if math.IsNaN(w.objective.Gradient(x, g)) {
		return true, false
	}
	w.objective.HessVec(w.here.x, move, predicted)
	addScaled(g, -w.sign, w.here.g)
	addScaled(g, -1, predicted)
	return false, !(Norm(g) <= (w.here.norm+Norm(predicted))/4)
}

// lastTrials are the last few of the search that failed.
func (r *Run) lastTrials() []Trial {
	trials := r.Step(r.w.k).Trials
	return trials[max(0, len(trials)-8):]
}

func (r *Run) outOfSteps() string {
	w := r.w
	best := r.best()
	stuck := w.k >= 20 && best <= w.k*3/4 || w.k >= 4 && math.Abs(r.values[w.k]-r.values[w.k-2]) <= 1e-12*math.Abs(w.here.f) && !w.needs.Search
	if alpha, formula, limit, _, ok := r.unstable(); ok && w.objective.Quadratic() {
		return say.F("max-steps: it will diverge, as α = %s is above %s = %s. Try a smaller α.", alpha, formula, limit)
	} else if ok && stuck {
		return say.F("max-steps: it cannot settle, as α = %s is above %s = %s, with L the curvature at its best point. Try a smaller α.", alpha, formula, limit)
	}
	switch {
	case w.noisy && (stuck || w.k >= 20 && r.wanders()):
		return say.F("max-steps: noise keeps it wandering, with ‖∇f‖ = %s at step %s. Try steps that decay.", r.norm(), r.steps())
	case w.rule.Is("adamw") && w.rule.Number("decay") > 0:
		return say.F("max-steps: ‖∇f‖ is still %s at step %s, and the decay pulls x towards the origin. Try less decay or more steps.", r.norm(), r.steps())
	case stuck && w.rule.StepRule().Is("polyak"):
		return say.F("max-steps: it jumps about, and the best f was %s. Try an fstar that f can reach.", numeral.Digits(r.values[best], 4))
	case stuck && !w.needs.Search:
		return say.F("max-steps: f has stopped improving, with ‖∇f‖ = %s at step %s. Try other step sizes.", r.norm(), r.steps())
	}
	return say.F("max-steps: ‖∇f‖ is still %s at step %s, where f = %s. Try more steps or another rule.", r.norm(), r.steps(), r.value())
}

// wanders reports whether f has got worse at a third of the updates in the last quarter of the run.
func (r *Run) wanders() bool {
	from, rises := r.w.k*3/4, 0
	for k := from; k < r.w.k; k++ {
		if r.w.sign*r.values[k+1] > r.w.sign*r.values[k] {
			rises++
		}
	}
	return 3*rises >= r.w.k-from
}

func (r *Run) undefined() string {
	switch w := r.w; w.end {
	case badStart:
		return say.F("undefined: the start must be %d finite numbers.", len(w.here.x))
	case startUndefined:
		return say.F("undefined: f has no finite value at the start, %s. Move the start.", r.place())
	case noGradient:
		return say.F("undefined: f = %s at %s, but it has no gradient there. Try another start.", r.value(), r.place())
	case noEstimate:
		return say.F("undefined: the estimate of the gradient has no value at %s. Try a smaller h or less noise.", r.place())
	case aheadUndefined:
		return say.F("undefined: step %s looks ahead to %s, where f has no value. Try shorter steps.", r.nextStep(), numeral.Point(w.next.x, 3))
	default:
		return say.F("undefined: step %s lands at %s, where f has no value. Try shorter steps or a line search.", r.nextStep(), numeral.Point(w.next.x, 3))
	}
}

// remarks are sentences on what the rule decided for itself, each after a space.
func (r *Run) remarks() string {
	var remarks string
	w := r.w
	add := func(sentence string) { remarks += " " + sentence }
	if w.end == asNearAsRounding {
		add(say.F("Rounding allows no better fit, with ‖∇f‖ = %s.", r.norm()))
	}
	if w.system != nil && !needsRows.metBy(w.system) && w.end.status(false) != Diverged {
		if residual := numeral.Short(w.system.Residual(w.here.x)); w.system.Definite() {
			add(say.F("The residual ‖b − Ax‖ is %s.", residual))
		} else {
			add(say.F("This is least squares, and the residual ‖b − Ax‖ is %s.", residual))
		}
		if note, _ := w.system.Precondition(w.rule.Preconditioner()); note != "" {
			add(note)
		}
	}
	if w.end == onFlat {
		add(say.T("The ground is flat there, in one direction at least."))
	}
	if w.widened > 0 {
		add(say.F("wolfe-bisection had to widen its interval beyond max = %s, at %s of the steps.",
			numeral.Short(w.rule.StepRule().Number("max")), numeral.Count(w.widened)))
	}
	switch {
	case w.curvature == 0 || w.rule.StepRule().Value("L").Setting == nil:
	case math.IsNaN(w.curvature):
		add(say.T("It took L = 1, finding no curvature at the start."))
	case w.objective.Quadratic():
		add(say.F("It took L = %s, the largest curvature.", numeral.Short(w.curvature)))
	default:
		add(say.F("It took L = %s, the largest curvature at the start.", numeral.Short(w.curvature)))
	}
	return remarks
}
