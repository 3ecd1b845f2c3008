package expr

import "math"

// Lower returns the roots in a new graph of primitive operators only.
//
// WebAssembly has no exp, log or sin. Reducing them here, once, to arithmetic
// that every back end runs makes all back ends agree to the last bit.
func (g *Graph) Lower(roots []Node) (*Graph, []Node) {
	low := NewGraph()
	return low, low.rebuild(g, roots, func(_ Node, t Term) Node {
		if t.Op == OpMul {
			return low.product(t.Args[0], t.Args[1])
		}
		if t.Op.Primitive() {
			return low.copy(t)
		}
		return operators[t.Op].define(low, t.Args[0], t.Args[1])
	})
}

// product returns a·b with any negation outermost, where a sum that follows absorbs it.
func (g *Graph) product(a, b Node) Node {
	switch s, t := &g.terms[a], &g.terms[b]; {
	case s.Op == OpNeg:
		return g.Neg(g.product(s.Args[0], b))
	case t.Op == OpNeg:
		return g.Neg(g.product(a, t.Args[0]))
	}
	return g.Mul(a, b)
}

// rounder, added to a number of modest size, leaves its nearest integer in the low bits.
const rounder = 3 << 51

func defineChain(g *Graph, a, b Node) Node {
	return g.Select(g.Apply(OpOr, g.isZero(a), g.isZero(b)), g.Const(0), g.Mul(a, b))
}

func defineSign(g *Graph, x Node) Node {
	return g.Select(g.above(g.Abs(x), 0), g.withSign(g.Const(1), x), x)
}

// withSign returns a, negated where the sign bit of x is set.
func (g *Graph) withSign(a, x Node) Node {
	return g.Apply(OpXor, a, g.Apply(OpAnd, x, g.bits(1<<63)))
}

// head keeps the first 26 bits of x, so that the product of two heads is exact.
func (g *Graph) head(x Node) Node { return g.Apply(OpAnd, x, g.bits(math.MaxUint64&^(1<<27-1))) }

// series returns the sum of coefficient(i)·zⁱ for i below n. Estrin's scheme
// keeps the chain of dependent operations short.
func (g *Graph) series(z Node, n int, coefficient func(i int) float64) Node {
	terms := make([]Node, n)
	for i := range terms {
		terms[i] = g.Const(coefficient(i))
	}
	for ; len(terms) > 1; z = g.Mul(z, z) {
		for i := 0; i < len(terms); i += 2 {
			sum := terms[i]
			if i+1 < len(terms) {
				sum = g.Add(sum, g.Mul(terms[i+1], z))
			}
			terms[i/2] = sum
		}
		terms = terms[:(len(terms)+1)/2]
	}
	return terms[0]
}

func factorial(n int) float64 {
	product := 1.0
	for i := 2; i <= n; i++ {
		product *= float64(i)
	}
	return product
}

// alternate is (−1)ⁱ.
func alternate(i int) float64 { return float64(1 - i%2*2) }
