package lesson

import (
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// A Control is a slider or a choice that a part puts beside its text.
type Control struct {
	// Run, from 1, is the run whose rule or setting it changes. With 0, Key is a parameter or a key of the scene.
	Run int
	Key string
	// A slider has Min and Max, and a choice has Values.
	Min, Max float64
	Values   []string
}

// parseControl reads "run1.alpha = 0.01 to 0.4" for a slider, or "goal = min | max" for a choice.
func parseControl(kind, text string) (c Control, err error) {
	target, values, found := strings.Cut(text, "=")
	c.Key = strings.TrimSpace(target)
	if rest, ok := strings.CutPrefix(c.Key, "run"); ok {
		number, key, _ := strings.Cut(rest, ".")
		c.Run, _ = strconv.Atoi(number) // Anything else is 0, which is refused.
		c.Key, found = key, found && c.Run > 0
	}
	if kind == "choice" {
		for value := range strings.SplitSeq(values, "|") {
			c.Values = append(c.Values, strings.TrimSpace(value))
		}
		if !found || len(c.Values) < 2 || len(c.Values) > MaxOptions {
			return c, say.Errorf("write it as in %s", "choice: run1 = exact | armijo")
		}
		return c, nil
	}
	low, high, _ := strings.Cut(values, " to ")
	if c.Min, err = scene.Number(low); err == nil {
		c.Max, err = scene.Number(high)
	}
	if !found || err != nil || c.Key == "" || c.Min >= c.Max {
		return c, say.Errorf("write it as in %s", "slider: run1.alpha = 0.01 to 0.4")
	}
	return c, nil
}

var keyNames = map[string]string{
	"goal": say.Later("Goal"), "iters": say.Later("Steps"), "tol": say.Later("Tolerance"), "x0": say.Later("Start"), "wiener": say.Later("Signal"),
}

// Read returns the control's name as a textbook writes it, and its value if that is a number.
// It fails if the student has changed the scene so that there is no such thing.
func (c *Control) Read(s *study.Study) (symbol string, value float64, ok bool) {
	switch {
	case c.Run > len(s.Runs):
		return "", 0, false
	case c.Run == 0:
		if value, ok = s.Scene.Params[c.Key]; !ok && keyNames[c.Key] != "" {
			return say.T(keyNames[c.Key]), 0, c.Values != nil
		}
		return c.Key, value, ok || c.Values != nil
	case c.Key == "":
		return say.T("Rule"), 0, true
	}
	v := c.setting(s)
	if v.Setting == nil {
		return "", 0, false
	}
	return v.Symbol, v.Number, true
}

// setting follows a key such as "step.c1" into the run's rule.
func (c *Control) setting(s *study.Study) descent.Value {
	v := descent.Value{Rule: s.Runs[c.Run-1].Rule()}
	for key := range strings.SplitSeq(c.Key, ".") {
		if v.Rule == nil {
			return descent.Value{}
		}
		v = v.Rule.Value(key)
	}
	return v
}

// Set gives the control a value in sc, a copy of the scene of a study that it can be read in.
func (c *Control) Set(s *study.Study, sc *scene.Scene, value string) (err error) {
	switch _, isParameter := sc.Params[c.Key]; {
	case c.Run > 0 && c.Key == "":
		sc.Runs[c.Run-1] = value
	case c.Run > 0:
		sc.Runs[c.Run-1] = s.Runs[c.Run-1].Rule().With(c.Key, value)
	case isParameter:
		sc.Params[c.Key], err = scene.Number(value)
	default:
		if err = sc.Set(c.Key, value); c.Key == "A" { // Another matrix may have another size.
			sc.X0 = nil
		}
	}
	return err
}

// Label writes one of a choice's values for a reader.
func (c *Control) Label(value string) string {
	if x, err := scene.Numbers(value); err == nil && (len(x) == 1 || c.Key == "x0") {
		return numeral.Point(x, 6)
	}
	return value
}

// Chosen returns the one of a choice's values that the study has, or "".
func (c *Control) Chosen(s *study.Study) string {
	for _, value := range c.Values {
		if c.Run > 0 && c.Key != "" && c.setting(s).Text == value { // It may be the default, which is not typed.
			return value
		}
		sc := s.Scene.Clone()
		if c.Set(s, &sc, value) != nil {
			continue
		}
		if sc.X0 == nil {
			sc.X0 = s.Scene.X0
		}
		if sc.Equal(s.Scene) {
			return value
		}
	}
	return ""
}
