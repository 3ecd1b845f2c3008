package linear

import (
	"math"

	"thalweg/core/descent"
	"thalweg/core/say"
)

// A Plane is a quadratic function on origin + s·u + t·v, in closed form.
type Plane struct {
	// It is expanded about (s, t), which is its lowest point if it has one, so that values near there keep their digits.
	s, t, f, fs, ft float64
	ss, st, tt      float64 // Second derivatives.
}

// NewPlane restricts f, which must be quadratic, to a plane.
func NewPlane(f descent.Objective, origin, u, v []float64) *Plane {
	p, x, w := &Plane{}, make([]float64, len(origin)), make([]float64, len(origin))
	along := func() (du, dv float64) {
		for i, c := range w {
			du, dv = du+c*u[i], dv+c*v[i]
		}
		return du, dv
	}
	f.HessVec(origin, u, w)
	p.ss, p.st = along()
	f.HessVec(origin, v, w)
	_, p.tt = along()
	p.f = f.Gradient(origin, w)
	p.fs, p.ft = along()
	if det := p.ss*p.tt - p.st*p.st; p.ss > 0 && det > 1e-10*p.ss*p.tt {
		p.s, p.t = (p.st*p.ft-p.tt*p.fs)/det, (p.st*p.fs-p.ss*p.ft)/det
		for i := range x {
			x[i] = origin[i] + p.s*u[i] + p.t*v[i]
		}
		p.f = f.Gradient(x, w)
		p.fs, p.ft = along()
	}
	return p
}

// Plane is the system's function on origin + s·u + t·v.
func (s *System) Plane(origin, u, v []float64) *Plane { return NewPlane(s, origin, u, v) }

// inS returns the constant and linear coefficients in s − p.s, at a given t.
func (p *Plane) inS(t float64) (constant, linear float64) {
	t -= p.t
	return p.f + t*(p.ft+t*p.tt/2), p.fs + t*p.st
}

// Rows returns a function that sets out[i] to the value at (xs[i], y).
func (p *Plane) Rows(xs []float64) func(y float64, out []float64) {
	return func(y float64, out []float64) {
		constant, linear := p.inS(y)
		square, centre := p.ss/2, p.s
		for i, s := range xs {
			s -= centre
			out[i] = constant + s*(linear+s*square)
		}
	}
}

// Points sets out[i] to the value at (xs[i], ys[i]).
func (p *Plane) Points(xs, ys, out []float64) {
	for i, s := range xs {
		constant, linear := p.inS(ys[i])
		s -= p.s
		out[i] = constant + s*(linear+s*(p.ss/2))
	}
}

// Cost is the rough number of operations in a sample.
func (p *Plane) Cost() int { return 8 }

// An Ellipse describes the level lines of a quadratic in two variables.
type Ellipse struct {
	// Curvatures are the Hessian's eigenvalues, the smaller first, and Axes their unit eigenvectors.
	Curvatures [2]float64
	Axes       [2][2]float64
}

// Ellipse gives the axes of the level lines, in the plane's coordinates.
func (p *Plane) Ellipse() Ellipse {
	mean, radius := (p.ss+p.tt)/2, math.Hypot((p.ss-p.tt)/2, p.st)
	sin, cos := math.Sincos(math.Atan2(2*p.st, p.ss-p.tt) / 2)
	low := mean - radius
	if mean > 0 {
		low = (p.ss*p.tt - p.st*p.st) / (mean + radius)
	}
	return Ellipse{[2]float64{low, mean + radius}, [2][2]float64{{-sin, cos}, {cos, sin}}}
}

const msgNotTwo = "Only a system in two unknowns can be drawn in its preconditioned coordinates."

// Rounded returns a system in two unknowns as a preconditioner M = CCᵀ sees it: in
// the coordinates y = Cᵀx, where a preconditioned run is a plain one. The plane takes
// y as (s, t), and toY is the matrix Cᵀ, by rows.
func (s *System) Rounded(precond string, omega float64) (plane *Plane, toY [2][2]float64, err error) {
	if s.a.cols != 2 {
		return nil, toY, say.Errorf(msgNotTwo)
	}
	f, err := s.factor(precond, omega)
	if err != nil {
		return nil, toY, err
	}
	u, v := []float64{1, 0}, []float64{0, 1}
	if f != nil {
		f.backward(u, u)
		f.backward(v, v)
	}
	det := u[0]*v[1] - v[0]*u[1]
	return s.Plane([]float64{0, 0}, u, v), [2][2]float64{{v[1] / det, -v[0] / det}, {-u[1] / det, u[0] / det}}, nil
}
