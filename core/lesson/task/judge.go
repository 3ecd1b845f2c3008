package task

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/study"
)

// A Verdict says whether an attempt does what the task asks, and why.
type Verdict struct {
	Passed  bool
	Message string
}

func passed(message string) Verdict { return Verdict{true, message} }
func missed(message string) Verdict { return Verdict{false, message} }

// A Reading is the ground at one point.
type Reading struct {
	X, G []float64
	F    float64
}

func measure(s *study.Study, x []float64) Reading {
	r := Reading{X: x, G: make([]float64, len(x))}
	r.F = s.Problem.Objective().Gradient(x, r.G)
	return r
}

// Start reads the ground at a study's start.
func Start(s *study.Study) Reading { return measure(s, s.Scene.X0) }

// Slope is the length of the gradient.
func (r Reading) Slope() float64 { return descent.Norm(r.G) }

// Defined reports whether f and its gradient are finite.
func (r Reading) Defined() bool { return math.Abs(r.F)+r.Slope() < math.Inf(1) }

// Sign is 1 for a study that descends and −1 for one that climbs.
func Sign(s *study.Study) float64 { return descent.Problem{Maximize: s.Scene.Goal == "max"}.Sign() }

// Judge checks an answer to an exercise whose runs have ended. It fails if the answer cannot be read.
func (t *Task) Judge(s *study.Study, answer string) (Verdict, error) {
	switch t.Kind {
	case Reach:
		return t.judgeRun(s.Runs[0]), nil
	case Iterate:
		x, err := ReadPoint(answer, s.Dim())
		if err != nil {
			return Verdict{}, err
		}
		return t.judgeIterate(s.Runs[0], x), nil
	default:
		alpha, err := ReadStep(answer)
		if err != nil {
			return Verdict{}, err
		}
		return t.judgeStep(s, alpha), nil
	}
}

func (t *Task) judgeRun(run *descent.Run) Verdict {
	o := run.Outcome()
	evals := o.Evals.F + o.Evals.Gradient + o.Evals.Hessian
	switch {
	case o.Status != descent.Converged || o.Plateau:
		return missed(say.F("Not yet. The run ends like this: %s", run.Message()))
	case t.Count("steps") > 0 && o.Steps > t.Count("steps"):
		return missed(say.F("Not yet. It gets there, but at step %s: at step %s, ‖∇f‖ is still %s.",
			numeral.Count(o.Steps), numeral.Count(t.Count("steps")), numeral.Short(run.GradientNorms()[t.Count("steps")])))
	case t.Count("evals") > 0 && evals > t.Count("evals"):
		return missed(say.F("Not yet. It gets there, but with %s evaluations: %s of f, %s of ∇f and %s of the Hessian.",
			numeral.Count(evals), numeral.Count(o.Evals.F), numeral.Count(o.Evals.Gradient), numeral.Count(o.Evals.Hessian)))
	}
	return passed(say.F("Solved. Steps: %s. Evaluations: %s.", numeral.Count(o.Steps), numeral.Count(evals)))
}

// judgeStep tests a step from the start along the steepest direction. Under ascent, φ is that of −f.
func (t *Task) judgeStep(s *study.Study, alpha float64) Verdict {
	conditions := descent.Conditions{
		C1: t.Number("c1"), C2: t.Number("c2"),
		Slope: map[Kind]descent.SlopeTest{Wolfe: descent.Weak, StrongWolfe: descent.Strong}[t.Kind],
	}
	sign, start := Sign(s), Start(s)
	if !slopes(s) {
		return missed(say.T("There is no slope to follow at this start."))
	}
	next := slices.Clone(start.X)
	floats.AddScaled(next, -sign*alpha, start.G)
	end := measure(s, next)
	origin := descent.Sample{Phi: sign * start.F, Slope: -floats.Dot(start.G, start.G)}
	at := descent.Sample{Alpha: alpha, Phi: sign * end.F, Slope: -floats.Dot(end.G, start.G)}
	bound := origin.Phi + conditions.C1*alpha*origin.Slope
	// A student who solves an inequality gives an end of the band, so rounding counts in their favour.
	favoured := descent.Sample{Alpha: alpha, Phi: at.Phi - 1e-15*math.Abs(origin.Phi) - 1e-13*math.Abs(at.Phi-origin.Phi), Slope: at.Slope * (1 - 1e-12)}
	if math.IsInf(at.Phi, 0) {
		favoured = at
	}
	switch conditions.Judge(origin, favoured) {
	case descent.OutsideDomain:
		return missed(say.F("Too long: it lands at %s, where f has no value.", numeral.Point(next, 3)))
	case descent.LittleDecrease:
		phi, most := numeral.Apart(at.Phi, bound)
		return missed(say.F("Too long: φ(α) = %s, but Armijo's condition asks for at most φ(0) + c₁αφ′(0) = %s.", phi, most))
	case descent.StillSteep:
		slope, least := numeral.Apart(at.Slope, conditions.C2*origin.Slope)
		return missed(say.F("Too short: the slope φ′(α) = %s is still steeper than c₂φ′(0) = %s.", slope, least))
	case descent.Overshot:
		slope, limit := numeral.Apart(at.Slope, -conditions.C2*origin.Slope)
		return missed(say.F("Too long: it passes the lowest point, and the slope φ′(α) = %s is above c₂|φ′(0)| = %s.", slope, limit))
	default:
		phi, most := numeral.Apart(numeral.Round(min(at.Phi, bound), 12), numeral.Round(bound, 12))
		return passed(say.F("Accepted: φ(α) = %s is at most %s, and the slope has gone from %s to %s.",
			phi, most, numeral.Short(origin.Slope), numeral.Short(at.Slope)))
	}
}

func (t *Task) judgeIterate(shown *descent.Run, x []float64) Verdict {
	k, digits, problem := t.Count("k"), t.Count("digits"), shown.Problem()
	problem.Iters = k
	run := descent.Solve(shown.Rule(), problem)
	if run.Steps() < k {
		return missed(say.F("There is no such iterate. The run ends like this: %s", run.Message()))
	}
	step, want := run.Step(k-1), run.Iterate(k)
	// A coordinate that is 0 by hand may be left with the rounding of the others.
	blur := 1e-14 * (descent.Norm(step.X) + descent.Norm(want))
	// wrongAt is the first coordinate that is a whole unit of its last digit away, which allows for cutting it short.
	wrongAt := func(y []float64) int {
		for i, v := range y {
			unit := math.Pow10(int(math.Floor(math.Log10(max(math.Abs(v), 1e-300)))) + 1 - digits)
			if !(math.Abs(x[i]-v) < 0.999*unit+1e-12*math.Abs(step.X[i])+blur) {
				return i
			}
		}
		return -1
	}
	along := func(from []float64, by float64) bool {
		return wrongAt(floats.AddScaledTo(make([]float64, len(x)), from, by, step.P)) < 0
	}
	switch {
	case wrongAt(want) < 0:
		return passed(say.F("Right: the step α = %s along p = %s leads to %s.", numeral.Digits(step.Alpha, 4), numeral.Point(step.P, 4), numeral.Point(want, digits+1)))
	case along(step.X, -step.Alpha):
		return missed(say.T("Not yet. That is a step of the right length, but the wrong way: mind the sign."))
	case along(step.X, 1):
		return missed(say.T("Not yet. That is x + p: the direction must be multiplied by the step size."))
	case along(make([]float64, len(x)), step.Alpha):
		return missed(say.T("Not yet. That is the move αp alone: add it to the point that it starts from."))
	}
	return missed(say.F("Not yet. Coordinate %d is off. Check your working against the gradient, which is %s before this step.",
		wrongAt(want)+1, numeral.Point(step.G, 4)))
}
