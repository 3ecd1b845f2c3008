package linear

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/say"
	"thalweg/core/table"
)

const (
	msgUnclosed = "A bracket in the matrix is never closed."
	msgNesting  = "The brackets must hold either numbers or rows of numbers."
	msgRShape   = "R's matrix() needs nrow or ncol, dividing the number of entries."

	msgEntry    = "Row %d, column %d: %s is not a number."
	msgGap      = "Row %d, column %d is empty."
	msgTrailing = "The matrix is followed by %s, which is not understood."
	msgUnknown  = "%s is not known. Type the entries, or use poisson1d(n), poisson2d(n), hilbert(n), random(n, kappa=100), diag(…) or identity(n)."
	msgSign     = "Row %d, column %d: a sign stands apart from its number. Write each entry without spaces."
	msgMixed    = "Row %d has both commas and spaces between digits, so its commas may be decimal marks. Use decimal points."
)

var (
	wrapper  = regexp.MustCompile(`^([\pL_][\w.]*)\(\s*`)
	wrappers = []string{"array", "asarray", "matrix", "mat", "tensor", "csr_matrix", "csr_array", "csc_matrix", "sparse", "c", "rbind", "cbind"}
	keywords = regexp.MustCompile(`^(?:\s*,\s*(?:dtype\s*=\s*)?[\pL"'][\w."']*)*\s*,?\s*\)`)
	rData    = regexp.MustCompile(`^(?:data\s*=\s*)?c\(`)
)

// readLiteral reads a matrix in brackets, perhaps inside a call such as np.array or R's matrix.
func readLiteral(text string) (*Matrix, error) {
	name, inside := "", text
	if call := wrapper.FindStringSubmatch(top(text)); call != nil {
		name = strings.ToLower(call[1][strings.LastIndexByte(call[1], '.')+1:])
		if !slices.Contains(wrappers, name) {
			return nil, say.Errorf(msgUnknown, table.Quote(call[1]))
		}
		inside = text[len(call[0]):]
	}
	r := rData.FindString(top(inside))
	binds := name == "c" || name == "rbind" || name == "cbind"
	switch {
	case binds:
		inside = text[strings.IndexByte(text, '('):]
	case r != "":
		inside = inside[len(r)-1:]
	case inside == "" || !strings.ContainsAny(inside[:1], "[({"):
		return nil, say.Errorf(msgNesting)
	}
	m, rest, err := readBrackets(inside)
	switch {
	case err != nil:
		return nil, err
	case binds && name != "c" && (name == "cbind") == strings.Contains(top(inside), "c("): // A bare number is a column, or a row, of its own.
		m = m.transpose()
	case r != "" && !binds:
		arguments, after, _ := strings.Cut(rest, ")")
		if m, err = shapeLikeR(m, arguments); err != nil {
			return nil, err
		}
		rest = after
	case name != "" && !binds:
		rest = rest[len(keywords.FindString(top(rest))):]
	}
	if !blankCode(strings.TrimLeft(rest, "; \t")) {
		switch suffix, _ := table.Line(rest); strings.Trim(suffix, "; \t") {
		case "'", ".'", "’", ".T", "^T", "ᵀ":
			if blankCode(rest[len(suffix):]) {
				return m.transpose(), nil
			}
		}
		return nil, say.Errorf(msgTrailing, table.Quote(strings.TrimSpace(rest)))
	}
	return m, nil
}

// blankCode reports whether s holds only space and comments.
func blankCode(s string) bool {
	for s = skipSpace(s); s != "" && (s[0] == '%' || s[0] == '#'); s = skipSpace(s) {
		_, s = table.Line(s)
	}
	return s == ""
}

// A literal is the state of reading brackets.
type literal struct {
	builder
	depth          int
	nested, flat   bool // Whether rows have brackets of their own, or entries stand directly in the outer ones.
	wraps          bool // Whether the end of a line is only a space.
	gap            byte // What has followed the last entry: 0 for nothing, a space, or a comma.
	tight, spacing bool // Whether entries of this row were parted by a bare comma, and by bare space.
}

// readBrackets reads from an opening bracket to the one that closes it.
func readBrackets(s string) (m *Matrix, rest string, err error) {
	l := literal{wraps: s[0] != '['}
	for err == nil {
		if s == "" {
			return nil, "", say.Errorf(msgUnclosed)
		}
		n := 1
		switch c := s[0]; {
		case c == '[' || c == '{' || c == '(' && !l.flat && l.depth < 2:
			if l.depth++; l.depth > 2 || l.flat {
				return nil, "", say.Errorf(msgNesting)
			}
			l.nested = l.depth == 2
		case c == ']' || c == '}' || c == ')':
			if l.depth--; l.depth == 0 {
				return l.close(s[1:])
			}
			if l.column == 0 && l.rows > 0 {
				return nil, "", say.Errorf(msgEmptyRow, l.rows+1)
			}
			err = l.end()
		case c == ';', (c == '\n' || c == '\r') && !l.nested && !l.wraps:
			err = l.end()
		case c == ',':
			if l.gap == ',' && l.column > 0 || l.column == 0 && l.depth == 2 {
				err = say.Errorf(msgGap, l.rows+1, l.column+1)
			}
			l.tight = l.tight || l.gap == 0 && len(s) > 1 && s[1]-'0' < 10
			l.gap = ','
		case c <= ' ':
			l.gap = max(l.gap, ' ')
		case strings.HasPrefix(s, "\u00a0"):
			l.gap, n = max(l.gap, ' '), 2
		case c == '%' && l.gap != 0 || c == '#':
			line, _ := table.Line(s)
			n = len(line)
		case strings.HasPrefix(s, "..."):
			line, after := table.Line(s[3:])
			if l.nested || !blankCode(line) {
				return nil, "", say.Errorf(msgElided)
			}
			n, l.gap = len(s)-len(after), max(l.gap, ' ')
		case l.depth == 1 && strings.HasPrefix(s, "c("):
		default:
			n, err = l.entry(s)
		}
		s = s[n:]
	}
	return nil, "", err
}

// close ends the matrix, unless more rows follow in brackets of their own, as Sage prints them.
func (l *literal) close(rest string) (*Matrix, string, error) {
	err := l.end()
	for next := skipSpace(rest); err == nil && l.flat && strings.HasPrefix(next, "["); next = skipSpace(rest) {
		row, after, closed := strings.Cut(next[1:], "]")
		if !closed {
			return nil, "", say.Errorf(msgUnclosed)
		}
		for row = skipSpace(row); row != "" && err == nil; row = strings.TrimLeft(row, ", \t") {
			var n int
			n, err = l.entry(row)
			row, l.spacing = row[n:], false
		}
		if rest = after; err == nil {
			err = l.end()
		}
	}
	if err != nil {
		return nil, "", err
	}
	m, err := l.finish()
	return m, rest, err
}

func (l *literal) end() error {
	if l.tight && l.spacing {
		return say.Errorf(msgMixed, l.rows+1)
	}
	l.tight, l.spacing, l.gap = false, false, ' '
	return l.endRow()
}

// entry reads the entry at the start of s, and returns its length.
func (l *literal) entry(s string) (n int, err error) {
	if l.flat = l.depth <= 1; l.flat && l.nested {
		return 0, say.Errorf(msgNesting)
	}
	for open := 0; n < len(s); n++ {
		c := s[n]
		switch c {
		case '(', '{':
			open++
		case ')', '}':
			open--
		}
		if open < 0 || c <= ' ' || c == ',' || c == ';' || c == ']' || c == '[' || c == 0xc2 && strings.HasPrefix(s[n:], "\u00a0") {
			break
		}
	}
	v, ok := entry(s[:n])
	switch {
	case s[:n] == "-" || s[:n] == "+":
		return n, say.Errorf(msgSign, l.rows+1, l.column+1)
	case !ok:
		return n, say.Errorf(msgEntry, l.rows+1, l.column+1, table.Quote(s[:n]))
	}
	l.spacing = l.spacing || l.column > 0 && l.gap == ' '
	l.gap = 0
	return n, l.add(v)
}

// shapeLikeR folds a list as R's matrix() does: by column, unless byrow is set.
func shapeLikeR(list *Matrix, arguments string) (*Matrix, error) {
	named := map[string]string{}
	var unnamed []string
	for argument := range strings.SplitSeq(strings.ReplaceAll(top(arguments), "L,", ","), ",") {
		if key, value, ok := strings.Cut(argument, "="); ok {
			named[strings.TrimSpace(key)] = strings.TrimSpace(value)
		} else if value = strings.TrimSpace(argument); value != "" {
			unnamed = append(unnamed, value)
		}
	}
	var size [2]int
	for k, key := range []string{"nrow", "ncol", "byrow"} {
		if named[key] == "" && len(unnamed) > 0 {
			named[key], unnamed = unnamed[0], unnamed[1:]
		}
		if k < 2 && named[key] != "" {
			var err error
			if size[k], err = strconv.Atoi(strings.TrimSuffix(named[key], "L")); err != nil || size[k] < 1 || size[k] > list.cols {
				return nil, say.Errorf(msgRShape)
			}
		}
	}
	rows, cols, n := size[0], size[1], list.cols
	if rows == 0 {
		rows = n / max(cols, 1)
	}
	if cols == 0 {
		cols = n / rows
	}
	if list.rows != 1 || int64(rows)*int64(cols) != int64(n) || len(named) > 3 {
		return nil, say.Errorf(msgRShape)
	}
	byRow := strings.HasPrefix(named["byrow"], "T") || named["byrow"] == "1"
	if !byRow {
		cols = rows
	}
	var b builder
	for row := range slices.Chunk(list.Dense(), cols) {
		if err := b.addRow(row); err != nil {
			return nil, err
		}
	}
	if !byRow {
		return b.transpose(), nil
	}
	return b.finish()
}
