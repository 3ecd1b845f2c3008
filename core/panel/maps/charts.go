package maps

import (
	"math"
	"slices"

	"thalweg/core/atlas"
	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

// side returns one of the sweep's axes as a chart's.
func (s *sweep) side(i int) figure.Axis {
	a := s.axes[i]
	return figure.Axis{Min: a.Min, Max: a.Max, Log: a.Log, Whole: a.Whole, Title: s.knobs[i].Symbol}
}

// legendary returns the drawing of a chart with its legend.
func (s *sweep) legendary(sm *settingMap, chart func(*settingMap, figure.Frame) *figure.Picture) func(figure.Frame) *figure.Picture {
	return func(f figure.Frame) *figure.Picture {
		entries := sm.legend(s.Context)
		if len(s.knobs) == 1 { // There the steps are a curve.
			entries = slices.DeleteFunc(entries, func(e entry) bool { return len(e.pixels) > 1 })
		}
		return withLegend(f, entries, sm.palette, func(f figure.Frame) *figure.Picture { return chart(sm, f) })
	}
}

// drawCurve draws the steps that each value of one setting needs, and shades the values that do not converge.
func (s *sweep) drawCurve(sm *settingMap, f figure.Frame) *figure.Picture {
	l, y := sm.finest(), figure.Axis{Min: math.Inf(1), Log: true, Whole: true, Title: say.T("Steps")}
	if l == nil || l.ends[atlas.Converged] == 0 {
		y.Min, y.Max = 1, float64(s.Study.Scene.Iters)
	}
	for cell := 0; l != nil && cell < l.Size(); cell++ {
		if sheet := l.sheets[0]; sheet.Ends[cell] == atlas.Converged {
			y.Min, y.Max = min(y.Min, float64(max(1, sheet.Steps[cell]))), max(y.Max, float64(sheet.Steps[cell]))
		}
	}
	y.Min, y.Max = y.Min/1.6, max(y.Max*1.3, 8*y.Min)
	sk := figure.NewChart(f, s.side(0), y)
	if l == nil {
		return sk.Picture()
	}
	palette := sm.palette(sk)
	clear(palette[firstShade:])
	sk.Items.Add(&draw.Raster{Box: sk.Box(), W: l.X.N, H: 1, Pixels: l.pixels, Palette: palette, Blocky: true})
	pen, sheet := sk.Pen(), l.sheets[0]
	converged := func(cell int) bool { return cell >= 0 && cell < l.X.N && sheet.Ends[cell] == atlas.Converged }
	var last draw.Point
	for cell := range l.X.N {
		at := sk.At(l.X.Centre(cell), max(y.Min, float64(sheet.Steps[cell])))
		switch {
		case !converged(cell):
			pen.Lift()
		case !converged(cell-1) && !converged(cell+1):
			sk.Items.Shape(draw.Path{}.Circle(at, sk.Px(1.3)), draw.Style{Fill: sk.Run(s.run)})
		default:
			if pen.To(at); converged(cell - 1) {
				sk.Labels.Avoid(last, at)
			}
		}
		last = at
	}
	sk.Stroke(pen.Path, sk.Run(s.run), 1.8, 0)
	s.markLimits(sk)
	if o := s.Study.Runs[s.run].Outcome(); atlas.EndOf(o) == atlas.Converged {
		at := sk.At(s.knobs[0].Number, float64(o.Steps))
		s.markPresent(sk, at)
	} else {
		s.markPresent(sk, draw.Point{X: sk.X.At(s.knobs[0].Number), Y: sk.Box().Top + sk.Px(26)})
	}
	return sk.Picture()
}

// markPresent marks the settings that the rule has now.
func (s *sweep) markPresent(sk *figure.Sketch, at draw.Point) {
	if !sk.Box().Grown(1).Contains(at) {
		return
	}
	sk.Dot(s.run, at, 5)
	text := inspect.StatusName(s.Study.Runs[s.run].Outcome().Status)
	if o := s.Study.Runs[s.run].Outcome(); o.Status == descent.Converged {
		text = say.N(o.Steps, "%s step", "%s steps", numeral.Count(o.Steps))
	}
	sk.Labels.Reserve(draw.Square(at, sk.Px(4)))
	sk.Label(text, sk.Ink, draw.Round(at, draw.Point{X: -1, Y: 1})...)
}

// markLimits draws the step size above which the rule cannot settle at the optimum and, on a quadratic, the best fixed one.
func (s *sweep) markLimits(sk *figure.Sketch) {
	limit, formula, known := s.rule.Stability(s.steepest)
	if !known || !s.sure || s.knobs[0].Path != "alpha" {
		return
	}
	mark := func(alpha float64, name string, height, side float64) {
		box := sk.Box()
		top, bottom := draw.Point{X: sk.X.At(alpha), Y: box.Top}, draw.Point{X: sk.X.At(alpha), Y: box.Bottom}
		if box.Contains(top) {
			sk.Labels.Avoid(top, bottom)
			sk.Stroke(draw.Path{}.Segment(top, bottom), sk.Ink, 1, 3)
			at := top.Plus(sk.Px(height), draw.Point{Y: 1})
			sk.Label(name+" = "+numeral.Short(alpha), sk.Ink, draw.Spot{At: at, Away: draw.Point{X: side}}, draw.Spot{At: at, Away: draw.Point{X: -side}})
		}
	}
	mark(limit, formula, 10, 1)
	if s.name == setting && s.rule.Is("fixed") && s.mu > 0 && s.Study.Problem.Objective().Quadratic() {
		mark(2/(s.steepest+s.mu), "2/(L + μ)", 26, -1)
	}
}

// drawField colours each pair of values of two settings by the steps that it needs.
func (s *sweep) drawField(sm *settingMap, f figure.Frame) *figure.Picture {
	sk := figure.NewChart(f, s.side(0), s.side(1))
	sm.draw(sk, 0)
	s.drawBoundary(sk)
	s.markPresent(sk, sk.At(s.knobs[0].Number, s.knobs[1].Number))
	return sk.Picture()
}

// drawBoundary draws the step size above which the rule cannot settle at the optimum, for each value of the other setting.
func (s *sweep) drawBoundary(sk *figure.Sketch) {
	alpha := slices.IndexFunc(s.knobs, func(k atlas.Knob) bool { return k.Path == "alpha" })
	_, formula, known := s.rule.Stability(s.steepest)
	if alpha < 0 || !known || !s.sure {
		return
	}
	at := func(step, other float64) draw.Point {
		if alpha == 0 {
			return sk.At(step, other)
		}
		return sk.At(other, step)
	}
	const pieces = 40
	other, pen := s.axes[1-alpha], sk.Pen()
	scale := draw.Scale{Min: other.Min, Max: other.Max, Log: other.Log, To: pieces}
	var spots []draw.Spot
	for i := range pieces + 1 {
		v := scale.Value(min(float64(i), pieces-1e-3))
		rule := atlas.Varied(s.rule, other.Setting, v)
		if rule == nil {
			continue
		}
		limit, _, _ := rule.Stability(s.steepest)
		if pen.To(at(limit, v)); i%4 == 3 {
			spots = append(spots, draw.Spot{At: at(limit, v), Away: [2]draw.Point{{X: 1}, {Y: -1}}[alpha]})
		}
	}
	sk.Stroke(pen.Path, sk.Ink, 1.4, 4)
	for _, spot := range spots {
		spots = append(spots, draw.Spot{At: spot.At, Away: draw.Point{}.Plus(-1, spot.Away)})
	}
	sk.Label("α = "+formula, sk.Ink, spots...)
}
