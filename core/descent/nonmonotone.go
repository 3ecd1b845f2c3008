package descent

import (
	"slices"

	"thalweg/core/dense"
)

// nonmonotone backtracks from the step that Barzilai-Borwein proposes until f is
// enough below the highest of its last few values (Grippo, Lampariello and Lucidi, 1986; Raydan, 1997).
type nonmonotone struct {
	armijo
	proposer stepper
	recent   []float64 // The last values of f, in a ring.
}

func newBarzilaiBorwein(r *Rule, w *walker) stepper {
	conditions, searches := r.Conditions()
	if !searches {
		return newRecurrent(r, w)
	}
	return &nonmonotone{armijo{Conditions: conditions, shrink: 0.5}, newRecurrent(r, w), w.keep(int(r.Number("memory")))}
}

func (s *nonmonotone) step(l *line) (float64, reason) {
	s.recent[l.k%len(s.recent)] = l.here.f
	level := slices.Max(s.recent[:min(l.k+1, len(s.recent))])
	if l.log != nil {
		l.log.Level = level
	}
	alpha, _ := s.proposer.step(l)
	if !(alpha > 0 && finite(dense.Largest(l.next.x))) { // The quotient has no value where the gradient did not change.
		alpha = 2 * l.lastAlpha
	}
	return s.backtrack(l, alpha, level)
}
