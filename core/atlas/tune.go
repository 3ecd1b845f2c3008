package atlas

import (
	"cmp"
	"math"
	"time"
)

// The rounds of a tuning after the first, each over so many cells of the last on either side of the best.
const (
	closerLooks = 3
	neighbours  = 2
)

// A Case is some values of a rule's settings, and how the run with them went.
type Case struct {
	Values      [2]float64 // On the plan's two axes.
	End         End
	Steps       int
	Value, Norm float64 // f and ‖∇f‖ at the last iterate.
}

// A Tuner looks for the settings with which a run converges in the fewest steps
// or, failing that, ends lowest. It starts from a sheet of [Scores], and closes in on its best cell.
type Tuner struct {
	// Best is the best case so far. Its End is Pending while there is none.
	Best Case

	first, sheet *Sheet
	round        int
}

// NewTuner returns a tuner that begins with a sheet, which need not be filled.
func NewTuner(first *Sheet) *Tuner { return &Tuner{first: first, sheet: first} }

// Progress is the share of the rounds that are done.
func (t *Tuner) Progress() float64 {
	return min(1, (float64(t.round)+t.sheet.Progress())/(closerLooks+1))
}

// Advance is [Sheet.Advance] for the whole tuning.
func (t *Tuner) Advance(workers Workers, deadline time.Time) (done, more bool) {
	for t.round <= closerLooks {
		s := t.sheet
		if done, more = s.Advance(workers, deadline, nil); !done {
			return false, more
		}
		xs, ys := centres(s.X), centres(s.Y)
		for cell, end := range s.Ends {
			c := Case{[2]float64{xs[cell%s.X.N], ys[cell/s.X.N]}, end, int(s.Steps[cell]), s.Final[2*cell], s.Final[2*cell+1]}
			if end != Refused && end != Diverged && !math.IsNaN(c.Value) && (t.Best.End == Pending || t.better(c)) {
				t.Best = c
			}
		}
		if t.round++; t.Best.End == Pending {
			t.round = closerLooks + 1
		} else if t.round <= closerLooks {
			t.sheet = t.closer()
		}
	}
	return true, false
}

func (t *Tuner) better(c Case) bool {
	switch best, sign := t.Best, t.sheet.problem.Sign(); {
	case (c.End == Converged) != (best.End == Converged):
		return c.End == Converged
	case c.End == Converged:
		return cmp.Or(c.Steps-best.Steps, cmp.Compare(c.Norm, best.Norm)) < 0
	default:
		return cmp.Or(cmp.Compare(sign*c.Value, sign*best.Value), cmp.Compare(c.Norm, best.Norm)) < 0
	}
}

// closer returns the sheet of the next round, whose runs give up once they cannot win.
func (t *Tuner) closer() *Sheet {
	plan, s, n := t.sheet.Plan, t.sheet.subject, 16
	if plan.Y.Setting != "" {
		n = 12
	}
	plan.X, plan.Y = plan.X.around(t.Best.Values[0], n, t.first.X), plan.Y.around(t.Best.Values[1], n, t.first.Y)
	if t.Best.End == Converged {
		s.problem.Iters, s.scene.Iters = t.Best.Steps, t.Best.Steps
	}
	return s.sheet(plan)
}

// around returns an axis of n cells over the neighbourhood of a value, within the range of another.
func (a Axis) around(v float64, n int, whole Axis) Axis {
	switch share := neighbours / float64(a.N); {
	case a.Setting == "":
		return a
	case a.Whole:
		return Axis{Min: v - 0.5, Max: v + 0.5, N: 1, Setting: a.Setting, Whole: true}
	case a.Log:
		by := math.Pow(a.Max/a.Min, share)
		a.Min, a.Max = v/by, v*by
	default:
		by := (a.Max - a.Min) * share
		a.Min, a.Max = v-by, v+by
	}
	a.Min, a.Max, a.N = max(a.Min, whole.Min), min(a.Max, whole.Max), n
	return a
}
