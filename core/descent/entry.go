package descent

import (
	"math"
	"slices"
	"strings"

	"thalweg/core/numeral"
)

// A Family is a group of the catalogue. Its value is its title.
type Family string

// The families, in the order of the catalogue.
const (
	Schedules   Family = "Steps without a search"
	Searches    Family = "Line searches"
	Bounds      Family = "Guaranteed decrease"
	Directions  Family = "Directions"
	ForData     Family = "For data"
	Recurrences Family = "Momentum and adaptive steps"
	OwnRules    Family = "Your own"
	Gradients   Family = "Gradients" // The values of the setting "gradient", which are not rules to run.
)

// An Entry is one row of the catalogue: a rule before its settings are chosen.
type Entry struct {
	Name, Title string
	Family      Family
	Does, Fails string // A sentence each.
	Settings    []*Setting
	Needs       Needs
	// Pairs reports whether it is a step rule that can follow any direction.
	Pairs bool

	only      need
	direction func(*Rule, *line) direction
	stepper   func(*Rule, *walker) stepper
	estimate  func(float64) estimate
	// text gives a recurrence's lines, without those of its settings.
	text func(*Rule) string
	own  string // The whole text of a student's rule.
}

// Needs is what a rule asks of the objective.
type Needs struct {
	Value    bool // f at each iterate.
	Gradient bool // ∇f at each iterate.
	Search   bool // Trials along the line, which must lead downhill.
}

// A Kind is what a setting's value is.
type Kind uint8

// The kinds of setting.
const (
	NumberKind  Kind = iota // A number, which may be written as a formula.
	ChoiceKind              // One of some words.
	RuleKind                // A nested rule.
	FormulaKind             // A formula that is evaluated during the run.
)

// Auto is the default of a number that the run works out for itself.
const Auto = "auto"

// A Setting is something that a rule lets its user choose.
type Setting struct {
	Key     string
	Symbol  string // As a textbook writes it: α₀.
	About   string
	Kind    Kind
	Default string // As it would be typed.

	Valid    Range // For a number.
	Slider   Slider
	StepSize bool // Whether it is an α, comparable with 2/L.

	Choices []Choice
	// When, if not empty, is the key of a choice: this setting has no effect while that is at its default.
	When string

	name     string // In a recurrence's text, if not the key.
	only     need
	onSystem string // The default on a [System], if that differs.
	whenIs   string // If set, the one choice of When with which it has an effect.
}

// A Range is the numbers that a setting accepts.
type Range struct {
	Min, Max         float64
	WithMin, WithMax bool // Whether the ends belong to it.
	Whole            bool
}

// A Slider is the part of a range that is worth exploring.
type Slider struct {
	Min, Max float64
	Log      bool
}

// A Choice is one value of a setting of [ChoiceKind].
type Choice struct {
	Name, Title string
	aliases     []string
}

// Contains reports whether v is a finite number in the range.
func (r Range) Contains(v float64) bool {
	return finite(v) && (v > r.Min || r.WithMin && v == r.Min) && (v < r.Max || r.WithMax && v == r.Max) &&
		(!r.Whole || v == math.Floor(v))
}

// Describe writes the range as an inequality for name: 0 < c1 < 1. It is empty if any number will do.
func (r Range) Describe(name string) string {
	sign := map[bool]string{false: " < ", true: " ≤ "}
	switch {
	case finite(r.Max):
		return numeral.Short(r.Min) + sign[r.WithMin] + name + sign[r.WithMax] + numeral.Short(r.Max)
	case finite(r.Min):
		return name + map[bool]string{false: " > ", true: " ≥ "}[r.WithMin] + numeral.Short(r.Min)
	}
	return ""
}

// Options lists the entries of the catalogue that a setting of [RuleKind] accepts. The step of a
// direction may also be a student's own rule whose entry Pairs.
func (s *Setting) Options() []*Entry {
	switch {
	case s.isGradient():
		return gradients
	case s.Kind == RuleKind:
		return slices.DeleteFunc(Catalogue(), func(e *Entry) bool { return !e.Pairs })
	}
	return nil
}

func (s *Setting) isGradient() bool { return s != nil && s.Key == "gradient" }

// Catalogue lists every built-in rule, family by family; [Entry.Suits] says which of them a problem can use.
// The entries must not be changed.
func Catalogue() []*Entry { return slices.Clone(catalogue) }

// Lookup returns the built-in rule of that name, or nil.
func Lookup(name string) *Entry { return find(catalogue, name) }

func find(entries []*Entry, name string) *Entry {
	for _, e := range entries {
		if plain(e.Name) == plain(name) {
			return e
		}
	}
	return nil
}

var plainer = strings.NewReplacer("-", "", "–", "", "_", "", " ", "", "+", "", "è", "e", "é", "e", `"`, "", "'", "")

// plain is a word without the case and punctuation that people vary.
func plain(word string) string { return plainer.Replace(strings.ToLower(word)) }

var (
	positive    = Range{Max: math.Inf(1)}
	nonNegative = Range{Max: math.Inf(1), WithMin: true}
	anyNumber   = Range{Min: math.Inf(-1), Max: math.Inf(1)}
	fraction    = Range{Max: 1}
	weight      = Range{Max: 1, WithMin: true}
)

func linear(lo, hi float64) Slider      { return Slider{Min: lo, Max: hi} }
func logarithmic(lo, hi float64) Slider { return Slider{lo, hi, true} }

func number(key, symbol, value, about string, valid Range, slider Slider) *Setting {
	return &Setting{Key: key, Symbol: symbol, About: about, Default: value, Valid: valid, Slider: slider}
}

func stepSize(key, symbol, value, about string) *Setting {
	s := number(key, symbol, value, about, positive, logarithmic(1e-5, 100))
	s.StepSize = true
	return s
}

func count(key, value, about string, most float64) *Setting {
	return number(key, key, value, about, Range{1, most, true, true, true}, linear(1, 30))
}

// choice makes a setting whose default is its first choice.
func choice(key, symbol, about string, choices ...Choice) *Setting {
	return &Setting{Key: key, Symbol: symbol, About: about, Kind: ChoiceKind, Default: choices[0].Name, Choices: choices}
}

func option(name, title string, aliases ...string) Choice { return Choice{name, title, aliases} }

func when(key string, s *Setting) *Setting {
	s.When = key
	return s
}

func called(name string, s *Setting) *Setting {
	s.name = name
	return s
}

// settings adds the one that every rule has.
func settings(own ...*Setting) []*Setting { return append(own, gradientSetting) }
