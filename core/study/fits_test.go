package study

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
	"thalweg/core/internal/reference"
	"thalweg/core/scene"
)

type regression struct {
	File, Model string
	Starts      [][]float64
	Certified   []float64
	Deviations  []float64 `json:"certified_sd"`
	RSS         float64   `json:"certified_rss"`
}

func (want regression) check(t *testing.T, rules ...string) {
	sc := parsed(t, "data=line")
	sc.Data, sc.Model, sc.Runs = reference.File(t, want.File), want.Model, rules
	for _, sc.Tol = range []float64{sc.Tol, 1e-6, 0} {
		for _, sc.X0 = range want.Starts {
			s := New(nil)
			if err := s.Set(sc); err != nil {
				t.Fatal(err)
			}
			loss := s.Problem.(*Fit)
			for _, run := range s.Runs {
				run.Advance(math.MaxInt)
				o := run.Outcome()
				if o.Status != descent.Converged || o.Plateau || !reference.Close(o.Final, want.Certified, 1e-6, 0) {
					t.Errorf("%s from %v to %g: want %v, got %v: %s", run.Rule().Text, sc.X0, sc.Tol, want.Certified, o.Final, run.Message())
				} else if rss := o.Value * float64(loss.Samples()); want.RSS > 1e-20 && // A smaller one is all rounding.
					(math.Abs(rss-want.RSS) > 1e-6*want.RSS || !reference.Close(loss.Deviations(o.Final), want.Deviations, 1e-4, 0)) {
					t.Errorf("the sum of squares is %g, and the standard errors %v", rss, loss.Deviations(o.Final))
				}
			}
		}
	}
}

func TestReferenceRegressions(t *testing.T) {
	for _, want := range reference.Load[struct{ Regressions []regression }](t, "files").Regressions {
		t.Run(want.File, func(t *testing.T) { want.check(t, "lm", "gauss-newton") })
	}
}

var (
	nistModel     = regexp.MustCompile(`(?s)(?:y|log\[y\]) +=.*?\+ +e\s*\n`)
	nistParameter = regexp.MustCompile(`(?m)^ +b\d+ += +(\S+) +(\S+) +(\S+) +(\S+)\s*$|Residual Sum of Squares: +(\S+)`)
)

// Each file is read as published, and so is the model in its header.
func TestNISTNonlinearSets(t *testing.T) {
	for name := range strings.FieldsSeq(`Misra1a Chwirut2 Chwirut1 Lanczos3 Gauss1 Gauss2 DanWood Misra1b Kirby2 Hahn1 Nelson MGH17 Lanczos1 Lanczos2
		Gauss3 Misra1c Misra1d Roszman1 ENSO MGH09 Thurber BoxBOD Rat42 MGH10 Eckerle4 Rat43 Bennett5`) {
		t.Run(name, func(t *testing.T) {
			want := regression{File: "nist/" + name + ".dat", Starts: make([][]float64, 2)}
			text := reference.File(t, want.File)
			_, header, _ := strings.Cut(text, "\nModel:")
			want.Model = strings.TrimSpace(nistModel.FindString(header))
			for _, m := range nistParameter.FindAllStringSubmatch(text, -1) {
				number := func(i int) float64 { v, _ := strconv.ParseFloat(m[i], 64); return v }
				if want.RSS = number(5); m[5] == "" {
					want.Starts[0], want.Starts[1] = append(want.Starts[0], number(1)), append(want.Starts[1], number(2))
					want.Certified, want.Deviations = append(want.Certified, number(3)), append(want.Deviations, number(4))
				}
			}
			want.check(t, "lm")
		})
	}
}

func TestNISTLinearSets(t *testing.T) {
	parameter := regexp.MustCompile(`(?m)^ +B\d+ +(\S+) +\S+\s*$`)
	for _, name := range []string{"Pontius", "Longley", "Wampler1", "Wampler2", "Wampler3", "Wampler4", "Filip"} {
		t.Run(name, func(t *testing.T) {
			want := regression{File: "nist/" + name + ".dat", Model: "B0"}
			for i, m := range parameter.FindAllStringSubmatch(reference.File(t, want.File), -1) {
				v, _ := strconv.ParseFloat(m[1], 64)
				switch want.Certified = append(want.Certified, v); {
				case i > 0 && name == "Longley":
					want.Model += " + B" + strconv.Itoa(i) + "*x" + strconv.Itoa(i)
				case i > 0:
					want.Model += " + B" + strconv.Itoa(i) + "*x^" + strconv.Itoa(i)
				}
			}
			want.Starts = [][]float64{make([]float64, len(want.Certified))}
			want.check(t, "lm")
		})
	}
}

func TestEachRecurrenceDescendsOnBatches(t *testing.T) {
	for _, problem := range []string{"data=line(rows=100)", "data=classes(rows=100)&loss=logistic"} {
		best := solved(t, parsed(t, problem+"&run=lm"))[0]
		for _, rule := range []string{"fixed(alpha=0.2,", "decay(alpha=0.3,power=0.1,", "momentum(", "nesterov(", "adagrad(", "rmsprop(", "adam(", "adamw(decay=0.001,", "accelerated(L=100,", "mine("} {
			link := problem + "&rule=mine:alpha=0.2; x=x-alpha g&x0=-1,2&iters=1000&run=" + rule + "gradient=batch(size=10,decay=0.05))"
			r := solved(t, parsed(t, link))[0]
			if r.Value > 1.1*best.Value || r.Value < best.Value || math.Abs(r.Evals.Passes-100) > 0.11 {
				t.Errorf("%s: %s, against %g, in %g passes", link, r.Message, best.Value, r.Evals.Passes)
			}
			if again, other := solved(t, parsed(t, link))[0], solved(t, parsed(t, link+"&seed=2"))[0]; !slices.Equal(again.Final, r.Final) || slices.Equal(other.Final, r.Final) {
				t.Errorf("%s: the seed does not decide the run", link)
			}
		}
	}
}

func TestBatchesByHand(t *testing.T) {
	sc := parsed(t, "data=x,y%0A1,2%0A2,3%0A3,7&model=a*x&x0=0&iters=3&run=sgd(alpha=0.1,gradient=batch(size=2,order=given,decay=1))")
	// The gradients are −8 (rows 1 and 2), then 6(2.4 − 7) (row 3), then 5a − 8; α is 0.1, 0.1/1.5 and 0.1/2.
	r := solved(t, sc)[0]
	if !reference.Close(r.Iterates, []float64{0, 0.8, 2.64, 2.38}, 1e-14, 0) || !reference.Close(r.Alphas, []float64{0.1, 0.1 / 1.5, 0.05}, 1e-14, 0) {
		t.Errorf("%v, %v", r.Iterates, r.Alphas)
	}
	whole := solved(t, parsed(t, "data=wave&iters=30&run=adam&run=adam(gradient=batch(size=1000))"))
	if !reference.Close(whole[1].Final, whole[0].Final, 1e-11, 0) {
		t.Errorf("a batch of all the rows gives %v, not %v", whole[1].Final, whole[0].Final)
	}
}

func TestAShuffledPassSeesEachRowOnce(t *testing.T) {
	s := New(nil)
	if err := s.Set(parsed(t, "data=line(rows=23)&run=sgd(gradient=batch(size=5))")); err != nil {
		t.Fatal(err)
	}
	batches := descent.NewBatcher(s.Runs[0].Rule(), s.Runs[0].Problem())
	var passes [2][]int32
	for k := range 10 {
		passes[k/5] = append(passes[k/5], batches.Rows(k)...)
	}
	for _, rows := range passes {
		if sorted := slices.Compact(slices.Sorted(slices.Values(rows))); len(rows) != 23 || len(sorted) != 23 || sorted[22] != 22 || slices.Equal(passes[0], passes[1]) {
			t.Errorf("the passes are %v", passes)
		}
	}
}

func TestLogisticRegressionByHand(t *testing.T) {
	// One of four is in class 1 at x = 0, and three of four at x = 1: the log-odds are −log 3 and log 3.
	sc := parsed(t, "data=line&loss=logistic&x0=0,0&run=lm&run=gauss-newton&run=newton&run=bfgs")
	for _, sc.Data = range []string{"0 0\n0 0\n0 0\n0 1\n1 0\n1 1\n1 1\n1 1", "0 -1\n0 -1\n0 -1\n0 1\n1 -1\n1 1\n1 1\n1 1"} {
		for _, r := range solved(t, sc) {
			if r.Status != descent.Converged || !reference.Close(append(r.Final, r.Value), []float64{2 * math.Log(3), -math.Log(3), math.Log(4) - 0.75*math.Log(3)}, 1e-6, 0) {
				t.Errorf("%s: %s", r.Rule, r.Message)
			}
		}
	}
	sc.Data = "0 0\n1 0\n2 1\n3 1"
	for _, r := range solved(t, sc) {
		if !r.Plateau || r.Value > 1e-6 {
			t.Errorf("classes that a line separates have no best fit, but %s gives: %s", r.Rule, r.Message)
		}
	}
}

func TestAwkwardFitsEndTruthfully(t *testing.T) {
	for link, want := range map[string]float64{ // The least loss.
		"data=1,2%0A2,4%0A3,6&model=a*b*x":               0,
		"data=1,2%0A2,4%0A3,6&model=a*x+b*x+0c&x0=0,0,1": 0,
		"data=1,2%0A2,4&model=a+b*x+c*x^2":               0,
		"data=1,1e-12%0A2,3e-12%0A3,5e-12&x0=0,0":        0,
		"data=0,0%0A1,1%0A4,2&model=a*x^b":               0,
		"data=1,1%0A1,3&model=a*exp(b*x)":                1,
		"data=1,0%0A2,1%0A4,2&model=a*log(x/b)&x0=1,10":  0,
	} {
		for _, r := range solved(t, parsed(t, link+"&run=lm&run=gauss-newton")) {
			if r.Status != descent.Converged || math.Abs(r.Value-want) > 1e-14 || r.Steps == 0 {
				t.Errorf("%s, %s: %s", link, r.Rule, r.Message)
			}
		}
	}
}

func TestLMSIsTheTextbookRecurrence(t *testing.T) {
	for form, gain := range map[string]float64{"half": 0.01, "double": 0.02} {
		s := New(nil)
		if err := s.Set(parsed(t, "wiener=drift(taps=3,samples=400)&iters=900&run=lms(alpha=0.01)&run=cg&form="+form)); err != nil {
			t.Fatal(err)
		}
		filter, w := s.Problem.(*System).Filter, make([]float64, 3)
		inputs := func(n int) []float64 {
			return []float64{filter.Heard[n%400], filter.Heard[(n+399)%400], filter.Heard[(n+398)%400]}
		}
		for n := range 900 {
			floats.AddScaled(w, gain*(filter.Wanted[n%400]-floats.Dot(w, inputs(n))), inputs(n))
		}
		square := 0.0
		for n, d := range filter.Wanted {
			square += math.Pow(d-floats.Dot(w, inputs(n)), 2) / 400
		}
		results := solved(t, s.Scene)
		if lms := results[0]; !reference.Close(append(lms.Final, filter.MeanSquare(lms.Value)), append(w, square), 1e-11, 0) || results[1].Value > lms.Value || results[1].Steps > 3 {
			t.Errorf("%s: want %v and %g, got %s", form, w, square, lms.Message)
		}
	}
}

func TestTheWienerFilterOfASineInNoise(t *testing.T) {
	// In theory R has 1 + σ² and cos ω, and p is (1, cos ω).
	c, d := math.Cos(2*math.Pi/20), 1.25
	want := []float64{(d - c*c) / (d*d - c*c), c * (d - 1) / (d*d - c*c)}
	if r := solved(t, parsed(t, "wiener=sine(samples=20000)&run=cg"))[0]; !reference.Close(r.Final, want, 0, 0.02) {
		t.Errorf("want %v: %s", want, r.Message)
	}
}

func TestSurfacesAreTheObjective(t *testing.T) {
	for _, link := range []string{
		"A=3,2;2,6", "A=5", "A=1,2,0;3,4,1", "wiener=square(taps=4)", "data=line", "data=decay", "data=decay&model=b*exp(-a*x)", "data=decay&params=a:3",
		"data=wave&model=sin(a*x+b)", "data=wave&model=a*sin(b*x)+c", "data=classes&loss=logistic",
	} {
		s := New(nil)
		if err := s.Set(parsed(t, link)); err != nil {
			t.Fatal(err)
		}
		plane := coordinatePlane(s.Dim(), [2]int{0, 1})
		plane.Origin = plane.Moved(slices.Repeat([]float64{0.5}, s.Dim()), 0, 0)
		surface, xs, row, points := s.Problem.Surface(plane), []float64{-1, 0.5, 3}, make([]float64, 3), make([]float64, 3)
		rows := surface.Rows(xs)
		for _, y := range []float64{2, -0.5} {
			rows(y, row)
			surface.Points(xs, []float64{y, y, y}, points)
			for i, x := range xs {
				if want := s.Problem.Objective().Value(plane.Moved(plane.Origin, x, y)); !reference.Close([]float64{row[i], points[i]}, []float64{want, want}, 1e-11, 1e-12) {
					t.Errorf("%s at (%g, %g): %g and %g, not %g", link, x, y, row[i], points[i], want)
				}
			}
		}
	}
}

func TestKindsHaveDefaultsThatWork(t *testing.T) {
	for _, json := range []string{`{"A": [[4, 1], [1, 3]], "b": [[1], [2]]}`, `{"A": "poisson2d(20)"}`, `{"data": "1 2\n2 4.1\n3 5.9"}`, `{"data": "wave", "x0": [1, 2]}`} {
		sc, err := scene.ParseJSON([]byte(json))
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range solved(t, sc) {
			if r.Status != descent.Converged {
				t.Errorf("%s, %s: %s", json, r.Rule, r.Message)
			}
		}
	}
}
