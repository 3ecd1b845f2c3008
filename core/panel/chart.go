package panel

import (
	"math"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
)

// The costs against which runs are charted.
const (
	Steps       = "steps"
	Evaluations = "evaluations"
	Passes      = "passes"
)

// A Chart is one quantity of every run against their cost, with the selected iterate ringed.
type Chart struct {
	*Context
	Title string
	// Against is one of the costs, with its name. LogCost gives that a logarithmic axis.
	Against Option
	LogCost bool
	// Drawn lists the iterates of a run to draw, and Value gives the quantity at one, or NaN.
	Drawn func(run int) []int
	Value func(run, k int) float64
	// Signed says that the quantity may have either sign, and OfUpdate that it belongs to the update which leaves an iterate.
	Signed, OfUpdate bool
	// Floor, if positive, is a value that the axis must reach.
	Floor float64
}

// Of returns the chart of a series of each run, whose entries are drawn as shown turns them, if that is not nil. The name must be the series' own.
func (c Chart) Of(name string, series func(*descent.Run) []float64, shown func(run int, v float64) float64) Chart {
	c.Drawn = func(run int) []int { return c.outline(name, run, series(c.Study.Runs[run])) }
	c.Value = func(run, k int) float64 {
		switch values := series(c.Study.Runs[run]); {
		case k >= len(values):
			return math.NaN()
		case shown == nil:
			return values[k]
		default:
			return shown(run, values[k])
		}
	}
	return c
}

// Cost returns what a run has spent by iterate k.
func (c Chart) Cost(run, k int) float64 {
	switch r := c.Study.Runs[run]; c.Against.Value {
	case Evaluations:
		return float64(inspect.Evaluations(r.Evals(k)))
	case Passes:
		return r.Evals(k).Passes
	}
	return float64(k)
}

func (c Chart) x(run, k int) float64 {
	if c.OfUpdate {
		k = min(k+1, c.Study.Runs[run].Steps())
	}
	return c.Cost(run, k)
}

// A trace is the points of one run that are drawn.
type trace struct {
	steps  []int
	xs, ys []float64
}

// Draw returns the finished picture.
func (c Chart) Draw(f figure.Frame) *figure.Picture { return c.Sketch(f).Picture() }

// Sketch draws the runs, and leaves the figure open for more.
func (c Chart) Sketch(f figure.Frame) *figure.Sketch {
	traces := make([]trace, len(c.Study.Runs))
	for run := range traces {
		t := trace{steps: c.Drawn(run)}
		t.xs, t.ys = make([]float64, len(t.steps)), make([]float64, len(t.steps))
		for j, k := range t.steps {
			t.xs[j], t.ys[j] = c.x(run, k), c.Value(run, k)
		}
		traces[run] = t
	}
	s := figure.NewChart(f, c.horizontal(traces), c.vertical(traces))
	for n := range traces {
		run := (c.Focus.Run + 1 + n) % len(traces) // The selected run lies on top.
		traces[run].draw(s, run)
	}
	if at, ok := c.Selected(); ok {
		s.Ring(s.Charted(c.x(at.Run, at.Step), c.Value(at.Run, at.Step)), s.Ink)
	}
	if h := c.Focus.Hover; h != nil {
		y := c.Value(h.Run, h.Step)
		if p := s.Charted(c.x(h.Run, h.Step), y); s.Ring(p, s.Run(h.Run)) {
			s.Label(numeral.Short(y), s.Ink, draw.Round(p.Plus(s.Px(2), draw.Point{Y: -1}), draw.Point{X: 1, Y: -1})...)
		}
	}
	return s
}

func (c Chart) horizontal(traces []trace) figure.Axis {
	least, most := 1.0, 1.0
	for run, t := range traces {
		most = max(most, c.Cost(run, c.Study.Runs[run].Steps()))
		for _, x := range t.xs[:min(2, len(t.xs))] {
			if x > 0 {
				least = min(least, x)
			}
		}
	}
	if c.LogCost {
		return figure.Axis{Min: 0.8 * least, Max: max(10*least, 1.24*most), Log: true, Title: c.Against.Label}
	}
	return figure.Axis{Max: 1.03 * most, Title: c.Against.Label, Whole: c.Against.Value != Passes || most > 5}
}

// vertical returns the range of the values. It follows a diverging run only a little way, so that the others stay readable.
func (c Chart) vertical(traces []trace) figure.Axis {
	low, high, reach := math.Inf(1), math.Inf(-1), 1e8
	log := true
	for _, t := range traces {
		for _, y := range t.ys {
			if c.Signed && y <= 0 {
				log, reach = false, 10
			}
		}
	}
	if c.Floor > 0 {
		low, high = c.Floor, c.Floor
	}
	for run, t := range traces {
		diverged := c.Study.Runs[run].Outcome().Status == descent.Diverged && !c.OfUpdate
		for _, y := range t.ys {
			if !(math.Abs(y) <= 1e300) || log && y < 1e-300 {
				continue
			}
			if bound := reach * max(math.Abs(t.ys[0]), 1); diverged && bound > 0 {
				y = max(-bound, min(y, bound))
			}
			low, high = min(low, y), max(high, y)
		}
	}
	axis := figure.Axis{Log: log, Title: c.Title}
	switch {
	case low > high:
		axis.Min, axis.Max = 0.1, 10
	case log && (!c.Signed || high > 10*low):
		margin := max(math.Pow(10, (math.Log10(high)-math.Log10(low))*0.04), math.Sqrt(12*low/high), 1.2)
		axis.Min, axis.Max = low/margin, min(high*margin, 1e308)
	default:
		margin := max((high-low)*0.05, math.Abs(high)*1e-12, 1e-290)
		axis.Min, axis.Max, axis.Log = low-margin, high+margin, false
	}
	return axis
}

func (t trace) draw(s *figure.Sketch, run int) {
	pen, box := s.Pen(), s.Box().Grown(1)
	var marked, dotted draw.Point
	var dots []draw.Point
	for j, k := range t.steps {
		p := s.Charted(t.xs[j], t.ys[j])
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
