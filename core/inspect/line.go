// Package inspect explains one update of a run: the line that it moved along,
// the steps that would have been acceptable, the decrease that was guaranteed,
// and the rule's formula with its numbers. It also gives the rates that theory
// promises on a quadratic, and thins a long history for a chart.
//
// Everything on a [Line] is in terms of the function being minimised, which is −f under ascent.
package inspect

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
)

// blur is the share of |f| below which a difference of two values is mostly rounding.
const blur = 256 * 0x1p-52

// A Point is the line at one step size.
type Point struct {
	Alpha float64
	// Rise is φ(α) − φ(0), and Slope is φ′(α). Both are NaN where f has no value.
	Rise, Slope float64
	// Change is ‖∇f(x + αp) − g‖ / ‖g‖.
	Change float64
}

// A Line is φ(α) = f(x + αp) along one update.
type Line struct {
	X, P []float64
	// Alpha is the step that the rule proposed, or 0 if it found none.
	Alpha float64
	// Sign is −1 under ascent, and Height is φ(0).
	Sign, Height float64
	// Slope is φ′(0), and Seen is the same from the gradient that the rule saw.
	Slope, Seen float64
	// Allowance is how far above φ(0) Armijo's line starts: 0 unless the search is non-monotone.
	Allowance float64
	// NormG and NormP are ‖g‖ and ‖p‖.
	NormG, NormP float64

	f descent.Objective
	// On a quadratic, p·Hp and ‖Hp‖ give the whole line, whatever its size.
	curvature, bend float64
	g, x, moved     []float64
}

// NewLine returns the line of a step, or nil if the step has no direction.
func NewLine(p descent.Problem, s *descent.Step) *Line {
	n, sign := len(s.X), p.Sign()
	l := &Line{X: s.X, P: s.P, Sign: sign, Height: sign * s.F, Allowance: sign * (s.Level - s.F), f: p.F}
	if l.NormP = descent.Norm(s.P); !(l.NormP > 0 && finite(l.NormP) && finite(s.F)) {
		return nil
	}
	if s.Proposed {
		l.Alpha = s.Alpha
	}
	if l.Alpha < 0 { // A student's rule may step backwards.
		l.Alpha, l.P = -l.Alpha, floats.ScaleTo(make([]float64, n), -1, s.P)
	}
	l.g, l.moved = make([]float64, n), make([]float64, n)
	p.F.Gradient(s.X, l.g)
	l.NormG, l.Slope, l.Seen = descent.Norm(l.g), sign*floats.Dot(l.g, l.P), sign*floats.Dot(s.G, l.P)
	if !finite(l.Slope) || !finite(l.Seen) {
		return nil
	}
	if p.F.Quadratic() {
		p.F.HessVec(s.X, l.P, l.moved)
		l.curvature, l.bend = sign*floats.Dot(l.P, l.moved), descent.Norm(l.moved)
	} else {
		l.x = make([]float64, n)
	}
	return l
}

// Quadratic reports whether φ is known to be a parabola, so that a point on it costs nothing.
func (l *Line) Quadratic() bool { return l.x == nil }

// Descends reports whether the line leads downhill, as far as the rule could tell.
func (l *Line) Descends() bool { return l.Seen < 0 }

// Landing returns x + αp.
func (l *Line) Landing(alpha float64) []float64 {
	return floats.AddScaledTo(make([]float64, len(l.X)), l.X, alpha, l.P)
}

// At measures the line. A rise that the rounding of f would hide is taken from the slopes.
func (l *Line) At(alpha float64) Point {
	if l.Quadratic() {
		return Point{alpha, alpha * (l.Slope + alpha*l.curvature/2), l.Slope + alpha*l.curvature, alpha * l.bend / l.NormG}
	}
	floats.AddScaledTo(l.x, l.X, alpha, l.P)
	rise := l.Sign*l.f.Gradient(l.x, l.moved) - l.Height
	if math.IsNaN(rise) {
		return Point{alpha, rise, rise, rise}
	}
	slope := l.Sign * floats.Dot(l.moved, l.P)
	if trapezoid := alpha * (l.Slope + slope) / 2; l.Blurred(rise) && l.Blurred(trapezoid) {
		rise = trapezoid
	}
	floats.Sub(l.moved, l.g)
	return Point{alpha, rise, slope, descent.Norm(l.moved) / l.NormG}
}

// Blurred reports whether a change in f of this size is lost in the rounding of f.
func (l *Line) Blurred(change float64) bool { return math.Abs(change) <= blur*math.Abs(l.Height) }

// Value returns f at a point of the line, as the scene states f.
func (l *Line) Value(at Point) float64 { return l.Sign * (l.Height + at.Rise) }

// Judge returns the first condition that a point fails.
func (l *Line) Judge(c descent.Conditions, at Point) descent.Fault {
	c.Approximate = false
	return c.Judge(descent.Sample{Phi: l.Allowance, Slope: l.Seen}, descent.Sample{Alpha: at.Alpha, Phi: at.Rise, Slope: at.Slope})
}

// Armijo returns the height of Armijo's line over φ(0).
func (l *Line) Armijo(c descent.Conditions, alpha float64) float64 {
	return l.Allowance + c.C1*alpha*l.Seen
}

// Cos is cos θ, for the angle θ between p and −g.
func (l *Line) Cos() float64 { return max(-1, min(1, -l.Slope/l.NormG/l.NormP)) }

// Guaranteed returns the decrease α‖g‖‖p‖(cos θ − m) that a step is sure of, given m(α).
func (l *Line) Guaranteed(alpha, m float64) float64 {
	return alpha * l.NormP * l.NormG * (l.Cos() - m)
}

// M returns m(α), the largest relative change of the gradient along a step, from
// so many samples and a closer look at the highest. It is NaN if f has no value somewhere on the way.
func (l *Line) M(alpha float64, samples int) float64 {
	if l.Quadratic() {
		return l.At(alpha).Change
	}
	most, lo, hi := 0.0, 0.0, alpha
	for range 3 {
		changes := make([]float64, samples+1)
		for i := range changes {
			changes[i] = l.At(lo + (hi-lo)*float64(i)/float64(samples)).Change
		}
		if most = max(most, slices.Max(changes)); math.IsNaN(most) {
			break
		}
		gap := (hi - lo) / float64(samples)
		peak := lo + gap*float64(floats.MaxIdx(changes))
		lo, hi, samples = max(0, peak-gap), min(alpha, peak+gap), min(samples, 16)
	}
	return most
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
