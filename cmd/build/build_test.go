package main

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tetratelabs/wazero"
)

func TestMergedDataFillsTheSameMemory(t *testing.T) {
	module := slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		[]byte{5, 3, 1, 0, 1}, // One page of memory.
		[]byte{11, 18, 2, 0, 0x41, 0xc0, 0, 0x0b, 2, 'a', 'b', 0, 0x41, 0x80, 1, 0x0b, 3, 'c', 'd', 'e'}, // At 64 and at 128.
		[]byte{0, 3, 1, 'z', 0}, // A custom section.
	)
	merged, err := mergeData(module)
	if err != nil {
		t.Fatal(err)
	}
	instance, err := wazero.NewRuntime(t.Context()).Instantiate(t.Context(), merged)
	if err != nil {
		t.Fatal(err)
	}
	want := make([]byte, 200)
	copy(want[64:], "ab")
	copy(want[128:], "cde")
	if got, _ := instance.Memory().Read(0, 200); !bytes.Equal(got, want) || !bytes.HasSuffix(merged, []byte("cde\x00\x03\x01z\x00")) {
		t.Errorf("the memory is %q", got)
	}
}

func TestWritingRemovesOnlyEarlierBuilds(t *testing.T) {
	folder := t.TempDir()
	for _, names := range [][]string{{"notes.html", "thalweg-lectures.pdf", "thalweg-0123abcd.wasm.bin", zipName}, {pageName}} {
		s := &site{files: map[string][]byte{}}
		for _, name := range names {
			s.files[name] = nil
		}
		if err := s.write(folder); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := fs.Glob(os.DirFS(folder), "*"); !slices.Equal(left, []string{pageName, "notes.html", "thalweg-lectures.pdf"}) {
		t.Errorf("%s has %v", filepath.Base(folder), left)
	}
}

func TestTheZipHasThePageAtItsTop(t *testing.T) {
	data, err := (&site{files: map[string][]byte{pageName: []byte("page")}}).zipped()
	if err != nil {
		t.Fatal(err)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if page, err := fs.ReadFile(archive, pageName); string(page) != "page" {
		t.Errorf("%q, %v", page, err)
	}
}

func TestAByteOverTheBudgetFails(t *testing.T) {
	s := &site{program: "program", files: map[string][]byte{pageName: make([]byte, 110_000), "program": make([]byte, 3_000_001)}}
	if err := s.checkSizes(); err == nil || !strings.HasPrefix(err.Error(), "program has") || strings.Contains(err.Error(), pageName) {
		t.Error(err)
	}
}
