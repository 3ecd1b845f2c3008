package descent

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack"
	"gonum.org/v1/gonum/lapack/gonum"
)

// A linearised fit is its loss with the model replaced by its tangent at a
// point. It is held as the singular value decomposition of JD⁻¹, where the
// diagonal D evens out the units of the unknowns, so any damping costs little to solve for.
type linearised struct {
	fit Fit
	// D holds the greatest length that each column of J has had in this run (Moré, 1978).
	units []float64
	at    int // The iterate that the rest is for, plus 1.

	sigma, vt, c   []float64 // The singular values, Vᵀ by rows, and Uᵀr.
	rank           int
	noiseF, noiseR float64

	upper, beside, tauQ, tauP, work []float64
}

func newLinearised(l *line) *linearised {
	n := len(l.p)
	return &linearised{
		fit: l.objective.(Fit), units: l.keep(n), sigma: l.scratch(), vt: make([]float64, n*n), c: l.scratch(),
		upper: make([]float64, n*n), beside: l.scratch(), tauQ: l.scratch(), tauP: l.scratch(), work: make([]float64, 4*n),
	}
}

// forget is called when the walker is put somewhere else.
func (m *linearised) forget() {
	if m != nil {
		m.at = 0
	}
}

// prepare decomposes the Jacobian at the current point. Its rank is 0 if that fails.
// The Jacobian is not billed: it is what the gradient there was made from.
func (m *linearised) prepare(l *line) {
	if m.at == l.k+1 {
		return
	}
	n := len(m.c)
	m.at, m.rank = l.k+1, 0
	m.noiseF, m.noiseR = m.fit.Linearise(l.here.x, m.upper, m.c)
	if l.work += n; !finite(largest(m.upper)) || !finite(largest(m.c)) {
		return
	}
	column := m.sigma
	for j := range n {
		for i := range n {
			column[i] = m.upper[i*n+j]
		}
		m.units[j] = max(m.units[j], Norm(column))
		for i := range n {
			m.upper[i*n+j], m.vt[i*n+j] = column[i]/m.unit(j), 0
		}
		m.vt[j*n+j] = 1
	}
	// LAPACK's own steps link a fraction of the code that its driver does.
	var lib gonum.Implementation
	lib.Dgebd2(n, n, m.upper, n, m.sigma, m.beside, m.tauQ, m.tauP, m.work)
	lib.Dormbr(lapack.ApplyQ, blas.Left, blas.Trans, n, 1, n, m.upper, n, m.tauQ, m.c, 1, m.work, len(m.work))
	lib.Dormbr(lapack.ApplyP, blas.Right, blas.Trans, n, n, n, m.upper, n, m.tauP, m.vt, n, m.work, len(m.work))
	if lib.Dbdsqr(blas.Upper, n, n, 0, 1, m.sigma, m.beside, m.vt, n, nil, 1, m.c, 1, m.work) {
		for m.rank < n && m.sigma[m.rank] > max(64*epsilon*m.sigma[0], 1e-140) {
			m.rank++
		}
	}
}

func (m *linearised) unit(j int) float64 { return cmp.Or(m.units[j], 1) }

func (m *linearised) v(i int) []float64 { return m.vt[i*len(m.c):][:len(m.c)] }

// combine writes −D⁻¹ Σ vᵢ·along(i) / (σᵢ² + damping) to p, and returns the length of Dp.
func (m *linearised) combine(p []float64, damping float64, along func(i int) float64) float64 {
	clear(p)
	for i, sigma := range m.sigma[:m.rank] {
		addScaled(p, -along(i)/(sigma*sigma+damping), m.v(i))
	}
	length := Norm(p)
	for j := range p {
		p[j] /= m.unit(j)
	}
	return length
}

// solve writes the solution of (JᵀJ + λD²)p = −Jᵀr, and returns the length of Dp.
func (m *linearised) solve(p []float64, damping float64) float64 {
	return m.combine(p, damping, func(i int) float64 { return m.sigma[i] * m.c[i] })
}

// promise is how much the linearised loss falls along the step that solve gives.
func (m *linearised) promise(damping float64) float64 {
	sum := 0.0
	for i, sigma := range m.sigma[:m.rank] {
		taken := sigma * sigma / (sigma*sigma + damping)
		sum += m.c[i] * m.c[i] * taken * (1 - taken/2)
	}
	return sum
}

// settled reports whether the Gauss-Newton step would change no unknown by more than the part tol of it.
// Where the unknowns differ in scale, a short gradient says much less.
func (m *linearised) settled(l *line, tol float64) bool {
	m.prepare(l)
	step := m.beside
	m.solve(step, 0)
	for j, x := range l.here.x {
		if math.Abs(step[j]) > tol*(math.Abs(x)+tol) {
			return false
		}
	}
	return true
}

// spent reports whether the residuals that the model could still remove are only rounding.
func (m *linearised) spent(l *line) bool {
	m.prepare(l)
	return m.rank > 0 && Norm(m.c[:m.rank]) <= m.noiseR
}

// blurred reports whether all that is left to gain is hidden by the rounding of f.
func (m *linearised) blurred() bool { return m.rank > 0 && m.promise(0) <= 16*m.noiseF }

// gaussNewton heads for the minimum of the linearised loss: the nearest one, if there are many.
type gaussNewton struct{ *linearised }

func newGaussNewton(_ *Rule, l *line) direction {
	l.linearised = newLinearised(l)
	return gaussNewton{l.linearised}
}

func (d gaussNewton) aim(l *line) {
	d.prepare(l)
	d.solve(l.p, 0)
	l.scaled = true
}

func (d gaussNewton) retry(l *line) bool { return !d.blurred() && l.steepest() }
