package reference

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

// File returns the text of a public data file, such as "files/nos4.mtx". These
// are kept beside the project, in ../shared/reference, and a test that needs an absent one is skipped.
func File(t testing.TB, name string) string {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	data, err := os.ReadFile(filepath.Join(filepath.Dir(here), "../../../../shared/reference", name))
	if err != nil {
		t.Skipf("this test needs the public data file %s: %v", name, err)
	}
	return string(data)
}
