package expr

import "math"

// Each head is the leading bits of a constant, few enough that the products formed with it are exact.
const (
	ln2Head    = 0x1.62e42feep-1
	log2eHead  = 0x1.7154760p0
	log10eHead = 0x1.bcb7b10p-2
)

// expParts returns p, s and t with exp(x + tail) = (1 + p)·s·t, for a small tail.
// The power of two comes in two halves so that neither overflows before the result does.
func (g *Graph) expParts(x, tail Node) (p, s, t Node) {
	x = g.Select(g.above(x, 800), g.Const(800), g.Select(g.below(x, -800), g.Const(-800), x))
	k := g.plus(-rounder, g.plus(rounder, g.times(math.Log2E, x)))
	r := g.Sub(g.Sub(x, g.times(ln2Head, k)), g.times(math.Ln2-ln2Head, k))
	r = g.Add(r, tail)
	p = g.Add(r, g.Mul(g.Mul(r, r), g.series(r, 12, func(i int) float64 { return 1 / factorial(i+2) })))
	half := g.Apply(OpFloor, g.times(0.5, k))
	twoTo := func(n Node) Node { return g.Apply(OpRaise, g.plus(rounder+1023, n)) }
	return p, twoTo(half), twoTo(g.Sub(k, half))
}

func (g *Graph) expOfSum(x, tail Node) Node {
	p, s, t := g.expParts(x, tail)
	return g.Mul(g.Mul(g.plus(1, p), s), t)
}

func defineExp(g *Graph, x Node) Node { return g.expOfSum(x, g.Const(0)) }

func defineExpm1(g *Graph, x Node) Node {
	p, s, t := g.expParts(x, g.Const(0))
	scale := g.Mul(s, t)
	return g.Select(g.above(x, 40), defineExp(g, x), g.Add(g.Mul(scale, p), g.plus(-1, scale)))
}

// logParts returns log x, for positive finite x, as the sum of two exact terms and a small rest.
func (g *Graph) logParts(x Node) (whole, f, rest Node) {
	subnormal := g.below(x, 0x1p-1022)
	x = g.Mul(x, g.choose(subnormal, 0x1p54, 1))
	m := g.Apply(OpOr, g.Apply(OpAnd, x, g.bits(1<<52-1)), g.Const(1))
	large := g.above(m, math.Sqrt2)
	e := g.Sub(g.Apply(OpOr, g.Apply(OpDrop, x), g.Const(0x1p52)), g.choose(subnormal, 0x1p52+1023+54, 0x1p52+1023))
	e = g.Add(e, g.choose(large, 1, 0))
	f = g.plus(-1, g.Mul(m, g.choose(large, 0.5, 1)))
	// With s = f/(2 + f), log(1 + f) = 2 atanh s = f − f²/2 + s(f²/2 + 2s²/3 + 2s⁴/5 + …).
	s := g.Div(f, g.plus(2, f))
	z := g.Mul(s, s)
	halfSquare := g.times(0.5, g.Mul(f, f))
	tail := g.Mul(z, g.series(z, 10, func(i int) float64 { return 2 / float64(2*i+3) }))
	rest = g.Sub(g.Add(g.Mul(s, g.Add(halfSquare, tail)), g.times(math.Ln2-ln2Head, e)), halfSquare)
	return g.times(ln2Head, e), f, rest
}

// splitLog returns log x as a head and a tail, together more precise than one number.
func (g *Graph) splitLog(x Node) (head, tail Node) {
	whole, f, rest := g.logParts(x)
	head = g.head(g.Add(whole, g.Add(f, rest)))
	return head, g.Add(g.Add(g.Sub(whole, head), f), rest)
}

// logEdges returns y for positive finite x, and the logarithm's value at every other x.
func (g *Graph) logEdges(x, y Node) Node {
	return g.Select(g.above(x, 0), g.Select(g.Finite(x), y, x), g.choose(g.isZero(x), math.Inf(-1), math.NaN()))
}

func defineLog(g *Graph, x Node) Node {
	whole, f, rest := g.logParts(x)
	return g.logEdges(x, g.Add(whole, g.Add(f, rest)))
}

func defineLog1p(g *Graph, x Node) Node {
	u := g.plus(1, x)
	lost := g.Div(g.Sub(x, g.plus(-1, u)), u)
	return g.logEdges(u, g.Add(defineLog(g, u), lost))
}

// scaledLog defines (a + b)·log x, precisely enough to be exact at powers of the base.
func scaledLog(a, b float64) func(*Graph, Node) Node {
	return func(g *Graph, x Node) Node {
		head, tail := g.splitLog(x)
		return g.logEdges(x, g.Add(g.times(a, head), g.Add(g.times(b, head), g.times(a+b, tail))))
	}
}

func definePow(g *Graph, x, y Node) Node {
	if c, ok := g.Constant(y); ok && math.Abs(c) <= 64 && 2*c == math.Floor(2*c) {
		return g.smallPower(x, c)
	}
	size := g.Abs(x)
	head, tail := g.splitLog(size)
	yHead := g.head(y)
	rough := g.Mul(y, defineLog(g, size))
	inRange := g.below(g.Abs(rough), 800)
	rest := g.Add(g.Mul(g.Sub(y, yHead), head), g.Mul(y, tail))
	p := g.expOfSum(g.Select(inRange, g.Mul(yHead, head), rough), g.Select(inRange, rest, g.Const(0)))
	whole := func(v Node) Node { return g.Equal(g.Apply(OpFloor, v), v) }
	ofNegative := g.Select(whole(y), g.Select(whole(g.times(0.5, y)), p, g.Neg(p)), g.Const(math.NaN()))
	p = g.Select(g.below(x, 0), ofNegative, p)
	// An exponent on a slider usually rests at a small whole number, and then the power is exact.
	for _, c := range []float64{0, 1, 2} {
		p = g.Select(g.Equal(y, g.Const(c)), g.smallPower(x, c), p)
	}
	return p
}

// smallPower returns x^c by multiplication, for c a whole number or a half.
func (g *Graph) smallPower(x Node, c float64) Node {
	if c < 0 {
		return g.over(1, g.smallPower(x, -c))
	}
	product := g.Const(1)
	if c != math.Floor(c) {
		product = g.Sqrt(x)
	}
	for n := int(c); n > 0; n, x = n/2, g.Mul(x, x) {
		if n%2 == 1 {
			product = g.Mul(product, x)
		}
	}
	return product
}

func defineCbrt(g *Graph, x Node) Node {
	size := g.Abs(x)
	y := defineExp(g, g.times(1.0/3, defineLog(g, size)))
	y = g.Sub(y, g.times(1.0/3, g.Sub(y, g.Div(size, g.Mul(y, y))))) // One step of Newton's method.
	return g.Select(g.Finite(y), g.withSign(y, x), x)
}

func defineSinh(g *Graph, x Node) Node {
	e := defineExpm1(g, g.Abs(x))
	return g.withSign(g.times(0.5, g.Add(e, g.Select(g.Finite(e), g.Div(e, g.plus(1, e)), e))), x)
}

func defineCosh(g *Graph, x Node) Node {
	e := defineExp(g, g.Abs(x))
	return g.times(0.5, g.Add(e, g.over(1, e)))
}

func defineTanh(g *Graph, x Node) Node {
	size := g.Abs(x)
	e := defineExpm1(g, g.times(2, size))
	return g.withSign(g.Select(g.above(size, 20), g.Const(1), g.Div(e, g.plus(2, e))), x)
}

// logOrDouble returns log(1 + u), or log 2x where x is so large that u overflows and the two agree.
func (g *Graph) logOrDouble(u, x Node) Node {
	huge := g.above(x, 1e150)
	return g.Add(defineLog1p(g, g.Select(huge, x, u)), g.choose(huge, math.Ln2, 0))
}

func defineAsinh(g *Graph, x Node) Node {
	size, square := g.Abs(x), g.Mul(x, x)
	return g.withSign(g.logOrDouble(g.Add(size, g.Div(square, g.plus(1, g.Sqrt(g.plus(1, square))))), size), x)
}

func defineAcosh(g *Graph, x Node) Node {
	t := g.plus(-1, x)
	return g.logOrDouble(g.Add(t, g.Mul(g.Sqrt(t), g.Sqrt(g.plus(2, t)))), x)
}

func defineAtanh(g *Graph, x Node) Node {
	size := g.Abs(x)
	return g.withSign(g.times(0.5, defineLog1p(g, g.Div(g.times(2, size), g.minus(1, size)))), x)
}
