//go:build !js

package e2e

import (
	"math"
	"slices"
	"strings"
	"testing"
)

type solved struct {
	Rule, Status, Message string
	Steps                 int
	Final, Alphas         []float64
	Value                 float64
	Iterates              [][]float64
	Evals                 struct{ F, Gradient, Hessian int }
}

func (p *page) solve(scene string) []solved {
	p.t.Helper()
	return eval[[]solved](p, "(await thalweg.solve("+scene+")).runs")
}

func near(got []float64, want ...float64) bool {
	return slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-6 })
}

// The numbers are those of the two course texts.
func TestSolveGivesTheWorkedExamples(t *testing.T) {
	p := open(t, "")
	runs := p.solve(`{f: "x^2/2 + 7y^2/2", x0: [5, 5], runs: ["exact", "wolfe-bisection", "fixed(alpha=0.1)", "fixed(alpha=0.3)"], tol: 1e-10, iters: 200}`)
	if r := runs[0]; r.Rule != "exact" || r.Status != "converged" || r.Steps != 23 || len(r.Iterates) != 24 || len(r.Alphas) != 23 ||
		!near(r.Iterates[0], 5, 5) || !near(r.Alphas[:1], 0.145349) || !slices.Equal(r.Final, r.Iterates[23]) || r.Evals.Gradient != 24 {
		t.Errorf("exact: %+v", r)
	}
	if runs[1].Steps != 93 || !near(runs[2].Iterates[3], 3.645, 0.135) || runs[2].Status != "max-steps" || runs[3].Status != "diverged" {
		t.Errorf("%+v", runs[1:])
	}
	if r := p.solve(`{f: "x^2 + y^2 + xy - x - 2y", x0: [-5, 5], runs: ["armijo"], tol: 1e-10}`)[0]; r.Status != "stalled" || !near(r.Iterates[2], -0.5, 0.5) {
		t.Errorf("armijo: %+v", r)
	}
	if r := p.solve(`{f: "sqrt(1 + x^2)", x0: [3], runs: ["bb"]}`)[0]; r.Status != "diverged" {
		t.Errorf("bb: %+v", r)
	}
	if eval[string](p, "(await thalweg.getScene()).f") != "x^2/2 + 7y^2/2" {
		t.Error("solve changed the scene")
	}
}

func TestEvaluateLoadAndRefusals(t *testing.T) {
	p := open(t, "")
	d := eval[struct {
		Value    float64
		Gradient []float64
		Hessian  [][]float64
	}](p, `await thalweg.evaluate("100(y - x²)² + (1 − x)²", [-1.2, 1])`)
	if !near([]float64{d.Value}, 24.2) || !near(d.Gradient, -215.6, -88) || !near(slices.Concat(d.Hessian...), 1330, 480, 480, 200) {
		t.Errorf("%+v", d)
	}
	// All of this must be there the moment that the promise resolves.
	loaded := eval[string](p, `(await thalweg.load({f: "x^4 + y^2", x0: [1, 2], runs: ["bfgs"]}), control("Function").value + textOf("[role=status]"))`)
	if !strings.HasPrefix(loaded, "x^4 + y^2bfgs: converged") {
		t.Errorf("after load: %q", loaded)
	}
	for call, cause := range map[string]string{
		`load({f: "x+".repeat(1e6)})`: "20,000", `load({f: "sinn(x)"})`: "sinn", `load({colour: 1})`: "colour", `load({iters: 1e7})`: "1,000,000", `load()`: "object",
		`solve({runs: ["wolf"]})`: "wolf", `solve({x0: [1, NaN]})`: "x0", `solve({runs: Array(13).fill("exact")})`: "12",
		`evaluate("x + y", [1])`: "2 coordinates", `evaluate(3, [1])`: "text", `evaluate("(".repeat(5000), [1])`: "200", `map({}, {})`: "width",
	} {
		message := eval[string](p, "await thalweg."+call+".then(() => 'no error', (e) => e instanceof Error ? e.message : 'no Error')")
		if !strings.Contains(message, cause) {
			t.Errorf("%s: %q does not name %q", call, message, cause)
		}
	}
	if eval[string](p, "(await thalweg.getScene()).f") != "x^4 + y^2" {
		t.Error("a refused load changed the scene")
	}
}
