//go:build js && wasm

package page

import (
	"strings"
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/core/engine"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/session"
)

// Preferences are the reader's, and no part of the scene.
type Preferences struct {
	// Theme is "light", "dark", or empty to follow the system or the embedding page.
	Theme      string
	Presenting bool
	dark       bool
}

// Magnification is how much type and lines are enlarged. The style sheet has the same factor.
func (p *Preferences) Magnification() float64 {
	if p.Presenting {
		return 1.35
	}
	return 1
}

const (
	themeItem   = "thalweg theme"
	optionItems = "thalweg option "
)

// store keeps an item for later visits, where the browser allows it and has room.
func store(name, value string) {
	_ = browser.Try(func() { window.Get("localStorage").Call("setItem", name, value) })
}

// recall reads what earlier visits have kept.
func (p *Page) recall() {
	storage := window.Get("localStorage")
	for i := range storage.Length() {
		name := storage.Call("key", i)
		if name.IsNull() {
			continue
		}
		if option, ok := strings.CutPrefix(name.String(), optionItems); ok {
			p.Change(engine.Recall+option, storage.Call("getItem", name).String(), session.Chosen)
		} else if name.String() == themeItem && !p.Embedded {
			p.setTheme(storage.Call("getItem", name).String())
		}
	}
}

func (p *Page) setTheme(theme string) {
	if p.Theme = theme; theme == "" {
		document.Get("documentElement").Call("removeAttribute", "data-theme")
	} else {
		document.Get("documentElement").Call("setAttribute", "data-theme", theme)
	}
}

// watchTheme keeps the figures in the colours of the style sheet.
func (p *Page) watchTheme() {
	root, system := document.Get("documentElement"), window.Call("matchMedia", "(prefers-color-scheme: dark)")
	follow := func(js.Value) {
		theme := root.Call("getAttribute", "data-theme")
		p.dark = theme.IsNull() && system.Get("matches").Bool() || theme.String() == "dark"
		p.figures.repaint()
	}
	follow(js.Undefined())
	browser.Listen(system, "change", follow)
	window.Get("MutationObserver").New(browser.Callback(follow)).Call("observe", root, map[string]any{"attributeFilter": []any{"data-theme"}})
}

// carryOut does what an edit has asked of the page.
func (p *Page) carryOut(e panel.Effect) {
	switch e.Kind {
	case panel.Save:
		browser.Download(e.Name, browser.Blob(e.Data, e.Type))
	case panel.Copy:
		p.copy(string(e.Data))
	case panel.Emit:
		browser.Runtime().Call("emit", e.Name, string(e.Data))
	case panel.Store:
		store(optionItems+e.Name, string(e.Data))
	case panel.SavePage:
		browser.Await(browser.Runtime().Call("savePage", string(e.Data)), func(_ js.Value, err error) {
			if err != nil {
				p.Fail("", say.Errorf("the page could not be saved: %v", err))
				p.Redraw()
			}
		})
	}
}

// copy uses the selection, which also works on plain http and in frames, where there is no clipboard object to call.
func (p *Page) copy(text string) {
	fill := browser.Callback(func(e js.Value) {
		e.Get("clipboardData").Call("setData", "text/plain", text)
		e.Call("preventDefault")
	})
	defer fill.Release()
	document.Call("addEventListener", "copy", fill)
	copied := document.Call("execCommand", "copy").Bool()
	document.Call("removeEventListener", "copy", fill)
	if copied {
		p.notify(say.T("Copied."))
	} else {
		p.notify(say.T("The browser did not allow copying: select the text and copy it."))
	}
}
