//go:build js && wasm

// Package ui is the page's go-app components. They only render what a [page.Page] holds.
package ui

import (
	"slices"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"thalweg/app/browser"
	"thalweg/app/page"
	"thalweg/core/engine"
	"thalweg/core/say"
)

// current is the page that every component shows.
var current *page.Page

var document = js.Global().Get("document")

// Run puts a page in the document, and never returns.
func Run(p *page.Page) {
	current = p
	app.RouteWithRegexp(".*", func() app.Composer { return &root{} })
	app.RunWhenOnBrowser()
}

type root struct {
	app.Compo
	due bool // A render has been asked for.
}

func (r *root) OnMount(ctx app.Context) {
	current.Redraw = func() {
		if !r.due {
			r.due = true
			ctx.Dispatch(func(ctx app.Context) { ctx.Defer(r.rendered) })
		}
	}
	current.Attach(engine.PlotKey, document.Call("getElementById", engine.PlotKey))
	current.Start()
	browser.Yield()
	ctx.Defer(func(app.Context) { current.Ready() })
}

// rendered sets what has no attribute, or lies outside the components.
func (r *root) rendered(app.Context) {
	if html := document.Get("documentElement"); html.Get("lang").String() != say.Language() {
		html.Set("lang", say.Language())
	}
	switch dialog := document.Call("getElementById", "dialog"); dialog.Get("open").Bool() {
	case current.Dialog != "":
	case true:
		dialog.Call("close")
	default:
		dialog.Call("showModal")
	}
	current.Rendered()
}

func (r *root) Render() app.UI {
	r.due = false
	p := current
	left, right := p.Columns()
	drawers := p.Drawers()
	class := classes("app", when(left, "has-left"), when(right, "has-right"), when(p.Fills(p.Width()), "fills"),
		when(p.Panel(p.Drawer) != nil, "drawer-open"), when(p.Shows("lesson"), "teaching"))
	message, atControl := p.Banner()
	language := say.Language() // As a field, it has each component drawn again when it changes.
	return app.Div().ID("thalweg").Class(class).Body(
		&header{
			Language: language, Shown: p.Shows("header"), Examples: p.Panel("examples"), Undo: p.CanUndo(), Redo: p.CanRedo(),
			Share: p.Shows("share"), Lessons: p.Shows("lessons"),
		},
		app.Main().Body(
			app.H1().Class("unseen").Text("Thalweg"),
			app.Section().Class("stage").Aria("label", say.T("Plot")).Hidden(!p.Shows("plot") && !p.Shows("player")).Body(
				&plot{
					Language: language, Shown: p.Shows("plot"), Note: p.Status.Note, Free: !p.Scene.Locks("view"), Secret: p.Status.Hidden,
					Turns: p.Status.Dim > 1, Turned: slices.Contains(p.Scene.Layers, "surface"), Bare: !p.Shows("header"),
					Orbits: p.Status.Orbits, Log: slices.Contains(p.Scene.Layers, "log"),
				},
				&messages{
					Language: language, Alert: message, Announces: !atControl, Notice: p.Notice, Unlinked: p.Unlinked && p.Shows("share"),
					Working: p.Working(), Stopped: p.Status.Stopped, Percent: int(100 * p.Status.Progress),
				},
				&player{Language: language, Shown: p.Shows("player"), Step: p.Focus.Step, Steps: p.Status.Steps, Playing: p.Playing()},
			),
			app.Div().Class("side left").Hidden(!left).Body(
				section("lesson", say.T("Lesson")), section("problem", say.T("Problem")), section("runs", say.T("Step rules"))),
			app.Div().Class("side right").Hidden(!right).Body(
				section("companion", say.T("Data")), section("inspector", say.T("Step inspector"))),
			&drawer{Language: language, Names: drawers, Open: p.Drawer, Node: p.Panel(p.Drawer)},
			app.Div().ID("outcomes").Class("unseen").Role("status"),
			app.Div().ID("spoken").Class("unseen").Aria("live", "polite"),
		),
		&dialog{Language: language, Name: p.Dialog, Node: p.Panel(p.Dialog), Theme: p.Theme, Presenting: p.Presenting},
		app.Div().ID("gauge"),
	)
}

func section(name, label string) app.UI {
	node := current.Panel(name)
	return app.Section().ID(name).Class("panel").TabIndex(-1).Aria("label", label).Hidden(node == nil || len(node.Children) == 0).Body(&block{Node: node})
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func classes(names ...string) (joined string) {
	for _, name := range names {
		if name != "" {
			joined += name + " "
		}
	}
	return joined
}
