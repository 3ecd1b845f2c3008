package descent

import (
	"testing"

	"thalweg/core/expr"
	"thalweg/core/kernel"
)

const (
	valley     = "x^2/2 + 7y^2/2"
	rosenbrock = "100(y - x^2)^2 + (1 - x)^2"
)

var library = NewLibrary(nil)

func function(t testing.TB, host kernel.Host, f string, dim int) *kernel.Function {
	t.Helper()
	formula, err := expr.Parse(f)
	if err != nil {
		t.Fatalf("%s: %v", f, err)
	}
	return kernel.NewFunction(host, formula, dim)
}

// problem has the tolerance 1e-6 and 1,000 steps.
func problem(t testing.TB, f string, start ...float64) Problem {
	t.Helper()
	return Problem{F: function(t, nil, f, len(start)), Start: start, Tol: 1e-6, Iters: 1000}
}

func (p Problem) until(tol float64, iters int) Problem {
	p.Tol, p.Iters = tol, iters
	return p
}

func parse(t testing.TB, text string) *Rule {
	t.Helper()
	rule, err := library.Parse(text, Scope{})
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return rule
}

func solve(t testing.TB, rule string, p Problem) *Run {
	t.Helper()
	return Solve(parse(t, rule), p)
}

// everyRule lists each rule with its defaults, then variants and pairings.
func everyRule() []string {
	var texts []string
	for _, e := range catalogue {
		if e.Suits(nil) {
			texts = append(texts, e.Name)
		}
	}
	return append(texts, "bb(variant=long)", "bb(search=nonmonotone)", "cg(beta=fr)", "cg(beta=hs, step=wolfe)", "cg(beta=dy, step=armijo)",
		"bfgs(step=armijo)", "bfgs(step=fixed(alpha=0.5))", "lbfgs(memory=2, step=wolfe-bisection)", "newton(step=fixed(alpha=1))", "newton(step=exact)",
		"coordinate(order=greedy, step=bound-hessian)", "rotated(theta=1, step=bound-model)", "rotated(step=silver)", "cg(step=polyak)",
		"fixed(gradient=noisy)", "armijo(gradient=forward)", "bfgs(gradient=central)", "accelerated(gradient=noisy(sigma=0.01))", "wolfe(gradient=noisy)")
}
