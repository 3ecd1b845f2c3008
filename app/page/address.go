//go:build js && wasm

package page

import (
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"thalweg/app/browser"
)

// An address keeps the scene in the address bar, and tells an embedding page of it.
type address struct {
	page    *Page
	later   *browser.Task
	written time.Time
	// following says that the next change comes from the address bar, which is then left as it was typed.
	following bool
}

// Browsers refuse a page that changes its address more often than this.
const linkPause = 300 * time.Millisecond

func fragment() string {
	return strings.TrimPrefix(window.Get("location").Get("hash").String(), "#")
}

// Address returns that of the page, without its fragment.
func (*Page) Address() string {
	base, _, _ := strings.Cut(window.Get("location").Get("href").String(), "#")
	return base
}

func (a *address) start(p *Page) {
	a.page, a.later = p, browser.NewTask(a.write)
	browser.Listen(window, "hashchange", func(js.Value) {
		a.later.Cancel()
		a.following = true
		p.Open(fragment())
		p.Then(func() { a.following = false })
		p.step()
	})
}

// changed notes a new scene. An edit is written when the hand pauses, and a load at once, unless loads are coming thick and fast.
func (a *address) changed(loaded bool) {
	if a.following || loaded && time.Since(a.written) > linkPause {
		a.write()
	} else {
		a.later.After(int(linkPause.Milliseconds()))
	}
}

func (a *address) write() {
	p := a.page
	a.later.Cancel()
	link, err := p.Scene.Link()
	if p.Unlinked != (err != nil) {
		p.Unlinked = err != nil
		p.Redraw()
	}
	browser.Runtime().Set("onRestartScene", link)
	if !a.following {
		a.written = time.Now()
		// A frame with no address of its own may refuse, and then has nowhere to keep the scene.
		_ = browser.Try(func() {
			window.Get("history").Call("replaceState", nil, "", strings.TrimSuffix(p.Address()+"#"+link, "#"))
		})
	}
	if !p.Embedded {
		return
	}
	if data, err := p.Scene.MarshalJSON(); err == nil {
		browser.Runtime().Call("emit", "change", string(data))
	}
}

// reportHeight tells an embedding page how tall its frame should be, whenever that changes.
func (p *Page) reportHeight() {
	if !p.Embedded {
		return
	}
	root, told := document.Call("getElementById", "thalweg"), 0
	observer := browser.NewResizeObserver(func() {
		// A layout that fills its frame names the height that suits it in the gauge; one that flows has none there.
		height := document.Call("getElementById", "gauge").Get("offsetHeight").Int()
		if height == 0 {
			height = root.Get("offsetHeight").Int()
		}
		if height != told {
			told = height
			browser.Runtime().Call("emit", "height", strconv.Itoa(height))
		}
	})
	observer.Call("observe", root)
	observer.Call("observe", document.Call("getElementById", "gauge"))
}
