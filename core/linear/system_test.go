package linear

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"thalweg/core/descent"
	"thalweg/core/internal/reference"
)

func mustPose(t *testing.T, a *Matrix) *System {
	t.Helper()
	s, err := NewSystem(nil, a, nil)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheFunctionIsChosenForAReason(t *testing.T) {
	for text, want := range map[string]string{
		"2 1; 1 2": "and positive definite", "1 2; 2 5": "and positive definite", "hilbert(20)": "and positive definite", "1 2; 3 4; 5 6": "3 × 2, not square",
		"1 2; 3 4": "row 1, column 2 is 2, but row 2, column 1 is 3", "1 0; 0 -1": "diagonal entry 2 is −1", "1 2; 2 1": "indefinite", "1 2; 2 4": "singular",
		"1 -1 0; -1 2 -1; 0 -1 1": "singular",
	} {
		if s := mustPose(t, mustRead(t, text)); !strings.Contains(s.Why(), want) || s.LeastSquares() == strings.HasPrefix(want, "and") {
			t.Errorf("%s: %s", text, s.Why())
		}
	}
	// These are too wide to factor, and are not diagonally dominant.
	for corner, want := range map[float64]string{1.9: "seems positive definite", 2.1: "indefinite"} {
		const n = 3000
		a := filled(n, 2, func(i int, put func(int, float64)) {
			if i >= n/2 {
				put(i-n/2, corner)
				put(i, 4)
			} else {
				put(i, 1)
				put(i+n/2, corner)
			}
		})
		if why := mustPose(t, a).Why(); !strings.Contains(why, want) {
			t.Errorf("%g: %s", corner, why)
		}
	}
}

// Each preconditioner is checked against its textbook matrix M, formed densely.
func TestPreconditionersAreTheirDefinitions(t *testing.T) {
	const omega = 1.3
	for _, text := range []string{"poisson2d(3)", "random(6, kappa=30)", "1 2 0; 0 1 3; 4 0 1; 1 1 1"} {
		s := mustPose(t, mustRead(t, text))
		n := s.Dim()
		h := mat.NewDense(s.a.rows, n, s.a.Dense())
		if a := h; s.LeastSquares() {
			h = new(mat.Dense)
			h.Mul(a.T(), a)
		}
		d, inverse, lower, ssor := mat.NewDense(n, n, nil), mat.NewDense(n, n, nil), mat.NewDense(n, n, nil), new(mat.Dense)
		for i := range n {
			for j := range i {
				lower.Set(i, j, omega*h.At(i, j))
			}
			d.Set(i, i, h.At(i, i))
			lower.Set(i, i, h.At(i, i))
			inverse.Set(i, i, 1/h.At(i, i)/(omega*(2-omega)))
		}
		ssor.Product(lower, inverse, lower.T())
		for _, precond := range []string{"jacobi", "ssor", "ic0"} {
			if _, err := s.Precondition(precond, omega); err != nil {
				if precond != "ic0" || !s.LeastSquares() {
					t.Error(err)
				}
				continue
			}
			stride, m := s.Stride(precond, omega, func(n int) []float64 { return make([]float64, n) }), mat.NewDense(n, n, nil)
			for j := range n {
				unit := make([]float64, n)
				unit[j] = 1
				z, _ := stride.Precondition(unit, 1)
				m.SetCol(j, z)
			}
			if err := m.Inverse(m); err != nil {
				t.Fatal(err)
			}
			want := map[string]*mat.Dense{"jacobi": d, "ssor": ssor, "ic0": h}[precond]
			for i, v := range want.RawMatrix().Data {
				// Incomplete Cholesky agrees with A wherever A has an entry.
				if (precond != "ic0" || v != 0) && math.Abs(m.At(i/n, i%n)-v) > 1e-10 {
					t.Fatalf("%s, %s:\n%.4v", text, precond, mat.Formatted(m))
				}
			}
		}
	}
}

func TestIncompleteCholeskyRecoversFromBreakdown(t *testing.T) {
	s := mustPose(t, mustRead(t, "3 -2 0 2; -2 3 -2 0; 0 -2 3 -2; 2 0 -2 3")) // Kershaw's matrix.
	if note, err := s.Precondition("ic0", 1); err != nil || !strings.Contains(note, "broke down at row 4") {
		t.Errorf("%q, %v", note, err)
	}
}

func TestErrorsKeepWithinTheirBounds(t *testing.T) {
	library, sweep := descent.NewLibrary(nil), NewSweep(nil, 1)
	for rule, bound := range map[string]func(kappa, k float64) float64{"exact": SteepestBound, "cg": ConjugateBound} {
		p, err := sweep.Problem(100, 1e-6, 10_000)
		if err != nil {
			t.Fatal(err)
		}
		parsed, err := library.Parse(rule, descent.Scope{F: p.F})
		if err != nil {
			t.Fatal(err)
		}
		run := descent.Solve(parsed, p)
		_, first := p.F.(*System).Errors(p.Start)
		for k := range run.Steps() + 1 {
			if _, energy := p.F.(*System).Errors(run.Iterate(k)); !(energy <= first*bound(100, float64(k))) {
				t.Fatalf("%s: the error at step %d is %g of the first", rule, k, energy/first)
			}
		}
		// The sweep's matrices are the hard case, so the bound is nearly met.
		if most := StepsBound(100, 1e-6, rule == "cg"); float64(run.Steps()) < 0.7*most {
			t.Errorf("%s: %d steps, against a bound of %g", rule, run.Steps(), most)
		}
	}
}

func TestJacobiRoundsTheEllipses(t *testing.T) {
	s := mustPose(t, mustRead(t, "9 2; 2 1"))
	plain := s.Plane([]float64{0, 0}, []float64{1, 0}, []float64{0, 1}).Ellipse()
	for i, axis := range plain.Axes {
		image := make([]float64, 2)
		if s.a.Multiply(axis[:], image); !reference.Close(image, floats.ScaleTo(make([]float64, 2), plain.Curvatures[i], axis[:]), 0, 1e-13) {
			t.Errorf("%+v is no eigenpair", plain)
		}
	}
	// Scaled by its diagonal, the matrix has 1 there and 2/3 beside it.
	plane, toY, err := s.Rounded("jacobi", 1)
	if e := plane.Ellipse(); err != nil || !reference.Close(append(e.Curvatures[:], toY[0][0], toY[0][1], toY[1][1]), []float64{1.0 / 3, 5.0 / 3, 3, 0, 1}, 1e-14, 0) {
		t.Errorf("%+v, %v, %v", e, toY, err)
	}
}
