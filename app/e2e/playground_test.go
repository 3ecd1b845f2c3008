//go:build !js

package e2e

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const outcomes = "[role=status]"

// centred is a scene whose start is in the middle of its view.
const centred = "f=x^2/2+7y^2/2&x0=5,5&view=-3,13,-3,13"

// middle returns the centre of the plot's axes, whose labels take the left and the bottom of the canvas.
func (p *page) middle() point {
	at := eval[point](p, "centre(control('#plot'))")
	return point{at.X + 20, at.Y - 8}
}

func (p *page) scene(key string) []float64 {
	p.t.Helper()
	return eval[[]float64](p, "(await thalweg.getScene())[%s]", key)
}

func (p *page) picture() string {
	return eval[string](p, "(await nextFrame(), control('#plot').toDataURL())")
}

func TestTheFirstScreen(t *testing.T) {
	p := open(t, "").sees(outcomes, "exact: converged in 23 steps").sees(outcomes, "wolfe-bisection: converged in 93 steps")
	for _, part := range []string{"Function", "#plot", "#runs", "#inspector"} {
		if !eval[bool](p, "((b) => b.top >= 0 && b.bottom <= innerHeight && b.right <= innerWidth)(control(%s).getBoundingClientRect())", part) {
			t.Errorf("%s is not wholly in the window", part)
		}
	}
	if eval[int](p, "all('[role=alert]').length + all('[role=status]').length") != 2 || eval[int](p, "all('.reading math').length") != 2 {
		t.Error("the page must have one alert, one status, and the formula and its gradient typeset")
	}
	p.resize(390, 844).wait("control('#plot').getBoundingClientRect().top < control('Function').getBoundingClientRect().top")
	for _, tab := range []string{"Charts", "Summary", "Iterates", "Maps"} {
		if p.click(tab).wait("all('#drawer > *').length"); eval[bool](p, "document.documentElement.scrollWidth > innerWidth") {
			t.Errorf("with %s open the page scrolls sideways on a phone", tab)
		}
	}
}

func TestTypingAFormula(t *testing.T) {
	p := open(t, "f=x^2+y^2&x0=1,2&run=exact").click("Function").press(kb.End).press("+a sinn(x)")
	p.sees("[role=alert]", `unknown function "sinn"`).sees("mark", "sinn").wait("control('Function').value === 'x^2+y^2+a sinn(x)'")
	p.press(strings.Repeat(kb.ArrowLeft, 3) + kb.Backspace).wait("textOf('[role=alert]') === ''").wait("control('a')")
	p.fill("#control-params\\.a", "0").sees(outcomes, "converged in 1 step").wait("location.hash.includes('params=a:0')")

	good := p.picture()
	if p.fill("Function", "x^2 + (").sees("[role=alert]", "column"); p.picture() != good {
		t.Error("a bad formula changed the picture")
	}
}

func TestALinkWithAFault(t *testing.T) {
	p := open(t, "f=x^2+*y&x0=1,2&run=armijo").sees("[role=alert]", "column 4").wait("control('Function').value === 'x^2+*y'")
	if p.fill("Function", "x^2+y^2").sees(outcomes, "armijo: converged"); !slices.Equal(p.scene("x0"), []float64{1, 2}) {
		t.Error("mending the formula lost the link's start")
	}
	p.run("location.hash = 'run=<img src=x>'").sees("[role=alert]", "runs[0]").sees(outcomes, "armijo: converged")
}

func TestDragUndoAndLink(t *testing.T) {
	p := open(t, centred)
	from := p.middle()
	p.drag(from, point{from.X + 80, from.Y + 160}).wait("!location.hash.includes('x0=5,5')")
	moved := p.scene("x0")
	if dx, dy := moved[0]-5, moved[1]-5; dx < 1 || math.Abs(dy/dx+2) > 0.05 {
		t.Fatalf("the start went to %v", moved)
	}
	p.wait("location.hash.includes(%s)", fmt.Sprintf("x0=%v,%v&", moved[0], moved[1]))
	link := eval[string](p, "location.href")
	p.click("Undo").wait("control('Start').value === '5, 5'").press("y", chromedp.ModifierCtrl).wait("control('Start').value !== '5, 5'")
	if again := p.visit(link).ready().scene("x0"); !slices.Equal(again, moved) {
		t.Errorf("the link opens on %v, not %v", again, moved)
	}
}

func TestTheKeyboardAndThePlayer(t *testing.T) {
	p := open(t, centred).run("control('#plot').focus()").press(kb.ArrowRight)
	if x := p.scene("x0"); x[0] <= 5 || x[1] != 5 {
		t.Errorf("the right arrow moved the start to %v", x)
	}
	if v := p.press("++").scene("view"); v[1]-v[0] > 10 {
		t.Errorf("after zooming in the view is %v", v)
	}
	p.press("..,").sees(".player", "k = 1 of").sees("#inspector", "Step 2").sees("#spoken", "2")
	p.click("Play").wait("control('#scrub').valueAsNumber > 3").click("Pause").fill("#scrub", "0").sees("#inspector", "Step 1")
}

func TestRulesAndTheirSettings(t *testing.T) {
	p := open(t, "").choose("Add a rule", "fixed").fill(`[type=text][data-key="runs[2].alpha"]`, "0.3")
	p.sees(outcomes, "diverged: α = 0.3 is above 2/L = 0.286").sees(".marks", "2/(L+μ)")
	p.run(`control('[type=range][data-key="runs[2].alpha"]').focus()`).press(strings.Repeat(kb.ArrowLeft, 5)).wait("!textOf(%s).includes('diverged')", outcomes)
	p.choose("Rule of run 1", "momentum").click(`[data-key="runs[0].copy"]`).fill("#control-rules\\.my-momentum", "x = x - g/7")
	p.sees(outcomes, "my-momentum: converged").wait("location.hash.includes('rule=my-momentum')")
}

func TestWhatThePlotSays(t *testing.T) {
	p := open(t, "")
	for formula, note := range map[string]string{
		"3": "constant", "ln(x) + y^2": "undefined in the hatched", "sqrt(-1 - x^2 - y^2)": "undefined everywhere", "x^2 + y^2 + z^2": "A slice",
	} {
		p.run("await thalweg.load({f: %s, view: [-6, 6, -6, 6]})", formula).sees("#plot-note", note)
	}
}

func TestTheSurface(t *testing.T) {
	p := open(t, "")
	flat := p.picture()
	solid := p.click("3D").wait("control('log')").picture()
	from := p.middle()
	turned := p.drag(from, point{from.X + 90, from.Y}).picture()
	if logarithmic := p.click("log").wait("location.hash.includes('layers=surface,log')").picture(); len(slices.Compact([]string{flat, solid, turned, logarithmic})) != 4 {
		t.Error("showing, turning and rescaling the surface must each change the picture")
	}

	p = open(t, "").run(`const get = HTMLCanvasElement.prototype.getContext;
		HTMLCanvasElement.prototype.getContext = function (kind) { return kind === "2d" ? get.call(this, kind) : null }`)
	p.click("3D").sees("#plot-note", "needs WebGL").fill("Function", "x^2 + y^2").sees(outcomes, "converged in 1 step")
}

func TestMarkupStaysText(t *testing.T) {
	const markup = `<img class=planted src=x></math></svg></script>`
	p := open(t, "")
	for _, scene := range []map[string]any{
		{"f": "x^2 + y^2 # " + markup, "runs": []string{"mine"}, "rules": map[string]string{"mine": "a = 0.1 # " + markup + "\nx = x - a g"}},
		{"data": markup + "\n\nx," + markup + ",y\n1,2,3\n2,3,5\n3,5,8", "model": "a*x + b", "runs": []string{"lm"}},
		{"data": "t," + markup + "\n1,2\n2,3\n3,5", "model": "a*t + b", "target": "img_class_planted_src_x_math_svg_script", "runs": []string{"lm"}},
		{"task": "reach(steps=30)|" + markup},
	} {
		p.run("await thalweg.load(%s)", scene).run("await nextFrame(); await nextFrame()")
		p.run(`for (const fold of all(".fold:not(.open) > button")) { fold.click(); await nextFrame() }`)
		for _, figure := range eval[[]string](p, `(await nextFrame(), all("canvas").map((c) => c.dataset.figure))`) {
			if svg := p.run(`document.querySelector('[data-do=svg][data-text="' + %s + '"]').click()`, figure).downloaded("*.svg"); strings.Contains(string(svg), "<img") {
				t.Errorf("%v: the figure %s has the markup in it", scene, figure)
			}
		}
		if eval[int](p, "document.querySelectorAll('.planted').length") > 0 {
			t.Errorf("%v put an element in the page", scene)
		}
	}
	p.sees("#lesson", markup)
}
