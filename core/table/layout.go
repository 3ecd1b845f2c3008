package table

import (
	"slices"
	"strconv"
	"strings"

	"thalweg/core/say"
)

// A sample is the top of a text, cut at one separator.
type sample struct {
	separator byte
	records   []record
	width     int    // The usual number of cells in a record that holds numbers.
	numeric   []bool // Whether most of those have a number in each column.
	score     float64
	isNumber  func(string) bool
}

// sniff tries each separator on the top of the text, and keeps the one that explains most of it as numbers.
func (t *Table) sniff() *sample {
	best, most := t.sample(';'), 0.0 // One column, unless some separator scores.
	if t.options.OneColumn {
		return best
	}
	for _, separator := range []byte("\t;|, ") {
		if s := t.sample(separator); s.score > most {
			best, most = s, s.score
		}
	}
	return best
}

func (t *Table) sample(separator byte) *sample {
	const enough, titles, bytes = 60, 2000, 1 << 18
	s := &sample{separator: separator, isNumber: t.isNumber}
	in := t.body
	in.separator, in.cells = separator, nil
	counts := map[int]int{}
	for seen := 0; seen < enough && len(s.records) < titles && (in.offset < bytes || len(s.records) < 3); {
		r, ok := in.next()
		if !ok {
			break
		}
		r.cells = slices.Clone(r.cells)
		s.records = append(s.records, r)
		if n := len(r.cells); !r.comment && slices.ContainsFunc(r.cells, t.isNumber) {
			seen++
			// Of two lines that disagree, a row of numbers outweighs a title that holds one.
			if counts[n] += 1 + btoi(t.isNumber(r.cells[0])); counts[n] > counts[s.width] {
				s.width = n
			}
		}
	}
	s.rate()
	return s
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// rate finds the numeric columns, and scores the separator by the length of the numbers it sets free.
func (s *sample) rate() {
	numbers, rows, words, headed := make([]int, s.width), 0, 0, false
	for _, r := range s.records {
		if r.comment || len(r.cells) != s.width {
			continue
		}
		if !slices.ContainsFunc(r.cells, s.isNumber) {
			headed = headed || rows == 0
			continue
		}
		rows++
		for j, c := range r.cells {
			if !s.isNumber(c) {
				words++
				continue
			}
			numbers[j]++
			if s.separator != ',' || !strings.Contains(c, " ") || strings.Contains(r.text, `"`) {
				s.score += float64(len(c) + 1)
			}
		}
	}
	for _, n := range numbers {
		s.numeric = append(s.numeric, 2*n >= rows)
	}
	switch {
	case s.width < 2:
		s.score = 0
	case s.separator == ';' || s.separator == '|':
		s.score *= 4
	case s.separator == ' ' && 2*words >= rows:
		s.score /= 2
	case s.separator != ' ' && headed:
		s.score *= 1.5
	}
}

// numbersIn counts the numeric columns, and those in which the record has a number.
func (s *sample) numbersIn(r record) (found, columns int) {
	for j, numeric := range s.numeric {
		columns += btoi(numeric)
		found += btoi(numeric && j < len(r.cells) && s.isNumber(r.cells[j]))
	}
	return found, columns
}

// layout finds the names, which may be nil, and the index of the first record of data.
func (s *sample) layout() (names []string, header, first int, err error) {
	first = slices.IndexFunc(s.records, func(r record) bool {
		found, columns := s.numbersIn(r)
		return !r.comment && len(r.cells) >= s.width && found == columns && found > 0 && !countsColumns(r.cells) &&
			(len(r.cells) == s.width || s.separator != ' ' || s.isNumber(r.cells[0]))
	})
	if first < 0 {
		first = slices.IndexFunc(s.records, func(r record) bool { return !r.comment && slices.ContainsFunc(r.cells, s.isNumber) })
	}
	if first < 0 {
		return nil, -1, 0, say.Errorf(msgNoNumbers)
	}
	for i := first - 1; i >= 0; i-- {
		r := s.records[i]
		switch {
		case strings.Trim(r.text, "-=_+|:,; \t") == "" && strings.Contains(r.text, "--"), s.unitsRow(i):
		case !r.comment && !countsColumns(r.cells) && s.spoiltRow(i):
			first = i
		default:
			if names, err = s.names(r, s.records[first]); names != nil || err != nil {
				return names, i, first, err
			}
			if !r.comment {
				return nil, -1, first, nil
			}
		}
	}
	return nil, -1, first, nil
}

// countsColumns recognises the header that pandas writes for unnamed columns: ,0,1,2.
func countsColumns(cells []string) bool {
	for j, c := range cells[1:] {
		if c != strconv.Itoa(j) {
			return false
		}
	}
	return cells[0] == "" && len(cells) > 2
}

// spoiltRow reports whether a record above the first good row is data with something wrong in it.
func (s *sample) spoiltRow(i int) bool {
	cells := s.records[i].cells
	found, _ := s.numbersIn(s.records[i])
	switch {
	case len(cells) == s.width && found > 0, !slices.ContainsFunc(cells, func(c string) bool { return !missing(c) && !s.isNumber(c) }):
		return true
	case s.isNumber(cells[0]) && 2*found >= len(cells):
		return true
	case i > 0 && s.fullOfWords(i-1) && (found > 0 || namesXY(s.records[i-1].cells) && !namesXY(cells)):
		return len(cells) == s.width || s.separator != ' '
	}
	return false
}

func (s *sample) fullOfWords(i int) bool {
	r := s.records[i]
	return len(r.cells) == s.width && !slices.ContainsFunc(r.cells, s.isNumber) && !slices.Contains(r.cells[1:], "")
}

func namesXY(cells []string) bool {
	return slices.ContainsFunc(cells, func(c string) bool { return strings.EqualFold(c, "x") || strings.EqualFold(c, "y") })
}

func missing(cell string) bool {
	return slices.Contains([]string{"", "na", "n/a", "nan", "null", "none", "-", "?", ".", "inf", "-inf"}, strings.ToLower(cell)) ||
		len(cell) > 2 && cell[0] == '#'
}

// unitsRow reports whether a record gives the units of the names above it.
func (s *sample) unitsRow(i int) bool {
	const units = " s ms min h m cm mm km g mg kg V mV A mA K N J W Pa kPa Hz °C % mol L mL rad deg - "
	return i > 0 && s.fullOfWords(i-1) && s.records[i-1].line == s.records[i].line-1 &&
		slices.ContainsFunc(s.records[i].cells, func(c string) bool { return !missing(c) }) &&
		!slices.ContainsFunc(s.records[i].cells, func(c string) bool {
			unit, _, _ := strings.Cut(c, "/")
			return c != "" && c[0] != '(' && c[0] != '[' && !strings.Contains(units, " "+unit+" ")
		})
}

// names returns the column names in a record, or nil if it is a title.
func (s *sample) names(r, data record) ([]string, error) {
	cells := r.cells
	if s.separator == ' ' {
		cells = s.spacedNames(r)
	}
	n := len(cells)
	phrase := slices.ContainsFunc(cells, func(c string) bool { return strings.ContainsAny(c, " =:") })
	switch {
	case s.separator == ' ' && (slices.Contains(cells, "=") || strings.HasSuffix(cells[n-1], ":")):
		return nil, nil
	case n == s.width && (!r.comment || !slices.ContainsFunc(cells, s.isNumber)):
		return cells, nil
	case r.comment:
		return nil, nil
	case n == s.width-1 && s.rowNames(data):
		return append([]string{""}, cells...), nil
	case s.separator == ' ' || n < 2:
		return nil, nil
	case n > s.width && (!phrase || data.raw >= n), n < s.width && r.raw >= s.width && !phrase:
		return cells, nil
	case phrase:
		return nil, nil
	case s.separator == ',':
		return nil, say.Errorf(msgHeaderCommas, r.line, n, data.line, len(data.cells))
	}
	return nil, say.Errorf(msgHeaderWidth, r.line, n, data.line, len(data.cells))
}

// rowNames recognises the unnamed first column that R and pandas print.
func (s *sample) rowNames(data record) bool {
	if s.width < 3 {
		return false
	}
	if !s.numeric[0] || s.separator != ' ' {
		return !s.numeric[0] || strings.HasPrefix(data.text, `"1"`)
	}
	next, err := strconv.Atoi(data.cells[0])
	for _, r := range s.records {
		if r.line >= data.line {
			if err != nil || r.cells[0] != strconv.Itoa(next) {
				return false
			}
			next++
		}
	}
	heading := s.records[slices.IndexFunc(s.records, func(r record) bool { return r.line == data.line })-1].text
	return heading[0] == ' ' || heading[0] == '"'
}

// spacedNames keeps “time (s)” together where spaces separate the columns.
func (s *sample) spacedNames(r record) []string {
	cells := r.cells
	if len(cells) == s.width+1 && strings.HasSuffix(cells[0], ":") {
		return cells[1:]
	}
	if len(cells) <= s.width {
		return cells
	}
	var joined, wide []string
	for _, c := range cells {
		if last := len(joined) - 1; last >= 0 && c != "" && (c[0] == '(' || c[0] == '[') {
			joined[last] += " " + c
		} else {
			joined = append(joined, c)
		}
	}
	for c := range strings.SplitSeq(strings.ReplaceAll(strings.TrimLeft(r.text, "#% "), "\t", "  "), "  ") {
		if c = trim(c); c != "" {
			wide = append(wide, c)
		}
	}
	if len(wide) == s.width {
		return wide
	}
	return joined
}

// doubtfulCommas reports rows such as “1,5, 2,5”, whose commas may separate columns or decimals.
func (s *sample) doubtfulCommas(first int) bool {
	return s.separator == ',' && !slices.ContainsFunc(s.records[first:], func(r record) bool {
		spaced := strings.Count(trim(r.text), ", ")
		return spaced == 0 || strings.Count(r.text, ",") != 2*spaced+1 || strings.ContainsAny(r.text, `."`)
	})
}
