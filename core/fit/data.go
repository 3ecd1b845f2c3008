// Package fit makes a table and a model an objective for package descent.
//
// [ReadData] takes a table's text or the call of a generated set, [NewModel]
// reads a formula in its columns, and the [Loss] is what a run descends.
package fit

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"thalweg/core/numeral"
	"thalweg/core/recipe"
	"thalweg/core/say"
	"thalweg/core/table"
)

// The limits on a table.
const (
	MaxRows    = 200_000
	MaxColumns = 1000
)

// Data is a table whose columns have names that a formula can use.
type Data struct {
	Names []string
	Rows  int
	// Notes are sentences on what the reader left out or chose.
	Notes []string
	// Set and Recipe are those of generated data. Set is nil for a table.
	Set    *Set
	Recipe recipe.Recipe

	table   *table.Table
	columns [][]float64 // Each is converted when it is first needed.
}

// ReadData reads a table, or makes the set that a text such as "line(rows=60)" calls for.
func ReadData(text string, seed uint64) (*Data, error) {
	if set := findSet(text); set != nil {
		return set.generate(text, seed)
	}
	t, err := table.Read(text, table.Options{MaxRows: MaxRows, MaxColumns: MaxColumns})
	switch {
	case errors.Is(err, table.ErrRows):
		return nil, say.Errorf("The table has more than the limit of %s rows.", numeral.Count(MaxRows))
	case errors.Is(err, table.ErrColumns):
		return nil, say.Errorf("The table has more than the limit of %s columns.", numeral.Count(MaxColumns))
	case err != nil:
		return nil, err
	}
	d := &Data{Rows: t.Rows, Notes: t.Notes, table: t, columns: make([][]float64, len(t.Columns))}
	d.name()
	return d, nil
}

// name takes the columns' names from the header. Without one they are x and y, or x1, x2… and y.
func (d *Data) name() {
	columns := d.table.Columns
	d.Names = make([]string, len(columns))
	if !d.table.Header {
		var numeric []int
		for j := range columns {
			if d.Numeric(j) {
				numeric = append(numeric, j)
			}
		}
		for i, j := range numeric {
			switch d.Names[j] = "x" + strconv.Itoa(i+1); {
			case i == len(numeric)-1:
				d.Names[j] = "y"
			case len(numeric) == 2:
				d.Names[j] = "x"
			}
		}
	}
	for j, c := range columns {
		brief, _, _ := strings.Cut(strings.NewReplacer("[", "(", " / ", "(").Replace(c.Name), "(")
		for _, name := range []string{d.Names[j], identifier(brief), identifier(c.Name), "c" + strconv.Itoa(j+1)} {
			if d.Names[j] = name; name != "" && !slices.Contains(d.Names[:j], name) {
				break
			}
		}
	}
}

// identifier turns a heading such as "Sepal length" into Sepal_length. It is empty if the heading begins with no letter.
func identifier(heading string) string {
	words := strings.FieldsFunc(heading, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if len(words) == 0 || !unicode.IsLetter([]rune(words[0])[0]) {
		return ""
	}
	return strings.Join(words, "_")
}

// Numeric reports whether a column is mostly numbers.
func (d *Data) Numeric(j int) bool {
	return d.table == nil || 2*d.table.Columns[j].Numbers >= max(1, d.table.Columns[j].Filled)
}

// NumericNames are the names of the columns that are mostly numbers.
func (d *Data) NumericNames() (names []string) {
	for j, name := range d.Names {
		if d.Numeric(j) {
			names = append(names, name)
		}
	}
	return names
}

// load converts some columns, or names the first cell in them that is no number.
func (d *Data) load(columns []int) error {
	columns = slices.DeleteFunc(slices.Clone(columns), func(j int) bool { return d.columns[j] != nil })
	if len(columns) == 0 {
		return nil
	}
	read := make([][]float64, len(columns))
	for i := range read {
		read[i] = make([]float64, d.Rows)
	}
	err := d.table.Numbers(columns, func(row int, values []float64) error {
		for i, v := range values {
			read[i][row] = v
		}
		return nil
	})
	if err != nil {
		return err
	}
	for i, j := range columns {
		d.columns[j] = read[i]
	}
	return nil
}
