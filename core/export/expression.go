package export

import (
	"fmt"
	"math"
	"strings"

	"thalweg/core/expr"
	"thalweg/core/numeral"
	"thalweg/core/syntax"
)

// How tightly an expression holds together, which is the same in Python and in R.
const (
	bindsSum = iota
	bindsProduct
	bindsSign
	bindsPower
	bindsAtom
)

// A printer writes trees in a language.
type printer struct {
	*Language
	// leaf names a Variable or a Name.
	leaf func(*syntax.Node) string
	// floats says that whole numbers are written as floats.
	floats bool
}

var comparisons = map[string]string{"lt": " < ", "le": " <= ", "gt": " > ", "ge": " >= ", "eq": " == ", "ne": " != "}

// outerInverse and innerInverse are the functions that are another's reciprocal, and another of a reciprocal.
var (
	outerInverse = map[string]string{"sec": "cos", "csc": "sin", "cot": "tan", "sech": "cosh", "csch": "sinh", "coth": "tanh"}
	innerInverse = map[string]string{"asec": "acos", "acsc": "asin", "acot": "atan", "asech": "acosh", "acsch": "asinh", "acoth": "atanh"}
)

func (p printer) value(n *syntax.Node) string { return p.operand(n, bindsSum) }

// operand writes a tree, in brackets unless it binds at least so tightly.
func (p printer) operand(n *syntax.Node, least int) string {
	code, binds := p.write(n)
	if binds < least {
		return "(" + code + ")"
	}
	return code
}

func (p printer) write(n *syntax.Node) (code string, binds int) {
	switch n.Kind {
	case syntax.Number:
		if code = p.number(n.Value); p.floats && strings.Trim(code, "-0123456789") == "" {
			code += p.point
		}
		if code[0] == '-' {
			return code, bindsSign
		}
		return code, bindsAtom
	case syntax.Constant:
		return p.calls[n.Text], bindsAtom
	case syntax.Sum, syntax.Product:
		if n.Kind == syntax.Product {
			binds = bindsProduct
		}
		var b strings.Builder
		b.WriteString(p.operand(n.Args[0], binds))
		for i, arg := range n.Args[1:] {
			b.WriteString(" " + strings.Replace(string(n.Ops[i+1]), " ", "*", 1) + " " + p.operand(arg, binds+1))
		}
		return b.String(), binds
	case syntax.Negation:
		return "-" + p.operand(n.Args[0], bindsPower), bindsSign
	case syntax.Power:
		base, exponent := p, p // A power of integers is not to be one, but x**2 can stay as it is.
		base.floats, exponent.floats = n.Args[0].Kind == syntax.Number, n.Args[1].Kind != syntax.Number
		return base.operand(n.Args[0], bindsAtom) + p.power + exponent.operand(n.Args[1], bindsAtom), bindsPower
	case syntax.Group:
		return p.write(n.Args[0])
	case syntax.Call:
		return p.application(n)
	default:
		return p.leaf(n), bindsAtom
	}
}

func (l *Language) number(v float64) string {
	switch {
	case math.IsNaN(v):
		return l.calls["nan"]
	case math.IsInf(v, 0):
		return strings.Replace(numeral.Exact(math.Copysign(1, v)), "1", l.calls["inf"], 1)
	}
	return numeral.Exact(v)
}

// scalar writes the value of a name that a user's formula computes with.
func (l *Language) scalar(v float64) string { return fmt.Sprintf(l.real, l.number(v)) }

// numbers writes a list, ten to a line.
func (l *Language) numbers(values []float64) string {
	var list strings.Builder
	for i, v := range values {
		switch {
		case i > 0 && i%10 == 0:
			list.WriteString(",\n" + l.indent)
		case i > 0:
			list.WriteString(", ")
		}
		list.WriteString(l.number(v))
	}
	return list.String()
}

func (p printer) application(n *syntax.Node) (code string, binds int) {
	if isCondition(n) {
		return "1.0 * (" + p.truth(n) + ")", bindsProduct // NumPy would add truths as truths.
	}
	if plain := spelledOut(n); plain != nil {
		return p.write(plain)
	}
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		if n.Text == "if" && i == 0 {
			args[i] = p.truth(arg)
		} else {
			args[i] = p.value(arg)
		}
	}
	return p.call(n.Text, args...), bindsAtom
}

func isCondition(n *syntax.Node) bool {
	return n.Kind == syntax.Call && (comparisons[n.Text] != "" || n.Text == "and" || n.Text == "or" || n.Text == "not")
}

// truth writes the test that a tree is not zero.
func (p printer) truth(n *syntax.Node) string {
	switch {
	case n.Kind == syntax.Group:
		return p.truth(n.Args[0])
	case n.Kind == syntax.Number && math.IsNaN(n.Value): // A mask that always holds, which R would take for NA.
		return "1 != 0"
	case !isCondition(n):
		return p.value(n) + " != 0"
	case comparisons[n.Text] != "":
		return p.value(n.Args[0]) + comparisons[n.Text] + p.value(n.Args[1])
	case n.Text == "not":
		return p.call("not", p.truth(n.Args[0]))
	}
	code := p.truth(n.Args[0])
	for _, arg := range n.Args[1:] {
		code = p.call(n.Text, code, p.truth(arg))
	}
	return code
}

// spelledOut rewrites a call in terms of the functions that both languages have, or returns nil if it is one of those.
func spelledOut(n *syntax.Node) *syntax.Node {
	a, last := n.Args[0], n.Args[len(n.Args)-1]
	switch name, count := n.Text, len(n.Args); {
	case outerInverse[name] != "":
		return binary(number(1), '/', call(outerInverse[name], a))
	case innerInverse[name] != "":
		return call(innerInverse[name], binary(number(1), '/', a))
	case (name == "min" || name == "max") && count > 2:
		return call(name, call(name, n.Args[:count-1]...), last)
	case name == "log" && count == 2:
		return binary(call("log", a), '/', call("log", last))
	case name == "round": // Both languages would round halves to even.
		return call("floor", binary(a, '+', number(0.5)))
	case name == "square":
		return power(a, number(2))
	case name == "pow":
		return power(a, last)
	case name == "root" && isOdd(last):
		return binary(call("sign", a), '*', power(call("abs", a), binary(number(1), '/', last)))
	case name == "root":
		return power(a, binary(number(1), '/', last))
	case name == "hypot":
		sum := power(a, number(2))
		for _, arg := range n.Args[1:] {
			sum = binary(sum, '+', power(arg, number(2)))
		}
		return call("sqrt", sum)
	case name == "mod":
		return binary(a, '-', binary(last, '*', call("floor", binary(a, '/', last))))
	case name == "sigmoid":
		return binary(number(1), '/', binary(number(1), '+', call("exp", negation(a))))
	case name == "softplus":
		return call("log1p", call("exp", a))
	case name == "relu":
		return call("max", a, number(0))
	}
	return nil
}

// isOdd reports whether a tree is an odd whole number, written with numbers and arithmetic alone.
func isOdd(tree *syntax.Node) bool {
	g := expr.NewGraph()
	v, ok := g.Constant(g.Build(tree, func(*syntax.Node) (expr.Node, bool) { return g.Input(0), true }))
	return ok && math.Abs(math.Mod(v, 2)) == 1
}

func number(v float64) *syntax.Node { return &syntax.Node{Kind: syntax.Number, Value: v} }

func call(name string, args ...*syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Call, Text: name, Args: args}
}

func negation(a *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Negation, Args: []*syntax.Node{a}}
}

func power(base, exponent *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Power, Args: []*syntax.Node{base, exponent}}
}

func binary(a *syntax.Node, op byte, b *syntax.Node) *syntax.Node {
	if op == '+' || op == '-' {
		return &syntax.Node{Kind: syntax.Sum, Args: []*syntax.Node{a, b}, Ops: []byte{'+', op}}
	}
	return &syntax.Node{Kind: syntax.Product, Args: []*syntax.Node{a, b}, Ops: []byte{'*', op}}
}
