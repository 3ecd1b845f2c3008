package figure

import (
	"math"

	"thalweg/core/field"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

// selection rings the selected iterate, and draws its level line with the steepest direction square to that.
// It returns its place, if that is in view.
func (p *Plot) selection(s *Sketch) *draw.Point {
	st := p.Study
	if p.Run >= len(st.Runs) {
		return nil
	}
	run := st.Runs[p.Run]
	k := min(p.Step, run.Steps())
	x, at := run.Iterate(k), p.iterate(s, p.Run, k)
	if !s.Box().Contains(at) {
		return nil
	}
	if k < run.Steps() {
		pen := s.Pen()
		pen.To(at)
		pen.To(p.iterate(s, p.Run, k+1))
		s.Stroke(pen.Path, s.Run(p.Run), 3.2, 0)
	}
	g, sign := make([]float64, len(x)), run.Problem().Sign()
	st.Problem.Objective().Gradient(x, g)
	gx, gy := st.Plane.Project(g)
	down := draw.Point{X: -sign * gx, Y: sign * gy * st.Stretch()}.Unit()
	switch {
	case len(x) == 1:
		tangent := draw.Point{X: s.Box().Width() / (s.X.Max - s.X.Min), Y: -gx * s.Box().Height() / (s.Y.Max - s.Y.Min)}.Unit()
		s.Stroke(draw.Path{}.Segment(at.Plus(-s.Px(50), tangent), at.Plus(s.Px(50), tangent)), s.Ink.Faded(0.7), 1.2, 0)
	case down != draw.Point{} && st.Stretch() == 1: // A stretched picture keeps no right angle.
		p.levelLine(s, x, at, down)
	}
	if down != (draw.Point{}) {
		steepest(s, at, down, sign)
	}
	if k > 0 {
		s.Items.Shape(draw.Path{}.Circle(at, s.Px(7.5)), draw.Style{Stroke: s.Ink, Width: s.Px(1.4)})
		s.Dot(p.Run, at, 4.2)
	}
	return &at
}

func (p *Plot) levelLine(s *Sketch, x []float64, at, down draw.Point) {
	var from field.Point
	from.X, from.Y = p.Study.Plane.Project(x)
	pixel := (s.X.Max - s.X.Min) / s.Box().Width()
	const stride = 5 // Pixels.
	pen := s.Pen()
	if p.Study.Problem.Cost() < 100_000 { // It takes some two hundred values.
		for _, side := range field.Arc(p.Study.Surface, from, s.Px(stride)*pixel, 12) {
			pen.Lift()
			for _, q := range side {
				pen.To(s.At(q.X, q.Y))
			}
			s.Labels.Avoid(at, s.At(side[len(side)-1].X, side[len(side)-1].Y))
		}
	}
	if size, along := s.Px(17), down.Turned(); len(pen.Path) > 0 {
		pen.Path = pen.Path.Move(at.Plus(size, down)).Line(at.Plus(size, down).Plus(size, along)).Line(at.Plus(size, along))
	}
	s.Stroke(pen.Path, s.Ink.Faded(0.6), 1.1, 0)
}

// steepest draws an arrow of a fixed length, since only its direction is to the plot's scale.
func steepest(s *Sketch, at, down draw.Point, sign float64) {
	tip := at.Plus(s.Px(66), down)
	s.Stroke(draw.Path{}.Segment(at, tip.Plus(-s.Px(6), down)), s.Ink, 1.5, 0)
	s.Items.Shape(draw.Path{}.Head(tip, down, s.Px(11)), draw.Style{Fill: s.Ink})
	s.Labels.Avoid(at, tip)
	s.Labels.Reserve(draw.Square(tip.Plus(-s.Px(5), down), s.Px(3)))
	name := "−∇f"
	if sign < 0 {
		name = "∇f"
	}
	s.Label(name, s.Ink, draw.Round(tip.Plus(-s.Px(5), down), down.Turned())...)
}

// start draws the start, as a handle unless it is locked, and returns its place if it can be dragged.
func (p *Plot) start(s *Sketch, at draw.Point) *draw.Point {
	if !s.Box().Contains(at) {
		return nil
	}
	style, around := draw.Style{Fill: s.Paper, Stroke: s.Ink, Width: s.Px(1.6)}, draw.Round(at, draw.Point{X: 1, Y: -1})
	name := s.Text(say.T("start"), LabelSize, s.Ink)
	name.Halo = s.Paper.Faded(0.75)
	if p.Study.Scene.Locks("start") {
		s.Items.Shape(draw.Path{}.Circle(at, s.Px(5)), style)
		s.Labels.Beside(name, s.Px(17), around...)
		return nil
	}
	s.Items.Shape(draw.Path{}.Circle(at, s.Px(15)), draw.Style{Fill: s.Ink.Faded(0.12)})
	s.Items.Shape(draw.Path{}.Circle(at, s.Px(10.5)), style)
	var arrows draw.Path
	for i := range 4 {
		sin, cos := math.Sincos(float64(i) * math.Pi / 2)
		way := draw.Point{X: cos, Y: sin}
		base := at.Plus(s.Px(4), way)
		arrows = arrows.Polygon(at.Plus(s.Px(7.6), way), base.Plus(s.Px(2.6), way.Turned()), base.Plus(-s.Px(2.6), way.Turned()))
	}
	s.Items.Shape(arrows.Circle(at, s.Px(1.4)), draw.Style{Fill: s.Ink})
	name.String = say.T("start: drag me")
	s.Labels.Beside(name, s.Px(17), around...)
	return &at
}

func (p *Plot) hover(s *Sketch) {
	h := p.Hover
	if h == nil || h.Run >= len(p.Study.Runs) || h.Step > p.Study.Runs[h.Run].Steps() {
		return
	}
	run := p.Study.Runs[h.Run]
	if at := p.iterate(s, h.Run, h.Step); s.Box().Contains(at) {
		s.Items.Shape(draw.Path{}.Circle(at, s.Px(7.5)), draw.Style{Stroke: s.Run(h.Run), Width: s.Px(2)})
		text := s.Text("k = "+numeral.Count(h.Step)+"   f = "+numeral.Digits(run.Values()[h.Step], 4), LabelSize, s.Ink)
		text.Halo = s.Paper
		s.Labels.Beside(text, s.Px(16), draw.Round(at, draw.Point{X: 1, Y: -1})...)
	}
}
