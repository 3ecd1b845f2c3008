//go:build !js

package e2e

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

// codeUnder returns the blocks of code under a heading of a page of the manual, so that what is tried is what is printed.
func codeUnder(t *testing.T, name, heading string) (blocks []string) {
	t.Helper()
	doc, err := os.ReadFile(filepath.Join(root, "docs", name))
	check(t, err)
	_, section, _ := strings.Cut(string(doc), "# "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n##")
	for i, part := range strings.Split(section, "```") {
		if _, code, _ := strings.Cut(part, "\n"); i%2 == 1 {
			blocks = append(blocks, code)
		}
	}
	return blocks
}

// project writes a folder that has some files, and a copy of the site in one of its folders.
func project(t *testing.T, siteFolder string, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	check(t, os.CopyFS(filepath.Join(folder, siteFolder), os.DirFS(site(t))))
	for name, text := range files {
		check(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

// browse serves a folder and opens its index.html.
func browse(t *testing.T, folder string) *page {
	t.Helper()
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	t.Cleanup(server.Close)
	p := newPage(t)
	p.tolerate("favicon.ico")
	return p.visit(server.URL)
}

// npmFile returns the path of something that npm ci installs.
func npmFile(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(root, "node_modules", name)
	if _, err := os.Stat(path); err != nil {
		need(t, errors.New(name+" is not installed: run npm ci"))
	}
	return path
}

func TestThePlainRecipe(t *testing.T) {
	browse(t, project(t, "thalweg", map[string]string{"index.html": "<!doctype html>" + codeUnder(t, "embedding.md", "Plain HTML")[0]})).frame("window.thalweg").sees("#outcomes", "23 steps")
}

func TestTheSphinxRecipe(t *testing.T) {
	sphinx, err := exec.LookPath("sphinx-build")
	need(t, err)
	blocks := codeUnder(t, "embedding.md", "Sphinx")
	folder := project(t, "_static/thalweg", map[string]string{"conf.py": blocks[0], "index.rst": "Descent\n=======\n\n" + blocks[1]})
	if out, err := exec.Command(sphinx, "-W", "-q", folder, filepath.Join(folder, "_build")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	browse(t, filepath.Join(folder, "_build")).frame("window.thalweg").sees("#outcomes", "23 steps").wait("document.documentElement.scrollHeight <= innerHeight")
}

func TestTheRevealRecipe(t *testing.T) {
	reveal := npmFile(t, "reveal.js/dist")
	folder := project(t, "thalweg", map[string]string{"index.html": `<!doctype html>
		<link rel="stylesheet" href="reveal/reveal.css"><link rel="stylesheet" href="reveal/theme/black.css">
		<div class="reveal"><div class="slides"><section>Descent</section>` + codeUnder(t, "embedding.md", "reveal.js")[0] + `</div></div>
		<script src="reveal/reveal.js"></script><script>Reveal.initialize({ transition: "none" })</script>`})
	check(t, os.CopyFS(filepath.Join(folder, "reveal"), os.DirFS(reveal)))
	p := browse(t, folder).wait("Reveal.isReady()").press(kb.ArrowRight)
	frame := p.frame("window.thalweg").sees("#outcomes", "23 steps").wait(`document.documentElement.dataset.theme === "dark"`)
	p.wait(`all("iframe")[0].getBoundingClientRect().bottom <= innerHeight`)

	// The slide is scaled, and a drag must still move the view.
	at := eval[point](p, `centre(all("iframe")[0])`)
	p.drag(at, point{at.X + 60, at.Y + 30})
	frame.wait("(await thalweg.getScene()).view")
}
