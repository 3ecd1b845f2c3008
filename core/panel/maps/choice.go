package maps

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/syntax"
)

// The kinds of map, by their names in a scene.
const (
	basins      = "basins"
	steps       = "steps"
	evaluations = "evaluations"
	race        = "race"
	setting     = "setting"
	settings    = "settings"
	orbit       = "orbit"
)

// A kind is a row of the table of maps.
type kind struct {
	name, title string
	ofStarts    bool
	keys        []string // Besides run.
}

var kinds = []kind{
	{basins, say.Later("Which optimum is reached"), true, nil},
	{steps, say.Later("Steps needed"), true, nil},
	{evaluations, say.Later("Evaluations needed"), true, nil},
	{race, say.Later("Which rule wins"), true, []string{"against", "by"}},
	{setting, say.Later("Steps against one setting"), false, []string{"x", "xmin", "xmax"}},
	{settings, say.Later("Steps against two settings"), false, []string{"x", "y", "xmin", "xmax", "ymin", "ymax"}},
	{orbit, say.Later("Long-run iterates"), false, []string{"x", "xmin", "xmax"}},
}

// A choice is the scene's key map, read: a kind, or none, and the values of its keys as typed.
// A run or a setting that the scene does not have is no fault, since runs come and go while a map is shown.
type choice struct {
	kind
	values map[string]string
}

func kindNamed(name string) (kind, bool) {
	if i := slices.IndexFunc(kinds, func(k kind) bool { return k.name == name }); i >= 0 {
		return kinds[i], true
	}
	return kind{}, false
}

func read(text string) (choice, error) {
	c := choice{values: map[string]string{}}
	if strings.TrimSpace(text) == "" {
		return c, nil
	}
	rule, err := syntax.ParseRule(text)
	if err != nil {
		return c, err
	}
	var known bool
	if c.kind, known = kindNamed(rule.Name); !known {
		var names []string
		for _, k := range kinds {
			names = append(names, k.name)
		}
		return c, say.Errorf("%.40q is not one of %s", rule.Name, strings.Join(names, ", "))
	}
	keys := append([]string{"run"}, c.keys...)
	for _, arg := range rule.Args {
		if !slices.Contains(keys, arg.Key) {
			return c, syntax.Errorf(text, arg.Span, "this map's settings are %s, each written as key=value", strings.Join(keys, ", "))
		}
		if err := checkValue(arg.Key, arg.Text); err != nil {
			return c, syntax.Errorf(text, arg.Span, "%s", err)
		}
		c.values[arg.Key] = arg.Text
	}
	for _, side := range []string{"x", "y"} {
		if c.number(side+"min") >= c.number(side+"max") {
			return c, say.Errorf("the start of a range must be below its end")
		}
	}
	return c, nil
}

func checkValue(key, text string) error {
	switch key {
	case "run", "against":
		if n, err := scene.Whole(text); err != nil || n < 1 || n > scene.MaxRuns {
			return say.Errorf("a run is named by its place in the list, from 1 to %s", numeral.Count(scene.MaxRuns))
		}
	case "by":
		if text != steps && text != evaluations {
			return say.Errorf("%.40q is not one of %s", text, steps+", "+evaluations)
		}
	case "xmin", "xmax", "ymin", "ymax":
		v, err := scene.Number(text)
		if err == nil && math.Abs(v) > scene.MaxExtent {
			return say.Errorf("a range must lie within ±%s", numeral.Short(scene.MaxExtent))
		}
		return err
	}
	return nil
}

// number returns the value of a key, or NaN if it has none.
func (c choice) number(key string) float64 {
	if v, err := scene.Number(c.values[key]); err == nil {
		return v
	}
	return math.NaN()
}

// index returns the run that a key names, among so many, or else the usual one.
func (c choice) index(key string, runs, usual int) int {
	if n := c.number(key); n <= float64(runs) {
		return int(n) - 1
	}
	return usual
}

// String writes the choice as a scene holds it.
func (c choice) String() string {
	var args []string
	for _, key := range append([]string{"run"}, c.keys...) {
		if text := c.values[key]; text != "" && (key != "run" || text != "1") {
			args = append(args, key+"="+text)
		}
	}
	if len(args) == 0 || c.name == "" {
		return c.name
	}
	return c.name + "(" + strings.Join(args, ", ") + ")"
}

// control returns a control of one of the map's keys. Using it drops the keys that it puts out of date.
func (m *mapper) control(kind panel.Kind, key, label, text string, options []panel.Option, drops ...string) panel.Block {
	return panel.Block{
		Kind: kind, Key: "map." + key, Label: label, Text: text, Options: options, Locked: m.Study.Scene.Locks("view"),
		Apply: func(e *panel.Edit) error {
			c, _ := read(e.Scene.Map) // It has been checked.
			if c.values[key] = strings.TrimSpace(e.Text); kind == panel.Field && c.values[key] != "" {
				v, err := scene.Number(e.Text)
				if err != nil {
					return err
				}
				c.values[key] = numeral.Exact(v)
			}
			for _, stale := range drops {
				delete(c.values, stale)
			}
			e.Scene.Map = c.String()
			return nil
		},
	}
}

func (m *mapper) runControl(key, label string, run int, drops ...string) panel.Block {
	var options []panel.Option
	for i, label := range m.Study.Labels() {
		options = append(options, panel.Option{Value: strconv.Itoa(i + 1), Label: label})
	}
	return m.control(panel.Choice, key, label, strconv.Itoa(run+1), options, drops...)
}
