package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"thalweg/cmd/build/lzma"
)

const mainPackage = "./app"

// coldPackages have no loop over samples or steps. Compiled without inlining, they save a twentieth of the download.
var coldPackages = []string{
	"./app/ui", "./app/page", "./core/engine", "./core/export", "./core/lesson/...", "./core/panel/...",
	"./core/scene", "./core/session", "./core/syntax",
}

// goTool runs the go command for js/wasm, and returns what it prints.
func goTool(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "GOOS=js", "GOARCH=wasm"), os.Stderr
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return strings.TrimSpace(string(out)), nil
}

// addProgram adds the wasm, compressed: a host cannot be relied on to do that.
// That is slow, so the file of an earlier build in the folder serves if it has the same name.
func (s *site) addProgram(folder string, quick bool) error {
	wasm, err := compileProgram()
	if err != nil {
		return err
	}
	// Some servers refuse an extension that they do not know, and all know .bin.
	s.program = "thalweg-" + digest(fmt.Append(nil, quick), wasm) + ".wasm.bin"
	if s.files[s.program], err = os.ReadFile(filepath.Join(folder, s.program)); err != nil {
		if !quick {
			fmt.Println("Compressing the program, which takes about half a minute.")
		}
		s.files[s.program] = lzma.Compress(wasm, quick)
	}
	return nil
}

func compileProgram() ([]byte, error) {
	if err := checkWasmExec(); err != nil {
		return nil, err
	}
	folder, err := os.MkdirTemp("", "thalweg")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	overlay, err := writeOverlay(folder)
	if err != nil {
		return nil, err
	}
	file := filepath.Join(folder, "thalweg.wasm")
	args := []string{"build", "-overlay", overlay, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", file}
	for _, pattern := range coldPackages {
		args = append(args, "-gcflags="+pattern+"=-l")
	}
	if _, err := goTool(append(args, mainPackage)...); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return mergeData(wasm)
}

// checkWasmExec fails unless wasm_exec.js is the toolchain's, since the two change together.
func checkWasmExec() error {
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return err
	}
	original := filepath.Join(root, "lib", "wasm", "wasm_exec.js")
	theirs, err := os.ReadFile(original)
	if err != nil {
		return err
	}
	ours, err := os.ReadFile("wasm_exec.js")
	if err == nil && !bytes.Equal(ours, theirs) {
		return fmt.Errorf("wasm_exec.js is not this toolchain's: copy %s over it", original)
	}
	return err
}

// licences gathers the licences of all that is linked into the program, and those kept in web/.
func licences() ([]byte, error) {
	root, err := goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	list, err := goTool("list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", mainPackage)
	if err != nil {
		return nil, err
	}
	parts := []string{"Go, its standard library and wasm_exec.js\t" + root, "Fonts\tweb"}
	parts = append(parts, strings.FieldsFunc(list, func(r rune) bool { return r == '\n' })...)
	slices.Sort(parts)
	text := []byte("Thalweg includes the following work of others.\n")
	for _, part := range slices.Compact(parts) {
		name, folder, _ := strings.Cut(part, "\t")
		files, _ := filepath.Glob(filepath.Join(folder, "*LICEN[CS]E*")) // The pattern is valid.
		nested, _ := filepath.Glob(filepath.Join(folder, "*LICENSES", "*"))
		for _, file := range append(files, nested...) {
			if info, err := os.Stat(file); err == nil && info.IsDir() {
				continue
			}
			licence, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n==== %s: %s ====\n\n%s", name, filepath.Base(file), licence)
		}
	}
	return text, nil
}
