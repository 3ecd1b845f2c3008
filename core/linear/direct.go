package linear

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"

	"thalweg/core/dense"
	"thalweg/core/descent"
	"thalweg/core/say"
)

const (
	msgCholesky = "The direct solution is by Cholesky factorisation."
	msgSVD      = "The direct solution is by singular value decomposition."
	msgShortest = "Many points fit equally well. The direct solution, by singular value decomposition, is the shortest; a run may end at another."
	msgOnes     = "b is A times ones, so the solution is all ones."
	msgTooLarge = "The system is too large to solve directly, so the error is not known."
	msgTooIll   = "A is too close to singular to solve directly, so the error is not known."
)

// A Solution is the minimiser, found without iterating.
type Solution struct {
	X []float64 // Nil if it could not be found.
	// Unique is false where other points are as good. Only the energy norm of the error then means anything.
	Unique bool
	How    string // A sentence.
}

// Solution is by gonum's factorisations, where they take less than about a second.
func (s *System) Solution() Solution {
	if s.solution == nil {
		solution := s.solveDirectly()
		if !finite(dense.Largest(solution.X)) {
			solution = Solution{How: say.T(msgTooIll)}
		}
		s.solution = &solution
	}
	return *s.solution
}

func (s *equations) solveDirectly() Solution {
	a, n, failure := s.a.Matrix, s.a.cols, say.T(msgTooLarge)
	if s.leastSquares {
		if !a.denseFits() {
			return Solution{How: failure}
		}
		x, rank := shortestSolution(a, s.b)
		switch {
		case x == nil:
			return Solution{How: say.T(msgTooIll)}
		case rank < n:
			return Solution{x, false, say.T(msgShortest)}
		}
		return Solution{x, true, say.T(msgSVD)}
	}
	if a.bandFits() {
		if band, ok := a.cholesky(1); ok {
			x, width := slices.Clone(s.b), len(band)/n
			gonum.Implementation{}.Dpbtrs(blas.Upper, n, width-1, 1, band, width, x, 1)
			return Solution{x, true, say.T(msgCholesky)}
		}
		failure = say.T(msgTooIll)
	}
	ones := slices.Repeat([]float64{1}, n)
	if a.Multiply(ones, s.q); slices.Equal(s.q, s.b) {
		return Solution{ones, true, say.T(msgOnes)}
	}
	return Solution{How: failure}
}

// Errors returns the distance from x to the [System.Solution]: its length, and
// its energy norm √(eᵀAe), which in least squares is ‖Ae‖. Both are NaN if there is no solution to compare with.
func (s *System) Errors(x []float64) (length, energy float64) {
	solution := s.Solution().X
	if solution == nil {
		return math.NaN(), math.NaN()
	}
	if s.difference == nil {
		s.difference = make([]float64, len(solution))
	}
	e := s.difference
	s.add(e, x, -1, solution)
	along := e
	if s.leastSquares {
		along = s.q
	}
	return descent.Norm(e), math.Sqrt(max(s.multiply(&s.a, e, s.q, along), 0))
}

func (m *Matrix) denseFits() bool {
	short, long := float64(min(m.rows, m.cols)), float64(max(m.rows, m.cols))
	return 6*long*short*short <= affordable && long*short <= affordableNumbers
}

// shortestSolution is A⁺b, or nil on failure.
func shortestSolution(m *Matrix, rhs []float64) (x []float64, rank int) {
	c := slices.Clone(rhs)
	sigma, vt := dense.SVD(m.rows, m.cols, m.Dense(), c)
	if sigma == nil {
		return nil, 0
	}
	x = make([]float64, m.cols)
	for floor := epsilon * float64(max(m.rows, m.cols)) * sigma[0]; rank < len(sigma) && sigma[rank] > floor; rank++ {
		for j := range x {
			x[j] += c[rank] / sigma[rank] * vt[rank*m.cols+j]
		}
	}
	return x, rank
}
