// Package drive lets a test use panels as the page does, with no browser.
package drive

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"thalweg/core/engine"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// A Page is an engine with some panels, and all their figures, in sight.
type Page struct {
	*engine.Response
	Scene scene.Scene

	t      testing.TB
	engine *engine.Engine
	panels []string
	frames map[string]figure.Frame
}

// Load asks for a link, and waits until the panels are finished, unless it is refused. The plot is small, so that its maps are.
func Load(t testing.TB, link string, panels ...string) *Page {
	t.Helper()
	t.Cleanup(func() { say.Use(say.English) })
	sc, err := scene.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	p := &Page{Scene: sc, t: t, engine: engine.New(nil), panels: panels, frames: map[string]figure.Frame{engine.PlotKey: {Width: 500, Height: 420}}}
	if p.ask(&engine.Request{Load: &sc}); p.Refused == nil {
		p.settle()
	}
	return p
}

// Open is [Load] for a link that must be accepted.
func Open(t testing.TB, link string, panels ...string) *Page {
	t.Helper()
	p := Load(t, link, panels...)
	if p.Refused != nil {
		t.Fatalf("%s: %+v", link, p.Refused)
	}
	return p
}

func (p *Page) ask(r *engine.Request) {
	p.t.Helper()
	r.InSight, r.Panels, r.Frames, r.Patience, r.Address = p.panels, p.panels, p.frames, 20*time.Millisecond, "https://example.org/"
	p.Response = p.engine.Answer(r)
	_, err := json.Marshal(p.Response) // As it crosses from a worker.
	if err == nil {
		p.Scene, err = p.Patched(p.Scene, r)
	}
	if err != nil {
		p.t.Fatalf("%s: %v", p.Scene.F, err)
	}
}

func (p *Page) settle() {
	p.t.Helper()
	for again := true; again; {
		again = !p.Done
		p.Walk(func(b *panel.Block) {
			if b.Kind == panel.Figure && p.Pictures[b.Key] == nil {
				p.frames[b.Key], again = figure.Frame{Width: 340, Height: b.Height}, true
			}
		})
		if again {
			p.ask(&engine.Request{})
		}
	}
}

// Walk visits every block.
func (p *Page) Walk(visit func(*panel.Block)) {
	for _, name := range p.panels {
		panel.Walk(p.Panels[name], visit)
	}
}

// Try uses controls, each given as its key and its text, all before the panels are made again. It returns the first fault.
// The engine ignores a control that is not there, so the first must be in a panel, unless it is one of the engine's own.
func (p *Page) Try(edits ...string) *engine.Fault {
	p.t.Helper()
	if key := edits[0]; !strings.HasPrefix(key, "plot.") && key != engine.Select && key != engine.SetStep && key != engine.Hover {
		p.Block(key)
	}
	return p.edit(edits)
}

// Set gives an option a value, whether or not its control is there yet.
func (p *Page) Set(key, text string) {
	p.t.Helper()
	if fault := p.edit([]string{key, text}); fault != nil {
		p.t.Fatalf("%s is refused: %+v", key, fault)
	}
}

func (p *Page) edit(edits []string) *engine.Fault {
	p.t.Helper()
	r := &engine.Request{}
	for edit := range slices.Chunk(edits, 2) {
		r.Changes = append(r.Changes, engine.Change{Key: edit[0], Text: edit[1]})
	}
	p.ask(r)
	fault, effects := cmp.Or(p.Faults...), p.Effects
	p.settle()
	p.Effects = effects
	return fault
}

// Use is [Page.Try] for edits that must be accepted.
func (p *Page) Use(edits ...string) *Page {
	p.t.Helper()
	if fault := p.Try(edits...); fault != nil {
		p.t.Fatalf("%.80q is refused: %+v", edits, fault)
	}
	return p
}

// Effect returns the data of an effect of the last edits.
func (p *Page) Effect(kind panel.EffectKind) string {
	p.t.Helper()
	i := slices.IndexFunc(p.Effects, func(e panel.Effect) bool { return e.Kind == kind })
	if i < 0 {
		p.t.Fatalf("there is no effect %s", kind)
	}
	return string(p.Effects[i].Data)
}

// Block returns the block with a key.
func (p *Page) Block(key string) (found *panel.Block) {
	p.t.Helper()
	p.Walk(func(b *panel.Block) {
		if b.Key == key {
			found = b
		}
	})
	if found == nil {
		p.t.Fatalf("there is no %s in\n%s", key, p.Text())
	}
	return found
}

var markup = regexp.MustCompile("<[^>]*>|\u2062")

// Text is what the panels say: a line for each paragraph and for each row, with " | " between cells.
func (p *Page) Text() string {
	var b strings.Builder
	write := func(cells ...panel.Line) {
		for i, line := range cells {
			if i > 0 {
				b.WriteString(" | ")
			}
			for _, span := range line {
				b.WriteString(span.Text + markup.ReplaceAllString(span.MathML, ""))
			}
		}
		b.WriteString("\n")
	}
	p.Walk(func(block *panel.Block) {
		if block.Line != nil {
			write(block.Line)
		}
		if block.Head != nil {
			write(block.Head...)
		}
		for _, row := range block.Rows {
			write(row.Cells...)
		}
	})
	return b.String()
}

// Labels is the texts of a figure, a line each.
func (p *Page) Labels(key string) string {
	var labels func(items []draw.Item) string
	labels = func(items []draw.Item) (all string) {
		for _, item := range items {
			switch item := item.(type) {
			case draw.Text:
				all += item.String + "\n"
			case draw.Clip:
				all += labels(item.Items)
			}
		}
		return all
	}
	return labels(p.Pictures[key].Drawing.Items)
}

var images = regexp.MustCompile(`base64,[^"]*`)

// All is every text of every block, and the figures as SVG.
func (p *Page) All() string {
	var all strings.Builder
	p.Walk(func(b *panel.Block) {
		fmt.Fprintln(&all, b.Key, b.Label, b.Text, b.Hint, b.Line, b.Head, b.Rows, b.Options)
	})
	for _, picture := range p.Pictures {
		all.Write(images.ReplaceAll(picture.Drawing.SVG(), nil))
	}
	return all.String()
}

// Holds checks that each of some texts is somewhere in [Page.All].
func (p *Page) Holds(texts ...string) *Page {
	p.t.Helper()
	return p.has(p.All(), texts)
}

// Lacks checks that a text is nowhere in all that the page is sent.
func (p *Page) Lacks(text string) *Page {
	p.t.Helper()
	sent, err := json.Marshal([]any{p.Panels, p.Status, p.Scene})
	if err != nil {
		p.t.Fatal(err)
	}
	if all := fmt.Sprint(p.All(), p.Status, p.Scene, string(sent)); strings.Contains(all, text) {
		p.t.Errorf("%q is in …%.300s", text, all[max(0, strings.Index(all, text)-100):])
	}
	return p
}

// Says checks that the panels have each of some texts.
func (p *Page) Says(texts ...string) *Page {
	p.t.Helper()
	return p.has(p.Text(), texts)
}

// Shows checks that a figure has each of some texts.
func (p *Page) Shows(key string, texts ...string) *Page {
	p.t.Helper()
	return p.has(p.Labels(key), texts)
}

func (p *Page) has(all string, texts []string) *Page {
	p.t.Helper()
	for _, text := range texts {
		if !strings.Contains(all, text) {
			p.t.Errorf("%v on %.60s: %q is not in\n%.3000s", p.Scene.Runs, p.Scene.F, text, all)
		}
	}
	return p
}

// Awkward are scenes that every panel must get through.
var Awkward = []string{
	"f=x+y&run=armijo(alpha0=2)&run=exact&run=wolfe&iters=20",
	"f=log(x)+y^2&x0=-1,1&run=fixed",
	"f=sqrt(x)+y^2&x0=1,1&run=armijo&run=fixed(alpha=5)&run=strong-wolfe&iters=30",
	"f=abs(x)+abs(y)&x0=1,0.3&run=exact&run=bfgs&run=polyak&iters=30",
	"f=0x+0y&run=momentum",
	"f=x^2-y^2&x0=1,0&run=newton&run=adam&iters=30",
	"f=1e300(x^2+y^2)&x0=1,1&run=fixed(alpha=1e-301)&run=armijo&iters=30",
	"f=1e-300(x^2+y^2)&tol=0&run=fixed&run=wolfe&iters=30",
	"f=exp(x^2)&x0=3&run=fixed(alpha=1)&run=bb&run=accelerated&iters=30",
	"f=1e15+x^2+y^2&run=armijo&run=bb(search=nonmonotone)&iters=30",
	"f=1/x+y^2&x0=-1,1&run=wolfe-bisection&run=bound-model&iters=30",
	"f=-x1^2-x2^4-x3^2-x4^2-3x5^2&goal=max&run=lbfgs(gradient=noisy)&run=nesterov&iters=9&plane=principal",
	"run=back&run=still&rule=back:alpha=-0.1;x=x-alpha%20g&rule=still:x=x&iters=30",
	"run=fixed&iters=0",
	"A=poisson2d(20)&run=cg&run=fixed(alpha=0.2)&iters=30",
	"data=x,y%0A1,2%0A2,3.9%0A3,8.1&model=a*exp(b*x)&run=lm&run=sgd(alpha=0.001)&iters=30",
}
