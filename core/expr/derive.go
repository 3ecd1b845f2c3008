package expr

import (
	"math"
	"slices"
)

// Gradient returns the derivatives of f with respect to the first n inputs.
// It works backwards from f, so all of them together cost a few times what f does.
func (g *Graph) Gradient(f Node, n int) []Node {
	gradient := make([]Node, n)
	for i := range gradient {
		gradient[i] = g.Const(0)
	}
	varies := g.DependsOn(func(input int) bool { return input < n })
	adjoint := g.zeros()
	adjoint[f] = g.Const(1)
	for _, node := range slices.Backward(g.Reach(f)) {
		if t := g.terms[node]; t.Op == OpInput && varies[node] {
			gradient[t.Input()] = adjoint[node]
		}
		for i, a := range g.Args(node) {
			if varies[a] {
				adjoint[a] = g.Add(adjoint[a], g.chain(node, i, adjoint[node]))
			}
		}
	}
	return gradient
}

// Along returns the derivatives of the roots when the i-th input moves at the rate direction[i].
func (g *Graph) Along(roots, direction []Node) []Node {
	rate := g.zeros()
	for _, node := range g.Reach(roots...) {
		if t := g.terms[node]; t.Op == OpInput && t.Input() < len(direction) {
			rate[node] = direction[t.Input()]
		}
		for i, a := range g.Args(node) {
			rate[node] = g.Add(rate[node], g.chain(node, i, rate[a]))
		}
	}
	out := make([]Node, len(roots))
	for i, r := range roots {
		out[i] = rate[r]
	}
	return out
}

// Partial returns the derivative of node with respect to its i-th argument.
func (g *Graph) Partial(node Node, i int) Node {
	if partial := operators[g.terms[node].Op].partial; partial != nil {
		return partial(g, node, i)
	}
	return g.Const(0)
}

// chain multiplies a rate by a partial derivative. A zero in either wins over
// an infinite or undefined other, so that a branch not taken does no harm.
func (g *Graph) chain(node Node, i int, rate Node) Node {
	if g.is(rate, 0) {
		return rate
	}
	return g.Apply(OpChain, rate, g.Partial(node, i))
}

func (g *Graph) zeros() []Node {
	zero := g.Const(0)
	nodes := make([]Node, g.Len())
	for i := range nodes {
		nodes[i] = zero
	}
	return nodes
}

// Degree returns the degree of f as a polynomial in the first n inputs, as
// written, or 3 if that is above 2 or f is no polynomial.
func (g *Graph) Degree(f Node, n int) int {
	const more = 3
	degree := make([]int, g.Len())
	for _, node := range g.Reach(f) {
		t := g.terms[node]
		var d [3]int
		for i, a := range g.Args(node) {
			d[i] = degree[a]
		}
		switch {
		case t.Op == OpInput && t.Input() < n:
			degree[node] = 1
		case d == [3]int{}:
		case t.Op == OpAdd, t.Op == OpSub, t.Op == OpNeg, t.Op == OpDiv && d[1] == 0, t.Op == OpSelect && d[0] == 0:
			degree[node] = max(d[0], d[1], d[2])
		case t.Op == OpMul:
			degree[node] = min(d[0]+d[1], more)
		case t.Op == OpPow && g.is(t.Args[1], 2):
			degree[node] = min(2*d[0], more)
		default:
			degree[node] = more
		}
	}
	return degree[f]
}

// OnKink returns the mask that holds where f takes a root or the absolute value of exactly 0, or meets a tie. The chain rule may then miss some curvature.
func (g *Graph) OnKink(f Node) Node {
	mask := g.Const(0)
	for _, node := range g.Reach(f) {
		t := g.terms[node]
		if c, ok := g.Constant(t.Args[1]); t.Op == OpSqrt || t.Op == OpAbs || t.Op == OpCbrt || t.Op == OpPow && ok && c != math.Floor(c) {
			mask = g.Apply(OpOr, mask, g.isZero(t.Args[0]))
		} else if t.Op == OpMin || t.Op == OpMax {
			mask = g.Apply(OpOr, mask, g.Equal(t.Args[0], t.Args[1]))
		}
	}
	return mask
}
