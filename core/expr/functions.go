package expr

import (
	"math"

	"thalweg/core/syntax"
)

// A function is a name that formulas may call.
type function struct {
	syntax.Function
	build builder
}

type builder func(g *Graph, args []Node) Node

// functions is every callable name. A function that is a composition of others needs only its row here.
var functions = []function{
	one("abs", "", op(OpAbs), "fabs", "absolute"),
	one("sign", "", op(OpSign), "sgn", "signum"),
	one("floor", "", op(OpFloor)),
	one("ceil", "", func(g *Graph, a []Node) Node { return g.Neg(g.Apply(OpFloor, g.Neg(a[0]))) }, "ceiling"),
	one("round", "", func(g *Graph, a []Node) Node { return g.Apply(OpFloor, g.plus(0.5, a[0])) }),
	one("sqrt", "", op(OpSqrt)),
	one("cbrt", "", op(OpCbrt), "cuberoot"),
	one("square", "", func(g *Graph, a []Node) Node { return g.power(a[0], 2) }),
	many("root", 2, 2, root, "nthroot", "surd"),
	many("pow", 2, 2, op(OpPow), "power"),
	many("hypot", 2, -1, hypot),
	many("mod", 2, 2, func(g *Graph, a []Node) Node { return g.Sub(a[0], g.Mul(a[1], g.Apply(OpFloor, g.Div(a[0], a[1])))) }),
	many("min", 2, -1, folding(OpMin), "minimum", "fmin", "pmin"),
	many("max", 2, -1, folding(OpMax), "maximum", "fmax", "pmax"),
	many("bitand", 2, 2, bitAnd),

	one("exp", "", op(OpExp)),
	one("expm1", "", op(OpExpm1)),
	many("log", 1, 2, logarithm, "ln"),
	one("log1p", "", op(OpLog1p)),
	one("log2", "", op(OpLog2)),
	one("log10", "", op(OpLog10), "lg"),

	one("sin", "asin", op(OpSin)),
	one("cos", "acos", op(OpCos)),
	one("tan", "atan", op(OpTan), "tg"),
	one("sec", "asec", reciprocal(OpCos)),
	one("csc", "acsc", reciprocal(OpSin), "cosec"),
	one("cot", "acot", func(g *Graph, a []Node) Node { return g.Div(g.Apply(OpCos, a[0]), g.Apply(OpSin, a[0])) }, "cotan", "cotg", "ctg"),
	one("asin", "", op(OpAsin), "arcsin"),
	one("acos", "", op(OpAcos), "arccos"),
	one("atan", "", op(OpAtan), "arctan", "arctg"),
	one("asec", "", ofReciprocal(OpAcos), "arcsec"),
	one("acsc", "", ofReciprocal(OpAsin), "arccsc", "arccosec"),
	one("acot", "", ofReciprocal(OpAtan), "arccot", "arccotan"),
	many("atan2", 2, 2, op(OpAtan2), "arctan2"),

	one("sinh", "asinh", op(OpSinh), "sh"),
	one("cosh", "acosh", op(OpCosh), "ch"),
	one("tanh", "atanh", op(OpTanh), "th"),
	one("sech", "asech", reciprocal(OpCosh)),
	one("csch", "acsch", reciprocal(OpSinh)),
	one("coth", "acoth", reciprocal(OpTanh)),
	one("asinh", "", op(OpAsinh), "arcsinh", "arsinh", "argsh", "argsinh"),
	one("acosh", "", op(OpAcosh), "arccosh", "arcosh", "argch", "argcosh"),
	one("atanh", "", op(OpAtanh), "arctanh", "artanh", "argth", "argtanh"),
	one("asech", "", ofReciprocal(OpAcosh), "arcsech", "arsech"),
	one("acsch", "", ofReciprocal(OpAsinh), "arccsch", "arcsch"),
	one("acoth", "", ofReciprocal(OpAtanh), "arccoth", "arcoth"),

	one("sigmoid", "", func(g *Graph, a []Node) Node { return g.over(1, g.plus(1, g.Apply(OpExp, g.Neg(a[0])))) }, "logistic", "expit"),
	one("softplus", "", func(g *Graph, a []Node) Node { return g.Apply(OpLog1p, g.Apply(OpExp, a[0])) }),
	one("relu", "", func(g *Graph, a []Node) Node { return g.Apply(OpMax, a[0], g.Const(0)) }),
	many("if", 3, 3, func(g *Graph, a []Node) Node { return g.Select(g.truth(a[0]), a[1], a[2]) }, "ifelse", "where"),
}

// Functions describes every callable name to the parser.
func Functions() []syntax.Function {
	all := make([]syntax.Function, len(functions))
	for i, f := range functions {
		all[i] = f.Function
	}
	return all
}

func one(name, inverse string, build builder, aliases ...string) function {
	return function{syntax.Function{Name: name, Aliases: aliases, MinArgs: 1, MaxArgs: 1, Inverse: inverse}, build}
}

func many(name string, least, most int, build builder, aliases ...string) function {
	return function{syntax.Function{Name: name, Aliases: aliases, MinArgs: least, MaxArgs: most}, build}
}

func op(o Op) builder { return func(g *Graph, a []Node) Node { return g.Apply(o, a...) } }

func reciprocal(o Op) builder {
	return func(g *Graph, a []Node) Node { return g.over(1, g.Apply(o, a[0])) }
}

func ofReciprocal(o Op) builder {
	return func(g *Graph, a []Node) Node { return g.Apply(o, g.over(1, a[0])) }
}

func folding(o Op) builder {
	return func(g *Graph, a []Node) Node {
		result := a[0]
		for _, next := range a[1:] {
			result = g.Apply(o, result, next)
		}
		return result
	}
}

func hypot(g *Graph, a []Node) Node {
	sum := g.Const(0)
	for _, u := range a {
		sum = g.Add(sum, g.power(u, 2))
	}
	return g.Sqrt(sum)
}

func logarithm(g *Graph, a []Node) Node {
	switch {
	case len(a) == 1:
		return g.Apply(OpLog, a[0])
	case g.is(a[1], 2):
		return g.Apply(OpLog2, a[0])
	case g.is(a[1], 10):
		return g.Apply(OpLog10, a[0])
	}
	return g.Div(g.Apply(OpLog, a[0]), g.Apply(OpLog, a[1]))
}

// root is the real n-th root, which an odd n extends to negative numbers.
func root(g *Graph, a []Node) Node {
	if n, ok := g.Constant(a[1]); ok && math.Abs(math.Mod(n, 2)) == 1 {
		return g.Select(g.below(a[0], 0), g.Neg(g.power(g.Neg(a[0]), 1/n)), g.power(a[0], 1/n))
	}
	return g.Apply(OpPow, a[0], g.over(1, a[1]))
}

// bitAnd is the bitwise and of two whole numbers from 0 to 2⁵².
func bitAnd(g *Graph, a []Node) Node {
	return g.plus(-0x1p52, g.Apply(OpAnd, g.plus(0x1p52, a[0]), g.plus(0x1p52, a[1])))
}
