package atlas

import (
	"slices"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/kernel"
)

// The search is left to the driver below this step, which it reaches in fewer trials than the driver allows.
const (
	leastTrial = 1e-200
	mostShrink = 0.9
	mostTrial  = 1e20
)

// armijoSettings returns those of a rule that [fuseArmijo] can stand for, or nil.
func armijoSettings(rule *descent.Rule) []float64 {
	if alpha0, shrink := rule.Number("alpha0"), rule.Number("shrink"); rule.Is("armijo") && alpha0 <= mostTrial && shrink <= mostShrink {
		return []float64{alpha0, shrink, rule.Number("c1")}
	}
	return nil
}

// fuseArmijo makes the loop of backtracking along −g. Its inner stage is one trial.
// The column of the point holds the gradient, since every trial starts from the last good iterate.
func fuseArmijo(host kernel.Host, land *landscape, parameters int, varying []bool) *fused {
	b := newBuilder(land, 5, parameters, varying)
	alpha0, shrink, c1 := b.given[0], b.given[1], b.given[2]
	here, g, own := b.Inputs(b.final, b.dim), b.Inputs(b.x, b.dim), b.Inputs(b.x+b.dim, 5)
	alpha, f, square, idle, idleNorm := own[0], own[1], own[2], own[3], own[4]
	first, alive := b.isZero(b.turn), b.isZero(b.Input(whyColumn))

	// Before the first turn α is 0, so there is no trial and the point is the start.
	x := b.each(here, func(i int, c expr.Node) expr.Node { return b.Sub(c, b.Mul(alpha, g[i])) })
	a := b.arrive(x)
	tries := b.and(alive, b.Less(b.Const(leastTrial), alpha))
	again := b.and(tries, b.not(b.atMost(a.f, b.Sub(f, b.Mul(b.Mul(c1, alpha), square)))))
	inner := &kernel.Stage{Next: slices.Repeat([]expr.Node{expr.None}, b.x+b.dim+1), Test: again}
	inner.Next[b.x+b.dim] = b.Select(again, b.Mul(alpha, shrink), alpha)

	unmoved := b.all(x, func(i int, c expr.Node) expr.Node { return b.Equal(c, here[i]) })
	a.refusals = append([]exit{{frozen, b.and(b.not(first), unmoved)}, {unsure, b.not(b.or(first, tries))}}, a.refusals...)
	norm := b.Sqrt(a.square)
	progress := b.or(b.Less(b.Mul(b.Const(4*epsilon), b.Abs(f)), b.Abs(b.Sub(a.f, f))), b.Less(norm, idleNorm), b.atMost(b.turn, b.Const(1)))
	idle = b.and(b.not(progress), b.plus(idle, 1))
	a.stops = append(a.stops,
		exit{unsure, b.not(b.and(b.Less(b.Const(1e-280), a.square), b.Less(a.square, b.Const(1e280))))},
		exit{frozen, b.atMost(b.Const(float64(descent.Patience(b.dim))), idle)})
	next, goes := b.conclude(x, a)
	next = slices.Concat(next, b.blank(goes, a.g), []expr.Node{alpha0, a.f, a.square, idle, b.Select(progress, norm, idleNorm)})
	return b.compile(host, kernel.Routing{Inner: inner, Turn: kernel.Stage{Next: next}, Span: 1}, 6)
}
