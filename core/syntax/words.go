package syntax

import (
	"strings"
	"unicode/utf8"
)

const keywords = "if else elif elseif then and or not return end"

// knows reports whether a word means something before any head or assignment is read.
func (p *parser) knows(word string) bool {
	lower := strings.ToLower(word)
	return p.functions[lower] != nil || p.declared[nameKey(word)] != "" || lower == "pi" || greekLetter(word) != 0
}

func (p *parser) declare(name string) {
	if key := nameKey(name); p.declared[key] == "" {
		p.declared[key] = name
	}
}

// constant returns "pi" or "e" if the word is one of them.
func (p *parser) constant(word string) string {
	switch {
	case word == "π", word == "M_PI", strings.EqualFold(word, "pi"):
		return "pi"
	case word == "e", word == "E" && !p.program:
		return "e"
	}
	return ""
}

// isVariable reports whether a name is declared or is one of the usual variables.
func (p *parser) isVariable(name string) bool {
	key := nameKey(name)
	stem, _ := cutNumber(key)
	return p.declared[key] != "" || !p.lang.NoVariables && among(stem, "x y z X Y Z")
}

// split reads a word as one function, constant or name, or else as a product
// of them: xsin, 2pix. The token after the word tells whether it is called.
func (p *parser) split(t token, after *token) []token {
	name := t.name()
	lower := strings.ToLower(name)
	called := after.opens("(") || after.opens("[")
	declared := p.declared[nameKey(name)] != "" && !t.library
	function := p.functions[lower] != nil
	switch {
	case t.isWord(keywords) && !declared:
		t.kind = tSymbol
	case function && (called || !declared):
		if among(name, "Asin Acos Atan") && !t.library {
			p.fail(t.Span, `"%s" could be an inverse function or a product`, name).
				try(`write arc%s or A*%s`, name[1:], name[1:])
		}
		t.kind, t.text, t.sub = tFunction, lower, ""
	case declared:
		t.kind, t.text, t.sub = tName, p.declared[nameKey(name)], ""
	case p.constant(name) != "" && t.text != "Π":
		t.kind, t.text = tConstant, p.constant(name)
	case t.library:
		p.unknown(t, called)
	case t.command && strings.ToLower(t.text) == "log":
		t.kind, t.text = tFunction, "log"
	case t.command && greekName(firstRune(t.text)) == "":
		p.unknownCommand(t)
	case p.program && spell(t.text) == t.text && !strings.EqualFold(t.text, "log"):
		// A recurrence's settings have long names, so eps is not e·p·s.
		if stem, _ := cutNumber(t.text); called && len(stem) > 1 && greekLetter(stem) == 0 {
			p.unknown(t, true)
		}
		t.kind, t.text, t.sub = tName, name, ""
	default:
		pieces := p.pieces(t)
		special := called && (among(name, "Gamma zeta") || t.text == "gamma") // Functions more often than factors.
		if special || !p.plausible(pieces, called) {
			p.unknown(t, called)
		}
		return pieces
	}
	return []token{t}
}

func firstRune(s string) rune {
	r, _ := utf8.DecodeRuneInString(s)
	return r
}

// pieces cuts a word from the left, always taking the longest piece that means something.
func (p *parser) pieces(word token) []token {
	var pieces []token
	start := word.Start
	for rest := word.text; rest != ""; {
		t := token{Span: Span{start, start}}
		var size int
		t.kind, size = p.firstPiece(rest)
		t.text, rest = rest[:size], rest[size:]
		for range t.text {
			_, t.End = p.at(t.End)
		}
		if t.End = min(t.End, word.End); rest == "" {
			t.End, t.sub = word.End, word.sub
		}
		switch key := nameKey(t.name()); {
		case t.kind == tFunction:
			t.text = strings.ToLower(t.text)
		case t.kind == tNumber:
		case p.declared[key] != "":
			t.text, t.sub = p.declared[key], ""
		case p.constant(key) != "" && t.text != "Π":
			t.kind, t.text = tConstant, p.constant(key)
		default:
			t.text, t.sub = t.name(), ""
		}
		pieces, start = append(pieces, t), t.End
	}
	pieces[0].space, pieces[0].newline = word.space, word.newline
	return pieces
}

func (p *parser) firstPiece(word string) (kind tokenKind, size int) {
	digitsFrom := func(i int) int { return len(word) - len(strings.TrimLeft(word[i:], "0123456789")) }
	if isDigit(rune(word[0])) {
		return tNumber, digitsFrom(0)
	}
	const longest = 24 // Bytes. A longer name must stand alone, which keeps the work linear.
	_, first := utf8.DecodeRuneInString(word)
	for size = min(len(word), longest); size > first; size-- {
		switch piece := word[:size]; {
		case size < len(word) && !utf8.RuneStart(word[size]):
		case p.declared[spell(piece)] != "" && digitsFrom(size) == size:
			return tName, size
		case p.functions[strings.ToLower(piece)] != nil && len(strings.ToLower(piece)) == size:
			return tFunction, size
		case piece == "xi" && len(word) > 2 && digitsFrom(2) == 2: // Among other letters, x is likelier than ξ.
		case greekLetter(piece) != 0, piece == "PI":
			return tName, digitsFrom(size)
		}
	}
	return tName, digitsFrom(first)
}

// plausible reports whether someone could have meant a word as this product.
// Most words are not: sinn(x) is a slip, and loss is not l·o·s·s.
func (p *parser) plausible(pieces []token, called bool) bool {
	free := "" // The Latin letters that would become parameters.
	variables, function := 0, -1
	for i, t := range pieces {
		stem, digits := cutNumber(nameKey(t.text))
		switch {
		case t.kind == tFunction:
			if t.sub != "" && t.text != "log" || t.text == "log2" && i+1 < len(pieces) {
				return false
			}
			function, variables = i, 0
		case t.kind == tNumber:
			if t.sub != "" {
				return false
			}
		case t.kind == tName && p.isVariable(t.text):
			if i > 0 && pieces[i-1].text == "d" { // A differential.
				return false
			}
			variables++
		case !isLatin(firstRune(t.text)):
			return false
		case len(pieces) > 1 && len(stem) > 3 && stem[1] == '_': // my_func is one name.
			return false
		case len(stem) > 1 && stem[1] != '_':
			variables++ // Greek, or π.
		case digits != "":
			if among(stem, "e E") || len(pieces) > 1 && i == len(pieces)-1 && len(free) > 1 {
				return false
			}
		case t.kind == tName || called:
			if strings.Contains(free, stem[:1]) {
				return false
			}
			free += stem[:1]
		}
	}
	last := len(pieces) - 1
	switch {
	case last == 0:
		return true
	case function >= 0 && function < last && (called || variables == 0 && pieces[last].kind != tNumber):
		return false
	case called && function < 0 && last > 1 && free != "" && p.nearestFunction(p.typed(pieces[0].to(pieces[last].Span))) != "":
		return false
	case called:
		return len(free) <= 1
	}
	return len(free) <= 2 || among(free, "abc bcd abcd")
}

func (p *parser) nearestFunction(word string) string {
	var names, aliases []string
	for _, f := range p.lang.Functions {
		names, aliases = append(names, f.Name), append(aliases, f.Aliases...)
	}
	// A doubled or stray last letter is the likeliest slip: sinn is sin rather than sinh.
	if n := len(word) - 1; n > 2 && p.functions[strings.ToLower(word[:n])] != nil {
		return strings.ToLower(word[:n])
	}
	return Nearest(word, append(names, aliases...))
}

func (p *parser) unknown(t token, called bool) {
	word := p.typed(t.Span)
	var e failure
	if called {
		e = p.fail(t.Span, `unknown function "%s"`, word)
	} else {
		e = p.fail(t.Span, `unknown name "%s"`, word)
	}
	stem, digits := cutNumber(t.text)
	switch near := p.nearestFunction(t.text); {
	case among(t.text, "sum prod mean norm dot"):
		e.try("write the terms out, as in x1^2 + x2^2")
	case among(strings.ToLower(t.text), "inf infinity nan"):
		e.try("use a finite number")
	case among(t.text, "dx dy dz"):
		e.try("write the function itself, or d*%s for a product", t.text[1:])
	case among(t.text, "for while"):
		e.try("a loop cannot be read; write the terms out, as in x1^2 + x2^2")
	case strings.HasPrefix(t.text, "log2") && !called:
		e.try("write log2(x) or log(2x)")
	case digits != "" && (stem == "e" || p.functions[stem] != nil && stem != "log" && stem != "exp"):
		e.try(`did you mean "%s"?`, stem+"^"+digits)
	case near != "":
		e.try(`did you mean "%s"?`, near)
	case called || t.library:
		e.try("write it with the elementary functions, or write * for a product")
	default:
		e.try("a parameter is one letter; write * between letters for a product")
	}
}

func (p *parser) unknownCommand(t token) {
	e := p.fail(t.Span, `unknown command "\%s"`, t.text)
	near := p.nearestFunction(t.text)
	if near == "" {
		near = Nearest(t.text, append([]string{"frac", "cdot", "times", "left", "right"}, greekNames...))
	}
	switch {
	case among(t.text, "sum prod dots cdots ldots"):
		e.try("write the terms out, as in x1^2 + x2^2")
	case near != "":
		e.try(`did you mean "%s"?`, `\`+near)
	}
}
