package syntax

import (
	"math"
	"strings"
	"unicode/utf8"

	"thalweg/core/numeral"
	"thalweg/core/say"
)

// MathML typesets a tree as the contents of a <math> element, in MathML Core, with all text escaped.
//
// It adds the brackets that precedence needs and drops those that a bar or an
// exponent makes needless. The terms and signs of an outermost sum are not
// wrapped, so that a style sheet can break the line between them.
func MathML(n *Node) string {
	var w mathWriter
	if n.Kind == Sum {
		w.terms(n, `<mo form="infix">`)
	} else {
		w.write(n, bindsOr)
	}
	return w.String()
}

const (
	thinSpace = `<mspace width="0.1667em"/>`
	minusSign = `<mo form="prefix" lspace="0" rspace="0">−</mo>`
)

// A mathWriter's write method adds exactly one element, so any node can be a script or a side of a fraction.
type mathWriter struct{ strings.Builder }

func (w *mathWriter) put(markup ...string) {
	for _, s := range markup {
		w.WriteString(s)
	}
}

// leaf writes an element that holds text.
func (w *mathWriter) leaf(tag, text string) {
	w.put("<", tag, ">")
	for _, r := range text {
		switch r {
		case '<':
			w.put("&lt;")
		case '>':
			w.put("&gt;")
		case '&':
			w.put("&amp;")
		case '"':
			w.put("&quot;")
		default:
			w.WriteRune(r)
		}
	}
	tag, _, _ = strings.Cut(tag, " ")
	w.put("</", tag, ">")
}

// fenced writes a list between marks, which grow only around something tall.
func (w *mathWriter) fenced(left, right string, args ...*Node) {
	stretchy := "false"
	for _, a := range args {
		if isTall(a) {
			stretchy = "true"
		}
	}
	w.put(`<mrow><mo form="prefix" lspace="0" rspace="0" stretchy="`, stretchy, `">`, left, "</mo>")
	for i, a := range args {
		if i > 0 {
			w.leaf(`mo separator="true"`, strings.TrimSpace(say.Current().Separator))
		}
		w.bare(a)
	}
	w.put(`<mo form="postfix" lspace="0" rspace="0" stretchy="`, stretchy, `">`, right, "</mo></mrow>")
}

// isTall reports whether a fraction or a brace stands in n, looking only so far that typesetting stays linear.
func isTall(n *Node) bool {
	budget := 200
	var tall func(n *Node) bool
	tall = func(n *Node) bool {
		if hasBar(n) || n.Kind == Call && n.Text == "if" {
			return true
		}
		for i, a := range n.Args {
			if budget--; budget < 0 || n.Kind == Power && i == 1 {
				return budget < 0
			}
			if tall(a) {
				return true
			}
		}
		return false
	}
	return tall(n)
}

func hasBar(n *Node) bool { return n.Kind == Product && strings.Contains(string(n.Ops), "/") }

// bare writes a node in a place that already sets it apart.
func (w *mathWriter) bare(n *Node) { w.write(ungroup(n), bindsOr) }

// displayed returns a node as it is drawn: pow(a, b) is a power.
func displayed(n *Node) *Node {
	switch {
	case n.Kind == Call && n.Text == "pow" && len(n.Args) == 2:
		return &Node{Kind: Power, Args: n.Args}
	case n.Kind == Call && n.Text == "square" && len(n.Args) == 1:
		return &Node{Kind: Power, Args: []*Node{n.Args[0], {Value: 2}}}
	}
	return n
}

func (w *mathWriter) write(n *Node, least binding) {
	if n = displayed(n); bindingOf(n) < least {
		w.fenced("(", ")", n)
		return
	}
	switch n.Kind {
	case Number:
		w.number(n)
	case Constant, Variable, Name:
		w.name(n.Text)
	case Sum:
		w.put("<mrow>")
		w.terms(n, "<mo>")
		w.put("</mrow>")
	case Product:
		w.product(n)
	case Negation:
		w.put("<mrow>", minusSign)
		w.write(n.Args[0], bindsProduct)
		w.put("</mrow>")
	case Power:
		w.power(n.Args[0], n.Args[1])
	case Call:
		w.call(n)
	case Group, Tuple:
		w.fenced("(", ")", n.Args...)
	}
}

func (w *mathWriter) terms(n *Node, operator string) {
	for i, a := range n.Args {
		switch {
		case n.Ops[i] == '-':
			w.put(operator, "−</mo>")
		case i > 0:
			w.put(operator, "+</mo>")
		default:
			w.write(a, bindsSign)
			continue
		}
		w.write(a, bindsProduct)
	}
}

// scientific splits the size of a number at its exponent, which is "" if it has none.
func scientific(n *Node) (mantissa, exponent string) {
	mantissa, exponent, found := strings.Cut(strings.ToLower(digitsOf(n)), "e")
	if !found {
		return mantissa, ""
	}
	digits := strings.TrimLeft(exponent, "+-0")
	if digits == "" {
		return mantissa, ""
	}
	if exponent[0] == '-' {
		digits = "−" + digits
	}
	return mantissa, digits
}

func isScientific(n *Node) bool {
	if n.Kind != Number {
		return false
	}
	_, exponent := scientific(n)
	return exponent != ""
}

func (w *mathWriter) number(n *Node) {
	if bindingOf(n) == bindsSign {
		w.put("<mrow>", minusSign)
		defer w.put("</mrow>")
	}
	switch mantissa, exponent := scientific(n); {
	case math.IsNaN(n.Value):
		w.leaf("mtext", numeral.Short(n.Value))
	case math.IsInf(n.Value, 0):
		w.leaf("mn", "∞")
	case exponent == "":
		w.leaf("mn", numeral.Local(mantissa))
	default:
		if mantissa != "1" {
			w.put("<mrow>")
			w.leaf("mn", numeral.Local(mantissa))
			w.put("<mo>×</mo>")
			defer w.put("</mrow>")
		}
		w.put("<msup><mn>10</mn>")
		w.leaf("mn", exponent)
		w.put("</msup>")
	}
}

// nameParts takes a name apart: vhat_old is v, a hat and the subscript old.
func nameParts(name string) (stem, accent, sub string) {
	stem, sub, found := strings.Cut(name, "_")
	if !found || stem == "" || sub == "" {
		if stem, sub = cutNumber(name); stem == "" {
			return name, "", ""
		}
	}
	for _, a := range [...][2]string{{"hat", "ˆ"}, {"bar", "¯"}, {"tilde", "˜"}} {
		if letter, ok := strings.CutSuffix(stem, a[0]); ok && (len(letter) == 1 || greekLetter(letter) != 0) {
			stem, accent = letter, a[1]
		} else if sub == a[0] {
			accent, sub = a[1], ""
		}
	}
	if r := greekLetter(stem); r != 0 {
		stem = string(r)
	} else if stem == "eps" {
		stem = "ε"
	}
	return stem, accent, sub
}

func (w *mathWriter) name(name string) {
	stem, accent, sub := nameParts(name)
	if sub != "" {
		w.put("<msub>")
	}
	if accent != "" {
		w.put(`<mover accent="true">`)
	}
	w.leaf("mi", stem)
	if accent != "" {
		w.put(`<mo stretchy="false">`, accent, "</mo></mover>")
	}
	switch {
	case sub == "":
		return
	case allDigits(sub):
		w.leaf("mn", sub)
	default:
		w.leaf("mi", sub) // Upright, unless it is one letter.
	}
	w.put("</msub>")
}

// product writes each run of factors over the divisors that follow it: 1/2x is ½ then x.
func (w *mathWriter) product(n *Node) {
	w.put("<mrow>")
	var before *Node
	for i := 0; i < len(n.Args); {
		bar := i + 1
		for bar < len(n.Args) && n.Ops[bar] != '/' {
			bar++
		}
		end := bar
		for end < len(n.Args) && n.Ops[end] == '/' {
			end++
		}
		if bar == end {
			w.factors(before, n.Args[i:])
			break
		}
		if before != nil {
			w.put("<mo>⋅</mo>")
		}
		w.put("<mfrac>")
		w.side(n.Args[i:bar])
		w.side(n.Args[bar:end])
		w.put("</mfrac>")
		before, i = n, end
	}
	w.put("</mrow>")
}

func (w *mathWriter) side(factors []*Node) {
	if len(factors) == 1 {
		w.bare(factors[0])
		return
	}
	w.put("<mrow>")
	w.factors(nil, factors)
	w.put("</mrow>")
}

// factors writes a product with no divisors, after the node before, which may be nil.
func (w *mathWriter) factors(before *Node, factors []*Node) {
	for _, f := range factors {
		least := bindsProduct
		if before != nil {
			w.put(timesSign(before, f))
		} else if bindingOf(f) == bindsSign {
			least = bindsSign
		}
		if f.Kind == Call && among(f.Text, "dot if") {
			w.fenced("(", ")", f)
		} else {
			w.write(f, least)
		}
		before = f
	}
}

// edge returns the piece that is drawn at the left or right end of a factor.
func edge(n *Node, right bool) *Node {
	for {
		switch n = displayed(n); {
		case n.Kind == Product && !hasBar(n) && right, n.Kind == Negation && right:
			n = n.Args[len(n.Args)-1]
		case n.Kind == Product && !hasBar(n), n.Kind == Power && !right:
			n = n.Args[0]
		default:
			return n
		}
	}
}

// timesSign returns what must stand between two factors for them to read as a product.
func timesSign(left, right *Node) string {
	left, right = edge(left, true), edge(right, false)
	isWord := func(n *Node) bool {
		stem, _, _ := nameParts(n.Text)
		return (n.Kind == Name || n.Kind == Variable) && utf8.RuneCountInString(stem) > 1
	}
	numeric := right.Kind == Number && bindingOf(right) == bindsAtom
	switch {
	case left.Kind == Number && (numeric || hasBar(right)), numeric && hasBar(left):
		return "<mo>×</mo>"
	case numeric, isWord(left), isWord(right) && left.Kind != Number:
		return "<mo>⋅</mo>"
	case left.Kind == Call, right.Kind == Call, isWord(right), hasBar(left), hasBar(right), isScientific(left):
		return thinSpace
	}
	return "<mo>\u2062</mo>"
}

func (w *mathWriter) power(base, exponent *Node) {
	base, exponent = displayed(base), ungroup(exponent)
	if base.Kind == Call && among(base.Text, "sin cos tan sec csc cot sinh cosh tanh sech csch coth") &&
		exponent.Kind == Number && exponent.Value > 0 {
		w.function(base, exponent)
		return
	}
	w.put("<msup>")
	if isScientific(base) || base.Kind == Call && !among(base.Text, "abs norm floor ceil") {
		w.fenced("(", ")", base)
	} else {
		w.write(base, bindsAtom)
	}
	w.bare(exponent)
	w.put("</msup>")
}
