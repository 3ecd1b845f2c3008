package linear

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"

	"thalweg/core/dense"
	"thalweg/core/say"
)

const msgNoSpectrum = "The spectrum of this matrix could not be computed."

// A Spectrum is the singular values of A, or of A after preconditioning: C⁻¹AC⁻ᵀ,
// or AC⁻ᵀ in least squares. Those of a positive definite matrix are its eigenvalues.
type Spectrum struct {
	// Values are in increasing order. Those that cannot be told from zero are 0.
	Values []float64
	// Kappa is the ratio of the extreme Values, which is +Inf if one is 0.
	Kappa float64
	// Seen is the condition number that a descent meets: Kappa, or its square in least squares.
	// There, zero singular values are left out, since no step moves along them.
	Seen float64
	// Estimated says that Values are Lanczos's Ritz values: they lie within the true range, but
	// do not tell how many eigenvalues are near each. Unless Settled, Kappa may be well short.
	Estimated, Settled bool
}

// Spectrum takes up to about a second. The preconditioner may be "none", and omega matters only to "ssor".
func (s *System) Spectrum(precond string, omega float64) (Spectrum, error) {
	f, err := s.factor(precond, omega)
	if err != nil {
		return Spectrum{}, err
	}
	if f == nil {
		f = unconditioned
	}
	spectrum := Spectrum{Settled: true, Estimated: !s.a.denseFits()}
	floor := epsilon * math.Sqrt(float64(max(s.a.rows, s.a.cols)))
	if spectrum.Estimated {
		spectrum.Values, spectrum.Settled = s.lanczos(f, 2000, 8*affordable)
		if s.leastSquares {
			floor = math.Sqrt(floor)
			for i, v := range spectrum.Values {
				spectrum.Values[i] = math.Sqrt(max(v, 0))
			}
		}
	} else {
		spectrum.Values, _ = dense.SVD(s.a.rows, s.a.cols, s.preconditioned(f), nil)
		slices.Reverse(spectrum.Values)
	}
	values := spectrum.Values
	if len(values) == 0 {
		return Spectrum{}, say.Errorf(msgNoSpectrum)
	}
	highest, zeros := values[len(values)-1], 0
	for ; zeros < len(values) && values[zeros] <= floor*highest && !s.exactly(); zeros++ {
		values[zeros] = 0
	}
	switch spectrum.Kappa, spectrum.Seen = highest/values[0], highest/values[0]; {
	case zeros == len(values):
		spectrum.Kappa, spectrum.Seen = math.Inf(1), 1
	case s.leastSquares:
		spectrum.Seen = (highest / values[zeros]) * (highest / values[zeros])
	}
	return spectrum, nil
}

var unconditioned = &factor{forward: func(in, out []float64) { copy(out, in) }, backward: func(in, out []float64) { copy(out, in) }}

// Steepest is the largest curvature, which Lanczos's method approaches from below.
func (s *System) Steepest() float64 {
	if s.steepest == 0 {
		if ritz, _ := s.lanczos(unconditioned, 300, affordable); len(ritz) > 0 {
			s.steepest = ritz[len(ritz)-1]
		}
	}
	return s.form * s.steepest
}

// exactly reports whether A is diagonal and definite, so that even its smallest singular value is no rounding error.
func (s *equations) exactly() bool {
	return !s.leastSquares && s.a.Entries() == s.a.rows && s.a.denseFits()
}

// preconditioned returns C⁻¹AC⁻ᵀ, or AC⁻ᵀ in least squares, row by row.
func (s *equations) preconditioned(f *factor) []float64 {
	a, n := s.a.Dense(), s.a.cols
	for row := range slices.Chunk(a, n) {
		f.forward(row, row)
	}
	if !s.leastSquares {
		for i := range n {
			for j := range i {
				a[i*n+j], a[j*n+i] = a[j*n+i], a[i*n+j]
			}
		}
		for row := range slices.Chunk(a, n) {
			f.forward(row, row)
		}
	}
	return a
}

// lanczos returns Ritz values of the preconditioned Hessian in increasing order, and whether the
// extreme ones had stopped moving. It makes at most so many steps and about so many operations.
func (s *equations) lanczos(f *factor, steps int, operations float64) (ritz []float64, settled bool) {
	n := s.a.cols
	steps = min(steps, 4*n, max(30, int(operations/float64(2*len(s.a.values)+8*n))))
	v, previous, w, z := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range w {
		w[i] = rng.Float64() - 0.5
	}
	var diagonal, beside []float64
	beta, size := math.Sqrt(s.dot(w, w)), 0.0
	for check := 20; ; {
		v, previous = previous, v
		clear(v)
		s.add(v, v, 1/beta, w)
		f.backward(v, z)
		s.apply(z, w)
		f.forward(w, w)
		s.add(w, w, -beta, previous)
		alpha := s.dot(w, v)
		if beta = math.Sqrt(s.add(w, w, -alpha, v)); !finite(beta) {
			return nil, false
		}
		diagonal, beside, size = append(diagonal, alpha), append(beside, beta), max(size, math.Abs(alpha))
		exhausted := beta <= 100*epsilon*size
		if k := len(diagonal); exhausted || k == steps || k == check {
			now := slices.Clone(diagonal)
			if !(gonum.Implementation{}).Dsterf(k, now, slices.Clone(beside)) {
				return nil, false
			}
			near := func(a, b float64) bool { return math.Abs(a-b) <= 1e-4*math.Abs(a)+epsilon*size }
			settled = exhausted || ritz != nil && k == check && near(now[0], ritz[0]) && near(now[k-1], ritz[len(ritz)-1])
			if ritz, check = now, check+check/2; settled || k == steps {
				return ritz, settled
			}
		}
	}
}

// SteepestBound is the most that the error in the energy norm can be, as a
// fraction of the start's, after k exact steps of steepest descent: ((κ − 1)/(κ + 1))ᵏ.
func SteepestBound(kappa, k float64) float64 { return math.Pow(1-2/(kappa+1), k) }

// ConjugateBound is the same for conjugate gradients: 2((√κ − 1)/(√κ + 1))ᵏ, and at most 1.
func ConjugateBound(kappa, k float64) float64 {
	return min(1, 2*SteepestBound(math.Sqrt(kappa), k))
}
