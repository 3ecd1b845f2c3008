//go:build !js

package e2e

import (
	"strings"
	"testing"
)

// inFigure returns a place in a figure, by its shares of the width and the height.
func inFigure(p *page, selector string, x, y float64) point {
	p.t.Helper()
	// A figure answers to the pointer once it has been painted.
	p.wait("control(%s)?.getContext('2d').getImageData(2, 2, 1, 1).data[3] > 0", selector)
	return eval[point](p, `((e, x, y) => {
		centre(e);
		const box = e.getBoundingClientRect();
		return {X: box.x + x * box.width, Y: box.y + y * box.height};
	})(control(%s), %s, %s)`, selector, x, y)
}

func TestInspectingAStep(t *testing.T) {
	const phi = `[data-figure="ui.phi"]`
	p := open(t, "run=wolfe-bisection")
	p.sees("#inspector", "0.0145 to 0.2907").sees("#inspector", "Exact step: 0.1453").sees("#inspector", "too long")
	p.drag(inFigure(p, phi, 0.4, 0.5), inFigure(p, phi, 0.8, 0.5)).sees("#inspector", "fails Armijo's condition")

	p.click("Try other steps and conditions").fill(`#inspector [id="block-inspector.c2"] input[type="text"]`, "0.5").sees("#inspector", "0.0727 to 0.2907")
	p.wait("location.hash.includes('c2=0.5')")
	p.click("The rule, with this step's numbers").wait("all('#inspector .worked math').some((m) => m.textContent.includes('3.75'))")
	if !eval[bool](p, "control('#inspector').scrollWidth <= control('#inspector').clientWidth") {
		t.Error("the inspector is wider than its column")
	}
}

func TestChartsAndTheTableShareTheSelection(t *testing.T) {
	p := open(t, "f=x^2+y^2&x0=1,0&run=fixed(alpha=1e-6)&iters=1000000")
	p.sees("#runs", "1,000,000").click("Iterates").wait("control('[data-rows]')")
	p.run("const table = control('[data-rows]'); table.scrollTop = table.scrollHeight").sees("#drawer", "999,999")
	if rows := eval[int](p, "all('#drawer tr').length"); rows > 60 {
		t.Errorf("the table has %d rows in the page", rows)
	}
	p.click(`[data-iterate="0,999998"]`).sees("#inspector", "Step 999,999")

	at := inFigure(p.click("Charts"), `[data-figure="ui.chart.gradient"]`, 0.54, 0.47)
	p.drag(at, at).wait("/Step \\d{3},\\d{3}/.test(textOf('#inspector')) && !textOf('#inspector').includes('999,999')")
	if summary := eval[string](p.click("Summary").sees("#drawer", "out of steps"), "textOf('#drawer')"); !strings.Contains(summary, "1,000,001") {
		t.Errorf("the summary is %s", summary)
	}
}
