package descent

import (
	"math"
	"slices"

	"thalweg/core/dense"
	"thalweg/core/recurrence"
)

// lookAheadShift places the number of a look-ahead in a draw, above that of its update.
const lookAheadShift = 40

// recurrent applies a rule that is written as text.
type recurrent struct {
	machine   *recurrence.Machine
	hasAlpha  bool
	lipschitz func() float64 // Gives the setting at index atL, if there is one to measure.
	atL       int
	batches   *Batcher // Set if they slow the steps, from the values in written.
	written   []Value

	ahead      point
	lookAheads uint64 // In this update.
	aheadFault reason
}

func newRecurrent(r *Rule, w *walker) stepper {
	program := r.Recurrence()
	s := &recurrent{hasAlpha: program.HasAlpha()}
	if program.LooksAhead() {
		s.ahead = newPoint(len(w.p))
	}
	s.machine = program.NewMachine(len(w.p), func(at, g []float64) { s.lookAhead(&w.line, at, g) })
	w.kept = append(w.kept, s.machine.State)
	copy(s.machine.Settings, r.RecurrenceSettings(w.sign, math.NaN()))
	if s.atL = slices.IndexFunc(s.machine.Settings, math.IsNaN); s.atL >= 0 {
		s.lipschitz = w.lipschitz(0)
	}
	if w.batches != nil && w.batches.decay > 0 {
		s.batches, s.written = w.batches, r.written()
	}
	return s
}

func (s *recurrent) step(l *line) (alpha float64, why reason) {
	m := s.machine
	for i, x := range l.here.x {
		m.X[i], m.G[i], m.P[i] = x, l.here.g[i], l.p[i]
	}
	*m.F, *m.K = l.here.f, float64(l.k+1)
	if s.lipschitz != nil {
		m.Settings[s.atL] = s.lipschitz()
	}
	for i, v := range s.written {
		if power := slowsBy(v.Setting); power != 0 {
			if i != s.atL {
				m.Settings[i] = v.Number
			}
			m.Settings[i] *= math.Pow(s.batches.slowing(l.k), power)
		}
	}
	s.lookAheads, s.aheadFault = 0, underway
	if l.log == nil {
		alpha = m.Step()
	} else {
		alpha, l.log.Trace = m.Trace()
	}
	l.work++
	l.next.measured, l.next.paid = false, false

	if s.aheadFault != underway {
		copy(l.next.x, s.ahead.x)
		return 0, s.aheadFault
	}
	if !s.hasAlpha || !finite(alpha) {
		subtract(l.next.x, m.Next, l.here.x)
		alpha = min(Norm(l.next.x)/l.here.norm, math.MaxFloat64)
	}
	copy(l.next.x, m.Next)
	return alpha, underway
}

// lookAhead answers the text's grad(at).
func (s *recurrent) lookAhead(l *line, at, g []float64) {
	if s.aheadFault != underway || !finite(dense.Largest(at)) {
		scale(g, math.NaN(), g)
		return
	}
	s.lookAheads++
	copy(s.ahead.x, at)
	s.ahead.paid = false
	l.measure(&s.ahead, uint64(l.k)+s.lookAheads<<lookAheadShift, true)
	copy(g, s.ahead.g)
	if !finite(s.ahead.f) {
		s.aheadFault = aheadUndefined
	}
	if l.log != nil {
		l.log.LookAhead = append(l.log.LookAhead, slices.Clone(at))
	}
}
