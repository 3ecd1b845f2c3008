// Package table reads rows of numbers as people and their programs save them.
//
// [Read] settles the separator, the header and the decimal mark, and checks
// the shape of every row. Cells are converted only when asked for, so a column
// of text does no harm until something needs it.
package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"thalweg/core/numeral"
	"thalweg/core/say"
)

// MaxBytes is the size of the largest text that any reader takes.
const MaxBytes = 128 << 20

// Errors for which the caller may know a better sentence.
var (
	ErrRows    = errors.New("too many rows")
	ErrColumns = errors.New("too many columns")
)

// CheckSize refuses a text of more than [MaxBytes].
func CheckSize(source string) error {
	if len(source) > MaxBytes {
		return say.Errorf("The file is larger than the limit of 128 MB.")
	}
	return nil
}

const (
	msgNoNumbers = "No row of numbers was found."
	msgBinary    = "This is not plain text. Save it as CSV in UTF-8 and try again."

	msgHeaderWidth  = "Line %d names %d columns, but line %d has %d cells."
	msgHeaderCommas = "Line %d names %d columns, but line %d has %d cells. If the numbers have decimal commas, separate the columns with semicolons."
	msgRagged       = "Row %d (line %d) has %d cells, but the table has %d columns."
	msgCommas       = "Line %d, %s, is ambiguous: its commas may separate columns or decimals. Separate the columns with semicolons, or use decimal points."
	msgEmpty        = "Row %d (line %d), column %s is empty. Fill it in or remove the row."
	msgNotNumber    = "Row %d (line %d), column %s: %s is not a number."
	msgTooLarge     = "Row %d (line %d), column %s: %s is too large a number."
	msgAmbiguous    = "Row %d (line %d), column %s: %s is ambiguous, since its mark may separate thousands or decimals. Use decimal points, and no mark between thousands."
	msgSkippedLine  = "Line %d, %s, is not data and was left out."
	msgSkippedLines = "%s lines are not data and were left out; the first is line %d, %s."
	msgReadAs       = "%s on line %d was read as %s, and others like it in the same way."
)

// Options are what a caller allows.
type Options struct {
	MaxRows, MaxColumns int
	// Cell, if not nil, reads cells that are not plain numbers, such as fractions.
	Cell func(string) (float64, bool)
	// OneColumn says that no comma or space separates columns.
	OneColumn bool
}

// A Column describes one column of a table.
type Column struct {
	Name            string // As written; empty if there is none.
	Filled, Numbers int    // How many of its cells hold anything, and how many a number.
	seen            [shapes]bool
	mark            byte // The decimal mark where a cell leaves doubt, or 0 if nothing settles it.
}

// A Table is a text whose rows have been found and counted.
type Table struct {
	Columns []Column
	Rows    int
	Header  bool
	// Notes are sentences on lines that were left out and on choices that were made.
	Notes []string

	options      Options
	body         scanner // At the first row.
	skipped      int
	firstSkipped record
}

// Read finds the table in a text.
func Read(source string, options Options) (*Table, error) {
	if err := CheckSize(source); err != nil {
		return nil, err
	}
	source = strings.TrimPrefix(source, "\ufeff")
	if strings.Count(source[:min(len(source), 1024)], "\x00") > 2 {
		return nil, say.Errorf(msgBinary)
	}
	t := &Table{options: options, body: scanner{source: source, most: options.MaxColumns + 1}}
	s := t.sniff()
	names, header, first, err := s.layout()
	if err != nil {
		return nil, err
	}
	top := s.records[first]
	if names == nil && s.doubtfulCommas(first) {
		return nil, say.Errorf(msgCommas, top.line, Quote(top.text))
	}
	for i, r := range s.records[:first] {
		if i != header {
			t.skip(r)
		}
	}
	t.Header, t.Columns = names != nil, make([]Column, max(len(names), s.width))
	if len(t.Columns) > options.MaxColumns {
		return nil, ErrColumns
	}
	for j, name := range names {
		t.Columns[j].Name = name
	}
	t.body.separator, t.body.offset, t.body.line = s.separator, top.offset, top.line-1
	if err := t.survey(s); err != nil {
		return nil, err
	}
	if t.skipped == 1 {
		t.Notes = append(t.Notes, say.F(msgSkippedLine, t.firstSkipped.line, Quote(trim(t.firstSkipped.text))))
	} else if t.skipped > 1 {
		t.Notes = append(t.Notes, say.F(msgSkippedLines, numeral.Count(t.skipped), t.firstSkipped.line, Quote(trim(t.firstSkipped.text))))
	}
	return t, nil
}

func (t *Table) isNumber(cell string) bool {
	return shapeOf(cell) != text || t.special(cell)
}

func (t *Table) special(cell string) (ok bool) {
	if t.options.Cell != nil && cell != "" {
		_, ok = t.options.Cell(cell)
	}
	return ok
}

func (t *Table) skip(r record) {
	if t.skipped++; t.skipped == 1 {
		t.firstSkipped = r
	}
}

// survey counts the rows, checks their lengths, and gathers evidence on the decimal mark.
func (t *Table) survey(s *sample) error {
	var doubtful []doubt
	var footer error // What is wrong with a remark, should more rows follow it.
	in := t.body
	for r, ok := in.next(); ok; r, ok = in.next() {
		if r.comment {
			t.skip(r)
			continue
		}
		if t.Rows > 0 && s.remark(r) {
			if t.skip(r); footer == nil {
				footer = t.misfit(r)
			}
			continue
		}
		switch short := len(r.cells) < len(t.Columns); {
		case footer != nil:
			return footer
		case len(r.cells) > len(t.Columns), short && (s.separator == ' ' || r.raw < s.width && slices.Contains(s.numeric[r.raw:], true)):
			return t.misfit(r)
		case t.Rows == t.options.MaxRows:
			return ErrRows
		}
		t.Rows++
		for j, cell := range r.cells {
			c, form := &t.Columns[j], shapeOf(cell)
			c.Filled += btoi(cell != "")
			c.Numbers += btoi(form != text || t.special(cell))
			if form >= pointOrGroup && !c.seen[form] {
				doubtful = append(doubtful, doubt{j, r.line, cell, form})
			}
			c.seen[form] = true
		}
	}
	if t.Rows == 0 {
		return say.Errorf(msgNoNumbers)
	}
	t.settleMarks(doubtful)
	return nil
}

// remark reports whether a record reads as a note or a total under the table.
func (s *sample) remark(r record) bool {
	if r.cells[0] == "" || !isLetter(r.cells[0][0]) || missing(r.cells[0]) || s.isNumber(r.cells[0]) {
		return false
	}
	for _, word := range []string{"total", "totals", "totalt", "grand total", "sum", "summa", "somme", "mean", "average", "moyenne"} {
		if strings.EqualFold(strings.TrimSuffix(r.cells[0], ":"), word) {
			return true
		}
	}
	if len(r.cells) == s.width {
		return false
	}
	found, _ := s.numbersIn(r)
	return found == 0 && (s.numeric[0] || r.raw < s.width || strings.Contains(r.cells[0], " ")) || s.numeric[0] && s.separator == ' '
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 || c >= 0x80 || c == '(' || c == '*' }

func (t *Table) misfit(r record) error {
	if len(r.cells) == len(t.Columns) {
		return say.Errorf(msgNotNumber, t.Rows+1, r.line, t.label(0), Quote(r.cells[0]))
	}
	return say.Errorf(msgRagged, t.Rows+1, r.line, len(r.cells), len(t.Columns))
}

// A doubt is a column's first cell like 1.234 or 1,234.
type doubt struct {
	column, line int
	cell         string
	form         shape
}

// settleMarks reads doubtful cells as the rest of their column is written, or else the rest of the table.
func (t *Table) settleMarks(doubtful []doubt) {
	var all [shapes]bool
	for _, c := range t.Columns {
		for form, seen := range c.seen {
			all[form] = all[form] || seen
		}
	}
	noted := false
	for _, d := range doubtful {
		c := &t.Columns[d.column]
		evidence := c.seen
		if !evidence[point] && !evidence[comma] {
			evidence = all
		}
		guess := false
		switch {
		case evidence[point] && evidence[comma]:
		case evidence[comma]:
			c.mark = ','
		case evidence[point], !all[commaOrGroup]:
			c.mark = '.'
		case t.body.separator == ';' && !all[pointOrGroup]:
			c.mark, guess = ',', true
		}
		if c.mark != 0 && !noted && (guess || (c.mark == '.') != (d.form == pointOrGroup)) {
			v, _ := convert(d.cell, c.mark)
			t.Notes, noted = append(t.Notes, say.F(msgReadAs, Quote(d.cell), d.line, numeral.Exact(v))), true
		}
	}
}

func (t *Table) label(column int) string {
	if name := t.Columns[column].Name; name != "" {
		return fmt.Sprintf("%d (%s)", column+1, Quote(name))
	}
	return fmt.Sprint(column + 1)
}

// Cells calls visit with the text of each row, until it returns an error. Empty cells at the end are left out.
func (t *Table) Cells(visit func(row, line int, cells []string) error) error {
	in := t.body
	for row := 0; row < t.Rows; {
		if r, _ := in.next(); !r.comment {
			if err := visit(row, r.line, r.cells); err != nil {
				return err
			}
			row++
		}
	}
	return nil
}

// Numbers calls visit with the given columns of each row, until it returns an
// error or a cell is no number. The slice is reused.
func (t *Table) Numbers(columns []int, visit func(row int, values []float64) error) error {
	values := make([]float64, len(columns))
	return t.Cells(func(row, line int, cells []string) error {
		for i, j := range columns {
			if j >= len(cells) || cells[j] == "" {
				return say.Errorf(msgEmpty, row+1, line, t.label(j))
			}
			var fault string
			if values[i], fault = t.number(cells[j], t.Columns[j].mark); fault != "" {
				return say.Errorf(fault, row+1, line, t.label(j), Quote(cells[j]))
			}
		}
		return visit(row, values)
	})
}

// number converts a cell, or returns the format of the message that refuses it.
func (t *Table) number(cell string, mark byte) (v float64, fault string) {
	switch shapeOf(cell) {
	case text:
		if !t.special(cell) {
			return 0, say.Later(msgNotNumber)
		}
		v, _ = t.options.Cell(cell)
		return v, ""
	case whole, point:
		mark = '.'
	case comma:
		mark = ','
	default:
		if mark == 0 {
			return 0, say.Later(msgAmbiguous)
		}
	}
	v, ok := convert(cell, mark)
	if !ok {
		return 0, say.Later(msgTooLarge)
	}
	return v, ""
}
