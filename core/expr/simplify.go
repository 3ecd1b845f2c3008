package expr

import "math"

// simplify returns a simpler node with the value of t, or None after putting
// t's arguments in their usual order. It never folds 0·u, which would hide where u is undefined.
func (g *Graph) simplify(t *Term) Node {
	a, b := t.Args[0], t.Args[1]
	if t.Op == OpAdd || t.Op == OpMul || t.Op == OpChain {
		if _, constant := g.Constant(b); constant {
			a, b = b, a
			t.Args[0], t.Args[1] = a, b
		}
	}
	switch t.Op {
	case OpAdd:
		return g.simplifySum(a, b)
	case OpSub:
		if g.is(b, 0) {
			return a
		}
	case OpMul:
		return g.simplifyProduct(a, b)
	case OpChain:
		c, constant := g.Constant(a)
		if constant && c == 0 {
			return a
		}
		if !g.singular[a] && (constant || !g.singular[b]) {
			return g.Mul(a, b)
		}
	case OpDiv:
		if c, ok := g.Constant(b); ok && powerOfTwo(c) {
			return g.Mul(g.Const(1/c), a)
		}
	case OpNeg:
		if g.terms[a].Op == OpNeg {
			return g.terms[a].Args[0]
		}
	case OpPow:
		return g.simplifyPower(a, b)
	case OpSelect:
		return g.simplifyChoice(a, b, t.Args[2])
	}
	return None
}

func (g *Graph) simplifySum(a, b Node) Node {
	switch {
	case g.is(a, 0):
		return b
	case g.terms[b].Op == OpNeg:
		return g.Sub(a, g.terms[b].Args[0])
	case g.terms[a].Op == OpNeg:
		return g.Sub(b, g.terms[a].Args[0])
	}
	return None
}

func (g *Graph) simplifyProduct(a, b Node) Node {
	c, ok := g.Constant(a)
	switch {
	case !ok:
		return None
	case c == 1:
		return b
	case c == -1:
		return g.Neg(b)
	}
	if inner := g.terms[b]; inner.Op == OpMul {
		d, ok := g.Constant(inner.Args[0])
		if p := math.Abs(c * d); ok && (powerOfTwo(c) || powerOfTwo(d)) && p > 0x1p-200 && p < 0x1p200 {
			return g.Mul(g.Const(c*d), inner.Args[1])
		}
	}
	return None
}

// simplifyPower also removes the kink from smooth powers of a kinked base,
// such as |u|² and (√u)², whose derivatives at 0 the chain rule would lose.
func (g *Graph) simplifyPower(base, exponent Node) Node {
	c, ok := g.Constant(exponent)
	inner := g.terms[base]
	switch {
	case g.is(base, math.E):
		return g.Apply(OpExp, exponent)
	case !ok:
		return None
	case c == 1:
		return base
	case c == 0.5:
		return g.Sqrt(base)
	case c < 1:
		return None
	case inner.Op == OpAbs && math.Mod(c, 2) == 0:
		return g.Apply(OpPow, inner.Args[0], exponent)
	case inner.Op == OpCbrt && math.Mod(c, 3) == 0:
		return g.power(inner.Args[0], c/3)
	case inner.Op == OpSqrt:
		return g.powerOfPositive(inner.Args[0], c/2)
	case inner.Op == OpPow:
		if d, ok := g.Constant(inner.Args[1]); ok && d != math.Floor(d) {
			return g.powerOfPositive(inner.Args[0], c*d)
		}
	}
	return None
}

func (g *Graph) simplifyChoice(mask, a, b Node) Node {
	switch m := g.terms[mask]; {
	case a == b:
		return a
	case m.Op != OpConst:
		return None
	case m.bits != 0:
		return a
	}
	return b
}

// powerOfPositive returns u^c where u ≥ 0, and has no value elsewhere.
func (g *Graph) powerOfPositive(u Node, c float64) Node {
	if c != math.Floor(c) || g.sumOfSquares(u) {
		return g.power(u, c)
	}
	return g.Select(g.Less(u, g.Const(0)), g.Const(math.NaN()), g.power(u, c))
}

// sumOfSquares reports whether a short look shows that u is never negative.
func (g *Graph) sumOfSquares(u Node) bool {
	pending := []Node{u}
	for looks := 0; len(pending) > 0 && looks < 1000; looks++ {
		t := g.terms[pending[0]]
		pending = pending[1:]
		exponent, constant := g.Constant(t.Args[1])
		switch {
		case t.Op == OpAdd, t.Op == OpMul, t.Op == OpDiv:
			pending = append(pending, t.Args[0], t.Args[1])
		case t.Op == OpConst && t.Value() >= 0:
		case t.Op == OpPow && constant && math.Mod(exponent, 2) == 0:
		default:
			return false
		}
	}
	return len(pending) == 0
}

func (g *Graph) is(n Node, v float64) bool {
	c, ok := g.Constant(n)
	return ok && c == v
}

func powerOfTwo(v float64) bool {
	fraction, exponent := math.Frexp(v)
	return math.Abs(fraction) == 0.5 && exponent > -1000 && exponent < 1000
}

func (g *Graph) power(u Node, c float64) Node { return g.Apply(OpPow, u, g.Const(c)) }
func (g *Graph) plus(c float64, u Node) Node  { return g.Add(g.Const(c), u) }
func (g *Graph) minus(c float64, u Node) Node { return g.Sub(g.Const(c), u) }
func (g *Graph) times(c float64, u Node) Node { return g.Mul(g.Const(c), u) }
func (g *Graph) over(c float64, u Node) Node  { return g.Div(g.Const(c), u) }
func (g *Graph) above(u Node, c float64) Node { return g.Less(g.Const(c), u) }
func (g *Graph) below(u Node, c float64) Node { return g.Less(u, g.Const(c)) }
func (g *Graph) isZero(u Node) Node           { return g.Equal(u, g.Const(0)) }

func (g *Graph) choose(mask Node, a, b float64) Node { return g.Select(mask, g.Const(a), g.Const(b)) }
