package atlas

import (
	"math"

	"thalweg/core/expr"
)

// tame bounds the coordinates within which a leap is trusted. It is far below any run's reach.
const tame = 1e20

// A landscape is a formula and its gradient, to be copied into a loop's graph.
type landscape struct {
	graph *expr.Graph
	roots []expr.Node // The gradient of the function being minimised, then its value.
	dim   int
	// finite says that they all have moderate values wherever the coordinates and the parameters are tame.
	finite bool
}

func newLandscape(f *expr.Formula, dim int, maximize bool) *landscape {
	g := expr.NewGraph()
	root := f.Build(g, g.Inputs(0, dim), g.Inputs(dim, len(f.Parameters)))
	l := &landscape{graph: g, roots: append(g.Gradient(root, dim), root), dim: dim, finite: true}
	sizes := magnitudes(g)
	for i, n := range l.roots {
		if l.finite = l.finite && sizes[n] < 1e150; maximize {
			l.roots[i] = g.Neg(n)
		}
	}
	return l
}

// magnitudes bounds the size of each node where the inputs are tame. It is +Inf or NaN where it knows no bound.
func magnitudes(g *expr.Graph) []float64 {
	sizes := make([]float64, g.Len())
	for n := range sizes {
		t := g.Term(expr.Node(n))
		a, b := sizes[t.Args[0]], sizes[t.Args[1]]
		c, constant := g.Constant(t.Args[1])
		switch size := &sizes[n]; {
		case t.Op == expr.OpConst:
			*size = math.Abs(t.Value())
		case t.Op == expr.OpInput:
			*size = tame
		case t.Op == expr.OpAdd, t.Op == expr.OpSub:
			*size = a + b
		case t.Op == expr.OpMul, t.Op == expr.OpChain:
			*size = a * b
		case t.Op == expr.OpNeg, t.Op == expr.OpAbs:
			*size = a
		case t.Op == expr.OpDiv && constant:
			*size = a / math.Abs(c)
		case t.Op == expr.OpPow && constant && c >= 1 && c == math.Floor(c):
			*size = math.Pow(a, c)
		case (t.Op == expr.OpSin || t.Op == expr.OpCos) && a < math.Inf(1):
			*size = 2
		default:
			*size = math.Inf(1)
		}
	}
	return sizes
}

// size is the number of primitive operations in a gradient.
func (l *landscape) size() int {
	low, _ := l.graph.Lower(l.roots)
	return low.Len()
}
