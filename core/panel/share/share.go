// Package share is the dialog that links, embeds and exports.
package share

import (
	"slices"

	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const (
	tabKey             = "ui.share.tab"
	embedTab, filesTab = "embed", "files"
)

// Panel is the dialog.
func Panel(c *panel.Context) []panel.Block {
	tab := c.Option(tabKey, embedTab)
	tabs := panel.Block{Kind: panel.Tabs, Key: tabKey, Class: "wide", Label: say.T("Share"), Text: tab, Options: []panel.Option{
		{Value: embedTab, Label: say.T("Link and embed")}, {Value: filesTab, Label: say.T("Files")},
	}}
	if tab == filesTab {
		return append([]panel.Block{tabs}, files(c)...)
	}
	return append([]panel.Block{tabs}, links(c)...)
}

// current returns the scene, without a long start that the problem would choose anyway.
func current(c *panel.Context) scene.Scene {
	s := c.Study.Scene
	if len(s.X0) > study.MaxVariables && slices.Equal(s.X0, c.Study.Problem.Start()) {
		s.X0 = nil
	}
	return s
}

// button returns a button that has an effect, made only when it is pressed.
func button(key, label string, effect func() (panel.Effect, error)) panel.Block {
	return panel.Block{Kind: panel.Button, Key: "share." + key, Label: label, Apply: func(e *panel.Edit) error {
		made, err := effect()
		e.Effects = append(e.Effects, made)
		return err
	}}
}

func copying(key, label, text string) panel.Block {
	return button(key, label, func() (panel.Effect, error) { return panel.Effect{Kind: panel.Copy, Data: []byte(text)}, nil })
}
