package expr

import (
	"math"
	"slices"

	"thalweg/core/syntax"
)

// Build adds a tree to the graph. It first asks scope for the node of each
// Variable, Name and Call; a name that scope does not know has no value.
func (g *Graph) Build(tree *syntax.Node, scope func(*syntax.Node) (Node, bool)) Node {
	switch tree.Kind {
	case syntax.Number, syntax.Constant:
		return g.Const(tree.Value)
	case syntax.Variable, syntax.Name, syntax.Call:
		if n, ok := scope(tree); ok {
			return n
		}
	}
	args := make([]Node, len(tree.Args))
	for i, a := range tree.Args {
		args[i] = g.Build(a, scope)
	}
	switch tree.Kind {
	case syntax.Sum, syntax.Product:
		result := args[0]
		for i := 1; i < len(args); i++ {
			result = g.arithmetic(tree.Ops[i], result, args[i])
		}
		return result
	case syntax.Negation:
		return g.Neg(args[0])
	case syntax.Power:
		return g.Apply(OpPow, args...)
	case syntax.Group:
		return args[0]
	case syntax.Call:
		if i := slices.IndexFunc(functions, func(f function) bool { return f.Name == tree.Text }); i >= 0 {
			return functions[i].build(g, args)
		}
		if m := g.condition(tree.Text, args); m != None {
			return g.choose(m, 1, 0)
		}
	}
	return g.Const(math.NaN())
}

func (g *Graph) arithmetic(sign byte, a, b Node) Node {
	switch {
	case sign == '+':
		return g.Add(a, b)
	case sign == '-':
		return g.Sub(a, b)
	case sign == '/':
		return g.Div(a, b)
	case a == b:
		return g.power(a, 2)
	}
	return g.Mul(a, b)
}

// condition returns the mask of a comparison or a logical operation.
func (g *Graph) condition(name string, a []Node) Node {
	switch name {
	case "lt":
		return g.Less(a[0], a[1])
	case "gt":
		return g.Less(a[1], a[0])
	case "le":
		return g.Apply(OpLessEqual, a[0], a[1])
	case "ge":
		return g.Apply(OpLessEqual, a[1], a[0])
	case "eq":
		return g.Equal(a[0], a[1])
	case "ne":
		return g.not(g.Equal(a[0], a[1]))
	case "not":
		return g.not(g.truth(a[0]))
	case "and", "or":
		join := map[string]Op{"and": OpAnd, "or": OpOr}[name]
		m := g.truth(a[0])
		for _, next := range a[1:] {
			m = g.Apply(join, m, g.truth(next))
		}
		return m
	}
	return None
}

// truth returns the mask that holds where n is not 0.
func (g *Graph) truth(n Node) Node {
	if t := g.terms[n]; t.Op == OpSelect && g.is(t.Args[1], 1) && g.is(t.Args[2], 0) {
		return t.Args[0]
	}
	return g.not(g.isZero(n))
}

func (g *Graph) not(mask Node) Node { return g.Apply(OpXor, mask, g.bits(math.MaxUint64)) }
