package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing/fstest"
	"time"
)

const (
	pageName     = "index.html"
	singleName   = "thalweg.html"
	zipName      = "thalweg.zip"
	licencesName = "LICENSES.txt"

	// The budgets, in bytes on a host that compresses nothing: for the first picture, and for the program.
	pageBudget    = 110_000
	programBudget = 3_000_000
)

// A site is the files of one build, by name.
type site struct {
	files map[string][]byte
	// program names the compressed wasm, and assets the other files that the page needs to work.
	program string
	assets  []string
	version string
}

func build(folder string, quick bool) (*site, error) {
	s := &site{files: map[string][]byte{}, assets: []string{licencesName}}
	err := s.addProgram(folder, quick)
	if err != nil {
		return nil, err
	}
	if s.files[licencesName], err = licences(); err != nil {
		return nil, err
	}
	for _, name := range []string{"icon.svg", "icon-192.png", "icon-512.png", "manifest.json"} {
		if s.files[name], err = os.ReadFile(filepath.Join("web", name)); err != nil {
			return nil, err
		}
	}
	for _, name := range []string{"embed.js", "sw.js"} {
		if s.files[name], err = bundleScript("web/" + name); err != nil {
			return nil, err
		}
	}
	if err := s.addPages(); err != nil {
		return nil, err
	}
	if !quick {
		s.files[zipName], err = s.zipped()
	}
	return s, err
}

// digest is a short name for some contents.
func digest(contents ...[]byte) string {
	return fmt.Sprintf("%.4x", sha256.Sum256(bytes.Join(contents, nil)))
}

func (s *site) zipped() ([]byte, error) {
	files := fstest.MapFS{}
	for name, data := range s.files {
		files[name] = &fstest.MapFile{Data: data, Mode: 0o644, ModTime: time.Now()}
	}
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	err := errors.Join(w.AddFS(files), w.Close())
	return archive.Bytes(), err
}

func (s *site) checkSizes() error {
	var err error
	for name, budget := range map[string]int{pageName: pageBudget, s.program: programBudget} {
		if size := len(s.files[name]); size > budget {
			err = errors.Join(err, fmt.Errorf("%s has %d bytes, over its budget of %d", name, size, budget))
		}
	}
	return err
}

// changingName matches the files that a later build may not overwrite.
var changingName = regexp.MustCompile(`^thalweg(-\w{8}\.wasm\.bin|-\w{8}\.woff2|\.zip)$`)

// write puts the site in a folder. Of what is there already, it removes only the files of earlier builds.
func (s *site) write(folder string) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if changingName.MatchString(entry.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(folder, entry.Name())))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.files)) {
		err = errors.Join(err, os.WriteFile(filepath.Join(folder, name), s.files[name], 0o644))
	}
	return err
}
