// Package compare sets the runs side by side.
package compare

import (
	"math"
	"strconv"

	"thalweg/core/descent"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

func noRuns() []panel.Block {
	return []panel.Block{panel.Say(panel.Quiet, say.T("Add a run to have something to compare."))}
}

// passesName is what [descent.Evals] counts as passes on the problem, or "" if it counts none.
func passesName(c *panel.Context) string {
	f := c.Study.Problem.Objective()
	_, priced := f.(descent.Priced)
	_, system := f.(descent.System)
	switch _, sampled := f.(descent.Sampled); {
	case system && !sampled:
		return say.T("Products with A")
	case priced:
		return say.T("Passes over the data")
	}
	return ""
}

// Summary gives each run's cost and outcome.
func Summary(c *panel.Context) []panel.Block {
	st := c.Study
	if len(st.Runs) == 0 {
		return noRuns()
	}
	head := []string{say.T("Run"), say.T("Outcome"), say.T("Steps"), say.T("Values of f"), say.T("Gradients")}
	hessians, passes := false, passesName(c)
	for _, run := range st.Runs {
		hessians = hessians || run.Outcome().Evals.Hessian > 0
	}
	if hessians {
		head = append(head, say.T("Hessians"))
	}
	if passes != "" {
		head = append(head, passes)
	}
	table := panel.Block{Kind: panel.Table, Class: "summary", Head: plain(append(head, say.T("Last f"), say.T("Last ‖∇f‖")))}
	for i, label := range st.Labels() {
		o := st.Runs[i].Outcome()
		cells := []string{numeral.Count(o.Steps), numeral.Count(o.Evals.F), numeral.Count(o.Evals.Gradient)}
		if hessians {
			cells = append(cells, numeral.Count(o.Evals.Hessian))
		}
		if passes != "" {
			cells = append(cells, passesText(o.Evals.Passes))
		}
		cells = append(cells, numeral.Digits(o.Value, 6), numeral.Short(o.GradientNorm))
		table.Rows = append(table.Rows, panel.TableRow{
			Cells:   append([]panel.Line{panel.Named(i, label), outcome(o.Status)}, plain(cells)...),
			Iterate: &panel.Iterate{Run: i, Step: o.Steps}, Selected: i == c.Focus.Run,
		})
	}
	blocks := []panel.Block{table}
	if hessians {
		blocks = append(blocks, panel.Say(panel.Quiet, say.T("A product with the Hessian counts as one Hessian.")))
	}
	return blocks
}

func passesText(passes float64) string {
	if passes == math.Floor(passes) || passes > 1000 {
		return numeral.Count(int(math.Round(passes)))
	}
	return numeral.Digits(passes, 4)
}

func outcome(s descent.Status) panel.Line {
	tone := map[descent.Status]panel.Tone{descent.Converged: panel.Good, descent.Diverged: panel.Bad, descent.Undefined: panel.Bad}[s]
	return panel.Line{{Text: inspect.StatusName(s), Tone: tone}}
}

func plain(texts []string) []panel.Line {
	lines := make([]panel.Line, len(texts))
	for i, text := range texts {
		lines[i] = panel.Plain(text)
	}
	return lines
}

const (
	scrollOption = "ui.iterates"
	// rowsAbove and rowsSent place the rows that are sent around the first in sight.
	rowsAbove, rowsSent = 4, 18
	// A column is given to each of up to mostColumns coordinates, one to the first few of up to mostElided, and none to more.
	mostColumns, mostElided = 4, 100
)

// Iterates is the table of the selected run. Only the rows in sight are made.
func Iterates(c *panel.Context) []panel.Block {
	at, ok := c.Selected()
	if !ok {
		return noRuns()
	}
	st := c.Study
	run, dim := st.Runs[at.Run], st.Dim()
	head := []string{"k"}
	if dim <= mostColumns {
		for i := range dim {
			head = append(head, st.Problem.Name(i))
		}
	} else if dim <= mostElided {
		head = append(head, "x")
	}
	table := panel.Block{
		Kind: panel.Table, Key: scrollOption, Class: "iterates", Label: say.F("The iterates of %s", st.Labels()[at.Run]),
		Head: plain(append(head, "f", "‖∇f‖", say.T("Next α"), say.T("Evaluations"))), Total: run.Steps() + 1, Value: float64(at.Step),
	}
	top, _ := strconv.Atoi(c.Option(scrollOption, "0")) // Anything else shows the top.
	table.First = max(0, min(top-rowsAbove, table.Total-rowsSent))
	for k := table.First; k < min(table.First+rowsSent, table.Total); k++ {
		cells := []string{numeral.Count(k)}
		if dim <= mostColumns {
			for _, x := range run.Iterate(k) {
				cells = append(cells, numeral.Digits(x, 6))
			}
		} else if dim <= mostElided {
			cells = append(cells, numeral.Point(run.Iterate(k), 3))
		}
		alpha := ""
		if k < run.Steps() {
			alpha = numeral.Digits(run.Alphas()[k], 4)
		}
		cells = append(cells, numeral.Digits(run.Values()[k], 6), numeral.Short(run.GradientNorms()[k]), alpha, numeral.Count(inspect.Evaluations(run.Evals(k))))
		here := panel.Iterate{Run: at.Run, Step: k}
		hovered := c.Focus.Hover != nil && *c.Focus.Hover == here
		table.Rows = append(table.Rows, panel.TableRow{Cells: plain(cells), Iterate: &here, Selected: k == at.Step || hovered})
	}
	return []panel.Block{table}
}
