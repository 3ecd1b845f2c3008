package study

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
	"thalweg/core/field"
)

// Flow returns the path of x′ = −∇f from the start, projected on the plane:
// where steps of no length would go. It is integrated by Heun's method, with
// the step chosen from Euler's error, and stops short if that takes too long.
func (s *Study) Flow() []field.Point {
	if s.flow.points != nil && s.flow.view == s.View && s.flow.plane.equal(&s.Plane) {
		return s.flow.points
	}
	f, sign := s.Problem.Objective(), s.problem().Sign()
	width, _ := s.View.Size()
	x := slices.Clone(s.Scene.X0)
	g, ahead, change := make([]float64, len(x)), make([]float64, len(x)), make([]float64, len(x))
	var points []field.Point
	visit := func() bool {
		u, v := s.Plane.Project(x)
		value := f.Gradient(x, g)
		points = append(points, field.Point{X: u, Y: v})
		return value-value == 0
	}
	defined := visit()
	first := descent.Norm(g)
	h := width / 1000 / first
	for work := 0; defined && work < atOnce && descent.Norm(g) > 1e-7*first; work += 2*s.Problem.Cost() + 200 {
		h = min(h, width/100/descent.Norm(g))
		copy(ahead, x)
		floats.AddScaled(ahead, -sign*h, g)
		f.Gradient(ahead, change)
		floats.AddScaled(change, -1, g)
		if !(h*descent.Norm(change) < width/20_000) {
			h /= 2
			continue
		}
		floats.AddScaled(ahead, -sign*h/2, change)
		x, ahead, h = ahead, x, h*1.1
		defined = visit()
	}
	s.flow.points, s.flow.view, s.flow.plane = points, s.View, s.Plane
	return points
}
