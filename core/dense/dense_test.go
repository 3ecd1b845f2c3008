package dense

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"thalweg/core/internal/reference"
)

func random(rng *rand.Rand, n int) []float64 {
	a := make([]float64, n)
	for i := range a {
		a[i] = rng.NormFloat64()
	}
	return a
}

func TestSVDAgreesWithGonumsDriver(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for shape := range 36 {
		rows, cols := 1+shape/6, 1+shape%6
		a, b := random(rng, rows*cols), random(rng, rows)
		var svd mat.SVD
		var want mat.VecDense
		svd.Factorize(mat.NewDense(rows, cols, a), mat.SVDFull)
		svd.SolveVecTo(&want, mat.NewVecDense(rows, b), min(rows, cols))
		alone, _ := SVD(rows, cols, slices.Clone(a), nil)
		sigma, vt := SVD(rows, cols, a, b)
		x := make([]float64, cols)
		for i, s := range sigma {
			floats.AddScaled(x, b[i]/s, vt[i*cols:][:cols])
		}
		if !reference.Close(sigma, svd.Values(nil), 1e-12, 0) || !reference.Close(alone, sigma, 1e-12, 0) || !reference.Close(x, want.RawVector().Data, 1e-10, 1e-12) {
			t.Errorf("%d × %d: %v, %v", rows, cols, sigma, x)
		}
	}
}

func TestEigenGivesEigenpairs(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for n := 1; n < 9; n++ {
		for _, size := range []float64{1, 1e200, 1e-200} {
			a := mat.NewDense(n, n, floats.ScaleTo(make([]float64, n*n), size, random(rng, n*n)))
			a.Add(a, mat.DenseCopyOf(a.T()))
			values, vectors := Eigen(n, slices.Clone(a.RawMatrix().Data))
			if len(values) != n || !slices.IsSorted(values) {
				t.Fatal(values)
			}
			for i, v := range vectors {
				var image mat.VecDense
				image.MulVec(a, mat.NewVecDense(n, v))
				if !reference.Close(image.RawVector().Data, floats.ScaleTo(make([]float64, n), values[i], v), 0, 1e-13*size) || !reference.Close([]float64{floats.Norm(v, 2)}, []float64{1}, 1e-14, 0) {
					t.Errorf("%d × %d: %g, %v", n, n, values[i], v)
				}
			}
		}
	}
}
