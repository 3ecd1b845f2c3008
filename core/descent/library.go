package descent

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"thalweg/core/kernel"
	"thalweg/core/numeral"
	"thalweg/core/recurrence"
	"thalweg/core/say"
	"thalweg/core/syntax"
)

// maxPrograms bounds a library's cache, to which every keystroke in a student's rule may add.
const maxPrograms = 64

// A Library reads rules, and compiles each recurrence once for all the runs that use it.
type Library struct {
	host     kernel.Host
	programs map[string]*recurrence.Program // By their text.
}

// NewLibrary returns a library whose recurrences run on host, which may be nil.
func NewLibrary(host kernel.Host) *Library { return &Library{host, map[string]*recurrence.Program{}} }

// A Scope is what a scene adds to the meaning of a rule's text. It may be empty.
type Scope struct {
	Params map[string]float64 // Sliders, which a setting's formula may use.
	Own    map[string]string  // The student's rules: their texts by name.
	F      Objective          // What the rule will be run on, or nil for any formula.
	Dim    int                // The number of variables, or 0 if that is not known.
}

// A DefinitionError is a fault in the text of a student's own rule. Err's span is into that text.
type DefinitionError struct {
	Name string
	Err  error // A *syntax.Error.
}

func (e *DefinitionError) Error() string { return say.F("in the rule %q: %v", e.Name, e.Err) }
func (e *DefinitionError) Unwrap() error { return e.Err }

// Define makes an entry of a student's own rule. A fault in it is a [*DefinitionError].
func (lib *Library) Define(name, text string) (*Entry, error) {
	whole := syntax.Span{End: len(text)}
	if read, err := syntax.ParseRule(name); err != nil || len(read.Args) > 0 || plain(read.Name) != plain(name) {
		return nil, &DefinitionError{name, blame(text, whole, say.T("use letters, digits and hyphens"), "%q cannot be the name of a rule", name)}
	}
	if Lookup(name) != nil {
		return nil, &DefinitionError{name, blame(text, whole, say.T("give yours another name"), "%q is the name of a built-in rule", name)}
	}
	program, err := lib.compile(text)
	if err != nil {
		return nil, &DefinitionError{name, err}
	}
	if i := slices.IndexFunc(program.Lines, func(l recurrence.Line) bool { return l.Setting && l.Name == gradientSetting.Key }); i >= 0 {
		return nil, &DefinitionError{name, blame(text, program.Lines[i].Span, say.T("choose another name"), "every rule already has a setting called gradient")}
	}

	e := &Entry{
		Name: name, Title: name, Family: OwnRules, Does: "Your own recurrence.", Pairs: program.ReadsDirection,
		Needs:   Needs{Value: program.ReadsValue, Gradient: program.ReadsGradient || program.ReadsDirection},
		stepper: newRecurrent, own: text,
	}
	for _, s := range program.Settings {
		e.Settings = append(e.Settings, ownSetting(s))
	}
	e.Settings = settings(e.Settings...)
	return e, nil
}

var symbols = strings.NewReplacer("alpha", "α", "beta", "β", "gamma", "γ", "theta", "θ", "lambda", "λ", "epsilon", "ε", "eps", "ε")

// ownSetting guesses a slider from a setting's name and number.
func ownSetting(s recurrence.Setting) *Setting {
	v, stem := s.Default, strings.TrimRight(s.Name, "0123456789")
	setting := number(s.Name, s.Name, numeral.Exact(v), s.Comment, anyNumber, Slider{})
	if greek := symbols.Replace(stem); len([]rune(greek)) == 1 {
		setting.Symbol = greek + s.Name[len(stem):]
	}
	switch setting.StepSize = stem == "alpha" && v > 0; {
	case v <= 0:
		end := max(1, 2*math.Abs(v))
		setting.Slider = linear(-end, end)
	case !setting.StepSize && v >= 0.5 && v < 1:
		setting.Slider = linear(0, max(v, 0.999))
	default:
		setting.Slider = logarithmic(v/100, v*100)
	}
	return setting
}

// source is the text of a rule's recurrence, or "". It does not depend on the numbers that were typed.
func source(r *Rule) string {
	if r.Entry.text == nil {
		return r.Entry.own
	}
	var b strings.Builder
	for _, v := range r.written() {
		value, about := v.Default, v.About
		if value == Auto {
			value = "1"
			about, _, _ = strings.Cut(about, ";")
		}
		fmt.Fprintf(&b, "%s = %s  # %s\n", cmp.Or(v.name, v.Key), value, about)
	}
	return b.String() + r.Entry.text(r)
}

func (lib *Library) compile(text string) (*recurrence.Program, error) {
	if program := lib.programs[text]; program != nil {
		return program, nil
	}
	program, err := recurrence.Compile(lib.host, text)
	if err != nil {
		return nil, err
	}
	if len(lib.programs) >= maxPrograms {
		clear(lib.programs)
	}
	lib.programs[text] = program
	return program, nil
}

func blame(src string, at syntax.Span, hint, format string, args ...any) error {
	err := syntax.Errorf(src, at, format, args...)
	err.Hint = hint
	return err
}
