package scene

import (
	"errors"
	"math"
	"slices"
	"strings"

	"thalweg/core/numeral"
)

// The limits of a scene.
const (
	MaxRuns     = 12
	MaxIters    = 1_000_000
	MaxFile     = 128 << 20 // Bytes.
	MaxUnpacked = 8 << 20   // Bytes of a link, packed or not.
	// MaxExtent bounds the coordinates of a view, so that their differences and squares stay finite.
	MaxExtent = 1e100
)

// The names that the keys layers, show and lock may list.
var (
	Layers   = []string{"field", "flow", "ellipse", "critical", "surface", "log"}
	Panels   = []string{"plot", "header", "problem", "runs", "player", "inspector", "charts", "summary", "table", "companion", "analysis", "maps", "lesson"}
	Controls = []string{"all", "problem", "params", "start", "runs", "settings", "view"}
)

// Validate reports the first value that is out of range or past a limit, as an [*Error].
func (s Scene) Validate() error {
	switch {
	case len(s.Runs) > MaxRuns:
		return Errorf("runs", "there are %d runs, and the limit is %d", len(s.Runs), MaxRuns)
	case slices.Contains(s.Runs, ""):
		return Errorf(RunKey(slices.Index(s.Runs, "")), "the rule is empty")
	case s.Show != nil && len(s.Show) == 0:
		return Errorf("show", "it must name at least one panel")
	case len(s.Rules) > MaxRuns:
		return Errorf("rules", "there are %d rules of your own, and the limit is %d", len(s.Rules), MaxRuns)
	case s.Iters > MaxIters:
		return Errorf("iters", "%s steps is past the limit of %s", numeral.Count(s.Iters), numeral.Count(MaxIters))
	case s.Iters < 0:
		return Errorf("iters", "the number of steps cannot be negative")
	case s.Tol < 0 || !finite(s.Tol):
		return Errorf("tol", "the tolerance must be a number from 0 up")
	case s.X0 != nil && len(s.X0) == 0:
		return Errorf("x0", "the start needs at least one coordinate")
	case slices.ContainsFunc(s.X0, func(v float64) bool { return !finite(v) }):
		return Errorf("x0", "every coordinate must be a finite number")
	case s.View != nil && !validView(s.View):
		return Errorf("view", "it must be xmin, xmax, ymin, ymax, each minimum below its maximum and all within ±%s", numeral.Short(MaxExtent))
	}
	for name := range s.Rules {
		if strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" || name == "" || name[0] < 'a' {
			return Errorf("rules", "%.40q cannot name a rule: start with a letter, and use a to z, digits and hyphens", name)
		}
	}
	for name, v := range s.Params {
		if !finite(v) || name == "" || strings.ContainsAny(name, ",:=") || name != strings.TrimSpace(name) {
			return Errorf("params", "%.40q must be a name with a finite number", name)
		}
	}
	return errors.Join(
		s.validateKind(),
		among("form", []string{s.Form}, []string{"half", "double"}),
		among("loss", []string{s.Loss}, []string{"squared", "logistic"}),
		among("goal", []string{s.Goal}, []string{"min", "max"}),
		among("layers", s.Layers, Layers),
		among("show", s.Show, Panels),
		among("lock", s.Lock, Controls),
	)
}

// validateKind checks that the scene poses one problem, and has no key that belongs to another.
func (s Scene) validateKind() error {
	kind := s.Kind()
	for _, k := range []struct {
		name  string
		given bool
		kind  Kind
	}{
		{"f", s.F != "", Formula}, {"data", s.Data != "", Fit}, {"wiener", s.Wiener != "", Filter},
		{"b", s.B != "", System}, {"model", s.Model != "", Fit}, {"target", s.Target != "", Fit},
		{"loss", s.Loss == "logistic", Fit}, {"form", s.Form == "double" && kind != Filter, System},
		{"goal", s.Goal == "max", Formula},
	} {
		switch {
		case !k.given || k.kind == kind:
		case k.name == string(k.kind):
			return Errorf(k.name, "a scene poses one problem, but this one has both %s and %s", k.name, kind)
		default:
			return Errorf(k.name, "this belongs in a scene that has the key %s", k.kind)
		}
	}
	return nil
}

// validateRead is Validate for a scene just read, in which a problem's key may have been given empty.
func (s Scene) validateRead(given func(key string) bool) error {
	for _, kind := range []Kind{System, Fit, Filter} {
		if given(string(kind)) && s.Kind() == Formula && s.F == "" {
			return Errorf(string(kind), "it is empty")
		}
	}
	return s.Validate()
}

func validView(v []float64) bool {
	return len(v) == 4 && v[0] < v[1] && v[2] < v[3] &&
		!slices.ContainsFunc(v, func(c float64) bool { return math.Abs(c) > MaxExtent })
}

func among(key string, given, allowed []string) error {
	for _, name := range given {
		if !slices.Contains(allowed, name) {
			return Errorf(key, "%.40q is not one of %s", name, strings.Join(allowed, ", "))
		}
	}
	return nil
}
