package linear

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"thalweg/core/dense"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

// epsilon is the gap between 1 and the next float.
const epsilon = 0x1p-52

// A dense or banded factorisation may take so many operations, about a quarter of a second in a browser, and so many numbers.
const (
	affordable        = 1.5e8
	affordableNumbers = 1 << 21
)

const (
	msgDefinite    = "A is symmetric and positive definite, so solving Ax = b is minimising a quadratic."
	msgSeems       = "A is symmetric and seems positive definite, though it is too large to be sure, so solving Ax = b is minimising a quadratic."
	msgRectangular = "A is %s × %s, not square, so the runs minimise the squared residual (least squares)."
	msgAsymmetric  = "A is not symmetric (row %[1]d, column %[2]d is %[3]s, but row %[2]d, column %[1]d is %[4]s), so the runs minimise the squared residual (least squares)."
	msgDiagonal    = "A is symmetric but not positive definite (diagonal entry %d is %s), so the runs minimise the squared residual (least squares)."
	msgSingular    = "A is symmetric but singular to working precision, so the runs minimise the squared residual (least squares)."
	msgIndefinite  = "A is symmetric but indefinite, and its quadratic has no minimum, so the runs minimise the squared residual (least squares)."
)

// decide reports whether A is symmetric positive definite, and why. It tries the cheap proofs first.
func (s *System) decide() (definite bool, why string) {
	a := s.a.Matrix
	if a.rows != a.cols {
		return false, say.F(msgRectangular, numeral.Count(a.rows), numeral.Count(a.cols))
	}
	if a.definite {
		return true, say.T(msgDefinite)
	}
	d := a.diagonal()
	if i, j, found := a.asymmetry(d); found {
		here, there := numeral.Apart(a.At(i, j), a.At(j, i))
		return false, say.F(msgAsymmetric, i+1, j+1, here, there)
	}
	for i, v := range d {
		if v <= 0 {
			return false, say.F(msgDiagonal, i+1, numeral.Short(v))
		}
	}
	dominant, strictly := a.dominance(d)
	const rounding, clearly = 4 * epsilon, 1e-10 // As fractions of the diagonal.
	var lowest float64
	switch {
	case strictly:
		return true, say.T(msgDefinite)
	case a.bandFits():
		if _, ok := a.cholesky(1 - rounding); ok {
			return true, say.T(msgDefinite)
		}
		if _, ok := a.cholesky(1 + clearly); !ok {
			lowest = -1
		}
	case dominant && a.rowsSumToZero(d):
	default:
		jacobi := s.jacobi(d)
		ritz, _ := s.lanczos(jacobi, 300, affordable)
		if len(ritz) == 0 {
			return false, say.T(msgIndefinite)
		}
		if lowest = ritz[0]; lowest > 1e-13 {
			return true, say.T(msgSeems)
		}
	}
	if lowest < -clearly {
		return false, say.T(msgIndefinite)
	}
	return false, say.T(msgSingular)
}

func (m *Matrix) diagonal() []float64 {
	d := make([]float64, m.rows)
	for i := range d {
		d[i] = m.At(i, i)
	}
	return d
}

// asymmetry finds an entry that differs from its mirror image by more than a computed matrix's rounding.
func (m *Matrix) asymmetry(diagonal []float64) (row, column int, found bool) {
	for i := range m.rows {
		columns, values := m.Row(i)
		for k, j := range columns {
			gap := math.Abs(values[k] - m.At(int(j), i))
			if gap > 0 && gap > 1e-13*max(math.Abs(values[k]), math.Sqrt(math.Abs(diagonal[i]))*math.Sqrt(math.Abs(diagonal[j]))) {
				return i, int(j), true
			}
		}
	}
	return 0, 0, false
}

// dominance reports whether each diagonal entry outweighs the rest of its row and, for
// strictly, whether each row is connected to one where it does so with room to spare.
// A symmetric matrix with a positive diagonal is then positive definite (Taussky's theorem).
func (m *Matrix) dominance(diagonal []float64) (dominant, strictly bool) {
	reached, queue := make([]bool, m.rows), make([]int32, 0, m.rows)
	for i, d := range diagonal {
		_, values := m.Row(i)
		sum := floats.Norm(values, 1)
		if !(sum/2 <= d*(1+4*epsilon)) {
			return false, false
		}
		if sum/2 < d*(1-1e-9) {
			reached[i], queue = true, append(queue, int32(i))
		}
	}
	for k := 0; k < len(queue); k++ {
		columns, _ := m.Row(int(queue[k]))
		for _, j := range columns {
			if !reached[j] {
				reached[j], queue = true, append(queue, j)
			}
		}
	}
	return true, len(queue) == m.rows
}

// rowsSumToZero recognises a graph's Laplacian, which sends ones to zero.
func (m *Matrix) rowsSumToZero(diagonal []float64) bool {
	for i, d := range diagonal {
		_, values := m.Row(i)
		sum := 0.0
		for _, v := range values {
			sum += v
		}
		if math.Abs(sum) > 16*epsilon*d {
			return false
		}
	}
	return true
}

func (m *Matrix) bandwidth() int {
	width := 0
	for i := range m.rows {
		if columns, _ := m.Row(i); len(columns) > 0 {
			width = max(width, int(columns[len(columns)-1])-i)
		}
	}
	return width
}

func (m *Matrix) bandFits() bool {
	n, width := float64(m.rows), float64(m.bandwidth()+1)
	return width*width*(n-2*width/3) <= affordable && n*width <= affordableNumbers
}

// cholesky factors the band of a symmetric matrix whose diagonal is multiplied by shift.
func (m *Matrix) cholesky(shift float64) (band []float64, ok bool) {
	width := m.bandwidth() + 1
	band = make([]float64, m.rows*width)
	for i := range m.rows {
		columns, values := m.Row(i)
		for k, j := range columns {
			if int(j) >= i {
				band[i*width+int(j)-i] = values[k]
			}
		}
		band[i*width] *= shift
	}
	ok = gonum.Implementation{}.Dpbtf2(blas.Upper, m.rows, width-1, band, width)
	return band, ok && finite(dense.Largest(band))
}
