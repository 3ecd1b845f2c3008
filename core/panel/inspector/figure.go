package inspector

import (
	"math"
	"strconv"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// mostBrackets is the number of trials whose brackets are drawn, each bracketGap pixels below the last.
const (
	mostBrackets = 8
	bracketGap   = 5
)

// mostMarked is the number of trials that are marked on the curve.
const mostMarked = 24

var up, down, left, right = draw.Point{Y: -1}, draw.Point{Y: 1}, draw.Point{X: -1}, draw.Point{X: 1}

func (v *view) figure() panel.Block {
	return panel.Block{
		Kind: panel.Figure, Key: "ui.phi", Height: 264, Drags: true, Draw: v.draw,
		Label: say.T("f along the direction of the step, against the step size α"),
		Apply: func(e *panel.Edit) error {
			alpha, _, err := e.Point()
			if axis := v.axis(); err == nil {
				v.setProbe(e, numeral.Round(max(axis.Min, axis.Max*1e-30, min(alpha, axis.Max)), 3))
			}
			return err
		},
	}
}

// axis is the range of α: logarithmic where the steps of interest would crowd at one end.
func (v *view) axis() figure.Axis {
	s := v.survey()
	least := s.Least
	if len(s.Acceptable) > 0 && s.Acceptable[0].Lo > least/100 {
		least = min(least, s.Acceptable[0].Lo)
	}
	if scale := v.Option(axisOption, ""); scale == "log" || scale == "" && s.Most > 24*s.Least {
		return figure.Axis{Min: min(least/2, s.Least/8), Max: s.Most * 1.6, Log: true, Title: "α"}
	}
	return figure.Axis{Max: s.Most * 1.12, Title: "α"}
}

// A chart is the figure of a line. Its heights are rises over φ(0), turned over under ascent.
type chart struct {
	*figure.Sketch
	*view
	survey    *inspect.Survey
	base      float64 // What the axis shows for a rise of 0.
	low, high float64 // The range of rises in sight.
}

func (v *view) draw(f figure.Frame) *figure.Picture {
	c, x := &chart{view: v, survey: v.survey()}, v.axis()
	c.fit(x.Max)
	title := "φ(α) = f(x + αp)"
	if c.base = v.step.F; c.high-c.low < 1e-3*math.Abs(c.base) {
		c.base, title = 0, "φ(α) − φ(0)"
	}
	ends := [2]float64{c.base + v.line.Sign*c.low, c.base + v.line.Sign*c.high}
	c.Sketch = figure.NewChart(f, x, figure.Axis{Min: min(ends[0], ends[1]), Max: max(ends[0], ends[1]), Title: title})

	c.shade()
	c.brackets()
	curve := c.trace(func(i int) float64 { return c.survey.Points[i].Rise })
	c.Stroke(curve, c.Run(v.at.Run), 2, 0)
	c.markTrials()
	c.nameEnds()
	c.markExact()
	c.numberTrials()
	if c.survey.Descends() {
		c.armijo()
		c.slopes()
	}
	if v.open("guarantee") {
		c.bound()
	}
	c.markProbe()
	return c.Picture()
}

// fit chooses the heights in sight: all of the dip, and as much above φ(0) as leaves the dip readable.
func (c *chart) fit(end float64) {
	for _, p := range c.survey.Points {
		if p.Alpha <= end && math.Abs(p.Rise) < 1e300 {
			c.low, c.high = min(c.low, p.Rise), max(c.high, p.Rise)
		}
	}
	if depth := -c.low; depth > 0 && c.survey.Descends() {
		c.high = max(min(c.high, 0.8*depth), 0.12*depth)
	}
	c.high = max(c.high, c.line.Allowance)
	span := max(c.high-c.low, 1e-290)
	rows := float64(len(c.bracketed()))
	c.low, c.high = c.low-span*(0.17+0.035*rows), c.high+span*0.14
}

func (c *chart) point(alpha, rise float64) draw.Point {
	// Far beyond the frame one place is as good as another, and an infinite one is no place.
	span := c.high - c.low
	return c.At(max(alpha, c.X.Min/1e3), c.base+c.line.Sign*max(c.low-1e3*span, min(rise, c.high+1e3*span)))
}

// floor is the way from the curve to the side where its dip lies.
func (c *chart) floor() draw.Point { return draw.Point{Y: c.line.Sign} }

// edge returns the height that lies a distance inside the frame, on the side of the dip or opposite it.
func (c *chart) edge(dip bool, inside float64) float64 {
	if box := c.Box(); dip == (c.line.Sign > 0) {
		return box.Bottom - c.Px(inside)
	}
	return c.Box().Top + c.Px(inside)
}

// trace joins a height at each of the survey's points, and keeps labels off the line.
func (c *chart) trace(rise func(i int) float64) draw.Path {
	pen := c.Pen()
	var last draw.Point
	for i, p := range c.survey.Points {
		at := c.point(p.Alpha, rise(i))
		if pen.To(at); i == 0 || !at.Near(last, 5) {
			if i > 0 && c.Box().Contains(last) {
				c.Labels.Avoid(last, at)
			}
			last = at
		}
	}
	return pen.Path
}

func (c *chart) column(lo, hi float64) draw.Box {
	box := c.Box()
	box.Left, box.Right = c.X.At(max(lo, c.X.Min)), c.X.At(min(hi, c.X.Max))
	return box
}

// shade tints the acceptable steps, and greys those where f has no value.
func (c *chart) shade() {
	for _, i := range c.survey.Acceptable {
		box := c.column(i.Lo, i.Hi)
		c.Items.Shape(draw.Path{}.Box(box), draw.Style{Fill: c.Good.Faded(0.13)})
		for _, end := range []float64{i.Lo, i.Hi} {
			if x := c.X.At(end); end > c.X.Min && end < c.X.Max {
				c.Stroke(draw.Path{}.Segment(draw.Point{X: x, Y: box.Top}, draw.Point{X: x, Y: box.Bottom}), c.Good.Faded(0.55), 1, 0)
			}
		}
	}
	points := c.survey.Points
	for i := 0; i < len(points); i++ {
		from := i
		for i < len(points) && math.IsNaN(points[i].Rise) {
			i++
		}
		if i > from && points[from].Alpha < c.X.Max {
			box := c.column(points[from].Alpha, points[i-1].Alpha)
			c.Items.Shape(draw.Path{}.Box(box), draw.Style{Fill: c.Soft.Faded(0.15)})
			if text := c.Text(say.T("undefined"), figure.TickSize, c.Soft); text.Width() < box.Width() {
				text.At, text.Anchor = box.Centre(), draw.Middle
				c.Labels.Put(text)
			}
		}
	}
}

// nameEnds writes the ends of the band along the side of the frame that the dip leaves free.
func (c *chart) nameEnds() {
	for _, i := range c.survey.Acceptable {
		for _, end := range []struct {
			alpha  float64
			inward draw.Point
		}{{i.Hi, left}, {i.Lo, right}} {
			if end.alpha <= 0 || end.alpha > c.X.Max {
				continue
			}
			var spots []draw.Spot
			for _, inside := range []float64{9, 24} {
				at := draw.Point{X: c.X.At(max(end.alpha, c.X.Min)), Y: c.edge(false, inside)}
				inward, outward := draw.Spot{At: at.Plus(-c.Px(3), end.inward), Away: end.inward}, draw.Spot{At: at.Plus(c.Px(3), end.inward), Away: draw.Point{X: -end.inward.X}}
				if c.column(i.Lo, i.Hi).Width() < c.Px(96) {
					inward, outward = outward, inward
				}
				spots = append(spots, inward, outward)
			}
			c.Label(c.alpha(end.alpha), c.Good, spots...)
		}
	}
}

func (c *chart) markExact() {
	exact := c.survey.Exact
	if exact.Alpha == 0 {
		return
	}
	at := c.point(exact.Alpha, exact.Rise)
	c.Stroke(draw.Path{}.Segment(at.Plus(-c.Px(7), up), at.Plus(c.Px(7), up)), c.Ink, 1.4, 0)
	at = at.Plus(c.Px(2), c.floor())
	c.Label(say.F("exact %s", c.alpha(exact.Alpha)), c.Ink, draw.Round(at, c.floor())...)
}

// bracketed lists the trials whose brackets are drawn.
func (c *chart) bracketed() []int {
	if len(c.step.Trials) < 2 {
		return nil
	}
	return c.listed(mostBrackets)
}

// brackets draws a bar for each trial, from the first to the last, with the trial on it.
func (c *chart) brackets() {
	rows := c.bracketed()
	for row, i := range rows {
		t, y := c.step.Trials[i], c.edge(true, float64(bracketGap*(len(rows)-row)))
		box := c.column(t.Lo, t.Hi)
		c.Stroke(draw.Path{}.Segment(draw.Point{X: box.Left, Y: y}, draw.Point{X: box.Right, Y: y}), c.Soft.Faded(0.45), 2, 0)
		c.Items.Shape(draw.Path{}.Circle(draw.Point{X: c.X.At(t.Alpha), Y: y}, c.Px(2.2)), draw.Style{Fill: verdictColor(c.Theme, t.Verdict)})
		c.Labels.Reserve(draw.Box{Left: box.Left, Top: y - 1, Right: box.Right, Bottom: y + 1})
	}
}

func verdictColor(t *figure.Theme, v descent.Verdict) draw.Color {
	if v == descent.Accepted {
		return t.Good
	}
	return t.Bad
}

// spot returns where a step is marked, which is at the frame if the curve has left it.
func (c *chart) spot(alpha float64) (at draw.Point, off bool) {
	rise := c.line.At(alpha).Rise
	if rise <= c.high {
		return c.point(alpha, max(rise, c.low)), false
	}
	return draw.Point{X: c.X.At(alpha), Y: c.edge(false, 7)}, true
}

func (c *chart) markTrials() {
	for _, i := range c.listed(mostMarked) {
		t := c.step.Trials[i]
		if at, off := c.spot(t.Alpha); t.Verdict != descent.Accepted {
			mark := draw.Path{}.Circle(at, c.Px(3.6))
			if away := (draw.Point{Y: -c.line.Sign}); off && t.Verdict != descent.NoValue {
				mark = draw.Path{}.Head(at.Plus(c.Px(5), away), away, c.Px(10))
			}
			c.Items.Shape(mark, draw.Style{Fill: c.Paper, Stroke: c.Bad, Width: c.Px(1.5)})
			c.Labels.Reserve(draw.Square(at, c.Px(4)))
		}
	}
	if c.line.Alpha > 0 {
		at, _ := c.spot(c.line.Alpha)
		c.Dot(c.at.Run, at, 5)
		c.Labels.Reserve(draw.Square(at, c.Px(4)))
	}
}

func (c *chart) numberTrials() {
	trials := c.listed(mostMarked)
	for n := range trials {
		i := trials[(n+len(trials)-1)%len(trials)] // The last matters most, so it chooses first.
		at, _ := c.spot(c.step.Trials[i].Alpha)
		c.Label(strconv.Itoa(i+1), verdictColor(c.Theme, c.step.Trials[i].Verdict), draw.Round(at, right)...)
	}
}

// along returns places to label a line at, from its far end back.
func (c *chart) along(rise func(alpha float64) float64, shares ...float64) (spots []draw.Spot) {
	for _, share := range shares {
		alpha := c.X.Value(c.X.From + share*(c.X.To-c.X.From))
		if at := c.point(alpha, rise(alpha)); c.Box().Contains(at) {
			spots = append(spots, draw.Spot{At: at.Plus(c.Px(3), down), Away: up}, draw.Spot{At: at.Plus(c.Px(3), up), Away: down})
		}
	}
	return spots
}

func (c *chart) armijo() {
	rise := func(alpha float64) float64 { return c.line.Armijo(c.conditions, alpha) }
	c.Stroke(c.trace(func(i int) float64 { return rise(c.survey.Points[i].Alpha) }), c.Soft, 1.2, 4)
	c.Label(say.T("Armijo's line"), c.Soft, c.along(rise, 0.45, 0.3, 0.6, 0.2, 0.85, 0.72)...)
}

// slopes draws the slope that the curvature condition asks for, as a tangent where the band begins and, in the strong form, where it ends.
func (c *chart) slopes() {
	s := c.survey
	if c.conditions.Slope == descent.AnySlope || len(s.Acceptable) == 0 {
		return
	}
	least := c.conditions.C2 * s.Seen
	for _, end := range []struct {
		alpha, slope float64
		name         string
	}{{s.Acceptable[0].Lo, least, "c₂φ′(0)"}, {s.Acceptable[0].Hi, -least, "−c₂φ′(0)"}} {
		if end.alpha <= c.X.Min || end.alpha > c.X.Max {
			continue
		}
		p := s.At(end.alpha)
		if math.Abs(p.Slope/end.slope-1) > 1e-2 { // Another condition ends the band here.
			continue
		}
		at := c.point(p.Alpha, p.Rise)
		way := at.To(c.point(p.Alpha*1.001, p.Rise+0.001*p.Alpha*end.slope)).Unit()
		from, to := at.Plus(-c.Px(22), way), at.Plus(c.Px(44), way)
		c.Stroke(draw.Path{}.Segment(from, to), c.Ink.Faded(0.75), 1.1, 0)
		c.Labels.Avoid(from, to)
		c.Label(say.F("slope %s", end.name), c.Soft, append(draw.Round(to, right), draw.Round(from, up)...)...)
	}
}

// bound draws the height that the guaranteed decrease keeps φ below.
func (c *chart) bound() {
	bounds := c.survey.Bounds()
	c.Stroke(c.trace(func(i int) float64 { return -bounds[i] }), c.Run(c.at.Run), 1.2, 2.5)
	best := 0
	for i, b := range bounds {
		if b > bounds[best] {
			best = i
		}
	}
	at := c.point(c.survey.Points[best].Alpha, -bounds[best])
	c.Label(say.T("guarantee"), c.Run(c.at.Run), draw.Round(at, draw.Point{Y: -c.line.Sign})...)
}

func (c *chart) markProbe() {
	probe, probing := c.probe()
	if !probing {
		return
	}
	at, _ := c.spot(probe.Alpha)
	color, box := verdictColor(c.Theme, c.line.Judge(c.conditions, probe).Verdict()), c.Box()
	c.Stroke(draw.Path{}.Segment(draw.Point{X: at.X, Y: box.Top}, draw.Point{X: at.X, Y: box.Bottom}), color, 1, 0)
	markProbe(c.Sketch, at, color)
}

// markProbe draws the ring that stands for the reader's own step, here and on the plot.
func markProbe(s *figure.Sketch, at draw.Point, color draw.Color) {
	s.Items.Shape(draw.Path{}.Circle(at, s.Px(7)), draw.Style{Fill: color.Faded(0.25), Stroke: color, Width: s.Px(2)})
}
