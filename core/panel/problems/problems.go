// Package problems is the part of the page for systems, filters and fits.
package problems

import (
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// KindKey is that of the control which chooses the kind of problem.
const KindKey = "kind"

// firstScenes are what each kind of problem opens on, as links.
var firstScenes = map[scene.Kind]string{
	scene.Formula: "",
	scene.System:  "A=[[3,2],[2,6]]&b=[2,-8]&x0=-2,-2",
	scene.Filter:  "wiener=sine&x0=-0.6,0.9&run=fixed(alpha=0.05)&run=lms(alpha=0.05)&tol=0.001&iters=400",
	scene.Fit:     "data=line&x0=-1.5,1.5&run=sgd(alpha=0.05)&run=fixed(alpha=0.05)&run=lm&tol=0.001&iters=200",
}

// Kinds chooses the kind of problem. Each comes back as it was left.
func Kinds(c *panel.Context) []panel.Block {
	sc := &c.Study.Scene
	if sc.Locks("problem") {
		return nil
	}
	return []panel.Block{{
		Kind: panel.Tabs, Key: KindKey, Label: say.T("Kind of problem"), Class: "wide", Text: string(sc.Kind()),
		Options: []panel.Option{
			{Value: string(scene.Formula), Label: say.T("Formula")}, {Value: string(scene.System), Label: "Ax = b"},
			{Value: string(scene.Filter), Label: say.T("Filter")}, {Value: string(scene.Fit), Label: say.T("Data")},
		},
		Apply: func(e *panel.Edit) (err error) {
			var next scene.Scene
			now := e.Scene
			if e.Left != nil {
				next = *e.Left
			} else {
				next, err = scene.ParseLink(firstScenes[scene.Kind(e.Text)])
				next.Rules = now.Rules
			}
			next.Lang, next.Show, next.Lock = now.Lang, now.Show, now.Lock
			e.Scene, e.Focus.Iterate = next.Clone(), panel.Iterate{}
			return err
		},
	}}
}

// byKind makes blocks with the function for the study's kind of problem. A formula has none.
func byKind(c *panel.Context, ofSystem, ofFilter func(system) []panel.Block, ofFit func(fitting) []panel.Block) []panel.Block {
	switch p := c.Study.Problem.(type) {
	case *study.System:
		if p.Filter != nil {
			return ofFilter(system{c, p})
		}
		return ofSystem(system{c, p})
	case *study.Fit:
		return ofFit(fitting{c, p})
	}
	return nil
}

// A system is the context of a study whose problem is a system or a filter, and a fitting of one whose problem is a fit.
type (
	system struct {
		*panel.Context
		*study.System
	}
	fitting struct {
		*panel.Context
		*study.Fit
	}
)

// Form edits a problem that is not a formula.
func Form(c *panel.Context) []panel.Block {
	blocks := byKind(c, system.form, system.filterForm, fitting.form)
	if c.Study.Scene.Locks("problem") {
		panel.Walk(blocks, func(b *panel.Block) { b.Locked = b.Locked || b.Kind != panel.Fold && b.Class != heldClass })
	}
	return blocks
}

// Companion stands beside the plot: the data and its fit, or the signal.
func Companion(c *panel.Context) []panel.Block {
	return byKind(c, system.companion, system.signal, fitting.companion)
}

// Analysis has the further figures of a problem that is not a formula.
func Analysis(c *panel.Context) []panel.Block {
	return byKind(c, system.analysis, system.learning, fitting.analysis)
}

// Decorate adds to the plot, whichever panels are in sight.
func Decorate(c *panel.Context) {
	if p, ok := c.Study.Problem.(*study.System); ok && p.Dim() == 2 {
		c.Plot.Extras = append(c.Plot.Extras, system{c, p}.drawAxes)
	}
}

// selectedPoint returns the selected iterate, or the start if there is no run.
func selectedPoint(c *panel.Context) []float64 {
	at, ok := c.Selected()
	if !ok {
		return c.Study.Scene.X0
	}
	return c.Study.Runs[at.Run].Iterate(at.Step)
}
