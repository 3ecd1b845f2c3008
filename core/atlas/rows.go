package atlas

import (
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/kernel"
)

// rows are the cells that are in a loop together, all at the same turn.
type rows struct {
	columns [][]float64
	cells   []int32 // The cell of each row.
	turn    int
}

// capacity is the number of rows for which one run of the loop is a short task even if it falls to the interpreter,
// and all of them take a few tenths of a second.
func (t *tile) capacity() int {
	work := t.loop.work
	if t.press.host == nil {
		work *= 10
	}
	n := min(512, 24_000/work, 1_000_000_000/(t.problem.Iters+1)/work)
	return max(1, n/kernel.LoopRows) * kernel.LoopRows
}

// load puts the next cells in the rows.
func (t *tile) load() {
	r, l := &t.rows, t.loop
	if r.columns == nil {
		size := t.capacity()
		r.columns, r.cells = slices.Collect(slices.Chunk(make([]float64, size*l.Columns), size)), make([]int32, size)
	}
	n := min(cap(r.cells), t.to-t.next)
	r.cells, r.turn = r.cells[:n], 0
	for i := range r.cells {
		r.cells[i] = int32(t.next + i)
	}
	t.next += n
	for _, column := range r.columns {
		clear(column)
	}
	t.loadStarts()
	for i := range l.dim {
		if copy(r.columns[l.final+i], r.columns[l.start+i]); t.rule.Recurrence() != nil {
			copy(r.columns[l.x+i], r.columns[l.start+i])
		}
	}
	if !t.ofStarts() || slices.Contains(t.varying, true) {
		t.loadSettings()
	}
}

func (t *tile) loadStarts() {
	r := &t.rows
	starts := r.columns[t.loop.start:][:t.loop.dim]
	if len(starts) == 2 && t.ofStarts() {
		for i := 0; i < len(r.cells); {
			cell := int(r.cells[i])
			n := copy(starts[0][i:len(r.cells)], t.xs[cell%t.X.N:])
			fill(starts[1][i:i+n], t.ys[cell/t.X.N])
			i += n
		}
		return
	}
	for i, cell := range r.cells {
		t.startOf(int(cell), t.x)
		for c, v := range t.x {
			starts[c][i] = v
		}
	}
}

func (t *tile) loadSettings() {
	r := &t.rows
	for i, cell := range r.cells {
		rule := t.rule
		if !t.ofStarts() {
			// A rule that this cannot make is left to the driver, which reads its text.
			if rule = Varied(rule, t.X.Setting, t.xs[int(cell)%t.X.N]); rule != nil && t.Y.Setting != "" {
				rule = Varied(rule, t.Y.Setting, t.ys[int(cell)/t.X.N])
			}
		}
		var settings []float64
		ok := rule != nil
		if ok {
			settings, ok = t.loopSettings(rule)
		}
		if !ok {
			r.columns[whyColumn][i] = unsure
			continue
		}
		column := t.loop.settings
		for j, v := range settings {
			if math.IsNaN(v) {
				v = t.measureL(int(cell))
			}
			if t.varying[j] {
				r.columns[column][i] = v
				column++
			}
		}
	}
}

// measureL returns the L that the driver would give the rule at a cell's start.
func (t *tile) measureL(cell int) float64 {
	if t.gauge == nil {
		t.gauge = descent.NewRun(t.rule, t.problem)
	}
	t.startOf(cell, t.x)
	if t.gauge.Restart(t.x); t.gauge.L() > 0 {
		return t.gauge.L()
	}
	return 1
}

// turn runs the loop once, takes out the rows that have ended, and closes up the rest.
func (t *tile) turn() {
	r, l := &t.rows, t.loop
	n := (len(r.cells) + kernel.LoopRows - 1) / kernel.LoopRows * kernel.LoopRows
	why, steps := r.columns[whyColumn][:n], r.columns[stepsColumn][:n]
	fill(why[len(r.cells):], unsure)
	l.Run(n, r.columns, t.uniforms, r.turn)
	r.turn += l.Turns

	finals := r.columns[l.final:][:l.dim]
	xs, ys, plain := finals[0], finals[l.dim-1], t.Detail == Places && l.dim == 2
	kept, first, final, counts := 0, int32(t.first), t.Final, t.Steps
	for i, cell := range r.cells {
		switch at := cell - first; {
		case why[i] == 0:
			if kept != i {
				for _, column := range r.columns {
					column[kept] = column[i]
				}
				r.cells[kept] = cell
			}
			kept++
		case why[i] == unsure:
			t.queue = append(t.queue, errand{cell: int(cell)})
		case plain:
			final[2*at], final[2*at+1], counts[at] = xs[i], ys[i], int32(steps[i])
		default:
			counts[at] = int32(steps[i])
			t.conclude(i)
		}
	}
	r.cells = r.cells[:kept]
}

// conclude records a row that has ended, or leaves it to the driver where its status is not plain.
func (t *tile) conclude(row int) {
	r, l := &t.rows, t.loop
	cell, size, far := int(r.cells[row]), 1.0, 0.0
	for c := range t.x {
		t.x[c] = r.columns[l.final+c][row]
		size, far = max(size, math.Abs(r.columns[l.start+c][row])), max(far, math.Abs(t.x[c]))
	}
	switch why := r.columns[whyColumn][row]; {
	case t.Detail == Places:
		t.record(cell, Pending, t.x)
	case why == level && t.ofStarts() && t.minima.surely(t.x) && t.bill(cell): // The usual case, which needs no errand.
		t.record(cell, Converged, t.x)
	case why == level:
		t.queue = append(t.queue, errand{cell, slices.Clone(t.x)})
	case why == frozen:
		t.record(cell, Stalled, t.x)
	case why == outOfReach:
		t.record(cell, Diverged, t.x)
	case why == spent && far <= astray*size:
		t.record(cell, OutOfSteps, t.x)
	default:
		t.queue = append(t.queue, errand{cell: cell})
	}
}
