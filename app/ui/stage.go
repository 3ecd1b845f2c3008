//go:build js && wasm

package ui

import (
	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"thalweg/core/engine"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

type plot struct {
	app.Compo
	Language, Note string
	Shown, Free    bool
	Secret         bool // The landscape is hidden.
	// Turns says that it can be shown as a surface, Turned that this is asked for, and Orbits that it is so.
	Turns, Turned, Orbits, Log bool
	// Bare is a figure in someone else's page, whose tools show only under the pointer.
	Bare bool
}

func (p *plot) Render() app.UI {
	return app.Div().Class("plot", when(p.Bare, "bare")).Hidden(!p.Shown).Body(
		app.Canvas().ID(engine.PlotKey).DataSet("figure", engine.PlotKey).TabIndex(0).Role("application").
			Aria("label", say.T("The landscape and the runs. The arrow keys move the start.")).Aria("describedby", "plot-note"),
		app.P().ID("plot-note").Class("unseen").Text(p.Note),
		app.Div().Class("tools").Hidden(!p.Free).Body(
			tool("zoom", "0.6", say.T("Zoom in"), plusIcon),
			tool("zoom", "1.6667", say.T("Zoom out"), minusIcon),
			tool("fit", "", say.T("Fit to the runs"), fitIcon).Hidden(p.Secret),
			app.Button().Type("button").Class("icon text").DataSet("key", engine.Surface).DataSet("text", when(!p.Turned, "on")).
				Aria("pressed", p.Turned).Title(say.T("Show the surface")).Hidden(!p.Turns || p.Secret).Text(say.T("3D")),
			app.Button().Type("button").Class("icon text").DataSet("key", engine.LogHeight).DataSet("text", when(!p.Log, "on")).
				Aria("pressed", p.Log).Title(say.T("Logarithmic height")).Hidden(!p.Orbits).Text("log"),
		),
		saving(engine.PlotKey, say.T("Plot"), !p.Orbits),
	)
}

// saving is the buttons that save a figure as a file.
func saving(key, name string, vector bool) app.UI {
	button := func(format, text string) app.HTMLButton {
		return command(format, key).Aria("label", say.F("Save as %s: %s", text, name)).Text(text)
	}
	return app.Div().Class("saving").Body(button("svg", "SVG").Hidden(!vector), button("png", "PNG"))
}

// messages lie over the top of the plot.
type messages struct {
	app.Compo
	Language, Alert, Notice string
	// Announces says that this is the page's alert, because no control has a newer fault.
	Announces                  bool
	Unlinked, Working, Stopped bool
	Percent                    int
}

func (m *messages) Render() app.UI {
	progress := app.Progress().Aria("label", say.T("Working…")).Max(100)
	if m.Working && m.Percent > 0 && m.Percent < 100 {
		progress = progress.Attr("value", m.Percent)
	}
	return app.Div().Class("messages").Body(
		app.Div().Class("message bad", when(m.Alert == "", "unseen")).Body(
			app.P().Role(when(m.Announces, "alert")).Text(m.Alert),
			tool("dismiss", "", say.T("Close"), closeIcon).Hidden(m.Alert == ""),
		),
		app.Div().Class("message").Hidden(!m.Working).Body(
			app.Span().Text(say.T("Working…")), progress, command("cancel", "").Text(say.T("Cancel"))),
		app.Div().Class("message").Hidden(!m.Stopped || m.Working).Body(
			app.Span().Text(say.T("The work was stopped.")), command("resume", "").Text(say.T("Go on"))),
		app.Div().Class("message").Hidden(!m.Unlinked || m.Working).Body(
			app.Span().Text(say.T("This scene is too large for a link.")), command("dialog", "share").Text(say.T("Save it as a file"))),
		app.Div().Class("message", when(m.Notice == "", "unseen")).Aria("live", "polite").Text(m.Notice),
	)
}

type player struct {
	app.Compo
	Language       string
	Shown, Playing bool
	Step, Steps    int
}

func (p *player) OnMount(ctx app.Context) { p.OnUpdate(ctx) }
func (p *player) OnUpdate(ctx app.Context) {
	ctx.Defer(func(app.Context) { document.Call("getElementById", "scrub").Set("value", current.Focus.Step) })
}

func (p *player) Render() app.UI {
	label, glyph := say.T("Play"), playIcon
	if p.Playing {
		label, glyph = say.T("Pause"), pauseIcon
	}
	return app.Div().Class("player").Hidden(!p.Shown).Body(
		tool("play", "", label, glyph).Class("strong"),
		tool("step", "-1", say.T("Previous step"), backIcon),
		tool("step", "1", say.T("Next step"), onIcon),
		app.Input().ID("scrub").Type("range").Min(0).Max(p.Steps).Aria("label", say.T("Selected step")),
		app.Span().Class("count").Text(say.F("k = %s of %s", numeral.Count(min(p.Step, p.Steps)), numeral.Count(p.Steps))),
	)
}
