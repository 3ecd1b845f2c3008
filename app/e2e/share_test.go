//go:build !js

package e2e

import (
	"bytes"
	"image/png"
	"strings"
	"testing"
)

// copied presses a button and returns what it puts on the clipboard.
func (p *page) copied(button string) string {
	p.t.Helper()
	p.run(`window.clip = ""; addEventListener("copy", (e) => { clip = e.clipboardData.getData("text/plain") })`).click(button).wait("clip")
	return eval[string](p, "clip")
}

func TestTheSharedLinkAndSnippetShowWhatWasChosen(t *testing.T) {
	p := open(t, "f=x^2+3y^2&run=armijo").click("Share").choose("Show", "The plot and its controls").click("Panels and locks").click(`[data-key="ui.share.lock.problem"]`)
	const chosen = `JSON.stringify((({f, show, lock}) => [f, show, lock])(await thalweg.getScene())) === '["x^2+3y^2",["plot","problem","runs","player"],["problem"]]'`
	p.frame(`window.thalweg && location.hash.includes("lock")`).wait(chosen)
	link, snippet := p.copied("Copy link"), p.copied("Copy snippet")

	p.visit(link).wait(chosen).wait(`control("Function").disabled || control("Function").readOnly`)
	other, _ := course(t, snippet)
	other.frame("window.thalweg").wait(chosen)
}

func TestExports(t *testing.T) {
	p := open(t, "f=x^2/2+7y^2/2&x0=5,5&run=exact&tol=1e-10")
	svg := p.run("plot.focus()").click(`[data-do="svg"][data-text="plot"]`).downloaded("*.svg")
	if text := eval[string](p, `[...new DOMParser().parseFromString(%s, "image/svg+xml").querySelectorAll("text, parsererror")].map((e) => e.localName + ":" + e.textContent).join()`, string(svg)); !strings.Contains(text, "text:exact") || strings.Contains(text, "parsererror") {
		t.Errorf("the SVG has %s", text)
	}
	picture, err := png.DecodeConfig(bytes.NewReader(p.click(`[data-do="png"][data-text="plot"]`).downloaded("*.png")))
	if err != nil || picture.Width < eval[int](p, "plot.clientWidth") {
		t.Errorf("the PNG is %v wide: %v", picture.Width, err)
	}

	p.click("Share").click("Files")
	for _, file := range [][3]string{
		{"Iterates as CSV", "*.csv", "\n23,"}, {"LaTeX table", "*.tex", "\n$23$ &"}, {"Python script", "*.py", "def grad"}, {"R script", "*.R", "grad <- function"},
	} {
		if got := string(p.click(file[0]).downloaded(file[1])); !strings.Contains(got, file[2]) {
			t.Errorf("%s:\n%s", file[0], got)
		}
	}

	const input = `[data-key="share.open"]`
	saved, before := p.click("Save as JSON").downloaded("*.json"), eval[string](p, "JSON.stringify(await thalweg.getScene())")
	p.upload(input, "notepad.json", []byte("\ufeff{\r\n\"f\": \"x^4\"\r\n}\r\n")).hasFormula("x^4")
	p.upload(input, "broken.json", []byte("{\n\"f\": x}")).sees("[role=alert]", "line 2")
	p.upload(input, "scene.json", saved).wait("JSON.stringify(await thalweg.getScene()) === %s", before)
}
