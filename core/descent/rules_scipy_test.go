package descent

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"thalweg/core/internal/reference"
)

type minimum struct {
	Value float64
	X     []float64
}

// A classic is a test problem, with what SciPy's methods made of it.
type classic struct {
	Name, F     string
	X0          []float64
	F0, Minimum float64
	Minimizer   []float64
	Others      []minimum `json:"other_minima"`
	SciPy       map[string]struct {
		Nfev, Njev int
		Value      float64
		Reached    bool `json:"reached_gtol"`
	}
}

func classics(t *testing.T) []classic {
	t.Helper()
	return reference.Load[struct{ Problems []classic }](t, "minimizers").Problems
}

// atMinimum reports whether a value is that of a known minimum, as nearly as a gradient of 10⁻⁶ can show on the flattest of the problems.
func (c classic) atMinimum(value float64) bool {
	return slices.ContainsFunc(append(c.Others, minimum{Value: c.Minimum}), func(m minimum) bool { return math.Abs(value-m.Value) < 1e-6 })
}

var rivals = [][2]string{{"bfgs", "BFGS"}, {"lbfgs", "L-BFGS-B"}, {"cg", "CG"}}

func TestClassicsAreReadRightly(t *testing.T) {
	for _, c := range classics(t) {
		f := function(t, nil, c.F, len(c.X0))
		if got := []float64{f.Value(c.X0), f.Value(c.Minimizer)}; !reference.Close(got, []float64{c.F0, c.Minimum}, 1e-13, 1e-20) {
			t.Errorf("%s has the values %v at its start and its minimum, want %v and %v", c.Name, got, c.F0, c.Minimum)
		}
	}
}

func TestNewtonReachesTheClassicMinima(t *testing.T) {
	for _, c := range classics(t) {
		if o := solve(t, "newton", problem(t, c.F, c.X0...)).Outcome(); o.Status != Converged || !c.atMinimum(o.Value) {
			t.Errorf("%s: %s at f = %v", c.Name, o.Status, o.Value)
		}
	}
}

func TestAgainstSciPy(t *testing.T) {
	var table strings.Builder
	table.WriteString("| Problem | n | `bfgs` | BFGS | `lbfgs` | L-BFGS-B | `cg` | CG |\n| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |\n")
	var logs [3][2]float64
	var counted [3]float64
	for _, c := range classics(t) {
		fmt.Fprintf(&table, "| %s | %d |", c.Name, len(c.X0))
		for i, pair := range rivals {
			o, theirs := solve(t, pair[0], problem(t, c.F, c.X0...)).Outcome(), c.SciPy[pair[1]]
			reached := [2]bool{o.Status == Converged && c.atMinimum(o.Value), theirs.Reached}
			if c.atMinimum(theirs.Value) && !reached[0] {
				t.Errorf("%s on %s: %s at f = %v, and SciPy reaches a minimum", pair[0], c.Name, o.Status, o.Value)
			}
			for side, count := range [2]int{o.Evals.F + o.Evals.Gradient, theirs.Nfev + theirs.Njev} {
				fmt.Fprintf(&table, " %d%s |", count, map[bool]string{false: " †"}[reached[side]])
				if theirs.Reached {
					logs[i][side] += math.Log(float64(count))
					counted[i] += 0.5
				}
			}
		}
		table.WriteString("\n")
	}
	table.WriteString("| Geometric mean | |")
	for i, pair := range rivals {
		ours, theirs := math.Exp(logs[i][0]/counted[i]), math.Exp(logs[i][1]/counted[i])
		if fmt.Fprintf(&table, " %.1f | %.1f |", ours, theirs); ours > theirs {
			t.Errorf("%s takes %.1f evaluations on the geometric mean, and SciPy's %s %.1f", pair[0], ours, pair[1], theirs)
		}
	}
	checkDocs(t, "scipy", table.String()+"\n")
}
