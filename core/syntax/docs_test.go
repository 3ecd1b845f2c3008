package syntax_test

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"thalweg/core/study"
	"thalweg/core/syntax"
)

// TestManual checks every table of the manual, by the kind that its first heading gives.
func TestManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/formulas.md")
	if err != nil {
		t.Fatal(err)
	}
	code, table, rows := regexp.MustCompile("`([^`]+)`"), "", 0
	for line := range strings.Lines(string(manual)) {
		if !strings.HasPrefix(line, "| ") || strings.HasPrefix(line, "| ---") {
			continue
		}
		cells := code.FindAllStringSubmatch(strings.ReplaceAll(line, `\|`, "|"), -1)
		if cells == nil {
			table = strings.Fields(line)[1]
			continue
		}
		switch rows++; table {
		case "You":
			checkSameFunction(t, cells[0][1], cells[1][1])
		case "Refused":
			if _, err := formulas.Formula(cells[0][1]); err == nil {
				t.Errorf("%s is not refused", cells[0][1])
			}
			mustParse(t, cells[1][1])
		case "At":
			d, err := study.Evaluate(cells[0][1], []float64{0, 0})
			if got, want := fmt.Sprint(d.Gradient, d.Hessian), cells[1][1]+" "+cells[2][1]; err != nil || got != want {
				t.Errorf("%s has the derivatives %s, want %s: %v", cells[0][1], got, want, err)
			}
		case "Kind":
			for _, name := range cells {
				if _, err := formulas.Formula(name[1] + "(x)"); err != nil && !strings.Contains(err.Error(), "arguments") {
					t.Errorf("%s: %v", name[1], err)
				}
			}
		default:
			t.Errorf("nothing checks the table headed %q", table)
		}
	}
	if rows == 0 {
		t.Error("the manual has no examples")
	}
}

func mustParse(t *testing.T, src string) *syntax.Node {
	t.Helper()
	f, err := formulas.Formula(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return f.Tree
}

func checkSameFunction(t *testing.T, typed, meant string) {
	t.Helper()
	for _, at := range [][]float64{{0.6, 0.3, 2.5}, {4.5, 0.9, -1.5}} {
		if got, want := valueAt(mustParse(t, typed), at), valueAt(mustParse(t, meant), at); !(math.Abs(got-want) < 1e-12) {
			t.Errorf("%s at %v is %v, but %s is %v", typed, at, got, meant, want)
		}
	}
}
