//go:build !js

package e2e

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"thalweg/core/lesson"
	"thalweg/core/numeral"
	"thalweg/core/panel/teach"
	"thalweg/core/scene"
	"thalweg/core/study"
)

func keyed(key string) string { return `[data-key="` + key + `"]` }

// makeMove does what a part asks for with the control that it offers, or else by moving the start.
func (p *page) makeMove(part *lesson.Part) {
	p.t.Helper()
	solved := study.New(nil)
	check(p.t, solved.Set(part.Scene(true)))
	if len(part.Controls) == 0 {
		p.fill("Start", scene.List(solved.Scene.X0, ", "))
		return
	}
	c, key := &part.Controls[0], keyed("lesson.control.0")
	switch _, value, _ := c.Read(solved); {
	case c.Values == nil:
		p.fill(key+`[type="text"]`, numeral.Exact(value))
	case eval[string](p.wait("control(%s)", key), "control(%s).tagName", key) == "SELECT":
		p.choose(key, c.Chosen(solved))
	default:
		p.click(key + `[data-text="` + c.Chosen(solved) + `"]`)
	}
}

func TestEveryLessonCanBeCompleted(t *testing.T) {
	p := open(t, "")
	listed := eval[[]lesson.Listing](p, "await thalweg.lessons()")
	if len(listed) < 10 {
		t.Fatalf("the lessons are %v", listed)
	}
	p.click("Lessons").click("1. " + listed[0].Title)
	for n, entry := range listed {
		l, err := lesson.Find(entry.Name)
		check(t, err)
		for i := range l.Parts {
			part := &l.Parts[i]
			p.sees(".teach-head", entry.Title).sees(".teach-part", part.Title)
			p.click(keyed("lesson.guess." + strconv.Itoa(slices.IndexFunc(part.Options, func(o lesson.Option) bool { return o.Right }))))
			if p.sees(".teach-steer", "Show me"); eval[string](p, `textOf(".teach-then")`) != "" {
				t.Errorf("%s explains part %d before it is tried", entry.Name, i+1)
			}
			p.makeMove(part)
			p.sees(".teach-then", "You predicted it.").wait(`!/…|undefined|does not hold/.test(textOf(".teach"))`).click(keyed("lesson.next"))
		}
		if p.sees(".teach", fmt.Sprintf("Right predictions: %[1]d of %[1]d.", len(l.Parts))); n+1 < len(listed) {
			p.click(keyed("lesson.following"))
		}
	}
	p.visit(eval[string](p, "location.href.split('#')[0]")).ready().click("Lessons").wait(`all(".teach-done").length === %s`, len(listed))
}

func TestALessonOnAPhoneInTheBrowsersLanguage(t *testing.T) {
	p := newPage(t).resize(390, 844)
	_, err := chromedp.Call(p.ctx, emulation.SetUserAgentOverride, emulation.SetUserAgentOverrideParams{UserAgent: "Chromium", AcceptLanguage: "de,sv-SE,en"})
	check(t, err)
	address := newHost(t).URL + "/index.html#"
	p.visit(address+"lesson=valley&answer=2").ready().sees(".teach", "Stupet").click(keyed("lesson.guess.0")).click("Visa mig")
	p.sees(".teach-then", "Inte riktigt").sees(".teach-then", "0,2857").wait("document.documentElement.scrollWidth <= 390")
	if !eval[bool](p, `control("#plot").getBoundingClientRect().top >= 0 && document.documentElement.lang === "sv"`) {
		t.Error("the plot has scrolled away, or the page does not say its language")
	}
	p.wait(`location.hash.includes("alpha=0.3")`)
	p.visit(address+"lesson=valley&lang=fr").ready().sees(".teach", "Deux vitesses").wait(`control("Fonction")`)
	if title := eval[string](p, "(await thalweg.lessons())[1].title"); !strings.HasPrefix(title, "Un seul pas") {
		t.Errorf("the second lesson is called %q", title)
	}
}

func TestATeachersOwnLesson(t *testing.T) {
	const text = "# Mine <b>\r\n## Only\r\nscene: f=x^2&x0=3&run=fixed(alpha=0.25)\r\nIt halves, to $[[xat(1, 1)]]$. <img src=x>\r\n"
	p := open(t, "").click("Lessons").click("Write your own lesson").wait("control(%s)", "The lesson's text")
	p.upload(keyed("lesson.file"), "bad.txt", []byte(text+"untl: 1\n")).sees("dialog", `did you mean "until"? (line 5`)
	p.upload(keyed("lesson.file"), "mine.txt", []byte(text)).sees(".teach", "Mine <b>").wait(`location.hash.includes("lesson=")`)
	p.visit(eval[string](p, "location.href")).ready().sees(".teach", "1.5").sees(".teach", "<img src=x>").click("Finish").sees(".teach", "Lesson complete.")
}

func TestAWalkInTheFog(t *testing.T) {
	p := open(t, "f=(x-1.375)^2+7y^2&x0=5,2&view=-3,7,-4,4&run=fixed(alpha=0.1)&run=armijo")
	p.click("Lessons").click("Turn this scene into an exercise").choose(keyed("ui.task.kind"), "fog").fill("Measurements", "3").click("Try it")
	p.sees(".teach", "Measurement 1 of 3").sees(".teach", "(7.25, 28)")
	secret := func() {
		t.Helper()
		p.wait(`location.hash.includes("land=")`)
		if told := eval[string](p, `document.body.textContent + location.hash + JSON.stringify(await thalweg.getScene())`); strings.Contains(told, "1.375") {
			t.Error("the page gives the landscape away")
		}
	}
	secret()
	heading, length := keyed("fog.heading")+`[type="text"]`, keyed("fog.length")+`[type="text"]`
	before := eval[string](p, `control("Destination").value`)
	p.click("#plot").wait(`control("Destination").value !== %s`, before)
	p.fill(heading, "270").fill(length, "2").click("Walk, and measure").sees(".teach", "Measurement 2 of 3").sees(".teach", "(7.25, 0)")
	p.fill(length, "3").click("Walk, and measure").sees(".teach", "(1.25, 0)")
	secret()
	p.fill(length, "0.5").click("Make the last move").sees(".teach", "from f = 41.1 to f = 0.0156").sees(".teach", "2 of 2").sees(".teach", "armijo")
	p.wait(`control("Function").value.includes("1.375")`)
}

func TestEachKindOfExercise(t *testing.T) {
	const valley = "f=x^2/2+7y^2/2&x0=5,5&run=fixed(alpha=0.1)&"
	p := open(t, valley+"tol=1e-3").click("Lessons").click("Turn this scene into an exercise")
	p.fill("Most steps (0: no limit)", "40").fill("Hint", "Balance $x$ and $y$.").click("Try it").sees(".teach", "40")
	p.click("Check").sees(".teach-then", "at step 81").click("Hint").sees(".teach", "Balance")
	if !eval[bool](p, `control("Function").disabled && control("Start").disabled`) {
		t.Error("the problem is not locked")
	}
	p.fill(`[type="text"][data-key$="alpha"]`, "0.24").click("Check").sees(".teach-then", "Solved.")
	p.wait(`location.hash.includes("0.24")`).visit(eval[string](p, "location.href")).ready().sees(".teach-then", "Solved.")
	p.fill("Variant", "17").wait(`(await thalweg.getScene()).x0.join() !== "5,5"`).wait(`textOf(".teach-then") === ""`)

	p.run("await thalweg.load(%s)", valley+"task=wolfe")
	for _, try := range [][2]string{{"0.01", "Too short"}, {"0,3", "Too long"}, {"1/7", "Accepted"}} {
		p.fill("Your step size", try[0]).click("Check").sees(".teach-then", try[1])
	}
	p.fill("Your step size", "big").click("Check").sees("[role=alert]", "not a number")

	p.run("await thalweg.load(%s)", valley+"task=iterate(k=3)").sees(".teach", "(4.05, 0.45)")
	if strings.Contains(eval[string](p, "document.body.textContent"), "3.645") {
		t.Error("the page gives the iterate away")
	}
	p.fill("Your iterate", "4.455; 0.765").click("Check").sees(".teach-then", "mind the sign")
	p.fill("Your iterate", "3.645, 0.135").click("Check").sees(".teach-then", "Right")
}

func TestACoursePageHearsTheResult(t *testing.T) {
	p, _ := course(t, embedScript+`<thalweg-playground id="e" scene="f=x^2&x0=1&task=wolfe&seed=5"></thalweg-playground>`)
	p.run(`e.addEventListener("result", (event) => (window.heard = event.detail))`)
	frame := p.frame("window.thalweg").ready().fill("Your step size", "0.5")
	frame.run(`control("Check").click()`)
	got := eval[teach.Result](p.wait("window.heard"), "heard")
	if got.Kind != "wolfe" || !got.Passed || got.Seed != 5 || got.Answer != "0.5" {
		t.Errorf("the result is %+v", got)
	}
	p.visit(got.Link).ready().sees(".teach-then", got.Message)
}

func TestAxeFindsNothingInTeaching(t *testing.T) {
	npmFile(t, "axe-core")
	p := open(t, "lesson=valley&answer=2").click(keyed("lesson.guess.0")).click("Show me").sees(".teach-then", "Not quite")
	p.accessible("in a lesson")
	p.click("Lessons").click("Turn this scene into an exercise").click("Write your own lesson").sees("dialog", "Save as a file").accessible("in the menu")
	p.click(keyed("task.open.fog")).sees(".teach", "Measurement 1").accessible("in the fog")
	p.click("Stop here").sees(".teach", "The fog lifts").accessible("after the fog")
	p.run("await thalweg.load(%s)", "task=wolfe&answer=1").sees(".teach-then", "Too long").accessible("in an exercise")
}
