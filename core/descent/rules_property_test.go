package descent

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"thalweg/core/dense"
)

// A wave is ax² + by² + c·sin(dx + y) + ex⁴, which the tests evaluate without the product's help.
type wave struct{ a, b, c, d, e float64 }

func drawWave(t *rapid.T, quartic bool) wave {
	tenths := func(name string, lo, hi int) float64 { return float64(rapid.IntRange(lo, hi).Draw(t, name)) / 10 }
	w := wave{tenths("a", 1, 50), tenths("b", 1, 50), tenths("c", 0, 50), tenths("d", -40, 40), 0}
	if quartic {
		w.e = tenths("e", 0, 10)
	}
	return w
}

func (w wave) problem(t *testing.T, r *rapid.T) Problem {
	t.Helper()
	coordinate := rapid.Float64Range(-5, 5)
	text := fmt.Sprintf("%v*x^2 + %v*y^2 + %v*sin((%v)*x + y) + %v*x^4", w.a, w.b, w.c, w.d, w.e)
	return problem(t, text, 0.37+coordinate.Draw(r, "x"), 0.59+coordinate.Draw(r, "y")).until(1e-4, 12)
}

func (w wave) at(p []float64) (f float64, g []float64) {
	x, y := p[0], p[1]
	sin, cos := math.Sincos(w.d*x + y)
	return w.a*x*x + w.b*y*y + w.c*sin + w.e*x*x*x*x, []float64{2*w.a*x + w.c*w.d*cos + 4*w.e*x*x*x, 2*w.b*y + w.c*cos}
}

func TestSearchesMeetTheirConditions(t *testing.T) {
	for _, search := range []string{"armijo", "wolfe-bisection", "wolfe", "strong-wolfe", "exact", "bb"} {
		t.Run(search, func(t *testing.T) {
			rapid.Check(t, func(r *rapid.T) {
				w, c1 := drawWave(r, true), rapid.SampledFrom([]float64{1e-4, 0.01, 0.3}).Draw(r, "c1")
				c2, memory := rapid.SampledFrom([]float64{0.31, 0.5, 0.9}).Draw(r, "c2"), 1
				text := fmt.Sprintf("%s(c1=%v, c2=%v)", search, c1, c2)
				switch search {
				case "armijo":
					text, c2 = fmt.Sprintf("armijo(c1=%v)", c1), math.Inf(1)
				case "exact":
					text, c1, c2 = "exact", 0, 1e-9
				case "bb":
					text, c2, memory = fmt.Sprintf("bb(search=nonmonotone, memory=3, c1=%v)", c1), math.Inf(1), 3
				}
				if direction := rapid.SampledFrom([]string{"", "cg", "bfgs", "lbfgs", "newton", "coordinate", "rotated"}).Draw(r, "direction"); direction != "" && memory == 1 {
					text = direction + "(step=" + text + ")"
				}
				run := solve(t, text, w.problem(t, r))
				if status := run.Outcome().Status; status == Stalled || status == Diverged || status == Undefined {
					r.Fatalf("%s: %s", text, run.Message())
				}
				var values []float64
				for k := range run.Steps() {
					step := run.Step(k)
					f, g := w.at(run.Iterate(k))
					next, nextG := w.at(run.Iterate(k + 1))
					values = append(values, f)
					level, slope, nextSlope := slices.Max(values[max(0, k+1-memory):]), dot(g, step.P), dot(nextG, step.P)
					// The slack is for rounding, in which these formulas and the compiled ones differ.
					slack, slopeSlack := 1e-12*(1+math.Abs(level)), 1e-11*Norm(step.P)*(1+Norm(g))
					if search == "exact" { // Values of f place a minimum only to the root of their precision.
						slopeSlack = 1e-6 * Norm(step.P)
					}
					if slope >= 0 || next > level+c1*step.Alpha*slope+slack {
						r.Fatalf("%s: step %d takes f from %v to %v, with α = %v and the slope %v", text, k+1, level, next, step.Alpha, slope)
					}
					if nextSlope < c2*slope-slopeSlack || (search == "strong-wolfe" || search == "exact") && nextSlope > -c2*slope+slopeSlack {
						r.Fatalf("%s: step %d takes the slope from %v to %v", text, k+1, slope, nextSlope)
					}
				}
			})
		})
	}
}

// With a true Lipschitz constant, α(cos θ − m(α)) peaks at a decrease of ‖g‖² cos² θ / 4L.
func TestBoundRulesDeliverTheirGuarantee(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		w, theta := drawWave(r, false), float64(rapid.IntRange(-14, 14).Draw(r, "theta"))/10
		L := 2*max(w.a, w.b) + w.c*(1+w.d*w.d)
		steps := []string{fmt.Sprintf("bound-lipschitz(L=%v)", L), fmt.Sprintf("bound-model(m=%v*alpha*p/g)", L)}
		if w.c == 0 { // The Hessian's promise holds on a quadratic, and is at least as good.
			steps = append(steps, "bound-hessian")
		}
		p := w.problem(t, r)
		for _, step := range steps {
			run := solve(t, fmt.Sprintf("rotated(theta=%v, step=%s)", theta, step), p)
			for k := range run.Steps() {
				f, g := w.at(run.Iterate(k))
				next, _ := w.at(run.Iterate(k + 1))
				if sure := dot(g, g) * math.Pow(math.Cos(theta), 2) / (4 * L); f-next < sure-1e-12*(1+math.Abs(f)) {
					r.Fatalf("%s: step %d lowers f by %v, and %v is guaranteed", step, k+1, f-next, sure)
				}
			}
		}
	})
}

// Each start lies on the line that leads to the saddle at the origin, or on the saddle.
func TestNoRuleConvergesAtASaddle(t *testing.T) {
	met := 0
	for _, f := range []string{"x^2 - y^2", "x^2 + y^4/4 - y^2", "x^2 + y^3", "x^2 - y^4", "x^3 - 3x*y^2", "x^2 - 1e-9y^2", "1 - cos(x) + cos(y)", "x^4 - y^6"} {
		for _, rule := range everyRule() {
			for _, x := range []float64{0, 0.7} {
				run := solve(t, rule, problem(t, f, x, 0).until(1e-6, 400))
				o := run.Outcome()
				if o.Status == Converged && !o.Plateau && Norm(o.Final) < 0.1 || x == 0 && o.Status != Saddle {
					t.Errorf("%s on %s from (%v, 0): %s", rule, f, x, run.Message())
				}
				if o.Status == Saddle && o.Steps > 0 {
					met++
				}
			}
		}
	}
	if met < 100 {
		t.Errorf("only %d runs came to a saddle", met)
	}
}

// A unit of budget is an evaluation, so a run that loops inside an update hangs, and one that loops across them overspends.
func TestEveryRunEnds(t *testing.T) {
	const iters = 150
	for _, f := range []string{
		"x + y", "-x^2 - y^2", "abs(x) + abs(y)", "sqrt(x) + y^2", "log(x) + log(y)", "1/x + y^2", "floor(x) + y^2", "exp(x*y)", "0x + 0y",
		"1e300(x^2 + y^2)", "1e-300(x^2 + y^2)", "1e20 + x^2 + y^2", "max(x, -x/1000) + max(y, 0)", "x^2 + y^2 + sin(1e6x)", "tan(x) + y^2", "cbrt(x)^2 + y^2",
	} {
		p := problem(t, f, 1.3, 0.8).until(0, iters)
		for _, rule := range everyRule() {
			run := NewRun(parse(t, rule), p)
			if !run.Advance(400 * iters) {
				t.Errorf("%s on %s has taken %+v for %d steps", rule, f, run.Outcome().Evals, run.Steps())
			} else if o := run.Outcome(); !finite(dense.Largest(o.Final)) || o.Steps > iters || run.Message() == "" {
				t.Errorf("%s on %s ends with %+v", rule, f, o)
			}
		}
	}
}
