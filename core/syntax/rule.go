package syntax

import "strings"

// A Rule is a name with its settings: armijo(c1=0.1).
type Rule struct {
	Name string // In lower case, with plain hyphens.
	Args []Argument
	Span
}

// An Argument is one setting of a [Rule].
type Argument struct {
	Key  string // Empty if none was given. Spelt plainly: α₀ is alpha0.
	Text string // The value as typed: a rule, a word or a formula.
	Span        // Where Text is.
}

// ParseRule reads "name" or "name(key=value, …)". Where a semicolon separates
// the settings, or between the digits of a number, a comma is a decimal comma.
// An error is an [*Error].
func ParseRule(src string) (*Rule, error) {
	p := new(Language).newParser(src)
	r := p.rule()
	if p.err != nil {
		return nil, p.err
	}
	return r, nil
}

func (p *parser) rule() *Rule {
	if !p.raw(0).isName() {
		p.fail(p.raw(0).Span, "a rule starts with its name").try("write it as in fixed(alpha=0.1)")
		return nil
	}
	// A part after a hyphen may begin with digits, as in mine-2.
	isPart := func(t *token) bool {
		return t.isName() || t.kind == tNumber && !t.space && !strings.ContainsAny(t.text, ".+")
	}
	var name strings.Builder
	i := 0
	for ; p.raw(i).isName() || p.raw(i).is("-") && isPart(p.raw(i+1)); i++ {
		glued := i > 0 && p.raw(i-1).kind == tNumber && !p.raw(i).space
		if p.raw(i).is("-") {
			i, glued = i+1, false
		}
		if i > 0 && !glued {
			name.WriteByte('-')
		}
		name.WriteString(hyphenate(spell(strings.Map(fold, strings.ToLower(p.raw(i).name())))))
	}
	r := &Rule{Name: name.String()}
	if p.raw(i).opens("(") {
		p.checkDepth()
		r.Args = p.settings(i)
		i = p.past(i)
	}
	r.Span = p.raw(0).to(p.raw(i - 1).Span)
	if t := p.raw(i); t.kind != tEnd {
		p.fail(t.Span, `unexpected "%s"`, p.typed(t.Span)).try("write it as in fixed(alpha=0.1)")
	}
	return r
}

// hyphenate writes strong_wolfe as strong-wolfe.
func hyphenate(name string) string {
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool { return r == '_' }), "-")
}

func (p *parser) checkDepth() {
	depth := 0
	for _, t := range p.tokens {
		switch t.kind {
		case tClose:
			depth--
		case tOpen:
			if depth++; depth > MaxDepth {
				p.tooDeep(t.Span)
			}
		default:
		}
	}
}

func (p *parser) settings(open int) []Argument {
	var args []Argument
	end, keys := p.raw(open).match, map[string]bool{}
	semicolons := p.contains(open, func(i int) bool { return p.raw(i).is(";") })
	for i := open + 1; i < end && p.err == nil; i++ {
		var a Argument
		if key := p.raw(i); key.isName() && p.raw(i+1).is("=") {
			if a.Key = nameKey(key.name()); keys[a.Key] {
				p.fail(key.Span, `the setting "%s" is given twice`, a.Key)
			}
			keys[a.Key] = true
			i += 2
		}
		first := i
		for ; i < end && !p.raw(i).is(";") && (!p.raw(i).is(",") || p.joinsDigits(i)); i = p.past(i) {
			switch t := p.raw(i); {
			case t.is("="):
				p.fail(t.Span, `unexpected "%s"`, p.typed(t.Span)).try("put a comma between two settings")
			case t.is(",") && a.Key == "" && !semicolons && p.raw(i-1).text != "0":
				p.unclearComma(i)
			}
		}
		if i == first || strings.HasSuffix(strings.TrimFunc(p.src[:p.raw(i).Start], isBlank), "...") {
			p.fail(p.raw(i-1).to(p.raw(i).Span), "a value is missing here").try("write it as in fixed(alpha=0.1)")
			break
		}
		// The value runs between its neighbours, as a token's own span leaves out such marks as \left.
		text := p.src[p.raw(first-1).End:p.raw(i).Start]
		a.Text = strings.TrimFunc(text, isBlank)
		a.Start = p.raw(i).Start - len(strings.TrimLeftFunc(text, isBlank))
		a.End = a.Start + len(a.Text)
		// A value is read again on its own, where a % that was a remainder here may begin a comment.
		if strings.ContainsAny(a.Text, "%/") && p.lang.newParser(a.Text).err != nil {
			p.fail(a.Span, `unexpected "%s"`, a.Text)
		}
		args = append(args, a)
	}
	return args
}
