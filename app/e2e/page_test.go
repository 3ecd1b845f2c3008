//go:build !js

package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// patience is how long anything may take on a slow and busy machine.
const patience = 45 * time.Second

// A page is a tab with a profile of its own. Its test fails if it logs an error or asks anything of a stranger.
type page struct {
	t   *testing.T
	ctx context.Context
	// world is the frame in which scripts run; 0 is the top one.
	world runtime.ExecutionContextID
	*watch
}

// A watch is what has been seen of a tab.
type watch struct {
	mu        sync.Mutex
	faults    []string
	tolerated []string
	worlds    []runtime.ExecutionContextID
	downloads string
}

// open returns the site, interactive, at 1440×900 on a link's fragment.
func open(t *testing.T, fragment string) *page {
	t.Helper()
	return newPage(t).visit(newHost(t).URL + "/index.html#" + fragment).ready()
}

// newPage returns an empty tab of 1440×900.
func newPage(t *testing.T) *page {
	t.Helper()
	w := &watch{downloads: t.TempDir()}
	ctx, closeTab := chromedp.NewContext(chromium(t), chromedp.WithNewBrowserContext(), chromedp.WithListener(w.see))
	check(t, chromedp.Do(ctx))
	p := &page{t: t, ctx: ctx, watch: w}
	console := chromedp.Console(ctx)
	go func() {
		for m, err := range console {
			// Go's wasm writes a panic with console.log.
			if err == nil && (m.Type == "error" || m.IsException() || strings.HasPrefix(m.Text, "panic:")) {
				w.fault(m.Text + " " + m.URL[:min(len(m.URL), 200)])
			}
		}
	}()
	t.Cleanup(func() {
		closeTab()
		w.report(t)
	})
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{
		Behavior: "allow", BrowserContextID: chromedp.FromContext(ctx).BrowserContextID, DownloadPath: w.downloads,
	})
	check(t, err)
	return p.resize(1440, 900)
}

func (w *watch) see(event any) {
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		u, err := url.Parse(strings.Split(e.Request.URL, "#")[0])
		if err == nil && u.Host != "" && u.Hostname() != "127.0.0.1" && !strings.HasSuffix(u.Hostname(), ".test") {
			w.fault("a request to another host: " + e.Request.URL)
		}
	case *runtime.EventExecutionContextCreated:
		w.mu.Lock()
		defer w.mu.Unlock()
		w.worlds = append(w.worlds, e.Context.ID)
	}
}

func (w *watch) fault(text string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.faults = append(w.faults, text)
}

// tolerate lets the console have the errors that contain a text, in a test that causes them.
func (w *watch) tolerate(text string) { w.tolerated = append(w.tolerated, text) }

// report fails a test for each new fault that it does not tolerate, and says whether there was one.
func (w *watch) report(t *testing.T) (failed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, fault := range w.faults {
		if !slices.ContainsFunc(w.tolerated, func(text string) bool { return strings.Contains(fault, text) }) {
			t.Errorf("in the browser: %s", fault)
			failed = true
		}
	}
	w.faults = nil
	return failed
}

// do runs any actions of chromedp.
func (p *page) do(actions ...chromedp.Action[chromedp.Void]) *page {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, actions...))
	return p
}

// visit loads an address afresh, even if only its fragment is new.
func (p *page) visit(address string) *page {
	p.t.Helper()
	return p.do(chromedp.Navigate("about:blank"), chromedp.Navigate(address))
}

func (p *page) ready() *page {
	p.t.Helper()
	return p.run("await thalweg.ready")
}

func (p *page) resize(width, height int64) *page {
	p.t.Helper()
	return p.do(chromedp.EmulateViewport(width, height))
}

// prefer sets a media feature, such as prefers-color-scheme.
func (p *page) prefer(feature, value string) *page {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: feature, Value: value}}})
	check(p.t, err)
	return p
}

// script fills each %s of a script with the JSON of an argument.
func script(text string, args []any) string {
	for i, arg := range args {
		data, _ := json.Marshal(arg)
		args[i] = data
	}
	if len(args) == 0 {
		return text
	}
	return fmt.Sprintf(text, args...)
}

var helpers = sync.OnceValues(func() ([]byte, error) { return os.ReadFile("helpers.js") })

// try runs the body of an async function, in which the functions of helpers.js are defined.
func try[T any](p *page, body string) (T, error) {
	source, err := helpers()
	check(p.t, err)
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	function := "(async () => {" + strings.ReplaceAll(string(source), "\nexport ", "\n") + "\n{" + body + "\n}})()"
	return chromedp.Run(ctx, chromedp.Evaluate[T](function, chromedp.EvalAwaitPromise, func(e *runtime.EvaluateParams) { e.ContextID = p.world }))
}

// eval returns the value of an expression, which may await. Each %s in it stands for the JSON of an argument.
func eval[T any](p *page, expression string, args ...any) T {
	p.t.Helper()
	expression = script(expression, args)
	value, err := try[T](p, "return ("+expression+")")
	if err != nil {
		p.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

// run is eval for statements.
func (p *page) run(statements string, args ...any) *page {
	p.t.Helper()
	statements = script(statements, args)
	if _, err := try[chromedp.Void](p, statements); err != nil {
		p.t.Fatalf("%.300s: %v", statements, err)
	}
	return p
}

// until waits for a condition, unless the page goes wrong meanwhile.
func (p *page) until(condition func() error) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		if err := condition(); err == nil {
			return
		} else if p.report(p.t) || time.Now().After(deadline) {
			p.t.Fatal(err)
		}
	}
}

// wait waits for an expression to be truthy. Until then it may throw.
func (p *page) wait(expression string, args ...any) *page {
	p.t.Helper()
	expression = script(expression, args)
	p.until(func() error {
		ok, err := try[bool](p, "return Boolean(await ("+expression+"))")
		if err != nil {
			return fmt.Errorf("%s: %w", expression, err)
		} else if !ok {
			return fmt.Errorf("never true: %s", expression)
		}
		return nil
	})
	return p
}

// sees waits for a text to be visible in an element that matches a selector.
func (p *page) sees(selector, text string) *page {
	p.t.Helper()
	p.until(func() error {
		if got, err := try[string](p, script("return textOf(%s)", []any{selector})); err != nil || !strings.Contains(got, text) {
			return fmt.Errorf("%s does not show %q, but %.2000q", selector, text, got)
		}
		return nil
	})
	return p
}

// frame returns the frame in which an expression is truthy, for scripts only.
func (p *page) frame(expression string) *page {
	p.t.Helper()
	inner := *p
	p.until(func() error {
		p.mu.Lock()
		worlds := slices.Clone(p.worlds)
		p.mu.Unlock()
		for _, inner.world = range slices.Backward(worlds) {
			if ok, _ := try[bool](&inner, "return parent !== window && Boolean("+expression+")"); ok {
				return nil
			}
		}
		return fmt.Errorf("no frame has %s", expression)
	})
	return &inner
}

// A point is a place in the window.
type point struct{ X, Y float64 }

// click waits for a control and clicks it with the mouse. Like fill and choose, it takes a label or a selector.
func (p *page) click(control string) *page {
	p.t.Helper()
	at := eval[point](p.wait("control(%s)", control), "await restingCentre(%s)", control)
	return p.do(chromedp.MouseClickXY(at.X, at.Y))
}

// fill replaces the text of a field, as pasting over it does.
func (p *page) fill(control, text string) *page {
	p.t.Helper()
	return p.wait("control(%s)", control).run("fill(control(%s), %s)", control, text)
}

// choose picks an option of a menu, by its value or its label.
func (p *page) choose(control, option string) *page {
	p.t.Helper()
	return p.wait("control(%s)", control).run("choose(control(%s), %s)", control, option)
}

// press types keys: see package chromedp/kb for those that have no character.
func (p *page) press(keys string, modifiers ...chromedp.Modifier) *page {
	p.t.Helper()
	return p.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

func (p *page) drag(from, to point) *page {
	p.t.Helper()
	return p.do(chromedp.DragAndDropXY(from.X, from.Y, to.X, to.Y))
}

// upload gives a file to the file input that matches a selector.
func (p *page) upload(selector, name string, data []byte) *page {
	p.t.Helper()
	file := filepath.Join(p.t.TempDir(), name)
	check(p.t, os.WriteFile(file, data, 0o600))
	return p.do(chromedp.SetUploadFiles(chromedp.CSS(selector), []string{file}))
}

// downloaded waits for the download of a file whose name matches a pattern, and takes it away.
func (p *page) downloaded(pattern string) (data []byte) {
	p.t.Helper()
	p.until(func() (err error) {
		files, _ := filepath.Glob(filepath.Join(p.downloads, pattern))
		if len(files) == 0 {
			return fmt.Errorf("no download of %s", pattern)
		}
		if data, err = os.ReadFile(files[0]); err != nil || len(data) == 0 {
			return fmt.Errorf("%s is empty", files[0])
		}
		return os.Remove(files[0])
	})
	return data
}
