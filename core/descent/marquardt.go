package descent

import "math"

// marquardt is the Levenberg-Marquardt method: it solves (JᵀJ + λD²)v = −Jᵀr,
// raising the damping λ until the step lowers f. Each step is bent to follow
// the model's curvature, and refused if the bend is sharp (Transtrum and Sethna, 2012).
type marquardt struct {
	*linearised
	first    float64
	state    []float64 // The damping, or 0 before the first update; and the promise of the last undamped step.
	bend, ja []float64
}

func newMarquardt(r *Rule, w *walker) stepper {
	w.linearised = newLinearised(&w.line)
	return &marquardt{w.linearised, r.Number("lambda"), w.keep(2), w.scratch(), w.scratch()}
}

func (s *marquardt) step(l *line) (float64, reason) {
	s.prepare(l)
	damping, lastPromise := &s.state[0], &s.state[1]
	if *damping == 0 {
		*damping = s.first
	}
	// Where f is too coarse to judge a step, the shrinking of the promise does.
	blind, stuck := s.blurred(), s.promise(0) >= *lastPromise && l.k > 0
	if *lastPromise = s.promise(0); s.rank == 0 || blind && stuck {
		return 0, noDecrease
	}
	if least := s.sigma[s.rank-1]; blind || s.promise(*damping) < 4*s.noiseF {
		*damping = min(*damping, least*least/100)
	}
	for refused := 0; *damping < huge; refused, *damping = refused+1, *damping*2 {
		sharp := s.aim(l, *damping)
		if l.slope = dot(l.here.g, l.p); sharp {
			continue
		}
		if !l.moveTo(1) {
			break
		}
		l.value(&l.next)
		fall := l.here.f - l.next.f
		if gain := fall / s.promise(*damping); gain > 1e-4 || blind && fall >= -16*s.noiseF {
			l.note("damping", *damping)
			l.note("refused", float64(refused))
			l.note("gain", gain)
			if gain > 0.25 {
				*damping = max(*damping/3, 1e-32)
			}
			return 1, underway
		}
	}
	return 0, noDecrease
}

// aim writes the damped step v + a/2 to l.p, and reports whether the acceleration a is too large to trust.
func (s *marquardt) aim(l *line, damping float64) (sharp bool) {
	speed := s.solve(l.p, damping)
	if !s.fit.Bend(l.here.x, l.p, s.ja) {
		return false
	}
	l.evals.Hessian++
	l.evals.Passes += l.prices.HessVec
	l.work += 2
	for j := range s.ja {
		s.ja[j] *= s.units[j]
	}
	acceleration := s.combine(s.bend, damping, func(i int) float64 { return dot(s.v(i), s.ja) })
	if math.IsNaN(acceleration) { // The model has no second derivative here.
		return false
	}
	addScaled(l.p, 0.5, s.bend)
	return 2*acceleration > 0.75*speed
}
