package scene

import (
	"math"
	"strconv"
	"strings"

	"thalweg/core/expr"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

// Number reads one number as people type it: 0.5, 0,5, −1e-3, 2/7 or pi/4.
func Number(s string) (float64, error) {
	if s = strings.TrimSpace(s); s == "" {
		return 0, say.Errorf("a number is missing")
	}
	v, err := strconv.ParseFloat(s, 64)
	if err != nil {
		f, err := expr.Parse(s)
		if err != nil || len(f.Variables)+len(f.Parameters) > 0 {
			return 0, say.Errorf("%.40q is not a number", s)
		}
		g := expr.NewGraph()
		v, _ = g.Constant(f.Build(g, nil, nil))
	}
	if !finite(v) {
		return 0, say.Errorf("%.40q is not a finite number", s)
	}
	return v, nil
}

// Whole reads a whole number, which may be written 1e6, 1,000,000 or 1 000 000.
func Whole(s string) (int, error) {
	groups := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(", _\u00a0\u202f", r) })
	thousands := true
	for i, g := range groups {
		thousands = thousands && (i == 0 || len(g) == 3)
	}
	if thousands {
		s = strings.Join(groups, "")
	}
	v, err := Number(s)
	if err == nil && (v != math.Floor(v) || math.Abs(v) > 1<<53) {
		err = say.Errorf("%.40q is not a whole number", s)
	}
	return int(v), err
}

// Numbers reads a list, in brackets or not. Semicolons separate it if it has
// any, which allows decimal commas; otherwise commas do, or else spaces.
func Numbers(s string) ([]float64, error) {
	s = strings.TrimSpace(s)
	if n := len(s); n > 1 && (s[0] == '(' && s[n-1] == ')' || s[0] == '[' && s[n-1] == ']') {
		s = s[1 : len(s)-1]
	}
	parts := strings.Fields(s)
	for _, separator := range []string{",", ";"} {
		if strings.Contains(s, separator) {
			parts = strings.Split(s, separator)
		}
	}
	values := make([]float64, len(parts))
	for i, part := range parts {
		var err error
		if values[i], err = Number(part); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// List writes numbers so that [Numbers] reads them back.
func List(values []float64, separator string) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = numeral.Exact(v)
	}
	return strings.Join(parts, separator)
}
