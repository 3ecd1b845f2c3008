package syntax

// The tree's own bounds. A level of nesting makes a few nodes, and a
// character at most two, unless branches are shared.
const (
	maxHeight = 6 * MaxDepth
	maxNodes  = 3 * MaxLength
)

// A parser descends the grammar in expression.go.
type parser struct {
	source
	lang      *Language
	functions map[string]*Function // By every spelling.
	declared  map[string]string    // The words that stand for themselves, by nameKey.
	program   bool

	tokens []token
	tok    token   // The current token, a tWord only if it starts the next statement.
	queue  []token // The rest of the word that tok came from.
	index  int     // Where tok, or its word, is in tokens.
	prev   token

	statement int // The index at which the current expression began.

	depth, deepest int
	context
	definition
}

// A context is what brackets change for the text inside them.
type context struct {
	bracketed bool   // Line breaks mean nothing.
	bar       string // The innermost open bar, | or ‖.
	listed    bool   // A comma separates, even between digits.
	condition bool   // A lone = compares.
	comparing bool   // A comparison has begun, so a bar may mean "or".
}

func (l *Language) newParser(src string) *parser {
	l.index.Do(func() {
		l.byName = make(map[string]*Function, 2*len(l.Functions))
		for i := range l.Functions {
			f := &l.Functions[i]
			l.byName[f.Name] = f
			for _, alias := range f.Aliases {
				l.byName[alias] = f
			}
		}
	})
	p := &parser{source: source{src: src}, lang: l, functions: l.byName, declared: map[string]string{}}
	for _, name := range l.Names {
		p.declare(name)
	}
	p.tokens = scan(&p.source, p.knows)
	return p
}

// raw returns the token at i as it was scanned.
func (p *parser) raw(i int) *token { return &p.tokens[min(i, len(p.tokens)-1)] }

// past returns the index after the token at i, or after the whole bracket that it opens.
func (p *parser) past(i int) int {
	if t := p.raw(i); t.kind == tOpen {
		return t.match + 1
	}
	return i + 1
}

// seek makes the token at i current.
func (p *parser) seek(i int) {
	p.index, p.queue = min(i, len(p.tokens)-1), nil
	if p.index > 0 {
		p.prev = p.tokens[p.index-1]
	}
	if p.tok = p.tokens[p.index]; p.tok.kind == tWord && p.err == nil && !p.startsStatement(i) {
		pieces := p.split(p.tok, p.raw(i+1))
		p.tok, p.queue = pieces[0], pieces[1:]
	}
	if p.err != nil {
		p.index, p.queue = len(p.tokens)-1, nil
		p.tok = p.tokens[p.index]
	}
}

// startsStatement reports whether the word at i follows a finished statement.
// Such a word is left whole, as it may be a new name or begin a head.
func (p *parser) startsStatement(i int) bool {
	t, before := p.raw(i), &p.prev
	return t.newline && !p.bracketed && i != p.statement && !t.isWord(keywords) && !before.isWord(keywords) &&
		before.kind != tOpen && (before.kind != tSymbol || before.is("|") || before.is("‖"))
}

// begin makes the token at i current, as the start of an expression.
func (p *parser) begin(i int) {
	p.statement = i
	p.seek(i)
}

// next moves on, and returns the token that was current.
func (p *parser) next() token {
	t := p.tok
	if len(p.queue) > 0 && p.err == nil {
		p.tok, p.queue = p.queue[0], p.queue[1:]
	} else {
		p.seek(p.index + 1)
	}
	p.prev = t
	return t
}

func (p *parser) peek() *token {
	if len(p.queue) > 0 {
		return &p.queue[0]
	}
	return p.raw(p.index + 1)
}

func (p *parser) accept(symbol string) bool {
	if !p.tok.is(symbol) {
		return false
	}
	p.next()
	return true
}

// onNewLine reports whether a line break that can end a statement precedes the current token.
func (p *parser) onNewLine() bool { return p.tok.newline && !p.bracketed }

// deeper parses one level further in. Every cycle of the grammar passes through it.
func (p *parser) deeper(parse func() *Node) *Node {
	if p.depth >= MaxDepth {
		p.tooDeep(p.tok.Span)
	}
	if p.err != nil {
		p.seek(len(p.tokens))
		return p.nothing()
	}
	p.depth++
	p.deepest = max(p.deepest, p.depth)
	n := parse()
	p.depth--
	return n
}

// nothing stands in for an operand that could not be read.
func (p *parser) nothing() *Node { return &Node{Span: p.tok.Span, Text: "0"} }

// node makes a node that spans at and its arguments.
func (p *parser) node(kind Kind, text string, at Span, args ...*Node) *Node {
	n := &Node{Kind: kind, Text: text, Span: at, Args: args}
	for _, a := range args {
		n.Span = n.to(a.Span)
		n.below = min(n.below+a.below+1, maxNodes+1)
		n.height = max(n.height, a.height+1)
	}
	if n.height > maxHeight {
		p.tooDeep(n.Span)
	}
	if n.below > maxNodes {
		p.fail(n.Span, "written out in full, the formula is longer than the limit of 20,000 characters")
	}
	return n
}

func (p *parser) call(name string, at Span, args ...*Node) *Node {
	return p.node(Call, name, at, args...)
}

// chain makes a sum or a product, unless there is only one operand.
func (p *parser) chain(kind Kind, ops []byte, args ...*Node) *Node {
	if len(args) == 1 {
		return args[0]
	}
	n := p.node(kind, "", args[0].Span, args...)
	n.Ops = ops
	return n
}

func (p *parser) quotient(top, bottom *Node) *Node {
	return p.chain(Product, []byte("*/"), top, bottom)
}

// unexpected blames the current token, where something else had to come.
func (p *parser) unexpected() {
	t := p.tok
	typed := p.typed(t.Span)
	symbol := ""
	if t.kind == tSymbol {
		symbol = t.text
	}
	switch symbol {
	case "=":
		p.equation(t.Span)
	case ",", ";":
		p.fail(t.Span, `"%s" cannot separate anything here`, typed).
			try("write one formula, with no space after a decimal comma")
	case "!":
		p.fail(t.Span, "factorials are not supported")
	case "'":
		p.transpose(t.Span)
	case "°":
		p.fail(t.Span, "angles are in radians").try("write *pi/180 for degrees")
	case "_":
		p.fail(t.Span, "a subscript must be one number or word, directly after a name").try("write it as in x_1 or x_{12}")
	case ".":
		p.fail(t.Span, `unexpected "%s"`, typed).try("write * for a product, and sin(x) for a function")
	case ":":
		p.fail(t.Span, `unexpected "%s"`, typed).try("write / to divide")
	case "∑", "∏", "…", "⋯":
		p.fail(t.Span, `unexpected "%s"`, typed).try("write the terms out, as in x1^2 + x2^2")
	default:
		if t.kind == tEnd || typed == "" {
			p.fail(p.prev.Span, `something is missing after "%s"`, p.typed(p.prev.Span))
		} else {
			p.fail(t.Span, `unexpected "%s"`, typed)
		}
	}
}

func (p *parser) transpose(at Span) {
	p.fail(at, "derivatives and transposes are not supported").try("write the function itself, in its components")
}

func (p *parser) equation(at Span) {
	p.fail(at, "this is an equation, not a function").try("remove the equals sign and one side, or subtract one side from the other")
}

// missingOperand blames the place where an operand had to begin.
func (p *parser) missingOperand() *Node {
	before := p.typed(p.prev.Span)
	switch {
	case p.tok.kind == tClose && p.prev.kind == tOpen:
		p.fail(p.prev.to(p.tok.Span), "there is nothing between these brackets")
	case before != "" && p.prev.kind != tOpen && (p.tok.kind != tSymbol || among(p.tok.text, "* / ^ , ; ) =")):
		p.fail(p.prev.Span, `something is missing after "%s"`, before).try("add a number or a variable, or remove it")
	default:
		p.unexpected()
	}
	return p.nothing()
}
