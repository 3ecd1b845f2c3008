package kernel

import "thalweg/core/expr"

// An instruction computes slot dst from slots args. An OpConst loads
// frame[args[0]], which holds a constant or a uniform input; an OpInput loads column args[0].
type instruction struct {
	op   expr.Op
	dst  int32
	args [3]int32
}

// A tape is a graph in the order of running, with its values assigned to reusable slots.
type tape struct {
	setup, body []instruction // Run once, and once for each row.
	outputs     []int32       // Slots.
	slots       int
	columns     int
	byRow       bool

	// The frame holds the uniform inputs, the constants and, for a tape run by point, the results.
	frame, uniforms, results []float64
	blocks                   [][]float64 // The frame, the columns, then the output columns.

	routine Routine
	tried   bool
	spent   int       // Rows interpreted so far.
	scalars []float64 // The interpreter's slots.
	batches [][batch]float64
}

func newTape(g *expr.Graph, outputs []expr.Node, columns int, byRow bool) *tape {
	t := &tape{columns: columns, byRow: byRow}
	varies := g.DependsOn(func(input int) bool { return input < columns })
	var once, each []expr.Node
	uniforms := 0
	for _, n := range g.Reach(outputs...) {
		switch term := g.Term(n); {
		case !varies[n]:
			once = append(once, n)
			if term.Op == expr.OpInput {
				uniforms = max(uniforms, term.Input()-columns+1)
			}
		default:
			each = append(each, n)
		}
	}
	t.frame = make([]float64, uniforms)
	code := t.assign(g, append(once, each...), outputs, varies)
	t.setup, t.body = code[:len(once)], code[len(once):]
	if !byRow {
		t.frame = append(t.frame, make([]float64, len(outputs))...)
		t.results = t.frame[len(t.frame)-len(outputs):]
	}
	t.uniforms = t.frame[:uniforms]
	t.blocks = [][]float64{t.frame}
	return t
}

// assign turns nodes into instructions, reusing a slot once its last reader has run.
func (t *tape) assign(g *expr.Graph, order, outputs []expr.Node, varies []bool) []instruction {
	const kept = -1
	lastReader := make([]expr.Node, g.Len())
	for _, n := range order {
		for _, a := range g.Args(n) {
			if lastReader[a] = n; varies[n] != varies[a] {
				lastReader[a] = kept // Every row reads it.
			}
		}
	}
	for _, n := range outputs {
		lastReader[n] = kept
	}
	slot := make([]int32, g.Len())
	var free []int32
	code := make([]instruction, len(order))
	for i, n := range order {
		in := t.instructionFor(g.Term(n), slot)
		for _, a := range g.Args(n) {
			if lastReader[a] == n {
				free, lastReader[a] = append(free, slot[a]), kept
			}
		}
		if last := len(free) - 1; last >= 0 {
			in.dst, free = free[last], free[:last]
		} else {
			in.dst = int32(t.slots)
			t.slots++
		}
		slot[n], code[i] = in.dst, in
	}
	for _, n := range outputs {
		t.outputs = append(t.outputs, slot[n])
	}
	return code
}

func (t *tape) instructionFor(term expr.Term, slot []int32) instruction {
	in := instruction{op: term.Op}
	switch {
	case term.Op == expr.OpConst:
		in.args[0] = int32(len(t.frame))
		t.frame = append(t.frame, term.Value())
	case term.Op == expr.OpInput && term.Input() < t.columns:
		in.args[0] = int32(term.Input())
	case term.Op == expr.OpInput:
		in.op, in.args[0] = expr.OpConst, int32(term.Input()-t.columns)
	default:
		for i := range term.Op.Arity() {
			in.args[i] = slot[term.Args[i]]
		}
	}
	return in
}

// set stores the uniform inputs. A loop beats copy here: there are few, and a call is dear in WebAssembly.
func (t *tape) set(values []float64) {
	for i := range t.uniforms {
		t.uniforms[i] = values[i]
	}
}

// warm counts rows about to be run and, once enough have been, loads the tape's module.
func (t *tape) warm(host Host, rows int) bool {
	const overhead = 100 // Compiling anything costs as much as compiling so many more instructions.
	if t.spent += rows; host != nil && !t.tried && t.spent > host.Patience()*(1+overhead/(1+len(t.setup)+len(t.body))) {
		t.tried = true
		t.routine = host.Load(t.emit())
	}
	return t.routine != nil
}

// evaluate fills the results of a tape that is run by point.
func (t *tape) evaluate(host Host) {
	if (t.routine != nil || t.warm(host, 1)) && t.routine.Call(1, t.blocks) == 1 {
		return
	}
	t.interpretSetup()
	for i, s := range t.outputs {
		t.results[i] = t.scalars[s]
	}
}
