//go:build js && wasm

package page

import (
	"strconv"
	"strings"
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/core/engine"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/session"
)

// data returns an element's data attribute, or "".
func data(element js.Value, name string) string {
	if v := element.Call("getAttribute", "data-"+name); !v.IsNull() {
		return v.String()
	}
	return ""
}

// on handles an event for the elements that match a selector, now and later. The components carry
// no handlers of their own, each of which would have go-app draw them again.
func on(event, selector string, handle func(e, element js.Value)) {
	document.Call("addEventListener", event, browser.Callback(func(e js.Value) {
		if target := e.Get("target"); target.Get("closest").Truthy() {
			if element := target.Call("closest", selector); element.Truthy() {
				handle(e, element)
			}
		}
	}), map[string]any{"capture": true, "passive": event == "scroll"})
}

func (p *Page) listenToControls() {
	on("input", "[data-key]", p.input)
	on("focusin", `textarea, select, input[type="text"]`, func(_, _ js.Value) { p.prepareWorker() })
	on("click", "button[data-key]", func(_, button js.Value) {
		b := p.Block(data(button, "key"))
		p.pressed, p.leads = button.Call("closest", ".panel"), b != nil && b.Leads
		p.use(data(button, "key"), data(button, "text"))
	})
	on("click", "[data-do]", func(_, button js.Value) { p.command(data(button, "do"), data(button, "text")) })
	on("input", "#scrub", func(_, track js.Value) {
		p.GoTo(track.Get("valueAsNumber").Int(), session.Dragged)
		p.Update()
	})
	on("close", "dialog", func(_, _ js.Value) { p.command("dialog", "") })
	on("click", "dialog", func(e, dialog js.Value) {
		if e.Get("target").Equal(dialog) { // Its backdrop.
			dialog.Call("close")
		}
	})
	on("click", "[data-iterate]", func(_, row js.Value) { p.use(engine.Select, data(row, "iterate")) })
	on("scroll", "[data-rows]", p.scrollTable)
	on("dragover", "#thalweg", func(e, _ js.Value) {
		if e.Get("dataTransfer").Get("types").Call("includes", "Files").Bool() {
			e.Call("preventDefault")
		}
	})
	on("drop", "#thalweg", p.drop)
}

// use sends a choice. One that changes the scene from the list of lessons closes that.
func (p *Page) use(key, text string) {
	before := p.Scene
	if p.Change(key, text, session.Chosen); p.Dialog == "lessons" {
		p.Then(func() {
			if !p.Scene.Equal(before) {
				p.Dialog = ""
			}
		})
	}
	p.step() // At once, while the browser still allows what needs a click, such as copying.
}

// Rendered is called after the components have been drawn. If the button last pressed has gone, the focus stays in its panel.
func (p *Page) Rendered() {
	if !p.pressed.Truthy() || p.Pending() || p.thread.waiting {
		return
	}
	within := p.pressed
	if p.pressed = js.Undefined(); !within.Get("offsetParent").Truthy() { // Its dialog has closed.
		within = document.Call("getElementById", "lesson")
	}
	if active := document.Get("activeElement"); active.Equal(document.Get("body")) || active.Get("disabled").Truthy() || p.leads {
		within.Call("focus", map[string]any{"preventScroll": true})
	}
	if p.leads && !p.Embedded {
		within.Call("scrollIntoView", map[string]any{"block": "start"})
	}
}

func (p *Page) input(_, element js.Value) {
	key := data(element, "key")
	switch kind := element.Get("type").String(); kind {
	case "range":
		if b := p.Block(key); b != nil && b.Range != nil {
			v := b.Range.At(element.Get("valueAsNumber").Float() / float64(b.Range.Notches()))
			p.Change(key, numeral.Exact(v), session.Dragged)
		}
	case "checkbox":
		p.use(key, panel.On(element.Get("checked").Bool()))
	case "select-one":
		text := element.Get("value").String()
		if b := p.Block(key); b != nil && b.Text == "" && b.Options[0].Value == "" {
			element.Set("value", "") // A menu of things to do goes back to its title.
		}
		p.use(key, text)
	case "file":
		if files := element.Get("files"); files.Length() > 0 {
			p.read(key, files.Index(0))
			element.Set("value", "")
		}
	default:
		p.Change(key, element.Get("value").String(), session.Typed)
	}
	// The answer draws the components again, so they need not be drawn before it unless it may be slow.
	if p.thread.banished {
		p.Redraw()
	}
	switch {
	case !p.Pending():
	case p.thread.away:
		p.soon.Soon() // A worker need not wait for the frame.
	default:
		p.frame.NextFrame()
	}
}

// drop reads a file into the text area under it or else, anywhere in the page, as a scene.
func (p *Page) drop(e, _ js.Value) {
	files := e.Get("dataTransfer").Get("files")
	if files.Length() == 0 {
		return
	}
	e.Call("preventDefault")
	key := ""
	if area := e.Get("target").Call("closest", "[data-drop]"); area.Truthy() {
		key = data(area, "drop")
	} else if name := strings.ToLower(files.Index(0).Get("name").String()); !strings.HasSuffix(name, ".json") {
		// The form's own file button knows what else a file could be.
		if button := document.Call("querySelector", `#problem input[type="file"]`); button.Truthy() {
			key = data(button, "key")
		}
	}
	if key != "" || !p.Scene.Locks("problem") {
		p.read(key, files.Index(0))
	}
}

func (p *Page) read(key string, file js.Value) {
	if file.Get("size").Float() > scene.MaxFile {
		p.Fail(key, say.Errorf("the file is past the limit of %d MB", scene.MaxFile>>20))
		p.Redraw()
		return
	}
	browser.Await(file.Call("text"), func(text js.Value, err error) {
		switch {
		case err != nil:
			p.Fail(key, err)
		case key == "":
			p.openFile([]byte(text.String()))
		default:
			p.use(key, browser.LongString(text))
		}
		p.Update()
	})
}

// command does what one of the page's own buttons says.
func (p *Page) command(name, text string) {
	switch name {
	case "undo":
		p.Undo()
	case "redo":
		p.Redo()
	case "play":
		p.Play(!p.Playing())
	case "step":
		by, _ := strconv.Atoi(text) // The page wrote it.
		p.GoTo(p.Focus.Step+by, session.Chosen)
	case "zoom":
		factor, _ := strconv.ParseFloat(text, 64)
		p.Zoom(nil, factor)
	case "fit":
		p.Change(engine.SetView, "", session.Chosen)
	case "drawer":
		if p.Drawer == text {
			text = ""
		}
		p.Drawer = text
	case "dialog":
		p.Dialog = text
	case "dismiss":
		p.Dismiss()
	case "cancel":
		p.cancel()
	case "resume":
		p.Change(engine.Stop, "", session.Chosen)
	case "svg":
		p.SaveSVG(text)
	case "png":
		p.figures.png = text
	case "theme":
		p.setTheme(text)
		store(themeItem, text)
	case "present":
		p.Presenting = !p.Presenting
		document.Get("documentElement").Call("toggleAttribute", "data-presenting", p.Presenting)
	}
	if name == "drawer" || name == "dialog" {
		p.Reveal()
	} else {
		p.figures.changed = true
	}
	p.Update()
}
