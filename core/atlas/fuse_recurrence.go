package atlas

import (
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/recurrence"
)

// fuseRecurrence makes the loop of a rule that is written as text.
func fuseRecurrence(host kernel.Host, land *landscape, program *recurrence.Program, parameters int, varying []bool) *fused {
	size := program.StateSize(land.dim)
	b := recurrent{newBuilder(land, size, parameters, varying), program}
	x, state := b.Inputs(b.x, b.dim), b.Inputs(b.x+b.dim, size)

	a := b.arrive(x)
	update, ahead := b.update(x, state, a.g, a.f, b.plus(b.turn, 1))
	var faults []exit
	for _, at := range ahead {
		faults = append(faults, exit{unsure, b.not(b.Finite(b.square(at.x)))}, exit{noValue, b.not(b.Finite(at.f))})
	}
	next, goes := b.conclude(x, a, faults...)
	r := kernel.Routing{Turn: kernel.Stage{Next: slices.Concat(next, b.blank(goes, update.X), update.State)}, Span: 1}

	// A leap pays where the tests of a turn are a large part of it.
	if work := (1 + len(ahead)) * land.size(); work < 400 {
		if r.Span = 8; work > 100 {
			r.Span = 4
		}
		r.Leap, r.When = b.leap(x, state, r.Span), b.atMost(b.plus(b.turn, r.Span), b.uniform(itersUniform))
		if work < 60 && size <= b.dim {
			r.Dash = b.dash(x, state, r.Span)
		}
	}
	return b.compile(host, r, 1+len(ahead))
}

type recurrent struct {
	*builder
	program *recurrence.Program
}

// A lookout is a point at which a text asked for the gradient.
type lookout struct {
	x []expr.Node
	f expr.Node
}

// update applies the text as update number k.
func (b recurrent) update(x, state, g []expr.Node, f, k expr.Node) (u recurrence.Update, ahead []lookout) {
	u = b.program.Unroll(b.Graph, recurrence.Operands{
		X: b.opaque(x), State: b.opaque(state), G: g, F: f, K: k, Settings: b.given,
		P: b.each(g, func(_ int, c expr.Node) expr.Node { return b.Neg(c) }),
		Gradient: func(at []expr.Node) []expr.Node {
			g, f := b.measure(at)
			ahead = append(ahead, lookout{at, f})
			return g
		},
	})
	return u, ahead
}

// A flight is several turns with none of the driver's tests between them.
type flight struct {
	x, state, last []expr.Node // The next point and state, and the last point arrived at.
	first, square  expr.Node   // Of the gradient at the first point, and there.
	// moves holds where that is beyond the tolerance, and steps is the number of that point.
	moves, steps expr.Node
	// calm holds where no run could have ended on the way, and strides where the last move was more than rounding.
	calm, strides expr.Node
}

// fly makes a flight. On one that lands, a gradient may come within the tolerance, and from there on the row's point stays as it is.
func (b recurrent) fly(x, state []expr.Node, span int, lands bool) flight {
	// Sums stand for their terms: if one is tame or finite, so was each.
	sizes, values := b.Const(0), b.Const(0)
	var before []expr.Node
	f := flight{x: x, state: state, steps: b.turn}
	for j := range span {
		if !lands {
			f.steps = b.plus(b.turn, j)
		} else if j > 0 {
			f.steps = b.Add(f.steps, b.and(f.moves, b.Const(1)))
		}
		g, value := b.measure(f.x)
		if f.square = b.square(g); j == 0 {
			f.first = f.square
		}
		f.moves = b.atMost(b.uniform(goUniform), f.square)
		update, ahead := b.update(f.x, f.state, g, value, b.plus(b.turn, j+1))
		for _, at := range append(ahead, lookout{f.x, b.Add(value, f.square)}) {
			if sizes = b.Add(sizes, b.square(b.opaque(at.x))); !b.land.finite {
				values = b.Add(values, at.f)
			}
		}
		if lands {
			update.X = b.hold(f.moves, f.x, update.X)
		} else {
			sizes = b.or(sizes, b.Less(f.square, b.uniform(goUniform))) // A mask that holds is a NaN.
		}
		before, f.last, f.x, f.state = f.last, f.x, update.X, update.State
	}
	f.strides = b.not(b.stays(before, f.last))
	f.calm = b.and(
		b.Less(sizes, b.Const(tame*tame)), b.Less(b.Abs(values), b.Const(math.Inf(1))),
		b.Less(b.Input(stillColumn), b.Const(float64(descent.Patience(b.dim)-span))))
	return f
}

// dash is a flight of rows that all go on to its end.
func (b recurrent) dash(x, state []expr.Node, span int) *kernel.Stage {
	f := b.fly(x, state, span, false)
	// A gradient that shrinks as much again would spoil the next dash.
	wary := b.Less(b.Mul(f.square, f.square), b.Mul(f.first, b.Mul(b.Const(8), b.uniform(goUniform))))
	next := []expr.Node{whyColumn: b.and(wary, b.Const(math.Copysign(0, -1))), stepsColumn: f.steps, stillColumn: b.Const(0)}
	return &kernel.Stage{Next: slices.Concat(next, f.last, f.x, f.state), Test: b.and(f.calm, f.strides)}
}

// leap is a flight of any rows, some of which may come to level ground.
func (b recurrent) leap(x, state []expr.Node, span int) *kernel.Stage {
	f := b.fly(x, state, span, true)
	alive := b.isZero(b.Input(whyColumn))
	next := []expr.Node{
		whyColumn:   b.Select(alive, b.and(b.not(f.moves), b.Const(level)), b.Input(whyColumn)),
		stepsColumn: b.Select(alive, f.steps, b.Input(stepsColumn)),
		stillColumn: b.Const(0),
	}
	return &kernel.Stage{
		Next: slices.Concat(next, b.choose(alive, f.last, b.Inputs(b.final, b.dim)), f.x, f.state),
		Test: b.or(b.not(alive), b.and(f.calm, b.or(b.and(f.moves, f.strides), b.Less(f.square, b.uniform(levelUniform))))),
	}
}

// hold returns the next point where a row moves, and the present one elsewhere.
// Most rules add a step to the point, and to clear that is a third of the work of choosing.
func (b recurrent) hold(moves expr.Node, x, next []expr.Node) []expr.Node {
	from := b.opaque(x)
	return b.each(next, func(i int, n expr.Node) expr.Node {
		t := b.Term(n)
		if t.Op != expr.OpAdd && t.Op != expr.OpSub || t.Args[0] != from[i] {
			return b.Select(moves, n, x[i])
		}
		if step := b.Term(t.Args[1]); t.Op == expr.OpAdd && step.Op == expr.OpMul && b.Term(step.Args[1]).Op == expr.OpNeg {
			return b.Sub(from[i], b.and(moves, b.Mul(step.Args[0], b.Term(step.Args[1]).Args[0]))) // x + αp, with p = −g.
		}
		return b.Apply(t.Op, from[i], b.and(moves, t.Args[1]))
	})
}
