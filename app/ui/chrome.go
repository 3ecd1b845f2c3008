//go:build js && wasm

package ui

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"thalweg/app/browser"
	"thalweg/core/say"
	"thalweg/core/session"
)

// command is a button for one of the page's own commands.
func command(name, text string) app.HTMLButton {
	return app.Button().Type("button").DataSet("do", name).DataSet("text", text)
}

// tool is a command that shows only an icon.
func tool(name, text, label, glyph string) app.HTMLButton {
	return command(name, text).Class("icon").Aria("label", label).Title(label).Body(icon(glyph))
}

type header struct {
	app.Compo
	Language                          string
	Shown, Undo, Redo, Share, Lessons bool
	Examples                          *session.Node
}

func (h *header) Render() app.UI {
	worded := func(dialog, label, glyph string) app.HTMLButton {
		return command("dialog", dialog).Class("worded").Aria("haspopup", "dialog").Body(icon(glyph), app.Span().Text(label))
	}
	return app.Header().Hidden(!h.Shown).Body(
		app.Span().Class("brand").Body(icon(logoIcon), app.Span().Text("Thalweg")),
		&block{Node: h.Examples},
		worded("lessons", say.T("Lessons"), bookIcon).Hidden(!h.Lessons),
		app.Span().Class("gap"),
		tool("undo", "", say.T("Undo"), undoIcon).Disabled(!h.Undo),
		tool("redo", "", say.T("Redo"), redoIcon).Disabled(!h.Redo),
		worded("share", say.T("Share"), shareIcon).Hidden(!h.Share),
		tool("dialog", "language", say.T("Options"), optionsIcon).Aria("haspopup", "dialog"),
	)
}

type drawer struct {
	app.Compo
	Language string
	Names    []string
	Open     string
	Node     *session.Node
}

var drawerTitles = map[string]string{
	"charts": say.Later("Charts"), "summary": say.Later("Summary"), "table": say.Later("Iterates"),
	"analysis": say.Later("Analysis"), "maps": say.Later("Maps"),
}

func (d *drawer) Render() app.UI {
	tabs := make([]app.UI, len(d.Names))
	for i, name := range d.Names {
		tabs[i] = command("drawer", name).Aria("expanded", name == d.Open).Aria("controls", "drawer").Text(say.T(drawerTitles[name]))
	}
	return app.Section().Class("drawer").Aria("label", say.T("Comparison")).Hidden(len(tabs) == 0).Body(
		app.Div().Class("drawer-tabs").Body(tabs...),
		app.Div().ID("drawer").Class("panel", d.Open).TabIndex(0).Role("group").Aria("label", say.T(drawerTitles[d.Open])).Hidden(d.Node == nil).Body(&block{Node: d.Node}),
	)
}

type dialog struct {
	app.Compo
	Language, Name, Theme string
	Node                  *session.Node
	Presenting            bool
}

var dialogTitles = map[string]string{"share": say.Later("Share"), "lessons": say.Later("Lessons"), "language": say.Later("Options")}

func (d *dialog) Render() app.UI {
	var options []app.UI
	if d.Name == "language" {
		options = d.options()
	}
	return app.Dialog().ID("dialog").Class(d.Name).Aria("labelledby", "dialog-title").Body(
		app.Div().Class("panel").Body(
			app.Div().Class("dialog-head").Body(
				app.H2().ID("dialog-title").Text(say.T(dialogTitles[d.Name])),
				tool("dialog", "", say.T("Close"), closeIcon),
			),
			&block{Node: d.Node},
			app.Div().Class("group").Hidden(options == nil).Body(options...),
		),
	)
}

func (d *dialog) options() []app.UI {
	theme := func(value, label string) app.UI {
		return command("theme", value).Aria("pressed", d.Theme == value).Text(label)
	}
	key := func(keys, does string) app.UI {
		return app.Div().Body(app.Dt().Body(app.Kbd().Text(keys)), app.Dd().Text(does))
	}
	return []app.UI{
		app.Div().Class("tabs").Body(
			app.Span().ID("theme-label").Class("label").Text(say.T("Colours")),
			app.Div().Role("group").Aria("labelledby", "theme-label").Body(theme("", say.T("Automatic")), theme("light", say.T("Light")), theme("dark", say.T("Dark"))),
		),
		app.Div().Class("button").Body(command("present", "").Aria("pressed", d.Presenting).Text(say.T("Presentation mode"))),
		app.H3().Text(say.T("Keys on the plot")),
		app.Dl().Class("facts").Body(
			key("← ↑ → ↓", say.T("Move the start; with Shift, move the view")),
			key("+ − 0", say.T("Zoom in, zoom out, fit to the runs")),
			key(", .", say.T("Previous step, next step")),
			key(say.T("Space"), say.T("Play or pause")),
		),
		app.P().Class("quiet").Body(
			app.Text("Thalweg "+browser.Runtime().Get("version").String()+" · "),
			app.A().Href(browser.Runtime().Get("licences").String()).Download("LICENSES.txt").Text(say.T("Licences")),
		),
	}
}
