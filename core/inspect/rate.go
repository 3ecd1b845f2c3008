package inspect

import (
	"math"

	"thalweg/core/descent"
)

// A Rate is what theory says of a rule on a convex quadratic: in the long run the error is
// multiplied by Factor at each step, and so f − f* by its square.
type Rate struct {
	Factor float64
	// Constant, if not 0, makes it a bound at every step: (f − f*)/(f₀ − f*) ≤ Constant · Factor²ᵏ.
	Constant float64
}

// RateOf returns a rule's rate where the curvatures lie from mu to steepest, if one is known.
func RateOf(rule *descent.Rule, mu, steepest float64) (rate Rate, known bool) {
	if !(mu > 0 && steepest >= mu) || !rule.ExactGradient() {
		return rate, false
	}
	if precond, _ := rule.Preconditioner(); precond != "none" {
		return rate, false // It sees other curvatures.
	}
	worst := func(factor func(curvature float64) float64) float64 { return max(factor(mu), factor(steepest)) }
	fixed := func(alpha float64) Rate {
		return Rate{worst(func(c float64) float64 { return math.Abs(1 - alpha*c) }), 1}
	}
	alpha, beta := rule.Number("alpha"), rule.Number("beta")
	switch root := math.Sqrt(steepest / mu); {
	case rule.Is("fixed"):
		return fixed(alpha), true
	case rule.Is("bound-lipschitz") && rule.Number("L") > 0:
		return fixed(0.5 / rule.Number("L")), true
	case rule.Is("bound-lipschitz"):
		return fixed(0.5 / steepest), true
	case rule.Is("exact"): // Kantorovich's inequality.
		return Rate{(steepest - mu) / (steepest + mu), 1}, true
	case rule.Is("cg") && rule.StepRule().Is("exact"):
		return Rate{(root - 1) / (root + 1), 4}, true
	case rule.Is("momentum"):
		return Rate{Factor: worst(func(c float64) float64 { return radius(1+beta-alpha*c, beta) })}, true
	case rule.Is("nesterov"):
		return Rate{Factor: worst(func(c float64) float64 { return radius((1+beta)*(1-alpha*c), beta*(1-alpha*c)) })}, true
	}
	return rate, false
}

// radius is the largest size of an eigenvalue of a 2 by 2 matrix.
func radius(trace, determinant float64) float64 {
	if gap := trace*trace - 4*determinant; gap >= 0 {
		return (math.Abs(trace) + math.Sqrt(gap)) / 2
	}
	return math.Sqrt(determinant)
}
