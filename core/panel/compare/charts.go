package compare

import (
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

const (
	againstOption = "ui.charts.against"
	logOption     = "ui.charts.log"
)

// Charts shows progress against steps or cost.
func Charts(c *panel.Context) []panel.Block {
	st := c.Study
	if len(st.Runs) == 0 {
		return noRuns()
	}
	axes := panel.Chart{Context: c, Against: costOf(c), LogCost: c.Option(logOption, "") != ""}
	block := func(key, title string, chart panel.Chart, power float64) panel.Block {
		chart.Title = title
		return panel.Block{
			Kind: panel.Figure, Key: "ui.chart." + key, Height: 220, Label: say.F("A chart of %s for each run", title),
			Draw: func(f figure.Frame) *figure.Picture {
				s := chart.Sketch(f)
				drawRate(s, chart, power)
				return s.Picture()
			},
		}
	}
	values, alphas := axes.Of("value", (*descent.Run).Values, nil), axes.Of("alpha", (*descent.Run).Alphas, nil)
	values.Signed, alphas.OfUpdate = true, true
	value := block("value", "f", values, 0)
	if best := st.Optimum(); best != nil {
		sign, title := st.Runs[0].Problem().Sign(), "f − f*"
		if sign < 0 {
			title = "f* − f"
		}
		value = block("value", title, axes.Of("value", (*descent.Run).Values, func(_ int, f float64) float64 { return sign * (f - best.F) }), 2)
	}
	row := panel.Beside(value, block("gradient", "‖∇f‖", axes.Of("gradient", (*descent.Run).GradientNorms, nil), 1), block("alpha", "α", alphas, 0))
	row.Class = "charts"
	against := panel.Block{Kind: panel.Tabs, Key: againstOption, Label: say.T("Against"), Text: costOf(c).Value, Options: costs(c)}
	log := panel.Block{Kind: panel.Toggle, Key: logOption, Label: say.T("Logarithmic"), Text: c.Option(logOption, "")}
	controls := panel.Beside(against, log, legend(c))
	controls.Class = "chart-controls"
	return []panel.Block{row, controls}
}

// costs are what the charts can be drawn against.
func costs(c *panel.Context) []panel.Option {
	options := []panel.Option{{Value: panel.Steps, Label: say.T("Steps")}, {Value: panel.Evaluations, Label: say.T("Evaluations")}}
	if name := passesName(c); name != "" {
		options = append(options, panel.Option{Value: panel.Passes, Label: name})
	}
	return options
}

func costOf(c *panel.Context) panel.Option {
	options := costs(c)
	return options[max(0, slices.IndexFunc(options, func(o panel.Option) bool { return o.Value == c.Option(againstOption, "") }))]
}

// rateOf returns the rate of the selected run, if the problem is a quadratic and theory gives one.
func rateOf(c *panel.Context) (inspect.Rate, bool) {
	mu, L, ok := c.Study.Extremes()
	if !ok {
		return inspect.Rate{}, false
	}
	rate, known := inspect.RateOf(c.Study.Runs[c.Focus.Run].Rule(), mu, L)
	return rate, known && rate.Factor > 0
}

func legend(c *panel.Context) panel.Block {
	b := panel.Block{Kind: panel.Paragraph, Class: "legend", Line: c.Legend()}
	if rate, known := rateOf(c); known {
		factor, _ := numeral.Apart(rate.Factor*rate.Factor, 1)
		b.Line = append(b.Line, panel.Span{Text: say.F("Dashed: in theory, f − f* is multiplied by %s a step.", factor), Tone: panel.Quiet})
	}
	return b
}

// drawRate draws the slope that theory gives the selected run, from its start, for a quantity that goes as a power of the error.
func drawRate(s *figure.Sketch, c panel.Chart, power float64) {
	rate, known := rateOf(c.Context)
	run := c.Focus.Run
	steps := c.Study.Runs[run].Steps()
	if !known || power == 0 || steps == 0 {
		return
	}
	start, pen := c.Value(run, 0), s.Pen()
	if power == 2 {
		start *= max(1, rate.Constant)
	}
	first := c.Cost(run, 0)
	perStep := (c.Cost(run, steps) - first) / float64(steps)
	const pieces = 48
	for i := range pieces + 1 {
		x := s.X.Value(s.X.From + (s.X.To-s.X.From)*float64(i)/pieces)
		pen.To(s.Charted(x, min(1e308, start*math.Pow(rate.Factor, power*max(0, x-first)/perStep))))
	}
	s.Stroke(pen.Path, s.Run(run).Faded(0.75), 1.1, 4)
}
