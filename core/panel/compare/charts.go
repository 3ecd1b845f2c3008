package compare

import (
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

const (
	againstOption = "ui.charts.against"
	logOption     = "ui.charts.log"
)

// A chart is one quantity of every run, against their cost.
type chart struct {
	*panel.Context
	key, title string
	series     func(*descent.Run) []float64
	// shown turns an entry of the series into what is drawn.
	shown func(float64) float64
	// power is that of the error which the quantity goes as, or 0 if it has no rate.
	power float64
	// linear says that the quantity may have either sign.
	linear bool
}

// Charts shows progress against steps or cost.
func Charts(c *panel.Context) []panel.Block {
	st := c.Study
	if len(st.Runs) == 0 {
		return noRuns()
	}
	same := func(v float64) float64 { return v }
	value := chart{Context: c, key: "value", title: "f", series: (*descent.Run).Values, shown: same, linear: true}
	if best := st.Optimum(); best != nil {
		sign := st.Runs[0].Problem().Sign()
		value.title, value.power, value.linear = "f − f*", 2, false
		if value.shown = func(f float64) float64 { return sign * (f - best.F) }; sign < 0 {
			value.title = "f* − f"
		}
	}
	var figures []panel.Block
	for _, ch := range []chart{
		value,
		{Context: c, key: "gradient", title: "‖∇f‖", series: (*descent.Run).GradientNorms, shown: same, power: 1},
		{Context: c, key: "alpha", title: "α", series: (*descent.Run).Alphas, shown: same},
	} {
		figures = append(figures, panel.Block{
			Kind: panel.Figure, Key: "ui.chart." + ch.key, Height: 220, Draw: ch.draw, Label: say.F("A chart of %s for each run", ch.title),
		})
	}
	row := panel.Beside(figures...)
	row.Class = "charts"
	against := panel.Block{Kind: panel.Tabs, Key: againstOption, Label: say.T("Against"), Text: costOf(c).Value, Options: costs(c)}
	log := panel.Block{Kind: panel.Toggle, Key: logOption, Label: say.T("Logarithmic"), Text: c.Option(logOption, "")}
	controls := panel.Beside(against, log, legend(c))
	controls.Class = "chart-controls"
	return []panel.Block{row, controls}
}

// costs are what the charts can be drawn against.
func costs(c *panel.Context) []panel.Option {
	options := []panel.Option{{Value: "steps", Label: say.T("Steps")}, {Value: "evaluations", Label: say.T("Evaluations")}}
	if name := passesName(c); name != "" {
		options = append(options, panel.Option{Value: "passes", Label: name})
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

// A trace is the points of one run that are drawn.
type trace struct {
	steps  []int
	xs, ys []float64
}

// cost returns the place of iterate k of a run on the horizontal axis.
func cost(against string, run *descent.Run, k int) float64 {
	switch against {
	case "evaluations":
		return float64(inspect.Evaluations(run.Evals(k)))
	case "passes":
		return run.Evals(k).Passes
	}
	return float64(k)
}

// x returns where entry k of a run's series lies: a step size belongs to the update, which ends at the next iterate.
func (c chart) x(against string, run *descent.Run, k int) float64 {
	if c.key == "alpha" {
		k++
	}
	return cost(against, run, k)
}

func (c chart) traces(against string) []trace {
	traces := make([]trace, len(c.Study.Runs))
	for i, run := range c.Study.Runs {
		series := c.series(run)
		t := trace{steps: c.Outline("compare."+c.key, i, series)}
		t.xs, t.ys = make([]float64, len(t.steps)), make([]float64, len(t.steps))
		for j, k := range t.steps {
			t.xs[j], t.ys[j] = c.x(against, run, k), c.shown(series[k])
		}
		traces[i] = t
	}
	return traces
}

// vertical returns the range of the values. It follows a diverging run only a little way, so that the others stay readable.
func (c chart) vertical(traces []trace) figure.Axis {
	low, high, start := math.Inf(1), math.Inf(-1), math.NaN()
	log := !c.linear || !slices.ContainsFunc(traces, func(t trace) bool { return slices.ContainsFunc(t.ys, func(y float64) bool { return y <= 0 }) })
	for i, t := range traces {
		diverged := c.Study.Runs[i].Outcome().Status == descent.Diverged
		for j, y := range t.ys {
			if j == 0 {
				start = max(math.Abs(y), 1)
			}
			if math.Abs(y) > 1e300 || log && y < 1e-300 || math.IsNaN(y) {
				continue
			}
			if reach := map[bool]float64{true: 1e8, false: 10}[log]; diverged && c.key != "alpha" {
				y = max(-reach*start, min(y, reach*start))
			}
			low, high = min(low, y), max(high, y)
		}
	}
	axis := figure.Axis{Log: log, Title: c.title}
	switch {
	case low > high:
		axis.Min, axis.Max = 0.1, 10
	case log && (!c.linear || high > 10*low):
		margin := max(math.Pow(10, (math.Log10(high)-math.Log10(low))*0.04), math.Sqrt(12*low/high), 1.2)
		axis.Min, axis.Max = low/margin, min(high*margin, 1e308)
	default:
		margin := max((high-low)*0.05, math.Abs(high)*1e-12, 1e-290)
		axis.Min, axis.Max, axis.Log = low-margin, high+margin, false
	}
	return axis
}

func (c chart) draw(f figure.Frame) *figure.Picture {
	against := costOf(c.Context)
	traces := c.traces(against.Value)
	x := figure.Axis{Max: 1, Title: against.Label, Whole: against.Value != "passes"}
	for _, run := range c.Study.Runs {
		x.Max = max(x.Max, cost(against.Value, run, run.Steps()))
	}
	if x.Max *= 1.03; c.Option(logOption, "") != "" {
		x.Min, x.Max, x.Log = 0.8, max(10, 1.2*x.Max), true
	}
	s := figure.NewChart(f, x, c.vertical(traces))
	c.drawRate(s, against.Value)
	for n := range traces {
		i := (c.Focus.Run + 1 + n) % len(traces) // The selected run lies on top.
		c.drawTrace(s, i, traces[i])
	}
	ring := func(at panel.Iterate, color draw.Color) (p draw.Point, y float64, ok bool) {
		run := c.Study.Runs[at.Run]
		if series := c.series(run); at.Step < len(series) {
			y = c.shown(series[at.Step])
			if p = place(s, c.x(against.Value, run, at.Step), y); s.Box().Grown(1).Contains(p) {
				s.Labels.Items.Shape(draw.Path{}.Circle(p, s.Px(5.5)), draw.Style{Stroke: color, Width: s.Px(1.4)})
				return p, y, true
			}
		}
		return p, y, false
	}
	if at, ok := c.Selected(); ok {
		ring(at, s.Ink)
	}
	if h := c.Focus.Hover; h != nil {
		if p, y, ok := ring(*h, s.Run(h.Run)); ok {
			s.Label(numeral.Short(y), s.Ink, draw.Round(p.Plus(s.Px(2), draw.Point{Y: -1}), draw.Point{X: 1, Y: -1})...)
		}
	}
	return s.Picture()
}

// place returns where a point is drawn. On a logarithmic axis, zero is far below the frame, or at its left edge.
func place(s *figure.Sketch, x, y float64) draw.Point {
	p := s.At(max(x, s.X.Min), y)
	if s.Y.Log && y <= 0 {
		p.Y = s.Y.From + 1e4
	}
	return p
}

func (c chart) drawTrace(s *figure.Sketch, run int, t trace) {
	pen, box := s.Pen(), s.Box().Grown(1)
	var marked, dotted draw.Point
	var dots []draw.Point
	for j, k := range t.steps {
		p := place(s, t.xs[j], t.ys[j])
		if pen.To(p); !box.Contains(p) {
			continue
		}
		last := j == len(t.steps)-1
		if len(t.steps) <= 300 || p.X-marked.X >= 1.5 || last {
			s.Marks, marked = append(s.Marks, figure.Mark{At: p, Run: run, Step: k}), p
		}
		if len(t.steps) <= 12 || p.X-dotted.X >= s.Px(40) && j > 0 || last {
			dots = append(dots, p)
			dotted = p
		} else if j == 0 {
			dotted.X = p.X - s.Px(13*float64(run%3)) // Markers of runs that lie together do not cover each other.
		}
	}
	s.Stroke(pen.Path, s.Run(run), 1.5, 0)
	for _, p := range dots {
		s.Dot(run, p, 3)
	}
}

// drawRate draws the slope that theory gives the selected run, from its start.
func (c chart) drawRate(s *figure.Sketch, against string) {
	rate, known := rateOf(c.Context)
	run := c.Study.Runs[c.Focus.Run]
	if !known || c.power == 0 || run.Steps() == 0 {
		return
	}
	start, pen := c.shown(c.series(run)[0]), s.Pen()
	if c.power == 2 {
		start *= max(1, rate.Constant)
	}
	first := cost(against, run, 0)
	perStep := (cost(against, run, run.Steps()) - first) / float64(run.Steps())
	const pieces = 48
	for i := range pieces + 1 {
		x := s.X.Value(s.X.From + (s.X.To-s.X.From)*float64(i)/pieces)
		pen.To(place(s, x, min(1e308, start*math.Pow(rate.Factor, c.power*max(0, x-first)/perStep))))
	}
	s.Stroke(pen.Path, s.Run(c.Focus.Run).Faded(0.75), 1.1, 4)
}
