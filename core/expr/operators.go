package expr

import "math"

// Op is an operator of a [Graph].
type Op uint8

// The operators. Those up to OpWrap are primitive: a back end runs them, and
// [Graph.Lower] reduces the others to them. A mask has all its bits set or none.
const (
	OpConst Op = iota
	OpInput
	OpAdd
	OpSub
	OpMul
	OpDiv
	OpNeg
	OpAbs
	OpSqrt
	OpFloor
	OpMin
	OpMax
	OpLess      // A mask.
	OpLessEqual // A mask.
	OpEqual     // A mask.
	OpAnd       // Of bits.
	OpOr        // Of bits.
	OpXor       // Of bits.
	OpRaise     // Shifts the low bits into the exponent field.
	OpDrop      // Shifts the exponent field into the low bits.
	OpSelect    // The second argument where the first, a mask, holds; otherwise the third.
	OpWrap      // An angle: itself below WrapLimit, otherwise its remainder by 2π.

	OpChain // The product of the chain rule, in which 0 times anything is 0.
	OpSign
	OpPow
	OpCbrt
	OpExp
	OpExpm1
	OpLog
	OpLog1p
	OpLog2
	OpLog10
	OpSin
	OpCos
	OpTan
	OpAsin
	OpAcos
	OpAtan
	OpAtan2
	OpSinh
	OpCosh
	OpTanh
	OpAsinh
	OpAcosh
	OpAtanh

	// OpCount is the number of operators.
	OpCount
)

// WrapLimit bounds the angles that plain arithmetic reduces accurately.
const WrapLimit = 1 << 29

// An operator is one row of the table that defines the graph's arithmetic.
type operator struct {
	name  string
	arity int
	tame  bool // Finite wherever its arguments are moderate.
	value func(a, b, c float64) float64
	// partial is the derivative of the node self with respect to its i-th argument, or nil for 0.
	partial func(g *Graph, self Node, i int) Node
	// define computes the operator from simpler ones. It is nil for a primitive.
	define func(g *Graph, a, b Node) Node
}

// String is the operator's name, which for a function is its name in formulas.
func (op Op) String() string { return operators[op].name }

// Arity is the number of arguments.
func (op Op) Arity() int { return operators[op].arity }

// Primitive reports whether back ends run the operator themselves.
func (op Op) Primitive() bool { return op <= OpWrap }

// Eval applies the operator to numbers, ignoring those beyond its arity.
func (op Op) Eval(a, b, c float64) float64 { return operators[op].value(a, b, c) }

var operators [OpCount]operator

// The table is filled here because its rules build graphs, which consult the table.
func init() {
	operators = [OpCount]operator{
		OpConst: {name: "const", tame: true},
		OpInput: {name: "input", tame: true},

		OpAdd: {"add", 2, true, func(a, b, _ float64) float64 { return a + b }, slopes(1, 1), nil},
		OpSub: {"sub", 2, true, func(a, b, _ float64) float64 { return a - b }, slopes(1, -1), nil},
		OpMul: {"mul", 2, true, func(a, b, _ float64) float64 { return a * b }, otherFactor, nil},
		OpDiv: {"div", 2, false, func(a, b, _ float64) float64 { return a / b }, quotientPartial, nil},
		OpNeg: {"neg", 1, true, func(a, _, _ float64) float64 { return -a }, slopes(-1), nil},
		OpMin: {"min", 2, true, func(a, b, _ float64) float64 { return min(a, b) }, extremePartial(1), nil},
		OpMax: {"max", 2, true, func(a, b, _ float64) float64 { return max(a, b) }, extremePartial(0), nil},

		OpAbs:   tame(unary("abs", math.Abs, func(g *Graph, u, _ Node) Node { return g.Apply(OpSign, u) }, nil)),
		OpSqrt:  unary("sqrt", math.Sqrt, func(g *Graph, _, y Node) Node { return g.over(0.5, y) }, nil),
		OpFloor: tame(unary("floor", math.Floor, nil, nil)),
		OpWrap:  tame(unary("wrap", wrap, func(g *Graph, _, _ Node) Node { return g.Const(1) }, nil)),

		OpLess:      {name: "less", arity: 2, value: func(a, b, _ float64) float64 { return mask(a < b) }},
		OpLessEqual: {name: "less-equal", arity: 2, value: func(a, b, _ float64) float64 { return mask(a <= b) }},
		OpEqual:     {name: "equal", arity: 2, value: func(a, b, _ float64) float64 { return mask(a == b) }},
		OpAnd:       {name: "bit-and", arity: 2, value: func(a, b, _ float64) float64 { return float(bits(a) & bits(b)) }},
		OpOr:        {name: "bit-or", arity: 2, value: func(a, b, _ float64) float64 { return float(bits(a) | bits(b)) }},
		OpXor:       {name: "bit-xor", arity: 2, value: func(a, b, _ float64) float64 { return float(bits(a) ^ bits(b)) }},
		OpRaise:     {name: "raise", arity: 1, value: func(a, _, _ float64) float64 { return float(bits(a) << 52) }},
		OpDrop:      {name: "drop", arity: 1, value: func(a, _, _ float64) float64 { return float(bits(a) >> 52) }},
		OpSelect:    {"select", 3, true, selectBits, branchPartial, nil},

		OpChain: {"chain", 2, true, chain, otherFactor, defineChain},
		OpPow:   {"pow", 2, false, func(a, b, _ float64) float64 { return math.Pow(a, b) }, powerPartial, definePow},
		OpAtan2: {"atan2", 2, true, func(a, b, _ float64) float64 { return math.Atan2(a, b) }, anglePartial, defineAtan2},

		OpSign:  tame(unary("sign", sign, nil, defineSign)),
		OpCbrt:  unary("cbrt", math.Cbrt, func(g *Graph, _, y Node) Node { return g.over(1, g.times(3, g.power(y, 2))) }, defineCbrt),
		OpExp:   unary("exp", math.Exp, func(_ *Graph, _, y Node) Node { return y }, defineExp),
		OpExpm1: unary("expm1", math.Expm1, applying(OpExp), defineExpm1),
		OpLog:   unary("log", math.Log, logSlope(1), defineLog),
		OpLog1p: unary("log1p", math.Log1p, func(g *Graph, u, _ Node) Node { return g.over(1, g.plus(1, u)) }, defineLog1p),
		OpLog2:  unary("log2", math.Log2, logSlope(2), scaledLog(log2eHead, math.Log2E-log2eHead)),
		OpLog10: unary("log10", log10, logSlope(10), scaledLog(log10eHead, math.Log10E-log10eHead)),
		OpSin:   tame(unary("sin", math.Sin, applying(OpCos), defineSin)),
		OpCos:   tame(unary("cos", math.Cos, func(g *Graph, u, _ Node) Node { return g.Neg(g.Apply(OpSin, u)) }, defineCos)),
		OpTan:   unary("tan", math.Tan, func(g *Graph, _, y Node) Node { return g.plus(1, g.power(y, 2)) }, defineTan),
		OpAsin:  unary("asin", math.Asin, func(g *Graph, u, _ Node) Node { return g.over(1, g.Sqrt(g.minus(1, g.power(u, 2)))) }, defineAsin),
		OpAcos:  unary("acos", math.Acos, func(g *Graph, u, _ Node) Node { return g.over(-1, g.Sqrt(g.minus(1, g.power(u, 2)))) }, defineAcos),
		OpAtan:  tame(unary("atan", math.Atan, func(g *Graph, u, _ Node) Node { return g.over(1, g.plus(1, g.power(u, 2))) }, defineAtan)),
		OpSinh:  unary("sinh", math.Sinh, applying(OpCosh), defineSinh),
		OpCosh:  unary("cosh", math.Cosh, applying(OpSinh), defineCosh),
		OpTanh:  tame(unary("tanh", math.Tanh, func(g *Graph, u, _ Node) Node { return g.power(g.Apply(OpCosh, u), -2) }, defineTanh)),
		OpAsinh: tame(unary("asinh", math.Asinh, func(g *Graph, u, _ Node) Node { return g.over(1, g.Sqrt(g.plus(1, g.power(u, 2)))) }, defineAsinh)),
		OpAcosh: unary("acosh", math.Acosh, func(g *Graph, u, _ Node) Node { return g.over(1, g.Sqrt(g.plus(-1, g.power(u, 2)))) }, defineAcosh),
		OpAtanh: unary("atanh", math.Atanh, func(g *Graph, u, _ Node) Node { return g.over(1, g.minus(1, g.power(u, 2))) }, defineAtanh),
	}
}

// A slope is the derivative of y = op(u).
type slope func(g *Graph, u, y Node) Node

func unary(name string, value func(float64) float64, derivative slope, define func(*Graph, Node) Node) operator {
	op := operator{name: name, arity: 1, value: func(a, _, _ float64) float64 { return value(a) }}
	if derivative != nil {
		op.partial = func(g *Graph, self Node, _ int) Node { return derivative(g, g.Args(self)[0], self) }
	}
	if define != nil {
		op.define = func(g *Graph, a, _ Node) Node { return define(g, a) }
	}
	return op
}

func tame(op operator) operator {
	op.tame = true
	return op
}

func applying(op Op) slope { return func(g *Graph, u, _ Node) Node { return g.Apply(op, u) } }

// logSlope is the derivative of the logarithm to a base; 1 stands for the natural one.
func logSlope(base float64) slope {
	return func(g *Graph, u, _ Node) Node {
		if base != 1 {
			u = g.times(math.Log(base), u)
		}
		return g.over(1, u)
	}
}

func slopes(values ...float64) func(*Graph, Node, int) Node {
	return func(g *Graph, _ Node, i int) Node { return g.Const(values[i]) }
}

func otherFactor(g *Graph, self Node, i int) Node { return g.Args(self)[1-i] }

func quotientPartial(g *Graph, self Node, i int) Node {
	if i == 0 {
		return g.over(1, g.Args(self)[1])
	}
	return g.Neg(g.Div(self, g.Args(self)[1]))
}

func powerPartial(g *Graph, self Node, i int) Node {
	base, exponent := g.Args(self)[0], g.Args(self)[1]
	if i == 0 {
		return g.Apply(OpChain, exponent, g.Apply(OpPow, base, g.plus(-1, exponent)))
	}
	return g.Apply(OpChain, self, g.Apply(OpLog, base))
}

// extremePartial shares the slope equally at a tie, which gives max(x, −x) the slope of |x| at 0.
func extremePartial(winner int) func(*Graph, Node, int) Node {
	return func(g *Graph, self Node, i int) Node {
		a, b := g.Args(self)[i^winner], g.Args(self)[1-i^winner]
		return g.Select(g.Less(b, a), g.Const(1), g.choose(g.Equal(a, b), 0.5, 0))
	}
}

func branchPartial(g *Graph, self Node, i int) Node {
	if i == 0 {
		return g.Const(0)
	}
	return g.choose(g.Args(self)[0], float64(2-i), float64(i-1))
}

func anglePartial(g *Graph, self Node, i int) Node {
	y, x := g.Args(self)[0], g.Args(self)[1]
	return g.Div([]Node{x, g.Neg(y)}[i], g.Add(g.power(x, 2), g.power(y, 2)))
}

func bits(v float64) uint64  { return math.Float64bits(v) }
func float(b uint64) float64 { return math.Float64frombits(b) }

func mask(holds bool) float64 {
	if holds {
		return float(math.MaxUint64)
	}
	return 0
}

func selectBits(m, a, b float64) float64 { return float(bits(a)&bits(m) | bits(b)&^bits(m)) }

func chain(a, b, _ float64) float64 {
	if a == 0 || b == 0 {
		return 0
	}
	return a * b
}

func sign(v float64) float64 {
	switch {
	case v > 0:
		return 1
	case v < 0:
		return -1
	}
	return v
}

// log10 is exact at powers of ten, where math.Log10 is not.
func log10(v float64) float64 {
	y := math.Log10(v)
	if n := math.Round(y); math.Abs(n) < 308 && math.Pow10(int(n)) == v {
		return n
	}
	return y
}

func wrap(angle float64) float64 {
	if math.Abs(angle) >= WrapLimit {
		return math.Atan2(math.Sincos(angle))
	}
	return angle
}
