//go:build js && wasm

package ui

import (
	"math"
	"strconv"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"thalweg/app/page"
	"thalweg/core/panel"
	"thalweg/core/session"
)

func id(n *session.Node) string { return "control-" + n.Key }

// control returns the elements of a control, which have the same shape whatever its value.
func control(n *session.Node) []app.UI {
	label := app.Label().Class("label").For(id(n)).Title(n.Hint).Text(n.Label)
	element := func(tag string) app.HTMLElem {
		e := app.Elem(tag).ID(id(n)).DataSet("key", n.Key).Title(n.Hint).Attr("disabled", when(n.Locked, "true"))
		if n.Fault != nil {
			e = e.Aria("invalid", true).Aria("describedby", "fault-"+n.Key)
		}
		return e
	}
	text := func(tag string) app.HTMLElem {
		return element(tag).Attr("spellcheck", "false").Attr("autocomplete", "off").Attr("autocapitalize", "off").Attr("autocorrect", "off")
	}
	switch n.Kind {
	case panel.Area:
		return []app.UI{label, app.Div().Class("sheet").Body(app.Div().Body(mirror(n), text("textarea").Attr("rows", 1)))}
	case panel.Slider:
		return []app.UI{label, track(n), text("input").Attr("type", "text")}
	case panel.Choice:
		return []app.UI{label, element("select").Body(options(n.Options)...)}
	case panel.Tabs:
		tabs := make([]app.UI, len(n.Options))
		for i, o := range n.Options {
			tabs[i] = button(n, o.Value).Aria("pressed", o.Value == n.Text).Text(o.Label)
		}
		return []app.UI{app.Span().Class("label").Aria("hidden", true).Text(n.Label), app.Div().Role("group").Aria("label", n.Label).Body(tabs...)}
	case panel.Toggle:
		return []app.UI{element("input").Attr("type", "checkbox"), label}
	case panel.File:
		return []app.UI{element("input").Attr("type", "file").Class("unseen"), label}
	case panel.Button:
		if n.Line != nil {
			return []app.UI{button(n, n.Text).Aria("label", n.Label).Title(n.Label).Body(line(n.Line)...)}
		}
		return []app.UI{button(n, n.Text).Title(n.Hint).Text(n.Label)}
	default:
		return []app.UI{label, text("input").Attr("type", "text")}
	}
}

func button(n *session.Node, text string) app.HTMLButton {
	return app.Button().Type("button").DataSet("key", n.Key).DataSet("text", text).Disabled(n.Locked)
}

func fault(n *session.Node) app.UI {
	if n.Fault == nil {
		return app.Text("")
	}
	return app.P().ID("fault-" + n.Key).Class("fault").Role(when(n.Alert, "alert")).Text(n.Fault.Message)
}

// mirror lies behind a text area, gives it its height, and underlines the fault.
func mirror(n *session.Node) app.UI {
	before, blamed, after := n.Underline()
	return app.Pre().Aria("hidden", true).Body(app.Text(before), app.Mark().Text(blamed), app.Text(after+"\n"))
}

func track(n *session.Node) app.UI {
	marks := make([]app.UI, len(n.Range.Marks))
	for i, m := range n.Range.Marks {
		marks[i] = app.Span().Style("--at", strconv.FormatFloat(n.Range.Position(m.Value), 'f', 4, 64)).Body(app.Span().Text(m.Label))
	}
	return app.Div().Class("track", when(len(marks) > 0, "marked")).Body(
		app.Input().Type("range").DataSet("key", n.Key).Min(0).Max(n.Range.Notches()).Disabled(n.Locked).Title(n.Hint).
			Aria("label", n.Label).Aria("valuetext", n.Text),
		app.Div().Class("marks").Body(marks...),
	)
}

func options(all []panel.Option) (items []app.UI) {
	for i := 0; i < len(all); {
		var group []app.UI
		name := all[i].Group
		for ; i < len(all) && all[i].Group == name; i++ {
			group = append(group, app.Option().Value(all[i].Value).Text(all[i].Label))
		}
		if name != "" {
			group = []app.UI{app.OptGroup().Label(name).Body(group...)}
		}
		items = append(items, group...)
	}
	return items
}

// fillControl gives a control's elements their value, which go-app sets only when its own copy changes.
func fillControl(element js.Value, n *session.Node) {
	field := element.Call("querySelector", `input:not([type="range"]), textarea, select`)
	switch {
	case field.IsNull() || n.Kind == panel.File:
	case n.Kind == panel.Toggle:
		field.Set("checked", n.Text != "")
	case n.Kind == panel.Choice:
		// go-app leaves out an empty value, and an option then has its label for one.
		for i, o := range n.Options {
			if o.Value == "" {
				field.Get("options").Index(i).Set("value", "")
			}
		}
		field.Set("value", n.Text)
	default:
		page.Fill(field, current.TextOf(n.Key, n.Text))
	}
	if n.Kind != panel.Slider {
		return
	}
	// A track that is being moved is ahead of its node, and rounding would hold it back.
	if slider := element.Call("querySelector", `input[type="range"]`); !current.Sliding(n.Key) {
		slider.Set("value", math.Round(n.Range.Position(n.Value)*float64(n.Range.Notches())))
	}
}
