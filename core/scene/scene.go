// Package scene is the one document of the playground: what a link, a file
// and an embed hold. It checks form and limits, and knows no solver.
package scene

import (
	"fmt"
	"maps"
	"slices"

	"thalweg/core/say"
)

// Version is the format that this package writes.
const Version = 1

// A Scene is a problem, the rules to run on it, and how to show them.
// docs/scenes.md describes each field under its key.
type Scene struct {
	// A scene has one of F, A, Data and Wiener: see [Scene.Kind].
	F string

	A, B string // Rows of numbers are kept as their JSON.
	Form string

	Data, Model  string
	Target, Loss string

	Wiener string

	Params map[string]float64
	X0     []float64 // Nil leaves the start to the problem.
	Goal   string

	Runs  []string
	Rules map[string]string // The user's own recurrences, by name.
	Tol   float64
	Iters int
	Seed  int

	View   []float64 // Nil fits the view to the runs.
	Plane  string
	Layers []string
	Show   []string // Nil shows the usual panels.
	Lock   []string
	Map    string // The map to show, written as a rule is.

	Lang   string // Empty follows the browser.
	Lesson string // A lesson's name, or the text of a teacher's own.
	Task   string // The exercise or the walk in the fog, written as a rule is.
	Answer string // The student's attempt at the task.
}

// Default returns the scene in which no key is given.
func Default() Scene { return defaults(func(string) bool { return false }) }

// A Kind is a kind of problem. Its value is the key that poses one.
type Kind string

// The kinds of problem.
const (
	Formula Kind = "f"
	System  Kind = "A"
	Fit     Kind = "data"
	Filter  Kind = "wiener"
)

// Kind returns the kind of problem that the scene poses.
func (s Scene) Kind() Kind {
	switch {
	case s.A != "":
		return System
	case s.Data != "":
		return Fit
	case s.Wiener != "":
		return Filter
	}
	return Formula
}

// defaults returns the values of the keys that are not given, which depend on the kind of problem that is.
func defaults(given func(key string) bool) Scene {
	s := Scene{Goal: "min", Runs: []string{"exact", "wolfe-bisection"}, Tol: 1e-6, Iters: 1000, Seed: 1, Form: "half", Loss: "squared"}
	switch {
	case given("f"):
	case given("A"):
		s.Runs, s.Tol, s.Iters, s.Plane = []string{"exact", "cg"}, 1e-8, 5000, "principal"
	case given("data"):
		s.Runs, s.Tol = []string{"lm", "exact"}, 1e-8
	case given("wiener"):
		s.Runs, s.Tol, s.Iters = []string{"fixed(alpha=0.02)", "lms(alpha=0.02)"}, 1e-8, 500
	default:
		s.F, s.Tol = "x^2/2 + 7y^2/2", 1e-10
	}
	return s
}

// Clone returns a scene that shares nothing changeable with s.
func (s Scene) Clone() Scene {
	s.Params, s.Rules = maps.Clone(s.Params), maps.Clone(s.Rules)
	s.X0, s.View = slices.Clone(s.X0), slices.Clone(s.View)
	s.Runs, s.Layers = slices.Clone(s.Runs), slices.Clone(s.Layers)
	s.Show, s.Lock = slices.Clone(s.Show), slices.Clone(s.Lock)
	return s
}

// Equal reports whether two scenes are the same document.
func (s Scene) Equal(t Scene) bool {
	return !slices.ContainsFunc(keys, func(k key) bool { return !k.field(&s).equal(k.field(&t)) })
}

// Shows reports whether the scene shows one of the [Panels].
func (s Scene) Shows(panel string) bool { return s.Show == nil || slices.Contains(s.Show, panel) }

// Locks reports whether the scene locks one of the [Controls].
func (s Scene) Locks(control string) bool {
	return slices.Contains(s.Lock, control) || slices.Contains(s.Lock, "all")
}

// An Error says what is wrong with one part of a scene.
type Error struct {
	Key string // "f", "x0", or for one of several, "runs[2]" or "rules.mine".
	Err error  // A *syntax.Error where the cause is in a text.
}

func (e *Error) Error() string { return e.Key + ": " + e.Err.Error() }

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Err }

// Errorf returns an [Error] about a key.
func Errorf(key, format string, args ...any) error {
	return &Error{key, say.Errorf(format, args...)}
}

// RunKey names the i-th run in an [Error].
func RunKey(i int) string { return fmt.Sprintf("runs[%d]", i) }

// RuleKey names one of the user's own rules in an [Error].
func RuleKey(name string) string { return "rules." + name }
