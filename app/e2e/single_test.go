//go:build !js

package e2e

import (
	"html"
	"net/http"
	"os"
	"path/filepath"
	"testing"
)

// onDisk writes a page to a folder of its own, and returns its address.
func onDisk(t *testing.T, data []byte) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "week 3.html")
	check(t, os.WriteFile(file, data, 0o600))
	return "file://" + file
}

func TestTheSingleFileRunsFromDisk(t *testing.T) {
	newPage(t).visit(onDisk(t, siteFile(t, "thalweg.html")) + "#f=x^4").hasFormula("x^4").solves().usesWorker()
}

func TestTheSingleFileRunsInASandbox(t *testing.T) {
	single := string(siteFile(t, "thalweg.html"))
	for name, source := range map[string]string{"an upload": `src="upload.html"`, "srcdoc": `srcdoc="` + html.EscapeString(single) + `"`} {
		t.Run(name, func(t *testing.T) {
			p, h := newPage(t), newHost(t)
			h.put("course.html", `<iframe sandbox="allow-scripts" width="900" height="600" `+source+`></iframe>`)
			h.handle("upload.html", func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Security-Policy", "connect-src 'none'")
				_, _ = w.Write([]byte(single))
			})
			frame := p.visit(h.as("moodle.test") + "/course.html").frame("window.thalweg").ready().solves().usesWorker()
			frame.fill("Function", "x^4 + y^2").hasFormula("x^4 + y^2")
			if others := h.served("*") - h.served("course.html") - h.served("upload.html") - h.served("favicon.ico"); others != 0 {
				t.Errorf("it asked for %d other files", others)
			}
		})
	}
}

func TestSavesItselfWithItsScene(t *testing.T) {
	const first, second = "x^4 + y^2 # </script><!-- $& ./LICENSES.txt α", "x^2 + 3y^2"
	p := open(t, "")
	for _, f := range []string{first, second} { // The second is saved by the file that the first made.
		p.run("await thalweg.load({f: %s})", f).click("Share").click("Files").click("Save as one file")
		p.visit(onDisk(t, p.downloaded("thalweg*.html"))).hasFormula(f).solves()
	}
}
