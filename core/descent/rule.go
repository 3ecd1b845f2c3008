package descent

import (
	"math"
	"slices"
	"strings"

	"thalweg/core/kernel"
	"thalweg/core/numeral"
	"thalweg/core/recurrence"
)

// A Rule is an entry of the catalogue with a valid value for every setting. It is never changed.
type Rule struct {
	Text   string // As typed.
	Entry  *Entry
	Values []Value // One for each of Entry.Settings.

	program *recurrence.Program
	on      Objective // Nil for any formula.
	nested  bool
}

// A Value is what a rule has for one of its settings.
type Value struct {
	*Setting
	Text  string // As typed, or the default.
	Given bool   // Whether it was typed.

	Number float64 // For NumberKind. NaN stands for Auto.
	Word   string  // For ChoiceKind: the choice's Name.
	Rule   *Rule   // For RuleKind.

	model  *kernel.Program // For FormulaKind.
	readsL bool
}

// Value returns the value of a setting, or one with a nil Setting if the rule has no such key.
func (r *Rule) Value(key string) Value {
	for _, v := range r.Values {
		if v.Key == key {
			return v
		}
	}
	return Value{Number: math.NaN()}
}

// Number is the value of a numeric setting. It is NaN for Auto, and if there is no such setting.
func (r *Rule) Number(key string) float64 { return r.Value(key).Number }

// Applies reports whether a setting has any effect, given the others and the problem.
func (r *Rule) Applies(s *Setting) bool {
	other := r.Value(s.When)
	switch {
	case !s.Suits(r.on), s.only == needsSystem && (r.nested || !r.Strides()):
		return false
	case s.whenIs != "":
		return other.Word == s.whenIs
	}
	return other.Setting == nil || other.Word != other.Default
}

// StepRule is the rule that chooses α: a direction's step, or else r itself.
func (r *Rule) StepRule() *Rule {
	if r.Entry.Family == Directions {
		return r.Value("step").Rule
	}
	return r
}

// Needs is what the rule as a whole asks of the objective.
func (r *Rule) Needs() Needs {
	own, step := r.Entry.Needs, r.StepRule().Entry.Needs
	_, searches := r.Conditions()
	return Needs{Value: step.Value || searches, Gradient: own.Gradient || step.Gradient, Search: step.Search || searches}
}

// Conditions are those that the rule's search enforces. For a rule that enforces
// none they are [UsualConditions], and enforced is false.
func (r *Rule) Conditions() (c Conditions, enforced bool) {
	step := r.StepRule()
	c1, c2 := step.Number("c1"), step.Number("c2")
	switch {
	case step.Is("armijo"), step.Is("bb") && step.Value("search").Word != "none":
		return Conditions{C1: c1, C2: UsualConditions.C2}, true
	case step.Is("wolfe-bisection"):
		return Conditions{C1: c1, C2: c2, Slope: Weak}, true
	case step.Is("wolfe"):
		return Conditions{c1, c2, Weak, true}, true
	case step.Is("strong-wolfe"):
		return Conditions{c1, c2, Strong, true}, true
	}
	return UsualConditions, false
}

// Is reports whether r is the built-in rule of that name.
func (r *Rule) Is(name string) bool { return r.Entry.Name == name && r.Entry.Family != OwnRules }

// ExactGradient reports whether the rule sees the true gradient.
func (r *Rule) ExactGradient() bool { return r.estimate() == nil && !r.noisy() }

func (r *Rule) estimate() estimate {
	g := r.Value("gradient").Rule
	if g == nil || g.Entry.estimate == nil || g.Values[0].Number == 0 {
		return nil
	}
	return g.Entry.estimate(g.Values[0].Number)
}

// noisy reports whether the gradient that the rule sees is random.
func (r *Rule) noisy() bool {
	_, batched := r.batching()
	return batched || r.estimate() != nil && r.Value("gradient").Rule.Is("noisy")
}

// Stability gives the α below which the rule converges on a quadratic whose largest curvature is l,
// and that limit as a formula. It is known for a constant α along −g, with or without momentum.
func (r *Rule) Stability(l float64) (limit float64, formula string, known bool) {
	switch beta := r.Number("beta"); {
	case !(l > 0):
	case r.Is("fixed"), r.Is("sgd"), r.Is("lms"):
		return 2 / l, "2/L", true
	case r.Is("momentum"):
		return 2 * (1 + beta) / l, "2(1 + β)/L", true
	case r.Is("nesterov"):
		return 2 * (1 + beta) / (1 + 2*beta) / l, "2(1 + β)/((1 + 2β)L)", true
	}
	return 0, "", false
}

// With returns the rule's text with one setting changed and the others as they were typed.
// The key may lead into a nested rule, as "step.c1" does. An empty value restores the default.
func (r *Rule) With(key, value string) string {
	key, inner, nested := strings.Cut(key, ".")
	var args []string
	for _, v := range r.Values {
		text := v.Text
		switch {
		case v.Key == key && nested && v.Rule != nil:
			text = v.Rule.With(inner, value)
		case v.Key == key && !nested:
			text = value
		case !v.Given:
			text = ""
		}
		if text != "" {
			args = append(args, v.Key+"="+text)
		}
	}
	if len(args) == 0 {
		return r.Entry.Name
	}
	return r.Entry.Name + "(" + strings.Join(args, ", ") + ")"
}

// Label is a short name for the plot, with the settings that were typed: "fixed α=0.1", "bfgs + armijo".
func (r *Rule) Label() string {
	parts := []string{r.Entry.Name}
	for _, v := range r.Values {
		switch {
		case !v.Given || !r.Applies(v.Setting):
		case v.Kind == NumberKind && finite(v.Number):
			parts = append(parts, v.Symbol+"="+numeral.Short(v.Number))
		case v.Kind == ChoiceKind && (v.Word != v.Default || v.Key != "search"):
			parts = append(parts, v.Word)
		case v.Kind == FormulaKind:
			parts = append(parts, v.Key+"="+v.Text)
		case v.Kind == RuleKind && (!v.isGradient() || !r.ExactGradient()):
			parts = append(parts, "+", v.Rule.Label())
		}
	}
	return strings.Join(parts, " ")
}

// Recurrence is the compiled text of a rule that is written as one, and otherwise nil.
func (r *Rule) Recurrence() *recurrence.Program { return r.program }

// written lists the values that are settings of the rule's recurrence, in the order of its text.
func (r *Rule) written() []Value {
	return slices.DeleteFunc(slices.Clone(r.Values), func(v Value) bool { return v.Kind != NumberKind || v.When != "" })
}

// RecurrenceSettings are the numbers with which the recurrence minimises sign·f. The curvature l stands in for one that is Auto.
func (r *Rule) RecurrenceSettings(sign, l float64) []float64 {
	var numbers []float64
	for _, v := range r.written() {
		switch {
		case math.IsNaN(v.Number):
			v.Number = l
		case v.Key == "fstar":
			v.Number *= sign
		}
		numbers = append(numbers, v.Number)
	}
	return numbers
}

// Source is the rule's recurrence with its settings filled in, for a student to edit,
// or "" if it is not written as one. The curvature l, from [Run.L], stands in for a setting that is Auto.
func (r *Rule) Source(l float64) string {
	if r.program == nil {
		return ""
	}
	if !(l > 0) {
		l = 1
	}
	var texts []string
	for _, v := range r.RecurrenceSettings(1, l) {
		texts = append(texts, numeral.Exact(v))
	}
	return r.program.SourceWith(texts)
}
