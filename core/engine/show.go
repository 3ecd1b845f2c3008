package engine

import (
	"slices"
	"strings"
	"time"

	"thalweg/core/figure"
	"thalweg/core/panel"
	"thalweg/core/panel/compare"
	"thalweg/core/panel/inspector"
	mapping "thalweg/core/panel/maps"
	"thalweg/core/panel/problems"
	"thalweg/core/panel/setup"
	"thalweg/core/panel/share"
	"thalweg/core/panel/teach"
	"thalweg/core/say"
	"thalweg/core/study"
)

// panels are the parts of the page, by the names that the scene's key show uses for those that it governs.
var panels = map[string]func(*panel.Context) []panel.Block{
	"examples":  setup.Examples,
	"language":  setup.Language,
	"problem":   setup.Problem,
	"runs":      setup.Runs,
	"lesson":    teach.Panel,
	"lessons":   teach.Menu,
	"companion": problems.Companion,
	"analysis":  problems.Analysis,
	"inspector": inspector.Panel,
	"charts":    compare.Charts,
	"summary":   compare.Summary,
	"table":     compare.Iterates,
	"maps":      mapping.Panel,
	"share":     share.Panel,
}

// decorations add to the plot. The last may hide all the rest.
var decorations = []func(*panel.Context){mapping.Decorate, problems.Decorate, inspector.Decorate, teach.Decorate}

type made struct {
	blocks []panel.Block
	scenes int
}

// The most time that a scene's runs may take, and operations its gradient, for it to be worth bringing back from a worker.
const (
	lightWork = 25 * time.Millisecond
	lightCost = 10_000
)

// longRun is the count of numbers in a run's table that takes about 50 ms to write out.
const longRun = 150_000

// show works until the deadline, and then describes what there is.
func (e *Engine) show(r *Request, response *Response, deadline time.Time) {
	c := e.context
	st, status := c.Study, &response.Status
	if start := time.Now(); !e.stopped {
		st.Advance(deadline)
		e.spent += time.Since(start)
	}
	e.survey(status)
	if status.Running || e.stopped {
		deadline = time.Time{} // The landscape can sharpen when the runs have ended.
	}
	if r.Quiet && status.Running {
		response.Unchanged = true
		return
	}
	status.Sharp = e.look(r, deadline) && !status.Running
	if response.Unchanged = r.Quiet && !status.Sharp; response.Unchanged {
		return
	}
	status.Stopped = status.Stopped || e.stopped && !status.Sharp
	response.Panels, response.Pictures = map[string][]panel.Block{}, map[string]*figure.Picture{}
	for _, name := range r.Panels {
		response.Panels[name] = e.build(name)
		panel.Walk(response.Panels[name], func(b *panel.Block) {
			if frame, inSight := r.Frames[b.Key]; inSight && b.Draw != nil {
				response.Pictures[b.Key] = b.Draw(frame)
			}
		})
	}
	if frame, inSight := r.Frames[PlotKey]; inSight {
		if status.Note = c.Plot.Note(); !r.KeepPlot {
			c.Plot.Moving = r.Hurry && !e.scene.Equal(e.told)
			response.Pictures[PlotKey] = c.Plot.Draw(frame)
		}
	}
	if picture := response.Pictures[r.SVG]; picture != nil {
		response.Effects = append(response.Effects, panel.Effect{Kind: panel.Save, Name: FileName(r.SVG, "svg"), Type: "image/svg+xml", Data: picture.Drawing.SVG()})
	}
	status.Done = !c.TakeUnfinished() && status.Sharp
	status.Long = status.Steps*(st.Dim()+4) > longRun
	status.Light = !status.Long && !status.Running && !e.stopped && e.spent < lightWork && st.Problem.Cost() < lightCost && !study.Heavy(e.scene)
	e.describe(status, r.Hurry)
}

// FileName names the file of a figure.
func FileName(key, extension string) string {
	return "thalweg-" + strings.ReplaceAll(strings.TrimPrefix(key, "ui."), ".", "-") + "." + extension
}

// survey measures the runs, and keeps the focus among them.
func (e *Engine) survey(status *Status) {
	st, focus := e.context.Study, &e.context.Focus
	for _, run := range st.Runs {
		status.Steps = max(status.Steps, run.Steps())
		part := 1.0
		if !run.Done() {
			status.Running, part = true, float64(run.Steps())/float64(max(1, st.Scene.Iters))
		}
		status.Progress += part / float64(len(st.Runs))
	}
	status.Running, status.Stopped = status.Running && !e.stopped, status.Running && e.stopped
	if focus.Run = max(0, min(focus.Run, len(st.Runs)-1)); !status.Running {
		focus.Step = min(focus.Step, status.Steps)
	}
	if h := focus.Hover; h != nil && (h.Run >= len(st.Runs) || h.Step > st.Runs[h.Run].Steps()) {
		focus.Hover = nil
	}
}

// look brings the landscape and the plot up to date, and reports whether they are as fine as asked.
func (e *Engine) look(r *Request, deadline time.Time) bool {
	c := e.context
	// Panels read the plane and the view even where there is no plot.
	viewport := study.Viewport{Aspect: 1, Run: c.Focus.Run, Hurry: true}
	if frame, inSight := r.Frames[PlotKey]; inSight {
		viewport.Aspect, viewport.Hurry = figure.Aspect(frame), r.Hurry
	}
	if at, ok := c.Selected(); ok {
		viewport.Step = at.Step
	}
	sharp := c.Study.Look(viewport, deadline)
	c.Hurry, c.Deadline, c.Workers, c.Address = r.Hurry, time.Now().Add(r.Patience/2), e.Workers, r.Address
	c.Plot = &figure.Plot{Study: c.Study, Run: c.Focus.Run, Step: c.Focus.Step, Kept: &e.backdrop}
	if h := c.Focus.Hover; h != nil {
		c.Plot.Hover = &figure.Mark{Run: h.Run, Step: h.Step}
	}
	for _, decorate := range decorations {
		decorate(c)
	}
	if slices.Contains(e.scene.Layers, "surface") && c.Study.Dim() > 1 && !c.Plot.Hidden {
		if c.Plot.Flat = e.Solids == nil || !e.Solids(); !c.Plot.Flat {
			c.Plot.Orbit = new(orbit(c.Focus))
		}
	}
	return sharp
}

// build makes a panel, unless a task forbids it.
func (e *Engine) build(name string) (blocks []panel.Block) {
	if f := panels[name]; f != nil && !teach.Hides(e.context, name) {
		blocks = f(e.context)
	}
	e.made[name] = made{blocks, e.scenes}
	return blocks
}

func (e *Engine) describe(status *Status, hurry bool) {
	c := e.context
	st := c.Study
	status.Dim, status.View, status.Hidden, status.Language = st.Dim(), st.View, c.Plot.Hidden, say.Language()
	status.Orbits, status.Mending = c.Plot.Orbit != nil, e.draft != nil
	_, formula := st.Problem.(*study.Formula)
	for name := range panels {
		if !teach.Hides(c, name) && (!formula || name != "companion" && name != "analysis") {
			status.Offered = append(status.Offered, name)
		}
	}
	if !teach.Hides(c, "player") && !status.Hidden {
		status.Offered = append(status.Offered, "player")
	}
	slices.Sort(status.Offered)
	if status.Hidden || hurry || status.Running || teach.Hides(c, "summary") {
		return
	}
	var outcomes []string
	for i, label := range st.Labels() {
		outcomes = append(outcomes, say.F("%s: %s", label, st.Runs[i].Message()))
	}
	if status.Outcomes = strings.Join(outcomes, " "); !teach.Hides(c, "inspector") {
		status.Spoken = inspector.Spoken(c)
	}
}
