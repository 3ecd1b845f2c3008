package atlas

import (
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/kernel"
)

const (
	// epsilon is the gap between 1 and the next float.
	epsilon = 0x1p-52
	// astray is how many times farther out than its start a run may end before the driver asks whether it has run away.
	astray = 1e6
)

// Why a row of a loop has ended. It is 0 until then.
const (
	level      = 1 + iota // The gradient is within the tolerance.
	frozen                // The run has stalled.
	spent                 // It has made all its steps.
	outOfReach            // Its next point is too far out.
	noValue               // It stops where it is, for a reason that only the driver can name.
	unsure                // Only the driver can say whether it stops.
)

// The first columns of every loop. The rest are vectors, and what the rule adds.
const (
	whyColumn = iota
	stepsColumn
	stillColumn
	firstVector
)

// The first uniforms of every loop. The formula's parameters follow, then the rule's settings.
const (
	levelUniform = iota // A gradient whose square is below this is within the tolerance.
	goUniform           // The same, or more if that is too small to compute.
	itersUniform
	firstParameter
)

// A fused rule is a rule, a formula's gradient and the driver's tests of when to stop, as one loop.
// A turn of the loop arrives at an iterate, decides whether the run ends, and proposes the next.
type fused struct {
	*kernel.Loop
	dim int
	// The columns of the last good iterate, of the point that the rule works from, of the start, and of the settings that vary by row.
	final, x, start, settings int
	work                      int // About the number of operations in a turn.
}

// A builder writes the graph of a loop.
type builder struct {
	*expr.Graph
	*fused
	land       *landscape
	columns    int
	turn       expr.Node
	parameters []expr.Node
	given      []expr.Node // The rule's settings.
}

// newBuilder lays out a loop whose rule has so many columns of its own, after the point's.
func newBuilder(land *landscape, own, parameters int, varying []bool) *builder {
	n := land.dim
	b := &builder{Graph: expr.NewGraph(), land: land, fused: &fused{dim: n, final: firstVector, x: firstVector + n}}
	b.start = b.x + n + own
	b.settings, b.columns = b.start+n, b.start+n
	for _, varies := range varying {
		if varies {
			b.columns++
		}
	}
	b.turn, b.parameters = b.Input(b.columns), b.Inputs(b.columns+1+firstParameter, parameters)
	column := b.settings
	for i, varies := range varying {
		if b.given = append(b.given, b.uniform(firstParameter+parameters+i)); varies {
			b.given[i] = b.Input(column)
			column++
		}
	}
	return b
}

func (b *builder) uniform(i int) expr.Node { return b.Input(b.columns + 1 + i) }

// uniforms returns those of a problem, or nil if its tolerance is too small for its square to stand for it.
func uniforms(p descent.Problem, parameters, settings []float64) []float64 {
	const tiny = 1e-280 // Below this, the driver does not take a length from its square.
	square := p.Tol * p.Tol
	if p.Tol > 0 && !(square > 2*tiny && square < 1e270) {
		return nil
	}
	// The least square whose root is not below the tolerance.
	for square > 0 && math.Sqrt(square) >= p.Tol {
		square = math.Nextafter(square, 0)
	}
	for math.Sqrt(square) < p.Tol {
		square = math.Nextafter(square, math.Inf(1))
	}
	return append(append([]float64{square, max(square, tiny), float64(p.Iters)}, parameters...), settings...)
}

// measure returns the gradient and the value at a point.
func (b *builder) measure(x []expr.Node) (g []expr.Node, f expr.Node) {
	inputs := append(b.opaque(x), b.parameters...)
	from := b.land.graph
	out := b.opaque(b.Substitute(from, b.land.roots, func(n expr.Node) expr.Node {
		if t := from.Term(n); t.Op == expr.OpInput {
			return inputs[t.Input()]
		}
		return expr.None
	}))
	return out[:b.dim:b.dim], out[b.dim]
}

func (b *builder) opaque(nodes []expr.Node) []expr.Node {
	return b.each(nodes, func(_ int, n expr.Node) expr.Node { return kernel.Opaque(b.Graph, n) })
}

func (*builder) each(nodes []expr.Node, f func(int, expr.Node) expr.Node) []expr.Node {
	out := make([]expr.Node, len(nodes))
	for i, n := range nodes {
		out[i] = f(i, n)
	}
	return out
}

// join folds nodes with an operator, from the first on, as the driver adds the terms of a sum.
func (b *builder) join(op expr.Op, nodes ...expr.Node) expr.Node {
	result := nodes[0]
	for _, n := range nodes[1:] {
		result = b.Apply(op, result, n)
	}
	return result
}

func (b *builder) and(masks ...expr.Node) expr.Node { return b.join(expr.OpAnd, masks...) }
func (b *builder) or(masks ...expr.Node) expr.Node  { return b.join(expr.OpOr, masks...) }
func (b *builder) atMost(x, y expr.Node) expr.Node  { return b.Apply(expr.OpLessEqual, x, y) }
func (b *builder) isZero(x expr.Node) expr.Node     { return b.Equal(x, b.Const(0)) }
func (b *builder) plus(x expr.Node, c int) expr.Node {
	return b.Add(x, b.Const(float64(c)))
}

func (b *builder) not(mask expr.Node) expr.Node {
	return b.Apply(expr.OpXor, mask, b.Const(math.Float64frombits(math.MaxUint64)))
}

func (b *builder) all(nodes []expr.Node, holds func(int, expr.Node) expr.Node) expr.Node {
	return b.and(b.each(nodes, holds)...)
}

func (b *builder) square(v []expr.Node) expr.Node {
	return b.join(expr.OpAdd, b.each(v, func(_ int, c expr.Node) expr.Node { return b.Mul(c, c) })...)
}

func (b *builder) choose(mask expr.Node, yes, no []expr.Node) []expr.Node {
	return b.each(yes, func(i int, n expr.Node) expr.Node { return b.Select(mask, n, no[i]) })
}

// stays holds where a move is no more than rounding.
func (b *builder) stays(from, to []expr.Node) expr.Node {
	return b.all(to, func(i int, x expr.Node) expr.Node {
		return b.atMost(b.Abs(b.Sub(x, from[i])), b.Mul(b.Const(2*epsilon), b.Abs(x)))
	})
}

// An exit is a reason to end a row, and where it holds.
type exit struct {
	why   int
	holds expr.Node
}

// An arrival is the driver's work at a proposed point.
type arrival struct {
	g         []expr.Node
	f, square expr.Node
	// refusals end the run short of the point, and stops end it there, each in the driver's order.
	refusals, stops []exit
	still           expr.Node
}

// arrive follows the driver at the point x of the turn's number.
func (b *builder) arrive(x []expr.Node) *arrival {
	a, size := &arrival{}, b.Const(1)
	a.g, a.f = b.measure(x)
	a.square = b.square(a.g)
	for _, c := range b.Inputs(b.start, b.dim) {
		size = b.Select(b.Less(size, b.Abs(c)), b.Abs(c), size)
	}
	limit := b.Mul(b.Const(descent.Reach), size)
	a.refusals = []exit{
		{noValue, b.not(b.all(x, func(_ int, c expr.Node) expr.Node { return b.Finite(c) }))},
		{outOfReach, b.not(b.all(x, func(_ int, c expr.Node) expr.Node { return b.atMost(b.Abs(c), limit) }))},
		{noValue, b.not(b.Finite(a.f))},
	}
	stays := b.and(b.stays(b.Inputs(b.final, b.dim), x), b.Less(b.Const(0), b.turn))
	a.still = b.and(stays, b.plus(b.Input(stillColumn), 1))
	a.stops = []exit{
		{level, b.or(b.Less(a.square, b.uniform(levelUniform)), b.all(a.g, func(_ int, c expr.Node) expr.Node { return b.isZero(c) }))},
		{unsure, b.not(b.all(a.g, func(_ int, c expr.Node) expr.Node { return b.Less(b.Abs(c), b.Const(1e300)) }))},
		{frozen, b.atMost(b.Const(float64(descent.Patience(b.dim))), a.still)},
	}
	return a
}

// conclude returns the columns that every loop has, after a turn that arrived at x, and where the row goes on.
// The last exits are faults in proposing the next point.
func (b *builder) conclude(x []expr.Node, a *arrival, last ...exit) (next []expr.Node, goes expr.Node) {
	exits := slices.Concat(a.refusals, a.stops, []exit{{spent, b.atMost(b.uniform(itersUniform), b.turn)}}, last)
	why := b.Const(0)
	for _, e := range slices.Backward(exits) {
		why = b.Select(e.holds, b.Const(float64(e.why)), why)
	}
	alive := b.isZero(b.Input(whyColumn))
	refused := a.refusals[0].holds
	for _, r := range a.refusals[1:] {
		refused = b.or(refused, r.holds)
	}
	arrived := b.and(alive, b.not(refused))
	why = b.Select(alive, why, b.Input(whyColumn))
	next = []expr.Node{whyColumn: why, stepsColumn: b.Select(arrived, b.turn, b.Input(stepsColumn)), stillColumn: a.still}
	return append(next, b.choose(arrived, x, b.Inputs(b.final, b.dim))...), b.isZero(why)
}

// blank returns a vector where a row goes on, and NaN elsewhere: an ended row must not wander into slow numbers.
func (b *builder) blank(goes expr.Node, v []expr.Node) []expr.Node {
	ended := b.not(goes)
	return b.each(v, func(_ int, c expr.Node) expr.Node { return b.or(c, ended) })
}

// compile finishes the loop, in which a turn takes about so many gradients' work.
func (b *builder) compile(host kernel.Host, r kernel.Routing, gradients int) *fused {
	b.work, r.Columns, r.Turns = gradients*b.land.size()+20, b.columns, 64
	if b.work < 80 {
		r.Turns = 256
	}
	b.Loop = kernel.NewLoop(host, b.Graph, r)
	return b.fused
}
