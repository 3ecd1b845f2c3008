package syntax

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// An indexing is the number after a vector's name: x[0], x(1), x[[1]].
type indexing struct {
	number   int
	fromOne  bool // Its brackets are those of a language that counts from 1.
	absolute bool // It counts from 0 in any language.
}

// name reads a name and its index, if it has one.
func (p *parser) name() *Node {
	t := p.next()
	if p.tok.opens("(") && !p.tok.space && p.looksCalled(t) {
		p.fail(t.Span, `unknown function "%s"`, p.typed(t.Span)).try("write the function out, or write * for a product")
	}
	open := p.tok
	if p.lang.NoVariables && !p.program || open.space || !open.opens("(") && !open.opens("[") {
		return p.reference(t)
	}
	i, doubled := p.index+1, open.opens("[") && p.peek().opens("[") && p.peek().match == open.match-1
	if doubled {
		i++
	}
	digits := p.raw(i)
	if digits.kind != tNumber || !allDigits(digits.text) || p.raw(i+1).kind != tClose {
		// Square brackets also group, as in x[1 + y], but not around so little as x[i] or x[-1].
		if open.opens("[") && (open.match <= p.index+3 || p.code) {
			p.fail(open.to(p.raw(open.match).Span), "an index must be a whole number").try("write the terms out, as in x1^2 + x2^2")
		}
		return p.reference(t)
	}
	at := t.to(p.raw(open.match).Span)
	if p.program || p.locals[nameKey(t.text)] != nil {
		if open.opens("[") {
			p.fail(at, `"%s" cannot be indexed`, t.text)
		}
		return p.reference(t)
	}
	p.seek(open.match + 1)
	n := &Node{Kind: Name, Span: at, Text: t.text}
	p.subscript[n] = indexing{number: smallNumber(digits.text), fromOne: doubled || open.opens("(")}
	return n
}

// looksCalled reports whether the bracket after a name holds arguments rather than a factor: f(x), g(x, y).
func (p *parser) looksCalled(t token) bool {
	if p.hasTwoArguments() {
		return true
	}
	if p.program {
		return t.text == "f" || t.text == "g"
	}
	return among(t.text, "f g h F G H sigma phi psi Phi") && p.declared[t.text] == "" &&
		p.tok.match == p.index+2 && p.peek().kind == tWord && p.isVariable(p.peek().name())
}

// reference returns the value of a local name, or else a Name for resolve to judge.
func (p *parser) reference(t token) *Node {
	if value := p.locals[nameKey(t.text)]; value != nil {
		if p.deepest = max(p.deepest, p.depth+p.levels[value]+1); p.deepest > MaxDepth {
			p.tooDeep(t.Span)
		}
		return value
	}
	return &Node{Kind: Name, Span: t.Span, Text: t.text}
}

// smallNumber reads digits, capping the result just beyond any valid index.
func smallNumber(digits string) int {
	n, err := strconv.Atoi(digits)
	if err != nil {
		return MaxVariables + 1
	}
	return min(n, MaxVariables+1)
}

func (p *parser) tooManyVariables(at Span) {
	p.fail(at, "a formula can have at most %d variables", MaxVariables)
}

// resolve turns the names that are coordinates into variables, and lists the rest as parameters.
func (p *parser) resolve(f *Formula) {
	var names, indexed []*Node
	seen, given := map[*Node]bool{}, map[string]bool{}
	for _, name := range p.lang.Names {
		given[nameKey(name)] = true
	}
	walk(f.Tree, func(n *Node) {
		if n.Kind != Name || seen[n] {
			return
		}
		seen[n] = true
		if _, ok := p.subscript[n]; ok {
			indexed = append(indexed, n)
		} else if !given[nameKey(n.Text)] {
			names = append(names, n)
		}
	})
	switch {
	case p.lang.NoVariables:
	case len(indexed) > 0:
		f.Variables = p.vectorVariables(indexed, names)
	case len(p.params) > 0 && !p.headNamesVector(names):
		f.Variables = p.headVariables(names)
	default:
		f.Variables = p.usualVariables(names)
	}
	spellings := map[string]string{}
	for _, n := range names {
		if n.Kind != Name {
			continue
		}
		key := nameKey(n.Text)
		if !p.lang.NoVariables && p.declared[key] == "" {
			p.checkParameter(n)
		}
		if spellings[key] == "" {
			spellings[key] = n.Text
			f.Parameters = append(f.Parameters, n.Text)
		}
		n.Text = spellings[key]
	}
	slices.SortFunc(f.Parameters, naturalOrder)
}

// checkParameter refuses the names that look too much like a variable to become a slider.
func (p *parser) checkParameter(n *Node) {
	switch stem, digits := cutNumber(strings.ToLower(nameKey(n.Text))); {
	case among(stem, "x y z") && digits == "":
		p.fail(n.Span, `"%s" is not one of this function's variables`, n.Text).
			try("add it to the function's arguments, or use another letter for a parameter")
	case among(stem, "y z") && digits != "0" && digits != "1" && n.Text == nameKey(n.Text) && p.typed(n.Span) == n.Text:
		p.fail(n.Span, `"%s" could be a power or a name`, n.Text).try("write %s or %s", stem+"^"+digits, stem+"_"+digits)
	case stem == "x" && digits != "0":
		p.mixed(n)
	case among(stem, "x_i x_j x_k x_n"):
		p.fail(n.Span, "an index must be a whole number").try("write the terms out, as in x1^2 + x2^2")
	}
}

func (p *parser) mixed(n *Node) {
	e := p.fail(n.Span, `"%s" mixes two ways of naming the variables`, p.typed(n.Span))
	if stem, digits := cutNumber(n.Text); among(digits, "2 3 4") && p.typed(n.Span) == n.Text && len(stem) == 1 {
		e.try("for a power write %s; otherwise use either x, y, z or x1, x2, x3", stem+"^"+digits)
	} else {
		e.try("use either x, y, z or x1, x2, x3")
	}
}

func (n *Node) becomeVariable(index int, names []string) {
	n.Kind, n.Index, n.Text = Variable, index, names[index]
}

// headNamesVector reports whether the head has one argument, used only with subscripts: f(w) = w₁² + w₂².
func (p *parser) headNamesVector(names []*Node) bool {
	found := false
	for _, n := range names {
		stem, digits := cutNumber(nameKey(n.Text))
		if len(p.params) == 1 && strings.EqualFold(stem, p.params[0].name()) {
			if digits == "" {
				return false
			}
			found = true
		}
	}
	return found
}

func (p *parser) headVariables(names []*Node) []string {
	variables := make([]string, len(p.params))
	index := map[string]int{}
	for i, t := range p.params {
		variables[i] = nameKey(t.name())
		index[variables[i]] = i
	}
	for i, v := range variables { // X is x, unless the head has both.
		for _, other := range []string{strings.ToLower(v), strings.ToUpper(v)} {
			if _, taken := index[other]; !taken && strings.ContainsAny(v[:1], "xyzXYZ") && p.declared[other] == "" {
				index[other] = i
			}
		}
	}
	for _, n := range names {
		if i, ok := index[nameKey(n.Text)]; ok {
			n.becomeVariable(i, variables)
		}
	}
	return variables
}

// usualVariables finds x, y, z or x1, x2, …. Beside x, the name x0 is a parameter; beside x1 it comes first.
func (p *parser) usualVariables(names []*Node) []string {
	vector := "x"
	if len(p.params) == 1 {
		vector = p.params[0].name()
	}
	var letters, numbered []*Node
	var numbers []int
	for _, n := range names {
		switch stem, digits := cutNumber(nameKey(n.Text)); {
		case digits == "" && among(stem, "x y z X Y Z") && len(p.params) == 0:
			letters = append(letters, n)
		case digits != "" && strings.EqualFold(stem, vector):
			numbered, numbers = append(numbered, n), append(numbers, smallNumber(digits))
		}
	}
	if len(letters) == 0 {
		base := 1
		if slices.Contains(numbers, 0) {
			base = 0
		}
		return p.numberVariables(vector, base, numbered, numbers)
	}
	variables, count := []string{"x", "y", "z"}, 0
	for _, n := range letters {
		n.becomeVariable(slices.Index(variables, strings.ToLower(n.Text)), variables)
		count = max(count, n.Index+1)
	}
	return variables[:count]
}

func (p *parser) numberVariables(vector string, base int, nodes []*Node, numbers []int) []string {
	variables := slices.Clone(p.unpacked)
	for k, n := range nodes {
		index := numbers[k] - base
		if index >= MaxVariables || len(variables) > MaxVariables {
			p.tooManyVariables(n.Span)
			return nil
		}
		for len(variables) <= index {
			variables = append(variables, vector+strconv.Itoa(len(variables)+base))
		}
		n.becomeVariable(index, variables)
	}
	return variables
}

// vectorVariables numbers the components of the one indexed vector.
func (p *parser) vectorVariables(indexed, names []*Node) []string {
	vector := indexed[0].Text
	if len(p.params) > 0 {
		vector = p.params[0].name()
	}
	same := func(name string) bool {
		return name == vector || strings.EqualFold(name, "x") && strings.EqualFold(vector, "x")
	}
	base := p.indexBase(indexed)
	numbers := make([]int, len(indexed))
	for k, n := range indexed {
		x := p.subscript[n]
		if numbers[k] = x.number; x.absolute {
			numbers[k] += base
		}
		if !same(n.Text) {
			p.fail(n.Span, `only one vector can be indexed, and that is "%s"`, vector).try("use a letter for a parameter, or write * for a product")
		}
		if numbers[k] < base {
			p.fail(n.Span, "this language counts from 1, so there is no component 0")
			return nil
		}
	}
	for _, n := range names {
		switch {
		case same(n.Text):
			p.fail(n.Span, `"%s" is used both as a vector and as a number`, n.Text).try("give it an index here too")
		case among(n.Text, "x y z X Y Z") && !p.headed:
			p.mixed(n)
		}
	}
	if vector == "X" {
		vector = "x"
	}
	variables := p.numberVariables(nameKey(vector), base, indexed, numbers)
	for _, n := range names {
		if slices.Contains(variables, nameKey(n.Text)) { // As a slider, w0 would be typeset just like w[0].
			p.mixed(n)
		}
	}
	return variables
}

// indexBase returns the number of the first component.
func (p *parser) indexBase(indexed []*Node) int {
	zero, fromOne, highest := false, p.fromOne, 0
	for _, n := range indexed {
		if x := p.subscript[n]; !x.absolute {
			zero, fromOne, highest = zero || x.number == 0, fromOne || x.fromOne, max(highest, x.number)
		}
	}
	switch {
	case zero && !p.fromOne:
		return 0
	case fromOne:
		return 1
	case p.fromZero, p.stars && highest == 1 && !p.headed:
		return 0
	}
	return 1
}

// naturalOrder sorts names alphabetically whatever their case, with b2 before b10.
func naturalOrder(a, b string) int {
	stemA, digitsA := cutNumber(nameKey(a))
	stemB, digitsB := cutNumber(nameKey(b))
	return cmp.Or(
		strings.Compare(strings.ToLower(stemA), strings.ToLower(stemB)),
		cmp.Compare(len(digitsA), len(digitsB)), strings.Compare(digitsA, digitsB), strings.Compare(a, b))
}
