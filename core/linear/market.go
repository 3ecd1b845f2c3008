package linear

import (
	"regexp"
	"slices"
	"strings"

	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/table"
)

const (
	msgBanner  = "A Matrix Market file begins with a line such as “%%MatrixMarket matrix coordinate real general”."
	msgComplex = "Complex matrices are not supported. The field must be real, integer or pattern."
	msgNoSize  = "The Matrix Market file has no line that gives its size."

	msgMarketWord     = "The Matrix Market header has the unknown word %s."
	msgCoordinateSize = "Line %d should give the numbers of rows, columns and entries, but it is %s."
	msgArraySize      = "Line %d should give the numbers of rows and columns, but it is %s."
	msgNotSquare      = "A symmetric or skew-symmetric matrix must be square, but this one is %d × %d."
	msgMarketEntry    = "Line %d should give a row, a column and a value, but it is %s."
	msgMarketPattern  = "Line %d should give a row and a column, but it is %s."
	msgMarketValue    = "Line %d, row %d, column %d: %s is not a finite number."
	msgOutside        = "Line %d: row %d, column %d is outside the %d × %d matrix. Rows and columns count from 1."
	msgSkewDiagonal   = "Line %d puts a value on the diagonal, which is zero in a skew-symmetric matrix."
	msgTooFew         = "The header promises %s entries, but the file has only %s. It may have been cut short."
	msgTooMany        = "The header promises %s entries, but line %d has one more."
	msgBothTriangles  = "The header says that one triangle is stored, but row %d, column %d is given on both sides of the diagonal. Change “symmetric” to “general”, or remove one triangle."
	msgRepeats        = "%s entries repeat a position and were added to it."
)

// A market is a Matrix Market file, read as far as its size.
type market struct {
	array, pattern    bool
	mirror            float64 // 1 if symmetric, −1 if skew-symmetric, otherwise 0.
	rows, cols, count int
	body              string
	line              int // The last one read.
}

var marketBanner = regexp.MustCompile(`(?i)%[% \t]*matrixmarket`)

// fromBanner returns a text from its Matrix Market banner on, or "" if it has none.
// Whatever stands above that must not turn the entries into rows of a table.
func fromBanner(text string) string {
	if at := marketBanner.FindStringIndex(top(text)); at != nil {
		return text[at[0]:]
	}
	return ""
}

// readMarket passes over the entries twice, to count and to place them, and so needs no list of triples.
func readMarket(text string) (*Matrix, error) {
	f, err := readMarketHeader(text)
	if err != nil {
		return nil, err
	}
	if f.count > len(f.body) { // It cannot hold what it promises, so find out how before allocating.
		return nil, f.each(false, func(int, int, float64) {})
	}
	m := &Matrix{rows: f.rows, cols: f.cols, start: make([]int32, f.rows+2)}
	above, below := false, false
	err = f.each(false, func(i, j int, _ float64) {
		above, below = above || i < j, below || i > j
		if m.start[i+2]++; f.mirror != 0 && i != j {
			m.start[j+2]++
		}
	})
	if err != nil {
		return nil, err
	}
	m.allocate()
	err = f.each(true, func(i, j int, v float64) {
		if m.place(i, j, v); f.mirror != 0 && i != j {
			m.place(j, i, f.mirror*v)
		}
	})
	if err != nil {
		return nil, err
	}
	if repeats := m.tidy(); repeats > 0 {
		if f.mirror != 0 && above && below {
			if err := f.checkTriangles(); err != nil {
				return nil, err
			}
		}
		m.Notes = []string{say.F(msgRepeats, numeral.Count(repeats))}
	}
	return m, m.checkFinite()
}

// checkTriangles refuses a symmetric file that gives an entry and its mirror image.
func (f market) checkTriangles() error {
	keys := make([]int64, 0, f.count)
	err := f.each(false, func(i, j int, _ float64) {
		key := 2 * (int64(max(i, j))*int64(f.cols) + int64(min(i, j)))
		if i < j {
			key++
		}
		keys = append(keys, key)
	})
	slices.Sort(keys)
	for k := 1; k < len(keys); k++ {
		if keys[k]^keys[k-1] == 1 {
			return say.Errorf(msgBothTriangles, keys[k]/2/int64(f.cols)+1, keys[k]/2%int64(f.cols)+1)
		}
	}
	return err
}

func readMarketHeader(text string) (market, error) {
	f := market{line: 1}
	var banner string
	banner, f.body = table.Line(text)
	words := strings.Fields(strings.ToLower(strings.TrimLeft(banner[:min(len(banner), 200)], "% \t")))
	if len(words) < 3 {
		return f, say.Errorf(msgBanner)
	}
	for _, word := range words[1:] {
		switch word {
		case "matrix", "coordinate", "real", "double", "integer", "unsigned-integer", "general":
		case "array":
			f.array = true
		case "pattern":
			f.pattern = true
		case "symmetric", "hermitian":
			f.mirror = 1
		case "skew-symmetric", "skew":
			f.mirror = -1
		case "complex":
			return f, say.Errorf(msgComplex)
		default:
			return f, say.Errorf(msgMarketWord, table.Quote(word))
		}
	}
	if f.array && f.pattern {
		return f, say.Errorf(msgBanner)
	}
	return f, f.readSize()
}

func (f *market) readSize() error {
	line := f.nextLine()
	if line == "" {
		return say.Errorf(msgNoSize)
	}
	var rest string
	f.rows, rest = wholeField(line)
	f.cols, rest = wholeField(rest)
	complaint := say.Later(msgArraySize)
	if !f.array {
		f.count, rest = wholeField(rest)
		complaint = say.Later(msgCoordinateSize)
	}
	switch {
	case f.rows < 0 || f.cols < 0 || f.count < 0 || !blank(rest):
		return say.Errorf(complaint, f.line, table.Quote(line))
	case f.cols > MaxUnknowns:
		return say.Errorf(msgUnknowns)
	case f.rows > MaxEntries:
		return say.Errorf(msgRows)
	case f.count > MaxEntries, f.array && int64(f.rows)*int64(f.cols) > MaxEntries:
		return say.Errorf(msgEntries)
	case f.rows == 0 || f.cols == 0:
		return say.Errorf(msgEmpty)
	case f.mirror != 0 && f.rows != f.cols:
		return say.Errorf(msgNotSquare, f.rows, f.cols)
	case f.array && f.mirror == 0:
		f.count = f.rows * f.cols
	case f.array:
		f.count = f.rows * (f.rows + int(f.mirror)) / 2
	}
	return nil
}

// nextLine returns the next line that is neither blank nor a comment, or "" at the end.
func (f *market) nextLine() string {
	for f.body != "" {
		var line string
		line, f.body = table.Line(f.body)
		if f.line++; !blank(line) {
			return line
		}
	}
	return ""
}

// each visits the stored entries. Without convert, it checks all but their values.
func (f market) each(convert bool, visit func(i, j int, v float64)) error {
	firstRow := func(j int) int { return int(f.mirror*f.mirror)*j + int(max(-f.mirror, 0)) }
	i, j, rest := firstRow(0)-1, 0, ""
	for k := range f.count {
		if !f.array || blank(rest) {
			if rest = f.nextLine(); rest == "" {
				return say.Errorf(msgTooFew, numeral.Count(f.count), numeral.Count(k))
			}
		}
		var cell string
		var err error
		if f.array {
			if i++; i == f.rows {
				i, j = firstRow(j+1), j+1
			}
			cell, rest = field(rest)
		} else if i, j, cell, err = f.entry(rest); err != nil {
			return err
		}
		v, ok := 1.0, true
		if convert && !f.pattern {
			v, ok = table.Number(cell)
		}
		switch {
		case !ok:
			return say.Errorf(msgMarketValue, f.line, i+1, j+1, table.Quote(cell))
		case convert && f.mirror < 0 && i == j && v != 0:
			return say.Errorf(msgSkewDiagonal, f.line)
		}
		visit(i, j, v)
	}
	if f.array && !blank(rest) || f.nextLine() != "" {
		return say.Errorf(msgTooMany, numeral.Count(f.count), f.line)
	}
	return nil
}

// entry cuts a line of the coordinate format. Its row and column count from 0.
func (f *market) entry(line string) (i, j int, cell string, err error) {
	i, rest := wholeField(line)
	j, rest = wholeField(rest)
	complaint := say.Later(msgMarketPattern)
	if !f.pattern {
		cell, rest = field(rest)
		complaint = say.Later(msgMarketEntry)
	}
	switch {
	case i < 0 || j < 0 || !blank(rest) || cell == "" && !f.pattern:
		err = say.Errorf(complaint, f.line, table.Quote(line))
	case i < 1 || j < 1 || i > f.rows || j > f.cols:
		err = say.Errorf(msgOutside, f.line, i, j, f.rows, f.cols)
	}
	return i - 1, j - 1, cell, err
}

func skipSpace(s string) string {
	for s != "" && s[0] <= ' ' {
		s = s[1:]
	}
	return s
}

func blank(s string) bool {
	s = skipSpace(s)
	return s == "" || s[0] == '%'
}

func field(s string) (word, rest string) {
	s = skipSpace(s)
	n := 0
	for n < len(s) && s[n] > ' ' {
		n++
	}
	return s[:n], s[n:]
}

// wholeField cuts a whole number from s. It is −1 if there is none, and stops growing far beyond every limit.
func wholeField(s string) (n int, rest string) {
	word, rest := field(s)
	if word == "" {
		return -1, rest
	}
	for k := range len(word) {
		digit := word[k] - '0'
		if digit > 9 {
			return -1, rest
		}
		n = 10*min(n, 200_000_000) + int(digit)
	}
	return n, rest
}
