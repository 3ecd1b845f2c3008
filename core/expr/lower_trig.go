package expr

import "math"

// π/2 in pieces of 24 bits, whose products with a count of quarter turns below WrapLimit are exact.
const (
	quarter1 = 0x1.921fb4p0
	quarter2 = 0x1.4442d0p-24
	quarter3 = 0x1.846988p-48
	quarter4 = math.Pi/2 - quarter1 - quarter2 - quarter3
)

// quadrant writes x as r plus k quarter turns, and returns sin r, cos r and the two low bits of k as masks.
func (g *Graph) quadrant(x Node) (sin, cos, odd, second Node) {
	x = g.Apply(OpWrap, x)
	shifted := g.plus(rounder, g.times(2/math.Pi, x))
	k := g.plus(-rounder, shifted)
	r := x
	for _, piece := range []float64{quarter1, quarter2, quarter3, quarter4} {
		r = g.Sub(r, g.times(piece, k))
	}
	z := g.Mul(r, r)
	sin = g.Sub(r, g.Mul(g.Mul(r, z), g.series(z, 8, func(i int) float64 { return alternate(i) / factorial(2*i+3) })))
	cos = g.minus(1, g.Mul(z, g.series(z, 8, func(i int) float64 { return alternate(i) / factorial(2*i+2) })))
	bit := func(b uint64) Node { return g.above(g.Apply(OpAnd, g.Apply(OpRaise, shifted), g.bits(b<<52)), 0) }
	return sin, cos, bit(1), bit(2)
}

func defineSin(g *Graph, x Node) Node {
	sin, cos, odd, second := g.quadrant(x)
	return g.withSign(g.Select(odd, cos, sin), second)
}

func defineCos(g *Graph, x Node) Node {
	sin, cos, odd, second := g.quadrant(x)
	return g.withSign(g.Select(odd, sin, cos), g.Apply(OpXor, odd, second))
}

func defineTan(g *Graph, x Node) Node { return g.Div(defineSin(g, x), defineCos(g, x)) }

// firstQuadrant returns the angle of (x, y), both at least 0 and not both 0,
// measured from the nearest multiple of π/4 so that the series is short.
func (g *Graph) firstQuadrant(y, x Node) Node {
	const tanEighth = math.Sqrt2 - 1
	steep, flat := g.Apply(OpLessEqual, x, g.times(tanEighth, y)), g.Apply(OpLessEqual, y, g.times(tanEighth, x))
	pick := func(ifSteep, ifFlat, between Node) Node {
		return g.Select(steep, ifSteep, g.Select(flat, ifFlat, between))
	}
	t := g.Div(pick(g.Neg(x), y, g.Sub(y, x)), pick(y, x, g.Add(y, x)))
	z := g.Mul(t, t)
	small := g.Sub(t, g.Mul(g.Mul(t, z), g.series(z, 20, func(i int) float64 { return alternate(i) / float64(2*i+3) })))
	return g.Add(pick(g.Const(math.Pi/2), g.Const(0), g.Const(math.Pi/4)), small)
}

func defineAtan(g *Graph, x Node) Node { return g.withSign(g.firstQuadrant(g.Abs(x), g.Const(1)), x) }

func defineAtan2(g *Graph, y, x Node) Node {
	a := g.Select(g.Apply(OpAnd, g.isZero(x), g.isZero(y)), g.Const(0), g.firstQuadrant(g.Abs(y), g.Abs(x)))
	return g.withSign(g.Select(g.below(x, 0), g.minus(math.Pi, a), a), y)
}

// otherLeg returns √(1 − x²) without cancellation near ±1.
func (g *Graph) otherLeg(x Node) Node { return g.Sqrt(g.Mul(g.minus(1, x), g.plus(1, x))) }

func defineAsin(g *Graph, x Node) Node { return defineAtan2(g, x, g.otherLeg(x)) }
func defineAcos(g *Graph, x Node) Node { return defineAtan2(g, g.otherLeg(x), x) }
