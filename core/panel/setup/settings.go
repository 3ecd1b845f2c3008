package setup

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// settings has a control for each setting of a rule, which is the card's own or nested in it under a path such as "step.".
func (c card) settings(rule *descent.Rule, path string) (blocks []panel.Block) {
	for _, v := range rule.Values {
		if !rule.Applies(v.Setting) || path != "" && v.Key == "gradient" {
			continue
		}
		b := panel.Block{
			Key: c.key(path + v.Key), Label: v.Symbol, Hint: say.T(v.About), Text: v.Text, Locked: c.Study.Scene.Locks("settings"),
			Apply: func(e *panel.Edit) error {
				e.Scene.Runs[c.index] = c.run.Rule().With(path+v.Key, c.value(v, e.Text))
				return nil
			},
		}
		switch v.Kind {
		case descent.NumberKind:
			if c.slider(&b, v, path); v.Text == numeral.Exact(v.Number) {
				b.Text = numeral.Typed(v.Number)
			}
			if rule.Entry.Family == descent.OwnRules && !v.Given {
				b.Apply = func(e *panel.Edit) error { return rewrite(e, rule, v.Key) }
			}
		case descent.ChoiceKind:
			b.Kind, b.Text = panel.Choice, v.Word
			for _, choice := range v.Choices {
				b.Options = append(b.Options, panel.Option{Value: choice.Name, Label: say.T(choice.Title)})
			}
		case descent.RuleKind:
			b.Kind, b.Text, b.Options = panel.Choice, v.Rule.Entry.Name, c.nestedOptions(v)
		case descent.FormulaKind:
			b.Kind, b.Class = panel.Field, "code"
		}
		if blocks = append(blocks, b); v.Kind == descent.RuleKind {
			blocks = append(blocks, c.settings(v.Rule, path+v.Key+".")...)
		}
	}
	return blocks
}

// value is what a control's text becomes in the rule's text: nothing for a default that is picked from a menu.
func (c card) value(v descent.Value, text string) string {
	usual, _, _ := strings.Cut(v.DefaultFor(c.Study.Problem.Objective()), "(")
	if text = strings.TrimSpace(text); text == usual && v.Kind != descent.NumberKind {
		return ""
	}
	if number, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && number-number == 0 && v.Kind == descent.NumberKind {
		return strings.Replace(text, ",", ".", 1) // A link is the same in every language.
	}
	return text
}

func (c card) nestedOptions(v descent.Value) (options []panel.Option) {
	for _, e := range v.Options() {
		if e.Suits(c.Study.Problem.Objective()) {
			options = append(options, panel.Option{Value: e.Name, Label: say.T(e.Title)})
		}
	}
	if v.Key == "step" {
		for _, name := range slices.Sorted(maps.Keys(c.Study.Scene.Rules)) {
			options = append(options, panel.Option{Value: name, Label: name})
		}
	}
	return options
}

func (c card) slider(b *panel.Block, v descent.Value, path string) {
	track := panel.Range{Min: v.Slider.Min, Max: v.Slider.Max, Log: v.Slider.Log, Whole: v.Valid.Whole}
	if b.Value = v.Number; math.IsNaN(v.Number) {
		b.Value = track.At(0.5)
		if L := c.run.L(); v.Key == "L" && L > 0 {
			b.Value = L
		}
	}
	if v.StepSize && v.Key == "alpha" && path == "" {
		track.Marks = c.limits()
	}
	if c.run.Rule().Entry.Family == descent.OwnRules {
		// The track of an own rule follows its text, which the slider rewrites.
		track = c.Steady(c.run.Rule().Entry.Name+" "+b.Key, b.Value, track)
	}
	for _, m := range track.Marks {
		track.Min, track.Max = min(track.Min, m.Value/30), max(track.Max, m.Value*2)
	}
	b.Kind, b.Range = panel.Slider, &track
}

// limits marks the step size above which the rule diverges and, on a quadratic, the best fixed one.
func (c card) limits() (marks []panel.Mark) {
	rule, f := c.run.Rule(), c.Study.Problem.Objective()
	if _, _, known := rule.Stability(1); !known || f.Dim() > 200 {
		return nil
	}
	curvature := c.Study.Curvature(c.Study.Scene.X0)
	if curvature == nil {
		return nil
	}
	if f.Quadratic() && rule.Is("fixed") && curvature.Mu() > 0 {
		marks = append(marks, panel.Mark{Value: 2 / (curvature.L() + curvature.Mu()), Label: "2/(L+μ)"})
	}
	if limit, formula, known := rule.Stability(curvature.L()); known && limit < 1e100 {
		marks = append(marks, panel.Mark{Value: limit, Label: formula})
	}
	return marks
}
