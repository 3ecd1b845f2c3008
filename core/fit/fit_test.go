package fit

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/diff/fd"

	"thalweg/core/descent"
	"thalweg/core/internal/reference"
)

func newLoss(text string, spec Spec) (*Loss, error) {
	data, err := ReadData(text, 1)
	if err != nil {
		return nil, err
	}
	model, err := NewModel(nil, data, spec)
	if err != nil {
		return nil, err
	}
	return model.Loss(nil, nil)
}

func mustLoss(t *testing.T, text string, spec Spec) *Loss {
	t.Helper()
	l, err := newLoss(text, spec)
	if err != nil {
		t.Fatalf("%q, %+v: %v", text, spec, err)
	}
	return l
}

func TestTablesAsPeopleHaveThem(t *testing.T) {
	for _, text := range []string{
		"x,y\n1.5,-2\n3,4000.25\n5,6", "x;y\r\n1,5;-2\r\n3;4000,25\r\n5;6\r\n", "x\ty\n1,5\t−2\n\n\n3\t4 000,25\n5\t6\n\n", "  1.5  -2\n  3  4000.25\n  5  6",
		"\ufeff\"X\",\"Y\"\n\"1,5\",\"-2\"\n\"3\",\"4000,25\"\n\"5\",\"6\"", "Lab 3: springs\nMeasured 2024-03-01\n\nx,y\n1.5,-2\n,\n3,4000.25\n5,6", "# x y\n1.5 -2\n3 4.00025E3\n5 6",
		"y,name,x\n-2,a,1.5\n\"4,000.25\",\"b, c\",3\n6,,5", "x (m),y [N]\n1.5,-2\n3,4000.25\n5,6\nTotal,4004.25", "x,y\nm,kg\n1.5,-2\n3,4000.25\n5,6", "sep=;\nx;y;\n1,5;-2;\n3;4.000,25;\n5;6;",
		"| x | y |\n|---|---|\n| 1.5 | -2 |\n| 3 | 4000.25 |\n| 5 | 6 |", ",x,y\n0,1.5,-2\n1,3,4000.25\n2,5,6", "1,5 -2\n3 4000,25\n5 6", "x, y\r1.5, -2\r3, 4000.25\r5, 6",
	} {
		if l, err := newLoss(text, Spec{Model: "a*x + b"}); err != nil || !slices.Equal(l.X[0], []float64{1.5, 3, 5}) || !slices.Equal(l.Y, []float64{-2, 4000.25, 6}) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

func TestNoRowIsDroppedSilently(t *testing.T) {
	for text, want := range map[string]string{
		"x,y\n1,2\n3,\n5,6":                          "Row 2 (line 3), column 2 (“y”) is empty",
		"x,y\n1,NA\n3,4\n5,6":                        "Row 1 (line 2), column 2 (“y”): “NA”",
		"x,y\n1,2\n3,4\n5,6O":                        "Row 3 (line 4), column 2",
		"x,y\n1,2\n3,4\nfive,6":                      "Row 3 (line 4), column 1",
		"x,y\nl,2\n3,4\n5,6":                         "Row 1 (line 2), column 1",
		"x,y\n1,2\noops\n5,6":                        "Row 2 (line 3) has 1 cells",
		"x y\n1 2\n3\n5 6":                           "Row 2 (line 3) has 1 cells",
		"x,y\n1,2\n3,4,5\n5,6":                       "Row 2 (line 3) has 3 cells",
		"x,y\n1,2\n#N/A,4\n5,6":                      "Row 2 (line 3), column 1",
		"x,y\n1,2\n3,1e999":                          "too large",
		"x,y\n1,5,2,5\n3,5,4,5":                      "decimal commas",
		"x\ty\n1,234\t2\n5,678\t6":                   "ambiguous",
		"x,y\n":                                      "No row of numbers",
		"PK\x03\x04\x00\x00\x00\x00":                 "not plain text",
		"x,y\n" + strings.Repeat("1,2\n", MaxRows+1): "limit of 200,000 rows",
		strings.Repeat("1,", MaxColumns+5) + "1":     "limit of 1,000 columns",
	} {
		if _, err := newLoss(text, Spec{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
	l := mustLoss(t, "x,y\n1,2\n# 2,3\n3,4\nSource: my notes", Spec{})
	if notes := strings.Join(l.Data.Notes, " "); len(l.Y) != 2 || !strings.Contains(notes, "2 lines") || !strings.Contains(notes, "line 3") {
		t.Errorf("%d rows: %s", len(l.Y), notes)
	}
}

func TestNamesInAModel(t *testing.T) {
	const table = "x,Time (s),sepal length,x2,débit,y\n2,3,5,7,11,13"
	for model, want := range map[string]struct {
		unknowns string
		value    float64 // With the unknowns at 1, 2, 3…
	}{
		"":                              {"a b", 4},
		"ax + b":                        {"a b", 4},
		"b10 x + b2x + b_1":             {"b_1 b2 b10", 11},
		"Vmax*x/(Km + x)":               {"Km Vmax", 4.0 / 3},
		"slope*Time + intercept":        {"intercept slope", 7},
		"A*exp(-time/tau)":              {"A tau", math.Exp(-1.5)},
		"a*sepal_length + w*x2 + débit": {"a w", 30},
		"y ~ a*np.sin(pi*x/4) + x*e^b":  {"a b", 1 + 2*math.Exp(2)},
		"y = b1*x**2 + e":               {"b1", 4},
		"a + b*x + c*x^2 + d*x^3 + e*x": {"a b c d e", 59},
		"k = 2; k*a*sqrt(2X)":           {"a", 4},
		"θ_0 + θ_1 x":                   {"theta_0 theta_1", 5},
		"c":                             {"c", 1},
	} {
		l, err := newLoss(table, Spec{Model: model})
		if err != nil {
			t.Errorf("%s: %v", model, err)
			continue
		}
		got := l.Predict([]float64{1, 2, 3, 4, 5}[:min(5, l.Dim())], l.X, 1)
		if strings.Join(l.Unknowns, " ") != want.unknowns || !reference.Close(got, []float64{want.value}, 1e-14, 0) {
			t.Errorf("%s: %v in %v", model, got, l.Unknowns)
		}
	}
	for model, want := range map[string]string{
		"2x": "no unknown", "a + b": "uses no column", "a*y": "is the column that is fitted", "a*sepal_lenght": `no column "sepal_lenght" (column 3)`, "y = a*sinn(x)": `"sinn" (column 7)`,
		"débit = a*)": "column 11",
	} {
		if _, err := newLoss(table, Spec{Model: model}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", model, err, want)
		}
	}
	for _, spec := range []Spec{{Model: "a*y", Target: "log(x2)"}, {Model: "log(x2) = a*y"}} {
		if l := mustLoss(t, table, spec); !reference.Close(l.Y, []float64{math.Log(7)}, 1e-15, 0) {
			t.Errorf("%+v fits %v", spec, l.Y)
		}
	}
}

// The rows are more than a chunk, and no multiple of one.
func TestTheLossAndItsDerivatives(t *testing.T) {
	for _, logistic := range []bool{false, true} {
		l := mustLoss(t, "classes(rows=301)", Spec{Model: "a*sin(b*x) + c", Logistic: logistic})
		byHand := func(w []float64) (sum float64) {
			for i, y := range l.Y {
				z := w[0]*math.Sin(w[1]*l.X[0][i]) + w[2]
				if logistic {
					sum += math.Log(1+math.Exp(z)) - y*z
				} else {
					sum += (z - y) * (z - y)
				}
			}
			return sum / 301
		}
		for _, w := range [][]float64{{0.7, -1.3, 0.2}, {0, 0, 0}} {
			g, hv, upper, c, pulled := make([]float64, 3), make([]float64, 3), make([]float64, 9), make([]float64, 3), make([]float64, 3)
			f, central := l.Gradient(w, g), &fd.Settings{Formula: fd.Central, Step: 1e-4}
			l.HessVec(w, []float64{0, 1, 0}, hv)
			l.Linearise(w, upper, c)
			for i, r := range upper {
				pulled[i%3] += r * c[i/3]
			}
			slope := func(w []float64) float64 { return fd.Gradient(nil, byHand, w, central)[1] }
			if !reference.Close([]float64{f, l.Value(w)}, []float64{byHand(w), byHand(w)}, 1e-13, 0) || !reference.Close(g, fd.Gradient(nil, byHand, w, central), 0, 1e-7) ||
				!reference.Close(hv, fd.Gradient(nil, slope, w, central), 0, 1e-6) || !reference.Close(pulled, g, 0, 1e-14) {
				t.Errorf("logistic %t at %v: %g, %v, %v, %v", logistic, w, f, g, hv, pulled)
			}
		}
	}
	if f := mustLoss(t, "1 0\n-1 0", Spec{Logistic: true}).Value([]float64{5000, 0}); f != 2500 {
		t.Errorf("a confident mistake costs %g", f)
	}
}

func TestAnInterpolatedPictureIsTrue(t *testing.T) {
	for _, spec := range []Spec{{Model: "a*x + b", Logistic: true}, {Model: "sin(a*x + b)"}} {
		l := mustLoss(t, "classes(rows=500)", spec)
		xs, out := make([]float64, 301), make([]float64, 301)
		for i := range xs {
			xs[i] = -2 + float64(i)/75
		}
		row := l.Surface([]float64{0, 0}, []float64{1, 0}, []float64{0, 1}).Rows(xs)
		for j := range 40 {
			y := 1 - float64(j)/75
			row(y, out)
			for i := j % 7; i < len(xs); i += 21 {
				if want := l.Value([]float64{xs[i], y}); math.Abs(out[i]-want) > 1e-3*want {
					t.Fatalf("%s at (%g, %g): %g, not %g", spec.Model, xs[i], y, out[i], want)
				}
			}
		}
	}
}

func FuzzFit(f *testing.F) {
	f.Add("x,y\n1.5,-2\n3,4", "a*x + b")
	f.Add("title\nt (s);\"v\nw\"\n1,5;2\n;\n3;1.234\nTotal;3", "log(v_w) = Vmax t/(k + t) + e")
	f.Add("  a b\n0 1 2\n1 3 4", "")
	f.Add("wave(rows=9)", "a sin(b x)")
	f.Fuzz(func(t *testing.T, text, model string) {
		if Large(text) {
			t.Skip()
		}
		l, err := newLoss(text, Spec{Model: model})
		if err != nil {
			return
		}
		for _, column := range l.rows {
			if len(column) != l.Data.Rows || len(column) == 0 || slices.ContainsFunc(column, func(v float64) bool { return v-v != 0 }) {
				t.Fatalf("%v", l.rows)
			}
		}
		l.Gradient(make([]float64, l.Dim()), make([]float64, l.Dim()))
	})
}

// By symmetry b stays 0, and a goes to the mean of y. There J has full rank, and
// ∂²f/∂b² = (2/3)Σx²(1 + 2(a − y)) = (4/3)(1 − 2·outer/3), with y = outer at x = ±1.
func TestGaussNewtonTellsASaddleFromAMinimum(t *testing.T) {
	for outer, want := range map[string]descent.Status{"1": descent.Converged, "2": descent.Saddle} {
		l := mustLoss(t, "x,y\n-1,"+outer+"\n0,0\n1,"+outer, Spec{Model: "a + b*x + b^2*x^2"})
		for _, text := range []string{"lm", "gauss-newton"} {
			rule, err := descent.NewLibrary(nil).Parse(text, descent.Scope{F: l})
			if err != nil {
				t.Fatal(err)
			}
			if run := descent.Solve(rule, descent.Problem{F: l, Start: []float64{0, 0}, Tol: 1e-8, Iters: 100}); run.Outcome().Status != want {
				t.Errorf("%s with y = %s: %s", text, outer, run.Message())
			}
		}
	}
}

// L is 2, so α begins above 2/L and soon falls below it.
func TestADecayingStepIsNotSaidToDiverge(t *testing.T) {
	l := mustLoss(t, "x,y\n1,1\n1,3", Spec{Model: "a*x"})
	for decay, diverges := range map[string]bool{"0": true, "0.5": false} {
		rule, err := descent.NewLibrary(nil).Parse("sgd(alpha=1.2, gradient=batch(size=2, decay="+decay+"))", descent.Scope{F: l})
		if err != nil {
			t.Fatal(err)
		}
		if said := descent.Solve(rule, descent.Problem{F: l, Start: []float64{0}, Iters: 3}).Message(); strings.Contains(said, "will diverge") != diverges {
			t.Errorf("with decay=%s: %s", decay, said)
		}
	}
}
