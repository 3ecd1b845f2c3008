package session_test

import (
	"encoding/json"
	"strings"
	"testing"

	"thalweg/core/engine"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/session"
)

// A page is a session with an engine, and no browser. All that passes between them goes through JSON, as it does to a worker.
type page struct {
	*session.Session
	t      testing.TB
	engine *engine.Engine
	idle   *engine.Engine // The other thread's, which has fallen behind.
	fresh  bool           // The engine has not seen the session.
	plot   *draw.Drawing
	saved  []panel.Effect
}

func open(t testing.TB, link string) *page {
	t.Cleanup(func() { say.Use("") })
	p := &page{Session: session.New(), t: t}
	p.replaceEngine()
	p.Open(link)
	return p.settle()
}

func (p *page) replaceEngine() {
	p.engine, p.fresh = engine.New(nil), true
	p.engine.Solids = func() bool { return true }
}

func (p *page) swapEngines() *page {
	used := p.engine
	if p.replaceEngine(); p.idle != nil {
		p.engine = p.idle
	}
	p.idle = used
	return p
}

func through[T any](t testing.TB, v *T) *T {
	t.Helper()
	data, err := json.Marshal(v)
	if err != nil {
		t.Fatal(err)
	}
	out := new(T)
	if err := json.Unmarshal(data, out); err != nil {
		t.Fatal(err)
	}
	return out
}

func (p *page) step() {
	p.t.Helper()
	p.answer(p.Request())
}

func (p *page) answer(r *engine.Request) {
	p.t.Helper()
	r.Frames = map[string]figure.Frame{engine.PlotKey: {Width: 452, Height: 428}}
	p.walk(func(n *session.Node) {
		if n.Kind == panel.Figure {
			r.Frames[n.Key] = figure.Frame{Width: 340, Height: n.Height}
		}
	})
	if p.fresh {
		p.Handover(r)
	}
	answer := p.engine.Answer(through(p.t, r))
	if picture := answer.Pictures[engine.PlotKey]; picture != nil {
		p.plot = picture.Drawing
	}
	p.fresh, p.saved = p.fresh && answer.Refused != nil, append(p.saved, answer.Effects...)
	p.Receive(r, through(p.t, answer))
}

func (p *page) settle() *page {
	p.t.Helper()
	for p.step(); p.Pending() || p.Rough() || !p.Status.Done && !p.Status.Stopped; {
		p.step()
	}
	return p
}

func (p *page) typed(key, text string) *page {
	p.t.Helper()
	p.Change(key, text, session.Typed)
	return p.settle()
}

func (p *page) choose(key, text string) *page {
	p.t.Helper()
	if p.Block(key) == nil && !strings.HasPrefix(key, "plot.") {
		p.t.Fatalf("no control %q is in sight", key)
	}
	p.Change(key, text, session.Chosen)
	return p.settle()
}

func (p *page) walk(visit func(*session.Node)) {
	var down func(*session.Node)
	down = func(n *session.Node) {
		visit(n)
		for _, child := range n.Children {
			down(child)
		}
	}
	for _, name := range p.InSight() {
		down(p.Panel(name))
	}
}

func (p *page) node(key string) (found *session.Node) {
	p.t.Helper()
	p.walk(func(n *session.Node) {
		if n.Key == key {
			found = n
		}
	})
	if found == nil {
		p.t.Fatalf("no block %q is in sight", key)
	}
	return found
}

func (p *page) says(texts ...string) {
	p.t.Helper()
	for _, text := range texts {
		if !strings.Contains(p.Status.Outcomes, text) {
			p.t.Fatalf("the outcomes lack %q: %s", text, p.Status.Outcomes)
		}
	}
}

func (p *page) at(x, y float64) draw.Point { return p.Pictures[engine.PlotKey].Axes.At(x, y) }

func mouse(at draw.Point) session.Pointer { return session.Pointer{Figure: engine.PlotKey, At: at} }

func (p *page) drag(from, to draw.Point) *page {
	p.t.Helper()
	p.Press(mouse(from))
	for _, part := range []float64{0.5, 1} {
		p.Move(mouse(from.Plus(part, from.To(to))))
		p.step()
	}
	p.Release(mouse(to), false)
	return p.settle()
}
