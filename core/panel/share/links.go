package share

import (
	"fmt"
	"slices"
	"strings"

	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// The options hold lists of names, as the scene's keys do in a link.
const (
	showKey, lockKey, formKey = "ui.share.show", "ui.share.lock", "ui.share.form"
	elementForm, frameForm    = "element", "iframe"
)

var panelTitles = map[string]string{
	"plot": say.Later("Plot"), "header": say.Later("Header"), "problem": say.Later("Problem"), "runs": say.Later("Runs"),
	"player": say.Later("Player"), "inspector": say.Later("Inspector"), "charts": say.Later("Charts"), "summary": say.Later("Summary"),
	"table": say.Later("Iterates"), "companion": say.Later("Companion"), "analysis": say.Later("Analysis"), "maps": say.Later("Maps"),
	"lesson": say.Later("Lesson"),
}

var controlTitles = map[string]string{
	"problem": say.Later("Problem"), "params": say.Later("Parameters"), "start": say.Later("Start"),
	"runs": say.Later("Runs"), "settings": say.Later("Settings"), "view": say.Later("View"),
}

// links gives the scene, with the panels and the locks that the sharer chooses, as a link and as a snippet.
func links(c *panel.Context) []panel.Block {
	s := current(c)
	s.Show, s.Lock = chosen(c, showKey, s.Show), chosen(c, lockKey, s.Lock)
	fragment, err := s.Link()
	if err != nil {
		return []panel.Block{panel.Say(panel.Bad, err.Error()), panel.Beside(sceneFiles(c)...)}
	}
	link := c.Address + "#" + fragment
	blocks := []panel.Block{
		{Kind: panel.Row, Class: "share-copy", Blocks: []panel.Block{{Kind: panel.Code, Text: link}, copying("link", say.T("Copy link"), link)}},
	}
	if !strings.HasPrefix(c.Address, "http") || strings.Contains(c.Address, "//127.0.0.1") || strings.Contains(c.Address, "//localhost") {
		blocks = append(blocks, panel.Say(panel.Quiet, say.T("This address works only on this computer. Put the page on a web host, or save it as one file.")))
	}
	blocks = append(blocks, presets(s.Show), c.Fold("ui.share.choices", say.T("Panels and locks"), false, func() []panel.Block { return choices(s) }))
	return append(append(blocks, snippet(c, fragment)...), panel.Block{Kind: panel.Group, Key: "share.preview", Class: "preview", Label: say.T("Preview"), Text: fragment})
}

func chosen(c *panel.Context, key string, usual []string) []string {
	if list := c.Option(key, strings.Join(usual, ",")); list != "" {
		return strings.Split(list, ",")
	}
	return nil
}

func presets(show []string) panel.Block {
	b := panel.Block{Kind: panel.Choice, Key: showKey, Label: say.T("Show"), Text: strings.Join(show, ","), Options: []panel.Option{
		{Value: "", Label: say.T("The whole page")},
		{Value: "plot,problem,runs,player", Label: say.T("The plot and its controls")},
		{Value: "plot,player,inspector", Label: say.T("The plot and the inspector")},
		{Value: "plot", Label: say.T("A bare figure")},
	}}
	if !slices.ContainsFunc(b.Options, func(o panel.Option) bool { return o.Value == b.Text }) {
		b.Options = append(b.Options, panel.Option{Value: b.Text, Label: say.T("The panels chosen below")})
	}
	return b
}

func choices(s scene.Scene) []panel.Block {
	controls := slices.DeleteFunc(slices.Clone(scene.Controls), func(name string) bool { return name == "all" })
	shown := toggles(showKey, scene.Panels, panelTitles, s.Shows, "")
	if len(s.Show) == 1 {
		shown.Blocks[slices.Index(scene.Panels, s.Show[0])].Locked = true // Something must be left to see.
	}
	return []panel.Block{panel.Title(say.T("Panels to show")), shown, panel.Title(say.T("Controls to lock")), toggles(lockKey, controls, controlTitles, s.Locks, "all")}
}

// toggles returns a toggle for each name, which together set an option to the names that are on, or to every if all are.
func toggles(key string, names []string, titles map[string]string, on func(string) bool, every string) panel.Block {
	row := panel.Block{Kind: panel.Row, Class: "share-toggles"}
	for _, name := range names {
		row.Blocks = append(row.Blocks, panel.Block{Kind: panel.Toggle, Key: key + "." + name, Label: say.T(titles[name]), Text: panel.On(on(name)), Apply: func(e *panel.Edit) error {
			kept := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name && e.Text == "" || other != name && !on(other) })
			if e.Focus.Options[key] = strings.Join(kept, ","); len(kept) == len(names) {
				e.Focus.Options[key] = every
			}
			return nil
		}})
	}
	return row
}

var attribute = strings.NewReplacer("&", "&amp;", `"`, "&quot;", "<", "&lt;", ">", "&gt;")

// snippet offers the element only where there is an embed.js beside the page, which the single file lacks.
func snippet(c *panel.Context, fragment string) []panel.Block {
	address, _, _ := strings.Cut(c.Address, "?")
	folder := strings.TrimSuffix(address, "index.html")
	blocks, form := []panel.Block{panel.Title(say.T("Embed in a page"))}, frameForm
	if strings.HasPrefix(folder, "http") && strings.HasSuffix(folder, "/") {
		form = c.Option(formKey, elementForm)
		blocks = append(blocks, panel.Block{Kind: panel.Choice, Key: formKey, Label: say.T("Snippet"), Text: form, Options: []panel.Option{
			{Value: elementForm, Label: say.T("An element that sizes itself")}, {Value: frameForm, Label: say.T("An iframe, where scripts are not allowed")},
		}})
	}
	code := fmt.Sprintf(`<iframe src="%s" title="Thalweg" width="100%%" height="560" style="border: 0" loading="lazy" allow="clipboard-write; fullscreen"></iframe>`,
		attribute.Replace(c.Address+"#"+fragment))
	if form == elementForm {
		code = fmt.Sprintf("<script src=\"%sembed.js\"></script>\n<thalweg-playground scene=\"%s\"></thalweg-playground>", attribute.Replace(folder), attribute.Replace(fragment))
	}
	return append(blocks, panel.Block{Kind: panel.Row, Class: "share-copy", Blocks: []panel.Block{{Kind: panel.Code, Text: code}, copying("snippet", say.T("Copy snippet"), code)}})
}
