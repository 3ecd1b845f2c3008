package recurrence

import (
	"slices"

	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/syntax"
)

// Compile reads a recurrence, to be run on host. Its error is a *syntax.Error with a span into source.
func Compile(host kernel.Host, source string) (*Program, error) {
	statements, err := language.Program(source)
	if err != nil {
		return nil, err
	}
	p := &Program{Source: source, host: host, graph: expr.NewGraph(), unrolled: map[int]*kernel.Program{}}
	for _, s := range statements {
		p.Lines = append(p.Lines, Line{Statement: s})
	}
	ns, err := p.resolve()
	if err != nil {
		return nil, err
	}
	p.build(ns)
	p.putVectorsFirst()
	return p, nil
}

// build makes the graph of one update.
func (p *Program) build(ns *names) {
	g, value := p.graph, map[string]expr.Node{}
	for _, name := range givens {
		value[name] = p.input(slot{name: name, role: given, vector: ns.vector[name]})
	}
	for _, s := range p.Settings {
		value[s.Name] = p.input(slot{name: s.Name, role: setting})
	}
	for _, name := range ns.states {
		value[name] = p.input(slot{name: name, role: state, vector: ns.vector[name]})
	}
	first, givenF, givenG, givenP := g.Equal(value["k"], g.Const(1)), value["f"], value["g"], value["p"]

	var scope func(*syntax.Node) (expr.Node, bool)
	scope = func(n *syntax.Node) (expr.Node, bool) {
		if n.Kind == syntax.Name {
			v := value[n.Text]
			p.ReadsValue = p.ReadsValue || v == givenF
			p.ReadsGradient = p.ReadsGradient || v == givenG
			p.ReadsDirection = p.ReadsDirection || v == givenP
			return v, true
		}
		if !IsReduction(n) {
			return expr.None, false
		}
		switch a := g.Build(n.Args[0], scope); n.Text {
		case "dot":
			return p.cut(sum, g.Mul(a, g.Build(n.Args[1], scope))), true
		case "norm":
			return g.Sqrt(p.cut(sum, g.Mul(a, a))), true
		case "sum":
			return p.cut(sum, a), true
		default:
			return p.cut(gradient, a), true
		}
	}

	p.alpha = expr.None
	for _, l := range p.inOrder() {
		if l.node = g.Build(l.Value, scope); l.Initial {
			l.node = g.Select(first, l.node, value[l.Name])
		}
		value[l.Name] = l.node
		// A change to alpha after the move is for the next update.
		if alpha, named := value["alpha"]; named && (l.Name == "x" || p.alpha == expr.None) {
			p.alpha = alpha
		}
	}
	for i := range p.Lines {
		if l := &p.Lines[i]; l.Setting {
			l.node = value[l.Name]
		}
	}
	for _, i := range p.stateSlots() {
		p.slots[i].from = value[p.slots[i].name]
	}
	p.x = value["x"]
}

func (p *Program) input(s slot) expr.Node {
	p.slots = append(p.slots, s)
	return p.graph.Input(len(p.slots) - 1)
}

// cut returns the input that stands for the sum of from over the coordinates, or for the gradient there.
func (p *Program) cut(r role, from expr.Node) expr.Node {
	if i := slices.IndexFunc(p.slots, func(s slot) bool { return s.role == r && s.from == from }); i >= 0 {
		return p.graph.Input(i)
	}
	depth := 0
	for _, n := range p.graph.Reach(from) {
		if t := p.graph.Term(n); t.Op == expr.OpInput {
			depth = max(depth, p.slots[t.Input()].depth)
		}
	}
	return p.input(slot{role: r, vector: r == gradient, from: from, depth: depth + 1})
}

// putVectorsFirst renumbers the inputs as the kernel wants them: those that vary by row, then the uniform ones.
func (p *Program) putVectorsFirst() {
	old, unsorted := p.graph, p.slots
	place := make([]int, len(unsorted))
	p.graph, p.slots = expr.NewGraph(), nil
	for _, vector := range []bool{true, false} {
		p.vectors = len(p.slots)
		for i, s := range unsorted {
			if s.vector == vector {
				place[i], p.slots = len(p.slots), append(p.slots, s)
			}
		}
	}

	nodes := []*expr.Node{&p.x}
	if p.HasAlpha() {
		nodes = append(nodes, &p.alpha)
	}
	for i := range p.Lines {
		nodes = append(nodes, &p.Lines[i].node)
	}
	for i := range p.slots {
		if p.slots[i].role >= state {
			nodes = append(nodes, &p.slots[i].from)
		}
	}
	roots := make([]expr.Node, len(nodes))
	for i, n := range nodes {
		roots[i] = *n
	}
	for i, n := range substituteInputs(p.graph, old, roots, func(i int) expr.Node { return p.graph.Input(place[i]) }) {
		*nodes[i] = n
	}
}

// substituteInputs copies roots from one graph to another, with input(i) in the place of the i-th input.
func substituteInputs(to, from *expr.Graph, roots []expr.Node, input func(int) expr.Node) []expr.Node {
	return to.Substitute(from, roots, func(n expr.Node) expr.Node {
		if t := from.Term(n); t.Op == expr.OpInput {
			return input(t.Input())
		}
		return expr.None
	})
}
