package problems

import (
	"strings"

	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/recipe"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
	"thalweg/core/table"
)

// longestShown is the most bytes of a text that a control is given.
const longestShown = 6000

// startAfresh forgets what belonged to the last problem's unknowns.
func startAfresh(e *panel.Edit) {
	if e.Scene.X0, e.Scene.View = nil, nil; e.Scene.Plane != study.Principal {
		e.Scene.Plane = ""
	}
}

// textArea is where a text is pasted or dropped. Of a long one it shows the beginning, over an empty area for the next.
func textArea(key, label, text string, apply func(*panel.Edit) error) []panel.Block {
	area := panel.Block{Kind: panel.Area, Key: key, Label: label, Text: text, Class: "numbers", Apply: apply}
	if len(text) <= longestShown {
		return []panel.Block{area}
	}
	var lines []string
	for rest := strings.TrimSpace(text[:longestShown]); rest != "" && len(lines) < 3; {
		var line string
		line, rest = table.Line(rest)
		lines = append(lines, strings.ToValidUTF8(line[:min(len(line), 120)], ""))
	}
	area.Key, area.Text, area.Label = key+".next", "", say.T("Paste or drop another")
	return []panel.Block{{Kind: panel.Code, Class: "excerpt", Text: strings.Join(append(lines, "⋮"), "\n")}, area}
}

func fileButton(key, label string, apply func(*panel.Edit) error) panel.Block {
	return panel.Block{Kind: panel.File, Key: key + ".file", Label: label, Apply: apply}
}

// sliders edit the settings of the recipe that is the value of a scene's key. Then, if it is not nil, follows each edit.
func sliders(key string, r recipe.Recipe, then func(e *panel.Edit, setting string)) panel.Block {
	group := panel.Block{Kind: panel.Group, Class: "recipe"}
	for _, s := range r.Settings {
		group.Blocks = append(group.Blocks, panel.Block{
			Kind: panel.Slider, Key: key + "." + s.Key, Label: say.T(s.Label), Text: numeral.Typed(s.Value), Value: s.Value,
			Range: &panel.Range{Min: s.Min, Max: s.Most, Log: s.Log, Whole: s.Whole},
			Apply: func(e *panel.Edit) error {
				v, err := scene.Number(e.Text)
				if s.Whole {
					var n int
					n, err = scene.Whole(e.Text)
					v = float64(n)
				}
				if err != nil {
					return err
				}
				if then != nil {
					then(e, s.Key)
				}
				return e.Scene.Set(key, r.With(s.Key, v).String())
			},
		})
	}
	return group
}

// notes are quiet paragraphs.
func notes(sentences ...string) (blocks []panel.Block) {
	for _, s := range sentences {
		if s != "" {
			blocks = append(blocks, panel.Say(panel.Quiet, s))
		}
	}
	return blocks
}

// tabs returns a choice among views, and the value of the one that is chosen.
func tabs(c *panel.Context, key, label, usual string, options ...panel.Option) (panel.Block, string) {
	b := panel.Block{Kind: panel.Tabs, Key: key, Label: label, Class: "wide", Text: usual, Options: options}
	for _, o := range options {
		if o.Value == c.Option(key, usual) {
			b.Text = o.Value
		}
	}
	return b, b.Text
}

// toolbar is a row of small controls and a legend.
func toolbar(blocks ...panel.Block) panel.Block {
	return panel.Block{Kind: panel.Row, Class: "toolbar", Blocks: blocks}
}

func legend(c *panel.Context) panel.Block {
	return panel.Block{Kind: panel.Paragraph, Class: "key", Line: c.Legend()}
}
