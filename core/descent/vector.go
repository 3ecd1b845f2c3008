package descent

import (
	"math"

	"thalweg/core/dense"
)

// epsilon is the gap between 1 and the next float.
const epsilon = 0x1p-52

// Products are converted to float64 where they meet a sum, so that no processor
// fuses the two and a run is the same everywhere.

func dot(a, b []float64) float64 {
	sum := 0.0
	for i, v := range a {
		sum += float64(v * b[i])
	}
	return sum
}

// addScaled adds t·v to sum.
func addScaled(sum []float64, t float64, v []float64) {
	for i := range sum {
		sum[i] += float64(t * v[i])
	}
}

// scale writes t·v to out.
func scale(out []float64, t float64, v []float64) {
	for i := range out {
		out[i] = t * v[i]
	}
}

// subtract writes a − b to out.
func subtract(out, a, b []float64) {
	for i := range out {
		out[i] = a[i] - b[i]
	}
}

// Norm is the Euclidean length of v, also where its square overflows or underflows.
func Norm(v []float64) float64 {
	if square := dot(v, v); square > 1e-280 && square < 1e280 {
		return math.Sqrt(square)
	}
	size := dense.Largest(v)
	if size == 0 || !finite(size) {
		return size
	}
	sum := 0.0
	for _, c := range v {
		sum += float64((c / size) * (c / size))
	}
	return size * math.Sqrt(sum)
}

func finite(v float64) bool { return math.Abs(v) <= math.MaxFloat64 }
