package linear

import (
	"math"
	"slices"

	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/table"
)

const (
	msgIncomplete = "Incomplete Cholesky needs a symmetric positive definite matrix, and this system is solved by least squares. Use precond=jacobi or precond=ssor."
	msgOmega      = "omega must be between 0 and 2."
	msgNoFactor   = "Incomplete Cholesky breaks down on this matrix, however much its diagonal is raised. Use precond=jacobi or precond=ssor."
	msgCostly     = "The rows of this matrix are too long for incomplete Cholesky to be quick. Use precond=jacobi or precond=ssor."

	msgPreconditioner = "There is no preconditioner %s. Choose none, jacobi, ssor or ic0."
	msgShifted        = "Incomplete Cholesky broke down at row %d, so it was redone with the diagonal raised by %s%%."
)

type preconditioning struct {
	name  string
	omega float64
}

// A factor is a preconditioner M = CCᵀ, which stands in for A or, in least squares, for AᵀA.
type factor struct {
	// forward applies C⁻¹ and backward C⁻ᵀ. Their two vectors may be the same.
	forward, backward func(in, out []float64)
	reciprocals       []float64 // M⁻¹, if it is diagonal.
	note              string
	err               error
}

// factor returns the named preconditioner, which is nil for none.
func (s *equations) factor(name string, omega float64) (*factor, error) {
	if name == "" || name == "none" {
		return nil, nil
	}
	if name != "ssor" {
		omega = 1
	} else if !(omega > 0 && omega < 2) {
		return nil, say.Errorf(msgOmega)
	}
	key := preconditioning{name, omega}
	if f := s.factors[key]; f != nil {
		return f, f.err
	}
	const kept = 4 // A slider on omega must not pile them up.
	if s.factors == nil || len(s.factors) == kept {
		s.factors = map[preconditioning]*factor{}
	}
	var f *factor
	switch d := s.hessianDiagonal(); {
	case name == "jacobi":
		f = s.jacobi(d)
	case name == "ssor" && s.leastSquares:
		f = s.normalSSOR(d, omega)
	case name == "ssor":
		f = s.ssor(d, omega)
	case name == "ic0" && s.leastSquares:
		return nil, say.Errorf(msgIncomplete)
	case name == "ic0":
		f = s.incompleteCholesky(d)
	default:
		return nil, say.Errorf(msgPreconditioner, table.Quote(name))
	}
	s.factors[key] = f
	return f, f.err
}

// Precondition makes a preconditioner, or says why it cannot. The note is a sentence on anything unusual, or empty.
func (s *System) Precondition(precond string, omega float64) (note string, err error) {
	f, err := s.factor(precond, omega)
	if err != nil || f == nil {
		return "", err
	}
	return f.note, nil
}

// hessianDiagonal is the diagonal of A or of AᵀA, with 1 for a column that is empty.
func (s *equations) hessianDiagonal() []float64 {
	d := make([]float64, s.a.cols)
	for j := range d {
		if s.leastSquares {
			_, values := s.transposed.Row(j)
			for _, v := range values {
				d[j] += float64(v * v)
			}
		} else {
			d[j] = s.a.At(j, j)
		}
		if !(d[j] > 1e-300) {
			d[j] = 1
		}
	}
	return d
}

func (s *equations) jacobi(d []float64) *factor {
	reciprocals, roots := make([]float64, len(d)), make([]float64, len(d))
	for i, v := range d {
		reciprocals[i], roots[i] = 1/v, 1/math.Sqrt(v)
	}
	half := func(in, out []float64) { s.weigh(out, roots, in) }
	return &factor{forward: half, backward: half, reciprocals: reciprocals}
}

// below returns the part of m that is strictly below the diagonal.
func (m *Matrix) below() *Matrix {
	lower := &Matrix{rows: m.rows, cols: m.cols, start: make([]int32, m.rows+1)}
	lower.index, lower.values = make([]int32, 0, len(m.values)/2), make([]float64, 0, len(m.values)/2)
	for i := range m.rows {
		columns, values := m.Row(i)
		k, _ := slices.BinarySearch(columns, int32(i))
		lower.index, lower.values = append(lower.index, columns[:k]...), append(lower.values, values[:k]...)
		lower.start[i+1] = int32(len(lower.values))
	}
	return lower
}

func (s *equations) triangular(lower *Matrix, diagonal []float64) *factor {
	c, transposed := newTriangle(lower, diagonal, false), newTriangle(lower.transpose(), diagonal, true)
	return &factor{
		forward:  func(in, out []float64) { s.solve(c, in, out) },
		backward: func(in, out []float64) { s.solve(transposed, in, out) },
	}
}

// ssor is M = (D + ωL)D⁻¹(D + ωL)ᵀ / (ω(2 − ω)), where A = L + D + Lᵀ (Saad, section 10.2).
func (s *equations) ssor(d []float64, omega float64) *factor {
	lower, roots := s.a.below(), make([]float64, len(d))
	for i, v := range d {
		roots[i] = math.Sqrt(v / (omega * (2 - omega)))
	}
	for k, j := range lower.index {
		lower.values[k] *= omega * roots[j] / d[j]
	}
	return s.triangular(lower, roots)
}

// normalSSOR is ssor for AᵀA, by sweeps over the columns of A that never form it (Björck and Elfving, 1979).
func (s *equations) normalSSOR(d []float64, omega float64) *factor {
	sum := make([]float64, s.a.rows) // Of the columns passed so far, each times its unknown.
	relax := func(j int, rhs float64) float64 {
		rows, values := s.transposed.Row(j)
		overlap := 0.0
		for k, i := range rows {
			overlap += float64(values[k] * sum[i])
		}
		y := (rhs - float64(omega*overlap)) / d[j]
		for k, i := range rows {
			sum[i] += float64(y * values[k])
		}
		return y
	}
	root := func(j int) float64 { return math.Sqrt(d[j] * omega * (2 - omega)) }
	return &factor{
		forward: func(in, out []float64) {
			clear(sum)
			for j, v := range in {
				out[j] = root(j) * relax(j, v)
			}
		},
		backward: func(in, out []float64) {
			clear(sum)
			for j, v := range slices.Backward(in) {
				out[j] = relax(j, root(j)*v)
			}
		},
	}
}

// incompleteCholesky is IC(0). It can break down on a positive definite
// matrix, and then the diagonal is raised until it does not (Manteuffel, 1980).
func (s *equations) incompleteCholesky(d []float64) *factor {
	lower := s.a.below()
	work := 0.0
	for _, j := range lower.index {
		work += float64(lower.start[j+1] - lower.start[j])
	}
	if work > 5*affordable {
		return &factor{err: say.Errorf(msgCostly)}
	}
	entries, roots, first := slices.Clone(lower.values), make([]float64, len(d)), -1
	for shift := 0.0; shift < 1e6; shift = max(4*shift, 1e-3) {
		broken := lower.factorWithin(d, 1+shift, roots)
		if broken < 0 {
			f := s.triangular(lower, roots)
			if shift > 0 {
				f.note = say.F(msgShifted, first+1, numeral.Short(100*shift))
			}
			return f
		}
		if copy(lower.values, entries); first < 0 {
			first = broken
		}
	}
	return &factor{err: say.Errorf(msgNoFactor)}
}

// factorWithin overwrites a strictly lower triangle with its Cholesky factor, dropping all fill,
// and roots with the factor's diagonal. It returns the row whose pivot is not positive, or −1.
func (m *Matrix) factorWithin(d []float64, shift float64, roots []float64) int {
	row := make([]float64, m.rows)
	for i := range m.rows {
		columns, values := m.Row(i)
		pivot := shift * d[i]
		for k, j := range columns {
			v := values[k]
			earlier, factors := m.Row(int(j))
			for t, column := range earlier {
				v -= float64(factors[t] * row[column])
			}
			v /= roots[j]
			values[k], row[j] = v, v
			pivot -= float64(v * v)
		}
		if !(pivot > 16*epsilon*d[i]) {
			return i
		}
		roots[i] = math.Sqrt(pivot)
		for _, j := range columns {
			row[j] = 0
		}
	}
	return -1
}
