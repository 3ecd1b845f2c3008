package syntax

import "thalweg/core/say"

var conditionSigns = map[string]string{
	"lt": "<", "le": "≤", "gt": ">", "ge": "≥", "eq": "=", "ne": "≠", "or": "∨", "and": "∧",
}

// fences gives the functions that are drawn as a pair of marks.
var fences = [...][3]string{{"abs", "|", "|"}, {"norm", "‖", "‖"}, {"floor", "⌊", "⌋"}, {"ceil", "⌈", "⌉"}}

func (w *mathWriter) call(n *Node) {
	for _, f := range fences {
		if n.Text == f[0] {
			w.fenced(f[1], f[2], n.Args...)
			return
		}
	}
	switch count := len(n.Args); {
	case isCondition(n):
		w.condition(n)
	case n.Text == "if" && count == 3:
		w.cases(n)
	case n.Text == "sqrt" && count == 1:
		w.put("<msqrt>")
		w.bare(n.Args[0])
		w.put("</msqrt>")
	case n.Text == "cbrt" && count == 1:
		w.root(n.Args[0], &Node{Value: 3})
	case n.Text == "root" && count == 2:
		w.root(n.Args[0], n.Args[1])
	case n.Text == "dot" && count == 2:
		w.put("<mrow>")
		w.write(n.Args[0], bindsPower)
		w.put("<mo>·</mo>")
		w.write(n.Args[1], bindsPower)
		w.put("</mrow>")
	case n.Text == "grad":
		w.put(`<mrow><mi mathvariant="normal">∇</mi><mi>f</mi>`)
		w.fenced("(", ")", n.Args...)
		w.put("</mrow>")
	default:
		w.function(n, nil)
	}
}

func (w *mathWriter) root(radicand, degree *Node) {
	w.put("<mroot>")
	w.bare(radicand)
	w.bare(degree)
	w.put("</mroot>")
}

// function writes a name, with an exponent if one is given, and its arguments.
// These always have brackets, so that no reader need guess where they end.
func (w *mathWriter) function(n, exponent *Node) {
	name, args := n.Text, n.Args
	var base *Node
	switch {
	case name == "log" && len(args) == 2:
		args, base = args[:1], args[1]
	case name == "log":
		name = "ln"
	case name == "log2", name == "log10":
		name, base = "log", &Node{Text: name[len("log"):]}
	case among(name, "asin acos atan asec acsc acot"):
		name = "arc" + name[1:]
	case among(name, "asinh acosh atanh asech acsch acoth"):
		name = "ar" + name[1:]
	}
	w.put("<mrow>")
	switch {
	case base != nil:
		w.script("msub", name, base)
	case exponent != nil:
		w.script("msup", name, exponent)
	default:
		w.leaf("mi", name)
	}
	w.put("<mo>\u2061</mo>")
	w.fenced("(", ")", args...)
	w.put("</mrow>")
}

func (w *mathWriter) script(tag, name string, script *Node) {
	w.put("<", tag, ">")
	w.leaf("mi", name)
	w.bare(script)
	w.put("</", tag, ">")
}

// condition writes comparisons and logic in signs, which need no translation.
func (w *mathWriter) condition(n *Node) {
	w.put("<mrow>")
	defer w.put("</mrow>")
	if n.Text == "not" {
		w.put(`<mo form="prefix">¬</mo>`)
		w.write(n.Args[0], bindsAtom)
		return
	}
	sign := conditionSigns[n.Text]
	for i, a := range n.Args {
		if i > 0 {
			w.leaf("mo", sign)
		}
		switch {
		case bindingOf(n) == bindsComparison:
			w.write(a, bindsSum)
		case a.Kind == Call && a.Text == n.Text:
			w.write(a, bindsOr)
		default:
			w.write(a, bindsNot)
		}
	}
}

// isGap reports whether n is the 0/0 that stands for a missing last row of cases.
func isGap(n *Node) bool {
	return hasBar(n) && len(n.Args) == 2 && n.Args[0] == n.Args[1] && n.Args[0].Kind == Number && n.Args[0].Value == 0
}

func (w *mathWriter) cases(n *Node) {
	// Chromium aligns cells only by style, and Firefox only by attribute.
	const cell = `<mtd columnalign="left" style="text-align:left;text-align:-webkit-left">`
	w.put(`<mrow><mo form="prefix" stretchy="true">{</mo><mtable>`)
	for ; n.Kind == Call && n.Text == "if" && len(n.Args) == 3; n = ungroup(n.Args[2]) {
		w.put("<mtr>", cell)
		w.bare(n.Args[1])
		w.put("</mtd>", cell, "<mtext>", say.T("if"), `</mtext><mspace width="0.3em"/>`)
		w.bare(n.Args[0])
		w.put("</mtd></mtr>")
	}
	if !isGap(n) {
		w.put("<mtr>", cell)
		w.bare(n)
		w.put("</mtd>", cell, "<mtext>", say.T("otherwise"), "</mtext></mtd></mtr>")
	}
	w.put("</mtable></mrow>")
}
