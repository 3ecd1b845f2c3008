package syntax

import "strings"

// enclosed lists the comments that have a closing mark.
var enclosed = [...][2]string{{"/*", "*/"}, {"(*", "*)"}, {`"""`, `"""`}, {"'''", "'''"}}

// comment skips a comment, an import or a line's continuation mark, if one starts here.
func (s *scanner) comment() bool {
	rest := s.src[s.pos:]
	for _, marks := range enclosed {
		if !strings.HasPrefix(rest, marks[0]) {
			continue
		}
		n := strings.Index(rest[len(marks[0]):], marks[1])
		if n < 0 {
			s.fail(Span{s.pos, s.pos + len(marks[0])}, "this comment is never closed").try(`end it with %s`, marks[1])
		}
		s.pos, s.space = s.pos+len(marks[0])+n+len(marks[1]), true
		return true
	}
	lineStart := s.newline || len(s.tokens) == 0
	switch {
	case rest[0] == '#':
	case rest[0] == '%', strings.HasPrefix(rest, "//"):
		if !lineStart && s.continuesFormula() {
			return false
		}
	case strings.HasPrefix(rest, "..."): // MATLAB continues a line so.
		if end := s.pastBlanks(s.pos + 3); strings.ContainsFunc(s.src[s.pos:end], isLineBreak) {
			s.pos, s.space = end, true
			return true
		}
		return false
	case lineStart && isImport(rest):
	default:
		return false
	}
	line := rest
	if n := strings.IndexFunc(rest, isLineBreak); n >= 0 {
		line = rest[:n]
	}
	if isImport(line) {
		line, _, _ = strings.Cut(line, ";")
	} else if !lineStart {
		s.last().comment = strings.TrimSpace(strings.TrimLeft(line, "#%/"))
	}
	s.pos += len(line)
	return true
}

func isImport(line string) bool {
	for _, word := range [...]string{"import ", "from ", "using ", "syms ", "library("} {
		if strings.HasPrefix(line, word) {
			return true
		}
	}
	return false
}

// continuesFormula reports whether the % or // here is an operator: it
// follows an operand, and what comes next does not read as prose.
func (s *scanner) continuesFormula() bool {
	if t := s.last(); t.kind == tOpen || t.kind == tSymbol && !t.is("|") {
		return false
	}
	if !s.space {
		return true
	}
	const enough = 80 // Bytes: prose shows within a few words, and scanning stays linear.
	rest := strings.TrimLeft(s.src[s.pos:min(s.pos+enough, len(s.src))], "%/")
	if n := strings.IndexAny(rest, "\r\n#%"); n >= 0 {
		rest = rest[:n]
	}
	rest, _, _ = strings.Cut(rest, "//")
	if strings.TrimSpace(rest) == "" {
		return false
	}
	// Only an operator that precedes every strange word shows that they are names in a formula.
	for word := range strings.FieldsSeq(rest) {
		if among(word, "+ - * / ** ^ if ?") {
			return true
		}
		if word == "=" || strings.HasSuffix(word, ":") || s.isProse(word) {
			return false
		}
	}
	return true
}

func (s *scanner) isProse(text string) bool {
	for word := range strings.FieldsFuncSeq(strings.Map(fold, text), func(r rune) bool { return !isWordChar(r) }) {
		stem, _ := cutNumber(strings.TrimLeft(word, "0123456789"))
		if len([]rune(strings.Trim(stem, "xyz"))) > 1 && !s.seen[word] && !s.known(stem) && !among(word, libraries) {
			return true
		}
	}
	return false
}
