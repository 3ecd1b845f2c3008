//go:build !js

package e2e

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

const program = "*.wasm.bin"

// solves checks that a page is alive, by the worked example that takes 23 exact steps.
func (p *page) solves() *page {
	p.t.Helper()
	if steps := eval[int](p, `(await thalweg.solve({f: "x^2/2 + 7y^2/2", x0: [5, 5], runs: ["exact"], tol: 1e-10})).runs[0].steps`); steps != 23 {
		p.t.Fatalf("the worked example takes %d steps", steps)
	}
	return p
}

// hasFormula waits for a page's scene to have a function.
func (p *page) hasFormula(f string) *page {
	p.t.Helper()
	return p.wait("(await thalweg.getScene()).f === %s", f)
}

// heavy is a scene that the page gives to a worker.
var heavy = map[string]any{"A": "poisson2d(150)", "runs": []string{"cg"}}

// usesWorker checks that a worker can start and answer.
func (p *page) usesWorker() *page {
	p.t.Helper()
	p.run(`const Real = Worker; window.answers = 0
		window.Worker = class extends Real { constructor(url) { super(url); this.addEventListener("message", () => answers++) } }`)
	if status := eval[string](p, "(await thalweg.solve(%s)).runs[0].status", heavy); status != "converged" || eval[int](p, "answers") == 0 {
		p.t.Fatalf("the run is %s, after %d answers from workers", status, eval[int](p, "answers"))
	}
	return p
}

func siteFile(t *testing.T, pattern string) []byte {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(site(t), pattern))
	if len(names) != 1 {
		t.Fatalf("the site has %v for %s", names, pattern)
	}
	data, err := os.ReadFile(names[0])
	check(t, err)
	return data
}

func TestRunsInAnyFolderOnPlainHTTP(t *testing.T) {
	p, h := newPage(t), newHost(t)
	p.visit(h.as("university.test") + "/~lecturer/week%203/web/?from=mail#f=x^2+y^4").ready().hasFormula("x^2+y^4").solves().usesWorker()
	if eval[bool](p, "isSecureContext") || h.served(program) != 1 {
		t.Errorf("a secure context, or %d downloads of the program", h.served(program))
	}
	version := eval[string](p, `document.querySelector("meta[name=generator]").content.split(" ")[1]`)
	p.wait("document.body.textContent.includes(%s)", version)
	licences := eval[string](p, "await (await fetch(thalwegRuntime.licences)).text()")
	for _, name := range []string{"The Go Authors", "Gonum", "go-app"} {
		if !strings.Contains(licences, name) {
			t.Errorf("the licences do not name %s", name)
		}
	}
}

func TestRunsHoweverTheProgramIsCutUpOnTheWay(t *testing.T) {
	p, h := newPage(t), newHost(t)
	h.handle(program, func(w http.ResponseWriter, _ *http.Request) {
		for rest, size := siteFile(t, program), 1; len(rest) > 0; rest, size = rest[min(size, len(rest)):], 2*size {
			_, _ = w.Write(rest[:min(size, len(rest))])
			w.(http.Flusher).Flush()
			time.Sleep(5 * time.Millisecond)
		}
	})
	p.visit(h.URL).ready().solves()
}

func TestRunsUnderTheDocumentedPolicy(t *testing.T) {
	p, h := newPage(t), newHost(t)
	policy := "default-src 'self'; " + strings.TrimSpace(codeUnder(t, "hosting.md", "Content security policies")[0])
	h.handle("index.html", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		h.serveFile(w, r)
	})
	p.visit(h.URL).stored().solves().usesWorker()
}

func TestSurvivesAStrayPercentSign(t *testing.T) {
	p := open(t, "f=x^2 #50%").hasFormula("x^2 #50%")
	p.run(`location.hash = "f=y^2+x^2 #%zz"`).hasFormula("y^2+x^2 #%zz")
}

func TestShowsAPictureAndProgressWhileLoading(t *testing.T) {
	p, h := newPage(t), newHost(t)
	packed, rest := siteFile(t, program), make(chan struct{})
	h.handle(program, func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(packed[:len(packed)/2])
		w.(http.Flusher).Flush()
		select {
		case <-rest:
			_, _ = w.Write(packed[len(packed)/2:])
		case <-r.Context().Done():
		}
	})
	p.visit(h.URL+"/#f=x^4").sees("[role=status]", "Loading")
	if eval[bool](p, `all("svg").length > 0`) {
		t.Error("a link shows the picture of the default scene")
	}
	p.visit(h.URL).sees("svg", "wolfe-bisection").wait(`Math.abs(all("progress")[0].value - 0.5) < 0.02`)
	p.run(`window.early = thalweg.evaluate("x^2", [3])`)
	close(rest)
	if value := eval[float64](p, "(await early).value"); value != 9 {
		t.Errorf("a call made while loading gives %v", value)
	}
}

func TestAFailedDownloadOffersARetry(t *testing.T) {
	packed := siteFile(t, program)
	for name, failure := range map[string]http.HandlerFunc{
		"refused":      func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"missing":      http.NotFound,
		"cut short":    func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(packed[:len(packed)/2]) },
		"a login page": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(bytes.Repeat([]byte("<p>"), 99)) },
	} {
		t.Run(name, func(t *testing.T) {
			p, h := newPage(t), newHost(t)
			p.tolerate("Failed to load resource")
			h.handle(program, failure)
			p.visit(h.URL+"/#f=x^4").sees("[role=alert]", "could not be loaded")
			if cause := eval[string](p, "await thalweg.getScene().catch((e) => e.message)"); !strings.Contains(cause, "cannot run") {
				t.Errorf("a call is refused with %q", cause)
			}
			h.handle(program, nil)
			p.click("Retry").hasFormula("x^4").wait(`!textOf("[role=alert]").includes("loaded")`)
		})
	}
}

func TestRestartsOnTheSameSceneAfterDying(t *testing.T) {
	p := open(t, "").run(`await thalweg.load({f: "x^4 + y^2"})`).wait(`location.hash.includes("4")`)
	p.tolerate("sabotage")
	p.tolerate("Go program has already exited")
	p.run(`window.requestAnimationFrame = () => { throw new Error("sabotage") }; dispatchEvent(new Event("resize"))`)
	p.sees("[role=alert]", "has stopped").click("Restart").hasFormula("x^4 + y^2")
}

func TestTheHostedPageOnDiskPointsToTheSingleFile(t *testing.T) {
	p := newPage(t)
	p.tolerate("manifest.json")
	p.visit("file://"+site(t)+"/index.html").sees("[role=alert]", "thalweg.html")
}
