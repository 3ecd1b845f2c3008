package figure

import (
	"math"
	"slices"

	"thalweg/core/figure/draw"
)

// Sizes of type before zoom.
const (
	TickSize  = 11
	LabelSize = 12
)

// A Sketch is a figure being drawn. Items go inside the axes, and Labels over them, clear of each other.
type Sketch struct {
	Frame
	*Theme
	draw.Axes
	Items  draw.List
	Labels draw.Labels
	Marks  []Mark

	under, frame draw.List
}

// An Axis is the range and the title of one side of a chart.
type Axis struct {
	Min, Max float64
	Log      bool
	Title    string
	// Whole keeps ticks to whole numbers, as for a count of steps.
	Whole bool
}

// NewChart starts a figure with a light grid, ticks and titles. The title of y stands above its axis.
func NewChart(f Frame, x, y Axis) *Sketch {
	s := &Sketch{Frame: f, Theme: f.Colors()}
	s.Y = draw.Scale{Min: y.Min, Max: y.Max, Log: y.Log, From: f.Height - f.Px(34), To: f.Px(22)}
	yTicks, yTitle := y.ticks(s.Y, f.Px(34))
	left := f.Px(22)
	for _, t := range yTicks {
		left = max(left, s.Text(t.Label, TickSize, s.Soft).Width())
	}
	s.X = draw.Scale{Min: x.Min, Max: x.Max, Log: x.Log, From: math.Round(left+f.Px(8)) + 0.5, To: f.Width - f.Px(12)}
	xTicks, xTitle := x.ticks(s.X, f.Px(64))
	box := s.Box()
	var grid draw.Path
	for _, t := range yTicks {
		at := math.Floor(t.Pixel) + 0.5
		grid = grid.Segment(draw.Point{X: box.Left, Y: at}, draw.Point{X: box.Right, Y: at})
	}
	s.under.Shape(grid, draw.Style{Stroke: s.Faint, Width: 1})
	s.frame.Shape(draw.Path{}.Segment(draw.Point{X: box.Left, Y: box.Bottom}, draw.Point{X: box.Right, Y: box.Bottom}), draw.Style{Stroke: s.Soft, Width: 1})
	s.tickLabels(xTicks, yTicks)
	s.caption(xTitle, draw.Point{X: box.Centre().X, Y: f.Height - f.Px(8)}, draw.Middle)
	s.caption(yTitle, draw.Point{X: 1, Y: f.Px(8)}, draw.Start)
	s.Labels.Within = box
	return s
}

func (a Axis) ticks(s draw.Scale, spacing float64) (ticks []draw.Tick, title string) {
	if a.Whole && !a.Log {
		spacing = max(spacing, math.Abs(s.At(1)-s.At(0)))
	}
	return s.Ticks(spacing, a.Title)
}

// tickLabels writes the values below and to the left of the axes.
func (s *Sketch) tickLabels(xTicks, yTicks []draw.Tick) {
	box, labels := s.Box(), draw.Labels{Within: draw.Box{Right: s.Width, Bottom: s.Height}}
	var stubs draw.Path
	for _, t := range xTicks {
		at := draw.Point{X: math.Floor(t.Pixel) + 0.5, Y: box.Bottom}
		stubs = stubs.Segment(at, at.Plus(s.Px(3), draw.Point{Y: 1}))
		text := s.Text(t.Label, TickSize, s.Soft)
		text.At, text.Anchor = at.Plus(s.Px(11), draw.Point{Y: 1}), draw.Middle
		labels.Put(text)
	}
	for _, t := range yTicks {
		text := s.Text(t.Label, TickSize, s.Soft)
		text.At, text.Anchor = draw.Point{X: box.Left - s.Px(5), Y: t.Pixel}, draw.End
		labels.Put(text)
	}
	s.frame.Shape(stubs, draw.Style{Stroke: s.Soft, Width: 1})
	s.frame.Add(labels.Items...)
}

func (s *Sketch) caption(title string, at draw.Point, anchor draw.Anchor) {
	text := s.Text(title, LabelSize, s.Soft)
	text.At, text.Anchor = at, anchor
	s.frame.Add(text)
}

// Text returns a label of a size before zoom, not yet placed.
func (s *Sketch) Text(text string, size float64, color draw.Color) draw.Text {
	return draw.Text{String: text, Size: s.Px(size), Color: color}
}

// Label writes a text with a halo beside the first of the spots that has room, and reports whether one had.
func (s *Sketch) Label(text string, color draw.Color, spots ...draw.Spot) bool {
	t := s.Text(text, LabelSize, color)
	t.Halo = s.Paper.Faded(0.85)
	return s.Labels.Beside(t, s.Px(6), spots...)
}

// Pen returns a pen for a line inside the axes.
func (s *Sketch) Pen() *draw.Pen { return &draw.Pen{Box: s.Box().Grown(s.Px(8)), Grain: 0.6} }

// Stroke draws a path as a line of a width before zoom. A dash of 0 is solid.
func (s *Sketch) Stroke(p draw.Path, color draw.Color, width, dash float64) {
	s.Items.Shape(p, draw.Style{Stroke: color, Width: s.Px(width), Dash: s.Px(dash)})
}

// Dot draws the marker of a run, of a radius before zoom, with a rim of paper.
func (s *Sketch) Dot(run int, at draw.Point, radius float64) {
	if s.Box().Grown(2).Contains(at) {
		s.Items.Shape(draw.Path{}.Marker(draw.Marker(run), at, s.Px(radius)), draw.Style{Fill: s.Run(run), Stroke: s.Paper, Width: s.Px(1.2)})
	}
}

// Charted returns where a point of a chart is drawn. On a logarithmic axis, zero is just below the frame, or at its left edge.
func (s *Sketch) Charted(x, y float64) draw.Point {
	p := s.At(max(x, s.X.Min), y)
	if s.Y.Log && y <= 0 {
		p.Y = s.Y.From + s.Px(4)
	}
	return p
}

// Ring circles a point, and reports whether that is inside the axes.
func (s *Sketch) Ring(at draw.Point, color draw.Color) bool {
	inside := s.Box().Grown(1).Contains(at)
	if inside {
		s.Labels.Items.Shape(draw.Path{}.Circle(at, s.Px(5.5)), draw.Style{Stroke: color, Width: s.Px(1.4)})
	}
	return inside
}

// Picture finishes the sketch.
func (s *Sketch) Picture() *Picture {
	items := slices.Concat(s.under, draw.List{draw.Clip{Box: s.Box(), Items: s.Items}}, s.frame, s.Labels.Items)
	return &Picture{Drawing: &draw.Drawing{Width: s.Width, Height: s.Height, Paper: s.Paper, Items: items}, Axes: s.Axes, Marks: s.Marks}
}
