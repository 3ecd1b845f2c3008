package share

import (
	"strconv"

	"thalweg/core/export"
	"thalweg/core/panel"
	"thalweg/core/panel/teach"
	"thalweg/core/say"
	"thalweg/core/scene"
)

func files(c *panel.Context) []panel.Block {
	open := panel.Block{Kind: panel.File, Key: "share.open", Label: say.T("Open a scene file"), Locked: len(c.Study.Scene.Lock) > 0, Apply: openScene}
	blocks := []panel.Block{
		panel.Title(say.T("The scene")),
		panel.Beside(append(sceneFiles(c), open)...),
		panel.Say(panel.Quiet, say.T("The one file is the whole playground with this scene inside. It runs from disk or from an upload, with no network.")),
	}
	if at, ok := c.Selected(); ok && !teach.Hides(c, "table") {
		blocks = append(blocks, runFiles(c, at.Run)...)
	}
	return blocks
}

func sceneFiles(c *panel.Context) []panel.Block {
	return []panel.Block{
		button("scene", say.T("Save as JSON"), func() (panel.Effect, error) {
			data, err := current(c).MarshalJSON()
			return panel.Effect{Kind: panel.Save, Name: "thalweg-scene.json", Type: "application/json", Data: append(data, '\n')}, err
		}),
		button("page", say.T("Save as one file"), func() (panel.Effect, error) {
			data, err := current(c).MarshalJSON()
			return panel.Effect{Kind: panel.SavePage, Data: data}, err
		}),
	}
}

func openScene(e *panel.Edit) error {
	s, err := scene.ParseJSON([]byte(e.Text))
	if err != nil {
		return err
	}
	e.Scene, e.Focus.Iterate, e.Focus.Hover = teach.Open(s), panel.Iterate{}, nil
	return nil
}

// runFiles exports the selected run.
func runFiles(c *panel.Context, index int) []panel.Block {
	s, run := c.Study, c.Study.Runs[index]
	saving := func(label, extension, mediaType string, write func() ([]byte, error)) panel.Block {
		return button(extension, label, func() (panel.Effect, error) {
			data, err := write()
			return panel.Effect{Kind: panel.Save, Name: "thalweg-" + run.Rule().Entry.Name + "." + extension, Type: mediaType, Data: data}, err
		})
	}
	buttons := []panel.Block{
		saving(say.T("Iterates as CSV"), "csv", "text/csv", func() ([]byte, error) { return export.CSV(s, run), nil }),
		saving(say.T("LaTeX table"), "tex", "text/x-tex", func() ([]byte, error) { return export.LaTeX(s, run), nil }),
	}
	unwritten := export.CheckScript(s, run)
	for _, l := range []*export.Language{export.Python, export.R} {
		b := saving(say.F("%s script", l.Name), l.Extension, "text/plain", func() ([]byte, error) { return export.Script(l, s, run) })
		b.Locked = unwritten != nil
		buttons = append(buttons, b)
	}
	blocks := []panel.Block{panel.Title(say.T("One run")), runChoice(c, index), panel.Beside(buttons...)}
	if unwritten != nil {
		blocks = append(blocks, panel.Say(panel.Quiet, unwritten.Error()))
	}
	if !export.HasCoordinates(run) {
		blocks = append(blocks, panel.Say(panel.Quiet, say.T("This run is so large that its table leaves out the coordinates.")))
	}
	return blocks
}

func runChoice(c *panel.Context, index int) panel.Block {
	b := panel.Block{Kind: panel.Choice, Key: "share.run", Label: say.T("Run"), Text: strconv.Itoa(index), Apply: func(e *panel.Edit) (err error) {
		e.Focus.Run, err = scene.Whole(e.Text)
		return err
	}}
	for i, label := range c.Study.Labels() {
		b.Options = append(b.Options, panel.Option{Value: strconv.Itoa(i), Label: label})
	}
	return b
}
