package lzma

import (
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"testing"

	other "github.com/ulikunitz/xz/lzma"
	"pgregory.net/rapid"
)

// checkRoundTrip reads the file back with a library that shares no code with ours, and returns its size.
func checkRoundTrip(t rapid.TB, data []byte, quick bool) int {
	file := Compress(data, quick)
	r, err := other.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(r); err != nil || !bytes.Equal(got, data) {
		t.Fatalf("%d bytes come back as %d others: %v", len(data), len(got), err)
	}
	return len(file)
}

func TestAnyDataComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// Data made of new bytes and of copies, which may overlap themselves.
		data := rapid.SliceOfN(rapid.Byte(), 1, 9).Draw(t, "start")
		for range rapid.IntRange(0, 60).Draw(t, "pieces") {
			back := rapid.IntRange(1, len(data)).Draw(t, "back")
			for range rapid.IntRange(0, 600).Draw(t, "length") {
				data = append(data, data[len(data)-back])
			}
			data = append(data, rapid.SliceOfN(rapid.Byte(), 0, 3).Draw(t, "new")...)
		}
		checkRoundTrip(t, data, rapid.Bool().Draw(t, "quick"))
	})
}

func TestAProgramIsSmallerThanWithGzip(t *testing.T) {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	program, err := os.ReadFile(self)
	if err != nil {
		t.Fatal(err)
	}
	program = program[:400_000]
	var gzipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&gzipped, gzip.BestCompression)
	if _, err := w.Write(program); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	if size := checkRoundTrip(t, program, false); size > gzipped.Len()*95/100 {
		t.Errorf("%d bytes, against gzip's %d", size, gzipped.Len())
	}
}
