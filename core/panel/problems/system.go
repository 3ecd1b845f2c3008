package problems

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/inspect"
	"thalweg/core/linear"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/study"
)

// atLeisure reports whether there is time for work that, on a large system, takes up to a second.
func (s system) atLeisure() bool { return s.Cost() < 10_000 || s.Study.Done() && !s.Hurry }

func (s system) spectrum(precond string, omega float64) (linear.Spectrum, bool) {
	if !s.atLeisure() {
		return linear.Spectrum{}, false
	}
	spectrum, err := s.Spectrum(precond, omega)
	return spectrum, err == nil
}

// kappaText writes a condition number with the sign that says how well it is known.
func kappaText(spectrum linear.Spectrum) string {
	switch {
	case !spectrum.Settled:
		return "κ ≥ " + numeral.Short(spectrum.Kappa)
	case spectrum.Estimated:
		return "κ ≈ " + numeral.Short(spectrum.Kappa)
	}
	return "κ = " + numeral.Short(spectrum.Kappa)
}

// preconditioner is that of the selected run.
func (s system) preconditioner() (name string, omega float64) {
	if at, ok := s.Selected(); ok {
		return s.Study.Runs[at.Run].Rule().Preconditioner()
	}
	return "none", 1
}

func (s system) companion() []panel.Block {
	rows, cols := s.Matrix().Dims()
	x, solution := selectedPoint(s.Context), s.Solution()
	facts := panel.Block{Kind: panel.Facts, Rows: []panel.TableRow{
		panel.Fact("A", say.F("%s × %s, with %s entries", numeral.Count(rows), numeral.Count(cols), numeral.Count(s.Matrix().Entries()))),
	}}
	if spectrum, ok := s.spectrum("none", 1); ok {
		facts.Rows = append(facts.Rows, panel.Fact("κ", strings.TrimPrefix(strings.TrimPrefix(kappaText(spectrum), "κ "), "= ")))
	}
	facts.Rows = append(facts.Rows, panel.Fact("‖b − Ax‖", numeral.Short(s.Residual(x))))
	if solution.X != nil {
		length, _ := s.Errors(x)
		facts.Rows = append(facts.Rows, panel.Fact("‖x − x*‖", numeral.Short(length)), panel.Fact("x*", numeral.Point(solution.X, 4)))
	}
	blocks := []panel.Block{atStep(s.Context, say.T("The system"))}
	if precond, omega := s.preconditioner(); cols == 2 && precond != "none" {
		blocks = append(blocks, s.rounded("rounded", precond, omega, sideHeight))
	} else if cols > 2 {
		blocks = append(blocks, s.entries(sideHeight-50))
	}
	return append(append(blocks, facts), notes(solution.How)...)
}

// entries draws the selected iterate beside the direct solution, coordinate by coordinate.
func (s system) entries(height float64) panel.Block {
	return figureBlock("entries", say.T("The unknowns at the selected step, beside the direct solution"), height, func(f figure.Frame) *figure.Picture {
		x, solution := selectedPoint(s.Context), s.Solution().X
		first, title := 1.0, "xᵢ"
		if s.Filter != nil {
			first, title = 0, "wᵢ"
		}
		direct := panel.Memo(s.Context, "problems.envelope", s.System, func() []extent { return envelope(solution) })
		now, ys := envelope(x), new(extent).add(0)
		for _, e := range slices.Concat(direct, now) {
			ys.add(e.low, e.high)
		}
		k := figure.NewChart(f, figure.Axis{Min: first - 0.5, Max: first + float64(len(x)) - 0.5, Title: "i", Whole: true}, ys.axis(title))
		place := func(i int) float64 { return first + float64(i*stretch(len(x))) }
		outline := func(stretches []extent, color draw.Color, width float64) {
			stroke(k, len(stretches), func(i int) (x, y float64) { return place(i), stretches[i].high }, color, width, 0)
			if stretch(len(x)) > 1 {
				stroke(k, len(stretches), func(i int) (x, y float64) { return place(i), stretches[i].low }, color, width, 0)
			}
		}
		outline(direct, k.Soft.Faded(0.45), 4)
		outline(now, k.Run(s.Focus.Run), 1.4)
		for i := 0; len(x) <= 32 && i < len(x); i++ {
			k.Dot(s.Focus.Run, k.At(first+float64(i), x[i]), 2.6)
		}
		if len(direct) > 0 {
			i := len(direct) / 3
			k.Label(title[:1]+"*", k.Soft, draw.Round(k.At(place(i), direct[i].high), draw.Point{Y: -1})...)
		}
		return k.Picture()
	})
}

// stretch is how many of n unknowns are drawn as one, by their least and their greatest.
// On a square grid it is a row, whose ups and downs would otherwise fill the figure.
func stretch(n int) int {
	if n <= 200 {
		return 1
	}
	return int(math.Sqrt(float64(n)))
}

func envelope(v []float64) (stretches []extent) {
	for part := range slices.Chunk(v, stretch(len(v))) {
		stretches = append(stretches, *new(extent).add(part...))
	}
	return stretches
}

func (s system) analysis() []panel.Block {
	views, view := tabs(s.Context, "ui.system.view", say.T("Figure"), "convergence",
		panel.Option{Value: "convergence", Label: say.T("Convergence")}, panel.Option{Value: "spectrum", Label: say.T("Spectrum")},
		panel.Option{Value: "sweep", Label: say.T("Steps against κ")})
	switch view {
	case "spectrum":
		return s.spectra(views)
	case "sweep":
		return s.sweep(views)
	}
	costs, cost := tabs(s.Context, "ui.system.cost", say.T("Against"), "steps",
		panel.Option{Value: "steps", Label: say.T("Steps")}, panel.Option{Value: "products", Label: say.T("Products with A")})
	h := panel.Chart{Context: s.Context, Against: panel.Option{Label: say.T("Steps")}}
	if cost == "products" {
		h.Against = panel.Option{Value: panel.Passes, Label: say.T("Products with A")}
	}
	figures := panel.Beside(figureBlock("residual", say.T("The residual of each run"), wideHeight, s.residuals(h)))
	if s.Solution().X != nil {
		figures.Blocks = append(figures.Blocks, figureBlock("error", say.T("The error of each run, with its bound"), wideHeight, s.errors(h)))
	}
	return []panel.Block{toolbar(views, costs), figures, legend(s.Context)}
}

func (s system) residuals(h panel.Chart) func(figure.Frame) *figure.Picture {
	scale := s.Scale()
	h.Title = say.F("Residual %s", "‖r‖ / ‖b‖")
	switch {
	case scale == 0:
		h.Title = say.F("Residual %s", "‖r‖ / ‖r₀‖")
	case s.LeastSquares():
		h.Title = say.F("Residual %s", "‖Aᵀr‖ / ‖Aᵀb‖")
	}
	return h.Of("gradient", (*descent.Run).GradientNorms, func(run int, norm float64) float64 {
		return norm / cmp.Or(scale, s.Study.Runs[run].GradientNorms()[0])
	}).Draw
}

// errors charts the error in the energy norm, which is what the bounds of theory are about.
func (s system) errors(h panel.Chart) func(figure.Frame) *figure.Picture {
	energy := func(i, k int) float64 {
		run := s.Study.Runs[i]
		known := panel.Memo(s.Context, "problems.energy"+strconv.Itoa(i), inspect.Identify(run), func() map[int]float64 { return map[int]float64{} })
		if _, stride := run.Path(); k%stride != 0 && k != run.Steps() && s.Cost() > 10_000 {
			return math.NaN() // It would have to be replayed.
		}
		if _, ok := known[k]; !ok {
			_, known[k] = s.Errors(run.Iterate(k))
		}
		return known[k]
	}
	h.Title = say.T("Error in the energy norm, relative")
	h.Value = func(run, k int) float64 { return energy(run, k) / energy(run, 0) }
	h.Drawn = func(run int) (steps []int) {
		for k := range study.Sampled(s.Study.Runs[run], 60) {
			steps = append(steps, k)
		}
		return steps
	}
	return func(f figure.Frame) *figure.Picture {
		k := h.Sketch(f)
		for run := range s.Study.Runs {
			s.drawBound(k, h, run)
		}
		return k.Picture()
	}
}

// drawBound draws what theory promises a run of steepest descent or conjugate gradients.
func (s system) drawBound(k *figure.Sketch, h panel.Chart, i int) {
	run := s.Study.Runs[i]
	if !run.Rule().Strides() || run.Steps() == 0 {
		return
	}
	spectrum, ok := s.spectrum(run.Rule().Preconditioner())
	if !ok || !spectrum.Settled {
		return
	}
	bound, label := linear.SteepestBound, say.F("%s bound", "κ")
	if run.Rule().Is("cg") {
		bound, label = linear.ConjugateBound, say.F("%s bound", "√κ")
	}
	first, each := h.Cost(i, 0), h.Cost(i, 1)-h.Cost(i, 0)
	const pieces = 60
	var spots []draw.Spot
	stroke(k, pieces+1, func(n int) (x, y float64) {
		x = first + (k.X.Max-first)*float64(n)/pieces
		y = max(bound(spectrum.Seen, (x-first)/each), 1e-300)
		if at := k.At(x, y); n%4 == 2 && n > 5 && k.Box().Contains(at) {
			spots = append([]draw.Spot{{At: at, Away: draw.Point{X: 1, Y: -1}.Unit()}}, spots...)
		}
		return x, y
	}, k.Run(i).Faded(0.7), 1.1, 4)
	k.Label(label, k.Run(i), append(spots[len(spots)/3:], spots...)...)
}
