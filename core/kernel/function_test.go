package kernel_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"thalweg/core/expr"
	"thalweg/core/internal/reference"
	"thalweg/core/kernel"
	"thalweg/core/kernel/kerneltest"
)

type known struct {
	F        string
	At       []float64
	Value    float64
	Gradient []float64
	Hessian  [][]float64
	Error    string
}

func compile(t *testing.T, host kernel.Host, src string, dim int) *kernel.Function {
	t.Helper()
	formula, err := expr.Parse(src)
	if err != nil {
		t.Fatalf("%s: %v", src, err)
	}
	return kernel.NewFunction(host, formula, dim)
}

func check(t *testing.T, cases []known, rtol, atol float64) {
	hosts := kerneltest.Hosts(t)
	hosts["plain"] = nil
	for name, host := range hosts {
		for _, c := range cases {
			if c.Error != "" {
				continue
			}
			n := len(c.At)
			f := compile(t, host, c.F, n)
			if formula, _ := expr.Parse(c.F); name == "plain" {
				f = kernel.NewPlainFunction(formula, n)
			}
			g, h := make([]float64, n), make([]float64, n*n)
			got := append([]float64{f.Value(c.At), f.Gradient(c.At, g)}, g...)
			want := append([]float64{c.Value, c.Value}, c.Gradient...)
			if c.Hessian != nil {
				f.Hessian(c.At, h)
				got, want = append(got, h...), append(want, slices.Concat(c.Hessian...)...)
			}
			if !reference.Close(got, want, rtol, atol) {
				t.Errorf("%s: %s at %v\n got %v\nwant %v", name, c.F, c.At, got, want)
			}
		}
	}
}

func TestReferenceDerivatives(t *testing.T) {
	ref := reference.Load[struct {
		Rtol, Atol float64
		Cases      []known
	}](t, "derivatives")
	check(t, ref.Cases, ref.Rtol, ref.Atol)
}

func TestTypedFormulas(t *testing.T) {
	check(t, reference.Load[[]known](t, "typed-formulas"), 1e-9, 1e-12)
}

func TestFiniteWhereSmooth(t *testing.T) {
	line := func(f string, x, value, slope, curvature float64) known {
		return known{F: f, At: []float64{x}, Value: value, Gradient: []float64{slope}, Hessian: [][]float64{{curvature}}}
	}
	check(t, []known{
		line("log(1+exp(x))", 800, 800, 1, 0),
		line("log(1+exp(x))", 0, math.Ln2, 0.5, 0.25),
		line("log1p(exp(-2x))", -800, 1600, -2, 0),
		line("softplus(x)", -800, 0, 0, 0),
		line("log(sigmoid(x))", -800, -800, 1, 0),
		line("x/(1+e^-x)", -800, 0, 0, 0),
		line("x/(1+e^-x)", 800, 800, 1, 0),
		line("(1+exp(-x))^-2", -800, 0, 0, 0),
		line("exp(x)/(1+exp(x))^2", 800, 0, 0, 0),
		line("(e^x - e^-x)/(e^x + e^-x)", -800, -1, 0, 0),
		line("log(exp(x) + exp(2x) + 3)", 800, 1600, 2, 0),
		line("log(exp(x) + exp(x))", -800, math.Ln2-800, 1, 0),
		line("log2(1 + 2^x)", 2000, 2000, 1, 0),
		line("log(cosh(x))", -800, 800-math.Ln2, -1, 0),
		line("tanh(x)", 800, 1, 0, 0),
		line("tanh(exp(x))", 800, 1, 0, 0),
		line("sech(x)", 800, 0, 0, 0),
		line("|x|^2", 0, 0, 0, 2),
		line("|x|^3", 0, 0, 0, 0),
		line("sqrt(x^2)^2", 0, 0, 0, 2),
		line("sqrt(x) sqrt(x)", 0, 0, 1, 0),
		line("x^0", 0, 1, 0, 0),
		line("x^(2a)", 0, 0, 0, 2),
		line("x^(3a)", -2, -8, 12, -12),
		line("x^a", 0, 0, 1, 0),
		line("if(x > 0, x log(x), x^2)", -1, 1, -2, 2),
		line("if(x > 0, exp(-1/x), 0)", 0, 0, 0, 0),
		line("max(x, 0)^1.5", -1, 0, 0, 0),
		line("sin(x)", 1e22, -0.8522008497671888, 0.5232147853951389, 0.8522008497671888),
		line("cos(|x|)", 0, 1, 0, -1),
		line("max(x, -x)^2", 0, 0, 0, 2),
		// With r the distance from the point, cos 3r = 1 − 9r²/2 + …, and r sin r = r² + ….
		{F: "cos(3 sqrt(x^2+y^2))", At: []float64{0, 0}, Value: 1, Gradient: []float64{0, 0}, Hessian: [][]float64{{-9, 0}, {0, -9}}},
		{F: "hypot(x-1, y-2) sin(hypot(x-1, y-2)) + xy", At: []float64{1, 2}, Value: 2, Gradient: []float64{2, 1}, Hessian: [][]float64{{2, 1}, {1, 2}}},
		// These have true kinks, and nothing beside them may be taken for a limit.
		line("x |x|", 0, 0, 0, 0),
		{F: "|x| |z| + y^2", At: []float64{0, 0, 0}, Gradient: []float64{0, 0, 0}, Hessian: [][]float64{{0, 0, 0}, {0, 2, 0}, {0, 0, 0}}},
	}, 1e-14, 1e-14)
}

func TestUndefinedStaysUndefined(t *testing.T) {
	for _, src := range []string{"0*log(x)", "sqrt(x)^2", "(x^1.5)^2", "x^0.3", "exp(log(x))", "acosh(x)"} {
		if v := compile(t, nil, src, 1).Value([]float64{-2}); !math.IsNaN(v) {
			t.Errorf("%s at −2 is %v", src, v)
		}
	}
}

func TestQuadratic(t *testing.T) {
	for src, want := range map[string]bool{
		"x^2/2 + 7y^2/2": true, "(x - a)(y + sin(b))/a": true, "3": true, "sqrt(x^2+y^2)^2": true,
		"x^2 y": false, "x/y": false, "|x|": false, "if(x > 0, x, 0)": false, "(x^2)^2": false,
	} {
		if got := compile(t, nil, src, 2).Quadratic(); got != want {
			t.Errorf("%s: quadratic is %v", src, got)
		}
	}
}

func randomFormula(r *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"x", "y", "x", "y", "a", "2", "0.3"}[r.IntN(7)]
	}
	a, b := randomFormula(r, depth-1), randomFormula(r, r.IntN(depth))
	if r.IntN(2) == 0 {
		return fmt.Sprintf("(%s %c %s)", a, "+-*/^"[r.IntN(5)], b)
	}
	functions := expr.Functions()
	switch f := functions[r.IntN(len(functions))]; {
	case f.Name == "bitand":
		return a
	case f.MinArgs == 1:
		return fmt.Sprintf("%s(%s)", f.Name, a)
	case f.MinArgs == 2:
		return fmt.Sprintf("%s(%s, %s)", f.Name, a, b)
	}
	return fmt.Sprintf("if(x < y, %s, %s)", a, b)
}

func TestRandomFormulas(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	simd := kerneltest.Hosts(t)["simd"]
	smooth := 0
	for range 400 {
		src := randomFormula(r, 4)
		x := []float64{r.Float64() * 2, r.Float64()*4 - 2}
		f := compile(t, nil, src, 2).With([]float64{1.3})
		var g, compiled [2]float64
		value := f.Gradient(x, g[:])
		if v := compile(t, simd, src, 2).With([]float64{1.3}).Gradient(x, compiled[:]); !same(v, value) || !same(g[0], compiled[0]) || !same(g[1], compiled[1]) {
			t.Fatalf("%s at %v: the back ends differ", src, x)
		}
		difference := func(h float64) float64 {
			return (f.Value([]float64{x[0] + h, x[1] + 2*h}) - f.Value([]float64{x[0] - h, x[1] - 2*h})) / (2 * h)
		}
		// Differences are a reference only where two step sizes agree.
		want := difference(1e-6)
		if scale := 1 + math.Abs(want); math.Abs(want-difference(1e-5)) < 1e-6*scale && math.Abs(value) < 1e3 {
			if smooth++; !(math.Abs(g[0]+2*g[1]-want) < 1e-5*scale) {
				t.Errorf("%s at %v: gradient %v, but the slope along (1, 2) is %v", src, x, g, want)
			}
		}
	}
	if smooth < 150 {
		t.Errorf("only %d formulas were checked", smooth)
	}
}
