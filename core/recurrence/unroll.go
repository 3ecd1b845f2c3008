package recurrence

import (
	"slices"

	"thalweg/core/expr"
)

// Operands are the nodes that an unrolled update starts from.
type Operands struct {
	X, G, P  []expr.Node // One for each coordinate.
	F, K     expr.Node
	Settings []expr.Node // As in [Program.Settings].
	State    []expr.Node // [Program.StateSize] numbers, all 0 before the first update.
	// Gradient adds ∇f at a point to the graph. It is needed only by a text that calls grad.
	Gradient func(at []expr.Node) []expr.Node
}

// An Update is the nodes that an unrolled update ends with.
type Update struct {
	X, State []expr.Node
	Alpha    expr.Node // expr.None if the text has no alpha.
}

// StateSize is how many numbers the rule remembers between updates in n variables.
func (p *Program) StateSize(n int) int {
	size := 0
	for _, i := range p.stateSlots() {
		size += p.width(i, n)
	}
	return size
}

func (p *Program) width(slot, n int) int {
	if slot < p.vectors {
		return n
	}
	return 1
}

// Unroll adds one update to g, coordinate by coordinate, so that it can be fused
// with other work. Sums are added from the first coordinate on, as a [Machine] adds them.
func (p *Program) Unroll(g *expr.Graph, in Operands) Update {
	n := len(in.X)
	values := make([][]expr.Node, len(p.slots))
	values[slotX], values[slotG], values[slotP] = in.X, in.G, in.P
	values[p.vectors+slotF], values[p.vectors+slotK] = []expr.Node{in.F}, []expr.Node{in.K}
	for i := range p.Settings {
		values[p.vectors+slotsSettings+i] = in.Settings[i : i+1]
	}
	rest := in.State
	for _, i := range p.stateSlots() {
		values[i], rest = rest[:p.width(i, n)], rest[p.width(i, n):]
	}
	coordinates := func(root expr.Node, count int) []expr.Node {
		nodes := make([]expr.Node, count)
		for c := range nodes {
			nodes[c] = substituteInputs(g, p.graph, []expr.Node{root}, func(i int) expr.Node {
				return values[i][c%len(values[i])]
			})[0]
		}
		return nodes
	}

	for _, cuts := range p.cuts() {
		for _, i := range cuts {
			terms := coordinates(p.slots[i].from, n)
			if p.slots[i].role == gradient {
				values[i] = in.Gradient(terms)
				continue
			}
			total := terms[0]
			for _, t := range terms[1:] {
				total = g.Add(total, t)
			}
			values[i] = []expr.Node{total}
		}
	}

	out := Update{X: coordinates(p.x, n), Alpha: expr.None}
	for _, i := range p.stateSlots() {
		out.State = append(out.State, coordinates(p.slots[i].from, p.width(i, n))...)
	}
	if p.HasAlpha() {
		out.Alpha = coordinates(p.alpha, 1)[0]
	}
	return out
}

// cuts groups the slots of sums and gradients, so that each group needs only those before it.
func (p *Program) cuts() [][]int {
	var groups [][]int
	for i, s := range p.slots {
		for len(groups) < s.depth {
			groups = append(groups, nil)
		}
		if s.depth > 0 {
			groups[s.depth-1] = append(groups[s.depth-1], i)
		}
	}
	return groups
}

// LooksAhead reports whether the text calls grad.
func (p *Program) LooksAhead() bool {
	return slices.ContainsFunc(p.slots, func(s slot) bool { return s.role == gradient })
}
