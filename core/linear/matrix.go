// Package linear makes a system Ax = b an objective for package descent.
//
// [ReadMatrix] and [ReadVector] take text or a generator, [NewSystem] decides
// between the quadratic and least squares, and the [System] is what a run descends.
//
// The loops that a step spends its time in are emitted as WebAssembly for a
// [kernel.Host]. Each has a twin in Go that gives the same bits.
package linear

import (
	"math"
	"slices"
	"sort"

	"thalweg/core/numeral"
	"thalweg/core/say"
)

// The limits on a matrix. It may have as many rows as entries.
const (
	MaxUnknowns = 250_000
	MaxEntries  = 5_000_000
)

const (
	msgUnknowns = "The matrix has more columns than the limit of 250,000 unknowns."
	msgEntries  = "The matrix has more than the limit of 5,000,000 entries."
	msgRows     = "The matrix has more than the limit of 5,000,000 rows."
	msgEmpty    = "The matrix is empty."

	msgEmptyRow  = "Row %d is empty."
	msgRowLength = "Row %d has %s entries, but row 1 has %s."
	msgNotFinite = "Row %d, column %d is not a finite number."
)

// A Matrix holds its nonzero entries row by row, in order of column. It never changes once made.
type Matrix struct {
	rows, cols int
	start      []int32 // Row i has the entries from start[i] to start[i+1].
	index      []int32
	values     []float64
	definite   bool // Positive definite by construction, whatever rounding has made of it.

	// Notes are sentences on what the reader left out or chose.
	Notes []string
}

// FromRows makes a matrix from rows of numbers.
func FromRows(rows [][]float64) (*Matrix, error) {
	var b builder
	for _, row := range rows {
		if err := b.addRow(row); err != nil {
			return nil, err
		}
	}
	return b.finish()
}

// Dims is the number of rows and of columns.
func (m *Matrix) Dims() (rows, cols int) { return m.rows, m.cols }

// Entries is the number of nonzero entries.
func (m *Matrix) Entries() int { return len(m.values) }

// Row returns the columns and values of the nonzero entries of row i, which must not be modified.
func (m *Matrix) Row(i int) (columns []int32, values []float64) {
	from, to := m.start[i], m.start[i+1]
	return m.index[from:to], m.values[from:to]
}

// At is the entry in row i and column j, from 0.
func (m *Matrix) At(i, j int) float64 {
	columns, values := m.Row(i)
	if k, ok := slices.BinarySearch(columns, int32(j)); ok {
		return values[k]
	}
	return 0
}

// Dense returns every entry, row by row. It is for small matrices.
func (m *Matrix) Dense() []float64 {
	all := make([]float64, m.rows*m.cols)
	for i := range m.rows {
		columns, values := m.Row(i)
		for k, j := range columns {
			all[i*m.cols+int(j)] = values[k]
		}
	}
	return all
}

// Multiply sets out to Ax.
func (m *Matrix) Multiply(x, out []float64) { m.multiplyFrom(0, x, out) }

func (m *Matrix) multiplyFrom(first int, x, out []float64) {
	for i := first; i < m.rows; i++ {
		columns, values := m.Row(i)
		sum := 0.0
		for k, v := range values {
			sum += float64(v * x[columns[k]]) // The conversion forbids a fused multiply-add.
		}
		out[i] = sum
	}
}

func (m *Matrix) transpose() *Matrix {
	t := &Matrix{rows: m.cols, cols: m.rows, start: make([]int32, m.cols+2), Notes: m.Notes}
	for _, j := range m.index {
		t.start[j+2]++
	}
	t.allocate()
	for i := range m.rows {
		columns, values := m.Row(i)
		for k, j := range columns {
			t.place(int(j), i, values[k])
		}
	}
	t.start = t.start[:t.rows+1]
	return t
}

// allocate makes room for the entries counted in start[i+2] for row i. Once
// place has put them all, start is right but for its last element.
func (m *Matrix) allocate() {
	for i := 2; i < len(m.start); i++ {
		m.start[i] += m.start[i-1]
	}
	total := m.start[len(m.start)-1]
	m.index, m.values = make([]int32, total), make([]float64, total)
}

func (m *Matrix) place(i, j int, v float64) {
	at := m.start[i+1]
	m.index[at], m.values[at] = int32(j), v
	m.start[i+1]++
}

// tidy sorts each row, adds up repeated entries and drops zeros. It returns the number of repeats.
func (m *Matrix) tidy() (repeats int) {
	kept, from := int32(0), int32(0)
	var row byColumn
	for i := range m.rows {
		to := m.start[i+1]
		if row = (byColumn{m.index[from:to], m.values[from:to]}); !slices.IsSorted(row.index) {
			sort.Sort(&row)
		}
		for from < to {
			j, sum := m.index[from], m.values[from]
			for from++; from < to && m.index[from] == j; from++ {
				sum += m.values[from]
				repeats++
			}
			if sum != 0 {
				m.index[kept], m.values[kept] = j, sum
				kept++
			}
		}
		m.start[i+1] = kept
	}
	m.start, m.index, m.values = m.start[:m.rows+1], m.index[:kept], m.values[:kept]
	return repeats
}

type byColumn struct {
	index  []int32
	values []float64
}

func (r *byColumn) Len() int           { return len(r.index) }
func (r *byColumn) Less(a, b int) bool { return r.index[a] < r.index[b] }
func (r *byColumn) Swap(a, b int) {
	r.index[a], r.index[b], r.values[a], r.values[b] = r.index[b], r.index[a], r.values[b], r.values[a]
}

func (m *Matrix) checkFinite() error {
	for i := range m.rows {
		columns, values := m.Row(i)
		for k, v := range values {
			if !finite(v) {
				return say.Errorf(msgNotFinite, i+1, columns[k]+1)
			}
		}
	}
	return nil
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }

// A builder gathers a matrix entry by entry, in reading order.
type builder struct {
	Matrix
	column int
}

func (b *builder) add(v float64) error {
	switch b.column++; {
	case b.column > MaxEntries:
		return say.Errorf(msgUnknowns)
	case !finite(v):
		return say.Errorf(msgNotFinite, b.rows+1, b.column)
	case v == 0:
	case len(b.values) == MaxEntries:
		return say.Errorf(msgEntries)
	default:
		b.index, b.values = append(roomy(b.index), int32(b.column-1)), append(roomy(b.values), v)
	}
	return nil
}

// roomy doubles a full slice. The gentler growth of append would leave five
// times a large matrix as garbage, and WebAssembly never gives memory back.
func roomy[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, min(2*len(s)+16, MaxEntries+1)), s...)
}

// endRow closes the row, unless it is empty.
func (b *builder) endRow() error {
	switch {
	case b.column == 0:
		return nil
	case b.rows == 0:
		b.cols, b.start = b.column, []int32{0}
	case b.column != b.cols:
		return say.Errorf(msgRowLength, b.rows+1, numeral.Count(b.column), numeral.Count(b.cols))
	case b.rows == MaxEntries:
		return say.Errorf(msgRows)
	}
	b.rows, b.column, b.start = b.rows+1, 0, append(roomy(b.start), int32(len(b.values)))
	return nil
}

func (b *builder) addRow(row []float64) error {
	if len(row) == 0 {
		return say.Errorf(msgEmptyRow, b.rows+1)
	}
	for _, v := range row {
		if err := b.add(v); err != nil {
			return err
		}
	}
	return b.endRow()
}

func (b *builder) finish() (*Matrix, error) {
	if err := b.endRow(); err != nil {
		return nil, err
	}
	if b.rows == 0 {
		return nil, say.Errorf(msgEmpty)
	}
	return &b.Matrix, nil
}
