package descent

import (
	"strings"
	"testing"
)

func TestOnlyAKinkIsCalledOne(t *testing.T) {
	const beale = "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2"
	for _, c := range []struct {
		rule, f string
		start   []float64
		kink    bool
	}{
		{"bfgs", beale, []float64{-1.99, 0.44}, false}, // It stalls a million along a valley, where y is still about 1.
		{"newton", "abs(x) + y^2", []float64{1, 2}, true},
		{"newton", "max(x - 1e6, 2(1e6 - x)) + y^2", []float64{1e6 + 0.3, 2}, true},
	} {
		run := solve(t, c.rule, problem(t, c.f, c.start...).until(1e-6, 5000))
		if run.Outcome().Status != Stalled || strings.Contains(run.Message(), "kink") != c.kink {
			t.Errorf("%s on %s: %s", c.rule, c.f, run.Message())
		}
	}
}
