package syntax

import "strings"

// Formula reads a function: an expression, perhaps under a head and after some
// local assignments. An error is an [*Error].
func (l *Language) Formula(src string) (*Formula, error) {
	p := l.newParser(src)
	p.locals, p.levels, p.subscript = map[string]*Node{}, map[*Node]int{}, map[*Node]indexing{}
	p.noteDialect()
	f := &Formula{Source: src, Tree: p.body()}
	if p.err == nil && isCondition(f.Tree) && f.Tree.Kind != Group {
		p.fail(f.Tree.Span, "this is a comparison, not a function").try("write if(condition, value, other value)")
	}
	if p.err == nil {
		p.resolve(f)
	}
	if p.err != nil {
		return nil, p.err
	}
	return f, nil
}

// closesText reports whether only punctuation follows from the token at i.
func (p *parser) closesText(i int) bool {
	for ; p.raw(i).kind != tEnd; i++ {
		if t := p.raw(i); !t.is(";") && !t.is(".") && !t.is(",") && !t.isWord("end endfunction") {
			return false
		}
	}
	return true
}

// unwrap drops braces that run from i to the end of the text, and returns the index of what they hold.
func (p *parser) unwrap(i int) int {
	if t := p.raw(i); t.opens("{") && p.closesText(t.match+1) {
		p.tokens = p.tokens[:t.match+1]
		p.tokens[t.match] = token{Span: p.tokens[t.match].Span, space: true}
		return i + 1
	}
	return i
}

// pastMinimise returns the index after the word that opens a problem, as in "min f(x) = …", if that stands at i.
func (p *parser) pastMinimise(i int) int {
	if t := p.raw(i); t.kind != tWord || !among(strings.ToLower(t.text), "min minimize minimise minimiser minimera") {
		return i
	}
	next := i + 1
	if p.raw(next).is("_") {
		next = p.past(next + 1)
	}
	// With a list after it, or with no space, it is the function.
	if t := p.raw(next); t.kind == tOpen {
		for j := next + 1; j < t.match && t.space; j = p.past(j) {
			if p.raw(j).is(",") || p.raw(j).is(";") {
				return i
			}
		}
		if !t.space {
			return i
		}
	}
	if p.raw(next).kind == tEnd || p.assigns(next) {
		return i
	}
	return next
}

// body reads the statements of a formula. The last gives its value, even if it is an assignment: z = x² − y².
func (p *parser) body() *Node {
	var value *Node
	var assigned []token // By the last statement.
	var values []*Node   // Of all assignments.
	var names []token
	i := p.pastMinimise(p.unwrap(0))
	for p.err == nil && !p.closesText(i) {
		for p.raw(i).is(";") || p.raw(i).isWord("const let var") || i == 0 && p.raw(i).is("=") {
			i++
		}
		p.deepest = 0
		if value != nil && assigned == nil {
			p.secondFormula(p.raw(i).Span)
			break
		}
		if !p.headed {
			if end, ok := p.head(i); ok {
				i, value = p.unwrap(end), nil
				continue
			}
		}
		if assigned, value = p.assignment(i); assigned == nil {
			linesEnd := p.linesEnd
			p.linesEnd = false
			p.begin(i)
			value = p.result()
			p.linesEnd = linesEnd
		} else {
			names, values = append(names, assigned[0]), append(values, value)
		}
		if i = p.index; !p.tok.is(";") && !p.tok.newline && !p.closesText(i) {
			p.unexpected()
		}
	}
	switch {
	case p.err != nil:
		return p.nothing()
	case value == nil && p.headed:
		p.fail(p.raw(max(i, 1)-1).Span, "the formula is empty after its head").try("add an expression, such as x^2 + y^2")
	case value == nil:
		p.fail(Span{0, len(p.src)}, "the formula is empty").try("type a function, such as x^2 + y^2")
	case assigned != nil:
		p.checkLastAssignment(names, values)
	}
	return value
}

func (p *parser) secondFormula(at Span) {
	p.fail(at, "a second formula starts here").try("keep one, or join the two with an operator")
}

// checkLastAssignment makes sure that an assignment which ends the text can stand as its value.
func (p *parser) checkLastAssignment(names []token, values []*Node) {
	last := len(names) - 1
	used := map[*Node]bool{}
	walk(values[last], func(n *Node) {
		used[n] = true
		if n.Kind == Name && nameKey(n.Text) == nameKey(names[last].name()) {
			p.equation(names[last].to(values[last].Span))
		}
	})
	for _, value := range values[:last] {
		if !used[ungroup(value)] && !p.headed {
			p.secondFormula(names[last].Span)
		}
	}
}

func (p *parser) result() *Node {
	returned := p.accept("return")
	n := p.expression()
	if returned && !isCondition(n) {
		return ungroup(n)
	}
	return n
}

// updates reports whether t is +=, -=, *= or /=.
func updates(t *token) bool { return t.kind == tSymbol && among(t.text, "+= -= *= /=") }

// updated applies an operator such as -= to the old value of a name.
func (p *parser) updated(old *Node, op byte, change *Node) *Node {
	if op == '+' || op == '-' {
		return p.chain(Sum, []byte{'+', op}, old, change)
	}
	return p.chain(Product, []byte{'*', op}, old, change)
}

// assignment reads "a = 1", "a, b = 1, 2" or "x, y = v" at i, if there is one, and returns its names and last value.
func (p *parser) assignment(i int) (names []token, value *Node) {
	if p.raw(i).isWord("double float") {
		i++
	}
	start := i
	if p.raw(i).opens("(") || p.raw(i).opens("[") {
		i++
	}
	for ; p.raw(i).isName(); i++ {
		names = append(names, *p.raw(i))
		if i++; !p.raw(i).is(",") {
			break
		}
	}
	if p.raw(start).kind == tOpen {
		if i != p.raw(start).match {
			return nil, nil
		}
		i++
	}
	op := p.raw(i)
	if len(names) == 0 || !p.assigns(i) && (!updates(op) || len(names) > 1) || op.is("<-") && !op.space && !p.code {
		return nil, nil
	}
	if len(names) > 1 && p.unpack(names, i+1) {
		return names, p.nothing()
	}
	if name := names[0]; !p.code && len(name.text) > 1 && len(p.pieces(name)) > 1 && p.allVariables(p.pieces(name)) {
		p.equation(op.Span) // xy = 1
	}
	p.seek(i + 1)
	p.listed = len(names) > 1
	values := make([]*Node, len(names))
	for k := range names {
		if k > 0 && !p.accept(",") {
			p.fail(names[k].Span, `"%s" is given no value`, names[k].name())
		}
		values[k] = p.expression()
	}
	p.listed = false
	if updates(op) {
		values[0] = p.updated(p.reference(token{Span: names[0].Span, text: names[0].name()}), op.text[0], values[0])
	}
	for k, name := range names {
		p.define(name, values[k])
	}
	return names, values[len(values)-1]
}

func (p *parser) allVariables(pieces []token) bool {
	for _, t := range pieces {
		if t.kind != tName || !p.isVariable(t.text) {
			return false
		}
	}
	return true
}

// unpack reads the right side of "x, y = v", where v is the head's vector.
func (p *parser) unpack(names []token, i int) bool {
	v, after := p.raw(i), p.raw(i+1)
	if len(p.params) == 0 || v.kind != tWord || v.name() != p.params[0].name() || p.unpacked != nil ||
		after.kind != tEnd && !after.is(";") && !after.newline {
		return false
	}
	for k, name := range names {
		n := &Node{Kind: Name, Span: name.Span, Text: v.name()}
		p.subscript[n] = indexing{number: k, absolute: true}
		p.unpacked = append(p.unpacked, name.name())
		p.define(name, n)
	}
	p.index, p.tok = i+1, *after
	return true
}

// walk visits every node of a tree, parents first.
func walk(n *Node, visit func(*Node)) {
	visit(n)
	for _, a := range n.Args {
		walk(a, visit)
	}
}
