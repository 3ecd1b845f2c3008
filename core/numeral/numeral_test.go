package numeral

import (
	"math"
	"testing"

	"thalweg/core/say"
)

func TestWriting(t *testing.T) {
	above, limit := Apart(0.2858, 2.0/7)
	for _, c := range [][2]string{
		{Short(2.0 / 7), "0.286"},
		{Short(-12.5), "−12.5"},
		{Short(1.6219e-11), "1.62×10⁻¹¹"},
		{Short(1e-10), "10⁻¹⁰"},
		{Short(68903.2), "68903"},
		{Short(999999.9), "10⁶"},
		{Short(0.99996), "1"},
		{Short(math.Copysign(0, -1)), "0"},
		{Short(math.Inf(-1)), "−∞"},
		{Short(math.NaN()), "undefined"},
		{above + " " + limit, "0.2858 0.2857"},
		{Count(1000000), "1,000,000"},
		{Count(999), "999"},
		{Count(math.MinInt64), "−9,223,372,036,854,775,808"},
		{Point([]float64{1, -2, 3, 4, 5}, 3), "(1, −2, 3, 4, …)"},
		{Point([]float64{0.5}, 3), "0.5"},
		{Exact(1e-6), "1e-6"},
		{Exact(1e21), "1e21"},
		{Exact(250000), "250000"},
		{Exact(Round(0.123456, 2)), "0.12"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestOnlyExactIsTheSameInEveryLanguage(t *testing.T) {
	defer say.Use(say.English)
	for lang, want := range map[string]string{
		"fr": "(0,5\u202f; −1,2×10⁻⁹) 1\u202f200 0.5",
		"sv": "(0,5; −1,2×10⁻⁹) 1\u00a0200 0.5",
	} {
		if say.Use(lang); Point([]float64{0.5, -1.2e-9}, 3)+" "+Count(1200)+" "+Exact(0.5) != want {
			t.Errorf("in %s: %s, %s and %s", lang, Point([]float64{0.5, -1.2e-9}, 3), Count(1200), Exact(0.5))
		}
	}
}
