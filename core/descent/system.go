package descent

import "math"

// A strider makes the exact steps of steepest descent or conjugate gradients
// on a [System]. It updates x and the gradient in place, through a [Stride], so
// that a step makes no pass over a vector that the method does not need.
type strider struct {
	Stride
	conjugate bool
	carries   bool // The gradient is updated, and not recomputed.
	state     []float64
}

// What a strider remembers, by index in its state. Each is 0 until it is set.
const (
	lastGZ     = iota // g·M⁻¹g at the last update, unless the next must start afresh.
	lastAudit         // The carried gradient's length when it was last checked.
	bestNorm          // The shortest gradient that has been measured near the limit of rounding.
	striderLen        // Their number.
)

// Strides reports whether the rule is, on a [System], plain steepest descent or conjugate gradients.
func (r *Rule) Strides() bool {
	return (r.Is("exact") || r.Is("cg") && r.StepRule().Is("exact")) && r.ExactGradient()
}

// Preconditioner is the rule's, which is "none" for a rule that takes none, and SSOR's ω.
func (r *Rule) Preconditioner() (name string, omega float64) {
	if v := r.Value("precond"); v.Setting != nil {
		return v.Word, r.Number("omega")
	}
	return "none", 1
}

func newStrider(r *Rule, w *walker) *strider {
	w.kept = append(w.kept, w.p)
	precond, omega := r.Preconditioner()
	return &strider{w.system.Stride(precond, omega, w.keep), r.Is("cg"), r.Value("residual").Word == "updated", w.keep(striderLen)}
}

// measure computes the gradient afresh.
func (s *strider) measure(w *walker) {
	w.here.read(s.Measure(w.here.x, w.here.g))
	w.evals.Passes += w.prices.Gradient
}

func (at *point) read(f, square float64) {
	if at.f, at.norm, at.measured = f, math.Sqrt(square), true; !(square > 1e-280 && square < 1e280) {
		at.norm = Norm(at.g)
	}
}

func (s *strider) advance(w *walker) {
	here := &w.here
	z, gz := s.Precondition(here.g, here.norm*here.norm)
	beta := 0.0
	if s.conjugate && s.state[lastGZ] > 0 {
		beta = gz / s.state[lastGZ]
		w.note("beta", beta)
	}
	s.state[lastGZ], w.slope = gz, s.Turn(w.p, beta, z, here.g)
	curvature := s.Curvature(w.p)
	w.note("pHp", curvature)
	w.evals.Hessian++
	w.evals.Passes += w.prices.Value
	w.work++

	alpha := -w.slope / curvature
	switch {
	case !finite(curvature):
		w.end = overflow
	case curvature < 0 && here.norm > 1e-6*w.start.norm:
		w.end = unbounded
	case !(alpha > 0 && finite(alpha)):
		w.end = noDecrease
	}
	if w.end != underway {
		return
	}
	length := math.Sqrt(s.Move(here.x, alpha, w.p))
	if w.log != nil {
		w.log.Alpha, w.log.Proposed = alpha, true
		w.record(Sample{alpha, here.f + alpha*w.slope/2, 0}, NoFault, 0, math.Inf(1))
		copy(w.next.x, here.x)
	}
	w.k, w.lastAlpha, w.lastSlope, w.lastRise = w.k+1, alpha, w.slope, alpha*w.slope/2
	w.evals.Gradient++
	if s.carries {
		here.read(s.Carry(here.g, alpha, here.x))
		w.evals.Passes += w.prices.Gradient - w.prices.Value
		s.audit(w, s.Rounding(length))
	} else {
		s.measure(w)
		s.watch(w, s.Rounding(length))
	}
	if w.end == underway {
		w.check()
	}
}

// audit compares a carried gradient with the true one, once it claims the
// tolerance or is down among rounding errors. If it has drifted, the run
// restarts from the true one, for as long as that brings progress.
func (s *strider) audit(w *walker, rounding float64) {
	carried, last, best := w.here.norm, &s.state[lastAudit], &s.state[bestNorm]
	if carried > w.goal && (carried > rounding || *last > 0 && carried > *last/16) {
		return
	}
	*last = carried
	w.system.Gradient(w.here.x, w.next.g)
	if truth := Norm(w.next.g); truth <= w.goal || carried > w.goal && truth <= 2*carried {
		if truth <= w.goal {
			w.here.norm = truth
		}
		return
	}
	s.measure(w)
	if *best > 0 && w.here.norm > *best/2 {
		w.end = noDecrease
	}
	s.state[lastGZ], *last, *best = 0, 0, w.here.norm
}

// watch stops a run whose recomputed gradient is down among rounding errors, and has long ceased to shorten.
func (s *strider) watch(w *walker, rounding float64) {
	switch best := &s.state[bestNorm]; {
	case w.here.norm > 100*rounding:
	case *best == 0 || w.here.norm < *best:
		*best, w.idle = w.here.norm, 0
	default:
		w.idle++
	}
}
