package linear

import (
	"math"

	"thalweg/core/descent"
	"thalweg/core/kernel"
	"thalweg/core/say"
)

// A Sweep poses systems that differ only in their condition number, to chart steps against κ.
//
// Each has 1,000 unknowns and is tridiagonal. Its eigenvalues run from 1 to κ
// and crowd towards both ends, which is the hard case that the bounds describe.
type Sweep struct {
	host kernel.Host
	last *System // Hands its compiled loops to the next.
	seed uint64
}

// NewSweep starts a sweep whose right-hand side is random.
func NewSweep(host kernel.Host, seed uint64) *Sweep { return &Sweep{host: host, seed: seed} }

// Problem is the system with condition number kappa, from a start at 0.
func (w *Sweep) Problem(kappa, tol float64, iters int) (descent.Problem, error) {
	const n = 1000
	if !(kappa >= 1 && kappa <= 1e15) {
		return descent.Problem{}, say.Errorf(msgKappa)
	}
	beside := -(kappa - 1) / (4 * math.Cos(math.Pi/(n+1)))
	a := filled(n, 3, func(i int, put func(int, float64)) {
		put(i-1, beside)
		put(i, (kappa+1)/2)
		put(i+1, beside)
	})
	a.definite = true
	b, _ := namedVector("random", a, w.seed)
	s, err := NewSystem(w.host, a, b)
	if err != nil {
		return descent.Problem{}, err
	}
	if w.last != nil {
		s.loops = w.last.loops
		s.blocks = nil
	}
	w.last = s
	return descent.Problem{F: s, Start: make([]float64, n), Tol: tol, Iters: iters, Seed: w.seed}, nil
}

// StepsBound is how many steps a bound such as [SteepestBound] needs to fall to tol.
// For [ConjugateBound], pass conjugate.
func StepsBound(kappa, tol float64, conjugate bool) float64 {
	if conjugate {
		kappa, tol = math.Sqrt(kappa), tol/2
	}
	return max(1, math.Ceil(math.Log(tol)/math.Log1p(-2/(kappa+1))))
}
