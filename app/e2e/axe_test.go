//go:build !js

package e2e

import (
	"net/http"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
)

// accessible reports each of axe-core's findings against WCAG 2.2 AA, and against its best practices.
func (p *page) accessible(state string) {
	p.t.Helper()
	if !eval[bool](p, `"axe" in window`) {
		source, err := os.ReadFile(npmFile(p.t, "axe-core/axe.min.js"))
		check(p.t, err)
		p.do(chromedp.Evaluate[chromedp.Void](string(source)))
	}
	p.run("await nextFrame(); await nextFrame(); await Promise.allSettled(document.getAnimations().map((a) => a.effect.getTiming().iterations === 1 && a.finished))")
	for _, finding := range eval[[]string](p, `(await axe.run({
			iframes: false, resultTypes: ["violations"], runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
		})).violations.map((v) => v.id + ": " + v.nodes.slice(0, 4).map((n) => n.target + ": " + n.failureSummary).join("\n"))`) {
		p.t.Errorf("%s: %s", state, finding)
	}
}

func TestAxeFindsNothing(t *testing.T) {
	npmFile(t, "axe-core")
	p := open(t, "")
	p.accessible("at first")
	for _, tab := range eval[[]string](p, `all("[data-do=drawer]").map((e) => e.dataset.text)`) {
		p.click(`[data-do=drawer][data-text="` + tab + `"]`).accessible("after the tab " + tab)
	}
	p.fill("Function", "sinn(x)").sees("[role=alert]", "sinn").accessible("with a mistake")

	p.prefer("prefers-color-scheme", "dark")
	for _, link := range []string{"f=a x^2+y^4&run=adam&run=bfgs", "A=poisson2d(4)", "data=x,y%0A1,2%0A2,3%0A3,5&model=a x+b", "show=plot", "lesson=" + eval[string](p, "(await thalweg.lessons())[0].name")} {
		p.run("await thalweg.load(%s)", link).accessible("dark, on " + link)
	}
	p.run("await thalweg.load({})").click("Share").sees("dialog", "Copy link").click("Panels and locks").accessible("sharing")
	p.click("Files").sees("dialog", "CSV").accessible("exporting")
	p.press("\x1b").prefer("prefers-color-scheme", "light").resize(390, 844).accessible("on a phone")
}

func TestAxeFindsNothingInTheShell(t *testing.T) {
	p, h := newPage(t), newHost(t)
	p.tolerate("404")
	h.handle(program, http.NotFound)
	p.visit(h.URL).sees("[role=alert]", "could not be loaded").accessible("after a failed download")
}
