package expr_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"thalweg/core/expr"
	"thalweg/core/syntax"
)

func shownGradient(t *testing.T, src string, dim int) (*expr.Formula, []*syntax.Node) {
	t.Helper()
	f, err := expr.Parse(src)
	if err != nil {
		t.Fatalf("%.80s: %v", src, err)
	}
	return f, f.GradientTrees(dim)
}

func TestGradientTreesReadLikeATextbook(t *testing.T) {
	for src, want := range map[string]string{
		"x²/2 + 7y²/2":                  "x; 7*y",
		"100(y - x²)² + (1 - x)²":       "-400*x*(y - x^2) - 2*(1 - x); 200*(y - x^2)",
		"(a - x)² + b(y - x²)²":         "-2*(a - x) - 4*b*x*(y - x^2); 2*b*(y - x^2)",
		"x² + y² + xy - x - 2y":         "2*x + y - 1; 2*y + x - 2",
		"(x² + y²)/200":                 "x/100; y/100",
		"(x + 2y - 7)² + (2x + y - 5)²": "10*x + 8*y - 34; 8*x + 10*y - 38",
		"(x² + y - 11)² + (x + y² - 7)²": "4*x*(x^2 + y - 11) + 2*(x + y^2 - 7); " +
			"2*(x^2 + y - 11) + 4*y*(x + y^2 - 7)",
		"0.26(x² + y²) - 0.48xy":   "0.52*x - 0.48*y; 0.52*y - 0.48*x",
		"x^3/9 + x x x":            "(10*x^2)/3; 0",
		"sqrt(1 + x²)":             "x/sqrt(1 + x^2); 0",
		"-10cos(2πx) + √2 y":       "20*pi*sin(2*pi*x); sqrt(2)",
		"e^(-x² - y²)":             "-2*x*e^(-x^2 - y^2); -2*y*e^(-x^2 - y^2)",
		"ln(1 + exp(x)) + 2^y":     "exp(x)/(1 + exp(x)); 2^y*log(2)",
		"log10(x) + log(y, 3)":     "1/(x*log(10)); 1/(y*log(3))",
		"x^y":                      "y*x^(y - 1); x^y*log(x)",
		"x/y + x^(1/3)":            "1/y + 1/(3*x^(2/3)); -x/y^2",
		"sin x cos y":              "cos(x)*cos(y); -sin(x)*sin(y)",
		"|x| + max(y, 0)":          "sign(x); if(y > 0, 1, 0)",
		"if(x >= 0, x², -x) + y":   "if(x >= 0, 2*x, -1); 1",
		"(x² + xy + y² + x + 1)/2": "(2*x + y + 1)/2; (x + 2*y)/2",
		"3":                        "0; 0",
	} {
		_, trees := shownGradient(t, src, 2)
		var texts []string
		for _, tree := range trees {
			texts = append(texts, syntax.Text(tree))
		}
		if got := strings.Join(texts, "; "); got != want {
			t.Errorf("%s\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestGradientTreesGiveUpQuickly(t *testing.T) {
	var terms []string
	for i := range 1500 {
		terms = append(terms, "sin("+strconv.Itoa(i)+"x)")
	}
	for _, src := range []string{
		strings.Join(terms, "+"),
		strings.Join(terms, "*"),
		strings.Repeat("sin(x+", 200) + "y" + strings.Repeat(")", 200),
		strings.Repeat("x^", 200) + "y",
	} {
		start := time.Now()
		if _, trees := shownGradient(t, src, 2); trees != nil || time.Since(start) > 2*time.Second {
			t.Errorf("%.40s…: %d trees after %v", src, len(trees), time.Since(start))
		}
	}
	if _, trees := shownGradient(t, strings.Repeat("x+", 9999)+"x", 1); trees == nil || syntax.Text(trees[0]) != "10000" {
		t.Error("a long formula with a short gradient was not shown")
	}
}

func randomSource(r *rand.Rand, depth int) string {
	pick := func(list string) string {
		words := strings.Fields(list)
		return words[r.IntN(len(words))]
	}
	if depth == 0 {
		return pick("x y x y x y a 2 3 0.7 pi e")
	}
	next := func() string { return "(" + randomSource(r, r.IntN(depth)) + ")" }
	switch r.IntN(8) {
	case 0:
		return next() + "^" + pick("2 3 -1 -2 0.5 1.5 (1/3) y a")
	case 1:
		return "if(" + next() + pick("< >= !=") + "0.9 " + pick("and or") + " x < 1, " + next() + ", -" + next() + ")"
	case 2, 3:
		all := expr.Functions()
		f := all[r.IntN(len(all))]
		if f.Name == "bitand" {
			return next()
		}
		args := []string{next()}
		for len(args) < f.MinArgs {
			args = append(args, next())
		}
		return f.Name + "(" + strings.Join(args, ", ") + ")"
	}
	return next() + pick("+ - * * /") + next()
}

// gradientAt returns the value and the gradient of a formula in x and y, with every parameter at 1.3.
func gradientAt(f *expr.Formula, x, y float64) (value float64, gradient [2]float64) {
	g := expr.NewGraph()
	parameters := make([]expr.Node, len(f.Parameters))
	for i := range parameters {
		parameters[i] = g.Const(1.3)
	}
	root := f.Build(g, g.Inputs(0, 2), parameters)
	at := g.Substitute(g, append(g.Gradient(root, 2), root), func(n expr.Node) expr.Node {
		if t := g.Term(n); t.Op == expr.OpInput {
			return g.Const([]float64{x, y}[t.Input()])
		}
		return expr.None
	})
	gradient[0], _ = g.Constant(at[0])
	gradient[1], _ = g.Constant(at[1])
	value, _ = g.Constant(at[2])
	return value, gradient
}

func TestGradientTreesEqualTheGradient(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	compared := 0
	for range 4000 {
		src := randomSource(r, 4)
		f, trees := shownGradient(t, src, 2)
		x, y := 4*r.Float64()-1.5, 4*r.Float64()-1.5
		value, gradient := gradientAt(f, x, y)
		if !(math.Abs(value)+math.Abs(gradient[0])+math.Abs(gradient[1]) < 1e6) {
			continue
		}
		for i, tree := range trees {
			shown, err := expr.Parse(syntax.Text(tree))
			if err != nil {
				t.Fatalf("%s: %s: %v", src, syntax.Text(tree), err)
			}
			// The two differ by the order of their roundings.
			if got, _ := gradientAt(shown, x, y); !(math.Abs(got-gradient[i]) <= 1e-8*(1+math.Abs(gradient[i]))) {
				t.Errorf("%s at (%v, %v): %s is %v, want %v", src, x, y, syntax.Text(tree), got, gradient[i])
			}
			compared++
		}
	}
	if compared < 5000 {
		t.Errorf("only %d derivatives were compared", compared)
	}
}
