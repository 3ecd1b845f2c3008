package expr

import (
	"math"
	"slices"
	"strconv"

	"thalweg/core/syntax"
)

// GradientTrees returns the first dim partial derivatives, tidied as a textbook
// would print them, or nil if they are too large to show.
//
// They equal the gradient wherever the formula is differentiable. At a tie of
// min or max they show one side's slope.
func (f *Formula) GradientTrees(dim int) []*syntax.Node {
	d := &display{
		algebra: algebra{atoms: map[string]*atom{}},
		g:       NewGraph(),
		leaves:  map[string]Node{},
		values:  map[Node]sum{},
	}
	root := d.g.Build(d.symbolic(f.Tree), func(n *syntax.Node) (Node, bool) {
		if n.Kind == syntax.Call {
			return None, false
		}
		return d.input(n), true
	})
	nodes := d.g.Reach(root)
	trees := make([]*syntax.Node, dim)
	rates := make([]sum, d.g.Len())
	total := 0
	for i := range trees {
		for _, n := range nodes {
			if rates[n] = d.rate(n, i, rates); d.failed {
				return nil
			}
		}
		trees[i] = d.tree(d.gather(rates[root]))
		if total += treeSize(trees[i]); total > maxShown || d.failed {
			return nil
		}
	}
	return trees
}

// A display differentiates one formula by the operator table's rules, in an algebra that keeps numbers exact.
type display struct {
	algebra
	g      *Graph
	inputs []*syntax.Node  // The leaf of each input.
	leaves map[string]Node // The input of each leaf.
	values map[Node]sum
	depth  int
}

// symbolic copies a tree with its numbers as names, so that the graph cannot
// fold √2 or π/4 into digits. Whole exponents and the degrees of roots stay
// numbers, as the graph picks its form by them.
func (d *display) symbolic(n *syntax.Node) *syntax.Node {
	c := *n
	switch n.Kind {
	case syntax.Number:
		c.Kind, c.Text = syntax.Name, ""
		d.decimals = d.decimals || n.Value != math.Floor(n.Value)
	case syntax.Constant:
		c.Kind = syntax.Name
	case syntax.Call:
		d.expCalled = d.expCalled || n.Text == "exp"
	default:
	}
	c.Args = slices.Clone(n.Args)
	for i, a := range n.Args {
		whole := n.Kind == syntax.Power && a.Kind == syntax.Number && isWhole(a.Value)
		if degree := n.Kind == syntax.Call && n.Text == "root"; i != 1 || !whole && !degree {
			c.Args[i] = d.symbolic(a)
		}
	}
	return &c
}

func (d *display) input(leaf *syntax.Node) Node {
	key := leaf.Text + " " + strconv.FormatFloat(leaf.Value, 'g', -1, 64)
	n, ok := d.leaves[key]
	if !ok {
		n = d.g.Input(len(d.inputs))
		d.leaves[key], d.inputs = n, append(d.inputs, leaf)
	}
	return n
}

// rate returns the derivative of n by one variable, given those of its arguments.
func (d *display) rate(n Node, variable int, rates []sum) sum {
	t := d.g.Term(n)
	if t.Op == OpInput {
		if leaf := d.inputs[t.Input()]; leaf.Kind == syntax.Variable && leaf.Index == variable {
			return number(1)
		}
	}
	args := t.Args[:t.Op.Arity()]
	if !slices.ContainsFunc(args, func(a Node) bool { return rates[a] != nil }) {
		return nil
	}
	// An operator that picks an argument shows as cases, rather than as a sum of rates times 0 or 1.
	switch t.Op {
	case OpSelect:
		return d.choice(args[0], args[1], args[2], func(n Node) sum { return rates[n] })
	case OpMin, OpMax:
		if slope := d.g.Term(d.g.Partial(n, 0)); slope.Op == OpSelect {
			return d.choice(slope.Args[0], args[0], args[1], func(n Node) sum { return rates[n] })
		}
	}
	var total sum
	for i, a := range args {
		switch {
		case rates[a] == nil:
		case t.Op == OpAdd, t.Op == OpSub, t.Op == OpNeg:
			slope, _ := d.g.Constant(d.g.Partial(n, i))
			total = d.add(total, scale(slope, rates[a]))
		default:
			total = d.add(total, d.mul(d.value(d.g.Partial(n, i)), d.gather(rates[a])))
		}
	}
	return total
}

// value returns what a node computes.
func (d *display) value(n Node) sum {
	v, ok := d.values[n]
	if ok {
		return v
	}
	if d.depth++; d.depth > maxShown || d.failed {
		d.failed = true
	} else {
		v = d.compute(d.g.Term(n))
	}
	d.depth--
	d.values[n] = v
	return v
}

func (d *display) compute(t Term) sum {
	switch t.Op {
	case OpConst:
		return d.constant(t.Value())
	case OpInput:
		return d.leaf(d.inputs[t.Input()])
	case OpSelect:
		return d.choice(t.Args[0], t.Args[1], t.Args[2], d.value)
	case OpLess, OpLessEqual, OpEqual, OpAnd, OpOr, OpXor, OpRaise, OpDrop, OpWrap: // Bits have no notation.
		d.failed = true
		return nil
	}
	a := d.value(t.Args[0])
	switch t.Op {
	case OpNeg:
		return scale(-1, a)
	case OpSqrt:
		return d.power(a, 0.5)
	case OpExp:
		return d.exp(a)
	case OpLog:
		if d.isE(a) {
			return number(1)
		}
	}
	if t.Op.Arity() == 1 {
		return d.call(t.Op.String(), a)
	}
	switch b := d.value(t.Args[1]); t.Op {
	case OpAdd:
		if _, constant := d.g.Constant(t.Args[0]); constant && len(a) == 1 && a[0].coefficient < 0 {
			a, b = b, a // The graph's −1 + n is the textbook's n − 1.
		}
		return d.add(a, b)
	case OpSub:
		return d.add(a, scale(-1, b))
	case OpMul, OpChain:
		return d.mul(a, b)
	case OpDiv:
		return d.mul(a, d.power(b, -1))
	case OpPow:
		return d.raise(a, b)
	default:
		return d.call(t.Op.String(), a, b)
	}
}

// constant restores the logarithms that the table's rules hold as digits.
func (d *display) constant(v float64) sum {
	for _, base := range []float64{2, 10} {
		if v == math.Log(base) {
			return d.call("log", number(base))
		}
	}
	return number(v)
}

func (d *display) leaf(n *syntax.Node) sum {
	switch {
	case n.Text == "":
		return number(n.Value)
	case n.Kind == syntax.Variable:
		return d.intern(n, rankVariable, nil)
	case n.Value != 0:
		return d.intern(&syntax.Node{Kind: syntax.Constant, Text: n.Text, Value: n.Value}, rankConstant, nil)
	}
	return d.intern(n, rankParameter, nil)
}

// choice returns "of(a) if mask, otherwise of(b)". Where the formula has no value, neither has the result.
func (d *display) choice(mask, a, b Node, of func(Node) sum) sum {
	if d.undefined(a) {
		return of(b)
	}
	then := d.tree(d.gather(of(a)))
	zero := numeralTree(0)
	otherwise := quotientTree(zero, zero)
	if !d.undefined(b) {
		otherwise = d.tree(d.gather(of(b)))
	}
	if syntax.Text(then) == syntax.Text(otherwise) {
		return of(a)
	}
	return d.intern(callTree("if", d.condition(mask), then, otherwise), rankCases, nil)
}

// undefined reports whether n is NaN, or the 0/0 that ends cases without an "otherwise".
func (d *display) undefined(n Node) bool {
	t := d.g.Term(n)
	if t.Op == OpDiv && t.Args[0] == t.Args[1] && d.g.Term(t.Args[0]).Op == OpInput {
		return d.value(t.Args[0]) == nil
	}
	return t.Op == OpConst && math.IsNaN(t.Value())
}

func (d *display) condition(mask Node) *syntax.Node {
	t := d.g.Term(mask)
	if d.spend(1); d.failed {
		return numeralTree(0)
	}
	switch t.Op {
	case OpAnd:
		return callTree("and", d.condition(t.Args[0]), d.condition(t.Args[1]))
	case OpOr:
		return callTree("or", d.condition(t.Args[0]), d.condition(t.Args[1]))
	case OpXor:
		inner := d.condition(t.Args[0])
		if inner.Text == "eq" {
			return callTree("ne", inner.Args...)
		}
		return callTree("not", inner)
	case OpLess, OpLessEqual, OpEqual:
		names := [...][2]string{{"lt", "gt"}, {"le", "ge"}, {"eq", "eq"}}[t.Op-OpLess]
		a, b := d.value(t.Args[0]), d.value(t.Args[1])
		if _, constant := a.number(); constant {
			return callTree(names[1], d.tree(b), d.tree(a))
		}
		return callTree(names[0], d.tree(a), d.tree(b))
	}
	d.failed = true
	return numeralTree(0)
}
