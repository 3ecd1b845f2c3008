package table

import "strings"

// A record is one line of the text, or more where a quoted cell spans lines.
type record struct {
	line    int    // From 1.
	offset  int    // Of its first byte.
	text    string // Its first line.
	cells   []string
	raw     int // The number of cells, counting the empty ones at the end, which cells leaves out.
	comment bool
}

// A scanner yields the records that hold anything. Their cells last until the next call.
type scanner struct {
	source       string
	offset, line int // line counts those already read.
	separator    byte
	most         int // Cells kept of one record.
	cells        []string
}

// Line cuts the first line from s, whichever way lines end.
func Line(s string) (line, rest string) {
	for i := range len(s) {
		if c := s[i]; c <= '\r' && (c == '\n' || c == '\r') {
			if c == '\r' && i+1 < len(s) && s[i+1] == '\n' {
				return s[:i], s[i+2:]
			}
			return s[:i], s[i+1:]
		}
	}
	return s, ""
}

func (s *scanner) next() (record, bool) {
	for s.offset < len(s.source) {
		r := record{line: s.line + 1, offset: s.offset}
		r.text = s.take()
		trimmed := trim(r.text)
		if trimmed == "" {
			continue
		}
		line := r.text
		if r.comment = isComment(trimmed, s.separator); r.comment {
			line = strings.TrimLeft(trimmed, "#%/ \t")
		}
		s.split(line, !r.comment)
		r.cells, r.raw = s.cells, len(s.cells)
		for len(r.cells) > 0 && r.cells[len(r.cells)-1] == "" {
			r.cells = r.cells[:len(r.cells)-1]
		}
		if len(r.cells) > 0 {
			return r, true
		}
	}
	return record{}, false
}

func (s *scanner) take() string {
	line, rest := Line(s.source[s.offset:])
	s.offset = len(s.source) - len(rest)
	s.line++
	return line
}

// isComment tells remarks from a column called # and from a spreadsheet's #N/A or #DIV/0!.
func isComment(line string, separator byte) bool {
	if line[0] != '#' && line[0] != '%' {
		return strings.HasPrefix(line, "//") || strings.HasPrefix(line, "```")
	}
	if separator != ' ' && len(line) > 1 && line[1] == separator {
		return false
	}
	return len(line) < 3 || line[0] == '%' || !isCapital(line[1]) && !isDigit(line[1]) || line[2] >= 'a'
}

func isCapital(c byte) bool { return c-'A' < 26 }

func trim(s string) string {
	if n := len(s); n > 0 && s[0]-'!' < 94 && s[n-1]-'!' < 94 {
		return s
	}
	return strings.Trim(strings.TrimSpace(s), "\ufeff\u200b\x1a\x00")
}

// split cuts a line into cells. With mayContinue, an open quote draws in the lines up to its end.
func (s *scanner) split(line string, mayContinue bool) {
	s.cells = s.cells[:0]
	for more := true; more && len(s.cells) <= s.most; {
		for line != "" && (line[0] == ' ' || line[0] == '\t' && s.separator != '\t') {
			line = line[1:]
		}
		if line == "" && s.separator == ' ' {
			return
		}
		var quoted, cell string
		if line != "" && line[0] == '"' {
			quoted, line = s.unquote(line, mayContinue)
		}
		cell, line, more = s.cut(line)
		if cell = trim(quoted + cell); cell != "" || s.separator != ' ' || quoted == "" {
			s.cells = append(s.cells, cell)
		}
	}
}

func (s *scanner) cut(line string) (cell, rest string, found bool) {
	for i := range len(line) {
		if c := line[i]; c == s.separator || c == '\t' && s.separator == ' ' {
			return line[:i], line[i+1:], true
		}
	}
	return line, "", false
}

// unquote cuts a quoted cell from the line. A quote that never closes is an ordinary character.
func (s *scanner) unquote(line string, mayContinue bool) (cell, rest string) {
	if end := closingQuote(line[1:]); end >= 0 {
		return strings.ReplaceAll(line[1:1+end], `""`, `"`), line[end+2:]
	}
	const longest = 20 // Lines in one cell.
	ahead, cell := *s, line[1:]
	for i := 0; mayContinue && i < longest && ahead.offset < len(s.source); i++ {
		more := ahead.take()
		end := closingQuote(more)
		if end < 0 {
			cell += " " + more
			continue
		}
		// A quote that opens a cell further down must not swallow the rows between.
		if rest = more[end+1:]; rest != "" && rest[0] != s.separator || end > 0 && more[end-1] == s.separator {
			break
		}
		s.offset, s.line = ahead.offset, ahead.line
		return cell + " " + more[:end], rest
	}
	return "", line
}

func closingQuote(s string) int {
	for i := 0; i < len(s); i++ {
		if s[i] == '"' {
			if i+1 == len(s) || s[i+1] != '"' {
				return i
			}
			i++
		}
	}
	return -1
}
