package teach

import (
	"math"
	"slices"

	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

func (f *fog) decorate(p *figure.Plot) {
	if f.walk.Over {
		p.Extras = append(p.Extras, f.drawRivals, f.drawWalk, f.nameAll)
		return
	}
	p.Hidden, p.Ground = true, f.drawFog
	p.Extras = append(p.Extras, f.drawAim, f.drawWalk, f.drawSlopes)
}

func place(s *figure.Sketch, x []float64) draw.Point { return s.At(x[0], x[1]) }

// inSight reports whether marks at a point would be seen. Those far outside are left out, as a canvas draws huge numbers badly.
func inSight(s *figure.Sketch, at draw.Point) bool { return s.Box().Grown(s.Px(80)).Contains(at) }

// drawFog is an even grey, with a clearing wherever the walker has measured.
func (f *fog) drawFog(s *figure.Sketch) {
	mist, clearing := s.Faint.Mix(s.Soft, 0.12), s.Paper
	if s.Dark {
		mist, clearing = s.Faint, s.Faint.Mix(s.Soft, 0.3)
	}
	s.Items.Shape(draw.Path{}.Box(s.Box()), draw.Style{Fill: mist})
	for radius := 64.0; radius > 20; radius -= 4 {
		var discs draw.Path
		for _, r := range f.readings {
			if at := place(s, r.X); inSight(s, at) {
				discs = discs.Circle(at, s.Px(radius))
			}
		}
		s.Items.Shape(discs, draw.Style{Fill: clearing.Faded(0.13)})
	}
}

func polyline(s *figure.Sketch, points [][]float64) draw.Path {
	pen := s.Pen()
	for i, x := range points {
		if pen.To(place(s, x)); i > 0 {
			s.Labels.Avoid(place(s, points[i-1]), place(s, x))
		}
	}
	return pen.Path
}

func (f *fog) path() [][]float64 { return append([][]float64{f.readings[0].X}, f.walk.Places...) }

func (f *fog) drawWalk(s *figure.Sketch) {
	s.Stroke(polyline(s, f.path()), s.Ink, 2, 0)
	for i, r := range f.readings {
		radius := s.Px(3.5)
		if i == len(f.readings)-1 {
			radius = s.Px(6)
		}
		if at := place(s, r.X); inSight(s, at) {
			s.Items.Shape(draw.Path{}.Circle(at, radius), draw.Style{Fill: s.Ink, Stroke: s.Paper, Width: s.Px(1.5)})
			s.Labels.Reserve(draw.Square(at, radius))
		}
	}
}

// drawSlopes gives each measurement an arrow the steepest way, across a piece of its level line. The newest is labelled first.
func (f *fog) drawSlopes(s *figure.Sketch) {
	steepest := 0.0
	for _, r := range f.readings {
		if r.Defined() {
			steepest = max(steepest, r.Slope())
		}
	}
	for i, r := range slices.Backward(f.readings) {
		at, color := place(s, r.X), s.Run(0)
		if !r.Defined() || r.Slope() == 0 || !inSight(s, at) {
			continue
		}
		if i < len(f.readings)-1 {
			color = color.Faded(0.6)
		}
		way := draw.Point{X: -f.sign * r.G[0] / r.Slope(), Y: f.sign * r.G[1] / r.Slope()}
		tip, across := at.Plus(s.Px(18+38*math.Sqrt(r.Slope()/steepest)), way), way.Turned()
		s.Stroke(draw.Path{}.Segment(at.Plus(-s.Px(20), across), at.Plus(s.Px(20), across)), s.Soft.Faded(0.7), 1, 0)
		s.Stroke(draw.Path{}.Segment(at.Plus(s.Px(6), way), tip.Plus(-s.Px(5), way)), color, 2.2, 0)
		s.Items.Shape(draw.Path{}.Head(tip, way, s.Px(10)), draw.Style{Fill: color})
		s.Labels.Avoid(at, tip)
		s.Label(numeral.Short(r.Slope()), s.Run(0), draw.Round(at, draw.Point{X: -way.X, Y: -way.Y})...)
	}
}

func (f *fog) drawAim(s *figure.Sketch) {
	to := f.destination()
	s.Stroke(polyline(s, [][]float64{f.here().X, to}), s.Run(1), 1.6, 4)
	if at := place(s, to); inSight(s, at) {
		s.Stroke(draw.Path{}.Circle(at, s.Px(7)), s.Run(1), 2, 0)
		s.Labels.Reserve(draw.Square(at, s.Px(8)))
	}
}

func (f *fog) drawRivals(s *figure.Sketch) {
	for i, r := range f.rivals {
		s.Stroke(polyline(s, r.Path), s.Run(i), 1.6, 0)
		for _, x := range r.Path[1:] {
			s.Dot(i, place(s, x), 3.2)
		}
	}
}

func (f *fog) nameAll(s *figure.Sketch) {
	name := func(text string, color draw.Color, path [][]float64) {
		var spots []draw.Spot
		for _, x := range slices.Backward(path) {
			spots = append(spots, draw.Round(place(s, x), draw.Point{X: 1})...)
		}
		s.Label(text, color, spots...)
	}
	name(say.T("You"), s.Ink, f.path())
	for i, r := range f.rivals {
		name(r.Label, s.Run(i), r.Path)
	}
}
