package descent

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"testing"

	"thalweg/core/dense"
	"thalweg/core/internal/reference"
	"thalweg/core/kernel"
	"thalweg/core/kernel/kerneltest"
)

type runCase struct {
	Name, Kind, F, Rule string
	X0                  []float64
	Tol                 float64
	Iters               int
	SearchFailedAt      []int `json:"search_failed_at"`
	Expect              struct {
		Steps      *int
		Status     json.RawMessage // One status, or a list of honest ones.
		Iterates   map[string][]float64
		Alphas     map[string]float64
		Final      []float64
		Rtol, Atol float64
	}
}

func TestReferenceRuns(t *testing.T) {
	type file struct{ Cases []runCase }
	cases := slices.Concat(
		reference.Load[file](t, "worked-examples").Cases,
		reference.Load[file](t, "optimizers").Cases,
		reference.Load[[]runCase](t, "hard-runs"))
	for name, host := range kerneltest.Hosts(t) {
		lib := NewLibrary(host)
		for _, c := range cases {
			t.Run(name+"/"+c.Name+c.Kind, func(t *testing.T) { c.check(t, host, lib) })
		}
	}
}

func (c runCase) check(t *testing.T, host kernel.Host, lib *Library) {
	rule, err := lib.Parse(c.Rule, Scope{})
	if err != nil {
		t.Fatal(err)
	}
	run := Solve(rule, Problem{F: function(t, host, c.F, len(c.X0)), Start: c.X0, Tol: c.Tol, Iters: c.Iters})
	got, want := run.Outcome(), c.Expect
	t.Logf("%s on %s: %s", c.Rule, c.F, run.Message())
	if !strings.HasPrefix(run.Message(), string(got.Status)) {
		t.Errorf("the message does not begin with %q", got.Status)
	}
	if coordinates, _ := run.Path(); !finite(dense.Largest(coordinates)) {
		t.Error("an iterate is not finite")
	}
	if len(c.SearchFailedAt) > 0 { // The reference takes a bad step there, and we must not.
		if !strings.Contains(run.Message(), "had to widen its interval") || run.Alphas()[0] <= rule.Number("max") {
			t.Errorf("the interval was not widened: α = %v", run.Alphas())
		}
		return
	}

	if want.Status != nil && !strings.Contains(string(want.Status), strconv.Quote(string(got.Status))) {
		t.Errorf("status %s, want %s", got.Status, want.Status)
	}
	if want.Steps != nil && got.Steps != *want.Steps {
		t.Errorf("%d steps, want %d", got.Steps, *want.Steps)
	}
	if want.Final != nil && !reference.Close(got.Final, want.Final, want.Rtol, want.Atol) {
		t.Errorf("final %v, want %v", got.Final, want.Final)
	}
	for key, x := range want.Iterates {
		if k, _ := strconv.Atoi(key); k > got.Steps || !reference.Close(run.Iterate(k), x, want.Rtol, want.Atol) {
			t.Errorf("iterate %d of %d is %v, want %v", k, got.Steps, run.Iterate(k), x)
		}
	}
	for key, alpha := range want.Alphas {
		if k, _ := strconv.Atoi(key); k > got.Steps || !reference.Close(run.Alphas()[k-1:k], []float64{alpha}, want.Rtol, want.Atol) {
			t.Errorf("α of update %d of %d is %v, want %v", k, got.Steps, run.Step(k-1).Alpha, alpha)
		}
	}
}

// The paper's curves have c₁ = c₂, which a rule's text may not, so this drives the search itself.
func TestStrongWolfeMakesTheTrialsOfMoreAndThuente(t *testing.T) {
	type search struct {
		Name, F string
		C1, C2  float64
		Runs    []struct {
			Alpha0, Rtol float64
			Trials       []float64
		}
	}
	for _, c := range reference.Load[struct {
		Searches []search `json:"line_searches"`
	}](t, "minimizers").Searches {
		for _, want := range c.Runs {
			w := newWalker(parse(t, "strong-wolfe"), problem(t, c.F, 0).until(0, 1))
			w.begin([]float64{0})
			w.p[0], w.slope, w.log = 1, w.here.g[0], new(Step)
			_, why := (&strongWolfe{Conditions{c.C1, c.C2, Strong, true}, want.Alpha0}).step(&w.line)
			var got []float64
			for _, trial := range w.log.Trials {
				got = append(got, trial.Alpha)
				if !(trial.Lo < trial.Alpha && trial.Alpha < trial.Hi) {
					t.Errorf("%s: the trial %v is outside its bracket", c.Name, trial)
				}
			}
			if why != underway || !reference.Close(got, want.Trials, want.Rtol, 0) {
				t.Errorf("%s from %v tried\n%v, want\n%v", c.Name, want.Alpha0, got, want.Trials)
			}
		}
	}
}
