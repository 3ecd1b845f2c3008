package linear

import (
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/expr"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/table"
)

const (
	msgElided = "The printout leaves entries out with “...”. Print the whole matrix, or save it to a file."

	msgLength      = "b has %s entries, but A has %s rows."
	msgNotVector   = "b must be one row or one column, but it is %d × %d."
	msgHeaderUsed  = "The first line was taken for column names: %s."
	msgLabelColumn = "The first column was taken for row labels."
)

// ReadMatrix reads a matrix from rows of numbers, CSV, the notation or
// printout of MATLAB, NumPy, R or LaTeX, a Matrix Market file, or the call of
// a generator. The seed is for generators that name none.
func ReadMatrix(text string, seed uint64) (*Matrix, error) {
	m, err := read(text, seed)
	if err == nil && m.cols > MaxUnknowns {
		return nil, say.Errorf(msgUnknowns)
	}
	return m, err
}

// ReadVector reads the right-hand side for a: a row or a column in any form
// that [ReadMatrix] takes, or one of ones, zeros and random. An empty text gives A times ones.
func ReadVector(text string, a *Matrix, seed uint64) ([]float64, error) {
	if b, ok := namedVector(text, a, seed); ok {
		return b, nil
	}
	m, err := read(text, seed)
	if err == nil && min(m.rows, m.cols) == 1 && m.rows*m.cols == a.rows {
		return m.Dense(), nil
	}
	// Knowing the length settles what a matrix leaves open: decimal commas, and a list that wraps.
	if column, err := readTable(strings.ReplaceAll(text, ";", "\n"), true); err == nil && column.rows == a.rows && column.cols == 1 {
		return column.Dense(), nil
	}
	if list := strings.TrimSpace(text); strings.Count(list, "[") == 1 && !strings.Contains(list, ";") {
		if row, err := read(strings.NewReplacer("\n", " ", "\r", " ").Replace(list), seed); err == nil && row.rows == 1 && row.cols == a.rows {
			return row.Dense(), nil
		}
	}
	switch {
	case err != nil:
		return nil, err
	case min(m.rows, m.cols) > 1:
		return nil, say.Errorf(msgNotVector, m.rows, m.cols)
	}
	return nil, say.Errorf(msgLength, numeral.Count(m.rows*m.cols), numeral.Count(a.rows))
}

var (
	assignment = regexp.MustCompile(`^(?:(?:>>>?|>|Out ?\[\d+\]:|In ?\[\d+\]:)\s*)?(?:[\pL_][\w.]*\s*(?:=|<-|:=)\s*)?`)
	opening    = regexp.MustCompile(`^(?:[\pL_][\w.]*\(|[\[({])`)
	preamble   = regexp.MustCompile(`^(?:(?:[%#]|import |from \w+ import ).*\s*)*`)
)

// top is as much of a text as its notation is recognised from.
func top(text string) string { return text[:min(len(text), 4096)] }

// bare drops the comments, imports and assignment before a matrix.
func bare(text string) string {
	text = text[len(preamble.FindString(top(text))):]
	return text[len(assignment.FindString(top(text))):]
}

func read(source string, seed uint64) (*Matrix, error) {
	if err := table.CheckSize(source); err != nil {
		return nil, err
	}
	text := strings.TrimSpace(strings.TrimPrefix(source, "\ufeff"))
	if text == "" {
		return nil, say.Errorf(msgEmpty)
	}
	if market := fromBanner(text); market != "" {
		return readMarket(market)
	}
	if text = bare(text); text == "" {
		return readTable(source, false)
	}
	if m, ok, err := generate(text, seed); ok {
		return m, err
	}
	first, rest := table.Line(text)
	switch {
	case printedBlocks.MatchString(top(text)):
		return readPrintout(text)
	case strings.Contains(top(first), `\begin{`):
		return readLaTeX(text)
	case opening.MatchString(top(text)) && (rest == "" || !isHeading(first)):
		return readLiteral(text)
	case rest == "" && strings.Contains(first, ";"), rowsEndInSemicolons(text):
		return readLiteral("[" + text + "]")
	}
	return readTable(source, false)
}

// isHeading reports whether a line that closes all it opens is a title or a header, such as “x(1),x(2)”.
func isHeading(line string) bool {
	return strings.Count(line, "(")+strings.Count(line, "[") == strings.Count(line, ")")+strings.Count(line, "]") &&
		!strings.Contains(line, "{") && strings.ContainsFunc(line, func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' && r|0x20 != 'e' }) &&
		!strings.Contains(line, "([") && !strings.Contains(line, "c(")
}

func rowsEndInSemicolons(text string) bool {
	first, _ := table.Line(text)
	first, ends := strings.CutSuffix(strings.TrimSpace(first), ";")
	word, _ := field(strings.ReplaceAll(top(first), ",", " "))
	_, number := entry(word)
	return ends && number && !strings.Contains(first, ";") && strings.ContainsAny(first, " \t")
}

var (
	latexGrid  = regexp.MustCompile(`(?s)\\begin\{(?:\w*matrix|array|tabular)\}(?:\{[lcr|]+\})?(.*?)\\end\{\w+\}`)
	latexMarks = regexp.MustCompile(`\\(?:begin|end)\{\w+\}|\\(?:left|right).|\\[\[\]]|\$`)
)

// readLaTeX puts brackets in the place of the environment, so that a factor or a power outside it cannot join an entry.
func readLaTeX(text string) (*Matrix, error) {
	text = strings.NewReplacer(`\\`, ";", "&", ",", "\n", "", "\r", "", "\t", "", " ", "", "{,}", ".").Replace(text)
	text = bare(latexMarks.ReplaceAllString(latexGrid.ReplaceAllString(text, "[$1]"), ""))
	if before, _, _ := strings.Cut(text, "["); before != "" {
		return nil, say.Errorf(msgUnknown, table.Quote(before))
	}
	return readLiteral(strings.TrimRight(text, ".,"))
}

// entry reads a number, or a short constant formula such as 1/3 or sqrt(2).
func entry(cell string) (float64, bool) {
	if v, ok := table.Number(cell); ok {
		return v, true
	}
	return formulaEntry(cell)
}

func formulaEntry(cell string) (float64, bool) {
	const longest = 60
	if len(cell) > longest || strings.Count(cell, "/") > 1 || !strings.ContainsAny(cell, `/*^(√π\`) && strings.TrimLeft(cell, "+-") != "pi" {
		return 0, false
	}
	above, below, _ := strings.Cut(cell, "/")
	if p, ok := table.Number(above); ok {
		if q, ok := table.Number(below); ok {
			return p / q, finite(p / q)
		}
	}
	if cell[0] == '(' && strings.IndexByte(cell, ')') == len(cell)-1 || strings.ContainsAny(cell, ",; \t") {
		return 0, false // An accountant's (5) is not 5.
	}
	f, err := expr.Parse(cell)
	if err != nil || len(f.Variables)+len(f.Parameters) > 0 {
		return 0, false
	}
	g := expr.NewGraph()
	v, ok := g.Constant(f.Build(g, nil, nil))
	return v, ok && finite(v)
}

// readTable reads delimited rows, leaving out a header, row labels and empty columns at the sides.
func readTable(text string, oneColumn bool) (*Matrix, error) {
	t, err := table.Read(text, table.Options{MaxRows: MaxEntries, MaxColumns: MaxUnknowns + 1, Cell: formulaEntry, OneColumn: oneColumn})
	switch {
	case errors.Is(err, table.ErrRows):
		return nil, say.Errorf(msgRows)
	case errors.Is(err, table.ErrColumns):
		return nil, say.Errorf(msgUnknowns)
	case err != nil:
		return nil, elided(text, err)
	}
	b := builder{Matrix: Matrix{Notes: t.Notes}}
	first := slices.IndexFunc(t.Columns, func(c table.Column) bool { return c.Filled > 0 })
	if first+1 < len(t.Columns) && labelsRows(t, first) {
		first++
		b.Notes = append(b.Notes, say.T(msgLabelColumn))
	}
	var columns []int
	var names []string
	for j := first; j < len(t.Columns); j++ {
		columns, names = append(columns, j), append(names, t.Columns[j].Name)
	}
	if t.Header {
		b.Notes = append(b.Notes, say.F(msgHeaderUsed, table.Quote(strings.Join(names, ", "))))
	}
	if err := t.Numbers(columns, func(_ int, row []float64) error { return b.addRow(row) }); err != nil {
		return nil, elided(text, err)
	}
	return b.finish()
}

func elided(text string, otherwise error) error {
	if strings.Contains(text, " ... ") || strings.Contains(text, "⋮") {
		return say.Errorf(msgElided)
	}
	return otherwise
}

var severalNumbers = regexp.MustCompile(`^[-+−]?[\d.]+(?:[ \t,;]+[-+−]?[\d.]+)+$`)

// labelsRows reports whether a column holds words only, or counts the rows under no name.
func labelsRows(t *table.Table, column int) bool {
	c := t.Columns[column]
	if c.Numbers == 0 { // In an augmented matrix, as in “1 2 | 5”, they are numbers after all.
		return (t.Rows > 1 || t.Header) && everyCell(t, column, func(_ int, cell string) bool { return !severalNumbers.MatchString(cell) })
	}
	base := 0
	return t.Header && c.Name == "" && everyCell(t, column, func(row int, cell string) bool {
		if row == 0 && cell == "1" {
			base = 1
		}
		return cell == strconv.Itoa(base+row)
	})
}

// everyCell reports whether a test holds all down a column, in which a short row has an empty cell.
func everyCell(t *table.Table, column int, holds func(row int, cell string) bool) bool {
	return t.Cells(func(row, _ int, cells []string) error {
		cell := ""
		if column < len(cells) {
			cell = cells[column]
		}
		if !holds(row, cell) {
			return say.Errorf(msgEmpty) // Any error ends the reading.
		}
		return nil
	}) == nil
}
