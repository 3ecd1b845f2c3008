package syntax

import "strings"

type tokenKind uint8

const (
	tEnd      tokenKind = iota
	tNumber             // text has a decimal point.
	tWord               // Letters and digits, which the parser splits into the next three kinds and numbers.
	tName               // A variable, a parameter or a local name.
	tConstant           // "pi" or "e".
	tFunction           // text is its spelling, in lower case.
	tSymbol             // An operator, a mark or a keyword, in one spelling.
	tOpen               // text names the pair: one of ( [ { \{ | ‖ ⌊ ⌈ . cases
	tClose              // text is that of the opening bracket.
)

type token struct {
	Span
	kind    tokenKind
	text    string
	sub     string // A word's subscript.
	comment string // The comment that follows it on its line.
	match   int    // For an opening bracket, the index of the closing one.
	space   bool   // It follows white space.
	newline bool   // It begins a line.
	command bool   // It was a LaTeX command, so it is never split.
	library bool   // It followed a prefix such as "np.", so it must be a function or a constant.
}

func (t *token) is(symbol string) bool     { return t.kind == tSymbol && t.text == symbol }
func (t *token) opens(bracket string) bool { return t.kind == tOpen && t.text == bracket }

// isWord reports whether t is one of the listed words.
func (t *token) isWord(list string) bool {
	return t.kind == tWord && t.sub == "" && !t.command && among(t.text, list)
}

// name spells a word with its subscript.
func (t *token) name() string {
	if t.sub == "" {
		return spell(t.text)
	}
	return spell(t.text + "_" + t.sub)
}

// isName reports whether a token is a word that begins with a letter, as a LaTeX command need not.
func (t *token) isName() bool { return t.kind == tWord && strings.IndexFunc(t.text, isLetter) == 0 }

// symbols pairs each spelling, after folding, with its meaning. A spelling comes before its prefixes.
var symbols = [...][2]string{
	{"===", "=="}, {"!==", "!="}, {"<<-", "<-"}, {"%/%", "//"}, {".**", "^"},
	{"**", "^"}, {".^", "^"}, {".*", "*"}, {"./", "/"}, {".+", "+"}, {".-", "-"}, {"//", "//"}, {"%%", "%"},
	{"<=", "<="}, {">=", ">="}, {"==", "=="}, {"!=", "!="}, {"~=", "!="}, {"<>", "!="}, {"&&", "and"},
	{"<-", "<-"}, {"->", "->"}, {"=>", "=>"}, {":=", "="}, {"::", ":"},
	{"+=", "+="}, {"-=", "-="}, {"*=", "*="}, {"/=", "/="},
	{"≤", "<="}, {"≥", ">="}, {"≠", "!="}, {"←", "="}, {"≔", "="}, {"→", "->"}, {"↦", "->"},
	{"∧", "∧"}, {"∨", "or"}, {"¬", "not"}, {"~", "not"}, {"&", "and"},
}

// matchBrackets pairs the brackets, so that the parser can look past one in a single step.
func (s *source) matchBrackets(tokens []token) {
	var open []int
	for i := range tokens {
		switch t := &tokens[i]; t.kind {
		case tOpen:
			// A function's body and the braces of \sin{(x)} add brackets but no level.
			if open = append(open, i); len(open) > 2*MaxDepth+2 {
				s.tooDeep(t.Span)
				return
			}
		case tClose:
			if len(open) == 0 {
				s.fail(t.Span, `the closing bracket "%s" has no opening bracket`, s.typed(t.Span)).
					try("remove it, or add the opening bracket")
				return
			}
			o := &tokens[open[len(open)-1]]
			if o.text != t.text && (o.text != `\{` || t.text != ".") {
				s.fail(t.Span, `the bracket "%s" is closed by "%s"`, s.typed(o.Span), s.typed(t.Span)).
					try("close each bracket with one of its own kind")
				return
			}
			o.match, open = i, open[:len(open)-1]
		default:
		}
	}
	switch {
	case len(open) > MaxDepth:
		s.tooDeep(tokens[open[MaxDepth]].Span)
	case len(open) > 0:
		at := tokens[open[len(open)-1]].Span
		s.fail(at, `the bracket "%s" is never closed`, s.typed(at)).try("add the closing bracket")
	}
}
