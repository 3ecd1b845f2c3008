package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

const (
	goApp = "github.com/maxence-charriere/go-app/v10"
	// trimmed is where the go command is shown go-app without its server. No such folder is made.
	trimmed = "./.trimmed"
)

// serverFiles are those of go-app's package app that only a server needs, and serverLines the three others that name net/http.
var (
	serverFiles = []string{"http.go", "static.go", "wasm.go"}
	serverLines = regexp.MustCompile(`(?m)^\t("net/http"|\tHandler: +http\.FileServer.*|http\.Handler)\n`)
)

// writeOverlay writes, in a folder, the file for the go command's -overlay that leaves go-app's HTTP server out of the program.
// Nothing calls it, but the linker keeps all that net/http initialises, TLS included, which is a tenth of the download.
func writeOverlay(folder string) (string, error) {
	source, err := goTool("list", "-f", "{{.Module.Dir}}", goApp+"/pkg/app")
	if err != nil {
		return "", err
	}
	files := map[string]string{filepath.Join(trimmed, "go.mod"): filepath.Join(source, "go.mod")}
	for _, pkg := range []string{"pkg/app", "pkg/errors"} {
		entries, err := os.ReadDir(filepath.Join(source, pkg))
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if name := entry.Name(); filepath.Ext(name) == ".go" && !slices.Contains(serverFiles, name) {
				files[filepath.Join(trimmed, pkg, name)] = filepath.Join(source, pkg, name)
			}
		}
	}
	rewrite := func(name, from string, change func([]byte) []byte) error {
		text, err := os.ReadFile(from)
		files[name] = filepath.Join(folder, filepath.Base(name))
		return errors.Join(err, os.WriteFile(files[name], change(text), 0o644))
	}
	resource := filepath.Join(trimmed, "pkg/app/resource.go")
	err = errors.Join(
		rewrite(resource, files[resource], func(text []byte) []byte { return serverLines.ReplaceAll(text, nil) }),
		rewrite("go.mod", "go.mod", func(text []byte) []byte { return fmt.Appendf(text, "\nreplace %s => %s\n", goApp, trimmed) }),
	)
	overlay := filepath.Join(folder, "overlay.json")
	text, _ := json.Marshal(map[string]any{"Replace": files}) // It holds only texts.
	return overlay, errors.Join(err, os.WriteFile(overlay, text, 0o644))
}
