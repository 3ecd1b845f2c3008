package linear

import (
	"gonum.org/v1/gonum/floats"

	"thalweg/core/dense"
	"thalweg/core/descent"
	"thalweg/core/kernel"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

const (
	msgRange  = "The largest entry of A must be between 10⁻⁷⁰ and 10⁷⁰ in size, and no entry of b may pass 10⁷⁰, so that their products can be computed. Change the units."
	msgBEntry = "Entry %d of b is not a finite number."
)

// A System is Ax = b as a function to minimise: ½xᵀAx − bᵀx if A is symmetric
// positive definite, and otherwise ½‖Ax − b‖². It is not safe for concurrent
// use, nor are the forms that share its work.
type System struct {
	*equations
	form   float64   // 1, or 2 for the doubled function.
	offset float64   // Added to the quadratic.
	atZero []float64 // The gradient at 0.
}

// equations is what the forms of a system share.
type equations struct {
	loops
	a, transposed product
	b             []float64
	leastSquares  bool
	why           string
	size          float64   // The largest sum of magnitudes in a row.
	q             []float64 // Scratch, as long as b.

	factors    map[preconditioning]*factor
	solution   *Solution
	steepest   float64
	difference []float64 // Scratch, as long as x.
}

var _ descent.System = (*System)(nil)

// NewSystem poses Ax = b. A nil b stands for A times ones.
func NewSystem(host kernel.Host, a *Matrix, b []float64) (*System, error) {
	if b == nil {
		b, _ = namedVector("", a, 0)
	}
	switch {
	case a.cols > MaxUnknowns:
		return nil, say.Errorf(msgUnknowns)
	case len(b) != a.rows:
		return nil, say.Errorf(msgLength, numeral.Count(len(b)), numeral.Count(a.rows))
	}
	const widest = 1e70
	if size := dense.Largest(a.values); size > widest || size > 0 && size < 1/widest {
		return nil, say.Errorf(msgRange)
	}
	for i, v := range b {
		if !finite(v) {
			return nil, say.Errorf(msgBEntry, i+1)
		}
	}
	if dense.Largest(b) > widest {
		return nil, say.Errorf(msgRange)
	}
	s := &System{equations: &equations{loops: loops{host: host}, a: product{Matrix: a}, b: b, q: make([]float64, a.rows)}}
	for i := range a.rows {
		_, values := a.Row(i)
		s.size = max(s.size, floats.Norm(values, 1))
	}
	definite, why := s.decide()
	if s.leastSquares, s.why = !definite, why; s.leastSquares {
		s.transposed.Matrix = a.transpose()
	}
	return s.inForm(1, 0), nil
}

func (s *System) inForm(form, offset float64) *System {
	c := make([]float64, s.a.cols)
	if copy(c, s.b); s.leastSquares {
		s.transposed.Multiply(s.b, c)
	}
	for i := range c {
		c[i] *= -form
	}
	return &System{s.equations, form, offset, c}
}

// Doubled returns the same system as xᵀAx − 2bᵀx or ‖Ax − b‖², whose steps along the gradient are half as long.
func (s *System) Doubled() *System { return s.inForm(2, s.offset) }

// Raised returns the system with a constant added to its function.
func (s *System) Raised(by float64) *System { return s.inForm(s.form, s.offset+by) }

// Matrix is A.
func (s *System) Matrix() *Matrix { return s.a.Matrix }

// B is the right-hand side, which must not be modified.
func (s *System) B() []float64 { return s.b }

// LeastSquares reports whether the function is the squared residual.
func (s *System) LeastSquares() bool { return s.leastSquares }

// Why is a sentence on which function is minimised, and for what reason.
func (s *System) Why() string { return s.why }

// Dim is the number of unknowns.
func (s *System) Dim() int { return s.a.cols }

// Quadratic is true.
func (s *System) Quadratic() bool { return true }

// Prices counts products with A or Aᵀ.
func (s *System) Prices() descent.Prices {
	p := descent.Prices{Value: 1, Gradient: 1, HessVec: 1}
	if s.leastSquares {
		p.Gradient, p.HessVec = 2, 2
	}
	return p
}

// Value returns f(x).
func (s *System) Value(x []float64) float64 {
	if s.leastSquares {
		return s.residual(x, s.q)
	}
	s.multiply(&s.a, x, s.q, s.q)
	_, along := s.update(s.q, s.atZero, s.form, s.q, x, s.atZero)
	return along/2 + s.offset
}

// residual sets r to Ax − b and returns the least-squares function.
func (s *System) residual(x, r []float64) float64 {
	s.multiply(&s.a, x, r, r)
	return s.form/2*s.add(r, r, -1, s.b) + s.offset
}

// Gradient sets g to ∇f(x) and returns f(x).
func (s *System) Gradient(x, g []float64) float64 {
	f, _ := s.measure(x, g, s.q)
	return f
}

// measure sets g to ∇f(x) and, in least squares, r to Ax − b. It returns f(x) and g·g.
func (s *System) measure(x, g, r []float64) (f, square float64) {
	if s.leastSquares {
		f = s.residual(x, r)
		return f, s.pullBack(r, g)
	}
	s.multiply(&s.a, x, s.q, s.q)
	square, along := s.update(g, s.atZero, s.form, s.q, x, s.atZero)
	return along/2 + s.offset, square
}

// pullBack sets g to the form's multiple of Aᵀr and returns g·g.
func (s *System) pullBack(r, g []float64) float64 {
	square := s.multiply(&s.transposed, r, g, g)
	if s.form == 2 {
		return s.add(g, g, 1, g)
	}
	return square
}

// HessVec sets out to the Hessian times v.
func (s *System) HessVec(_, v, out []float64) {
	if s.apply(v, out); s.form == 2 {
		s.add(out, out, 1, out)
	}
}

// apply sets out to Av or, in least squares, to AᵀAv.
func (s *equations) apply(v, out []float64) {
	if s.leastSquares {
		s.multiply(&s.a, v, s.q, s.q)
		s.multiply(&s.transposed, s.q, out, out)
	} else {
		s.multiply(&s.a, v, out, out)
	}
}

// Scale is the length of the gradient at 0: that of b, or of Aᵀb in least squares, times the form.
func (s *System) Scale() float64 { return descent.Norm(s.atZero) }

// Definite reports whether the function is the quadratic of a positive definite A.
func (s *System) Definite() bool { return !s.leastSquares }

// Residual is ‖b − Ax‖, computed afresh.
func (s *System) Residual(x []float64) float64 {
	s.residual(x, s.q)
	return descent.Norm(s.q)
}

// A stride is one run's way of stepping through a system.
type stride struct {
	*System
	factor *factor
	z      []float64
	r      []float64 // Ax − b, in least squares.
}

// Stride prepares a run's exact steps, with a preconditioner that [System.Precondition] accepts.
func (s *System) Stride(precond string, omega float64, keep func(n int) []float64) descent.Stride {
	f, _ := s.factor(precond, omega)
	t := &stride{System: s, factor: f}
	if f != nil {
		t.z = make([]float64, s.a.cols)
	}
	if s.leastSquares {
		t.r = keep(s.a.rows)
	}
	return t
}

func (t *stride) Measure(x, g []float64) (f, square float64) { return t.measure(x, g, t.r) }

func (t *stride) Precondition(g []float64, square float64) (z []float64, gz float64) {
	switch f := t.factor; {
	case f == nil:
		return g, square
	case f.reciprocals != nil:
		return t.z, t.weigh(t.z, f.reciprocals, g)
	default:
		f.forward(g, t.z)
		f.backward(t.z, t.z)
		return t.z, t.dot(g, t.z)
	}
}

func (t *stride) Turn(p []float64, beta float64, z, g []float64) float64 {
	return t.turn(p, beta, z, g)
}

func (t *stride) Curvature(p []float64) float64 {
	if t.leastSquares {
		return t.form * t.multiply(&t.a, p, t.q, t.q)
	}
	return t.form * t.multiply(&t.a, p, t.q, p)
}

func (t *stride) Move(x []float64, alpha float64, p []float64) float64 { return t.add(x, x, alpha, p) }

func (t *stride) Carry(g []float64, alpha float64, x []float64) (f, square float64) {
	if t.leastSquares {
		f = t.form/2*t.add(t.r, t.r, alpha, t.q) + t.offset
		return f, t.pullBack(t.r, g)
	}
	square, along := t.update(g, g, t.form*alpha, t.q, x, t.atZero)
	return along/2 + t.offset, square
}

func (t *stride) Rounding(length float64) float64 {
	if t.leastSquares {
		return epsilon * t.form * t.size * t.size * length
	}
	return epsilon * t.form * t.size * length
}
