package syntax

import "strings"

// application reads a function with its base, its exponent and its arguments: log_2 x, sin^2(x), sin^-1 x.
func (p *parser) application() *Node {
	t := p.next()
	f := p.functions[t.text]
	if f == nil {
		p.unknown(t, true)
		return p.nothing()
	}
	var base, exponent *Node
	switch {
	case t.sub != "":
		base = p.subscriptBase(t)
	case f.Name == "log" && p.accept("_"):
		base = ungroup(p.texArgument())
	}
	if p.accept("^") {
		exponent = p.functionExponent()
		if e := ungroup(exponent); e.Kind == Negation {
			if one := e.Args[0]; one.Kind == Number && one.Value == 1 && p.functions[f.Inverse] != nil {
				f, exponent = p.functions[f.Inverse], nil
			} else if one.Kind == Number && one.Value == 1 {
				p.fail(t.to(exponent.Span), "this could be an inverse function or a reciprocal").
					try("write 1/%s(x), or the inverse by its name", t.text)
			}
		}
	}
	least, most := f.MinArgs, f.MaxArgs
	switch {
	case t.text == "ln", base != nil:
		most = 1
	case f.Name == "atan" && p.functions["atan2"] != nil && p.hasTwoArguments():
		least, most = 2, 2
	}
	square := p.tok.opens("[")
	args := p.functionArguments(t, least, most)
	name := f.Name
	switch {
	case base != nil:
		args = append(args, base)
	case len(args) == 2 && (name == "log" || name == "atan"):
		if square { // Wolfram has Log[base, x] and ArcTan[x, y].
			args[0], args[1] = args[1], args[0]
		} else if name == "log" && args[0].Kind == Number && args[1].Kind != Number && !t.library {
			p.fail(t.to(p.prev.Span), "languages disagree on which argument of log is the base").
				try("write log_%s(x), or ln(x)/ln(%s)", args[0].Text, args[0].Text)
		}
		if name == "atan" {
			name = "atan2"
		}
	}
	n := p.call(name, t.to(p.prev.Span), args...)
	if exponent != nil {
		n = p.node(Power, "", n.Span, n, exponent)
	}
	return n
}

func (p *parser) hasTwoArguments() bool {
	return p.tok.kind == tOpen && p.contains(p.index, func(i int) bool {
		return p.raw(i).is(";") || p.raw(i).is(",") && !p.joinsDigits(i)
	})
}

func (p *parser) subscriptBase(log token) *Node {
	switch name := spell(log.sub); {
	case allDigits(name):
		return p.numberNode(name, log.Span)
	case p.declared[name] == "" && p.constant(name) != "":
		return constantNode(p.constant(name), log.Span)
	case p.declared[name] == "" && len(name) > 1 && greekLetter(name) == 0:
		p.fail(log.Span, `"%s" cannot be the base of a logarithm`, log.sub).try("write log_b(x) or log(x, b)")
		return p.nothing()
	default:
		return p.reference(token{Span: log.Span, text: name})
	}
}

// functionExponent reads the one piece after sin^, and leaves the argument that follows.
func (p *parser) functionExponent() *Node {
	minus := p.tok
	if p.accept("-") {
		return p.node(Negation, "", minus.Span, p.texArgument())
	}
	return p.texArgument()
}

func (p *parser) functionArguments(f token, least, most int) []*Node {
	t := p.tok
	if t.opens("(") || t.opens("[") || t.opens(`\{`) || t.opens("{") {
		if t.opens("{") && p.raw(t.match+1).is("^") && p.peek().kind != tOpen {
			p.unclearArgument(f, p.raw(t.match+1).Span)
		}
		return p.arguments(f, least, most)
	}
	if least > 1 {
		p.wrongCount(f, f.Span, least, most)
		return []*Node{p.nothing()}
	}
	if !p.tok.is("-") && (p.tok.kind == tEnd || p.tok.kind == tClose || p.tok.kind == tSymbol && !among(p.tok.text, "| frac sqrt √ ∛ ∜")) {
		p.fail(f.Span, `the function "%s" has no argument`, p.typed(f.Span)).try("write %s(x)", f.text)
	}
	return []*Node{p.deeper(func() *Node { return p.bareArgument(f) })}
}

// bareArgument reads an argument without brackets: factors side by side, up to the next function.
func (p *parser) bareArgument(f token) *Node {
	enclosed := p.tok.is("|") || p.tok.kind == tOpen
	ops, args := []byte{'*'}, []*Node{p.signed()}
	varies := p.varies(args[0])
	for !enclosed && p.tok.kind != tFunction && p.juxtaposed(args[len(args)-1]) {
		if p.tok.opens("(") || p.tok.opens("[") || varies && (p.tok.space || p.tok.text == "e") {
			p.unclearArgument(f, p.tok.Span) // sin x (1 + y), sin x e^y
		}
		ops, args = append(ops, ' '), append(args, p.power())
		varies = varies || p.varies(args[len(args)-1])
	}
	tight := !enclosed && !p.tok.space
	if tight && (p.tok.is("*") && !varies || p.tok.is("/") && (!varies || p.peek().kind == tNumber)) {
		p.unclearArgument(f, p.peek().Span) // sin 2*x, sin x/2
	}
	return p.chain(Product, ops, args...)
}

// varies reports whether a factor is more than a coefficient.
func (p *parser) varies(n *Node) bool {
	for n.Kind == Negation || n.Kind == Power {
		n = n.Args[0]
	}
	switch n.Kind {
	case Number, Constant:
		return false
	case Name:
		return p.isVariable(n.Text)
	case Product:
		return len(n.Args) != 2 || n.Args[0].Kind > Constant || n.Args[1].Kind > Constant
	default:
		return true
	}
}

func (p *parser) unclearArgument(f token, upTo Span) {
	p.fail(f.to(upTo), `it is unclear where the argument of "%s" ends`, f.text).try("put the argument in brackets")
}

// arguments reads a bracketed list, of which there are at least one and, barring an error, least to most.
func (p *parser) arguments(f token, least, most int) []*Node {
	var args []*Node
	p.enclosed(func() *Node {
		// A list may be wrapped once more: \max{(a, b)}, max([a, b]), max(c(a, b)).
		inner := p.index
		if p.raw(inner).isWord("c") && most < 0 && p.raw(inner+1).opens("(") {
			inner++
		}
		if t := p.raw(inner); t.kind == tOpen && among(t.text, `( [ { \{`) && p.raw(t.match+1).kind == tClose &&
			(p.prev.opens("{") || most < 0 && p.hasComma(inner)) {
			p.seek(inner)
			args = p.arguments(f, least, most)
			return args[0]
		}
		open := p.index - 1
		p.listed = p.commasSeparate(f, open, least, most)
		for p.err == nil {
			p.condition = len(args) == 0 && (f.text == "if" || p.functions[f.text].Name == "if")
			args = append(args, p.expression())
			if !p.tok.is(",") && !p.tok.is(";") {
				break
			}
			if p.raw(p.index+1).isWord("base") && p.raw(p.index+2).is("=") && strings.HasPrefix(f.text, "log") {
				p.seek(p.index + 3)
			} else if p.next(); p.tok.kind == tClose && p.prev.is(",") && p.tok.newline {
				break
			}
		}
		if p.tok.kind == tClose && (len(args) < least || most >= 0 && len(args) > most) {
			p.wrongCount(f, f.to(p.tok.Span), least, most)
		}
		return p.nothing()
	})
	if len(args) == 0 {
		args = append(args, p.nothing())
	}
	return args
}

func (p *parser) hasComma(open int) bool {
	return p.contains(open, func(i int) bool { return p.raw(i).is(",") })
}

// commasSeparate decides what the commas between digits mean in the list that
// opens at the given token: the function's arity must leave one reading.
func (p *parser) commasSeparate(f token, open, least, most int) bool {
	commas, doubtful, first := 0, 0, 0
	for i := open + 1; i < p.raw(open).match; i = p.past(i) {
		switch {
		case p.raw(i).is(";"):
			return false
		case p.joinsDigits(i):
			if doubtful++; first == 0 {
				first = i
			}
			commas++
		case p.raw(i).is(","):
			commas++
		}
	}
	fits := func(n int) bool { return n >= least && (most < 0 || n <= most) }
	all := commas + 1
	switch {
	case doubtful == 0, fits(all) && (!fits(all-1) || p.code || f.library), all < least:
		return true
	case all-doubtful == most:
		return false
	case most >= 0 && all-doubtful > most:
		return true
	}
	p.unclearComma(first)
	return true
}

func (p *parser) unclearComma(i int) {
	left, right := p.raw(i-1), p.raw(i+1)
	p.fail(left.to(right.Span), `the comma in "%s" could be a decimal comma or separate two arguments`, left.text+","+right.text).
		try(`write "%s" for one number, or "%s" for two`, left.text+"."+right.text, left.text+", "+right.text)
}

func (p *parser) wrongCount(f token, at Span, least, most int) {
	switch {
	case most == 1:
		p.fail(at, `"%s" takes one argument`, f.text)
	case most < 0:
		p.fail(at, `"%s" takes at least %d arguments`, f.text, least).try("put them in brackets, with commas between")
	case least == most:
		p.fail(at, `"%s" takes %d arguments`, f.text, least).try("put them in brackets, with commas between")
	default:
		p.fail(at, `"%s" takes from %d to %d arguments`, f.text, least, most)
	}
}
