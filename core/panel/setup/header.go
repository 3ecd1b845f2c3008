package setup

import (
	"slices"

	"thalweg/core/lesson"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// Examples is the menu of example functions.
func Examples(c *panel.Context) []panel.Block {
	sc := &c.Study.Scene
	if sc.Locks("problem") {
		return nil
	}
	examples := panel.Memo(c, "setup.examples", 0, lesson.Examples)
	menu := panel.Block{
		Kind: panel.Choice, Key: "example", Label: say.T("Examples"), Class: "bare", Options: []panel.Option{{Label: say.T("Examples")}},
		Apply: func(e *panel.Edit) error {
			if i := slices.IndexFunc(examples, func(x lesson.Example) bool { return x.Name == e.Text }); i >= 0 {
				next := examples[i].Scene.Clone()
				next.Lang, next.Show, next.Lock, next.Rules = e.Scene.Lang, e.Scene.Show, e.Scene.Lock, e.Scene.Rules
				e.Scene, e.Focus.Iterate = next, panel.Iterate{}
				delete(e.Focus.Options, Pinned)
			}
			return nil
		},
	}
	for _, x := range examples {
		menu.Options = append(menu.Options, panel.Option{Value: x.Name, Label: x.Title})
	}
	return []panel.Block{menu}
}

// Language is the menu of languages.
func Language(*panel.Context) []panel.Block {
	menu := panel.Block{Kind: panel.Choice, Key: "lang", Label: say.T("Language"), Text: say.Language()}
	for _, l := range say.Languages() {
		menu.Options = append(menu.Options, panel.Option{Value: l.Code, Label: l.Name})
	}
	return []panel.Block{menu}
}
