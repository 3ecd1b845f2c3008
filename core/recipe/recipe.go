// Package recipe reads and writes the call that makes a set of data or a signal: sine(taps=2, noise=0.5).
package recipe

import (
	"math"
	"slices"
	"strings"

	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/syntax"
	"thalweg/core/table"
)

// A Setting is a number that a recipe takes.
type Setting struct {
	Key string
	// Label is in English, to be translated where it is shown.
	Label           string
	Value, Min, Max float64
	// Most is the end of a slider's track, which begins at Min.
	Most       float64
	Whole, Log bool
}

// A Recipe is a name with a value for each of its settings.
type Recipe struct {
	Name     string
	Settings []Setting
}

// Read reads a call of the recipe with these settings, whose values are its defaults. Its error is a *syntax.Error.
func Read(text string, settings []Setting) (Recipe, error) {
	call, err := syntax.ParseRule(text)
	if err != nil {
		return Recipe{}, err
	}
	r := Recipe{call.Name, slices.Clone(settings)}
	for i, a := range call.Args {
		if a.Key != "" {
			i = r.index(a.Key)
		}
		if i < 0 || i >= len(settings) {
			keys := make([]string, len(settings))
			for j, s := range settings {
				keys[j] = s.Key
			}
			err := syntax.Errorf(text, a.Span, "%s has no setting %q", r.Name, a.Key)
			err.Hint = say.F("choose from %s", strings.Join(keys, ", "))
			return r, err
		}
		s := &r.Settings[i]
		v, ok := table.Number(strings.Replace(a.Text, ",", ".", 1))
		switch {
		case !ok || v < s.Min || v > s.Max:
			return r, syntax.Errorf(text, a.Span, "%s must be a number within the limits of %s and %s", s.Key, limit(s.Min), limit(s.Max))
		case s.Whole && v != math.Floor(v):
			return r, syntax.Errorf(text, a.Span, "%s must be a whole number", s.Key)
		}
		s.Value = v
	}
	return r, nil
}

func limit(v float64) string {
	if v == math.Floor(v) {
		return numeral.Count(int(v))
	}
	return numeral.Short(v)
}

// Name returns the name that a text calls, in lower case, without reading the rest of it.
func Name(text string) string {
	name, _, _ := strings.Cut(text[:min(len(text), 100)], "(")
	return strings.ToLower(strings.TrimSpace(name))
}

func (r Recipe) index(key string) int {
	return slices.IndexFunc(r.Settings, func(s Setting) bool { return s.Key == key })
}

// Value is that of a setting which the recipe has.
func (r Recipe) Value(key string) float64 { return r.Settings[r.index(key)].Value }

// With returns the recipe with one setting changed.
func (r Recipe) With(key string, v float64) Recipe {
	r.Settings = slices.Clone(r.Settings)
	r.Settings[r.index(key)].Value = v
	return r
}

// String writes the call with every setting.
func (r Recipe) String() string {
	args := make([]string, len(r.Settings))
	for i, s := range r.Settings {
		args[i] = s.Key + "=" + numeral.Exact(s.Value)
	}
	return r.Name + "(" + strings.Join(args, ", ") + ")"
}
