package study

import (
	"math"

	"thalweg/core/descent"
	"thalweg/core/field"
)

// fitView returns a view that shows the start and the runs' descent. It
// follows an uphill leap or a diverging run only a little way.
func (s *Study) fitView(plane *Plane) field.Rect {
	x, y := plane.Project(s.Scene.X0)
	core := field.Around(x, y, 0, 0)
	var strays []field.Point
	for _, run := range s.Runs {
		sign, values, diverged := run.Problem().Sign(), run.Values(), run.Outcome().Status == descent.Diverged
		for k := range Sampled(run, 300) {
			switch x, y := plane.Project(run.Iterate(k)); {
			case diverged && k > 8:
			case diverged || sign*values[k] > sign*values[0] || max(math.Abs(x), math.Abs(y)) > 1e50:
				strays = append(strays, field.Point{X: x, Y: y})
			default:
				core = core.Including(x, y)
			}
		}
	}
	usual := min(max(1, math.Abs(x), math.Abs(y)), 1e50)
	if best := s.Optimum(); best != nil && best.Global {
		if x, y := plane.Project(best.X); field.Around(0, 0, 10*usual, 10*usual).Contains(x, y) {
			core = core.Including(x, y)
		}
	}
	w, h := core.Size()
	if x, y := core.Centre(); ownScales(s.Problem, core) && w > 1e-9*math.Abs(x) && h > 1e-9*math.Abs(y) {
		return field.Around(x, y, 1.7*w, 1.7*h).Rounded()
	}
	size := max(w, h)
	if size <= 1e-9*usual {
		x, y = max(-usual, min(x, usual)), max(-usual, min(y, usual))
		core, size = field.Around(x/2, y/2, 2*usual, 2*usual), 2*usual
	}
	x, y = core.Centre()
	w, h = core.Size()
	near := field.Around(x, y, w+1.2*size, h+1.2*size)
	for _, p := range strays {
		if near.Contains(p.X, p.Y) {
			core = core.Including(p.X, p.Y)
		}
	}
	x, y = core.Centre()
	w, h = core.Size()
	view := field.Around(x, y, w+0.45*size, h+0.45*size)
	if s.Dim() == 1 {
		view = s.curveView(field.Around(x, 0, w+1.2*size, 0))
	}
	return view.Rounded()
}

// ownScales reports whether a view keeps its shape, and is not widened to one scale.
// The unknowns of a fit have units of their own, in which its valley may be a hair wide.
func ownScales(p Problem, view field.Rect) bool {
	_, fit := p.Objective().(descent.Fit)
	w, h := view.Size()
	return fit && p.Objective().Dim() > 1 && max(w, h) > 8*min(w, h)
}

// curveView gives a view of one variable the range of values that shows its curve and its start.
func (s *Study) curveView(view field.Rect) field.Rect {
	view.YMin, view.YMax = math.Inf(-1), math.Inf(1)
	low, high, ok := field.Range(field.Curve(s.Problem.Surface(Plane{}), view, 200))
	if !ok || max(-low, high) > 1e50 {
		low, high = -1, 1
	}
	// A steep wall beyond the runs must not flatten what they cross.
	if f := s.Problem.Objective().Value(s.Scene.X0); math.Abs(f) < 1e50 {
		low, high = min(low, f), max(high, f)
		if rise := f - low; s.Scene.Goal == "min" && rise > (high-low)*1e-4 {
			high = min(high, f+1.5*rise)
		}
	}
	margin := (high - low) * 0.12
	if margin <= 1e-14*math.Abs(high) {
		margin = max(1, math.Abs(high)/10)
	}
	view.YMin, view.YMax = low-margin, high+margin
	return view
}
