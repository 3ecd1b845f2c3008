package session

import (
	"math"

	"thalweg/core/engine"
	"thalweg/core/field"
	"thalweg/core/figure/draw"
	"thalweg/core/scene"
)

// carry pans and zooms so that the ground stays under the pointers.
func (s *Session) carry() {
	g := &s.plot
	from, to, factor := g.from[0].At, g.down[0].At, 1.0
	if len(g.down) > 1 {
		factor = max(1, from.To(g.from[1].At).Length()) / max(1, to.To(g.down[1].At).Length())
		from, to = from.Plus(0.5, from.To(g.from[1].At)), to.Plus(0.5, to.To(g.down[1].At))
	}
	s.setView(g.axes, from, to, factor, Dragged)
}

// setView asks for the view in which what is at one pixel of some axes is at another, and that is wider by a factor.
func (s *Session) setView(axes draw.Axes, from, to draw.Point, factor float64, manner Manner) {
	const (
		finest = 1e-12 // Of the distance from the origin: any narrower and a pixel would hold too few floats.
		least  = 1e-100
	)
	x, y := axes.Value(from)
	w, h := axes.X.Max-axes.X.Min, axes.Y.Max-axes.Y.Min
	factor = max(factor, min(1, max(least, finest*math.Abs(x))/w), min(1, max(least, finest*math.Abs(y))/h))
	toX, toY := axes.Value(to)
	round := func(v, size float64) float64 { return field.RoundTo(v, size*factor/20_000) }
	view := field.Rect{
		XMin: round(x+(axes.X.Min-toX)*factor, w), XMax: round(x+(axes.X.Max-toX)*factor, w),
		YMin: round(y+(axes.Y.Min-toY)*factor, h), YMax: round(y+(axes.Y.Max-toY)*factor, h),
	}
	if max(-view.XMin, view.XMax, -view.YMin, view.YMax) < scene.MaxExtent && view.XMin < view.XMax && view.YMin < view.YMax && !s.Scene.Locks("view") {
		s.plot.view = view
		s.Change(engine.SetView, scene.List(view.Slice(), ","), manner)
	}
}

// axes are those that the plot will have when the engine has caught up.
func (s *Session) axes() (axes draw.Axes, ok bool) {
	picture, v := s.Pictures[engine.PlotKey], s.plot.view
	if picture == nil {
		return axes, false
	}
	return draw.NewAxes(picture.Axes.Box(), v.XMin, v.XMax, v.YMin, v.YMax), true
}

// Zoom widens the view by a factor about a pixel. Given none, it closes in on the selected iterate if that is in view, or else on the middle.
func (s *Session) Zoom(about *draw.Point, factor float64) {
	axes, ok := s.axes()
	if !ok {
		return
	}
	at := axes.Box().Centre()
	if about != nil && !s.Status.Orbits {
		at = *about
	} else if selected := s.Pictures[engine.PlotKey].Selected; selected != nil && s.Focus.Step > 0 && !s.Status.Orbits {
		at = *selected
	}
	s.setView(axes, at, at, factor, Dragged)
}

// Nudge moves the start by some pixels, as the arrow keys do. With pan it moves the view, and on a surface it turns that.
func (s *Session) Nudge(by draw.Point, pan bool) {
	axes, ok := s.axes()
	switch {
	case !ok:
	case pan:
		s.setView(axes, axes.Box().Centre().Plus(4, by), axes.Box().Centre(), 1, Dragged)
	case s.Status.Orbits:
		s.orbit(draw.Point{X: 2 * by.X, Y: 2 * by.Y})
	default:
		x, y := axes.Value(axes.Box().Centre().Plus(1, by))
		midX, midY := axes.Value(axes.Box().Centre())
		s.Change(engine.NudgeStart, scene.List([]float64{x - midX, y - midY}, ","), Nudged)
	}
}

func (s *Session) orbit(by draw.Point) {
	s.Change(engine.Orbit, scene.List([]float64{by.X, by.Y}, ","), Nudged)
}
