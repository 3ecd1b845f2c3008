package problems

import (
	"math"

	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/linear"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/study"
)

// A mapping is a 2 × 2 matrix, by rows.
type mapping [2][2]float64

func (m mapping) of(x, y float64) (u, v float64) {
	return m[0][0]*x + m[0][1]*y, m[1][0]*x + m[1][1]*y
}

func (m mapping) inverse() mapping {
	det := m[0][0]*m[1][1] - m[0][1]*m[1][0]
	return mapping{{m[1][1] / det, -m[0][1] / det}, {-m[1][0] / det, m[0][0] / det}}
}

// drawEllipse draws the image of a circle about the origin, moved to a centre.
func drawEllipse(k *figure.Sketch, m mapping, radius, centreX, centreY float64, color draw.Color, width, dash float64) {
	const sides = 96
	stroke(k, sides+1, func(i int) (x, y float64) {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / sides)
		x, y = m.of(radius*cos, radius*sin)
		return centreX + x, centreY + y
	}, color, width, dash)
}

// drawAxes adds to the plot of two unknowns the eigenvectors, through the
// solution, and the ellipse that the selected run's preconditioner takes for a circle.
func (s system) drawAxes(k *figure.Sketch) {
	solution := s.Solution()
	if !solution.Unique {
		return
	}
	centre, box := k.At(solution.X[0], solution.X[1]), k.Box()
	ellipse := s.Plane([]float64{0, 0}, []float64{1, 0}, []float64{0, 1}).Ellipse()
	for i, axis := range ellipse.Axes {
		along := draw.Point{X: axis[0], Y: -axis[1]}
		reach := centre.To(box.Centre()).Length() + box.Width() + box.Height()
		from, to, ok := box.Cut(centre.Plus(-reach, along), centre.Plus(reach, along))
		if !ok {
			continue
		}
		k.Stroke(draw.Path{}.Segment(from, to), k.Soft.Faded(0.75), 1, 5)
		var spots []draw.Spot
		for _, part := range []float64{0.88, 0.12, 0.75, 0.25} {
			at := from.Plus(part, from.To(to))
			spots = append(spots, draw.Spot{At: at, Away: along.Turned()}, draw.Spot{At: at, Away: draw.Point{}.Plus(-1, along.Turned())})
		}
		value := ellipse.Curvatures[i]
		if s.Study.Scene.Form == "double" {
			value /= 2 // The matrix's own eigenvalue, and not the function's curvature.
		}
		if s.LeastSquares() {
			k.Label("σ = "+numeral.Short(math.Sqrt(max(value, 0))), k.Soft, spots...)
		} else {
			k.Label("λ = "+numeral.Short(value), k.Soft, spots...)
		}
	}
	precond, omega := s.preconditioner()
	_, toY, err := s.Rounded(precond, omega)
	if precond == "none" || err != nil {
		return
	}
	toX, color := mapping(toY).inverse(), k.Run(s.Focus.Run)
	radius := 0.3 * min(k.X.Max-k.X.Min, k.Y.Max-k.Y.Min) / max(math.Hypot(toX[0][0], toX[0][1]), math.Hypot(toX[1][0], toX[1][1]))
	drawEllipse(k, toX, radius, solution.X[0], solution.X[1], color.Faded(0.8), 1.2, 3)
	var spots []draw.Spot
	for turn := 0.6; turn < 6; turn += 0.6 {
		x, y := toX.of(radius*math.Cos(turn), radius*math.Sin(turn))
		at := k.At(solution.X[0]+x, solution.X[1]+y)
		spots = append(spots, draw.Spot{At: at, Away: centre.To(at).Unit()})
	}
	k.Label(say.F("a circle, as %s sees it", preconditionerNames[precond]), color, spots...)
}

// rounded draws the level lines in the coordinates of a preconditioner, with the runs that use it.
func (s system) rounded(key, precond string, omega, height float64) panel.Block {
	title := say.F("As %s sees it", preconditionerNames[precond])
	return figureBlock(key, title, height, func(f figure.Frame) *figure.Picture {
		plane, toY, err := s.Rounded(precond, omega)
		solution := s.Solution()
		if err != nil || !solution.Unique {
			return figure.NewChart(f, new(extent).axis(""), new(extent).axis(title)).Picture()
		}
		place := func(x []float64) (u, v float64) { return mapping(toY).of(x[0], x[1]) }
		centreU, centreV := place(solution.X)
		startU, startV := place(s.Study.Scene.X0)
		k, radius, toLevel := levelChart(f, title, plane.Ellipse(), [2]float64{centreU, centreV}, [2]float64{startU - centreU, startV - centreV})
		for _, part := range []float64{0.2, 0.4, 0.6, 0.8, 1} {
			drawEllipse(k, toLevel, part*radius, centreU, centreV, k.Soft.Faded(0.6), 1, 0)
		}
		for i, run := range s.Study.Runs {
			if name, w := run.Rule().Preconditioner(); name != precond || name == "ssor" && w != omega {
				continue
			}
			pen := k.Pen()
			for step := range study.Sampled(run, 40) {
				pen.To(k.At(place(run.Iterate(step))))
			}
			k.Stroke(pen.Path, k.Run(i), 1.6, 0)
			for step := range min(run.Steps()+1, 12) {
				at := k.At(place(run.Iterate(step)))
				k.Dot(i, at, 3)
				k.Marks = append(k.Marks, figure.Mark{At: at, Run: i, Step: step})
			}
			if i == s.Focus.Run {
				k.Ring(k.At(place(selectedPoint(s.Context))), k.Ink)
			}
		}
		if spectrum, ok := s.spectrum(precond, omega); ok {
			k.Label(kappaText(spectrum), k.Ink, draw.Spot{At: draw.Point{X: k.Box().Right, Y: k.Box().Top + k.Px(9)}, Away: draw.Point{X: -1}})
		}
		return k.Picture()
	})
}

// levelChart starts a chart, to one scale, that holds the level line through a point at an offset from its centre.
// That line is the image under toLevel of a circle of the radius.
func levelChart(f figure.Frame, title string, e linear.Ellipse, centre, offset [2]float64) (k *figure.Sketch, radius float64, toLevel mapping) {
	for i, axis := range e.Axes {
		root := math.Sqrt(max(e.Curvatures[i], 1e-12*e.Curvatures[1]))
		toLevel[0][i], toLevel[1][i] = axis[0]/root, axis[1]/root
	}
	if radius = math.Hypot(toLevel.inverse().of(offset[0], offset[1])); !(radius > 1e-9*math.Hypot(centre[0], centre[1]) && radius < 1e100) {
		radius = max(1, math.Hypot(centre[0], centre[1]))
	}
	across, up := 1.08*radius*math.Hypot(toLevel[0][0], toLevel[0][1]), 1.08*radius*math.Hypot(toLevel[1][0], toLevel[1][1])
	for range 3 { // The room for the axes depends a little on their ticks.
		k = figure.NewChart(f, figure.Axis{Min: centre[0] - across, Max: centre[0] + across}, figure.Axis{Min: centre[1] - up, Max: centre[1] + up, Title: title})
		aspect := k.Box().Width() / k.Box().Height()
		across, up = max(across, up*aspect), max(up, across/aspect)
	}
	return k, radius, toLevel
}
