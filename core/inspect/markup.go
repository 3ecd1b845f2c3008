package inspect

import (
	"math"
	"strconv"
	"strings"

	"thalweg/core/syntax"
)

// digits is how many significant digits a worked formula shows.
const digits = 4

// An Equation is a formula and its steps towards a number, as math elements between which a line may break.
type Equation []string

// equation joins the sides of a chain of equalities, leaving out any that repeats the one before.
func equation(name string, sides ...string) Equation {
	var e Equation
	for i, side := range sides {
		if i == 0 || side != sides[i-1] {
			e, name = append(e, display(name+`<mo form="infix">=</mo><mrow>`+side+"</mrow>")), ""
		}
	}
	return e
}

func display(markup string) string { return `<math displaystyle="true">` + markup + "</math>" }

// tex typesets a small notation for the formulas that are written here: words are set apart by spaces,
// "a_b" and "a^b" have scripts, "{ a // b }" is a fraction, and each "#" is the next of the pieces of MathML.
func tex(notation string, pieces ...string) string {
	var b strings.Builder
	for word := range strings.FieldsSeq(notation) {
		switch base, script, sub := strings.Cut(word, "_"); {
		case word == "#":
			b.WriteString(pieces[0])
			pieces = pieces[1:]
		case word == "{":
			b.WriteString("<mfrac><mrow>")
		case word == "//":
			b.WriteString("</mrow><mrow>")
		case word == "}":
			b.WriteString("</mrow></mfrac>")
		case word == "~":
			b.WriteString(`<mspace width="0.17em"/>`)
		case word == "-":
			b.WriteString(`<mo form="prefix" lspace="0" rspace="0">−</mo>`)
		case sub:
			b.WriteString("<msub>" + tex(base) + tex(script) + "</msub>")
		case strings.Contains(word, "^"):
			base, script, _ = strings.Cut(word, "^")
			b.WriteString("<msup>" + tex(base) + tex(script) + "</msup>")
		case strings.Trim(word, "()‖|′∇") == "":
			b.WriteString(`<mo stretchy="false" lspace="0" rspace="0">` + word + "</mo>")
		case strings.Trim(word, "=+−×·≤≥,") == "":
			b.WriteString("<mo>" + word + "</mo>")
		case strings.Trim(word, "−0123456789") == "":
			b.WriteString("<mn>" + word + "</mn>")
		default:
			b.WriteString("<mi>" + word + "</mi>")
		}
	}
	return b.String()
}

func numberTree(v float64) *syntax.Node {
	if v == 0 {
		v = 0 // A negative zero is not worth its sign.
	}
	n := &syntax.Node{Kind: syntax.Number, Value: v}
	if math.Abs(v) >= 1e3 && math.Abs(v) < 1e6 {
		n.Text = strconv.FormatFloat(v, 'f', 0, 64)
	} else {
		n.Text = strconv.FormatFloat(v, 'g', digits, 64)
	}
	return n
}

// valueTree is a number, or a vector with all but its first coordinates elided if it is long.
func valueTree(v []float64) *syntax.Node {
	if len(v) == 1 {
		return numberTree(v[0])
	}
	tuple := &syntax.Node{Kind: syntax.Tuple}
	for i, c := range v {
		if i == 2 && len(v) > 3 {
			tuple.Args = append(tuple.Args, &syntax.Node{Kind: syntax.Name, Text: "…"})
			break
		}
		tuple.Args = append(tuple.Args, numberTree(c))
	}
	return tuple
}

func number(v float64) string   { return syntax.MathML(numberTree(v)) }
func vector(v []float64) string { return syntax.MathML(valueTree(v)) }

// factor is a number as it stands after an operator.
func factor(v ...float64) string {
	if len(v) == 1 && v[0] < 0 {
		return tex("( # )", number(v[0]))
	}
	return vector(v)
}

// scaled is a number times a vector, which in one variable is a number too.
func scaled(by float64, v []float64) string {
	if len(v) == 1 {
		return tex("# × #", factor(by), factor(v...))
	}
	return tex("# ~ #", factor(by), vector(v))
}
