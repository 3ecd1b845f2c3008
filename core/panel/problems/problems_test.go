package problems_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"thalweg/core/engine"
	"thalweg/core/internal/drive"
	"thalweg/core/panel"
	"thalweg/core/scene"
)

func open(t *testing.T, link string) *drive.Page {
	t.Helper()
	return drive.Open(t, link, "problem", "companion", "analysis")
}

func TestTheGrid(t *testing.T) {
	d := open(t, "f=x^2").Use("kind", "A").Holds("positive definite", "Cholesky", "λ = 2", "λ = 7", "(2, −2)", "√κ bound")
	if d.Use("A.0.1", "1/2").Use("b.1", "0,5"); d.Scene.A != "[[3,0.5],[0.5,6]]" || d.Scene.B != "[2,0.5]" {
		t.Errorf("%+v", d.Scene)
	}
	d.Use("ui.matrix.symmetric", "").Use("A.1.0", "4").Holds("not symmetric", "½‖Ax − b‖²", "σ = ")
	if d.Use("matrix", "3 × 2").Holds("3 × 2, not square").Use("matrix", "text"); d.Scene.A != "3  0.5\n4  6\n1  3" || d.Try("A", " ") == nil {
		t.Errorf("%q", d.Scene.A)
	}
}

func TestEverySourceAndViewDraws(t *testing.T) {
	for kind, menu := range map[string]string{"A": "matrix", "wiener": "wiener", "data": "dataset"} {
		d := open(t, "").Use("kind", kind)
		for _, option := range d.Block(menu).Options {
			d.Use(menu, option.Value).Use(engine.Select, "1,2")
			for _, view := range map[string][][2]string{
				"A":    {{"ui.system.view", "spectrum"}, {"ui.system.precond", "ssor"}, {"ui.system.view", "convergence"}},
				"data": {{"ui.fit.view", "estimates"}, {"ui.fit.view", "loss"}},
			}[kind] {
				d.Use(view[0], view[1])
			}
			if shown := d.Block(menu).Text; shown != option.Value {
				t.Errorf("after choosing %q the menu shows %q", option.Value, shown)
			}
			if text := d.All(); len(d.Pictures) < 3 || strings.Contains(text, "NaN") || strings.Contains(text, "undefined") {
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
		for _, view := range map[scene.Kind][][2]string{scene.System: {{"ui.system.view", "spectrum"}}, scene.Fit: {{"ui.fit.view", "estimates"}}}[d.Scene.Kind()] {
			d.Use(view[0], view[1])
		}
		if text := d.All(); strings.Contains(text, "NaN") {
			t.Errorf("%s: %.300s", link, text[strings.Index(text, "NaN")-100:])
		}
	}
}

func TestAPreconditionerIsShownAtWork(t *testing.T) {
	open(t, "A=9,2;2,1&x0=-2,-2&run=exact(precond=jacobi)").Holds("As Jacobi sees it", "κ = 5<", "a circle, as Jacobi sees it").
		Use("ui.system.view", "spectrum").Holds("A: κ = 17.9", "With Jacobi: κ = 5").Use("ui.system.precond", "ic0").Holds("With IC(0): κ = 1<")
}

func TestALongTextStaysOutOfThePanels(t *testing.T) {
	long := "x,y\n" + strings.Repeat("1,2\n2,5\n", 5000)
	d := open(t, "data=line&run=lm").Use("data.file", long).Holds("10,000 rows", "1,000 of the rows are drawn")
	if data, _ := json.Marshal(d.Panels); len(data) > 8000 || d.Scene.Data != long {
		t.Errorf("the panels are %d bytes", len(data))
	}
	d.Use("data.next", "1 2\n3 4").Holds("2 rows")
}

func TestAModelFollowsItsTable(t *testing.T) {
	d := open(t, "data=classes&loss=logistic&x0=3,4&run=lm").Use("data.file", "t (s);v\n0;1\n1;3,5\n2;6").Holds("a*t + b", "mean squared error")
	if d.Use("ui.fit.view", "estimates").Holds("2.5"); d.Scene.Target != "v" {
		t.Errorf("%+v", d.Scene)
	}
	if d.Use("model", "b + c*t^2 + a*t"); !slices.Equal(d.Scene.X0, []float64{3, 4, 1}) {
		t.Errorf("the start is %v", d.Scene.X0)
	}
	if d.Use("ui.fit.more", "on").Use("hold.b", "on").Use("params.b", "1").Holds("f(a, c)"); !slices.Equal(d.Scene.X0, []float64{3, 1}) {
		t.Errorf("the start is %v", d.Scene.X0)
	}
	if fault := d.Try("data", "t;v\n0;1\n1;x\n2;3"); fault == nil || fault.Key != "data" || !strings.HasPrefix(fault.Message, "Row 2") {
		t.Errorf("%+v", fault)
	}
}

func TestALockedProblemKeepsItsSliders(t *testing.T) {
	open(t, "data=decay&params=b:1&lock=problem").Walk(func(b *panel.Block) {
		if control := b.Kind == panel.Area || b.Kind == panel.File || b.Kind == panel.Slider; b.Key == "kind" || control && b.Locked == (b.Key == "params.b") {
			t.Errorf("%+v", b)
		}
	})
}
