package problems_test

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"thalweg/core/engine"
	"thalweg/core/figure"
	"thalweg/core/panel"
	"thalweg/core/scene"
)

var (
	panels = []string{"problem", "companion", "analysis"}
	images = regexp.MustCompile(`base64,[^"]*`)
)

// A desk drives the panels as the page does.
type desk struct {
	t      *testing.T
	engine *engine.Engine
	scene  scene.Scene
	answer *engine.Response
}

func open(t *testing.T, link string) *desk {
	t.Helper()
	sc, err := scene.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{t: t, engine: engine.New(nil), scene: sc}
	if d.send(&engine.Request{Load: &sc}); d.answer.Refused != nil {
		t.Fatal(link, d.answer.Refused)
	}
	return d
}

// send makes a request, and then another that draws every figure of the answer.
func (d *desk) send(r *engine.Request) (faults []*engine.Fault) {
	for range 2 {
		r.InSight, r.Panels, r.Patience, r.Hurry = panels, panels, time.Second/10, r.Changes == nil
		d.answer = d.engine.Answer(r)
		d.scene, _ = d.answer.Patched(d.scene, r)
		faults = append(faults, d.answer.Faults...)
		if _, err := json.Marshal(d.answer); err != nil {
			d.t.Fatal(err)
		}
		r = &engine.Request{Frames: map[string]figure.Frame{engine.PlotKey: {Width: 600, Height: 420}}}
		d.walk(func(b *panel.Block) { r.Frames[b.Key] = figure.Frame{Width: 340, Height: b.Height} })
	}
	return faults
}

func (d *desk) walk(visit func(*panel.Block)) {
	for _, name := range panels {
		panel.Walk(d.answer.Panels[name], visit)
	}
}

func (d *desk) try(key, text string) *engine.Fault {
	d.t.Helper()
	found := false
	if d.walk(func(b *panel.Block) { found = found || b.Key == key }); !found && key != engine.Select {
		d.t.Fatalf("there is no control %s in %s", key, d.text())
	}
	return d.send(&engine.Request{Changes: []engine.Change{{Key: key, Text: text}}})[0]
}

func (d *desk) use(key, text string) *desk {
	d.t.Helper()
	if fault := d.try(key, text); fault != nil {
		d.t.Fatalf("%s = %.60q: %s", key, text, fault.Message)
	}
	return d
}

// text is all that the panels and their figures say.
func (d *desk) text() string {
	var all strings.Builder
	d.walk(func(b *panel.Block) { fmt.Fprintln(&all, b.Label, b.Text, b.Line, b.Rows, b.Options) })
	for _, picture := range d.answer.Pictures {
		all.Write(images.ReplaceAll(picture.Drawing.SVG(), nil))
	}
	return all.String()
}

func (d *desk) sees(texts ...string) *desk {
	d.t.Helper()
	all := d.text()
	for _, text := range texts {
		if !strings.Contains(all, text) {
			d.t.Errorf("%q is not in %.900s", text, all)
		}
	}
	return d
}

func TestTheGrid(t *testing.T) {
	d := open(t, "f=x^2").use("kind", "A").sees("positive definite", "Cholesky", "λ = 2", "λ = 7", "(2, −2)", "√κ bound")
	if d.use("A.0.1", "1/2").use("b.1", "0,5"); d.scene.A != "[[3,0.5],[0.5,6]]" || d.scene.B != "[2,0.5]" {
		t.Errorf("%+v", d.scene)
	}
	d.use("ui.matrix.symmetric", "").use("A.1.0", "4").sees("not symmetric", "½‖Ax − b‖²", "σ = ")
	if d.use("matrix", "3 × 2").sees("3 × 2, not square").use("matrix", "text"); d.scene.A != "3  0.5\n4  6\n1  3" || d.try("A", " ") == nil {
		t.Errorf("%q", d.scene.A)
	}
	if d.use("kind", "f"); d.scene.F != "x^2" || d.use("kind", "A").scene.B != "[2,0.5,1]" {
		t.Errorf("a kind did not come back as it was left: %+v", d.scene)
	}
}

func TestEverySourceAndViewDraws(t *testing.T) {
	for kind, menu := range map[string]string{"A": "matrix", "wiener": "wiener", "data": "dataset"} {
		d := open(t, "").use("kind", kind)
		var options []panel.Option
		d.walk(func(b *panel.Block) {
			if b.Key == menu {
				options = b.Options
			}
		})
		for _, option := range options {
			d.use(menu, option.Value).use(engine.Select, "1,2")
			for _, view := range map[string][][2]string{
				"A":    {{"ui.system.view", "spectrum"}, {"ui.system.precond", "ssor"}, {"ui.system.view", "convergence"}},
				"data": {{"ui.fit.view", "estimates"}, {"ui.fit.view", "loss"}},
			}[kind] {
				d.use(view[0], view[1])
			}
			d.walk(func(b *panel.Block) {
				if b.Key == menu && b.Text != option.Value {
					t.Errorf("after choosing %q the menu shows %q", option.Value, b.Text)
				}
			})
			if text := d.text(); len(d.answer.Pictures) < 3 || strings.Contains(text, "NaN") || strings.Contains(text, "undefined") {
				t.Errorf("%s: %.900s", option.Value, text)
			}
		}
	}
}

func TestAwkwardProblemsDraw(t *testing.T) {
	for _, link := range []string{
		"A=0,0;0,0", "A=5", "A=1,1;1,1&b=1,2&run=exact(precond=jacobi)", "A=2,0;0,2&b=zeros&run=cg(precond=ssor)", "A=3,2;2,6&run=fixed(alpha=9)", "A=3,2;2,6&run=", "A=3,2;2,6&x0=1e200,1",
		"A=hilbert(20)&iters=50", "wiener=sine(taps=1)&run=lms(alpha=50)", "wiener=square(taps=9)&run=", "data=1,1&model=c", "data=line&run=", "data=line&model=a*log(b*x)",
		"data=1 2 3%0A4 5 7%0A1 1 1&model=a*x1+b*x2+c", "data=decay&run=fixed(alpha=1e5)",
	} {
		d := open(t, link)
		for _, view := range map[scene.Kind][][2]string{scene.System: {{"ui.system.view", "spectrum"}}, scene.Fit: {{"ui.fit.view", "estimates"}}}[d.scene.Kind()] {
			d.use(view[0], view[1])
		}
		if text := d.text(); strings.Contains(text, "NaN") {
			t.Errorf("%s: %.300s", link, text[strings.Index(text, "NaN")-100:])
		}
	}
}

func TestAPreconditionerIsShownAtWork(t *testing.T) {
	open(t, "A=9,2;2,1&x0=-2,-2&run=exact(precond=jacobi)").sees("As Jacobi sees it", "κ = 5<", "a circle, as Jacobi sees it").
		use("ui.system.view", "spectrum").sees("A: κ = 17.9", "With Jacobi: κ = 5").use("ui.system.precond", "ic0").sees("With IC(0): κ = 1<")
}

func TestALongTextStaysOutOfThePanels(t *testing.T) {
	long := "x,y\n" + strings.Repeat("1,2\n2,5\n", 5000)
	d := open(t, "data=line&run=lm").use("data.file", long).sees("10,000 rows", "1,000 of the rows are drawn")
	if data, _ := json.Marshal(d.answer.Panels); len(data) > 8000 || d.scene.Data != long {
		t.Errorf("the panels are %d bytes", len(data))
	}
	d.use("data.next", "1 2\n3 4").sees("2 rows")
}

func TestAModelFollowsItsTable(t *testing.T) {
	d := open(t, "data=classes&loss=logistic&x0=3,4&run=lm").use("data.file", "t (s);v\n0;1\n1;3,5\n2;6").sees("a*t + b", "mean squared error")
	if d.use("ui.fit.view", "estimates").sees("2.5"); d.scene.Target != "v" {
		t.Errorf("%+v", d.scene)
	}
	if d.use("model", "b + c*t^2 + a*t"); !slices.Equal(d.scene.X0, []float64{3, 4, 1}) {
		t.Errorf("the start is %v", d.scene.X0)
	}
	if d.use("ui.fit.more", "on").use("hold.b", "on").use("params.b", "1").sees("f(a, c)"); !slices.Equal(d.scene.X0, []float64{3, 1}) {
		t.Errorf("the start is %v", d.scene.X0)
	}
	if fault := d.try("data", "t;v\n0;1\n1;x\n2;3"); fault == nil || fault.Key != "data" || !strings.HasPrefix(fault.Message, "Row 2") {
		t.Errorf("%+v", fault)
	}
}

func TestALockedProblemKeepsItsSliders(t *testing.T) {
	open(t, "data=decay&params=b:1&lock=problem").walk(func(b *panel.Block) {
		if control := b.Kind == panel.Area || b.Kind == panel.File || b.Kind == panel.Slider; b.Key == "kind" || control && b.Locked == (b.Key == "params.b") {
			t.Errorf("%+v", b)
		}
	})
}
