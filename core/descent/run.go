package descent

import (
	"math"
	"slices"

	"thalweg/core/say"
)

const (
	// maxIterateNumbers bounds the coordinates that a run keeps: 32 MB.
	maxIterateNumbers = 1 << 22
	// longIterate is the dimension past which that bound is for all the runs of a problem together.
	longIterate = 50_000
)

// A Run is one rule applied to one problem, with its history.
//
// Iterate 0 is the start, and update k leads from iterate k to iterate k + 1.
// Slices that its methods return are the run's own: read them, and ask again after Advance.
type Run struct {
	w *walker

	values, norms, alphas []float64
	bills                 [][3]uint32
	passes                []float64 // Kept only for a Priced objective.
	iterates              []float64
	stride                int // A power of two.

	checkpoints checkpoints
	replayer    *walker
	// replayed is the last iterate that had to be. Every figure asks for the selected one, after the replayer has gone past it.
	replayed struct {
		k int
		x []float64
	}
	message  string
	language *say.Locale // Of message.
}

// NewRun measures the start and makes no update yet.
func NewRun(rule *Rule, p Problem) *Run {
	r := &Run{w: newWalker(rule, p)}
	r.Restart(p.Start)
	return r
}

// Solve makes a whole run at once.
func Solve(rule *Rule, p Problem) *Run {
	r := NewRun(rule, p)
	r.Advance(math.MaxInt)
	return r
}

// Restart forgets the run and begins it again from another start, in the same memory.
func (r *Run) Restart(start []float64) {
	w := r.w
	w.problem.Start = slices.Clone(start)
	r.values, r.norms, r.alphas, r.bills = r.values[:0], r.norms[:0], r.alphas[:0], r.bills[:0]
	r.passes, r.iterates, r.stride, r.replayer, r.message = r.passes[:0], r.iterates[:0], 1, nil, ""
	r.replayed.k = 0 // The start is always kept.
	r.checkpoints.reset(w)
	w.begin(w.problem.Start)
	r.record()
	w.finish()
}

// Advance makes updates until the run ends or the budget is spent, and reports whether it has ended.
// A unit of budget is about one evaluation of f or its gradient. An update is
// never split, and a call makes at least one.
func (r *Run) Advance(budget int) (done bool) {
	w := r.w
	for w.work = 0; w.end == underway; {
		k := w.k
		if w.advance(); w.k > k {
			r.record()
		}
		if w.work >= budget {
			break
		}
	}
	w.finish()
	return w.end != underway
}

// record adds the current point to the history.
func (r *Run) record() {
	w, k := r.w, r.w.k
	if k == cap(r.values) {
		r.grow()
	}
	r.values, r.norms, r.bills = r.values[:k+1], r.norms[:k+1], r.bills[:k+1]
	r.values[k], r.norms[k] = w.sign*w.here.f, w.here.norm
	r.bills[k] = [3]uint32{saturate(w.evals.F), saturate(w.evals.Gradient), saturate(w.evals.Hessian)}
	if w.prices.Gradient > 0 {
		r.passes = append(r.passes, w.evals.Passes)
	}
	if k > 0 {
		r.alphas = r.alphas[:k]
		r.alphas[k-1] = w.lastAlpha
	}
	if k&(r.stride-1) == 0 {
		if len(r.iterates)+len(w.here.x) > cap(r.iterates) {
			r.makeRoom()
		}
		if k&(r.stride-1) == 0 {
			at := len(r.iterates)
			r.iterates = r.iterates[:at+len(w.here.x)]
			if x := w.here.x; len(x) == 2 { // The usual case, without the call that wasm makes slow.
				r.iterates[at], r.iterates[at+1] = x[0], x[1]
			} else {
				copy(r.iterates[at:], x)
			}
		}
	}
	if k&(r.checkpoints.stride-1) == 0 {
		r.checkpoints.add(w)
	}
}

func saturate(n int) uint32 { return uint32(min(int64(n), math.MaxUint32)) }

// room is how many iterates to provide for when there are n: few at first, since most runs are short.
func (r *Run) room(n int) int { return max(n+1, min(max(4*n, 64), r.w.problem.Iters+1)) }

func (r *Run) grow() {
	n := r.room(len(r.values))
	r.values, r.norms, r.alphas = widen(r.values, n), widen(r.norms, n), widen(r.alphas, n)
	r.bills = widen(r.bills, n)
}

func widen[T any](s []T, capacity int) []T { return append(make([]T, 0, capacity), s...) }

// makeRoom enlarges the store of iterates or, at its bound, drops every other one.
func (r *Run) makeRoom() {
	dim := len(r.w.here.x)
	count := len(r.iterates) / dim
	most := maxIterateNumbers / dim
	if dim > longIterate {
		most = max(most/max(r.w.problem.Runs, 1), 4)
	}
	if count < most {
		r.iterates = widen(r.iterates, min(r.room(count), most)*dim)
		return
	}
	r.iterates, r.stride = thin(r.iterates, dim), 2*r.stride
}

// thin keeps rows 0, 2, 4… of s, in place.
func thin[T any](s []T, width int) []T {
	kept := 0
	for from := 0; from < len(s); from += 2 * width {
		kept += copy(s[kept:], s[from:from+width])
	}
	return s[:kept]
}

// Rule is the rule being run.
func (r *Run) Rule() *Rule { return r.w.rule }

// Problem is what the rule is applied to.
func (r *Run) Problem() Problem { return r.w.problem }

// Done reports whether the run has ended.
func (r *Run) Done() bool { return r.w.end != underway }

// Steps is the number of updates made.
func (r *Run) Steps() int { return r.w.k }

// Outcome is how the run ended, or where it stands.
func (r *Run) Outcome() Outcome { return r.w.outcome() }

// Values is f at each iterate.
func (r *Run) Values() []float64 { return r.values }

// GradientNorms is the length of the true gradient at each iterate.
func (r *Run) GradientNorms() []float64 { return r.norms }

// Alphas is the step size of each update.
func (r *Run) Alphas() []float64 { return r.alphas }

// Evals is the bill on reaching iterate k, for k from 0 to Steps.
func (r *Run) Evals(k int) Evals {
	k = min(max(k, 0), r.w.k)
	bill := Evals{F: int(r.bills[k][0]), Gradient: int(r.bills[k][1]), Hessian: int(r.bills[k][2])}
	if k < len(r.passes) {
		bill.Passes = r.passes[k]
	}
	return bill
}

// Goal is the length of gradient at which the run stops: its tolerance, or on a [System] that part of the gradient at 0.
func (r *Run) Goal() float64 { return r.w.goal }

// Path returns the coordinates of iterates 0, stride, 2·stride…, one after another.
// The stride is 1 unless they would be more than about four million numbers.
func (r *Run) Path() (coordinates []float64, stride int) { return r.iterates, r.stride }

// Iterate is the point after k updates, for k from 0 to Steps. One that was not kept is replayed.
func (r *Run) Iterate(k int) []float64 {
	dim := len(r.w.here.x)
	switch k = max(k, 0); {
	case k >= r.w.k:
		return r.w.here.x
	case k%r.stride == 0:
		return r.iterates[k/r.stride*dim:][:dim:dim]
	}
	if r.replayed.k != k {
		r.replayed.k, r.replayed.x = k, slices.Clone(r.replayTo(k).here.x)
	}
	return r.replayed.x
}

// L is the largest curvature at the start, if the rule measured it for want of a setting, and otherwise 0.
func (r *Run) L() float64 {
	if r.w.curvature > 0 {
		return r.w.curvature
	}
	return 0
}
