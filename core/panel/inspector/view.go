package inspector

import (
	"fmt"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/scene"
)

// The options of the inspector.
const (
	probeOption = "ui.inspector.alpha" // The step that the reader is trying, after the place where they tried it.
	c1Option    = "ui.inspector.c1"
	c2Option    = "ui.inspector.c2"
	axisOption  = "ui.inspector.axis"
)

const (
	// affordable is the work, in primitive operations, that one survey's evenly spread points may take.
	affordable = 600_000
	// dear is the cost of a gradient above which a step is not replayed while a hand is moving.
	dear = 300_000
)

// A view is the selected step, worked out as far as it is asked for.
type view struct {
	*panel.Context
	at   panel.Iterate
	run  *descent.Run
	rule *descent.Rule
	*replay
	conditions descent.Conditions
	enforced   bool
}

// A replay is what stays the same for as long as the selected step does.
type replay struct {
	step *descent.Step // Nil if there is no time for it now.
	line *inspect.Line // Nil if the step has no direction.
}

// look returns the view of the selected step, or nil if there is no run.
func look(c *panel.Context) *view {
	at, ok := c.Selected()
	if !ok {
		return nil
	}
	run := c.Study.Runs[at.Run]
	v := &view{Context: c, at: at, run: run, rule: run.Rule()}
	type place struct {
		inspect.Identity
		step int
	}
	v.replay = panel.Memo(c, "inspector.step", place{inspect.Identify(run), at.Step}, func() *replay { return new(replay) })
	if rushed := c.Hurry || !run.Done() && at.Step == run.Steps(); v.step == nil && (!rushed || c.Study.Problem.Cost() < dear) {
		v.step = c.Study.Step(at.Run, at.Step)
		v.line = inspect.NewLine(run.Problem(), v.step)
	}
	if v.conditions, v.enforced = v.rule.Conditions(); !v.enforced {
		v.conditions.C1, v.conditions.C2 = v.number(c1Option, v.conditions.C1), v.number(c2Option, v.conditions.C2)
	}
	return v
}

func (v *view) number(option string, usual float64) float64 {
	if n, err := scene.Number(v.Option(option, "")); err == nil {
		return n
	}
	return usual
}

func (v *view) effort() int {
	return max(inspect.LeastEffort, min(inspect.FullEffort, affordable/max(1, v.Study.Problem.Cost())))
}

func (v *view) survey() *inspect.Survey {
	type setting struct {
		*inspect.Line
		descent.Conditions
	}
	return panel.Memo(v.Context, "inspector.survey", setting{v.line, v.conditions}, func() *inspect.Survey {
		return v.line.Survey(v.conditions, v.step.Trials, v.effort())
	})
}

// place names the line, so that a step that was tried on one is not shown on another.
func (v *view) place() string { return fmt.Sprint(v.at.Run, v.at.Step, v.step.F, v.line.Slope, "@") }

// probe returns the step that the reader is trying, if there is one.
func (v *view) probe() (inspect.Point, bool) {
	text, here := strings.CutPrefix(v.Option(probeOption, ""), v.place())
	if !here {
		return inspect.Point{}, false
	}
	alpha, err := scene.Number(text)
	return v.line.At(alpha), err == nil
}

func (v *view) setProbe(e *panel.Edit, alpha float64) {
	e.Focus.Options[probeOption] = v.place() + numeral.Exact(alpha)
}

// open reports whether one of the inspector's folds is.
func (v *view) open(fold string) bool { return v.Option("ui.inspector."+fold, "") != "" }
