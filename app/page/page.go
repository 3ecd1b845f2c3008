//go:build js && wasm

// Package page joins a session to the browser: it takes events, has the engine
// answer them here or in a worker, paints the figures and serves the script API.
package page

import (
	"syscall/js"
	"time"

	"thalweg/app/browser"
	"thalweg/app/worker"
	"thalweg/core/engine"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/session"
	"thalweg/core/study"
)

var (
	window   = js.Global()
	document = window.Get("document")
)

// A Page is the one playground of a document.
type Page struct {
	*session.Session
	Preferences
	// Redraw is called when what the components show may have changed.
	Redraw func()
	// Notice is a passing remark, and Unlinked says that the scene is too large for the address bar.
	Notice   string
	Unlinked bool
	Embedded bool

	figures figures
	pool    *worker.Pool
	spare   *study.Study // Left by the script API's last solve.
	thread  thread
	address address

	frame, soon, settle, dropNotice *browser.Task
	languages                       []string
	lastTick                        time.Time
	// pressed is the panel of the button last pressed, until it has been drawn again, and leads is that button's Leads.
	pressed js.Value
	leads   bool
	// said holds what each live region last announced.
	said map[string]string
}

// New returns the page, with its first scene on the way.
func New() *Page {
	p := &Page{
		Session: session.New(), Redraw: func() {}, pool: worker.NewPool(Jobs), said: map[string]string{},
		Embedded: browser.Runtime().Get("embedded").Truthy(),
	}
	p.frame, p.soon, p.settle = browser.NewTask(p.animate), browser.NewTask(p.step), browser.NewTask(p.step)
	p.dropNotice = browser.NewTask(func() { p.Notice = ""; p.Redraw() })
	p.figures.start(p)
	p.address.start(p)
	for list, i := window.Get("navigator").Get("languages"), 0; i < list.Length(); i++ {
		p.languages = append(p.languages, list.Index(i).String())
	}
	say.Use(say.Match(p.languages))
	if baked := browser.Runtime().Get("scene"); baked.Truthy() && fragment() == "" {
		p.openFile([]byte(baked.String()))
	} else {
		p.Open(fragment())
	}
	p.recall()
	p.step()
	return p
}

// Start is called once the components are in the document.
func (p *Page) Start() {
	// go-app would take over the links, and the changes of address.
	window.Set("onclick", nil)
	window.Set("onpopstate", nil)
	p.listenToControls()
	p.listenToPointers()
	p.listenToKeys()
	p.watchTheme()
	p.reportHeight()
	clear(p.said)
	p.step()
}

// Ready opens the script API.
func (p *Page) Ready() { browser.Runtime().Call("ready", js.FuncOf(p.call)) }

// Update asks for the engine's answer to what has just been done, before the next frame.
func (p *Page) Update() {
	p.frame.NextFrame()
	p.Redraw()
}

func (p *Page) animate() {
	if now := time.Now(); p.Playing() {
		p.Tick(now.Sub(p.lastTick))
		p.lastTick = now
		if p.frame.NextFrame(); !p.Pending() && p.Status.Done && !p.figures.changed {
			return
		}
	}
	p.step()
}

// step sends the next request, unless one is still being answered.
func (p *Page) step() {
	if p.thread.waiting {
		p.thread.asked = true
		return
	}
	r := p.Request()
	r.KeepPlot = r.KeepPlot && !p.figures.changed
	r.Frames, r.Languages, r.Address = p.figures.frames(), p.languages, p.Address()
	p.send(r)
}

// receive shows an answer, and arranges for the next request if one is due.
func (p *Page) receive(r *engine.Request, answer *engine.Response) {
	if answer.Unchanged {
		p.Receive(r, answer)
		p.soon.Soon()
		return
	}
	if answer.Language != "" {
		say.Use(answer.Language)
	}
	if p.Receive(r, answer) {
		p.address.changed(r.Load != nil)
	}
	if r.Load != nil || r.Restore != nil {
		p.fillFormula()
	}
	for _, effect := range answer.Effects {
		p.carryOut(effect)
	}
	if p.announce(); !r.Hurry || r.Typing || len(answer.Panels) > 0 || p.Playing() {
		p.Redraw()
	}
	switch asked := p.thread.asked; {
	case p.Pending() && !r.Hurry || !r.Hurry && !p.Status.Sharp && !p.Status.Stopped:
		p.soon.Soon()
	case p.Pending() || asked || !r.Hurry && !p.Status.Done && !p.Status.Stopped:
		p.frame.NextFrame()
	}
	if p.thread.asked = false; p.Rough() {
		p.settle.After(int(p.Stillness().Milliseconds()))
	} else {
		p.settle.Cancel()
	}
}

// announce tells a screen reader how the runs ended and what the selected step is, once each is settled.
func (p *Page) announce() {
	if p.Rough() || p.Playing() || p.Status.Running {
		return
	}
	for id, text := range map[string]string{"outcomes": p.Status.Outcomes, "spoken": p.Status.Spoken} {
		if p.said[id] == text {
			continue
		}
		if region := document.Call("getElementById", id); region.Truthy() {
			region.Set("textContent", text)
			p.said[id] = text
		}
	}
}

// fillFormula writes a loaded formula in its field now, so that a script that waits for the load finds it there.
func (p *Page) fillFormula() {
	if field := document.Call("querySelector", `[data-key="f"]`); field.Truthy() {
		Fill(field, p.TextOf("f", p.Scene.F))
	}
}

// Fill sets a field's text, unless it has that already: setting it would move the caret.
func Fill(field js.Value, text string) {
	if field.Get("value").String() != text {
		field.Set("value", text)
	}
}

// openFile loads the JSON of a scene.
func (p *Page) openFile(data []byte) {
	p.OpenScene(scene.ParseJSON(data))
}

func (p *Page) notify(text string) {
	p.Notice = text
	p.dropNotice.After(2500)
	p.Redraw()
}
