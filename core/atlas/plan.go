// Package atlas runs a rule from every cell of a grid of starts or of settings.
//
// A [Plan] says what the cells are, and a [Sheet] fills them: in tiles on workers, or in slices on the
// caller's thread. Every cell ends exactly as the run of its case does. Recurrences and Armijo's search on a
// formula are fused with the gradient in a [kernel.Loop]; all else goes through a [descent.Solver].
//
// Nothing here is safe for concurrent use.
package atlas

import (
	"math"
	"slices"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/numeral"
	"thalweg/core/study"
)

// An Axis is a range cut into N cells.
type Axis struct {
	Min, Max float64
	N        int
	Log      bool `json:",omitempty"`
	// Setting is the key of the setting that the axis varies, as [descent.Rule.With] takes it.
	// If the horizontal axis has none, both axes are those of the plot, and the cells are starts.
	Setting string `json:",omitempty"`
	Whole   bool   `json:",omitempty"`
}

// Centre returns the value of the i-th cell. That of a setting is rounded, so that it reads well in a rule's text.
func (a Axis) Centre(i int) float64 {
	v := a.Min + (float64(i)+0.5)*(a.Max-a.Min)/float64(a.N)
	if a.Log {
		v = a.Min * math.Pow(a.Max/a.Min, (float64(i)+0.5)/float64(a.N))
	}
	cell := (a.Max - a.Min) / float64(a.N) / math.Abs(v)
	switch {
	case a.Setting == "" || v == 0:
		return v
	case a.Whole:
		return math.Round(v)
	case a.Log:
		cell = math.Log(a.Max/a.Min) / float64(a.N)
	}
	return numeral.Round(v, max(3, min(17, 2-int(math.Floor(math.Log10(cell))))))
}

// Cell returns the cell that holds a value, or the nearest.
func (a Axis) Cell(v float64) int {
	t := (v - a.Min) / (a.Max - a.Min)
	if a.Log {
		t = math.Log(v/a.Min) / math.Log(a.Max/a.Min)
	}
	if t > 0 {
		return min(int(min(t, 1)*float64(a.N)), a.N-1)
	}
	return 0
}

// A Detail is what is wanted of each cell.
type Detail uint8

// The details, by the fields of [Cells] that they fill.
const (
	Places   Detail = iota // Final and Steps.
	Outcomes               // Ends and Steps, and for starts Basins.
	Bills                  // The same, with Steps counting evaluations where a run converges.
	Scores                 // Ends and Steps, with f and ‖∇f‖ at the last iterate in Final.
)

// A Plan is a grid of cases. Cells are numbered row by row, from the least value of Y.
type Plan struct {
	X, Y Axis
	// Plane is that of a grid of starts, which are as far off it as the scene's start is.
	Plane  study.Plane
	Detail Detail
}

// Size is the number of cells.
func (p *Plan) Size() int { return p.X.N * p.Y.N }

// RuleAt returns the text of a rule with the settings of a cell.
func (p *Plan) RuleAt(rule *descent.Rule, cell int) string {
	return With(rule, []string{p.X.Setting, p.Y.Setting}, []float64{p.X.Centre(cell % p.X.N), p.Y.Centre(cell / p.X.N)})
}

// With returns the text of a rule with several settings changed at once. Keys that it lacks are passed over.
func With(rule *descent.Rule, keys []string, values []float64) string {
	changed := *rule
	changed.Values = slices.Clone(rule.Values)
	for i := range changed.Values {
		v := &changed.Values[i]
		inner := make([]string, len(keys))
		for j, key := range keys {
			if first, rest, nested := strings.Cut(key, "."); first == v.Key && nested && v.Rule != nil {
				inner[j] = rest
				v.Text, v.Given = With(v.Rule, inner, values), true
			} else if key == v.Key {
				v.Text, v.Given = numeral.Exact(values[j]), true
			}
		}
	}
	return changed.With("", "")
}

// Varied returns a copy of a rule with another number for one of its own settings, and its text left as it was.
// It returns nil if the rule has no such setting, or that cannot take the number.
func Varied(rule *descent.Rule, key string, number float64) *descent.Rule {
	i := slices.IndexFunc(rule.Values, func(v descent.Value) bool { return v.Key == key })
	if i < 0 || !rule.Values[i].Valid.Contains(number) {
		return nil
	}
	changed := *rule
	changed.Values = slices.Clone(rule.Values)
	changed.Values[i].Number = number
	return &changed
}

// A Knob is a numeric setting of a rule, or of a rule nested in it.
type Knob struct {
	descent.Value
	Path string // As [descent.Rule.With] takes it.
}

// Knobs lists the numeric settings that have an effect on a rule.
func Knobs(rule *descent.Rule) (knobs []Knob) {
	for _, v := range rule.Values {
		switch {
		case !rule.Applies(v.Setting):
		case v.Kind == descent.NumberKind:
			knobs = append(knobs, Knob{v, v.Key})
		case v.Kind == descent.RuleKind:
			for _, k := range Knobs(v.Rule) {
				knobs = append(knobs, Knob{k.Value, v.Key + "." + k.Path})
			}
		}
	}
	return knobs
}

// An End is how a cell's run ended.
type End uint8

// The ends. Those from Converged on are statuses of a run.
const (
	Pending End = iota
	Refused     // The cell's settings do not make a rule.
	Plateau     // It met the tolerance on ground that still slopes.
	Converged
	Saddle
	Summit // The optimum opposite to the one sought.
	Diverged
	Stalled
	OutOfSteps
	Undefined

	// Ends is the number of ends.
	Ends
)

// EndOf returns the end of a finished run.
func EndOf(o descent.Outcome) End {
	switch o.Status {
	case descent.Converged:
		if o.Plateau {
			return Plateau
		}
		return Converged
	case descent.Saddle:
		return Saddle
	case descent.Maximum, descent.Minimum:
		return Summit
	case descent.Diverged:
		return Diverged
	case descent.Stalled:
		return Stalled
	case descent.MaxSteps:
		return OutOfSteps
	}
	return Undefined
}
