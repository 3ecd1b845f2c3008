package session

import (
	"math"
	"slices"
	"strconv"

	"thalweg/core/engine"
	"thalweg/core/field"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
	"thalweg/core/scene"
)

// A Pointer is a mouse, a pen or a finger on a figure.
type Pointer struct {
	ID     int
	Figure string // Its key.
	At     draw.Point
	Touch  bool
}

// reach is how near, in pixels, a pointer must be to take something.
func (p Pointer) reach() float64 {
	if p.Touch {
		return 26
	}
	return 14
}

type gestures struct {
	// down holds the pointers that are pressed, and from where each was when the gesture last changed.
	down, from []Pointer
	axes       draw.Axes   // At that moment.
	grip       *draw.Point // From the pointer to the start, if that is what it holds.
	moved      bool
	// view is the last one asked for, which the engine may not have seen yet.
	view field.Rect
}

// Grips reports whether a press here would drag something other than the view.
func (s *Session) Grips(p Pointer) bool {
	if p.Figure != engine.PlotKey {
		b := s.Block(p.Figure)
		return b != nil && b.Drags
	}
	picture := s.Pictures[p.Figure]
	return picture != nil && picture.Handle != nil && picture.Handle.Near(p.At, p.reach()+4)
}

// Press begins a gesture, or adds a finger to one.
func (s *Session) Press(p Pointer) {
	g, picture := &s.plot, s.Pictures[p.Figure]
	if picture == nil {
		return
	}
	g.down = append(slices.DeleteFunc(g.down, func(q Pointer) bool { return q.ID == p.ID || q.Figure != p.Figure }), p)
	g.from, g.axes, g.grip, g.moved = slices.Clone(g.down), picture.Axes, nil, len(g.down) > 1
	switch {
	case !s.Grips(p) || len(g.down) > 1:
	case p.Figure == engine.PlotKey:
		g.grip = new(p.At.To(*picture.Handle))
	default:
		s.point(p.Figure, p.At, Dragged)
	}
}

// Move follows a pointer, pressed or not, and returns the name of the CSS cursor that suits it.
func (s *Session) Move(p Pointer) (cursor string) {
	g := &s.plot
	i := slices.IndexFunc(g.down, func(q Pointer) bool { return q.ID == p.ID })
	if i < 0 {
		return s.hover(p)
	}
	g.down[i].At = p.At
	way := g.from[i].At.To(p.At)
	// A finger that sets off up or down may be scrolling the page, in which case the browser will take it.
	scrolls := p.Touch && !s.Grips(g.from[i]) && !s.Status.Orbits && math.Abs(way.Y) > math.Abs(way.X) && way.Length() < 40
	if g.moved = g.moved || way.Length() >= p.reach()/4 && !scrolls; !g.moved {
		return ""
	}
	switch {
	case g.grip != nil:
		s.point(engine.MoveStart, p.At.Plus(1, *g.grip), Dragged)
	case p.Figure != engine.PlotKey:
		if s.Grips(p) {
			s.point(p.Figure, p.At, Dragged)
		}
		return "crosshair"
	case s.Status.Orbits:
		s.orbit(g.from[i].At.To(p.At))
		g.from[i] = p
	default:
		s.carry()
	}
	return "grabbing"
}

// Release ends a pointer's part in a gesture. One that never moved is a click, unless the browser cancelled it.
func (s *Session) Release(p Pointer, cancelled bool) {
	g, count := &s.plot, len(s.plot.down)
	if g.down = slices.DeleteFunc(g.down, func(q Pointer) bool { return q.ID == p.ID }); len(g.down) == count {
		return
	}
	if len(g.down) > 0 {
		s.Press(g.down[0])
		g.grip, g.moved = nil, true
	}
	if g.moved || cancelled || !p.At.Near(g.from[0].At, p.reach()/4) || p.Figure != engine.PlotKey && s.Grips(p) {
		return
	}
	mark, found := s.Pictures[p.Figure].Pick(p.At, p.reach(), s.Focus.Run)
	switch {
	case found:
		s.Change(engine.Select, pair(mark.Run, mark.Step), Chosen)
	case p.Figure != engine.PlotKey || g.grip != nil || s.Status.Orbits || !g.axes.Box().Contains(p.At):
	case s.Status.Hidden:
		s.point(engine.Press, p.At, Chosen)
	default:
		s.point(engine.MoveStart, p.At, Chosen)
	}
}

func (s *Session) hover(p Pointer) (cursor string) {
	picture := s.Pictures[p.Figure]
	if picture == nil {
		return ""
	}
	if s.Grips(p) {
		if s.Hover(nil); p.Figure == engine.PlotKey {
			return "move"
		}
		return "crosshair"
	}
	if mark, found := picture.Pick(p.At, p.reach(), s.Focus.Run); found {
		s.Hover(&panel.Iterate{Run: mark.Run, Step: mark.Step})
		return "pointer"
	}
	s.Hover(nil)
	return ""
}

// Hover notes the iterate under the pointer, or that there is none.
func (s *Session) Hover(at *panel.Iterate) {
	switch now := s.Focus.Hover; {
	case at == nil && now != nil:
		s.Focus.Hover = nil
		s.Change(engine.Hover, "", Dragged)
	case at != nil && (now == nil || *now != *at):
		s.Focus.Hover = at
		s.Change(engine.Hover, pair(at.Run, at.Step), Dragged)
	}
}

func pair(run, step int) string { return strconv.Itoa(run) + "," + strconv.Itoa(step) }

// point sends a place on the figure under the gesture, kept inside its axes and rounded to what a pixel can tell.
func (s *Session) point(key string, at draw.Point, manner Manner) {
	s.Change(key, place(s.plot.axes, at), manner)
}

func place(axes draw.Axes, at draw.Point) string {
	box := axes.Box().Grown(-1)
	at = draw.Point{X: max(box.Left, min(at.X, box.Right)), Y: max(box.Top, min(at.Y, box.Bottom))}
	x, y := axes.Value(at)
	nearX, nearY := axes.Value(at.Plus(1, draw.Point{X: 1, Y: 1}))
	return scene.List([]float64{field.RoundTo(x, math.Abs(nearX-x)), field.RoundTo(y, math.Abs(nearY-y))}, ",")
}
