package inspect

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
)

// Worked returns a rule's formula with the numbers of one step, in the order in which the rule computes them.
// Under ascent they are those of −f.
func Worked(rule *descent.Rule, s *descent.Step, l *Line) []Equation {
	w := &working{rule: rule, Step: s, line: l, g: floats.ScaleTo(make([]float64, len(s.G)), l.Sign, s.G)}
	step := rule.StepRule()
	program := step.Recurrence()
	if s.Trace == nil || program.ReadsDirection {
		w.direction()
	}
	conditions, searches := rule.Conditions()
	if s.Trace != nil {
		w.equations = append(w.equations, traced(program, s, searches)...)
	}
	if !s.Proposed || s.Trace != nil && !searches {
		return w.equations
	}
	if searches {
		w.equations = append(w.equations, equation(tex("α"), number(s.Alpha)))
		w.equations = append(w.equations, l.Checked(conditions, l.At(s.Alpha))...)
	} else {
		w.length(step)
	}
	w.add("x", tex("x + α p"), tex("# + #", vector(s.X), scaled(s.Alpha, s.P)), vector(s.Next))
	return w.equations
}

type working struct {
	*descent.Step
	rule      *descent.Rule
	line      *Line
	g         []float64
	equations []Equation
}

func (w *working) add(name string, sides ...string) {
	w.equations = append(w.equations, equation(tex(name), sides...))
}

// noted is a quantity of the step, or NaN.
func (w *working) noted(name string) float64 {
	if v, ok := w.Quantity(name); ok {
		return v
	}
	return math.NaN()
}

func (w *working) direction() {
	p, rule := vector(w.P), w.rule
	steepest := true
	for i, g := range w.g {
		steepest = steepest && w.P[i] == -g
	}
	precond, _ := rule.Preconditioner()
	downhill := tex("- g")
	if precond != "none" {
		downhill = tex("- M^−1 g")
	}
	switch beta := w.noted("beta"); {
	case finite(beta) && !w.Restarted:
		w.add("β", number(beta))
		if formula, known := betas[rule.Value("beta").Word]; known && precond == "none" && w.noted("restart") != 1 {
			w.equations[len(w.equations)-1] = equation(tex("β"), tex(formula), number(beta))
		}
		w.add("p", tex("# + β p_old", downhill), p)
	case steepest:
		w.add("p", tex("- g"), p)
	case rule.Is("newton") && w.noted("shift") > 0:
		w.add("τ", number(w.noted("shift")))
		w.add("p", tex("- ( H + τ I )^−1 g"), p)
	case rule.Is("newton"):
		w.add("p", tex("- H^−1 g"), p)
	case rule.Is("bfgs"), rule.Is("lbfgs"):
		w.add("p", tex("- B g"), p)
	case rule.Is("coordinate"):
		w.add("i", number(w.noted("axis")+1))
		w.add("p", tex("- g_i e_i"), p)
	case rule.Is("rotated"):
		w.add("p", tex("- R ( θ ) g"), tex("- R ( # ) #", number(rule.Number("theta")), factor(w.g...)), p)
	case rule.Is("gauss-newton"):
		w.add("p", tex("- ( J^T J )^−1 g"), p)
	case rule.Is("lm"):
		w.add("λ", number(w.noted("damping")))
		formula := "- ( J^T J + λ D^2 )^−1 g"
		if w.Cost.Hessian > 0 { // The step was bent, by the acceleration a.
			formula += " + { a // 2 }"
		}
		w.add("p", tex(formula), p)
	case rule.Value("precond").Setting != nil:
		w.add("p", downhill, p)
	default:
		w.add("p", p)
	}
}

var betas = map[string]string{
	"polak-ribiere":    "max ( 0 , { g · ( g − g_old ) // ‖ g_old ‖^2 } )",
	"fletcher-reeves":  "{ ‖ g ‖^2 // ‖ g_old ‖^2 }",
	"hestenes-stiefel": "{ g · ( g − g_old ) // p_old · ( g − g_old ) }",
	"dai-yuan":         "{ ‖ g ‖^2 // p_old · ( g − g_old ) }",
}

// length works out α for a step rule that has no conditions to meet.
func (w *working) length(step *descent.Rule) {
	alpha, g, p := number(w.Alpha), descent.Norm(w.g), w.line.NormP
	cos := -w.line.Seen / g / p
	switch {
	case finite(w.noted("pHp")):
		w.add("α", tex("{ - g · p // p · H p }"), tex("{ # // # }", number(-w.line.Seen), number(w.noted("pHp"))), alpha)
	case step.Is("exact"):
		w.add("α", tex("argmin ~ φ"), alpha)
	case step.Is("bound-lipschitz"):
		w.add("α", tex("{ ‖ g ‖ ~ cos ~ θ // 2 L ‖ p ‖ }"),
			tex("{ # × # // 2 × # × # }", number(g), factor(cos), number(w.noted("L")), number(p)), alpha)
	case step.Is("bound-hessian"):
		w.add("α", tex("{ ‖ g ‖ ~ cos ~ θ // 2 ‖ H p ‖ }"), tex("{ # × # // 2 × # }", number(g), factor(cos), number(w.noted("Hp"))), alpha)
	case step.Is("bound-model"):
		if L := w.noted("L"); finite(L) {
			w.add("L", number(L))
		}
		if best := tex("argmax ~ α ( cos ~ θ − m ( α ) )"); finite(w.noted("cap")) {
			w.add("α", tex("min ( # , # )", number(w.noted("cap")), best), alpha)
		} else {
			w.add("α", best, alpha)
		}
		w.add("m ( α )", number(w.noted("m")))
	default:
		w.add("α", alpha)
	}
}

// Checked returns each of the conditions at a point, with its two sides as numbers and the sign that really stands between them.
func (l *Line) Checked(c descent.Conditions, at Point) []Equation {
	compare := func(left string, a float64, holds bool, yes, no, right string, b float64) Equation {
		if !holds {
			yes = no
		}
		return Equation{display(tex(left+" = #", number(a))), display(`<mo form="infix">` + yes + "</mo>" + tex(right+" = #", number(b)))}
	}
	drop, bound := "φ ( α ) − φ ( 0 )", c.C1*at.Alpha*l.Seen
	if l.Allowance > 0 {
		drop = "φ ( α ) − f_max"
	}
	rise := at.Rise - l.Allowance
	checks := []Equation{compare(drop, rise, rise <= bound, "≤", "&gt;", "c_1 α φ ′ ( 0 )", bound)}
	switch least := c.C2 * l.Seen; c.Slope {
	case descent.Weak:
		checks = append(checks, compare("φ ′ ( α )", at.Slope, at.Slope >= least, "≥", "&lt;", "c_2 φ ′ ( 0 )", least))
	case descent.Strong:
		size := math.Abs(at.Slope)
		checks = append(checks, compare("| φ ′ ( α ) |", size, size <= -least, "≤", "&gt;", "c_2 | φ ′ ( 0 ) |", -least))
	}
	return checks
}

// Guarantee is the bound on the decrease, in symbols.
func Guarantee() Equation {
	return Equation{
		display(tex("φ ( 0 ) − φ ( α ) ≥ α ‖ g ‖ ‖ p ‖ ( cos ~ θ − m ( α ) )")),
		display(tex("m ( α ) = # ~ { ‖ ∇ f ( x + t α p ) − g ‖ // ‖ g ‖ }", "<munder><mi>max</mi><mrow>"+tex("0 ≤ t ≤ 1")+"</mrow></munder>")),
	}
}
