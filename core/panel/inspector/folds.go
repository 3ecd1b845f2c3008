package inspector

import (
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// controls are the sliders of α, c₁ and c₂, over the conditions that they bear on.
func (v *view) controls() []panel.Block {
	at, probing := v.probe()
	if !probing {
		at = v.line.At(v.line.Alpha)
	}
	blocks := []panel.Block{v.alphaSlider(at.Alpha), v.constant("c1", v.conditions.C1)}
	if v.conditions.Slope != descent.AnySlope {
		blocks = append(blocks, v.constant("c2", v.conditions.C2))
	}
	for _, check := range v.line.Checked(v.conditions, at) {
		blocks = append(blocks, worked(check))
	}
	return append(append(blocks, v.ascent()...), panel.Block{
		Kind: panel.Tabs, Key: axisOption, Label: say.T("Axis of α"), Text: v.Option(axisOption, ""),
		Options: []panel.Option{{Label: say.T("Automatic")}, {Value: "linear", Label: say.T("Linear")}, {Value: "log", Label: say.T("Logarithmic")}},
	})
}

func (v *view) alphaSlider(alpha float64) panel.Block {
	s := v.survey()
	track := &panel.Range{Min: s.Least / 30, Max: v.axis().Max, Log: true}
	if mu, L, ok := v.extremes(); ok && L > 0 && v.alongGradient() {
		if v.line.Quadratic() && mu > 0 {
			track.Marks = append(track.Marks, panel.Mark{Value: 2 / (L + mu), Label: "2/(L+μ)"})
		}
		track.Marks = append(track.Marks, panel.Mark{Value: 2 / L, Label: "2/L"})
		track.Min, track.Max = min(track.Min, 0.5/L), max(track.Max, min(3/L, 1e100))
	}
	return panel.Block{
		Kind: panel.Slider, Key: probeOption, Label: "α", Hint: say.T("A step size to try along this direction."),
		Text: numeral.Typed(numeral.Round(alpha, 4)), Value: alpha, Range: track,
		Apply: func(e *panel.Edit) error {
			alpha, err := scene.Number(e.Text)
			if err == nil && alpha <= 0 {
				return say.Errorf("α must be above 0")
			}
			v.setProbe(e, alpha)
			return err
		},
	}
}

// alongGradient reports whether p is −g, along which alone α compares with 2/L.
func (v *view) alongGradient() bool {
	return v.line.Cos() > 1-1e-12 && math.Abs(v.line.NormP/v.line.NormG-1) < 1e-6
}

// constant is the slider of c₁ or c₂: the rule's own setting if it has one, and otherwise only the inspector's.
func (v *view) constant(key string, value float64) panel.Block {
	settings := descent.Lookup("wolfe").Settings
	setting := settings[slices.IndexFunc(settings, func(s *descent.Setting) bool { return s.Key == key })]
	b := panel.Block{
		Kind: panel.Slider, Key: "ui.inspector." + key, Label: setting.Symbol, Hint: say.T(setting.About), Text: numeral.Typed(value), Value: value,
		Range: &panel.Range{Min: setting.Slider.Min, Max: setting.Slider.Max, Log: setting.Slider.Log},
	}
	if v.enforced {
		path := key
		if v.rule.StepRule() != v.rule {
			path = "step." + key
		}
		b.Key, b.Locked = "inspector."+key, v.Study.Scene.Locks("settings")
		b.Apply = func(e *panel.Edit) error {
			n, err := scene.Number(e.Text)
			e.Scene.Runs[v.at.Run] = v.rule.With(path, numeral.Exact(n))
			return err
		}
		return b
	}
	b.Apply = func(e *panel.Edit) error {
		n, err := scene.Number(e.Text)
		c := map[string]float64{"c1": v.conditions.C1, "c2": v.conditions.C2}
		if c[key] = n; err == nil && !(0 < c["c1"] && c["c1"] < c["c2"] && c["c2"] < 1) {
			return say.Errorf("Wolfe's conditions need 0 < c₁ < c₂ < 1")
		}
		e.Focus.Options[b.Key] = numeral.Exact(n)
		return err
	}
	return b
}

// ascent says whose numbers the formulas show, where that is not f's.
func (v *view) ascent() []panel.Block {
	if !v.run.Problem().Maximize {
		return nil
	}
	return []panel.Block{panel.Say(panel.Quiet, say.T("To climb f is to descend −f, and these numbers are those of −f."))}
}

func (v *view) formula() []panel.Block {
	return panel.Memo(v.Context, "inspector.formula", v.replay, func() (blocks []panel.Block) {
		for _, e := range inspect.Worked(v.rule, v.step, v.line) {
			blocks = append(blocks, worked(e))
		}
		return append(blocks, v.ascent()...)
	})
}

func (v *view) guarantee() (blocks []panel.Block) {
	l := v.line
	at, probing := v.probe()
	if !probing {
		at = l.At(l.Alpha)
	}
	type step struct {
		*inspect.Line
		alpha float64
	}
	m := panel.Memo(v.Context, "inspector.m", step{l, at.Alpha}, func() float64 { return l.M(at.Alpha, v.effort()) })
	for _, piece := range inspect.Guarantee() {
		blocks = append(blocks, panel.Block{Kind: panel.Math, Line: panel.Typeset(piece)})
	}
	guaranteed := l.Guaranteed(at.Alpha, m)
	blocks = append(blocks, panel.Block{Kind: panel.Facts, Rows: []panel.TableRow{
		panel.Fact("α", numeral.Digits(at.Alpha, 4)),
		panel.Fact("cos θ", numeral.Digits(l.Cos(), 4)),
		panel.Fact("m(α)", numeral.Digits(m, 4)),
		panel.Fact(say.T("Guaranteed decrease"), numeral.Digits(guaranteed, 4)),
		panel.Fact(say.T("True decrease"), numeral.Digits(-at.Rise, 4)),
	}})
	if guaranteed < 0 {
		blocks = append(blocks, panel.Say(panel.Quiet, say.T("m(α) is above cos θ, so the bound promises no decrease for a step this long.")))
	}
	return append(blocks, v.ascent()...)
}

// extremes returns the least and the greatest curvature at the selected iterate.
func (v *view) extremes() (mu, steepest float64, ok bool) {
	if v.Study.Problem.Objective().Quadratic() {
		return v.Study.Extremes()
	}
	if c := v.Study.Curvature(v.step.X); c != nil {
		return c.Mu(), c.L(), true
	}
	return 0, 0, false
}

func (v *view) curvature() panel.Block {
	return v.Fold("ui.inspector.curvature", say.T("Curvature here"), false, func() []panel.Block {
		mu, L, ok := v.extremes()
		if !ok {
			return []panel.Block{panel.Say(panel.Quiet, say.T("The Hessian has no value here, or is too large to decompose."))}
		}
		var rows []panel.TableRow
		fact := func(name string, value float64) { rows = append(rows, panel.Fact(name, numeral.Digits(value, 4))) }
		kappa := math.Inf(1)
		if mu > 0 {
			kappa = L / mu
		}
		if v.Study.Dim() <= 4 {
			if c := v.Study.Curvature(v.step.X); c != nil {
				rows, kappa = append(rows, panel.Fact(say.T("Eigenvalues"), numeral.Point(c.Values, 4))), c.Kappa()
			}
		}
		fact("μ", mu)
		fact("L", L)
		if mu > 0 {
			fact("κ = L/μ", kappa)
		}
		if L > 0 {
			fact("2/L", 2/L)
		}
		if mu > 0 && v.Study.Problem.Objective().Quadratic() {
			fact("2/(L + μ)", 2/(L+mu))
		}
		blocks := []panel.Block{{Kind: panel.Facts, Rows: rows}}
		switch {
		case mu <= 0:
			blocks = append(blocks, panel.Say(panel.Quiet, say.T("Not every curvature is positive here, so there is no condition number.")))
		case v.Study.Dim() > 1:
			blocks = append(blocks, panel.Say(panel.Quiet, say.T("The ellipse on the plot is a level line of the Hessian: short where the ground curves most.")))
		}
		return append(blocks, v.ascent()...)
	})
}
