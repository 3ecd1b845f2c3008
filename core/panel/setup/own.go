package setup

import (
	"slices"
	"strconv"

	"thalweg/core/descent"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// newRule is the value in the menu of rules that starts one from blankRule. No rule can have it as its name.
const newRule = "+"

const blankRule = `alpha = 0.05
beta = 0.5
v = beta v + g
x = x - alpha v`

// define adds a rule to a scene, under a name or that name numbered, which it returns.
func define(sc *scene.Scene, stem, text string) string {
	name := stem
	for n := 2; sc.Rules[name] != ""; n++ {
		name = stem + strconv.Itoa(n)
	}
	if sc.Rules == nil {
		sc.Rules = map[string]string{}
	}
	sc.Rules[name] = text
	return name
}

func editor(c *panel.Context, name string) []panel.Block {
	sc := &c.Study.Scene
	return []panel.Block{
		{
			Kind: panel.Area, Key: scene.RuleKey(name), Label: say.F("The rule “%s”", name), Text: sc.Rules[name], Class: "program", Locked: sc.Locks("runs"),
			Apply: func(e *panel.Edit) error { e.Scene.Rules[name] = e.Text; return nil },
		},
		panel.Say(panel.Quiet, say.T("The lines run once a step. They know the point x, the gradient g, the value f and the step number k, and may use dot, norm and grad. A name set to a number becomes a slider; any other keeps its value between steps, from 0.")),
	}
}

// spareRule keeps a rule in reach that no run has as its own.
func spareRule(c *panel.Context, name string) panel.Block {
	return c.Fold("ui.rule."+name, say.F("The rule “%s”", name), false, func() []panel.Block {
		return append(editor(c, name), panel.Block{
			Kind: panel.Button, Key: scene.RuleKey(name) + ".delete", Label: say.T("Delete this rule"), Locked: c.Study.Scene.Locks("runs"),
			Apply: func(e *panel.Edit) error { delete(e.Scene.Rules, name); return nil },
		})
	})
}

// rewrite changes the number of a setting in the text of a student's rule, so that the text and its slider agree.
func rewrite(e *panel.Edit, rule *descent.Rule, key string) error {
	v, err := scene.Number(e.Text)
	if err != nil {
		return err
	}
	program := rule.Recurrence()
	numbers := make([]string, len(program.Settings))
	for i, s := range program.Settings {
		numbers[i] = numeral.Exact(s.Default)
	}
	numbers[slices.IndexFunc(rule.Values, func(v descent.Value) bool { return v.Key == key })] = numeral.Exact(v)
	e.Scene.Rules[rule.Entry.Name] = program.SourceWith(numbers)
	return nil
}
