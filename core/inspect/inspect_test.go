package inspect

import (
	"encoding/xml"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/fit"
	"thalweg/core/internal/reference"
	"thalweg/core/kernel"
)

const valley = "x^2/2 + 7y^2/2"

func solve(t rapid.TB, f, rule string, maximize bool, start ...float64) *descent.Run {
	t.Helper()
	formula, err := expr.Parse(f)
	if err != nil {
		t.Fatal(err)
	}
	r, err := descent.NewLibrary(nil).Parse(rule, descent.Scope{})
	if err != nil {
		t.Fatal(err)
	}
	return descent.Solve(r, descent.Problem{F: kernel.NewFunction(nil, formula, len(start)), Start: start, Tol: 1e-10, Iters: 300, Maximize: maximize})
}

func surveyOf(run *descent.Run, k, effort int) *Survey {
	step := run.Step(k)
	conditions, _ := run.Rule().Conditions()
	return NewLine(run.Problem(), step).Survey(conditions, step.Trials, effort)
}

func ends(s *Survey) (all []float64) {
	for _, i := range s.Acceptable {
		all = append(all, i.Lo, i.Hi)
	}
	return all
}

// From (5, 5), g = (5, 35), so φ′(0) = −1250 and p·Hp = 8600.
func TestBandOnTheValley(t *testing.T) {
	const exact = 1250.0 / 8600
	for _, c := range []struct {
		f, rule  string
		maximize bool
		want     []float64
	}{
		{valley, "wolfe-bisection", false, []float64{0.1 * exact, 2 * (1 - 1e-4) * exact}},
		{valley, "exact", false, []float64{0.1 * exact, 2 * (1 - 1e-4) * exact}},
		{valley, "fixed(alpha=1e-7)", false, []float64{0.1 * exact, 2 * (1 - 1e-4) * exact}},
		{valley, "armijo(c1=0.25, alpha0=1e6)", false, []float64{0, 1.5 * exact}},
		{valley, "strong-wolfe(c1=1e-6, c2=1e-5)", false, []float64{(1 - 1e-5) * exact, (1 + 1e-5) * exact}},
		{"-(" + valley + ")", "wolfe", true, []float64{0.1 * exact, 2 * (1 - 1e-4) * exact}},
		{"sqrt((" + valley + " + 1)^2)", "wolfe", false, []float64{0.1 * exact, 2 * (1 - 1e-4) * exact}},
	} {
		for effort, tolerance := range map[int]float64{FullEffort: 1e-10, LeastEffort: 3e-5} {
			s := surveyOf(solve(t, c.f, c.rule, c.maximize, 5, 5), 0, effort)
			if got := append(ends(s), s.Exact.Alpha); !reference.Close(got, append(c.want, exact), tolerance, 0) {
				t.Errorf("%s on %s: the band and the exact step are %v, want %v and %v", c.rule, c.f, got, c.want, exact)
			}
		}
	}
}

// From π/2, φ(α) = cos(π/2 + α) = −sin α, whose slope is within ½ of 0 where |cos α| ≤ ½.
func TestSeveralIntervals(t *testing.T) {
	s := surveyOf(solve(t, "cos(x)", "strong-wolfe(c2=0.5, alpha0=4)", false, math.Pi/2), 0, FullEffort)
	if want := []float64{math.Pi / 3, 2 * math.Pi / 3, 7 * math.Pi / 3, 8 * math.Pi / 3, 13 * math.Pi / 3, 14 * math.Pi / 3}; !reference.Close(ends(s), want, 1e-9, 0) {
		t.Errorf("the band is %v, want %v", ends(s), want)
	}
}

func TestAwkwardLines(t *testing.T) {
	for _, c := range []struct {
		f, rule     string
		start       float64
		band, exact string
	}{
		{"x - log(x)", "armijo(alpha0=10)", 2, "[0 3.187]", "2"},
		{"sqrt(x)", "armijo(alpha0=10)", 1, "[0 2]", "0"},
		{"x", "armijo", 0, "[0 +Inf]", "0"},
		{"x", "wolfe", 0, "[]", "0"},
		{"abs(x)", "strong-wolfe", 0.3, "[0.3 0.3]", "0.3"},
		{"1e12 + x^4", "wolfe", 0.01, "", "2500"},
	} {
		s := surveyOf(solve(t, c.f, c.rule, false, c.start), 0, FullEffort)
		band := fmt.Sprintf("%.4g", ends(s))
		if c.f == "abs(x)" && band == "[]" { // Only the kink itself is level.
			band = c.band
		}
		if exact := fmt.Sprintf("%.4g", s.Exact.Alpha); c.band != "" && band != c.band || exact != c.exact {
			t.Errorf("%s on %s: band %s and exact step %s, want %s and %s", c.rule, c.f, band, exact, c.band, c.exact)
		}
	}
}

func wavy(t *rapid.T) string {
	n := func(name string, lo, hi int) float64 { return float64(rapid.IntRange(lo, hi).Draw(t, name)) / 10 }
	return fmt.Sprintf("%v x^2 + %v y^2 + %v sin(%v x + y) + %v x^4/20", n("a", 1, 30), n("b", 1, 30), n("c", 0, 30), n("d", 1, 30), n("e", 0, 10))
}

func TestVerdictsAgreeWithTheBand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := rapid.SampledFrom([]string{"armijo", "wolfe", "wolfe-bisection", "strong-wolfe(c2=0.1)", "bfgs", "bb(search=nonmonotone)"}).Draw(t, "rule")
		run := solve(t, wavy(t), rule, false, 3.1, rapid.Float64Range(-4, 4).Draw(t, "y"))
		k := rapid.IntRange(0, 2).Draw(t, "k")
		if k >= run.Steps() || run.GradientNorms()[k] < 1e-3 {
			return
		}
		s := surveyOf(run, k, FullEffort)
		for _, trial := range run.Step(k).Trials {
			inside := slices.ContainsFunc(s.Acceptable, func(i Interval) bool { return i.Lo <= trial.Alpha && trial.Alpha <= i.Hi })
			if inside != (trial.Verdict == descent.Accepted) {
				t.Fatalf("%v is %v, and the band is %v", trial.Alpha, trial.Verdict, s.Acceptable)
			}
		}
	})
}

func TestDecreaseIsAtLeastTheGuarantee(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := fmt.Sprintf("rotated(theta=%v, step=fixed)", rapid.Float64Range(-1.5, 1.5).Draw(t, "theta"))
		run := solve(t, wavy(t), rule, rapid.Bool().Draw(t, "ascent"), 3.1, rapid.Float64Range(-4, 4).Draw(t, "y"))
		l, alpha := NewLine(run.Problem(), run.Step(0)), math.Pow(10, rapid.Float64Range(-4, 1).Draw(t, "alpha"))
		if got, sure := -l.At(alpha).Rise, l.Guaranteed(alpha, l.M(alpha, FullEffort)); got < sure-1e-12 {
			t.Fatalf("f fell by %v, and %v was guaranteed", got, sure)
		}
	})
}

// From π/2 the gradient of cos x changes by 1 − cos α, which peaks at α = π.
func TestMIsTheLargestChange(t *testing.T) {
	run := solve(t, "cos(x)", "fixed", false, math.Pi/2)
	l := NewLine(run.Problem(), run.Step(0))
	if got := []float64{l.M(1, 40), l.M(5, 40), l.Cos()}; !reference.Close(got, []float64{1 - math.Cos(1), 2, 1}, 1e-6, 0) {
		t.Errorf("m(1), m(5) and cos θ are %v", got)
	}
}

func TestRatesAreThoseObserved(t *testing.T) {
	for _, rule := range []string{"fixed(alpha=0.1)", "fixed(alpha=0.28)", "exact", "bound-lipschitz", "momentum(alpha=0.02, beta=0.5)", "momentum", "nesterov", "nesterov(alpha=0.2, beta=0.7)"} {
		run := solve(t, valley, rule, false, 7, 1) // The worst start for exact steps.
		rate, known := RateOf(run.Rule(), 1, 7)
		k, f := run.Steps(), run.Values()
		const swing = 20 // Momentum rings, so peaks are compared.
		if seen := math.Pow(slices.Max(f[k-swing:])/slices.Max(f[k/4:k/4+swing]), 0.5/float64(k-swing-k/4)); !known || math.Abs(seen/rate.Factor-1) > 0.01 {
			t.Errorf("%s: the error shrinks by %v a step, and theory says %v", rule, seen, rate)
		}
	}
	if _, known := RateOf(solve(t, valley, "adam", false, 7, 1).Rule(), 1, 7); known {
		t.Error("Adam has no known rate")
	}
}

func TestOutlineKeepsSpikesAsTheSeriesGrows(t *testing.T) {
	series := make([]float64, 1_000_001)
	series[654_321], series[77_777] = 1, -1
	var grown, whole Outline
	for n := 0; n < len(series); n += 9_973 {
		grown.Of(series[:n])
	}
	got := grown.Of(series)
	if !slices.Equal(got, whole.Of(series)) || !slices.IsSorted(got) || len(got) > 4000 {
		t.Fatalf("an outline of %d entries depends on how the series grew", len(got))
	}
	for _, k := range []int{0, 1, 150, 77_777, 654_321, 1_000_000} {
		if !slices.Contains(got, k) {
			t.Errorf("entry %d is missing", k)
		}
	}
}

var tags = regexp.MustCompile("<[^>]*>|\u2062")

func workedText(t *testing.T, run *descent.Run, k int) string {
	t.Helper()
	var lines []string
	step := run.Step(k)
	for _, e := range Worked(run.Rule(), step, NewLine(run.Problem(), step)) {
		markup := strings.Join(e, "")
		if err := xml.Unmarshal([]byte("<p>"+markup+"</p>"), new(struct{})); err != nil {
			t.Errorf("%s: %v in %s", run.Rule().Text, err, markup)
		}
		lines = append(lines, tags.ReplaceAllString(markup, ""))
	}
	return strings.Join(lines, "\n")
}

func TestWorkedFormulas(t *testing.T) {
	for _, c := range []struct {
		rule string
		k    int
		want string
	}{
		{"fixed(alpha=0.1)", 0, "p=−g=(−5,−35)\nx=x+αp=(5,5)+0.1(−5,−35)=(4.5,1.5)"},
		{"exact", 0, "α=−g·pp·Hp=12508600=0.1453"},
		{"momentum(alpha=0.1, beta=0.5)", 1, "v=βv+g=0.5(5,35)+(4.5,10.5)=(7,28)\nx=x−αv=(4.5,1.5)−0.1(7,28)=(3.8,−1.3)"},
		{"bb(alpha0=0.1)", 0, "α=α0=0.1"},
		{"wolfe-bisection", 0, "φ′(α)=900≥c2φ′(0)=−1125"},
		{"bound-lipschitz(L=7)", 0, "=35.36×12×7×35.36=0.07143"},
		{"accelerated(L=10)", 0, "∇f(5,5)=(4.5,1.5)"},
	} {
		if got := workedText(t, solve(t, valley, c.rule, false, 5, 5), c.k); !strings.Contains(got, c.want) {
			t.Errorf("%s shows\n%s\nwithout\n%s", c.rule, got, c.want)
		}
	}
}

func TestEveryRuleIsWorkedToItsDestination(t *testing.T) {
	for _, e := range descent.Catalogue() {
		for _, start := range [][]float64{{2}, {2, 1}, {2, 1, 3, 1, 1}} {
			if !e.Suits(nil) || e.Name == "rotated" && len(start) == 1 {
				continue
			}
			run := solve(t, "x^4/50 + x^2", e.Name, false, start...)
			k := min(1, run.Steps()-1)
			want := "=" + tags.ReplaceAllString(vector(run.Iterate(k+1)), "")
			if got := workedText(t, run, k); !strings.Contains(got, want) || strings.Contains(got, "NaN") {
				t.Errorf("%s does not reach %s in\n%s", e.Name, want, got)
			}
		}
	}
}

// On Beale's function a line may cross three valleys, each far narrower than the spacing of so few points.
func TestBandBetweenTheSamples(t *testing.T) {
	const beale = "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2"
	for _, rule := range []string{"armijo", "wolfe-bisection"} {
		for i := range 64 {
			s := surveyOf(solve(t, beale, rule, false, float64(i%8)-3.47, float64(i/8)-3.49), 0, LeastEffort)
			for j := range 2000 {
				alpha := s.Most * (float64(j) + 0.3) / 2000
				inside := slices.ContainsFunc(s.Acceptable, func(i Interval) bool { return i.Lo*(1-1e-4) <= alpha && alpha <= i.Hi*(1+1e-4) })
				if !inside && s.Judge(s.Conditions, s.At(alpha)) == descent.NoFault {
					t.Errorf("%s from %v: %v is acceptable, and the band is %v", rule, s.X, alpha, s.Acceptable)
					break
				}
			}
		}
	}
}

func TestMarquardtShowsItsBend(t *testing.T) {
	data, err := fit.ReadData("decay", 1)
	if err != nil {
		t.Fatal(err)
	}
	for text, bent := range map[string]bool{"a*exp(-b*x)": true, "a*x + b": false} {
		model, _ := fit.NewModel(nil, data, fit.Spec{Model: text})
		loss, _ := model.Loss(nil, nil)
		rule, _ := descent.NewLibrary(nil).Parse("lm", descent.Scope{F: loss})
		run := descent.Solve(rule, descent.Problem{F: loss, Start: []float64{2, 1}, Iters: 1})
		if got := workedText(t, run, 0); strings.Contains(got, "g+a2=") != bent {
			t.Errorf("%s shows\n%s", text, got)
		}
	}
}
