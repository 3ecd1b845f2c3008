// Package maps shows every start, or every setting, at once.
package maps

import (
	"fmt"
	"slices"
	"strconv"

	"thalweg/core/atlas"
	"thalweg/core/descent"
	"thalweg/core/kernel"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// Job names [Work] to [panel.Workers].
const Job = atlas.Job

// presses holds what a worker has compiled, from one tile to the next.
var presses = map[kernel.Host]*atlas.Press{}

// Work computes one tile, which is valid until the next call. It is not safe for concurrent use.
func Work(host kernel.Host, request []byte) ([]byte, error) {
	if presses[host] == nil {
		presses[host] = atlas.NewPress(host)
	}
	return presses[host].Work(request)
}

// Check refuses a scene whose map cannot be read, with a *scene.Error.
func Check(sc scene.Scene) error {
	if _, err := read(sc.Map); err != nil {
		return &scene.Error{Key: "map", Err: err}
	}
	return nil
}

// A mapper is the scene's choice of map, with the run that it is of.
type mapper struct {
	*panel.Context
	choice
	run   int
	rule  *descent.Rule
	press *atlas.Press
}

// newMapper returns nil if there is no run to map.
func newMapper(c *panel.Context) *mapper {
	st := c.Study
	if len(st.Runs) == 0 {
		return nil
	}
	m := &mapper{Context: c}
	m.choice = panel.Memo(c, "maps.choice", st.Scene.Map, func() choice {
		chosen, _ := read(st.Scene.Map) // It has been checked.
		return chosen
	})
	if m.run = m.index("run", len(st.Runs), 0); m.name == "" {
		m.run = min(c.Focus.Run, len(st.Runs)-1)
	}
	m.rule = st.Runs[m.run].Rule()
	m.press = panel.Memo(c, "maps.press", true, func() *atlas.Press { return atlas.NewPress(c.Host) })
	return m
}

// An identity is all that some work depends on.
type identity struct {
	problem study.Problem
	rest    string
}

// identify returns the identity of work on the scene's problem that also depends on some other things.
func (m *mapper) identify(also ...any) identity {
	sc := &m.Study.Scene
	return identity{m.Study.Problem, fmt.Sprintln(sc.Goal, sc.Tol, sc.Iters, sc.Seed, sc.Rules, also)}
}

// Panel chooses a map, and shows the maps of settings.
func Panel(c *panel.Context) []panel.Block {
	m := newMapper(c)
	if m == nil {
		return []panel.Block{panel.Say(panel.Quiet, say.T("Add a run to have a rule to map."))}
	}
	var shown []panel.Block
	controls := []panel.Block{m.picker()}
	if m.name != "" && len(c.Study.Runs) > 1 {
		controls = append(controls, m.runControl("run", say.T("Rule"), m.run, "x", "y", "xmin", "xmax", "ymin", "ymax"))
	}
	switch {
	case m.name == "":
		shown = m.invitation()
		controls = append(controls, m.quickTuning()...)
	case m.ofStarts:
		controls, shown = append(controls, m.raceControls()...), m.startsReport()
	default:
		var more []panel.Block
		more, shown = m.settingsMap()
		controls = append(controls, more...)
	}
	row := panel.Beside(panel.Block{Kind: panel.Group, Class: "map-controls", Blocks: controls}, panel.Block{Kind: panel.Group, Class: "map-shown", Blocks: shown})
	row.Class = "maps"
	return []panel.Block{row}
}

func (m *mapper) picker() panel.Block {
	options := []panel.Option{{Label: say.T("None")}}
	for _, k := range kinds {
		group := say.T("Every setting")
		if k.ofStarts {
			group = say.T("Every start")
		}
		options = append(options, panel.Option{Value: k.name, Label: say.T(k.title), Group: group})
	}
	return panel.Block{
		Kind: panel.Choice, Key: "map", Label: say.T("Map"), Text: m.name, Options: options, Locked: m.Study.Scene.Locks("view"),
		Apply: func(e *panel.Edit) error { m.choose(e); return nil },
	}
}

// choose turns to the kind of map that an edit names, for the same run if that has enough settings for it.
func (m *mapper) choose(e *panel.Edit) {
	next := choice{values: map[string]string{}}
	next.kind, _ = kindNamed(e.Text)
	run, needed := m.run, map[string]int{setting: 1, orbit: 1, settings: 2}[next.name]
	enough := func(r *descent.Run) bool { return len(atlas.Knobs(r.Rule())) >= needed }
	if !enough(m.Study.Runs[run]) {
		if other := slices.IndexFunc(m.Study.Runs, enough); other >= 0 {
			run = other
		}
	}
	next.values["run"] = strconv.Itoa(run + 1)
	e.Scene.Map = next.String()
}

func (m *mapper) invitation() []panel.Block {
	button := func(name string) panel.Block {
		k, _ := kindNamed(name)
		b := m.picker()
		return panel.Block{Kind: panel.Button, Key: "map.show." + name, Label: say.T(k.title), Text: name, Locked: b.Locked, Apply: b.Apply}
	}
	return []panel.Block{
		panel.Say(panel.Quiet, say.T("One run is an anecdote. A map runs the rule from every start, or with every setting, and a click on it runs that case.")),
		panel.Beside(button(basins), button(steps), button(setting)),
	}
}

// Decorate adds the map of starts and the critical points to the plot.
func Decorate(c *panel.Context) {
	var starts *startMap
	if m := newMapper(c); m != nil && m.ofStarts && m.startsFault() == "" {
		starts = m.startMap()
		starts.advance(c)
		starts.decorate(c)
	}
	if c.Study.Dim() <= 2 && (slices.Contains(c.Study.Scene.Layers, "critical") || starts != nil && starts.name == basins) {
		markCritical(c, starts)
	}
}

// Snap returns the centre of the start map's cell that holds a point of the plot, or the point itself where no map is shown.
func Snap(c *panel.Context, x, y float64) (float64, float64) {
	m := newMapper(c)
	if m == nil || !m.ofStarts || m.startsFault() != "" {
		return x, y
	}
	plan, _ := m.startMap().shownAt(x, y)
	if x < plan.X.Min || x > plan.X.Max || c.Study.Dim() > 1 && (y < plan.Y.Min || y > plan.Y.Max) {
		return x, y
	}
	return plan.X.Centre(plan.X.Cell(x)), plan.Y.Centre(plan.Y.Cell(y))
}

func progress(share float64) []panel.Block {
	if share >= 1 {
		return nil
	}
	return []panel.Block{{Kind: panel.Progress, Label: say.T("Working…"), Value: share}}
}
