package problems

import (
	"math"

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

// atStep is a heading that names the selected run and step.
func atStep(c *panel.Context, title string) panel.Block {
	line := panel.Line{{Text: title, Tone: panel.Strong}}
	if at, ok := c.Selected(); ok {
		line = append(line, panel.Span{Run: at.Run + 1}, panel.Span{Text: say.F("step %s", numeral.Count(at.Step)), Tone: panel.Quiet})
	}
	return panel.Block{Kind: panel.Paragraph, Class: "at-step", Line: line}
}
