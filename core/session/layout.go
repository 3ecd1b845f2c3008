package session

import (
	"slices"

	"thalweg/core/scene"
)

// A Layout is which of the panels that take turns are open.
type Layout struct {
	// Drawer is one of [Session.Drawers], and Dialog is "share", "lessons" or "language". Either may be empty.
	Drawer, Dialog string
}

var drawers = []string{"charts", "summary", "table", "analysis", "maps"}

// suit opens the drawer that a newly loaded scene is about, if it is about one.
func (l *Layout) suit(sc scene.Scene) {
	if i := slices.IndexFunc(drawers, sc.Shows); sc.Show != nil && i >= 0 {
		l.Drawer = drawers[i]
	}
	if sc.Map != "" && sc.Shows("maps") {
		l.Drawer = "maps"
	}
}

// Shows reports whether the page has a panel, as the scene and any task allow.
func (s *Session) Shows(name string) bool {
	switch name {
	case "plot", "header":
		return s.Scene.Shows(name)
	case "examples", "share", "lessons", "language":
		return s.Scene.Shows("header") && slices.Contains(s.Status.Offered, name)
	case "lesson": // A task cannot be done without it.
		return s.Scene.Task != "" || s.Scene.Lesson != "" && s.Scene.Shows(name)
	}
	return s.Scene.Shows(name) && slices.Contains(s.Status.Offered, name)
}

// Drawers lists the panels that can be opened under the plot.
func (s *Session) Drawers() []string {
	return slices.DeleteFunc(slices.Clone(drawers), func(name string) bool { return !s.Shows(name) })
}

// Columns reports which of the columns beside the plot have something in them.
func (s *Session) Columns() (left, right bool) {
	return s.Shows("lesson") || s.Shows("problem") || s.Shows("runs"), s.Shows("companion") || s.Shows("inspector")
}

// Fills reports whether the page should fill a window of a width, in pixels, and not flow down it.
func (s *Session) Fills(width float64) bool {
	switch left, right := s.Columns(); {
	case !s.Shows("plot"):
		return false
	case left && right:
		return width >= 1000
	case left || right || len(s.Drawers()) > 0:
		return width >= 660
	}
	return true
}

// InSight lists the panels that are open.
func (s *Session) InSight() []string {
	names := []string{"examples", "lesson", "problem", "runs", "companion", "inspector", s.Drawer, s.Dialog}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || !s.Shows(name) })
}
