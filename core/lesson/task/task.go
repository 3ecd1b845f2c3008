// Package task turns a scene into an exercise or a walk in the fog, and judges the attempt.
//
// The scene's key task says what is asked and its key answer holds the attempt,
// so a link replays both. docs/lessons.md describes the kinds.
package task

import (
	"maps"
	"math"
	"slices"
	"strings"

	"thalweg/core/lesson/prose"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/syntax"
)

// A Kind is what a task asks for.
type Kind string

// The kinds.
const (
	Reach       Kind = "reach"        // The tolerance, within so many steps or evaluations.
	Armijo      Kind = "armijo"       // A step size that meets a condition.
	Wolfe       Kind = "wolfe"        // The same, for both of Wolfe's.
	StrongWolfe Kind = "strong-wolfe" // The same, for their strong form.
	Iterate     Kind = "iterate"      // The next iterate, worked out by hand.
	Fog         Kind = "fog"          // A way down, with so many measurements.
)

// Kinds lists the kinds.
var Kinds = []Kind{Reach, Armijo, Wolfe, StrongWolfe, Iterate, Fog}

// A Setting is a number that a kind of task takes.
type Setting struct {
	Key, Label        string // Label is English, for say.T.
	Default, Min, Max float64
	Whole             bool
	// Suggested is what a form for an author starts with.
	Suggested float64
}

var (
	c1   = Setting{"c1", "c₁", 1e-4, 1e-12, 0.999, false, 1e-4}
	c2   = Setting{"c2", "c₂", 0.9, 1e-12, 0.999, false, 0.9}
	vary = Setting{"vary", say.Later("Spread of the variants"), 0.3, 0, 1, false, 0.3}

	settings = map[Kind][]Setting{
		Reach: {
			{"steps", say.Later("Most steps (0: no limit)"), 0, 0, scene.MaxIters, true, 50},
			{"evals", say.Later("Most evaluations (0: no limit)"), 0, 0, 1e9, true, 0}, vary,
		},
		Armijo: {c1, vary}, Wolfe: {c1, c2, vary}, StrongWolfe: {c1, c2, vary},
		Iterate: {{"k", say.Later("Which iterate"), 1, 1, 100, true, 1}, {"digits", say.Later("Significant digits"), 3, 1, 12, true, 3}, vary},
		Fog:     {{"measurements", say.Later("Measurements"), 8, 1, 100, true, 8}, vary},
	}
)

// Settings lists the numbers that the kind takes.
func (k Kind) Settings() []Setting { return settings[k] }

// A Task is the reading of a scene's key task: "reach(steps=20) | A hint".
type Task struct {
	Kind  Kind
	Given map[string]float64
	Hint  string // A paragraph for package prose.

	from []float64 // The author's start and parameters, from which variants are made.
	land string    // The landscape under the fog: randomLand, or a sealed link.
}

// Number returns the value of one of the task's settings.
func (t *Task) Number(key string) float64 {
	if v, ok := t.Given[key]; ok {
		return v
	}
	if i := slices.IndexFunc(settings[t.Kind], func(s Setting) bool { return s.Key == key }); i >= 0 {
		return settings[t.Kind][i].Default
	}
	return 0
}

// Count is [Task.Number] for a whole number.
func (t *Task) Count(key string) int { return int(t.Number(key)) }

// Parse reads a task.
func Parse(text string) (*Task, error) {
	text, hint, _ := strings.Cut(text, "|")
	rule, err := syntax.ParseRule(text)
	if err != nil {
		return nil, err
	}
	t := &Task{Kind: Kind(rule.Name), Given: map[string]float64{}, Hint: strings.TrimSpace(hint)}
	if settings[t.Kind] == nil {
		return nil, say.Errorf("%.40q is not one of %s", rule.Name, join(Kinds, func(k Kind) string { return string(k) }))
	}
	for _, arg := range rule.Args {
		if err := t.Set(arg.Key, arg.Text); err != nil {
			return nil, syntax.Errorf(text, arg.Span, "%s", err.Error())
		}
	}
	switch {
	case t.Kind == Reach && t.Number("steps") == 0 && t.Number("evals") == 0:
		return nil, say.Errorf("write it as in %s", "reach(steps=20), reach(evals=100)")
	case (t.Kind == Wolfe || t.Kind == StrongWolfe) && t.Number("c1") >= t.Number("c2"):
		return nil, say.Errorf("Wolfe's conditions need c1 below c2")
	}
	_, err = prose.Render(t.Hint, Verbatim)
	return t, err
}

// Verbatim is the [prose.Quoter] of a hint, which has no numbers to work out.
func Verbatim(quote string) string { return "[[" + quote + "]]" }

// Set reads one of the task's settings.
func (t *Task) Set(key, text string) (err error) {
	known := settings[t.Kind]
	i := slices.IndexFunc(known, func(s Setting) bool { return s.Key == key })
	switch {
	case key == "land" && t.Kind == Fog:
		if t.land = text; text != randomLand {
			_, err = unseal(text)
		}
		return err
	case key == "from" && t.Kind != Fog:
		t.from, err = scene.Numbers(text)
		return err
	case key == "":
		return say.Errorf("write it as in %s", string(t.Kind)+"("+known[0].Key+"="+text+")")
	case i < 0:
		return say.Errorf("%.40q is not one of %s", key, join(known, func(s Setting) string { return s.Key }))
	}
	v, err := scene.Number(text)
	switch s := known[i]; {
	case err != nil:
		return err
	case s.Whole && v != math.Floor(v):
		return say.Errorf("%.40q is not a whole number", text)
	case v < s.Min || v > s.Max:
		return say.Errorf("%s must be from %s to %s", key, numeral.Short(s.Min), numeral.Short(s.Max))
	}
	t.Given[key] = v
	return nil
}

// String writes the task so that [Parse] reads it back.
func (t *Task) String() string {
	var args []string
	for _, key := range slices.Sorted(maps.Keys(t.Given)) {
		args = append(args, key+"="+numeral.Exact(t.Given[key]))
	}
	if t.from != nil {
		args = append(args, "from=("+scene.List(t.from, ", ")+")")
	}
	if t.land != "" {
		args = append(args, "land="+t.land)
	}
	text := string(t.Kind)
	if args != nil {
		text += "(" + strings.Join(args, ", ") + ")"
	}
	if t.Hint != "" {
		text += " | " + t.Hint
	}
	return text
}

func join[T any](items []T, name func(T) string) string {
	names := make([]string, len(items))
	for i, item := range items {
		names[i] = name(item)
	}
	return strings.Join(names, ", ")
}
