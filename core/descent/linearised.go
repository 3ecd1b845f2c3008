package descent

import (
	"math"

	"thalweg/core/dense"
)

// A linearised fit is its loss with the model replaced by its tangent at a point.
// It is held as the singular value decomposition of JD⁻¹, so any damping costs
// little to solve for. The diagonal D is scaled to make the largest singular value 1.
type linearised struct {
	fit Fit
	// sizes are the greatest that the unknowns have had in this run. D⁻¹ is these, so
	// damping restrains relative change, and no unknown is let run off to where it ceases to matter.
	sizes []float64
	at    int // The iterate that the rest is for, plus 1.

	upper, along        []float64 // R and Qᵀr, where J = QR.
	units, sigma, vt, c []float64 // D⁻¹, the singular values, Vᵀ by rows, and Uᵀr.
	rank                int
	noiseF, noiseR      float64

	scaled, lengths, spare []float64
}

func newLinearised(l *line) *linearised {
	n := len(l.p)
	m := &linearised{fit: l.objective.(Fit), sizes: l.keep(n)}
	m.upper, m.scaled = make([]float64, n*n), make([]float64, n*n)
	for _, v := range []*[]float64{&m.along, &m.units, &m.c, &m.lengths, &m.spare} {
		*v = l.scratch()
	}
	return m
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
	m.noiseF, m.noiseR = m.fit.Linearise(l.here.x, m.upper, m.along)
	if l.work += n; !(dense.Largest(m.upper) < 1e150 && dense.Largest(m.along) < 1e150) {
		return
	}
	for j, x := range l.here.x {
		for i := range n {
			m.spare[i] = m.upper[i*n+j]
		}
		m.lengths[j] = Norm(m.spare)
		// An unknown that starts at nothing takes the size at which it would matter.
		if matters := Norm(m.along) / m.lengths[j]; m.sizes[j] == 0 && math.Abs(x) < 1e-6*matters && matters < 1e100 {
			if m.sizes[j] = matters; x != 0 {
				m.sizes[j] = min(matters, 1)
			}
		}
		m.sizes[j] = max(m.sizes[j], math.Abs(x))
	}
	copy(m.units, m.sizes)
	if m.decompose(); m.rank < n {
		// Columns of equal length tell a true dependence from a mere difference of scale.
		for j, length := range m.lengths {
			if m.units[j] = 0; length > 1e-150 {
				m.units[j] = 1 / length
			}
		}
		m.decompose()
	}
}

func (m *linearised) decompose() {
	n := len(m.c)
	for i, v := range m.upper {
		m.scaled[i] = v * m.units[i%n]
	}
	copy(m.c, m.along)
	m.rank = 0
	if m.sigma, m.vt = dense.SVD(n, n, m.scaled, m.c); m.sigma == nil || !(m.sigma[0] > 1e-150) {
		return
	}
	scale(m.units, 1/m.sigma[0], m.units)
	scale(m.sigma, 1/m.sigma[0], m.sigma)
	for m.rank < n && m.sigma[m.rank] > 64*epsilon {
		m.rank++
	}
}

func (m *linearised) v(i int) []float64 { return m.vt[i*len(m.c):][:len(m.c)] }

// combine writes −D⁻¹ Σ vᵢ·along(i) / (σᵢ² + damping) to p, and returns the length of Dp.
func (m *linearised) combine(p []float64, damping float64, along func(i int) float64) float64 {
	clear(p)
	for i, sigma := range m.sigma[:m.rank] {
		addScaled(p, -along(i)/(sigma*sigma+damping), m.v(i))
	}
	length := Norm(p)
	for j := range p {
		p[j] *= m.units[j]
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
	step := m.spare
	m.solve(step, 0)
	for j, x := range l.here.x {
		if math.Abs(step[j]) > tol*math.Abs(x) {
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
