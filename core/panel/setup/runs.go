package setup

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// Runs has a card for each run, a menu that adds one, and the options that they share.
func Runs(c *panel.Context) []panel.Block {
	sc := &c.Study.Scene
	blocks := []panel.Block{panel.Title(say.T("Step rules"))}
	edited := map[string]bool{}
	for i, run := range c.Study.Runs {
		blocks = append(blocks, card{c, i, run}.block(edited))
	}
	if len(sc.Runs) < scene.MaxRuns && !sc.Locks("runs") {
		blocks = append(blocks, panel.Block{
			Kind: panel.Choice, Key: "runs.add", Label: say.T("Add a rule"), Class: "add bare",
			Options: append([]panel.Option{{Label: "+ " + say.T("Add a rule")}}, ruleOptions(c)...),
			Apply: func(e *panel.Edit) error {
				if e.Text != "" {
					e.Scene.Runs = append(e.Scene.Runs, "")
					choose(e, len(e.Scene.Runs)-1)
				}
				return nil
			},
		})
	}
	for _, name := range slices.Sorted(maps.Keys(sc.Rules)) {
		if !edited[name] {
			blocks = append(blocks, spareRule(c, name))
		}
	}
	if blocks = append(blocks, stopping(c)); sc.Locks("view") {
		return blocks
	}
	return append(blocks, layers(c))
}

// ruleOptions lists the rules that suit the problem, and then the student's own.
func ruleOptions(c *panel.Context) (options []panel.Option) {
	for _, e := range descent.Catalogue() {
		if e.Suits(c.Study.Problem.Objective()) {
			options = append(options, panel.Option{Value: e.Name, Label: say.T(e.Title), Group: say.T(string(e.Family))})
		}
	}
	own := say.T(string(descent.OwnRules))
	for _, name := range slices.Sorted(maps.Keys(c.Study.Scene.Rules)) {
		options = append(options, panel.Option{Value: name, Label: name, Group: own})
	}
	return append(options, panel.Option{Value: newRule, Label: say.T("Write a new rule…"), Group: own})
}

// choose makes run i the rule that was picked from a menu, selects it and opens its settings.
func choose(e *panel.Edit, i int) {
	if e.Scene.Runs[i] = e.Text; e.Text == newRule {
		e.Scene.Runs[i] = define(&e.Scene, "mine", blankRule)
	}
	for j := range scene.MaxRuns {
		delete(e.Focus.Options, foldKey(j))
	}
	e.Focus.Run, e.Focus.Options[foldKey(i)] = i, panel.On(true)
}

func foldKey(run int) string { return "ui.run" + strconv.Itoa(run) }

// A card is one run's part of the form.
type card struct {
	*panel.Context
	index int
	run   *descent.Run
}

func (c card) key(part string) string { return scene.RunKey(c.index) + "." + part }

func (c card) block(edited map[string]bool) panel.Block {
	i, rule, locked := c.index, c.run.Rule(), c.Study.Scene.Locks("runs")
	number := strconv.Itoa(i + 1)
	tuned := i == 0 && c.Study.Scene.Task != "" && !c.Study.Scene.Locks("settings") // They are what the exercise is about.
	head := []panel.Block{
		{
			Kind: panel.Button, Key: c.key("select"), Label: say.F("Inspect run %s", number), Line: panel.Line{{Run: i + 1}}, Class: "icon",
			Apply: func(e *panel.Edit) error { e.Focus.Run = i; return nil },
		},
		{
			Kind: panel.Choice, Key: c.key("rule"), Label: say.F("Rule of run %s", number), Class: "bare", Text: rule.Entry.Name, Locked: locked,
			Hint: say.T(rule.Entry.Does), Options: ruleOptions(c.Context),
			Apply: func(e *panel.Edit) error { choose(e, i); return nil },
		},
	}
	if !locked {
		head = append(head, panel.Block{
			Kind: panel.Button, Key: c.key("remove"), Label: say.F("Remove run %s", number), Line: panel.Plain("×"), Class: "icon", Apply: c.remove,
		})
	}
	block := panel.Block{Kind: panel.Group, Class: "run", Blocks: []panel.Block{
		panel.Beside(head...),
		outcome(c.run),
		c.Fold(foldKey(i), summary(rule), tuned, func() []panel.Block { return c.details(edited) }),
	}}
	if c.Focus.Run == i {
		block.Class += " selected"
	}
	if !block.Blocks[2].Open && rule.Entry.Family == descent.OwnRules {
		edited[rule.Entry.Name] = true
	}
	return block
}

func (c card) remove(e *panel.Edit) error {
	e.Scene.Runs = slices.Delete(e.Scene.Runs, c.index, c.index+1)
	for j := c.index; j < scene.MaxRuns; j++ {
		e.Focus.Options[foldKey(j)] = e.Focus.Options[foldKey(j+1)]
	}
	if e.Focus.Run > c.index {
		e.Focus.Run--
	}
	return nil
}

func outcome(run *descent.Run) panel.Block {
	block := panel.Say(panel.Quiet, run.Message())
	if block.Class = "outcome"; run.Outcome().Status == descent.Diverged || run.Outcome().Status == descent.Undefined {
		block.Tone = panel.Bad
	}
	return block
}

// summary is the label of a card's fold: the rule's first numbers, so that two runs of one rule can be told apart.
func summary(rule *descent.Rule) string {
	if given := rule.Label()[len(rule.Entry.Name):]; given != "" {
		return say.F("Settings: %s", strings.TrimLeft(given, " +"))
	}
	if alpha := rule.Value("alpha"); alpha.Setting != nil {
		return say.F("Settings: %s", alpha.Symbol+"="+numeral.Short(alpha.Number))
	}
	return say.T("Settings")
}

func (c card) details(edited map[string]bool) (blocks []panel.Block) {
	rule, sc := c.run.Rule(), &c.Study.Scene
	if name := rule.Entry.Name; rule.Entry.Family != descent.OwnRules {
		blocks = append(blocks, panel.Say(panel.Quiet, say.T(rule.Entry.Does)+" "+say.T(rule.Entry.Fails)))
	} else if !edited[name] {
		edited[name] = true
		blocks = append(blocks, editor(c.Context, name)...)
	}
	blocks = append(blocks, c.settings(rule, "")...)
	blocks = append(blocks, panel.Block{
		Kind: panel.Field, Key: scene.RunKey(c.index), Label: say.T("As text"), Text: rule.Text, Class: "code", Locked: sc.Locks("runs") || sc.Locks("settings"),
		Apply: func(e *panel.Edit) error { e.Scene.Runs[c.index] = e.Text; return nil },
	})
	if source := rule.Source(c.run.L()); source != "" && rule.Entry.Family != descent.OwnRules && !sc.Locks("runs") {
		blocks = append(blocks, panel.Block{
			Kind: panel.Button, Key: c.key("copy"), Label: say.T("Edit a copy of this rule"),
			Apply: func(e *panel.Edit) error {
				e.Text = define(&e.Scene, "my-"+rule.Entry.Name, source)
				e.Scene.Runs = append(e.Scene.Runs, "")
				choose(e, len(e.Scene.Runs)-1)
				return nil
			},
		})
	}
	return blocks
}
