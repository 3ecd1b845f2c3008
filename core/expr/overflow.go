package expr

import "math"

// Tame returns f rewritten so that exponentials do not overflow on the way to
// a moderate result, as they do in log(1 + eˣ) and eˣ/(1 + eˣ) at x = 800.
//
// Below a logarithm, a root or a division, each value is carried as m·eˢ. The
// shift s is 0 while every exponent is moderate, and then the arithmetic is
// the formula's own, to the last bit.
func (g *Graph) Tame(f Node) Node {
	shifted := map[Node]scaled{}
	return g.rebuild(g, []Node{f}, func(_ Node, t Term) Node {
		plain := g.copy(t)
		if t.Op.Arity() == 0 {
			return plain
		}
		a, aShifted := g.scaledOf(shifted, t.Args[0])
		b, bShifted := a, false
		if t.Op.Arity() == 2 {
			b, bShifted = g.scaledOf(shifted, t.Args[1])
		}
		result, ok := g.exponential(t)
		switch {
		case ok:
		case !aShifted && !bShifted:
			return plain
		case t.Op == OpLog1p:
			sum, _ := g.combine(Term{Op: OpAdd}, a, scaled{g.Const(1), g.Const(0)})
			return g.Select(g.above(a.s, 0), g.Add(g.Apply(OpLog, sum.m), sum.s), plain)
		case t.Op == OpLog, t.Op == OpLog2, t.Op == OpLog10:
			return g.Add(g.Apply(t.Op, a.m), g.times(t.Op.Eval(math.E, 0, 0), a.s))
		default:
			if result, ok = g.combine(t, a, b); !ok {
				return plain
			}
			exponent, _ := g.Constant(t.Args[1])
			if t.Op == OpDiv && bShifted || t.Op == OpSqrt || t.Op == OpPow && exponent < 1 {
				plain = g.Mul(result.m, g.Apply(OpExp, result.s))
			}
		}
		shifted[plain] = result
		return plain
	})[0]
}

// A scaled value is m·eˢ.
type scaled struct{ m, s Node }

// moderate bounds the exponents that are left alone: e⁴⁰ swamps 1, yet many such factors multiply safely.
const moderate = 40

func (g *Graph) scaledOf(shifted map[Node]scaled, n Node) (scaled, bool) {
	if v, ok := shifted[n]; ok {
		return v, true
	}
	return scaled{n, g.Const(0)}, false
}

// exponential returns the scaled form of a term that grows exponentially.
func (g *Graph) exponential(t Term) (scaled, bool) {
	u, shift := t.Args[0], t.Args[0]
	var far Node // The factor left once a large exponent has gone into the shift.
	switch base, constant := g.Constant(u); {
	case t.Op == OpExp:
		far = g.Const(1)
	case t.Op == OpCosh:
		far, shift = g.Const(0.5), g.Abs(u)
	case t.Op == OpSinh:
		far, shift = g.times(0.5, g.Apply(OpSign, u)), g.Abs(u)
	case t.Op == OpPow && constant && base > 0:
		far, shift = g.Const(1), g.times(math.Log(base), t.Args[1])
	default:
		return scaled{}, false
	}
	large := g.above(g.Abs(shift), moderate)
	return scaled{g.Select(large, far, g.copy(t)), g.Select(large, shift, g.Const(0))}, true
}

// combine applies arithmetic to scaled values.
func (g *Graph) combine(t Term, a, b scaled) (scaled, bool) {
	switch t.Op {
	case OpNeg, OpAbs:
		return scaled{g.Apply(t.Op, a.m), a.s}, true
	case OpMul:
		return scaled{g.Mul(a.m, b.m), g.Add(a.s, b.s)}, true
	case OpDiv:
		return scaled{g.Div(a.m, b.m), g.Sub(a.s, b.s)}, true
	case OpSqrt:
		return scaled{g.Sqrt(a.m), g.times(0.5, a.s)}, true
	case OpPow:
		c, ok := g.Constant(t.Args[1])
		return scaled{g.power(a.m, c), g.times(c, a.s)}, ok
	case OpAdd, OpSub:
		first := g.Less(b.s, a.s)
		s := g.Select(first, a.s, b.s)
		shrink, one := g.Apply(OpExp, g.Sub(g.Select(first, b.s, a.s), s)), g.Const(1)
		return scaled{g.Apply(t.Op, g.Mul(a.m, g.Select(first, one, shrink)), g.Mul(b.m, g.Select(first, shrink, one))), s}, true
	}
	return scaled{}, false
}
