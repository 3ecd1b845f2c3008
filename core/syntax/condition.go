package syntax

// comparisons pairs each operator with its function.
var comparisons = [...][2]string{{"<", "lt"}, {"<=", "le"}, {">", "gt"}, {">=", "ge"}, {"==", "eq"}, {"!=", "ne"}}

func ungroup(n *Node) *Node {
	for n.Kind == Group {
		n = n.Args[0]
	}
	return n
}

func isCondition(n *Node) bool {
	n = ungroup(n)
	return n.Kind == Call && among(n.Text, "lt le gt ge eq ne and or not")
}

func (p *parser) expression() *Node {
	n := p.or()
	switch at := p.tok.Span; {
	case p.accept("over"):
		return p.quotient(n, p.or())
	case p.accept("?"):
		then := p.deeper(p.expression)
		if !p.accept(":") {
			p.noOtherwise(at)
		}
		return p.call("if", at, n, then, p.deeper(p.expression))
	case !p.onNewLine() && p.accept("if"):
		condition := p.test(p.or)
		if !p.accept("else") {
			p.noOtherwise(at)
		}
		return p.call("if", at, condition, n, p.deeper(p.expression))
	}
	return n
}

func (p *parser) noOtherwise(at Span) {
	p.fail(at, "this condition gives no value for when it is false").try("write if(condition, value, other value)")
}

// test parses a condition, in which a lone = compares.
func (p *parser) test(parse func() *Node) *Node {
	outer := p.condition
	p.condition = true
	n := parse()
	p.condition = outer
	return n
}

func (p *parser) or() *Node {
	n := p.and()
	for count := 0; p.err == nil && (p.tok.is("or") || p.tok.is("|") && p.bar == "" && isCondition(n)); count++ {
		op := p.next()
		if op.is("|") && p.tok.is("|") && !p.tok.space {
			op.End = p.next().End
		}
		n = p.logic("or", op.Span, count, n, p.and())
	}
	return n
}

func (p *parser) and() *Node {
	n := p.not()
	for count := 0; p.err == nil && (p.tok.is("and") || p.tok.is("∧")); count++ {
		at := p.next().Span
		n = p.logic("and", at, count, n, p.not())
	}
	return n
}

// logic joins conditions. On numbers, these operators mean different things in different languages.
func (p *parser) logic(name string, at Span, nested int, args ...*Node) *Node {
	if nested >= MaxDepth {
		p.tooDeep(at)
	}
	for _, a := range args {
		if !isCondition(a) {
			p.fail(at, `"%s" applies to comparisons, not to numbers`, p.typed(at)).try("compare first, as in x > 0")
		}
	}
	return p.call(name, at, args...)
}

// barMeansOr reports whether the current bar, which follows an operand, joins two conditions.
func (p *parser) barMeansOr(left *Node) bool {
	if !p.tok.is("|") || p.bar != "" {
		return false
	}
	after := p.peek()
	doubled := after.is("|") && !after.space
	if p.comparing {
		return doubled || p.tok.space == after.space && (p.tok.space || left.Kind == Number && p.comparesAgain())
	}
	return isCondition(left) && (doubled || after.space || after.opens("("))
}

// comparesAgain reports whether a comparison comes before the next bar, as in x>0|y>0 but not x>2|y|.
func (p *parser) comparesAgain() bool {
	for i := p.index + 1; ; i = p.past(i) {
		switch t := p.raw(i); {
		case t.kind == tEnd, t.kind == tClose, t.is("|"):
			return false
		case comparison(t) != "":
			return true
		}
	}
}

func comparison(t *token) string {
	for _, c := range comparisons {
		if t.is(c[0]) {
			return c[1]
		}
	}
	return ""
}

// not reads a negation or a chain of comparisons: a < b < c is a < b and b < c.
func (p *parser) not() *Node {
	if p.tok.is("not") || p.tok.is("!") {
		at := p.next().Span
		return p.logic("not", at, 0, p.deeper(p.not))
	}
	outer := p.comparing
	left := p.sum()
	n := left
	for count := 0; p.err == nil; count++ {
		at, name := p.tok.Span, comparison(&p.tok)
		switch {
		case p.tok.is("<-"): // Inside an expression, x<-1 compares.
			name, p.tok.text = "lt", "-"
		case p.tok.is("=") && p.condition:
			name = "eq"
			p.next()
		case name != "":
			p.next()
		default:
			p.comparing = outer
			return n
		}
		p.comparing = true
		right := p.sum()
		if link := p.call(name, at, left, right); count == 0 {
			n = link
		} else {
			n = p.logic("and", at, count, n, link)
		}
		left = right
	}
	return n
}

// contains reports whether a token directly inside the bracket at i passes the test.
func (p *parser) contains(i int, test func(i int) bool) bool {
	for j := i + 1; j < p.raw(i).match; j = p.past(j) {
		if test(j) {
			return true
		}
	}
	return false
}

// ifForm reads if(c, a, b), R's if (c) a else b, and the if statements of code whose branches each give a value.
func (p *parser) ifForm() *Node {
	keyword := p.next()
	open := p.index
	separates := func(i int) bool { return p.raw(i).is(";") || p.raw(i).is(",") && !p.joinsDigits(i) }
	isComma := func(i int) bool { return p.raw(i).is(",") }
	after := p.raw(p.past(open))
	if p.tok.kind == tOpen && (p.contains(open, separates) || after.kind == tEnd || after.kind == tClose || p.contains(open, isComma) && !p.elseFollows()) {
		keyword.text = "if"
		return p.call("if", keyword.Span, p.arguments(keyword, 3, 3)...)
	}
	return p.deeper(func() *Node {
		var condition *Node
		if p.tok.opens("(") && !after.isWord("and or") && !after.is("and") && comparison(after) == "" && p.bracketCompares(open) {
			condition = ungroup(p.test(p.bracket))
		} else {
			condition = p.test(p.or)
		}
		_ = p.accept(":") || p.accept("then")
		then := p.branch()
		p.accept(";")
		var otherwise *Node
		switch {
		case p.tok.is("elif"), p.tok.is("elseif"):
			otherwise = p.ifForm()
		case p.accept("else"):
			p.accept(":")
			otherwise = p.branch()
			if p.tok.is("end") && !p.peek().isWord("end") && p.bracketed {
				p.next()
			}
		case p.accept("end") && p.tok.is("return"), p.tok.is("return"), p.tok.is("if") && p.tok.newline:
			otherwise = p.branch()
		default:
			p.noOtherwise(keyword.Span)
			return then
		}
		return p.call("if", keyword.Span, condition, then, otherwise)
	})
}

// elseFollows reports whether an "else" comes before the next "if", outside brackets.
func (p *parser) elseFollows() bool {
	for i := p.index; ; i = p.past(i) {
		if t := p.raw(i); t.kind == tEnd || t.kind == tClose || t.isWord("if else") {
			return t.isWord("else")
		}
	}
}

// bracketCompares reports whether a comparison stands anywhere in the bracket at i.
func (p *parser) bracketCompares(i int) bool {
	for j := i; j < p.raw(i).match; j++ {
		if t := p.raw(j); comparison(t) != "" || t.is("<-") || t.is("=") {
			return true
		}
	}
	return false
}

// branch reads one value of an if, perhaps returned, perhaps in braces.
func (p *parser) branch() *Node {
	value := func() *Node {
		p.accept("return")
		n := p.expression()
		p.accept(";")
		return ungroup(n)
	}
	if p.tok.opens("{") {
		return p.enclosed(value)
	}
	p.accept("return")
	return ungroup(p.expression())
}

// cases reads LaTeX's rows of "value & condition". Where no row applies, the function has no value.
func (p *parser) cases() *Node {
	open := p.tok
	n := p.enclosed(p.rows)
	if n.Kind != Call || n.Text != "if" {
		p.fail(open.Span, "these rows have no conditions").try(`write each as value & condition \\`)
		return n
	}
	n.Span = open.to(p.prev.Span)
	return n
}

func (p *parser) rows() *Node {
	skip := func(symbols string) {
		for p.tok.kind == tSymbol && among(p.tok.text, symbols) {
			p.next()
		}
	}
	value := p.or()
	skip(", ; : & if")
	if p.accept("else") || p.tok.kind == tClose {
		skip(`, ; . \\`)
		return value
	}
	condition := p.test(p.or)
	if !isCondition(condition) {
		p.fail(condition.Span, "these rows have no conditions").try(`write each as value & condition \\`)
	}
	skip(", ; .")
	if p.tok.kind != tClose && !p.accept(`\\`) {
		p.unexpected()
	}
	if p.tok.opens("[") && !p.tok.space && p.raw(p.tok.match-1).isWord("pt mm em ex cm") { // Room between rows.
		p.seek(p.tok.match + 1)
	}
	if p.tok.kind == tClose {
		zero := p.numberNode("0", Span{p.tok.Start, p.tok.Start})
		return p.call("if", value.Span, condition, value, p.quotient(zero, zero))
	}
	return p.call("if", value.Span, condition, value, p.deeper(p.rows))
}
