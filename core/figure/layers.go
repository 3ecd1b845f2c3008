package figure

import (
	"math"

	"thalweg/core/field"
	"thalweg/core/figure/draw"
	"thalweg/core/say"
)

// arrows draws the steepest direction on a lattice. A longer arrow is a steeper slope, by its square root.
func (p *Plot) arrows(s *Sketch) (items draw.List) {
	const mostWork = 2e8 // Operations. A dear function gets fewer arrows.
	box := s.Box()
	gap := max(s.Px(38), min(box.Height()/4, math.Sqrt(box.Width()*box.Height()*4*float64(p.Study.Problem.Cost())/mostWork)))
	var places []draw.Point
	var points []field.Point
	for y := box.Top + gap/2; y < box.Bottom; y += gap {
		for x := box.Left + gap/2; x < box.Right; x += gap {
			places = append(places, draw.Point{X: x, Y: y})
			points = append(points, field.Point{X: s.X.Value(x), Y: s.Y.Value(y)})
		}
	}
	slopes := field.Slopes(p.Study.Surface, points, (s.X.Max-s.X.Min)/box.Width()/4)
	sign, logs, count := 1.0, 0.0, 0.0
	if p.Study.Scene.Goal == "max" {
		sign = -1
	}
	for _, g := range slopes {
		if l := math.Log(math.Hypot(g.X, g.Y)); l-l == 0 {
			logs, count = logs+l, count+1
		}
	}
	usual := math.Exp(logs / count)
	var shafts, heads draw.Path
	for i, g := range slopes {
		way := draw.Point{X: -sign * g.X, Y: sign * g.Y * p.Study.Stretch()}.Unit()
		if way == (draw.Point{}) {
			continue
		}
		half := s.Px(38) * max(0.08, min(0.42, 0.26*math.Sqrt(math.Hypot(g.X, g.Y)/usual)))
		shafts = shafts.Segment(places[i].Plus(-half, way), places[i].Plus(half-s.Px(3), way))
		heads = heads.Head(places[i].Plus(half, way), way, s.Px(5))
	}
	items.Shape(shafts, draw.Style{Stroke: s.Soft.Faded(0.7), Width: s.Px(1)})
	items.Shape(heads, draw.Style{Fill: s.Soft.Faded(0.7)})
	return items
}

// flow draws the path that steps of no length would take.
func (p *Plot) flow(s *Sketch) {
	points, pen := p.Study.Flow(), s.Pen()
	var spots []draw.Spot
	for i, q := range points {
		at := s.At(q.X, q.Y)
		if p.Study.Dim() == 1 {
			at = p.place(s, []float64{q.X})
		}
		pen.To(at)
		if i > len(points)/4 && i%(1+len(points)/8) == 0 {
			spots = append(spots, draw.Round(at, draw.Point{X: 1})...)
		}
	}
	s.Stroke(pen.Path, s.Ink.Faded(0.8), 1.5, 4)
	s.Label(say.T("gradient flow"), s.Ink, spots...)
}
