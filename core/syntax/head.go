package syntax

// A definition is what the parser has learnt of the function being defined.
type definition struct {
	headed    bool
	params    []token          // The head's arguments, in order.
	unpacked  []string         // The names given to a vector's components: x, y = v.
	locals    map[string]*Node // By nameKey.
	levels    map[*Node]int    // How deep each local's value is nested.
	subscript map[*Node]indexing
	linesEnd  bool // A line that starts with a sign starts a statement.
	dialect
}

// A dialect is the evidence of which language a text was copied from.
type dialect struct {
	code       bool // Commas never mark decimals.
	fromZero   bool // Python, JavaScript or C.
	fromOne    bool // R.
	stars      bool // It has **, which R allows but Python needs.
	javascript bool
}

func (p *parser) noteDialect() {
	for i := range p.tokens {
		switch t := &p.tokens[i]; {
		case t.isWord("const let var"), t.is("=>"), t.library && t.Start >= 5 && p.src[t.Start-5:t.Start] == "Math.":
			p.fromZero, p.javascript = true, true
		case t.isWord("def double float"), t.library && t.Start > 0 && p.src[t.Start-1] == '.':
			p.fromZero = true
		case t.isWord("function") && p.raw(i+1).kind == tWord && p.raw(p.past(i+2)).opens("{"):
			p.fromZero, p.javascript = true, true
		case t.isWord("return") && !p.raw(i+1).opens("(") && i > 0 && (p.raw(i-1).opens("{") || p.raw(i-1).is(";")):
			p.fromZero = true
		case t.is("<-") && p.raw(i+1).isWord("function"), t.isWord("end"):
			p.fromOne = true
		case t.is("^") && p.typed(t.Span) == "**":
			p.stars = true
		case t.isWord("function"), t.is("@"):
			p.code = true
		}
	}
	p.code = p.code || p.fromZero || p.fromOne || p.stars
}

// pastName returns the index after the name at i, which may be several tokens: my.fun, f_2d.
func (p *parser) pastName(i int) int {
	if p.raw(i).kind != tWord {
		return i
	}
	for i++; !p.raw(i).space && (p.raw(i).kind == tWord || p.raw(i).is("_") || p.raw(i).is(".")); {
		i++
	}
	return i
}

func (p *parser) assigns(i int) bool { return p.raw(i).is("=") || p.raw(i).is("<-") }

// head reads the head of a definition at i, if there is one, and returns the index after it.
//
//	f(x, y) =        f[x_, y_] :=     def f(x, y):     function z = f(x, y)
//	lambda x, y:     function(x, y)   @(x, y)          (x, y) =>     x ↦
//
// Those without a keyword and a name may follow "z =", "f <-" or "f:".
func (p *parser) head(i int) (end int, ok bool) {
	if p.raw(i).isWord("def function double float") && p.raw(i+1).kind == tWord {
		open := p.pastName(i + 1)
		if p.raw(open).is("=") {
			open = p.pastName(open + 1)
		}
		if !p.raw(open).opens("(") {
			return i, false
		}
		end = p.past(open)
		if p.raw(i).isWord("def") {
			for p.raw(end).kind != tEnd && !p.raw(end).is(":") && !p.raw(end).newline { // -> float
				end = p.past(end)
			}
			if p.raw(end).is(":") {
				end++
			}
		}
		p.linesEnd = true
		return end, p.parameters(open+1, p.raw(open).match)
	}
	name := p.pastName(i)
	if name > i && (p.assigns(name) || p.raw(name).is(":")) {
		i = name + 1
		name = p.pastName(i)
	}
	if t := p.raw(name); name > i && (t.opens("(") || t.opens("[")) && p.raw(t.match+1).is("=") {
		if p.functions[p.raw(i).name()] != nil && p.raw(t.match+2).kind == tNumber && p.closesText(t.match+3) {
			return i, false // sin(x) = 1 is an equation.
		}
		return t.match + 2, p.parameters(name+1, t.match)
	}
	switch t := p.raw(i); {
	case t.isWord("lambda"):
		for end = i + 1; p.raw(end).kind != tEnd && !p.raw(end).is(";") && !p.raw(end).newline; end = p.past(end) {
			if p.raw(end).is(":") {
				p.fromZero, p.code = true, true
				return end + 1, p.parameters(i+1, end)
			}
		}
	case (t.isWord("function") || t.is("@")) && p.raw(i+1).opens("("):
		end = p.past(i + 1)
		p.linesEnd = p.raw(end).opens("{")
		return end, p.parameters(i+2, end-1)
	case p.raw(p.past(i)).is("->"), p.raw(p.past(i)).is("=>"):
		if t.kind == tOpen {
			return t.match + 2, p.parameters(i+1, t.match)
		}
		return i + 2, p.parameters(i, i+1)
	}
	return i, false
}

// parameters reads a head's list from the tokens i to end, and reports whether it is one.
// An argument with a default is a local name; those after the semicolon of f(x, y; a) are parameters.
func (p *parser) parameters(i, end int) bool {
	if t := p.raw(i); t.kind == tOpen && t.match == end-1 { // ([x, y]) =>
		i, end = i+1, end-1
	}
	var params, others []token
	var defaults []int
	for commas, variables := false, true; i < end; i++ {
		if p.raw(i).isWord("double float") {
			i++
		}
		t := *p.raw(i)
		if !t.isName() {
			return false
		}
		if i++; p.raw(i).is("_") {
			i++
		}
		if i < end && p.raw(i).is(":") { // A type.
			for i < end && !p.raw(i).is(",") && !p.raw(i).is("=") {
				i = p.past(i)
			}
		}
		switch {
		case i < end && p.raw(i).is("="):
			others, defaults = append(others, t), append(defaults, i+1)
			for i < end && !p.raw(i).is(",") {
				i = p.past(i)
			}
		case variables:
			params = append(params, t)
		default:
			p.declare(t.name())
		}
		switch {
		case i >= end:
		case p.raw(i).is(","):
			commas = true
		case p.raw(i).is(";"):
			variables = !commas
		default:
			return false
		}
	}
	p.setParameters(params)
	for k, t := range others {
		p.listed = true
		p.seek(defaults[k])
		p.define(t, p.expression())
		p.listed = false
	}
	return true
}

func (p *parser) setParameters(params []token) {
	seen := map[string]bool{}
	for k, t := range params {
		key := nameKey(t.name())
		if seen[key] {
			p.fail(t.Span, `the argument "%s" is named twice`, t.name())
		}
		if k == MaxVariables {
			p.tooManyVariables(t.Span)
		}
		seen[key] = true
		delete(p.locals, key)
		p.declare(t.name())
	}
	p.headed, p.params = true, params
}

func (p *parser) define(name token, value *Node) {
	p.declare(name.name())
	p.locals[nameKey(name.name())] = ungroup(value)
	p.levels[ungroup(value)] = p.deepest
}
