package syntax

import (
	"math"
	"strconv"
	"strings"
)

// A binding says how tightly a written form holds together. One that is looser
// than its place requires gets brackets.
type binding uint8

const (
	bindsOr binding = iota
	bindsAnd
	bindsNot
	bindsComparison
	bindsSum
	bindsSign
	bindsProduct
	bindsPower
	bindsAtom
)

func bindingOf(n *Node) binding {
	switch {
	case n.Kind == Sum:
		return bindsSum
	case n.Kind == Negation, n.Kind == Number && math.Signbit(n.Value) && !math.IsNaN(n.Value):
		return bindsSign
	case n.Kind == Product:
		return bindsProduct
	case n.Kind == Power:
		return bindsPower
	case n.Kind != Call || !isCondition(n):
		return bindsAtom
	case n.Text == "or":
		return bindsOr
	case n.Text == "and":
		return bindsAnd
	case n.Text == "not":
		return bindsNot
	}
	return bindsComparison
}

// digitsOf writes the size of a number, without its sign.
func digitsOf(n *Node) string {
	text := strings.TrimLeft(n.Text, "+-−")
	if _, err := strconv.ParseFloat(text, 64); err != nil {
		text = strconv.FormatFloat(math.Abs(n.Value), 'g', -1, 64)
	}
	if text[0] == '.' {
		return "0" + text
	}
	return text
}

// comparisonSign returns the operator of a comparison, in ASCII.
func comparisonSign(name string) string {
	for _, c := range comparisons {
		if c[1] == name {
			return c[0]
		}
	}
	return ""
}
