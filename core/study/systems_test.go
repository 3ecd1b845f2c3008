package study

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
	"thalweg/core/internal/reference"
	"thalweg/core/kernel/kerneltest"
	"thalweg/core/scene"
)

func parsed(t testing.TB, link string) scene.Scene {
	t.Helper()
	sc, err := scene.ParseLink(link)
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return sc
}

func solved(t testing.TB, sc scene.Scene) []Result {
	t.Helper()
	results, err := Solve(nil, sc)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

type referenceSystem struct {
	Name, File, Kind string
	A, B             json.RawMessage
	X0, Solution     []float64
	Condition        float64
	Nonzeros         int
	Methods          map[string]struct {
		Range    [2]float64 `json:"steps_range"`
		Iterates map[string][]float64
		Gammas   map[string]float64
	}
}

func (want referenceSystem) check(t *testing.T, sc scene.Scene) {
	s := New(nil)
	if err := s.Set(sc); err != nil {
		t.Fatal(err)
	}
	system := s.Problem.(*System)
	spectrum, err := system.Spectrum("none", 1)
	if err != nil || system.LeastSquares() != (want.Kind == "least-squares") || want.Nonzeros > 0 && system.Matrix().Entries() != want.Nonzeros ||
		!reference.Close([]float64{spectrum.Kappa}, []float64{want.Condition}, 1e-9, 0) && (want.Condition > 0 || !math.IsInf(spectrum.Kappa, 1)) {
		t.Errorf("%v: %s, κ = %g", err, system.Why(), spectrum.Kappa)
	}
	if got := s.Optimum().X; !reference.Close(got, want.Solution, 1e-9, 1e-10) {
		t.Errorf("the direct solution is %v", got)
	}
	for method, m := range want.Methods {
		name, precond, _ := strings.Cut(strings.Replace(method+"-none", "steepest", "exact", 1), "-")
		for _, residual := range []string{"updated", "recomputed"} {
			sc.Runs, sc.Iters = []string{fmt.Sprintf("%s(precond=%s, residual=%s)", name, strings.TrimSuffix(precond, "-none"), residual)}, 20_000
			r := solved(t, sc)[0]
			// The reference allows a step, or a few percent, beyond the spread that it saw.
			if steps := float64(r.Steps); r.Status != descent.Converged || steps < 0.97*m.Range[0]-1 || steps > 1.03*m.Range[1]+1 {
				t.Errorf("%s: want %v steps: %s", r.Rule, m.Range, r.Message)
				continue
			}
			for key, x := range m.Iterates {
				k, _ := strconv.Atoi(key)
				if got := r.Iterates[k*len(x):][:len(x)]; !reference.Close(got, x, 1e-9, 1e-10) || !reference.Close(r.Alphas[k-1:k], []float64{m.Gammas[key]}, 1e-9, 1e-10) {
					t.Errorf("%s: iterate %d is %v, after a step of %g", r.Rule, k, got, r.Alphas[k-1])
				}
			}
			if want.Condition > 0 && floats.Distance(r.Final, want.Solution, 2) > 1e-8*spectrum.Seen*descent.Norm(want.Solution) {
				t.Errorf("%s: ended at %v", r.Rule, r.Final)
			}
		}
	}
}

func TestReferenceSystems(t *testing.T) {
	for _, want := range reference.Load[struct{ Systems []referenceSystem }](t, "linear").Systems {
		t.Run(want.Name, func(t *testing.T) {
			sc, err := scene.ParseJSON(fmt.Appendf(nil, `{"A": %s, "b": %s}`, want.A, want.B))
			if err != nil {
				t.Fatal(err)
			}
			sc.X0 = want.X0
			want.check(t, sc)
		})
	}
}

func TestMatrixMarketFiles(t *testing.T) {
	for _, want := range reference.Load[struct{ Matrices []referenceSystem }](t, "files").Matrices {
		t.Run(want.File, func(t *testing.T) {
			sc := parsed(t, "A=1")
			sc.A = reference.File(t, want.File)
			want.check(t, sc)
		})
	}
}

func TestProductsAreCounted(t *testing.T) {
	for link, each := range map[string][2]int{ // At the start, and in each step.
		"A=poisson1d(20)&run=exact": {1, 2}, "A=poisson1d(20)&run=exact(residual=updated)": {1, 1}, "A=poisson1d(20)&run=cg": {1, 1},
		"A=poisson1d(20)&run=fixed": {1, 1}, "A=1,2,0;0,4,1;5,6,9&run=cg&iters=2": {2, 2}, "A=1,2;3,4;5,6&run=exact": {2, 3},
	} {
		sc := parsed(t, link)
		sc.Iters = min(sc.Iters, 7)
		if r := solved(t, sc)[0]; r.Steps == 0 || r.Evals.Passes != float64(each[0]+each[1]*r.Steps) {
			t.Errorf("%s: %v products in %d steps", link, r.Evals.Passes, r.Steps)
		}
	}
}

func TestTheDoubledFormHalvesTheSteps(t *testing.T) {
	for _, a := range []string{"3,2;2,6", "1,2;3,4;5,7"} {
		half, double := solved(t, parsed(t, "A="+a)), solved(t, parsed(t, "form=double&A="+a))
		for i, h := range half {
			if d := double[i]; !slices.Equal(h.Iterates, d.Iterates) || h.Alphas[0] != 2*d.Alphas[0] || d.Value != 2*h.Value {
				t.Errorf("%s, %s: %v and %v", a, h.Rule, h.Alphas[0], d.Alphas[0])
			}
		}
	}
}

func TestPreconditionersSaveSteps(t *testing.T) {
	r := solved(t, parsed(t, "A=poisson2d(30)&b=random&run=cg&run=cg(precond=ssor)&run=cg(precond=ic0)&run=cg(precond=ssor,omega=1.8)"))
	for i := 1; i < len(r); i++ {
		if r[i].Status != descent.Converged || r[i].Steps >= r[i-1].Steps || floats.Distance(r[i].Final, r[0].Final, 2) > 1e-5 {
			t.Errorf("%s, after %d steps for %s: %s", r[i].Rule, r[i-1].Steps, r[i-1].Rule, r[i].Message)
		}
	}
	// On a tridiagonal matrix, incomplete Cholesky is complete.
	if r := solved(t, parsed(t, "A=poisson1d(50)&run=exact(precond=ic0)"))[0]; r.Steps != 1 {
		t.Error(r.Message)
	}
}

// Whatever the matrix and the rule, a run ends on numbers, and claims convergence only if the true residual bears it out.
func TestAwkwardSystemsEndTruthfully(t *testing.T) {
	for _, problem := range []string{
		"A=1,1;1,1&b=1,2", "A=1,2;2,1", "A=0,0;0,0&b=1,1", "A=0,1;-1,0", "A=-2,0;0,-1", "A=1,2,3", "A=5", "A=2,0;0,2&b=0,0&x0=1,1", "A=2,1;1,2&b=zeros",
		"A=hilbert(14)&tol=1e-15", "A=hilbert(30)&b=random", "A=poisson2d(6)&tol=0", "A=1e60,0;0,1e-60&b=1,1", "A=3,2;2,6&b=1e-170,1e-170", "A=3,2;2,6&x0=1e200,1",
	} {
		s := New(nil)
		for _, rule := range []string{"exact", "exact(residual=updated)", "cg", "cg(residual=recomputed)", "cg(precond=jacobi)", "cg(precond=ssor)", "bb", "bfgs", "newton", "armijo", "silver"} {
			if err := s.Set(parsed(t, problem+"&iters=600&run="+rule)); err != nil {
				t.Fatal(problem, err)
			}
			s.Runs[0].Advance(math.MaxInt)
			r, g := s.Results()[0], make([]float64, s.Dim())
			s.Problem.Objective().Gradient(r.Final, g)
			if math.IsNaN(floats.Sum(r.Final)) || strings.Contains(r.Message, "NaN") || r.Status == descent.Diverged && rule != "bb" && rule != "silver" ||
				r.Status == descent.Converged && descent.Norm(g) > s.Runs[0].Goal()*(1+1e-9) {
				t.Errorf("%s, %s: ‖g‖ = %g: %s", problem, rule, descent.Norm(g), r.Message)
			}
		}
	}
	for _, r := range solved(t, parsed(t, "A=poisson2d(8)&b=random&tol=0&iters=100000&run=exact&run=exact(residual=updated)&run=cg&run=cg(residual=recomputed)")) {
		if r.Status != descent.Stalled || r.GradientNorm > 1e-12 {
			t.Errorf("%s: %s", r.Rule, r.Message)
		}
	}
}

func TestBothBackEndsGiveTheSameBits(t *testing.T) {
	simd := kerneltest.Hosts(t)["simd"]
	for _, link := range []string{
		"A=poisson2d(7)&b=random&run=exact&run=cg(precond=jacobi)&run=cg(precond=ic0)&run=cg(precond=ssor)&iters=20",
		"A=random(21,kappa=50)&iters=20", "A=random(203,spectrum=[-1,2,5])&iters=5&run=cg(precond=jacobi)",
		"data=decay(rows=131)&run=lm&run=adam(gradient=batch(size=5))&iters=8", "data=classes&loss=logistic&run=gauss-newton",
	} {
		got, err := Solve(simd, parsed(t, link))
		for i, want := range solved(t, parsed(t, link)) {
			if err != nil || !slices.Equal(got[i].Iterates, want.Iterates) {
				t.Errorf("%s, %s: %v", link, want.Rule, err)
			}
		}
	}
}

func TestEveryStepReplays(t *testing.T) {
	for _, link := range []string{
		"A=poisson2d(9)&b=random&tol=1e-17&iters=200&run=exact&run=cg&run=cg(precond=ssor)", "A=1,2,0;3,4,1;5,7,0;1,1,1&iters=200&run=exact(residual=updated)",
		"data=decay&x0=-1,4&iters=200&run=lm&run=gauss-newton&run=sgd&run=accelerated(gradient=batch(decay=1,order=random))", "wiener=drift&iters=200",
	} {
		s := New(nil)
		if err := s.Set(parsed(t, link)); err != nil {
			t.Fatal(err)
		}
		for _, run := range s.Runs {
			run.Advance(math.MaxInt)
			if last := run.Step(run.Steps()); last.Taken || !slices.Equal(last.X, run.Outcome().Final) {
				t.Errorf("%s, %s: the last step is %+v", link, run.Rule().Text, last)
			}
			for k := run.Steps() - 1; k >= 0; k-- {
				step := run.Step(k)
				if !slices.Equal(step.Next, run.Iterate(k+1)) || step.Alpha != run.Alphas()[k] || math.Abs(step.Cost.Passes-run.Evals(k+1).Passes+run.Evals(k).Passes) > 1e-9 {
					t.Fatalf("%s, %s: step %d is %+v", link, run.Rule().Text, k, step)
				}
			}
		}
	}
}

func TestFaultsAreBlamedOnTheirKey(t *testing.T) {
	for link, want := range map[string]string{
		"A=1,2;3":                                       "A: Row 2 has 1 entries",
		"A=poisson2d(501)":                              "limit of 250,000 unknowns",
		"A=1,2;3,4&b=1,2,3":                             "b: b has 3 entries, but A has 2 rows",
		"A=1,2;3,4&x0=1":                                "x0: the start needs one coordinate for each unknown: 2, not 1",
		"A=1,2;3,4&run=cg(precond=ic0)":                 "runs[0]: Incomplete Cholesky needs",
		"A=2&run=cg(step=armijo,precond=jacobi)":        "need exact steps",
		"A=2&run=bfgs(step=exact(precond=jacobi))":      "share the setting precond",
		"A=poisson2d(40)&run=bfgs":                      "limit of 1,000 unknowns",
		"A=poisson2d(200)&run=lbfgs(memory=200)":        "limit on memory is 75",
		"A=2&run=lm":                                    "lm is only for fitting data",
		"run=cg(precond=jacobi)":                        "precond is only for a linear system",
		"run=adam(gradient=batch)":                      "batch is only for fitting data",
		"data=line&run=lms":                             "only for the Wiener filter",
		"data=line&run=sgd(batch=4)":                    "gradient=batch(size=8",
		"data=line&run=armijo(gradient=batch(decay=1))": "armijo has none",
		"data=line&x0=1,2,3":                            "a, b, not 3",
		"data=line(rows=200001)":                        "limits of 4 and 200,000",
		"data=line&params=a:1,b:2":                      "nothing to fit",
		"data=line&loss=logistic":                       "data: Row 1 has y =",
		"data=t,v%0A1,2%0A3,4":                          `target: there is no column "y" to fit: choose from t, v`,
		"data=t,y%0A1,2%0A3,4&model=a*x":                `model: the table has no column "x"`,
		"data=x,y%0A1,2%0A3,four%0A5,6":                 "data: Row 2 (line 3), column 2 (“y”): “four” is not a number",
		"wiener=saw":                                    "not one of sine, square, drift",
		"wiener=sine(taps=1.5)":                         "whole number",
	} {
		if _, err := Solve(nil, parsed(t, link)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", link, err, want)
		}
	}
}

func TestHeavy(t *testing.T) {
	for link, want := range map[string]bool{
		"": false, "A=3,2;2,6": false, "A=[[1,2],[3,4]]": false, "A=poisson2d(8)": false, "A=random(10,kappa=1e6)": false, "data=line(rows=1000)": false, "wiener=sine": false,
		"A=poisson2d(9)": true, "A=A = poisson1d(1e5)": true, "A=random(500)": true, "data=wave(rows=1e5)": true,
		"A=%25%25MatrixMarket matrix coordinate real general%0A9999 9999 1%0A1 1 1": true,
		"f=" + strings.Repeat("x^2+", 400) + "y":                                    false, "f=" + strings.Repeat("sin(x)+", 20) + "y": false, "x0=" + strings.Repeat("1,", 60) + "1": true,
		"f=" + strings.Repeat("sin(x)+", 60) + "y": true, "f=" + strings.Repeat("x^y+", 60) + "y": true, "f=" + strings.Repeat("x**1.5+", 60) + "y": true,
	} {
		if Heavy(parsed(t, link)) != want {
			t.Errorf("%s: want %t", link, want)
		}
	}
}

func TestAnEditKeepsWhatItCan(t *testing.T) {
	s := New(nil)
	set := func(link string) Problem {
		if err := s.Set(parsed(t, link)); err != nil {
			t.Fatal(err)
		}
		return s.Problem
	}
	system := set("A=3,2;2,6").(*System)
	if set("A=3,2;2,6&x0=1,1") != system || set("A=3,2;2,6&b=1,1").(*System).Matrix() != system.Matrix() {
		t.Error("the matrix was read again")
	}
	fit := set("data=decay&params=b:1").(*Fit)
	if set("data=decay&params=b:1,c:2") != fit || set("data=decay&params=b:2").(*Fit).Model != fit.Model || set("data=decay&model=a*x").(*Fit).Data != fit.Data {
		t.Error("the data were read again")
	}
}

// A run on many unknowns keeps few iterates, and finds the others again.
func TestALongRunReplaysItsIterates(t *testing.T) {
	sc := parsed(t, "A=poisson2d(230)&b=ones&run=cg&iters=90")
	s := New(nil)
	if err := s.Set(sc); err != nil {
		t.Fatal(err)
	}
	run := s.Runs[0]
	run.Advance(math.MaxInt)
	sc.Iters = 5
	want := solved(t, sc)[0].Final
	if _, stride := run.Path(); stride == 1 || !slices.Equal(run.Iterate(5), want) || !slices.Equal(run.Step(5).X, want) || !slices.Equal(run.Iterate(5), want) ||
		!slices.Equal(run.Step(4).Next, want) || !slices.Equal(run.Iterate(5), want) {
		t.Errorf("iterate 5 differs, with a stride of %d", stride)
	}
}
