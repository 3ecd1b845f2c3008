package problems

import (
	"slices"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/wiener"
)

func (s system) filterForm() []panel.Block {
	r := s.Filter.Recipe
	menu := panel.Block{Kind: panel.Choice, Key: "wiener", Label: say.T("Signal"), Text: r.Name, Apply: func(e *panel.Edit) error {
		next := r
		next.Name = e.Text
		e.Scene.Wiener, e.Scene.View = next.String(), nil
		return nil
	}}
	for _, signal := range wiener.Signals {
		menu.Options = append(menu.Options, panel.Option{Value: signal.Name, Label: say.T(signal.Title)})
	}
	settings := sliders("wiener", r, func(e *panel.Edit, setting string) {
		if setting == "taps" {
			startAfresh(e)
		}
	})
	return []panel.Block{menu, settings, s.normalEquations(), s.formTabs()}
}

// normalEquations typesets Rw = p, or its upper left corner.
func (s system) normalEquations() panel.Block {
	shown := min(s.Dim(), 3)
	if s.Dim() > shown {
		shown = 2
	}
	matrix := func(cols int, entry func(i, j int) float64) string {
		var b strings.Builder
		more := func(dots string) {
			if s.Dim() > shown {
				b.WriteString(dots)
			}
		}
		b.WriteString("<mrow><mo>[</mo><mtable>")
		for i := range shown {
			b.WriteString("<mtr>")
			for j := range cols {
				b.WriteString("<mtd><mn>" + numeral.Short(entry(i, j)) + "</mn></mtd>")
			}
			if cols > 1 {
				more("<mtd><mo>⋯</mo></mtd>")
			}
			b.WriteString("</mtr>")
		}
		more("<mtr>" + strings.Repeat("<mtd><mo>⋮</mo></mtd>", cols) + "</mtr>")
		return b.String() + "</mtable><mo>]</mo></mrow>"
	}
	return panel.Reading("<mrow><mi>R</mi><mo>=</mo>" + matrix(shown, s.Matrix().At) + `<mspace width="1em"/></mrow><mrow><mi>p</mi><mo>=</mo>` +
		matrix(1, func(i, _ int) float64 { return s.B()[i] }) + "</mrow>")
}

func (s system) meanSquare(w []float64) float64 { return s.Filter.MeanSquare(s.Value(w)) }

// signal shows a stretch of the signal before and after the filter, with the weights of the selected step.
func (s system) signal() []panel.Block {
	f, w := s.Filter, selectedPoint(s.Context)
	n := min(max(3*int(f.Recipe.Value("period")), 60), 240, f.Samples())
	picture := figureBlock("signal", say.T("The signal before and after the filter"), sideHeight, func(frame figure.Frame) *figure.Picture {
		ys := new(extent).add(f.Heard[:n]...).add(f.Wanted[:n]...)
		ys.add(ys.high + 0.16*(ys.high-ys.low)) // Room for the names.
		k := figure.NewChart(frame, figure.Axis{Max: float64(n - 1), Title: say.T("Sample"), Whole: true}, ys.axis(""))
		color := k.Run(s.Focus.Run)
		stroke(k, n, func(i int) (x, y float64) { return float64(i), f.Heard[i] }, k.Soft.Faded(0.5), 1, 0)
		stroke(k, n, func(i int) (x, y float64) { return float64(i), f.Wanted[i] }, k.Ink, 1.1, 3)
		stroke(k, n, func(i int) (x, y float64) { return float64(i), f.Output(w, i) }, color, 1.8, 0)
		colors := []draw.Color{k.Soft, k.Ink, color}
		for i, name := range []string{say.T("before"), say.T("wanted"), say.T("after")} {
			text := k.Text(name, figure.LabelSize, colors[i])
			text.At, text.Anchor = draw.Point{X: k.Box().Left + k.Box().Width()*(float64(i)+0.5)/3, Y: k.Box().Top + k.Px(7)}, draw.Middle
			k.Labels.Put(text)
		}
		return k.Picture()
	})
	unfiltered := make([]float64, s.Dim())
	unfiltered[0] = 1
	return slices.Concat([]panel.Block{atStep(s.Context, say.T("The signal")), picture}, notes(
		say.F("The mean squared error is %s before the filter, %s after it, and %s at best.",
			numeral.Short(s.meanSquare(unfiltered)), numeral.Short(s.meanSquare(w)), numeral.Short(s.leastError()))))
}

// leastError is the mean squared error of the Wiener filter.
func (s system) leastError() float64 {
	if best := s.Solution().X; best != nil {
		return s.meanSquare(best)
	}
	return 0
}

// learning shows the learning curve, and the weights.
func (s system) learning() []panel.Block {
	h := panel.Chart{Context: s.Context, Title: say.T("Mean squared error"), Against: panel.Option{Label: say.T("Steps")}, Floor: s.leastError()}.
		Of("value", (*descent.Run).Values, func(_ int, f float64) float64 { return s.Filter.MeanSquare(f) })
	curve := figureBlock("learning", say.T("The learning curve of each run"), wideHeight+30, func(f figure.Frame) *figure.Picture {
		k := h.Sketch(f)
		level(k, h.Floor, say.T("the Wiener filter"))
		return k.Picture()
	})
	return []panel.Block{panel.Beside(curve, s.entries(wideHeight+30)), legend(s.Context)}
}
