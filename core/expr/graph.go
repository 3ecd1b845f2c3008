// Package expr holds formulas as graphs with shared nodes, and differentiates them.
//
// The route from text to numbers is: a syntax tree, a [Graph] of operators
// ([Graph.Build]), its derivatives in the same graph ([Graph.Gradient]), and a
// graph of primitive operators only ([Graph.Lower]), which package kernel runs.
package expr

import "math"

// A Node is a value in a [Graph]. Its arguments are always smaller nodes, so a
// pass over a graph is a loop and needs no recursion.
type Node int32

// None stands for no node.
const None Node = -1

// A Term is what a node computes.
type Term struct {
	Op   Op
	Args [3]Node // The first Op.Arity() are used; the rest are 0.
	bits uint64  // A constant's bits or an input's index.
}

// Value is the number that an [OpConst] term stands for.
func (t Term) Value() float64 { return math.Float64frombits(t.bits) }

// Input is the index of an [OpInput] term.
func (t Term) Input() int { return int(t.bits) }

// A Graph is a growing set of nodes in which equal terms are one node.
type Graph struct {
	terms []Term
	// index finds a term's node, plus 1, by open addressing. A map takes several times as long to hash a term in WebAssembly.
	index []Node
	// singular marks nodes that may be infinite or undefined at moderate inputs.
	singular []bool
}

// NewGraph returns an empty graph.
func NewGraph() *Graph { return &Graph{index: make([]Node, 128)} }

// Len is the number of nodes.
func (g *Graph) Len() int { return len(g.terms) }

// Term returns what n computes.
func (g *Graph) Term(n Node) Term { return g.terms[n] }

// Args returns the arguments of n, which must not be modified.
func (g *Graph) Args(n Node) []Node {
	t := &g.terms[n]
	return t.Args[:t.Op.Arity()]
}

// Const returns the node for a number.
func (g *Graph) Const(v float64) Node { return g.bits(math.Float64bits(v)) }

// Input returns the node for the i-th input of a program.
func (g *Graph) Input(i int) Node { return g.intern(Term{Op: OpInput, bits: uint64(i)}) }

// Inputs returns the nodes for n inputs, from the first given.
func (g *Graph) Inputs(first, n int) []Node {
	nodes := make([]Node, n)
	for i := range nodes {
		nodes[i] = g.Input(first + i)
	}
	return nodes
}

// Constant returns the value of n if it is a number.
func (g *Graph) Constant(n Node) (float64, bool) {
	return g.terms[n].Value(), g.terms[n].Op == OpConst
}

// Apply returns the node for op of args, simplified where that changes no value.
func (g *Graph) Apply(op Op, args ...Node) Node {
	t := Term{Op: op}
	var values [3]float64
	constant := true
	for i, a := range args {
		v, ok := g.Constant(a)
		t.Args[i], values[i], constant = a, v, constant && ok
	}
	if constant {
		return g.Const(op.Eval(values[0], values[1], values[2]))
	}
	if n := g.simplify(&t); n != None {
		return n
	}
	return g.intern(t)
}

// Add returns a + b.
func (g *Graph) Add(a, b Node) Node { return g.Apply(OpAdd, a, b) }

// Sub returns a − b.
func (g *Graph) Sub(a, b Node) Node { return g.Apply(OpSub, a, b) }

// Mul returns a·b.
func (g *Graph) Mul(a, b Node) Node { return g.Apply(OpMul, a, b) }

// Div returns a/b.
func (g *Graph) Div(a, b Node) Node { return g.Apply(OpDiv, a, b) }

// Neg returns −a.
func (g *Graph) Neg(a Node) Node { return g.Apply(OpNeg, a) }

// Abs returns |a|.
func (g *Graph) Abs(a Node) Node { return g.Apply(OpAbs, a) }

// Sqrt returns √a.
func (g *Graph) Sqrt(a Node) Node { return g.Apply(OpSqrt, a) }

// Less returns the mask a < b.
func (g *Graph) Less(a, b Node) Node { return g.Apply(OpLess, a, b) }

// Equal returns the mask a = b.
func (g *Graph) Equal(a, b Node) Node { return g.Apply(OpEqual, a, b) }

// Select returns a where the mask holds and b elsewhere.
func (g *Graph) Select(mask, a, b Node) Node { return g.Apply(OpSelect, mask, a, b) }

// Finite returns the mask that holds where a is neither infinite nor NaN.
func (g *Graph) Finite(a Node) Node { return g.Less(g.Abs(a), g.Const(math.Inf(1))) }

// Reach returns the nodes that the roots depend on, and the roots, in increasing order.
func (g *Graph) Reach(roots ...Node) []Node {
	seen := make([]bool, len(g.terms))
	for _, r := range roots {
		seen[r] = true
	}
	count := 0
	for n := Node(len(seen) - 1); n >= 0; n-- {
		if seen[n] {
			count++
			for _, a := range g.Args(n) {
				seen[a] = true
			}
		}
	}
	nodes := make([]Node, 0, count)
	for n, ok := range seen {
		if ok {
			nodes = append(nodes, Node(n))
		}
	}
	return nodes
}

// DependsOn reports, for each node, whether it depends on an input for which is holds.
func (g *Graph) DependsOn(is func(input int) bool) []bool {
	depends := make([]bool, len(g.terms))
	for n, t := range g.terms {
		depends[n] = t.Op == OpInput && is(t.Input())
		for _, a := range g.Args(Node(n)) {
			depends[n] = depends[n] || depends[a]
		}
	}
	return depends
}

// Substitute copies the roots of from, which may be g itself, into g. It puts
// replace(n) in the place of each node n of from for which that is not [None].
func (g *Graph) Substitute(from *Graph, roots []Node, replace func(Node) Node) []Node {
	return g.rebuild(from, roots, func(n Node, t Term) Node {
		if r := replace(n); r != None {
			return r
		}
		return g.copy(t)
	})
}

// rebuild maps each node that the roots need through build, which is given
// the node's term with its arguments already mapped.
func (g *Graph) rebuild(from *Graph, roots []Node, build func(Node, Term) Node) []Node {
	image := make([]Node, from.Len())
	for _, n := range from.Reach(roots...) {
		t := from.terms[n]
		for i := range t.Op.Arity() {
			t.Args[i] = image[t.Args[i]]
		}
		image[n] = build(n, t)
	}
	out := make([]Node, len(roots))
	for i, r := range roots {
		out[i] = image[r]
	}
	return out
}

func (g *Graph) copy(t Term) Node {
	if t.Op.Arity() == 0 {
		return g.intern(t)
	}
	return g.Apply(t.Op, t.Args[:t.Op.Arity()]...)
}

func (g *Graph) bits(b uint64) Node { return g.intern(Term{Op: OpConst, bits: b}) }

func (g *Graph) intern(t Term) Node {
	slot := g.slot(&t)
	if *slot != 0 {
		return *slot - 1
	}
	g.singular = append(g.singular, g.isSingular(t))
	g.terms = append(g.terms, t)
	if *slot = Node(len(g.terms)); 2*len(g.terms) > len(g.index) {
		g.index = make([]Node, 4*len(g.index))
		for n := range g.terms {
			*g.slot(&g.terms[n]) = Node(n + 1)
		}
	}
	return Node(len(g.terms) - 1)
}

// slot returns the place in the index that holds a term, or would.
func (g *Graph) slot(t *Term) *Node {
	const golden = 0x9e3779b97f4a7c15
	h := (t.bits ^ t.bits>>32 ^ uint64(t.Op)<<24) * golden
	h = (h ^ h>>29 ^ uint64(t.Args[0]) ^ uint64(t.Args[1])<<21 ^ uint64(t.Args[2])<<42) * golden
	for i := int(h >> 33); ; i++ {
		slot := &g.index[i&(len(g.index)-1)]
		if *slot == 0 {
			return slot
		}
		if u := &g.terms[*slot-1]; u.Op == t.Op && u.bits == t.bits && u.Args[0] == t.Args[0] && u.Args[1] == t.Args[1] && u.Args[2] == t.Args[2] {
			return slot
		}
	}
}

func (g *Graph) isSingular(t Term) bool {
	args := t.Args[:t.Op.Arity()]
	switch t.Op {
	case OpConst:
		return t.Value()-t.Value() != 0
	case OpSelect:
		args = args[1:]
	case OpDiv, OpPow:
		c, ok := g.Constant(args[1])
		if !ok || c == 0 || t.Op == OpPow && (c < 0 || c != math.Floor(c)) {
			return true
		}
	default:
		if !operators[t.Op].tame {
			return true
		}
	}
	for _, a := range args {
		if g.singular[a] {
			return true
		}
	}
	return false
}
