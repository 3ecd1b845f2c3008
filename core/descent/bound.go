package descent

import (
	"math"

	"thalweg/core/kernel"
)

// The bound rules maximise the guaranteed decrease α‖g‖‖p‖(cos θ − m(α)), where m(α)
// is the largest change of the gradient along the step, relative to ‖g‖. Each estimates m its own way.

// angle returns ‖g‖, ‖p‖ and cos θ.
func (l *line) angle() (g, p, cos float64) {
	g, p = Norm(l.here.g), Norm(l.p)
	return g, p, min(-l.slope/g/p, 1)
}

// take moves to the step that a bound gives, if it gives one.
func (l *line) take(alpha float64) (float64, reason) {
	if !(alpha > 0 && finite(alpha)) {
		return 0, noBound
	}
	l.moveTo(alpha)
	return alpha, underway
}

// boundLipschitz takes m(α) = Lα‖p‖/‖g‖, so α = ‖g‖ cos θ / (2L‖p‖).
type boundLipschitz struct{ lipschitz func() float64 }

func newBoundLipschitz(r *Rule, w *walker) stepper { return boundLipschitz{w.lipschitz(r.Number("L"))} }

func (b boundLipschitz) step(l *line) (float64, reason) {
	g, p, cos := l.angle()
	l.note("L", b.lipschitz())
	return l.take(g / p * cos / (2 * b.lipschitz()))
}

// boundHessian takes m(α) = α‖Hp‖/‖g‖, so α = ‖g‖ cos θ / (2‖Hp‖).
type boundHessian struct{ hp []float64 }

func newBoundHessian(_ *Rule, w *walker) stepper { return boundHessian{w.scratch()} }

func (b boundHessian) step(l *line) (float64, reason) {
	g, _, cos := l.angle()
	l.hessVec(l.here.x, l.p, b.hp)
	hp := Norm(b.hp)
	l.note("Hp", hp)
	return l.take(g * cos / (2 * hp))
}

// modelNames are what a formula for m may use, in the order of its program's inputs.
var modelNames = []string{"alpha", "L", "g", "p"}

// boundModel takes m from a formula, in which L is the curvature ‖y‖/‖s‖ seen
// over the last update, and lets α grow by a limited factor at each update.
type boundModel struct {
	m        *kernel.Program
	in, out  []float64
	growth   float64
	firstL   func() float64
	previous *memory
}

func newBoundModel(r *Rule, w *walker) stepper {
	m := r.Value("m")
	b := &boundModel{m: m.model, in: make([]float64, len(modelNames)), out: []float64{0}, growth: r.Number("growth")}
	if m.readsL {
		b.firstL, b.previous = w.lipschitz(0), newMemory(&w.line)
	}
	return b
}

func (b *boundModel) step(l *line) (float64, reason) {
	g, p, cos := l.angle()
	L := 0.0
	if b.previous != nil {
		s, y := b.previous.changes(l)
		if L = Norm(y) / Norm(s); l.k == 0 {
			L = b.firstL()
		} else if !finite(L) {
			return 0, frozen
		}
		b.previous.remember(l)
		l.note("L", L)
	}
	b.in[1], b.in[2], b.in[3] = L, g, p

	from, most := 1.0, math.Inf(1)
	if l.k > 0 {
		from, most = l.lastAlpha, b.growth*l.lastAlpha
	}
	alpha := b.maximise(l, cos, from, most)
	l.note("m", b.model(alpha))
	l.note("cap", most)
	return l.take(alpha)
}

func (b *boundModel) model(alpha float64) float64 {
	b.in[0] = alpha
	b.m.At(b.in, b.out)
	return b.out[0]
}

// maximise returns the α up to most with the best guarantee, searching outwards from a guess. It is 0 or +Inf if there is none.
func (b *boundModel) maximise(l *line, cos, alpha, most float64) float64 {
	gain := func(alpha float64) float64 {
		l.work++
		if v := alpha * (cos - b.model(alpha)); v > 0 {
			return v
		}
		return 0
	}
	for alpha > 0 && (gain(alpha) == 0 || gain(alpha/2) > gain(alpha)) {
		alpha /= 2
	}
	for alpha < most && gain(2*alpha) > gain(alpha) {
		if alpha *= 2; alpha > huge {
			return math.Inf(1)
		}
	}
	if alpha == 0 {
		return 0
	}
	return min(goldenMaximum(gain, alpha/2, 2*alpha), most)
}

// goldenMaximum finds the peak of a function that has one between lo and hi, to the precision that values allow.
func goldenMaximum(f func(float64) float64, lo, hi float64) float64 {
	const share = 1 / math.Phi
	left, right := hi-share*(hi-lo), lo+share*(hi-lo)
	atLeft, atRight := f(left), f(right)
	for range 40 {
		if atLeft >= atRight {
			hi, right, atRight = right, left, atLeft
			left = hi - share*(hi-lo)
			atLeft = f(left)
		} else {
			lo, left, atLeft = left, right, atRight
			right = lo + share*(hi-lo)
			atRight = f(right)
		}
	}
	return left
}
