package atlas

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"thalweg/core/descent"
	"thalweg/core/field"
)

func TestCensus(t *testing.T) {
	for link, want := range map[string][3]int{ // Minima, saddles and maxima within ±5.
		"f=" + himmelblau:                       {4, 4, 1},
		"f=100(y-x^2)^2+(1-x)^2":                {1, 0, 0},
		"f=cos(x)+cos(y)":                       {4, 4, 1},
		"f=x^3-3x*y^2":                          {0, 1, 0},
		"f=x^4+y^4":                             {1, 0, 0},
		"f=x+y^2":                               {0, 0, 0},
		"f=exp(-x^2-y^2)":                       {0, 0, 1},
		"f=exp(x)+y^2":                          {0, 0, 0},
		"f=0x+0y":                               {0, 0, 0},
		"f=x-log(x)+y^2":                        {1, 0, 0},
		"f=x^4-2x^2":                            {2, 0, 1},
		"f=1e-12(x^2+y^2)+1e-13x*y":             {1, 0, 0},
		"f=(4-2.1x^2+x^4/3)x^2+x*y+(4y^2-4)y^2": {6, 7, 2},
	} {
		st := open(t, link)
		c := NewCensus(st.Problem.Objective(), field.Around(0, 0, 10, 10), st.Problem.Cost())
		for !c.Advance(time.Time{}) {
		}
		var got [3]int
		for _, p := range c.Points {
			got[slices.Index([]descent.Status{descent.Minimum, descent.Saddle, descent.Maximum}, p.Kind)]++
		}
		if got != want {
			t.Errorf("%s has %v minima, saddles and maxima, want %v: %v", link, got, want, c.Points)
		}
	}
}

func tune(t *testing.T, link string, x, y Axis) Case {
	t.Helper()
	tuner := NewTuner(NewPress(nil).Sheet(open(t, link), 0, Plan{X: x, Y: y, Detail: Scores}))
	for done := false; !done; {
		done, _ = tuner.Advance(nil, time.Time{})
	}
	return tuner.Best
}

func TestTuneFindsWhatTheoryDoes(t *testing.T) {
	alpha, none := Axis{Min: 0.003, Max: 0.6, N: 40, Log: true, Setting: "alpha"}, Axis{N: 1}
	// 2/(L + μ) is 0.25, and takes 93 steps. The start leans towards the steep axis, so the best is a little less.
	if best := tune(t, "run=fixed", alpha, none); best.End != Converged || best.Steps > 93 || math.Abs(best.Values[0]-0.25) > 0.005 {
		t.Errorf("the best fixed step is %+v", best)
	}
	// Polyak's optimum is α = 0.301 and β = 0.204.
	if best := tune(t, "run=momentum", Axis{Min: 0.01, Max: 0.6, N: 24, Log: true, Setting: "alpha"}, Axis{Max: 1, N: 16, Setting: "beta"}); best.Steps > 36 ||
		math.Abs(best.Values[0]-0.301) > 0.05 || math.Abs(best.Values[1]-0.204) > 0.05 {
		t.Errorf("the best momentum is %+v", best)
	}
	if best := tune(t, "run=fixed&iters=20", alpha, none); best.End != OutOfSteps || math.Abs(best.Values[0]-0.25) > 0.02 {
		t.Errorf("where nothing converges, the lowest end is %+v", best)
	}
	if best := tune(t, "f=log(x)&x0=-1&run=fixed", alpha, none); best.End != Pending {
		t.Errorf("where nothing has a value, the best is %+v", best)
	}
}

// On x³/3 − x a fixed step is the logistic map with r = 1 + 2α, whose period doubles at r = 3, 1 + √6 and 3.544.
func TestOrbitDoublesItsPeriod(t *testing.T) {
	st := open(t, "f=x^3/3-x&x0=0.5&run=fixed")
	for alpha, want := range map[float64]int{0.9: 1, 1.1: 2, 1.25: 4, 1.28: 8, 2: 0} {
		o := NewPress(nil).Orbit(st, 0, Axis{Min: alpha - 0.01, Max: alpha + 0.01, N: 1, Setting: "alpha"}, 0)
		for !o.Advance(time.Time{}) {
		}
		places := map[string]bool{}
		for _, x := range o.Tails[0] {
			places[fmt.Sprintf("%.5f", x)] = true
		}
		if len(places) != want {
			t.Errorf("α = %v visits %d places, want %d", alpha, len(places), want)
		}
	}
	if c, atOptimum := Hollow(st.Runs[0].Problem(), 100); !atOptimum || math.Abs(c.L()-2) > 1e-6 {
		t.Errorf("the curvature at the minimum is %v", c)
	}
}
