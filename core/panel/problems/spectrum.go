package problems

import (
	"math"
	"time"

	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/linear"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

var preconditionerNames = map[string]string{"jacobi": "Jacobi", "ssor": "SSOR", "ic0": "IC(0)"}

// spectra shows the spectrum before and after one preconditioner.
func (s system) spectra(views panel.Block) []panel.Block {
	usual, omega := s.preconditioner()
	if usual == "none" {
		usual = "jacobi"
	}
	var options []panel.Option
	for _, name := range []string{"jacobi", "ssor", "ic0"} {
		if name != "ic0" || !s.LeastSquares() {
			options = append(options, panel.Option{Value: name, Label: preconditionerNames[name]})
		}
	}
	choice, precond := tabs(s.Context, "ui.system.precond", say.T("Preconditioner"), usual, options...)
	blocks := []panel.Block{toolbar(views, choice)}
	if !s.atLeisure() {
		return append(blocks, notes(say.T("This is worked out when the runs have ended."))...)
	}
	before, err := s.Spectrum("none", 1)
	var after linear.Spectrum
	if err == nil {
		after, err = s.Spectrum(precond, omega)
	}
	if err != nil {
		return append(blocks, notes(err.Error())...)
	}
	figures := panel.Beside(figureBlock("spectrum", say.T("The spectrum before and after preconditioning"), wideHeight, func(f figure.Frame) *figure.Picture {
		return s.drawSpectra(f, precond, before, after)
	}))
	if s.Dim() == 2 {
		figures.Blocks = append(figures.Blocks, s.rounded("preconditioned", precond, omega, wideHeight))
	}
	if blocks = append(blocks, figures); before.Estimated {
		blocks = append(blocks, notes(say.T("The matrix is large, so these are Lanczos's estimates: they show the range, and not how many values lie where."))...)
	}
	if s.LeastSquares() {
		blocks = append(blocks, notes(say.F("In least squares a run meets the square of κ: %s.", numeral.Short(before.Seen)))...)
	}
	return blocks
}

// drawSpectra draws two spectra as combs on one logarithmic scale.
func (s system) drawSpectra(f figure.Frame, precond string, before, after linear.Spectrum) *figure.Picture {
	var xs extent
	for _, spectrum := range []linear.Spectrum{before, after} {
		for _, v := range spectrum.Values {
			if v > 0 {
				xs.add(v)
			}
		}
	}
	title := say.T("Eigenvalues")
	if s.LeastSquares() {
		title = say.T("Singular values")
	}
	k := figure.NewChart(f, xs.logAxis(title), figure.Axis{}) // An empty range has no ticks.
	k.Y.Min, k.Y.Max = 0.1, 0.9
	for i, spectrum := range []linear.Spectrum{before, after} {
		name, color, middle := "A", k.Ink, 0.68-0.41*float64(i)
		if i == 1 {
			name, color = say.F("With %s", preconditionerNames[precond]), k.Good
		}
		var comb draw.Path
		last := math.Inf(-1)
		for _, v := range spectrum.Values {
			if x := k.X.At(v); v > 0 && x-last > 0.7 {
				comb, last = comb.Segment(k.At(v, middle-0.09), k.At(v, middle+0.09)), x
			}
		}
		k.Stroke(comb, color.Faded(0.85), 1.3, 0)
		k.Label(say.F("%s: %s", name, kappaText(spectrum)), color, draw.Spot{At: draw.Point{X: k.Box().Left, Y: k.Y.At(middle + 0.15)}, Away: draw.Point{X: 1}})
	}
	return k.Picture()
}

// The sweep's condition numbers rise in half powers of ten.
const (
	sweepPoints = 8
	sweepTol    = 1e-6
)

func sweepKappa(i int) float64 { return math.Pow(10, float64(i+1)/2) }

var sweepRules = [2]string{"exact", "cg"}

// A sweeping counts the steps of each of sweepRules at each κ, a little at a time.
type sweeping struct {
	*linear.Sweep
	library *descent.Library
	steps   []int // For each κ in turn, those of each rule.
	solver  *descent.Solver
}

// advance works until the deadline, and reports whether all is counted.
func (w *sweeping) advance(deadline time.Time) (done bool, err error) {
	for n := len(w.steps); n < 2*sweepPoints; n = len(w.steps) {
		if w.solver == nil {
			problem, err := w.Problem(sweepKappa(n/2), sweepTol, 1_000_000)
			if err != nil {
				return true, err
			}
			rule, err := w.library.Parse(sweepRules[n%2]+"(residual=updated)", descent.Scope{F: problem.F})
			if err != nil {
				return true, err
			}
			w.solver = new(descent.NewSolver(rule, problem))
			w.solver.Begin(problem.Start)
		}
		if w.solver.Advance(100) {
			w.steps, w.solver = append(w.steps, w.solver.Outcome().Steps), nil
		}
		if !time.Now().Before(deadline) {
			break
		}
	}
	return len(w.steps) == 2*sweepPoints, nil
}

func (s system) sweep(views panel.Block) []panel.Block {
	w := panel.Memo(s.Context, "problems.sweep", s.Study.Scene.Seed, func() *sweeping {
		return &sweeping{Sweep: linear.NewSweep(s.Host, uint64(s.Study.Scene.Seed)), library: descent.NewLibrary(s.Host)}
	})
	if done, err := w.advance(s.Deadline); err != nil {
		return append([]panel.Block{toolbar(views)}, notes(err.Error())...)
	} else if !done {
		s.Later()
	}
	figure := figureBlock("sweep", say.T("Steps against κ"), wideHeight, func(f figure.Frame) *figure.Picture { return s.drawSweep(f, w.steps) })
	return append([]panel.Block{toolbar(views), figure},
		notes(say.T("Steps to cut the residual a millionfold in 1,000 unknowns, and their bounds (dashed)."))...)
}

func (s system) drawSweep(f figure.Frame, steps []int) *figure.Picture {
	k := figure.NewChart(f, figure.Axis{Min: 2, Max: 2e4, Log: true, Title: "κ"}, figure.Axis{Min: 4, Max: 2e5, Log: true, Title: say.T("Steps")})
	for rule, label := range []string{say.T("Steepest descent: about κ"), say.T("Conjugate gradients: about √κ")} {
		color := k.Ink
		for i, run := range s.Study.Runs {
			if precond, _ := run.Rule().Preconditioner(); run.Rule().Is(sweepRules[rule]) && precond == "none" {
				color = k.Run(i)
			}
		}
		stroke(k, sweepPoints, func(i int) (x, y float64) {
			return sweepKappa(i), linear.StepsBound(sweepKappa(i), sweepTol, rule == 1)
		}, color.Faded(0.7), 1.1, 4)
		counted := (len(steps) + 1 - rule) / 2
		point := func(i int) (x, y float64) { return sweepKappa(i), float64(steps[2*i+rule]) }
		stroke(k, counted, point, color, 1.5, 0)
		var dots draw.Path
		for i := range counted {
			dots = dots.Marker(draw.Marker(rule), k.At(point(i)), k.Px(3))
		}
		if k.Items.Shape(dots, draw.Style{Fill: color}); counted > 4 {
			side := float64(2*rule - 1)
			k.Label(label, color, draw.Round(k.At(point(4)).Plus(side*k.Px(5), draw.Point{Y: 1}), draw.Point{X: side, Y: side})...)
		}
	}
	return k.Picture()
}
