package syntax

import (
	"math"
	"strconv"
	"strings"
)

// The grammar of expressions, from the loosest binding to the tightest:
//
//	expression = or [ "?" expression ":" expression | "if" or "else" expression | "\over" or ]
//	or         = and { "or" and }
//	and        = not { "and" not }
//	not        = "not" not | sum { comparison sum }
//	sum        = term { ( "+" | "-" ) term }
//	term       = signed { ( "*" | "/" | "%" | "//" ) signed | power }
//	signed     = ( "+" | "-" ) signed | power
//	power      = primary [ "^" signed ]
//	primary    = number | constant | name [ index ] | bracket | bars | fraction | root | call | piecewise

func (p *parser) sum() *Node {
	ops, args := []byte{'+'}, []*Node{p.term()}
	for p.err == nil && (p.tok.is("+") || p.tok.is("-")) && (!p.onNewLine() || !p.linesEnd) {
		ops = append(ops, p.next().text[0])
		args = append(args, p.term())
	}
	return p.chain(Sum, ops, args...)
}

// term reads a product. A leading minus covers all of it, up to a remainder: −x % 3 is (−x) % 3.
func (p *parser) term() *Node {
	minus := p.tok
	negative := p.accept("-")
	ops, args := []byte{'*'}, []*Node{p.signed()}
	product := func() *Node {
		n := p.chain(Product, ops, args...)
		if negative {
			n = p.node(Negation, "", minus.Span, n)
		}
		return n
	}
	for remainders := 0; p.err == nil; {
		switch {
		case p.tok.is("*"), p.tok.is("/"):
			ops = append(ops, p.next().text[0])
			args = append(args, p.signed())
		case p.tok.is("%"), p.tok.is("//"), p.tok.kind == tFunction && p.tok.text == "mod" && p.tok.space && p.peek().space:
			if remainders++; remainders > MaxDepth {
				p.tooDeep(p.tok.Span)
			}
			n := p.remainder(product())
			ops, args, negative = []byte{'*'}, []*Node{n}, false
		case p.juxtaposed(args[len(args)-1]):
			ops, args = append(ops, ' '), append(args, p.power())
		default:
			return product()
		}
	}
	return args[0]
}

func (p *parser) remainder(left *Node) *Node {
	op := p.next()
	right := p.signed()
	if p.startsFactor(right) {
		p.fail(op.to(p.tok.Span), `it is unclear where the divisor after "%s" ends`, p.typed(op.Span)).
			try("put the divisor in brackets, or start a comment with #")
	}
	if op.is("//") {
		return p.call("floor", op.Span, p.quotient(left, right))
	}
	if p.javascript && op.is("%") {
		p.fail(op.Span, "JavaScript's remainder differs from mod for negative numbers").
			try("write mod(a, b), which has the sign of b")
	}
	return p.call("mod", op.Span, left, right)
}

// startsFactor reports whether the current token begins a factor that multiplies left with no sign between.
func (p *parser) startsFactor(left *Node) bool {
	if p.onNewLine() || p.err != nil {
		return false
	}
	switch t := &p.tok; t.kind {
	case tNumber, tName, tConstant, tFunction:
		return true
	case tOpen:
		return !t.opens("{") || !p.condition || p.bracketed
	case tSymbol:
		if t.is("|") || t.is("‖") {
			return p.bar != t.text && !p.barMeansOr(left)
		}
		return among(t.text, "frac sqrt √ ∛ ∜ ∇")
	default:
		return false
	}
}

// juxtaposed is startsFactor, and refuses the neighbours that have another likely reading.
func (p *parser) juxtaposed(left *Node) bool {
	if !p.startsFactor(left) {
		return false
	}
	both := p.prev.to(p.tok.Span)
	switch {
	case p.tok.kind == tNumber && left.Kind == Number && p.prev.kind == tNumber:
		p.fail(both, "two numbers stand side by side").try("join them into one number, or write * between them")
	case p.tok.kind == tNumber && !p.peek().is("^") && (left.Kind != Power || p.prev.kind == tNumber):
		// Text copied from a PDF loses its superscripts: (x − 1)2.
		p.fail(p.tok.Span, `"%s" could be an exponent or a factor`, p.tok.text).try("write ^%s or *%s", p.tok.text, p.tok.text)
	case p.tok.is("frac") && left.Kind == Number && p.prev.kind == tNumber && allDigits(left.Text) && p.numericFraction():
		p.fail(both, "this could be a mixed number or a product").try("write + or * before the fraction")
	}
	return p.err == nil
}

// numericFraction reports whether the current \frac has two whole numbers as arguments.
func (p *parser) numericFraction() bool {
	i := p.index + 1
	for range 2 {
		t := p.raw(i)
		if t.opens("{") && t.match == i+2 {
			t = p.raw(i + 1)
		}
		if t.kind != tNumber || !allDigits(t.text) {
			return false
		}
		i = p.past(i)
	}
	return true
}

func (p *parser) signed() *Node {
	if !p.tok.is("-") && !p.tok.is("+") {
		return p.power()
	}
	sign := p.next()
	n := p.operand()
	if sign.is("+") {
		return n
	}
	return p.node(Negation, "", sign.Span, n)
}

// operand reads what follows a sign or a caret, which is one level deeper whether in brackets or not.
func (p *parser) operand() *Node {
	if p.tok.kind == tOpen && !p.raw(p.tok.match+1).is("^") {
		return p.primary()
	}
	return p.deeper(p.signed)
}

func (p *parser) power() *Node {
	base := p.primary()
	if p.tok.is("∧") && !p.comparing && !isCondition(base) { // Some PDFs set a caret as a wedge.
		p.tok.text = "^"
	}
	if !p.accept("^") {
		return base
	}
	if p.tok.opens("{") && p.raw(p.tok.match+1).is("^") {
		p.fail(p.tok.to(p.raw(p.tok.match+1).Span), "there are two exponents on one base").try("write (a^b)^c or a^(b^c)")
	}
	exponent := p.operand()
	if exponent.Kind == Name && exponent.Text == "T" && p.declared["T"] == "" && p.startsFactor(exponent) {
		p.transpose(base.to(p.prev.Span)) // x^T A x
	}
	return p.node(Power, "", p.prev.Span, base, exponent)
}

func (p *parser) primary() *Node {
	if p.tok.kind == tWord { // It begins a line, yet an operand is due.
		p.begin(p.index)
	}
	if p.err != nil {
		return p.nothing()
	}
	switch t := p.tok; {
	case t.kind == tNumber:
		return p.number()
	case t.kind == tConstant:
		p.next()
		return constantNode(t.text, t.Span)
	case t.kind == tName:
		return p.name()
	case t.kind == tFunction:
		return p.application()
	case t.opens("cases"):
		return p.cases()
	case t.kind == tOpen:
		return p.bracket()
	case t.is("|"), t.is("‖"):
		return p.bars()
	case t.is("frac"):
		p.next()
		top := p.texArgument()
		if p.tok.kind == tEnd || p.tok.kind == tClose || p.tok.is("+") || p.tok.is("-") {
			p.fail(t.to(p.prev.Span), "this fraction has no denominator").try(`write \frac{a}{b}`)
		}
		n := p.quotient(top, p.texArgument())
		n.Span = t.to(p.prev.Span)
		return n
	case t.is("sqrt"), t.is("√"), t.is("∛"), t.is("∜"):
		return p.root()
	case t.is("if"):
		return p.ifForm()
	case t.is("∇") && p.functions["grad"] != nil && p.peek().isWord("f") && p.raw(p.index+2).opens("("):
		p.seek(p.index + 2)
		return p.call("grad", t.Span, p.enclosed(p.expression))
	}
	return p.missingOperand()
}

func constantNode(name string, at Span) *Node {
	if name == "pi" {
		return &Node{Kind: Constant, Span: at, Text: name, Value: math.Pi}
	}
	return &Node{Kind: Constant, Span: at, Text: name, Value: math.E}
}

// joinsDigits reports whether the token at i is a comma that could be a decimal one.
func (p *parser) joinsDigits(i int) bool {
	if i == 0 || !p.raw(i).is(",") {
		return false
	}
	left, right := p.raw(i-1), p.raw(i+1)
	return left.kind == tNumber && allDigits(left.text) && !p.raw(i).space &&
		right.kind == tNumber && !right.space && !strings.Contains(right.text, ".")
}

func (p *parser) number() *Node {
	comma := !p.listed && p.joinsDigits(p.index+1)
	t := p.next()
	if comma && p.err == nil {
		p.next()
		fraction := p.next()
		t.Span = t.to(fraction.Span)
		if len(t.text) <= 3 && t.text[0] != '0' && len(fraction.text) == 3 && allDigits(fraction.text) && fraction.text[2] == '0' {
			p.fail(t.Span, `the comma in "%s" could mark decimals or thousands`, p.typed(t.Span)).
				try("write %s or %s", t.text+"."+fraction.text, t.text+fraction.text)
		}
		t.text += "." + fraction.text
	}
	return p.numberNode(t.text, t.Span)
}

func (p *parser) numberNode(text string, at Span) *Node {
	value, err := strconv.ParseFloat(text, 64)
	if math.IsInf(value, 0) {
		p.fail(at, `the number "%s" is too large`, p.typed(at)).try("the largest is about 1.8e308")
	} else if err != nil {
		p.fail(at, `"%s" is not a number`, p.typed(at))
	}
	return &Node{Kind: Number, Span: at, Text: text, Value: value}
}

// enclosed parses the inside of the bracket that the current token opens.
func (p *parser) enclosed(parse func() *Node) *Node {
	outer, open := p.context, p.tok
	p.context = context{bracketed: true, condition: outer.condition}
	p.next()
	var n *Node
	if open.opens("{") && p.tok.opens("(") && p.tok.match == open.match-1 { // {(x)} is one level.
		n = parse()
	} else {
		n = p.deeper(parse)
	}
	if p.index != open.match {
		p.unexpected()
	}
	p.context = outer
	p.next()
	return n
}

func (p *parser) bracket() *Node {
	open, invisible := p.tok, p.tok.opens("{") || p.raw(p.tok.match).text == "."
	n := p.enclosed(p.expression)
	at := open.to(p.prev.Span)
	switch {
	case invisible:
		return n
	case open.opens("|"), open.opens("‖"):
		return p.call(p.barFunction(open.text), at, n)
	case open.opens("⌊"):
		return p.call("floor", at, n)
	case open.opens("⌈"):
		return p.call("ceil", at, n)
	}
	return p.node(Group, "", at, n)
}

func (p *parser) barFunction(bar string) string {
	if bar == "‖" && p.functions["norm"] != nil {
		return "norm"
	}
	return "abs"
}

// bars reads |…| or ‖…‖. After an operand, a bar closes if one is open.
func (p *parser) bars() *Node {
	outer, open := p.context, p.next()
	p.context = context{bracketed: true, bar: open.text, listed: outer.listed}
	n := p.deeper(p.sum)
	p.context = outer
	if !p.tok.is(open.text) {
		p.fail(open.Span, "this absolute-value bar is never closed").try("add the closing bar, or write abs(…)")
	}
	at := open.to(p.next().Span)
	if p.functions["norm"] != nil && n.Kind == Call && n.Text == "abs" && n.Start == open.End && n.End == p.prev.Start {
		return p.call("norm", at, n.Args...) // ||v||
	}
	return p.call(p.barFunction(open.text), at, n)
}

// texArgument reads what a LaTeX command takes: braces, or one token.
func (p *parser) texArgument() *Node {
	if p.tok.kind == tOpen {
		return p.bracket()
	}
	if p.tok.kind == tName { // Never called or indexed: \frac 1x(2) is a product.
		return p.reference(p.next())
	}
	return p.deeper(p.primary)
}

func (p *parser) root() *Node {
	sign := p.next()
	var degree, radicand *Node
	if sign.is("sqrt") && p.tok.opens("[") {
		degree = p.enclosed(p.expression)
	}
	switch {
	case sign.is("sqrt"):
		radicand = p.texArgument()
	case p.tok.kind == tOpen:
		radicand = p.bracket()
	default:
		radicand = p.deeper(p.power)
		if radicand.Kind != Number && !p.tok.space && (p.tok.kind == tName || p.tok.kind == tConstant) {
			p.fail(sign.to(p.tok.Span), "it is unclear where this root ends").try("put what is under the root in brackets")
		}
	}
	if radicand.Kind == Group {
		radicand = radicand.Args[0]
	}
	at := sign.to(p.prev.Span)
	switch {
	case sign.is("∛"), degree != nil && degree.Kind == Number && degree.Value == 3:
		return p.call("cbrt", at, radicand)
	case sign.is("∜"):
		return p.call("root", at, radicand, p.numberNode("4", sign.Span))
	case degree != nil:
		return p.call("root", at, radicand, degree)
	}
	return p.call("sqrt", at, radicand)
}
