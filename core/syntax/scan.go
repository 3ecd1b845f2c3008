package syntax

import (
	"strings"
	"unicode/utf8"
)

// libraries are the prefixes that code puts before a function or a constant.
const libraries = `np numpy math Math cmath torch tf jax jnp anp sp sym smp sympy scipy special linalg
	nn functional F mp mpmath Base base std`

// A scanner turns text into tokens. It settles spelling, and leaves meaning to the parser.
type scanner struct {
	*source
	pos            int
	tokens         []token
	space, newline bool // What lies between the last token and pos.
	library        bool // A library's prefix has just been passed.
	known          func(word string) bool
	seen           map[string]bool // The words so far.
	skip           Span            // A subscript that has been read ahead of its place.
	tex            texState
}

// scan returns the tokens of the source, ending with tEnd. Known words tell code from a comment.
func scan(src *source, known func(string) bool) []token {
	src.checkLength()
	s := &scanner{source: src, known: known, seen: map[string]bool{}}
	if s.err == nil {
		s.tokens = make([]token, 0, 1+len(s.src)*2/3)
		s.tex.used = strings.Contains(s.src, `\`)
		s.pos = wikipediaStart(s.src)
	}
	for s.pos < len(s.src) && s.err == nil {
		s.next()
	}
	s.matchBrackets(s.tokens)
	if s.err != nil {
		s.tokens = nil
	}
	return append(s.tokens, token{Span: Span{len(s.src), len(s.src)}, space: true})
}

// at returns the folded character at i and the offset after it; 0 at the end.
func (s *source) at(i int) (r rune, next int) {
	if i >= len(s.src) {
		return 0, len(s.src)
	}
	if c := s.src[i]; c < utf8.RuneSelf {
		return rune(c), i + 1
	}
	r, size := utf8.DecodeRuneInString(s.src[i:])
	return fold(r), i + size
}

func (s *source) char(i int) rune {
	r, _ := s.at(i)
	return r
}

// run returns the folded characters from i that pass the test, and the offset after them.
func (s *source) run(i int, test func(rune) bool) (text string, end int) {
	plain := true
	for end = i; end < len(s.src); {
		r, next := s.at(end)
		if !test(r) {
			break
		}
		plain, end = plain && s.src[end] < utf8.RuneSelf, next
	}
	if text = s.src[min(i, len(s.src)):min(end, len(s.src))]; !plain {
		text = strings.Map(fold, text)
	}
	return text, end
}

// has reports whether text stands at i, and the offset after it.
func (s *source) has(i int, text string) (end int, ok bool) {
	for _, want := range text {
		var r rune
		if r, i = s.at(i); r != want {
			return 0, false
		}
	}
	return i, true
}

func (s *source) pastBlanks(i int) int {
	_, i = s.run(i, isBlank)
	return i
}

// emit adds the token that runs from pos to end.
func (s *scanner) emit(kind tokenKind, text string, end int) *token {
	s.tokens = append(s.tokens, token{
		Span: Span{s.pos, end}, kind: kind, text: text, space: s.space, newline: s.newline, library: s.library,
	})
	s.pos, s.space, s.newline, s.library = end, false, false, false
	s.tex.note(kind, text)
	return &s.tokens[len(s.tokens)-1]
}

func (s *scanner) last() *token {
	if len(s.tokens) == 0 {
		return &token{}
	}
	return &s.tokens[len(s.tokens)-1]
}

func (s *scanner) next() {
	r, next := s.at(s.pos)
	switch {
	case s.pos == s.skip.Start && s.skip.End > s.pos:
		s.pos = s.skip.End
	case isLineBreak(r):
		s.pos, s.space, s.newline = next, true, s.newline || !s.tex.inside()
	case isInvisible(r):
		s.pos = next
	case isBlank(r), r == '$', r == '`', r == '~' && s.tex.used, r == '&' && s.tex.aligning():
		s.pos, s.space = next, true
	case s.comment():
	case r == '\\':
		s.command()
	case s.tex.wantsArgument() && isDigit(r):
		s.emit(tNumber, string(r), next)
	case s.tex.wantsArgument() && isLetter(r):
		s.emit(tWord, string(r), next)
	case isDigit(r), r == '.' && isDigit(s.char(next)):
		s.number()
	case raised(r) != 0:
		s.superscript()
	case isLetter(r):
		s.word()
	default:
		s.mark(r, next)
	}
}

func (s *scanner) mark(r rune, next int) {
	if s.texMark(r, next) {
		return
	}
	if strings.ContainsRune(")]}⌋⌉", r) {
		s.emit(tClose, string(translate(r, ")]}⌋⌉", "([{⌊⌈", 0)), next)
		return
	}
	if strings.ContainsRune("([{⌊⌈", r) {
		s.emit(tOpen, string(r), next)
		return
	}
	if r >= utf8.RuneSelf && strings.ContainsRune(vulgarFractions, r) {
		s.vulgar(translate(r, vulgarFractions, "112131234151357", 0), translate(r, vulgarFractions, "233445555668888", 0), next)
		return
	}
	for _, symbol := range symbols {
		if r < utf8.RuneSelf && byte(r) != symbol[0][0] {
			continue
		}
		if end, ok := s.has(s.pos, symbol[0]); ok {
			s.emit(tSymbol, symbol[1], end)
			return
		}
	}
	if r == '.' && s.char(next) == '(' && s.last().kind == tWord { // Julia's sin.(x).
		s.pos = next
		return
	}
	s.emit(tSymbol, string(r), next)
}

const vulgarFractions = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"

// vulgar reads ½ as \frac12.
func (s *scanner) vulgar(top, bottom rune, end int) {
	start := s.pos
	s.emit(tSymbol, "frac", end)
	for _, digit := range []rune{top, bottom} {
		s.pos = start
		s.emit(tNumber, string(digit), end)
	}
}

// digits reads a run of digits, with the underscores that code groups them by.
func (s *scanner) digits(i int) (text string, end int) {
	var b strings.Builder
	for {
		text, i = s.run(i, isDigit)
		b.WriteString(text)
		r, next := s.at(i)
		if text == "" || r != '_' || !isDigit(s.char(next)) || i == s.skip.Start {
			return b.String(), i
		}
		i = next
	}
}

func (s *scanner) number() {
	text, end := s.digits(s.pos)
	point, ok := s.has(end, "{,}")
	if !ok {
		point, ok = s.has(end, ".")
		ok = ok && s.char(point) != '.' && !strings.ContainsRune("*/^", s.char(point))
	}
	if ok {
		var fraction string
		if fraction, end = s.digits(point); fraction != "" {
			text += "." + fraction
		}
		if r, next := s.at(end); r == '.' && isDigit(s.char(next)) {
			_, end = s.run(end, func(r rune) bool { return r == '.' || isDigit(r) })
			s.fail(Span{s.pos, end}, `the number "%s" has two decimal points`, s.typed(Span{s.pos, end})).
				try("keep one, and write * for a product")
			return
		}
	}
	if r, next := s.at(end); r == 'e' || r == 'E' {
		sign := ""
		if r, after := s.at(next); r == '-' || r == '+' {
			sign, next = string(r), after
		}
		if exponent, after := s.run(next, isDigit); exponent != "" {
			text, end = text+"e"+sign+exponent, after
		}
	}
	s.emit(tNumber, text, end)
}

// superscript reads a run of raised characters as ^{…}.
func (s *scanner) superscript() {
	s.emit(tSymbol, "^", s.pos)
	s.emit(tOpen, "{", s.pos)
	for {
		r, next := s.at(s.pos)
		switch c := raised(r); {
		case c == 0:
			s.emit(tClose, "{", s.pos)
			return
		case isDigit(c):
			if s.last().kind == tWord { // e⁻ˣ² has no higher row for its square.
				s.emit(tSymbol, "^", s.pos)
			}
			text, end := s.run(s.pos, func(r rune) bool { return isDigit(raised(r)) || raised(r) == '.' })
			s.emit(tNumber, strings.Map(raised, text), end)
		case isLetter(c):
			s.emit(tWord, string(c), next)
		case c == '(':
			s.emit(tOpen, "(", next)
		case c == ')':
			s.emit(tClose, "(", next)
		default:
			s.emit(tSymbol, string(c), next)
		}
	}
}

func isWordChar(r rune) bool { return isLetter(r) || isDigit(r) }

func (s *scanner) word() {
	text, end := s.run(s.pos, isWordChar)
	for _, dot := range []string{".", "::"} {
		if next, ok := s.has(end, dot); ok && isLetter(s.char(next)) && among(text, libraries) {
			s.pos, s.library = next, true
			return
		}
	}
	if next, ok := s.has(end, "\u0302"); ok {
		text, end = text+"hat", next
	}
	if s.tex.inCases() && caseWord(text) != "" {
		s.emit(tSymbol, caseWord(text), end)
		return
	}
	s.seen[text] = true
	s.emit(tWord, text, end)
	s.attachSubscript()
}

// attachSubscript gives the last word its subscript, which may follow an exponent: x^2_1.
func (s *scanner) attachSubscript() {
	t := s.last()
	for s.char(s.pos) == '}' && s.tex.closesFont() {
		_, s.pos = s.at(s.pos)
	}
	if sub, end := s.subscript(s.pos, t.command); sub != "" {
		if r, _ := s.at(s.pos); lowered(r) != 0 && allDigits(sub) && !strings.EqualFold(t.text, "log") {
			t.text += sub
		} else {
			t.sub = sub
		}
		t.End, s.pos = end, end
		return
	}
	exponent, end := s.run(s.pos, func(r rune) bool { return isDigit(raised(r)) })
	if next, ok := s.has(s.pos, "^{"); ok {
		exponent, end = s.run(next, func(r rune) bool { return isWordChar(r) || r == '-' })
		if end, ok = s.has(end, "}"); !ok {
			return
		}
	} else if next, ok := s.has(s.pos, "^"); ok {
		exponent, end = s.run(next, isDigit)
	}
	if exponent != "" {
		if sub, after := s.subscript(end, t.command); sub != "" {
			t.sub, s.skip = sub, Span{end, after}
		}
	}
}

// subscript reads _1, _old, _{12}, _{\text{old}} or ₁ at i. After a command, a bare subscript is one letter.
func (s *scanner) subscript(i int, command bool) (text string, end int) {
	if text, end = s.run(i, func(r rune) bool { return lowered(r) != 0 }); text != "" {
		return strings.Map(lowered, text), end
	}
	i, ok := s.has(i, "_")
	if !ok {
		return "", 0
	}
	switch r, next := s.at(i); {
	case isDigit(r):
		return s.run(i, isDigit)
	case isLetter(r) && command:
		return string(r), next
	case isLetter(r):
		return s.run(i, func(r rune) bool { return isWordChar(r) || r == '_' })
	default:
		return s.bracedWord(i)
	}
}
