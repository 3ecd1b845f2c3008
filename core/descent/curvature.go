package descent

import (
	"math"
	"slices"

	"thalweg/core/dense"
)

// maxDense is the dimension up to which a Hessian is formed in order to look at it.
const maxDense = 300

// Curvature is the Hessian at a point, by its eigenvalues.
type Curvature struct {
	Values  []float64   // In increasing order.
	Vectors [][]float64 // Of length 1, one for each value.

	hessian, unit []float64
}

// CurvatureAt decomposes the Hessian of sign·f. It fails where that is not finite, or is too large to form.
func CurvatureAt(f Objective, sign float64, x []float64) (c *Curvature, ok bool) {
	c = new(Curvature)
	return c, c.measure(f, sign, x)
}

// L is the largest curvature.
func (c *Curvature) L() float64 { return c.Values[len(c.Values)-1] }

// Mu is the smallest curvature, μ.
func (c *Curvature) Mu() float64 { return c.Values[0] }

// Steepest is the largest magnitude of a curvature: the gradient's Lipschitz constant here.
func (c *Curvature) Steepest() float64 { return max(c.L(), -c.Mu()) }

// Kappa is the condition number L/μ. It is +Inf unless every curvature is positive beyond rounding.
func (c *Curvature) Kappa() float64 {
	if c.Mu() <= 4*epsilon*c.L() && !c.diagonal() || c.Mu() <= 0 {
		return math.Inf(1)
	}
	return c.L() / c.Mu()
}

// diagonal reports whether the eigenvalues are the Hessian's own entries, and so exact however small.
func (c *Curvature) diagonal() bool {
	for i, h := range c.hessian {
		if h != 0 && i%(len(c.Values)+1) != 0 {
			return false
		}
	}
	return true
}

// measure is CurvatureAt in memory that it reuses.
func (c *Curvature) measure(f Objective, sign float64, x []float64) bool {
	n := len(x)
	if n == 0 || n > maxDense {
		return false
	}
	if len(c.Values) != n {
		c.Values, c.Vectors, c.hessian, c.unit = make([]float64, n), make([][]float64, n), make([]float64, n*n), make([]float64, n)
		for i := range c.Vectors {
			c.Vectors[i] = make([]float64, n)
		}
	}
	h := c.hessian
	denseHessian(f, x, c.unit, h)
	if scale(h, sign, h); !(dense.Largest(h) < 1e300) {
		return false
	}
	switch n {
	case 1:
		c.Values[0], c.Vectors[0][0] = h[0], 1
		return true
	case 2:
		c.rotate(h[0], h[1], h[3])
		return true
	}
	values, vectors := dense.Eigen(n, slices.Clone(h))
	copy(c.Values, values)
	copy(c.Vectors, vectors)
	return values != nil
}

// rotate decomposes [a b; b d] by Jacobi's rotation, which a map can afford at every pixel.
func (c *Curvature) rotate(a, b, d float64) {
	tan := 0.0
	if b != 0 {
		cot := (d - a) / (2 * b) // Of twice the angle.
		tan = math.Copysign(1, cot) / (math.Abs(cot) + math.Sqrt(1+cot*cot))
	}
	cos := 1 / math.Sqrt(1+tan*tan)
	first, second := 0, 1
	if a-tan*b > d+tan*b {
		first, second = 1, 0
	}
	c.Values[first], c.Vectors[first][0], c.Vectors[first][1] = a-tan*b, cos, -tan*cos
	c.Values[second], c.Vectors[second][0], c.Vectors[second][1] = d+tan*b, tan*cos, cos
}

// denseHessian writes the Hessian of f to out, using unit as scratch space.
func denseHessian(f Objective, x, unit, out []float64) {
	if whole, ok := f.(DenseObjective); ok {
		whole.Hessian(x, out)
		return
	}
	clear(unit)
	for i := range unit {
		unit[i] = 1
		f.HessVec(x, unit, out[i*len(x):][:len(x)])
		unit[i] = 0
	}
}
