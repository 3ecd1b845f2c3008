package engine

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"strings"
	"time"

	"thalweg/core/field"
	"thalweg/core/figure"
	"thalweg/core/panel"
	mapping "thalweg/core/panel/maps"
	"thalweg/core/panel/setup"
	"thalweg/core/scene"
)

// The keys of the changes that come from the plot and the player, not from a panel's control.
const (
	MoveStart  = "plot.start"   // "x,y" on the plot's axes.
	NudgeStart = "plot.nudge"   // "dx,dy" on them.
	Orbit      = "plot.orbit"   // "dx,dy" in pixels, on the surface.
	Press      = "plot.press"   // "x,y", while the landscape is hidden.
	SetView    = "plot.view"    // "xmin,xmax,ymin,ymax", or nothing to fit the runs.
	Surface    = "plot.surface" // "on" shows the landscape in three dimensions.
	LogHeight  = "plot.log"     // "on" gives that a logarithmic height.
	Select     = "select"       // "run,step".
	SetStep    = "step"
	Hover      = "hover" // "run,step", or nothing.
	Stop       = "stop"  // "on" halts the runs, and nothing lets them go on.
	// Recall, followed by an option's key, sets an option that was kept from an earlier visit.
	Recall = "recall:"
)

// StoredPrefix marks, among the options, those that outlast a scene.
const StoredPrefix = "stored:"

var errHeavy = errors.New("the scene is too heavy for this thread")

// change carries out one edit, wholly or not at all.
func (e *Engine) change(c Change, r *Request) ([]panel.Effect, error) {
	edit := &panel.Edit{Text: c.Text, Scene: e.scene.Clone(), Focus: e.context.Focus, Left: r.Left}
	edit.Focus.Options = maps.Clone(edit.Focus.Options)
	mends := e.draft != nil && c.Key == e.draftKey
	if mends {
		edit.Scene = e.draft.Clone()
	}
	if err := e.action(c.Key, r)(edit); err != nil {
		return nil, err
	}
	if !edit.Scene.Equal(e.scene) {
		// What a hand moves must not move the ground under it.
		if r.Hurry && !r.Typing && edit.Scene.View == nil && e.scene.View == nil && c.Key != SetView {
			edit.Scene.View = e.shownView()
		}
		err := e.adopt(edit.Scene)
		if mends && err != nil && NewFault("", err).Key != c.Key {
			e.draft = nil // More is wrong with it than this control can mend.
			return e.change(c, r)
		}
		if err != nil {
			return nil, err
		}
		e.draft = nil
	}
	for _, effect := range edit.Effects {
		if effect.Kind == panel.Store {
			keep(&edit.Focus, effect.Name, string(effect.Data))
		}
	}
	e.context.Focus = edit.Focus
	return edit.Effects, nil
}

func keep(focus *panel.Focus, key, text string) {
	focus.Options[key], focus.Options[StoredPrefix+key] = text, panel.On(true)
}

func (e *Engine) shownView() []float64 {
	if view := cmp.Or(e.shown, e.context.Study.View); view != (field.Rect{}) {
		return view.Rounded().Slice()
	}
	return nil
}

// action returns what the control with a key does.
func (e *Engine) action(key string, r *Request) func(*panel.Edit) error {
	switch key {
	case MoveStart, NudgeStart:
		return func(edit *panel.Edit) error { return e.moveStart(edit, key == NudgeStart) }
	case Surface, LogHeight:
		return func(edit *panel.Edit) error { setup.SetLayer(edit, strings.TrimPrefix(key, "plot.")); return nil }
	case Orbit:
		return turn
	case SetView:
		return setView
	case Select, Hover:
		return func(edit *panel.Edit) error { return point(edit, key) }
	case SetStep:
		return func(edit *panel.Edit) error {
			step, err := scene.Whole(edit.Text)
			edit.Focus.Step = max(0, step)
			return err
		}
	case Stop:
		return func(edit *panel.Edit) error { e.stopped = edit.Text != ""; return nil }
	}
	if option, ok := strings.CutPrefix(key, Recall); ok {
		return func(edit *panel.Edit) error { keep(&edit.Focus, option, edit.Text); return nil }
	}
	b := e.control(key, r)
	switch {
	case b != nil && b.Apply != nil && !b.Locked:
		return b.Apply
	case strings.HasPrefix(key, "ui."):
		return func(edit *panel.Edit) error { edit.Focus.Options[key] = edit.Text; return nil }
	case b == nil || b.Locked: // It has gone, or been locked, since it was used.
		return func(*panel.Edit) error { return nil }
	}
	return func(edit *panel.Edit) error { return edit.Scene.Set(key, edit.Text) }
}

// control finds a block by its key. If the scene has changed since its panel was made, that is made again, for its closures' sake.
func (e *Engine) control(key string, r *Request) (found *panel.Block) {
	search := func(blocks []panel.Block) bool {
		found = nil
		panel.Walk(blocks, func(b *panel.Block) {
			if b.Key == key {
				found = b
			}
		})
		return found != nil
	}
	fresh := func(name string) []panel.Block {
		if m, ok := e.made[name]; ok && m.scenes == e.scenes {
			return m.blocks
		}
		if e.context.Plot == nil {
			e.look(r, time.Time{})
		}
		return e.build(name)
	}
	for name, m := range e.made {
		if search(m.blocks) && search(fresh(name)) {
			return found
		}
	}
	for _, name := range r.InSight {
		if search(fresh(name)) {
			break
		}
	}
	return found
}

func (e *Engine) moveStart(edit *panel.Edit, relative bool) error {
	st := e.context.Study
	x, y, err := edit.Point()
	if err != nil || edit.Scene.Locks("start") || len(st.Plane.U) != st.Dim() || e.context.Plot == nil || e.context.Plot.Hidden {
		return err
	}
	if relative {
		fromX, fromY := st.Plane.Project(st.Scene.X0)
		step := max(math.Abs(x), math.Abs(y))
		x, y = nudged(fromX, x, step), nudged(fromY, y, step)
	} else {
		x, y = mapping.Snap(e.context, x, y)
	}
	if edit.Scene.X0 = st.Plane.Moved(st.Scene.X0, x, y); edit.Scene.View == nil {
		edit.Scene.View = e.shownView()
	}
	return nil
}

// nudged moves a coordinate to a round number, or leaves it exactly as it is.
func nudged(v, by, step float64) float64 {
	if math.Abs(by) < step/2 {
		return v
	}
	return field.RoundTo(v+by, step)
}

func setView(edit *panel.Edit) error {
	if edit.Scene.Locks("view") {
		return nil
	}
	if edit.Focus.Options[setup.Pinned] = panel.On(edit.Text != ""); edit.Text == "" {
		edit.Scene.View = nil
		return nil
	}
	return edit.Scene.Set("view", edit.Text)
}

const orbitOption = "ui.orbit"

func orbit(focus panel.Focus) figure.Orbit {
	if angles, err := scene.Numbers(focus.Options[orbitOption]); err == nil && len(angles) == 2 {
		return figure.Orbit{Turn: angles[0], Tilt: angles[1]}
	}
	return figure.FirstOrbit
}

func turn(edit *panel.Edit) error {
	dx, dy, err := edit.Point()
	o := orbit(edit.Focus).Dragged(dx, dy)
	edit.Focus.Options[orbitOption] = scene.List([]float64{o.Turn, o.Tilt}, ",")
	return err
}

// point selects or hovers over an iterate.
func point(edit *panel.Edit, key string) error {
	if edit.Focus.Hover = nil; edit.Text == "" {
		return nil
	}
	run, step, err := edit.Point()
	at := panel.Iterate{Run: max(0, int(run)), Step: max(0, int(step))}
	if key == Hover {
		edit.Focus.Hover = &at
	} else {
		edit.Focus.Iterate = at
	}
	return err
}
