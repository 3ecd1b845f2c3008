//go:build !js

package e2e

import (
	"bytes"
	"net/http"
	"regexp"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// stored waits until the page has its offline copy.
func (p *page) stored() *page {
	p.t.Helper()
	return p.ready().wait("navigator.serviceWorker.controller?.scriptURL === new URL('sw.js', location).href")
}

func TestWorksOfflineAfterOneVisit(t *testing.T) {
	p, h := newPage(t), newHost(t)
	p.visit(h.URL + "/course/").stored()
	if n := h.served(program); n != 1 {
		t.Errorf("the program was downloaded %d times", n)
	}
	h.stop()
	p.tolerate("ERR_FAILED") // The manifest and its icons, which only installing needs.
	p.visit(h.URL + "/course/index.html?week=3#f=x^4+y^2").hasFormula("x^4+y^2").solves().usesWorker()
	lesson := eval[string](p, "(await thalweg.lessons())[0].name")
	p.visit(h.URL+"/course/?a#lesson="+lesson).wait("(await thalweg.getScene()).lesson === %s", lesson)
	if eval[int](p, "(await thalwegRuntime.pageText()).length") < len(siteFile(t, program)) {
		t.Error("the page cannot be saved offline")
	}
}

func TestCanBeInstalled(t *testing.T) {
	p := open(t, "").stored()
	result, err := chromedp.Call(p.ctx, cdppage.GetInstallabilityErrors, cdp.Empty{})
	check(t, err)
	for _, problem := range result.InstallabilityErrors {
		if problem.ErrorID != "in-incognito" { // As every test's profile is.
			t.Error(problem.ErrorID)
		}
	}
}

func TestCoursesAndVersionsStayApart(t *testing.T) {
	p, h := newPage(t), newHost(t)
	p.visit(h.URL + "/a/").stored().run(`await caches.open("someone else's")`)
	p.visit(h.URL + "/a/b/").stored()

	// The next version has another number, and a program of another name.
	page := regexp.MustCompile(`\+[0-9a-f]{8}\b`).ReplaceAll(siteFile(t, "index.html"), []byte("+next"))
	h.put("index.html", string(bytes.ReplaceAll(page, []byte(".wasm.bin"), []byte(".next.bin"))))
	h.handle("*.next.bin", http.NotFound)
	p.tolerate("404")
	p.visit(h.URL+"/a/#f=x^4").sees("[role=alert]", "could not be loaded")
	if n := eval[int](p, "(await caches.keys()).length"); n != 3 {
		t.Errorf("an update that failed leaves %d caches", n)
	}
	h.put("*.next.bin", string(siteFile(t, program)))
	p.click("Retry").hasFormula("x^4")
	p.wait(`(await caches.keys()).join().match(/^someone else's,[^,]*\/a\/b\/ [^,]*,[^,]*\/a\/ [^,]*next$/)`)

	h.stop()
	p.tolerate("ERR_FAILED")
	for folder, updated := range map[string]bool{"/a/": true, "/a/b/": false} {
		if p.visit(h.URL + folder).ready().solves(); eval[bool](p, `thalwegRuntime.version.endsWith("next")`) != updated {
			t.Errorf("%s has version %s", folder, eval[string](p, "thalwegRuntime.version"))
		}
	}
}

func TestALaterVisitUnpacksNothing(t *testing.T) {
	const stored = `(await caches.open((await caches.keys())[0]))`
	p, h := newPage(t), newHost(t)
	p.visit(h.URL).stored().wait("await " + stored + `.match("unpacked.wasm")`)
	// With the packed program spoilt, only the other can serve; and then the other way round.
	p.run(`const cache = ` + stored + `, packed = (await cache.keys()).find((r) => r.url.endsWith(".bin"));
		await cache.put("good", await cache.match(packed));
		await cache.put(packed, new Response("spoilt"))`)
	p.visit(h.URL + "/?again").ready().solves().run(`const cache = ` + stored + `;
		await cache.put((await cache.keys()).find((r) => r.url.endsWith(".bin")), await cache.match("good"));
		await cache.put("unpacked.wasm", new Response("spoilt"))`)
	p.visit(h.URL + "/?once-more").ready().solves().wait(`(await (await ` + stored + `.match("unpacked.wasm")).blob()).size > 1e6`)
}
