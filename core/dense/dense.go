// Package dense decomposes small matrices, held by rows, with gonum's LAPACK.
//
// It calls the unblocked steps one by one. The all-purpose drivers would add
// code for matrices far larger than these to every reader's download.
package dense

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
)

var lib gonum.Implementation

// Largest is the greatest magnitude in a, or NaN if a holds one.
func Largest(a []float64) (size float64) {
	for _, v := range a {
		if v = math.Abs(v); v > size || math.IsNaN(v) {
			size = v
		}
	}
	return size
}

// reflect multiplies the rows × cols matrix c by the reflector whose vector begins at v[0], where its 1 is implied.
func reflect(side blas.Side, rows, cols int, v []float64, stride int, tau float64, c []float64, width int, work []float64) {
	v[0] = 1
	lib.Dlarf(side, rows, cols, v, stride, tau, c, width, work)
}

func identity(rows, cols int) []float64 {
	a := make([]float64, rows*cols)
	for i := range rows {
		a[i*cols+i] = 1
	}
	return a
}

// SVD decomposes a = UΣVᵀ, overwriting it, and returns the singular values in decreasing order, or nil on failure.
// If c is not nil, it begins with Uᵀc afterwards, and vt has a row of Vᵀ for each value.
func SVD(rows, cols int, a, c []float64) (sigma, vt []float64) {
	if !(Largest(a) < 1e150) { // Its entries must be small enough to square.
		return nil, nil
	}
	k, shape, below := min(rows, cols), blas.Upper, 0
	if rows < cols {
		shape, below = blas.Lower, 1
	}
	room := make([]float64, 4*k+4*max(rows, cols))
	sigma, beside, tauQ, tauP, work := room[:k:k], room[k:2*k], room[2*k:3*k], room[3*k:4*k], room[4*k:]
	lib.Dgebd2(rows, cols, a, cols, sigma, beside, tauQ, tauP, work)
	vectors, sides := 0, 0
	if c != nil {
		vt, vectors, sides = identity(k, cols), cols, 1
		for i := range k - below {
			reflect(blas.Left, rows-i-below, 1, a[(i+below)*cols+i:], cols, tauQ[i], c[i+below:], 1, work)
		}
		for i := k - 2 + below; i >= 0; i-- {
			j := i + 1 - below
			reflect(blas.Right, k, cols-j, a[i*cols+j:], 1, tauP[i], vt[j:], cols, work)
		}
	}
	if !lib.Dbdsqr(shape, k, vectors, 0, sides, sigma, beside, vt, cols, nil, 1, c, 1, work) {
		return nil, nil
	}
	return sigma, vt
}

// Eigen decomposes the symmetric n × n matrix a, overwriting it. It returns
// the eigenvalues in increasing order and a unit eigenvector for each, or nil on failure.
func Eigen(n int, a []float64) (values []float64, vectors [][]float64) {
	size := Largest(a)
	if !(size <= math.MaxFloat64) {
		return nil, nil
	}
	_, power := math.Frexp(size) // Scaling by a power of two is exact.
	for i, v := range a {
		a[i] = math.Ldexp(v, -power)
	}
	values, beside, tau, work, q := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, 2*n), identity(n, n)
	lib.Dsytd2(blas.Lower, n, a, n, values, beside, tau)
	for i := n - 2; i >= 0; i-- {
		reflect(blas.Left, n-i-1, n, a[(i+1)*n+i:], n, tau[i], q[(i+1)*n:], n, work)
	}
	if !lib.Dsteqr(lapack.EVOrig, n, values, beside, q, n, work) {
		return nil, nil
	}
	for j := range n {
		values[j], vectors = math.Ldexp(values[j], power), append(vectors, make([]float64, n))
		for i := range n {
			vectors[j][i] = q[i*n+j]
		}
	}
	return values, vectors
}
