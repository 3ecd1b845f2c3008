//go:build js && wasm

package ui

import (
	"strconv"
	"syscall/js"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"thalweg/app/browser"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/session"
)

// A block renders one node of a panel. It is drawn again only when that is a new node.
type block struct {
	app.Compo
	Node *session.Node
}

func (b *block) OnMount(ctx app.Context) { b.OnUpdate(ctx) }

// OnUpdate arranges to set, once the element is drawn, what attributes cannot.
func (b *block) OnUpdate(ctx app.Context) {
	if b.Node != nil && b.Node.Class == previewClass {
		ctx.Defer(b.preview)
	}
	if b.Node == nil || b.Node.Key == "" || b.Node.Kind == panel.Fold || b.Node.Kind == panel.Button {
		return
	}
	ctx.Defer(func(app.Context) {
		n := b.Node
		if n == nil {
			return
		}
		switch element := document.Call("getElementById", blockID(n)); {
		case element.IsNull():
		case n.Kind == panel.Figure:
			current.Attach(n.Key, element.Call("querySelector", "canvas"))
		case n.Kind == panel.Table && n.Total > 0:
			current.ShowRows(element, n)
		default:
			fillControl(element, n)
		}
	})
}

// previewClass marks a group that shows, in a frame, the page on the link in its Text.
const previewClass = "preview"

// preview replaces the frame's address, since setting it would add to the history of the Back button.
func (b *block) preview(app.Context) {
	if frame := document.Call("getElementById", previewClass); frame.Truthy() && b.Node != nil {
		// In a sandbox the frame is of another origin, and only Reflect can reach its location without touching more.
		reflect := js.Global().Get("Reflect")
		_ = browser.Try(func() { // A page with no address of its own has no preview.
			reflect.Call("get", reflect.Call("get", frame, "contentWindow"), "location").Call("replace", current.Address()+"#"+b.Node.Text)
		})
	}
}

func blockID(n *session.Node) string { return when(n.Key != "", "block-"+n.Key) }

func (b *block) Render() app.UI {
	n := b.Node
	if n == nil {
		return app.Div().Hidden(true)
	}
	class := classes(string(n.Kind), string(n.Tone), n.Class)
	switch n.Kind {
	case panel.Heading:
		return app.H2().Class(class).Text(n.Label)
	case panel.Paragraph:
		return app.P().Class(class).Body(line(n.Line)...)
	case panel.Math:
		if n.Class == panel.ReadingClass {
			return app.Div().Class(class).TabIndex(0).Body(&reading{MathML: n.Line[0].MathML})
		}
		return app.Div().Class(class).TabIndex(0).Body(line(n.Line)...)
	case panel.Code:
		return app.Pre().Class(class).TabIndex(0).Text(n.Text)
	case panel.Facts:
		return facts(n).Class(class)
	case panel.Table:
		return table(n).ID(blockID(n)).Class(class)
	case panel.Figure:
		return app.Div().ID(blockID(n)).Class(class, when(n.Drags, "drags")).Style("--height", strconv.Itoa(int(n.Height))).Body(
			app.Canvas().DataSet("figure", n.Key).Role("img").Aria("label", n.Label), saving(n.Key, n.Label, true))
	case panel.Progress:
		return app.Label().Class(class).Body(app.Span().Text(n.Label), app.Progress().Max(100).Attr("value", int(100*n.Value)))
	case panel.Fold:
		return app.Div().Class(class, when(n.Open, "open")).Body(
			app.Button().Type("button").DataSet("key", n.Key).DataSet("text", panel.On(!n.Open)).Aria("expanded", n.Open).Text(n.Label),
			app.Div().Class("group").Hidden(!n.Open).Body(children(n)...),
		)
	case panel.Group, panel.Row, panel.Grid:
		container := app.Div().Class(class).Aria("live", when(n.Live, "polite")).Body(children(n)...)
		if n.Kind == panel.Grid {
			return container.Style("--columns", strconv.Itoa(n.Columns))
		}
		if n.Class == previewClass {
			return container.Body(app.IFrame().ID(previewClass).Title(say.T("Preview")))
		}
		return container
	}
	return app.Div().ID(blockID(n)).Class(class, when(n.Fault != nil, "faulty")).DataSet("drop", when(n.Kind == panel.Area && !n.Locked, n.Key)).Body(
		append(control(n), fault(n))...)
}

func children(n *session.Node) []app.UI {
	items := make([]app.UI, len(n.Children))
	for i, child := range n.Children {
		items[i] = &block{Node: child}
	}
	return items
}

func line(l panel.Line) []app.UI {
	items := make([]app.UI, len(l))
	for i, span := range l {
		switch {
		case span.Run > 0:
			items[i] = marker(span.Run - 1)
		case span.MathML != "":
			items[i] = app.Raw(span.MathML)
		case span.Code:
			items[i] = app.Code().Text(span.Text)
		case span.Tone != "":
			items[i] = app.Span().Class(string(span.Tone)).Text(span.Text)
		default:
			items[i] = app.Text(span.Text)
		}
	}
	return items
}

func facts(n *session.Node) app.HTMLDl {
	rows := make([]app.UI, len(n.Rows))
	for i, row := range n.Rows {
		rows[i] = app.Div().Body(app.Dt().Body(line(row.Cells[0])...), app.Dd().Body(line(row.Cells[1])...))
	}
	return app.Dl().Body(rows...)
}

func table(n *session.Node) app.HTMLDiv {
	head := make([]app.UI, len(n.Head))
	for i, cell := range n.Head {
		head[i] = app.Th().Scope("col").Body(line(cell)...)
	}
	rows := make([]app.UI, len(n.Rows))
	for i, row := range n.Rows {
		cells := make([]app.UI, len(row.Cells))
		for j, cell := range row.Cells {
			cells[j] = app.Td().Body(line(cell)...)
		}
		tr := app.Tr().Class(when(row.Selected, "selected")).Body(cells...)
		if row.Iterate != nil {
			tr = tr.DataSet("iterate", strconv.Itoa(row.Iterate.Run)+","+strconv.Itoa(row.Iterate.Step))
		}
		rows[i] = tr
	}
	whole := app.Table().Body(
		app.Caption().Class("unseen").Text(n.Label),
		app.THead().Hidden(len(head) == 0).Body(app.Tr().Body(head...)), app.TBody().Body(rows...))
	scroller := app.Div().TabIndex(0).Role("group").Aria("label", n.Label)
	if n.Total == 0 {
		return scroller.Body(whole)
	}
	height := strconv.Itoa(int(session.TableHeight(n.Total, current.Magnification()))) + "px"
	return scroller.Class("long").DataSet("rows", n.Key).Body(app.Div().Style("height", height).Body(app.Div().Class("window").Body(whole)))
}
