package inspector

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// Decorate adds the selected step's trials, the reader's own step and the Hessian's ellipse to the plot.
func Decorate(c *panel.Context) {
	shown, layer := c.Study.Scene.Shows("inspector"), slices.Contains(c.Study.Scene.Layers, "ellipse")
	if !shown && !layer {
		return
	}
	v := look(c)
	if v == nil || v.step == nil {
		return
	}
	c.Plot.Extras = append(c.Plot.Extras, func(s *figure.Sketch) {
		if c.Plot.Hidden {
			return
		}
		if layer || v.open("curvature") {
			v.drawEllipse(s)
		}
		if shown && v.line != nil {
			v.drawTrials(s)
		}
	})
}

// onPlot returns where a point is drawn. For one variable that is on the curve.
func (v *view) onPlot(s *figure.Sketch, x []float64) draw.Point {
	if len(x) > 1 {
		return s.At(v.Study.Plane.Project(x))
	}
	return s.At(x[0], v.Study.Problem.Objective().Value(x))
}

func (v *view) drawTrials(s *figure.Sketch) {
	from, taken := v.onPlot(s, v.step.X), v.onPlot(s, v.line.Landing(v.line.Alpha))
	ray := func(alpha float64, color draw.Color) draw.Point {
		to, pen := v.onPlot(s, v.line.Landing(alpha)), s.Pen()
		if v.Study.Dim() > 1 {
			pen.To(from)
			pen.To(to)
			s.Stroke(pen.Path, color, 1, 3)
		}
		return to
	}
	trials, longest := v.step.Trials, v.line.Alpha
	for _, t := range trials {
		longest = max(longest, t.Alpha)
	}
	if longest > v.line.Alpha {
		ray(longest, s.Run(v.at.Run).Faded(0.7))
	}
	for _, i := range v.listed(mostMarked / 2) {
		at, verdict := v.onPlot(s, v.line.Landing(trials[i].Alpha)), trials[i].Verdict
		if !s.Box().Contains(at) || at.Near(from, s.Px(12)) || verdict != descent.Accepted && at.Near(taken, s.Px(6)) {
			continue
		}
		if verdict != descent.Accepted {
			s.Items.Shape(draw.Path{}.Circle(at, s.Px(3.6)), draw.Style{Fill: s.Paper, Stroke: s.Bad, Width: s.Px(1.5)})
		}
		if len(trials) > 1 {
			s.Label(strconv.Itoa(i+1), verdictColor(s.Theme, verdict), draw.Round(at, from.To(at).Turned())...)
		}
	}
	for _, x := range v.step.LookAhead {
		if at := v.onPlot(s, x); s.Box().Contains(at) && !at.Near(from, s.Px(12)) {
			s.Items.Shape(draw.Path{}.Circle(at, s.Px(3.6)), draw.Style{Fill: s.Paper, Stroke: s.Run(v.at.Run), Width: s.Px(1.5)})
			s.Label(say.T("look-ahead"), s.Run(v.at.Run), draw.Round(at, from.To(at).Turned())...)
		}
	}
	if probe, probing := v.probe(); probing {
		color := verdictColor(s.Theme, v.line.Judge(v.conditions, probe).Verdict())
		if at := ray(probe.Alpha, color); s.Box().Contains(at) {
			markProbe(s, at, color)
		}
	}
}

// drawEllipse draws a level line of the Hessian's form in the plot's plane, about the selected
// iterate and to no scale. Where the form is indefinite that is a hyperbola, dashed where it is negative.
func (v *view) drawEllipse(s *figure.Sketch) {
	centre := v.onPlot(s, v.step.X)
	if v.Study.Dim() < 2 || !s.Box().Contains(centre) {
		return
	}
	plane := &v.Study.Plane
	type slice struct {
		*replay
		u *float64
	}
	h := panel.Memo(v.Context, "inspector.ellipse", slice{v.replay, &plane.U[0]}, func() [3]float64 {
		f, product := v.Study.Problem.Objective(), make([]float64, len(plane.U))
		f.HessVec(v.step.X, plane.U, product)
		uu, uv := floats.Dot(plane.U, product), floats.Dot(plane.V, product)
		f.HessVec(v.step.X, plane.V, product)
		return [3]float64{uu, uv, floats.Dot(plane.V, product)}
	})
	sign := v.run.Problem().Sign()
	mean, spread, angle := sign*(h[0]+h[2])/2, math.Hypot((h[0]-h[2])/2, h[1]), math.Atan2(sign*2*h[1], sign*(h[0]-h[2]))/2
	curvatures := [2]float64{mean + spread, mean - spread}
	steepest, flattest := math.Abs(mean)+spread, math.Abs(math.Abs(mean)-spread)
	if !(steepest > 0 && steepest < math.Inf(1)) {
		return
	}
	reach := s.Px(110)
	level := max(flattest*s.Px(70)*s.Px(70), steepest*s.Px(5)*s.Px(5))
	sin, cos := math.Sincos(angle)
	axes := [2]draw.Point{{X: cos, Y: -sin}, {X: -sin, Y: -cos}}
	half := func(i int) float64 { return min(math.Sqrt(level/math.Abs(curvatures[i])), 1e4) }
	pens := map[bool]*draw.Pen{true: s.Pen(), false: s.Pen()}
	const corners = 240
	for i := range corners + 1 {
		// Directions crowd along the long axis, where a thin ellipse turns.
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / corners)
		way := draw.Point{X: half(0) * cos, Y: half(1) * sin}.Unit()
		form := curvatures[0]*way.X*way.X + curvatures[1]*way.Y*way.Y
		pens[form <= 0].Lift()
		if radius := math.Sqrt(level / math.Abs(form)); radius < reach {
			pens[form > 0].To(centre.Plus(radius*way.X, axes[0]).Plus(radius*way.Y, axes[1]))
		} else {
			pens[form > 0].Lift()
		}
	}
	s.Stroke(pens[true].Path, s.Ink, 1.4, 0)
	s.Stroke(pens[false].Path, s.Ink, 1.4, 3)
	for i, axis := range axes {
		tip := centre.Plus(min(half(i), reach), axis)
		s.Stroke(draw.Path{}.Segment(centre.Plus(-min(half(i), reach), axis), tip), s.Ink.Faded(0.4), 1, 0)
		if v.Study.Dim() == 2 {
			s.Label([2]string{"L", "μ"}[i], s.Ink, draw.Round(tip, axis)...)
		}
	}
}
