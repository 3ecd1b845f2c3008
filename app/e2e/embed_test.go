//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// course opens a page of one site, in which HOST stands for the folder of the playground on another.
// The tests' browser blocks the storage of that site.
func course(t *testing.T, body string) (*page, *host) {
	t.Helper()
	p, h := newPage(t), newHost(t)
	h.put("course.html", "<!doctype html>"+strings.ReplaceAll(body, "HOST", h.as("playground.test")+"/thalweg"))
	return p.visit(h.as("course.test") + "/course.html"), h
}

const embedScript = `<script src="HOST/embed.js"></script>`

func TestAFrameLeavesTheWheelAndTheBackButtonAlone(t *testing.T) {
	p, _ := course(t, `<iframe src="HOST/index.html#f=x^2+y^4&show=plot,problem" width="1000" height="600"></iframe><p style="height: 3000px">`)
	frame := p.frame("window.thalweg").hasFormula("x^2+y^4")
	if eval[bool](frame, "localStorage instanceof Storage") {
		t.Error("the frame's storage is not blocked, so this test proves too little")
	}
	entries := eval[int](p, "history.length")
	frame.fill("Function", "x^4+y^2").wait(`location.hash.includes("x%5E4")`)
	at := eval[point](frame, `centre(control("#plot"))`)
	p.do(chromedp.MouseEvent("mouseWheel", at.X, at.Y, func(e *input.DispatchMouseEventParams) { e.DeltaX, e.DeltaY = 1, 200 })).wait("scrollY > 100")
	if eval[int](p, "history.length") != entries || eval[bool](frame, `"view" in await thalweg.getScene()`) {
		t.Error("the frame added to the history, or zoomed")
	}

	p.run(`onmessage = ({ data }) => { window.heard = data }`)
	frame.run(`thalwegRuntime.emit("result", '{"passed": true}')`)
	p.wait(`heard.type === "thalweg:result" && heard.detail.passed`)
}

func TestTheElement(t *testing.T) {
	p, h := course(t, embedScript+`<p style="height: 3000px"></p>
		<thalweg-playground id="e" scene="f=x^2+y^4&run=exact&show=plot"><p id="poster">A poster</p></thalweg-playground>`)
	p.run(`window.changes = []; document.addEventListener("change", (event) => changes.push(event.detail)); await nextFrame(); await nextFrame()`)
	if h.served("index.html") != 0 || !eval[bool](p, "poster.checkVisibility()") {
		t.Fatal("it loads out of sight, or hides its poster")
	}
	p.run("e.scrollIntoView()").wait("!poster.checkVisibility()")
	frame, entries := p.frame("window.thalweg"), eval[int](p, "history.length")
	if eval[bool](frame, `Boolean(control("Function"))`) || eval[int](p, "changes.length") != 0 {
		t.Error("a bare figure has a formula field, or loading counts as a change")
	}

	if got := eval[[]float64](p, `(await e.evaluate("x^2 y", [3, 2])).gradient`); len(got) != 2 || got[0] != 12 || got[1] != 9 {
		t.Errorf("the gradient is %v", got)
	}
	p.wait(`(await e.map({f: "x^2+y^2", view: [-1, 1, -1, 1]}, {width: 4, height: 3})).final instanceof Float64Array`)
	if cause := eval[string](p, `await e.load({f: "sinn(x)"}).catch((error) => error instanceof Error && error.message)`); !strings.Contains(cause, "sinn") {
		t.Errorf("a bad scene is refused with %q", cause)
	}

	p.run(`window.bare = e.offsetHeight; e.style.width = "400px"; await e.load({f: "x^4+y^2"})`).wait(`changes.at(-1).f === "x^4+y^2"`).wait("e.offsetHeight > bare")
	frame.wait("document.documentElement.scrollHeight <= innerHeight")
	p.run(`window.tall = e.offsetHeight; e.setAttribute("scene", "f=x^6&show=plot")`).wait(`(await e.getScene()).f === "x^6" && e.offsetHeight < tall`)
	if eval[int](p, "history.length") != entries {
		t.Error("it added to the history")
	}

	p.prefer("prefers-color-scheme", "dark") // The course's page stays light, and so must the figure.
	frame.wait(`document.documentElement.dataset.theme === "light"`)
	p.run(`document.body.style.cssText = "color: oklch(0.9 0 0); background: black"`)
	frame.wait(`document.documentElement.dataset.theme === "dark"`)
	p.run(`e.setAttribute("theme", "light")`)
	frame.wait(`document.documentElement.dataset.theme === "light"`)

	p.run("document.body.prepend(e)").wait(`(await e.getScene()).f === "x^6"`)
}

func TestTheElementReportsAMissingPage(t *testing.T) {
	p, h := course(t, embedScript+`<thalweg-playground id="e" hidden></thalweg-playground>`)
	h.put("index.html", "Please log in.")
	if cause := eval[string](p, "await e.getScene().catch((error) => error.message)"); !strings.Contains(cause, "index.html does not answer") {
		t.Error(cause)
	}
}

func TestTenEmbedsDownloadTheProgramOnce(t *testing.T) {
	p, h := course(t, embedScript+strings.Repeat(`<thalweg-playground scene="show=plot"></thalweg-playground>`, 9)+`<iframe src="HOST/#show=plot"></iframe>`)
	p.run(`await Promise.all([...document.querySelectorAll("thalweg-playground")].map((e) => e.ready))`)
	if n := h.served(program); n != 1 {
		t.Errorf("%d downloads", n)
	}
}

func TestOtherFramesAreNotHeard(t *testing.T) {
	p, _ := course(t, embedScript+`<thalweg-playground id="e" scene="f=x^2&show=plot"></thalweg-playground><iframe name="stranger" srcdoc="Another frame"></iframe>`)
	p.run("await e.ready")
	// It greets the element as the frame would, and the frame as the element would.
	stranger := p.frame(`name === "stranger"`).run(`window.heard = 0
		onmessage = () => heard++
		parent.postMessage("thalweg:hello", "*")
		const { port1, port2 } = new MessageChannel()
		port1.onmessage = () => heard++
		parent.e.querySelector("iframe").contentWindow.postMessage("thalweg:hello", "*", [port2])
		port1.postMessage({ id: 1, method: "load", args: [{ f: "x^4" }] })
		await new Promise((resolve) => setTimeout(resolve, 300))`)
	if f := eval[string](p, "(await e.getScene()).f"); f != "x^2" || eval[int](stranger, "heard") != 0 {
		t.Errorf("the scene is %s, and the stranger heard %d messages", f, eval[int](stranger, "heard"))
	}
}
