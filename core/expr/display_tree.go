package expr

import (
	"math"
	"strconv"

	"thalweg/core/syntax"
)

// tree writes a sum out. It adds no brackets, as syntax.MathML and syntax.Text supply those.
func (a *algebra) tree(s sum) *syntax.Node {
	if len(s) == 0 || a.failed {
		return numeralTree(0)
	}
	n := &syntax.Node{Kind: syntax.Sum}
	for i, t := range s {
		sign, size := byte('+'), a.termTree(t)
		if t.coefficient < 0 && i == 0 {
			size = &syntax.Node{Kind: syntax.Negation, Args: []*syntax.Node{size}}
		} else if t.coefficient < 0 {
			sign = '-'
		}
		n.Ops, n.Args = append(n.Ops, sign), append(n.Args, size)
	}
	if len(s) == 1 {
		return n.Args[0]
	}
	return n
}

// termTree writes a term without its sign, as one fraction.
func (a *algebra) termTree(t term) *syntax.Node {
	var above, below []*syntax.Node
	p, q := a.fraction(math.Abs(t.coefficient))
	if p != 1 {
		above = append(above, numeralTree(p))
	}
	if q != 1 {
		below = append(below, numeralTree(q))
	}
	for _, f := range t.factors {
		if f.exponent > 0 {
			above = append(above, a.factorTree(f.atom, f.exponent))
		} else {
			below = append(below, a.factorTree(f.atom, -f.exponent))
		}
	}
	if below == nil {
		return productTree(above)
	}
	return quotientTree(productTree(above), productTree(below))
}

func (a *algebra) factorTree(base *atom, exponent float64) *syntax.Node {
	switch {
	case exponent == 1:
		return base.tree
	case base.rank == rankExponential:
		return a.expTree(scale(exponent, base.inner))
	case exponent == 0.5:
		return callTree("sqrt", base.tree)
	}
	return powerTree(base.tree, a.tree(number(exponent)))
}

func (a *algebra) expTree(s sum) *syntax.Node {
	if a.expCalled {
		return callTree("exp", a.tree(s))
	}
	return powerTree(&syntax.Node{Kind: syntax.Constant, Text: "e", Value: math.E}, a.tree(s))
}

// fraction writes a positive number as p/q: a short decimal over 1 if the
// formula has decimals, else a small fraction if one is equal up to rounding.
func (a *algebra) fraction(v float64) (p, q float64) {
	const (
		rounding       = 0x1p-49 // A few operations' worth.
		maxDenominator = 100_000
	)
	if math.IsInf(v, 0) || math.IsNaN(v) {
		a.failed = true
		return 1, 1
	}
	short, _ := strconv.ParseFloat(strconv.FormatFloat(v, 'g', 10, 64), 64)
	isShort := math.Abs(short-v) <= rounding*v
	if isShort && a.decimals {
		return short, 1
	}
	// The convergents of v's continued fraction.
	p, q = 1, 0
	for rest, p0, q0 := v, 0.0, 1.0; q <= maxDenominator; rest = 1 / (rest - math.Floor(rest)) {
		if q > 0 && math.Abs(p/q-v) <= rounding*v {
			return p, q
		}
		p, q, p0, q0 = math.Floor(rest)*p+p0, math.Floor(rest)*q+q0, p, q
	}
	if isShort {
		return short, 1
	}
	return v, 1
}

func numeralTree(v float64) *syntax.Node {
	format := byte('g')
	if v >= 1 && v < 1e9 {
		format = 'f'
	}
	return &syntax.Node{Kind: syntax.Number, Value: v, Text: strconv.FormatFloat(v, format, -1, 64)}
}

func productTree(factors []*syntax.Node) *syntax.Node {
	switch len(factors) {
	case 0:
		return numeralTree(1)
	case 1:
		return factors[0]
	}
	ops := []byte{'*'}
	for range factors[1:] {
		ops = append(ops, ' ')
	}
	return &syntax.Node{Kind: syntax.Product, Args: factors, Ops: ops}
}

func quotientTree(above, below *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Product, Args: []*syntax.Node{above, below}, Ops: []byte("*/")}
}

func powerTree(base, exponent *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Power, Args: []*syntax.Node{base, exponent}}
}

func callTree(name string, args ...*syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Call, Text: name, Args: args}
}

// treeSize counts nodes, and stops soon after there are too many to show.
func treeSize(n *syntax.Node) int {
	size := 1
	for _, a := range n.Args {
		if size += treeSize(a); size > maxShown {
			break
		}
	}
	return size
}

func lowestVariable(n *syntax.Node) int {
	if n.Kind == syntax.Variable {
		return n.Index
	}
	lowest := syntax.MaxVariables
	for _, a := range n.Args {
		lowest = min(lowest, lowestVariable(a))
	}
	return lowest
}
