package lesson

import (
	"errors"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
	"thalweg/core/syntax"
)

// A measure is a number about a run, at iterate k or at the update that leads to it.
type measure struct {
	// first is the least k that it has a value for.
	first int
	of    func(r *descent.Run, k int) float64
}

var measures = map[string]measure{
	"steps":     {0, func(_ *descent.Run, k int) float64 { return float64(k) }},
	"evals":     {0, func(r *descent.Run, k int) float64 { e := r.Evals(k); return float64(e.F + e.Gradient + e.Hessian) }},
	"converged": {0, status(descent.Converged)},
	"diverged":  {0, status(descent.Diverged)},
	"saddle":    {0, status(descent.Saddle)},
	"height":    {0, func(r *descent.Run, k int) float64 { return r.Values()[k] }},
	"slope":     {0, func(r *descent.Run, k int) float64 { return r.GradientNorms()[k] }},
	"xat":       {0, func(r *descent.Run, k int) float64 { return r.Iterate(k)[0] }},
	"yat":       {0, func(r *descent.Run, k int) float64 { return append(slices.Clip(r.Iterate(k)), math.NaN())[1] }},
	"passes":    {0, func(r *descent.Run, k int) float64 { return r.Evals(k).Passes }},
	"mean":      {0, func(r *descent.Run, k int) float64 { return floats.Sum(r.Values()[k:]) / float64(len(r.Values())-k) }},
	"rises":     {0, rises},
	"stepsize":  {1, func(r *descent.Run, k int) float64 { return r.Alphas()[k-1] }},
	"trials":    {1, func(r *descent.Run, k int) float64 { return float64(len(r.Step(k - 1).Trials)) }},
	"turn":      {2, turn},
}

func status(want descent.Status) func(*descent.Run, int) float64 {
	return func(r *descent.Run, _ int) float64 {
		if r.Outcome().Status == want {
			return 1
		}
		return 0
	}
}

// rises counts the updates that made f worse.
func rises(r *descent.Run, k int) (count float64) {
	f := r.Values()
	for i := range k {
		if r.Problem().Sign()*(f[i+1]-f[i]) > 0 {
			count++
		}
	}
	return count
}

// turn is the angle in degrees between update k and the one before.
func turn(r *descent.Run, k int) float64 {
	before, after := slices.Clone(r.Iterate(k-1)), slices.Clone(r.Iterate(k))
	floats.Sub(after, before)
	floats.Sub(before, r.Iterate(k-2))
	return math.Acos(max(-1, min(1, floats.Dot(before, after)/descent.Norm(before)/descent.Norm(after)))) * 180 / math.Pi
}

// sliderName stands for the value of a part's first slider.
const sliderName = "slider"

var language = func() *syntax.Language {
	l := &syntax.Language{Functions: expr.Functions(), Names: []string{sliderName, "L", "mu", "kappa"}, NoVariables: true}
	for name := range measures {
		l.Functions = append(l.Functions, syntax.Function{Name: name, MinArgs: 1, MaxArgs: 2})
	}
	slices.SortFunc(l.Functions, func(a, b syntax.Function) int { return strings.Compare(a.Name, b.Name) })
	return l
}()

// A quote is what stands between [[ and ]], or a condition: "formula ~digits @ keys".
type quote struct {
	formula *syntax.Node
	digits  int
	patch   string
}

func parseQuote(text string) (q quote, err error) {
	text, patch, _ := strings.Cut(text, "@")
	text, digits, found := strings.Cut(text, "~")
	if q.patch, q.digits = strings.TrimSpace(patch), 3; found {
		if q.digits, err = scene.Whole(digits); err != nil || q.digits < 1 || q.digits > 15 {
			return q, say.Errorf("write it as in %s", "[[stepsize(1, 1) ~6]]")
		}
	}
	f, err := language.Formula("1*(" + text + ")") // As a factor, a comparison is 0 or 1.
	if e, ok := errors.AsType[*syntax.Error](err); ok {
		return q, &syntax.Error{Msg: e.Msg, Hint: e.Hint} // Its place is not one in the lesson.
	}
	if len(f.Parameters) > 0 {
		return q, say.Errorf(`unknown name "%s"`, f.Parameters[0])
	}
	q.formula = f.Tree
	return q, nil
}

// evaluate works a formula out on a study whose runs have ended. What it lacks is NaN.
func evaluate(formula *syntax.Node, s *study.Study, controls []Control) float64 {
	g := expr.NewGraph()
	v, _ := g.Constant(g.Build(formula, func(n *syntax.Node) (expr.Node, bool) {
		m, isMeasure := measures[n.Text]
		switch {
		case n.Kind == syntax.Name:
			return g.Const(named(n.Text, s, controls)), true
		case n.Kind != syntax.Call || !isMeasure:
			return expr.None, false
		}
		number := evaluate(n.Args[0], s, controls)
		if !(number >= 1 && number <= float64(len(s.Runs))) {
			return g.Const(math.NaN()), true
		}
		run := s.Runs[int(number)-1]
		k := float64(run.Steps())
		if len(n.Args) > 1 {
			k = evaluate(n.Args[1], s, controls)
		}
		if !(k >= float64(m.first) && k <= float64(run.Steps())) {
			return g.Const(math.NaN()), true
		}
		return g.Const(m.of(run, int(k))), true
	}))
	return v
}

// named returns the value of the first slider, or something of the Hessian at the start.
func named(name string, s *study.Study, controls []Control) float64 {
	if name == sliderName {
		if i := slices.IndexFunc(controls, func(c Control) bool { return c.Values == nil }); i >= 0 {
			if _, v, ok := controls[i].Read(s); ok {
				return v
			}
		}
		return math.NaN()
	}
	mu, L, ok := s.Extremes()
	if c := s.Curvature(s.Scene.X0); c != nil {
		mu, L = c.Mu(), c.L()
	} else if !ok {
		return math.NaN()
	}
	return map[string]float64{"mu": mu, "L": L, "kappa": max(L, 0) / max(mu, 0)}[name]
}

func (q quote) write(v float64) string {
	if math.Abs(v) < 1e9 && (v == math.Floor(v) || math.Abs(v) >= math.Pow10(q.digits)) {
		v = math.Round(v)
		return numeral.Count(int(v))
	}
	return numeral.Digits(v, q.digits)
}
