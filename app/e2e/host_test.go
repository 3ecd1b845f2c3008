//go:build !js

package e2e

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// A host is the worst of web servers: it has the site in every folder, compresses
// nothing, allows no caching, and knows no media type but those of pages and scripts.
type host struct {
	*httptest.Server
	folder string

	mu       sync.Mutex
	handlers map[string]http.HandlerFunc
	requests []string
}

func newHost(t *testing.T) *host {
	t.Helper()
	h := &host{folder: site(t), handlers: map[string]http.HandlerFunc{}}
	h.Server = httptest.NewServer(h)
	t.Cleanup(h.stop)
	return h
}

func (h *host) stop() {
	h.CloseClientConnections()
	h.Close()
}

// as returns the host's address under a name that ends in .test: another site, and not a secure context.
func (h *host) as(name string) string { return strings.Replace(h.URL, "127.0.0.1", name, 1) }

// handle answers for the files whose names match a pattern, in any folder. A nil handler restores the usual answer.
func (h *host) handle(pattern string, handler http.HandlerFunc) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.handlers[pattern] = handler
}

// put adds a file.
func (h *host) put(name, text string) {
	h.handle(name, func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(text)) })
}

// served counts the requests for the files whose names match a pattern.
func (h *host) served(pattern string) (n int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, name := range h.requests {
		if ok, _ := path.Match(pattern, name); ok {
			n++
		}
	}
	return n
}

func fileName(r *http.Request) string {
	if _, name := path.Split(r.URL.Path); name != "" {
		return name
	}
	return "index.html"
}

func (h *host) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name, answer := fileName(r), http.HandlerFunc(h.serveFile)
	h.mu.Lock()
	h.requests = append(h.requests, name)
	for pattern, handler := range h.handlers {
		if ok, _ := path.Match(pattern, name); ok && handler != nil {
			answer = handler
		}
	}
	h.mu.Unlock()
	mediaType, known := map[string]string{".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml"}[path.Ext(name)]
	if !known {
		mediaType = "text/plain"
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Cache-Control", "no-store")
	answer(w, r)
}

func (h *host) serveFile(w http.ResponseWriter, r *http.Request) {
	data, err := os.ReadFile(filepath.Join(h.folder, fileName(r)))
	switch {
	case fileName(r) == "favicon.ico": // The browser asks for it on behalf of a course's pages.
		w.WriteHeader(http.StatusNoContent)
	case err != nil:
		http.NotFound(w, r)
	default:
		_, _ = w.Write(data)
	}
}
