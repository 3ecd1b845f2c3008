package syntax

import (
	"math"
	"strings"
)

// Text writes a tree as plain text that parses back to the same value.
// Variables keep their names, so those that a head declared need it again: see [Formula.String].
func Text(n *Node) string {
	var w textWriter
	w.write(n, bindsOr)
	return w.String()
}

// String writes the formula as plain text, under a head that names its variables.
func (f *Formula) String() string {
	if len(f.Variables) == 0 {
		return Text(f.Tree)
	}
	return "f(" + strings.Join(f.Variables, ", ") + ") = " + Text(f.Tree)
}

type textWriter struct{ strings.Builder }

func (w *textWriter) list(args []*Node) {
	w.WriteByte('(')
	for i, a := range args {
		if i > 0 {
			w.WriteString(", ")
		}
		w.write(a, bindsOr)
	}
	w.WriteByte(')')
}

func (w *textWriter) write(n *Node, least binding) {
	binds := bindingOf(n)
	if binds < least {
		w.list([]*Node{n})
		return
	}
	switch n.Kind {
	case Number:
		w.number(n)
	case Constant, Variable, Name:
		if stem, sub, _ := strings.Cut(n.Text, "_"); sub != "" && isDigit(rune(sub[0])) && !allDigits(sub) {
			w.WriteString(stem + "_{" + sub + "}") // A bare subscript would end with its digits.
		} else {
			w.WriteString(n.Text)
		}
	case Sum:
		for i, a := range n.Args {
			if i > 0 || n.Ops[0] == '-' {
				w.WriteString(" " + string(n.Ops[i]) + " ")
			}
			w.write(a, bindsSign)
		}
	case Product:
		for i, a := range n.Args {
			if i > 0 && n.Ops[i] == '/' {
				w.WriteByte('/')
			} else if i > 0 {
				w.WriteByte('*')
			}
			w.write(a, bindsPower)
		}
	case Negation:
		w.WriteByte('-')
		w.write(n.Args[0], bindsProduct)
	case Power:
		w.write(n.Args[0], bindsAtom)
		w.WriteByte('^')
		w.write(n.Args[1], bindsPower)
	case Call:
		w.call(n, binds)
	case Group, Tuple:
		w.list(n.Args)
	}
}

func (w *textWriter) number(n *Node) {
	if bindingOf(n) == bindsSign {
		w.WriteByte('-')
	}
	switch {
	case math.IsNaN(n.Value):
		w.WriteString("(0/0)")
	case math.IsInf(n.Value, 0):
		w.WriteString("(1/0)")
	default:
		w.WriteString(digitsOf(n))
	}
}

func (w *textWriter) call(n *Node, binds binding) {
	switch {
	case binds == bindsNot:
		w.WriteString("not ")
		w.write(n.Args[0], bindsNot)
	case binds == bindsComparison:
		w.write(n.Args[0], bindsSum)
		w.WriteString(" " + comparisonSign(n.Text) + " ")
		w.write(n.Args[1], bindsSum)
	case binds < bindsNot:
		for i, a := range n.Args {
			if i > 0 {
				w.WriteString(" " + n.Text + " ")
			}
			w.write(a, binds)
		}
	case n.Text == "log" && len(n.Args) == 2 && n.Args[0].Kind == Number:
		w.WriteString("log_") // log(2, x) would be refused as ambiguous.
		w.list(n.Args[1:])
		w.list(n.Args[:1])
	default:
		w.WriteString(n.Text)
		w.list(n.Args)
	}
}
