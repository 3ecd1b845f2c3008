package problems

import (
	"math"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// The heights of figures in the drawer and beside the plot.
const (
	wideHeight = 214
	sideHeight = 196
)

func figureBlock(key, label string, height float64, draw func(figure.Frame) *figure.Picture) panel.Block {
	return panel.Block{Kind: panel.Figure, Key: "ui.problem." + key, Label: label, Height: height, Draw: draw}
}

// An extent is the range of some values. Its zero value holds none.
type extent struct {
	low, high float64
	any       bool
}

func (e *extent) add(values ...float64) *extent {
	for _, v := range values {
		switch {
		case !(math.Abs(v) < 1e150):
		case !e.any:
			*e = extent{v, v, true}
		default:
			e.low, e.high = min(e.low, v), max(e.high, v)
		}
	}
	return e
}

// axis is the range with a margin.
func (e *extent) axis(title string) figure.Axis {
	margin := (e.high - e.low) * 0.07
	if margin <= 1e-12*math.Abs(e.high) {
		margin = max(math.Abs(e.high)/2, 1e-100)
		if e.high == 0 {
			margin = 1
		}
	}
	return figure.Axis{Min: e.low - margin, Max: e.high + margin, Title: title}
}

// logAxis is that for positive values, and spans a power of ten at least.
func (e *extent) logAxis(title string) figure.Axis {
	if !e.any {
		return figure.Axis{Min: 0.1, Max: 10, Log: true, Title: title}
	}
	margin := max(math.Pow(e.high/e.low, 0.05), math.Sqrt(10*e.low/e.high), 1.25)
	return figure.Axis{Min: e.low / margin, Max: e.high * margin, Log: true, Title: title}
}

// stroke draws a line through n points.
func stroke(s *figure.Sketch, n int, point func(i int) (x, y float64), color draw.Color, width, dash float64) {
	pen := s.Pen()
	for i := range n {
		pen.To(s.At(point(i)))
	}
	s.Stroke(pen.Path, color, width, dash)
}

// level draws a dashed line across a chart, with a label.
func level(s *figure.Sketch, y float64, label string) {
	box, at := s.Box(), s.Y.At(y)
	s.Stroke(draw.Path{}.Segment(draw.Point{X: box.Left, Y: at}, draw.Point{X: box.Right, Y: at}), s.Soft, 1, 4)
	spot := draw.Point{X: box.Left + s.Px(8), Y: at}
	s.Label(label, s.Soft, draw.Spot{At: spot, Away: draw.Point{X: 1, Y: 1}.Unit()}, draw.Spot{At: spot, Away: draw.Point{X: 1, Y: -1}.Unit()})
}

// A history is a chart of one positive quantity for each run, on a logarithmic scale.
type history struct {
	*panel.Context
	title string
	// cost names the horizontal axis, which counts [descent.Evals.Passes] if byPasses, and otherwise steps.
	cost              string
	byPasses, logCost bool
	// steps lists the iterates of a run to draw, and value gives the quantity at one.
	steps func(run int) []int
	value func(run, k int) float64
	// floor, if positive, is a value that the axis must reach.
	floor float64
}

// outlined gives the iterates that draw like all of a series.
func outlined(c *panel.Context, name string, series func(*descent.Run) []float64) func(int) []int {
	return func(i int) []int { return c.Outline("problems."+name, i, series(c.Study.Runs[i])) }
}

func (h history) x(run, k int) float64 {
	if h.byPasses {
		return h.Study.Runs[run].Evals(k).Passes
	}
	return float64(k)
}

// sketch draws the runs, and leaves the figure open for more.
func (h history) sketch(f figure.Frame) *figure.Sketch {
	var xs, ys extent
	steps := make([][]int, len(h.Study.Runs))
	for run := range steps {
		steps[run] = h.steps(run)
		for _, k := range steps[run] {
			// A diverging run is followed only a little way, so that the others stay readable.
			if y, x := h.value(run, k), h.x(run, k); y > 1e-150 {
				if ys.add(min(y, 1e3*h.value(run, 0))); x > 0 {
					xs.add(x)
				}
			}
		}
	}
	if h.floor > 0 {
		ys.add(h.floor)
	}
	x := figure.Axis{Min: -0.02 * max(1, xs.high), Max: 1.03 * max(1, xs.high), Title: h.cost, Whole: !h.byPasses || xs.high > 5}
	if h.logCost {
		x = xs.logAxis(h.cost)
	}
	s := figure.NewChart(f, x, ys.logAxis(h.title))
	place := func(run, k int) draw.Point {
		return s.At(max(h.x(run, k), x.Min), max(h.value(run, k), ys.low))
	}
	for n := range steps {
		run := (h.Focus.Run + 1 + n) % len(steps) // The selected run lies on top.
		pen, last := s.Pen(), draw.Point{}
		for _, k := range steps[run] {
			at := place(run, k)
			if pen.To(at); s.Box().Grown(1).Contains(at) && !at.Near(last, 1.5) {
				s.Marks, last = append(s.Marks, figure.Mark{At: at, Run: run, Step: k}), at
			}
		}
		s.Stroke(pen.Path, s.Run(run), 1.5, 0)
		for i, k := range steps[run] {
			if len(steps[run]) <= 12 || i == len(steps[run])-1 {
				s.Dot(run, place(run, k), 3)
			}
		}
	}
	if at, ok := h.Selected(); ok {
		ring(s, place(at.Run, at.Step), s.Ink)
	}
	if at := h.Focus.Hover; at != nil {
		ring(s, place(at.Run, at.Step), s.Run(at.Run))
	}
	return s
}

func ring(s *figure.Sketch, at draw.Point, color draw.Color) {
	if s.Box().Grown(1).Contains(at) {
		s.Items.Shape(draw.Path{}.Circle(at, s.Px(5.5)), draw.Style{Stroke: color, Width: s.Px(1.4)})
	}
}

// atStep is a heading that names the selected run and step.
func atStep(c *panel.Context, title string) panel.Block {
	line := panel.Line{{Text: title, Tone: panel.Strong}}
	if at, ok := c.Selected(); ok {
		line = append(line, panel.Span{Run: at.Run + 1}, panel.Span{Text: say.F("step %s", numeral.Count(at.Step)), Tone: panel.Quiet})
	}
	return panel.Block{Kind: panel.Paragraph, Class: "at-step", Line: line}
}
