// Package recurrence compiles and runs update rules that are written as text:
//
//	alpha = 0.05
//	beta = 0.9
//	v = beta v + g
//	x = x - alpha v
//
// The lines run in order, once an update. They are given the point x, the
// gradient g, a direction p, the value f and the number k of the update, from 1.
// A name that is only ever set to a number is a setting. A name that is read
// before it is set is state, which begins at 0 or at its "start" line.
// Operations work coordinate by coordinate, except dot, norm, sum and grad.
//
// A [Program] is one expression graph for a single coordinate, cut wherever a
// sum or a gradient needs all of them. A [Machine] runs it in any dimension,
// and [Program.Unroll] writes it out for a given one. They agree to the last bit.
package recurrence

import (
	"slices"
	"strings"

	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/syntax"
)

// A Program is a compiled recurrence. It and its machines are not safe for concurrent use.
type Program struct {
	Source string
	Lines  []Line
	// Settings are in the order of their lines.
	Settings []Setting
	// Whether the text reads f, g and p as they are given.
	ReadsValue, ReadsGradient, ReadsDirection bool

	graph   *expr.Graph
	slots   []slot // The graph's inputs, vectors first.
	vectors int
	x       expr.Node // The next point.
	alpha   expr.Node // expr.None if the text has no alpha.

	host     kernel.Host
	stages   []stage
	update   *kernel.Program
	lines    *kernel.Program
	unrolled map[int]*kernel.Program // By dimension.
}

// A Line is one statement.
type Line struct {
	syntax.Statement
	Setting bool
	Vector  bool
	node    expr.Node
}

// A Setting is a name that the text sets to a number and never changes.
type Setting struct {
	Name    string
	Default float64
	Comment string
	span    syntax.Span // Of its value.
}

// A slot is an input of the graph.
type slot struct {
	name   string
	role   role
	vector bool
	// from is a state's next value, a sum's term, or the point of a gradient.
	from expr.Node
	// depth is the number of cuts, this one included, that must be made one after another to fill it.
	depth int
}

type role uint8

const (
	given role = iota
	setting
	state
	sum
	gradient
)

// The given vectors are the first slots. The given numbers, then the settings, are the first after the vectors.
const (
	slotX, slotG, slotP         = 0, 1, 2
	slotF, slotK, slotsSettings = 0, 1, 2
)

// HasAlpha reports whether the text names its step size.
func (p *Program) HasAlpha() bool { return p.alpha != expr.None }

// SourceWith is the text with each setting's number replaced by the matching entry of values.
func (p *Program) SourceWith(values []string) string {
	var b strings.Builder
	at := 0
	for i, s := range p.Settings {
		b.WriteString(p.Source[at:s.span.Start])
		b.WriteString(values[i])
		at = s.span.End
	}
	b.WriteString(p.Source[at:])
	return b.String()
}

// stateSlots lists the slots that are state.
func (p *Program) stateSlots() []int {
	var found []int
	for i, s := range p.slots {
		if s.role == state {
			found = append(found, i)
		}
	}
	return found
}

// results are what an update computes: the next point, the next value of each state, and alpha.
func (p *Program) results() []expr.Node {
	nodes := []expr.Node{p.x}
	for _, i := range p.stateSlots() {
		nodes = append(nodes, p.slots[i].from)
	}
	if p.HasAlpha() {
		nodes = append(nodes, p.alpha)
	}
	return nodes
}

// Constant evaluates a tree whose only names are those in values.
func Constant(tree *syntax.Node, values map[string]float64) float64 {
	g := expr.NewGraph()
	root := g.Build(tree, func(n *syntax.Node) (expr.Node, bool) {
		v, known := values[n.Text]
		return g.Const(v), known && n.Kind != syntax.Call
	})
	v, folded := g.Constant(root)
	if !folded {
		out := []float64{0}
		kernel.Compile(nil, g, []expr.Node{root}, 0).At(nil, out)
		v = out[0]
	}
	return v
}

// Find returns the first node of a tree, in the order of the text, for which is holds, or nil.
func Find(tree *syntax.Node, is func(*syntax.Node) bool) *syntax.Node {
	if is(tree) {
		return tree
	}
	for _, arg := range tree.Args {
		if found := Find(arg, is); found != nil {
			return found
		}
	}
	return nil
}

// IsReduction reports whether a node is a call that needs every coordinate of its arguments.
func IsReduction(n *syntax.Node) bool {
	return n.Kind == syntax.Call && slices.ContainsFunc(vectorFunctions, func(f syntax.Function) bool { return f.Name == n.Text })
}
