package syntax

// A Statement is one line of a recurrence: name = Value.
type Statement struct {
	Name    string
	Initial bool // It began with "start", and runs once, before the first step.
	Value   *Node
	Comment string // What followed it on its line, without the #.
	Span
}

// Program reads a recurrence: assignments, one to a line or with semicolons between.
// "x -= s" is read as "x = x - s".
//
// Every assigned name counts as one of the language's throughout the text, and
// case matters. Any other word is one Name node, for the caller to judge. An
// error is an [*Error].
func (l *Language) Program(src string) ([]Statement, error) {
	p := l.newParser(src)
	p.program = true
	for i := 0; p.raw(i).kind != tEnd; i = p.past(i) {
		if t := p.raw(i); t.kind == tWord && (p.assigns(i+1) || updates(p.raw(i+1))) {
			p.declare(t.name())
		}
	}
	var statements []Statement
	for i := 0; p.err == nil && p.raw(i).kind != tEnd; {
		if p.raw(i).is(";") {
			i++
			continue
		}
		statements = append(statements, p.statementAt(i))
		i = p.index
	}
	if len(statements) == 0 {
		p.fail(Span{0, len(src)}, "the rule is empty").try("write a step, such as x = x - alpha*g")
	}
	if p.err != nil {
		return nil, p.err
	}
	return statements, nil
}

func (p *parser) statementAt(i int) Statement {
	s := Statement{Span: p.raw(i).Span}
	if p.raw(i).isWord("start") && p.raw(i+1).kind == tWord {
		s.Initial = true
		i++
	}
	name, op := p.raw(i), p.raw(i+1)
	if name.kind != tWord || name.isWord(keywords) || !p.assigns(i+1) && !updates(op) {
		p.fail(name.Span, "each line must give a value to one name").try("write a step, such as x = x - alpha*g")
		return s
	}
	s.Name = p.declared[nameKey(name.name())]
	p.begin(i + 2)
	if p.tok.newline && (p.assigns(i+3) || p.raw(i+2).isWord("start")) {
		p.fail(op.Span, `something is missing after "%s"`, p.typed(op.Span))
	}
	s.Value = p.expression()
	if updates(op) {
		s.Value = p.updated(&Node{Kind: Name, Span: name.Span, Text: s.Name}, op.text[0], s.Value)
	}
	if !p.tok.is(";") && !p.tok.newline && p.tok.kind != tEnd {
		p.unexpected()
	}
	if p.err == nil {
		last := p.raw(p.index - 1)
		s.End, s.Comment = last.End, last.comment
		if p.tok.is(";") && s.Comment == "" {
			s.Comment = p.tok.comment
		}
	}
	return s
}
