package atlas

import (
	"math"
	"time"

	"thalweg/core/descent"
	"thalweg/core/inspect"
)

// A tile works through some cells of a job in order, a short slice at a time.
type tile struct {
	*job
	Cells           // From the cell first.
	first, next, to int
	reached         int // Every cell before it is done.
	minima          *Minima

	rows   rows
	queue  []errand
	busy   int // The cell that the solver is working on, or −1.
	solver descent.Solver
	ready  bool // Whether the solver suits every cell.
	x      []float64
	// surveyor says what kind of place a point is, and gauge measures the L of a rule that is given none.
	surveyor *descent.Solver
	gauge    *descent.Run
}

// An errand is a cell that needs the driver: to run it or, if its last iterate is known, to say what kind of place that is.
type errand struct {
	cell  int
	final []float64
}

func newTile(j *job, from, to int, cells Cells, minima *Minima) *tile {
	return &tile{job: j, Cells: cells, first: from, next: from, reached: from, to: to, minima: minima, busy: -1, x: make([]float64, len(j.problem.Start))}
}

// idle reports whether every cell before next is done.
func (t *tile) idle() bool { return t.busy < 0 && len(t.queue) == 0 && len(t.rows.cells) == 0 }

// work goes on until the deadline or, if it must finish what it has begun, a little past it. It reports whether the tile is done.
func (t *tile) work(deadline time.Time, finish bool) bool {
	dear := t.source.Cost() > 10_000 || len(t.x) > mostSettled
	for pieces := 0; t.reached < t.to; {
		switch {
		case t.busy >= 0:
			pieces += 4
			t.solve()
		case len(t.queue) > 0:
			e := t.queue[len(t.queue)-1]
			t.queue = t.queue[:len(t.queue)-1]
			t.attend(e)
		case len(t.rows.cells) > 0:
			pieces += 16
			t.turn()
		case t.loop != nil:
			t.load()
		default:
			t.next++
			t.begin(t.next - 1)
		}
		if t.idle() {
			t.reached = t.next
		}
		// Reading the clock takes as long as a short run.
		if pieces++; (pieces >= 16 || dear) && (!finish || t.idle()) {
			if pieces = 0; !time.Now().Before(deadline) {
				break
			}
		}
	}
	return t.reached == t.to
}

func (t *tile) attend(e errand) {
	if e.final == nil || !t.bill(e.cell) {
		t.begin(e.cell)
		return
	}
	t.record(e.cell, t.survey(e.final), e.final)
}

// bill turns the steps of a cell that has come to level ground into evaluations, if those are wanted. It reports false if it cannot.
func (t *tile) bill(cell int) bool {
	if t.Detail != Bills {
		return true
	}
	evaluations, known := t.bills[t.Steps[cell-t.first]]
	if known {
		t.Steps[cell-t.first] = evaluations
	}
	return known
}

// begin hands a cell to the driver.
func (t *tile) begin(cell int) {
	if !t.ready {
		rule := t.rule
		if t.ready = t.ofStarts(); !t.ready {
			if rule = t.parse(t.RuleAt(rule, cell)); rule == nil {
				t.Ends[cell-t.first] = Refused
				return
			}
		}
		t.solver = descent.NewSolver(rule, t.problem)
	}
	t.startOf(cell, t.x)
	t.solver.Begin(t.x)
	t.busy = cell
}

func (t *tile) solve() {
	if !t.solver.Advance(t.budget()) {
		return
	}
	o, i := t.solver.Outcome(), t.busy-t.first
	if t.Steps[i] = int32(o.Steps); t.Detail == Bills {
		t.Steps[i] = int32(min(inspect.Evaluations(o.Evals), math.MaxInt32))
		if o.Status == descent.Converged {
			t.bills[int32(o.Steps)] = t.Steps[i]
		}
	}
	t.record(t.busy, EndOf(o), o.Final)
	t.busy = -1
}

func (t *tile) record(cell int, end End, final []float64) {
	i := cell - t.first
	if t.Detail == Places {
		t.Final[2*i], t.Final[2*i+1] = t.Plane.Project(final)
		return
	}
	if t.Ends[i] = end; end == Converged && t.ofStarts() {
		t.Basins[i] = t.minima.reached(final)
	}
	if t.Detail == Scores {
		g := make([]float64, len(final))
		t.Final[2*i] = t.problem.F.Gradient(final, g)
		t.Final[2*i+1] = descent.Norm(g)
	}
}

func (t *tile) survey(x []float64) End {
	if t.ofStarts() && t.minima.surely(x) {
		return Converged
	}
	if t.surveyor == nil {
		t.surveyor = new(newSurveyor(t.problem))
	}
	return EndOf(t.surveyor.Solve(x))
}

// newSurveyor returns a solver that stops at once wherever it starts, and says what kind of level place that is.
func newSurveyor(p descent.Problem) descent.Solver {
	p.Tol, p.Iters = math.Inf(1), 0
	return descent.NewSolver(builtIn("armijo"), p)
}

func builtIn(name string) *descent.Rule {
	rule, err := descent.NewLibrary(nil).Parse(name, descent.Scope{})
	if err != nil {
		panic(err)
	}
	return rule
}
