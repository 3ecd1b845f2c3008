//go:build !js

package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// watchWorkers lists the page's workers in window.workers, and counts their answers in window.answers.
func (p *page) watchWorkers() *page {
	return p.run(`const spawn = thalwegRuntime.spawn;
		Object.assign(window, {workers: [], answers: 0});
		thalwegRuntime.spawn = () => {
			workers.unshift(spawn());
			workers[0].addEventListener("message", () => answers++);
			return workers[0];
		}`)
}

// killWorker ends the newest worker without a word, as a browser may.
const killWorker = "workers[0].terminate()"

// endless takes a worker many seconds.
const endless = `{f: "sin(x)^2 + cos(y)^2 + exp(x y / 99)", runs: Array(12).fill("fixed(alpha=1e-9)"), tol: 0, iters: 1e6}`

func TestLongWorkCanBeCancelled(t *testing.T) {
	p := open(t, "").run("thalweg.load(" + endless + ").catch(() => {})").wait("all('.message progress').length")
	p.click("Cancel").sees(".messages", "stopped").fill("Function", "x^2 + y^2").run("await thalweg.load({})").sees(outcomes, "23 steps")
}

func TestADeadWorkerIsReplaced(t *testing.T) {
	p := open(t, "").watchWorkers().run(`thalweg.load({f: "x^2 + y^2", runs: Array(4).fill("fixed(alpha=1e-9)"), iters: 1e6})`)
	p.wait("answers").run(killWorker)
	p.sees(outcomes, "at step 1,000,000").wait("workers.length === 2 && textOf('[role=alert]') === ''")
}

func TestAWorkerAnswersKeysAsThePageWould(t *testing.T) {
	const typeset = "all('.reading math').map((e) => e.innerHTML).join()"
	p := open(t, centred).watchWorkers().sees(outcomes, "converged").click("Function").wait("answers === 1")
	good := p.picture()
	if p.press(kb.End+"+").sees("[role=alert]", "missing").wait("answers > 1"); p.picture() != good {
		t.Error("the worker's picture is not the page's")
	}
	p.press("sin(y)"+kb.Home+"xy+").sees(".reading", "sin").wait("location.hash.startsWith('#f=xy+') && textOf('[role=alert]') === ''")
	other := open(t, eval[string](p, "location.hash.slice(1)")).wait(typeset + ".includes('sin')")
	p.wait(typeset+" === %s && textOf('[role=status]') === %s", eval[string](other, typeset), eval[string](other, "textOf('[role=status]')"))
}

func TestTypingOutlivesItsWorker(t *testing.T) {
	p := open(t, centred).watchWorkers().click("Function").wait("answers === 1").fill("Function", "x^2 + y^4").wait("answers > 1")
	p.run(killWorker).fill("Function", "x^2 + y^2").sees(outcomes, "exact: converged in 1 step").wait("workers.length === 2")
}

// Each call is too heavy for the page's thread, and has an answer that can be written down.
func TestHeavyCallsGoToWorkers(t *testing.T) {
	p := open(t, "").watchWorkers()
	long := "x^2/2 + y^2" + strings.Repeat(" + 0x", 500)
	for call, want := range map[string]string{
		"evaluate(%s, [3, 1]).then((d) => [d.value, d.gradient, d.hessian])":                                                                                           "5.5,3,2,1,0,0,2",
		"map({f: %s, view: [0, 4, 2, 6], runs: ['fixed(alpha=0.25)'], iters: 1}, {width: 2, height: 1}).then((m) => [m.final, m.steps])":                               "0.75,2,2.25,2,1,1",
		"solve({f: %s.slice(0, 11), x0: [1, 0], runs: Array(3).fill('fixed(alpha=2)'), iters: 1e6}).then(({runs: [, , r]}) => [r.iterates.length, r.iterates.at(-2)])": "1000001,-1,0",
		"evaluate(%s + '+', [3, 1]).catch((e) => e.message.includes('missing'))":                                                                                       "true",
	} {
		before := eval[int](p, "answers")
		if got := eval[string](p, "String(await thalweg."+call+")", long); got != want || eval[int](p, "answers") == before {
			t.Errorf("%s gives %s, want %s from a worker", call, got, want)
		}
	}
}

func TestAMapOutlivesItsWorkers(t *testing.T) {
	p := open(t, "").watchWorkers().run(`thalweg.load({f: "x^2 + 9y^2", runs: ["decay(alpha=1e-4)"], map: "steps"})`).wait("answers > 2")
	p.run("workers.forEach((w) => w.terminate())").wait("/Of \\d{3},\\d{3} starts/.test(textOf('#drawer')) && !all('#drawer progress').length")
}
