package descent

import (
	"math"
	"slices"

	"thalweg/core/dense"
	"thalweg/core/recurrence"
)

// A run keeps at most this many checkpoints, and this many numbers in them.
const (
	maxCheckpoints       = 1 << 12
	maxCheckpointNumbers = 1 << 20
)

// A Step is one update in full, in terms of the problem's f.
type Step struct {
	K int // It leaves iterate K.
	X []float64
	F float64
	// G is the gradient that the rule saw, which is an estimate if the rule asks for one.
	G []float64
	// P is the direction, and X + Alpha·P the destination. A recurrence that does
	// not move along a direction has its move, divided by Alpha, here. P is nil
	// where the run ended without trying to go on.
	P     []float64
	Alpha float64
	// Proposed reports whether the rule named a destination, Next. Taken reports whether
	// the run went there, which it does not if f has no value there.
	Proposed, Taken bool
	Next            []float64
	// LookAhead holds the other points at which a recurrence took the gradient.
	LookAhead [][]float64
	Trials    []Trial
	// Level is where Armijo's line starts: F, unless the search is non-monotone.
	Level float64
	// Restarted reports that the rule's own direction led nowhere and P is its fallback.
	// Trials along the first direction are billed and not listed.
	Restarted bool
	// Trace is every value in the update of a recurrence, or nil. Under ascent they are those of −f.
	Trace *recurrence.Trace
	// Cost is what this update added to the bill.
	Cost Evals

	quantities map[string]float64
}

// Quantity looks up a number that a rule written in Go worked out on the way.
func (s *Step) Quantity(name string) (v float64, ok bool) {
	v, ok = s.quantities[name]
	return v, ok
}

// Step replays the update that leaves iterate k, for k from 0 to Steps. At the
// last iterate of a finished run it shows the attempt that failed, if there was one.
func (r *Run) Step(k int) *Step {
	k = min(max(k, 0), r.w.k)
	w := r.replayTo(k)
	s := &Step{K: k, X: slices.Clone(w.here.x), F: w.sign * w.here.f, G: w.scratch(), Level: w.here.f, quantities: map[string]float64{}}
	scale(s.G, w.sign, w.here.g)
	r.replayed.k, r.replayed.x = k, s.X
	if w.end == underway {
		before := w.evals
		w.log = s
		w.advance()
		w.log = nil
		s.Cost = Evals{w.evals.F - before.F, w.evals.Gradient - before.Gradient, w.evals.Hessian - before.Hessian, w.evals.Passes - before.Passes}
		s.P, s.Taken = slices.Clone(w.p), w.k > k
		if s.Proposed = s.Proposed && finite(dense.Largest(w.next.x)); s.Proposed {
			s.Next = slices.Clone(w.next.x)
			s.alignDirection()
		}
		if !s.Taken {
			r.replayer = nil // It is part of the way through an update.
		}
	}
	s.Level *= w.sign
	for i := range s.Trials {
		s.Trials[i].Phi *= w.sign
		s.Trials[i].Slope *= w.sign
	}
	return s
}

// alignDirection makes P the direction that the update really took.
func (s *Step) alignDirection() {
	for i, x := range s.X {
		move := s.Alpha * s.P[i]
		if math.Abs(x+move-s.Next[i]) > 4*epsilon*(math.Abs(x)+math.Abs(move)) && s.Alpha != 0 {
			subtract(s.P, s.Next, s.X)
			scale(s.P, 1/s.Alpha, s.P)
			return
		}
	}
}

// replayTo returns a second walker, standing where the run stood after k updates.
func (r *Run) replayTo(k int) *walker {
	w, nearest := r.replayer, min(k/r.checkpoints.stride, len(r.checkpoints.cursors)-1)
	fresh := w == nil
	if fresh {
		w = newWalker(r.w.rule, r.w.problem)
		w.start, w.size, w.limit, w.goal = r.w.start, r.w.size, r.w.limit, r.w.goal
		r.replayer = w
	}
	if ended := r.w.end.status(false); k == r.w.k && (ended == Running || ended == MaxSteps || r.w.end == atMinimum) {
		w.resume(r.w.cursor()) // It is between updates, so there is nothing to replay.
		for i, s := range w.kept {
			copy(s, r.w.kept[i])
		}
	} else if fresh || w.k > k || w.k < r.checkpoints.cursors[nearest].k {
		r.checkpoints.restore(nearest, w)
	}
	for w.k < k && w.end == underway {
		w.advance()
	}
	return w
}

// checkpoints are copies of a walker's state at every stride-th iterate.
type checkpoints struct {
	cursors []cursor
	numbers []float64 // What line.keep gave out, for each cursor.
	width   int
	stride  int // A power of two.
}

type cursor struct {
	past
	watch
	reading
	evals Evals
}

func (w *walker) cursor() cursor { return cursor{w.past, w.watch, w.here.reading, w.evals} }

func (w *walker) resume(at cursor) {
	w.past, w.watch, w.here.reading, w.evals = at.past, at.watch, at.reading, at.evals
	w.linearised.forget()
}

func (c *checkpoints) reset(w *walker) {
	c.cursors, c.numbers, c.width, c.stride = c.cursors[:0], c.numbers[:0], 0, 64
	for _, s := range w.kept {
		c.width += len(s)
	}
}

func (c *checkpoints) add(w *walker) {
	if n := len(c.cursors); n%2 == 0 && (n >= maxCheckpoints || n*c.width >= maxCheckpointNumbers) {
		c.cursors, c.numbers, c.stride = thin(c.cursors, 1), thin(c.numbers, c.width), 2*c.stride
	}
	if c.numbers == nil && c.width >= maxCheckpointNumbers/2 {
		c.numbers = make([]float64, 0, 2*c.width) // All that it will need: growing would leave several times that as garbage.
	}
	c.cursors = append(c.cursors, w.cursor())
	for _, s := range w.kept {
		c.numbers = append(c.numbers, s...)
	}
}

func (c *checkpoints) restore(i int, w *walker) {
	w.resume(c.cursors[i])
	numbers := c.numbers[i*c.width:]
	for _, s := range w.kept {
		numbers = numbers[copy(s, numbers):]
	}
}
