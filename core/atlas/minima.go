package atlas

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
)

const (
	// mostMinima is the number that are told apart.
	mostMinima = 4000
	// mostSettled is the number of variables up to which Newton's method is worth its cost here.
	mostSettled = 12
)

// Minima number the optima that runs have reached. Two that are nearer than a radius count as one.
type Minima struct {
	// Points holds the i-th at i − 1.
	Points [][]float64

	problem descent.Problem
	radius  float64
	// sure holds, for each, the distance within which a point that meets the tolerance can only be at it.
	sure    []float64
	squares map[[2]float64][]uint16 // By the square of the radius's size that they are in.
	last    uint16
}

// NewMinima returns an empty list for a view of a size.
func NewMinima(p descent.Problem, size float64) *Minima {
	return &Minima{problem: p, radius: size / 300, squares: map[[2]float64][]uint16{}}
}

func (m *Minima) square(x []float64) [2]float64 {
	return [2]float64{math.Floor(x[0] / m.radius), math.Floor(x[len(x)-1] / m.radius)}
}

func within(a, b []float64, distance float64) bool {
	sum := 0.0
	for i, v := range a {
		sum += (v - b[i]) * (v - b[i])
	}
	return sum <= distance*distance
}

// Find returns the number of the minimum at a point, or 0.
func (m *Minima) Find(x []float64) uint16 {
	if m.last > 0 && within(x, m.Points[m.last-1], m.radius) {
		return m.last
	}
	centre := m.square(x)
	for i := range 9 {
		for _, number := range m.squares[[2]float64{centre[0] + float64(i%3-1), centre[1] + float64(i/3-1)}] {
			if within(x, m.Points[number-1], m.radius) {
				m.last = number
				return number
			}
		}
	}
	return 0
}

// add returns the number of the minimum at a point, which it keeps if it is a new one. It is 0 if there is no room.
func (m *Minima) add(x []float64) uint16 {
	if number := m.Find(x); number > 0 || len(m.Points) == mostMinima {
		return number
	}
	m.Points, m.sure = append(m.Points, x), append(m.sure, math.NaN())
	m.last = uint16(len(m.Points))
	m.squares[m.square(x)] = append(m.squares[m.square(x)], m.last)
	return m.last
}

// reached returns the number of the minimum beside which a run has converged.
func (m *Minima) reached(final []float64) uint16 {
	if number := m.Find(final); number > 0 || len(m.Points) == mostMinima {
		return number
	}
	x := slices.Clone(final)
	if len(x) <= mostSettled {
		settle(m.problem.F, x, m.radius)
	}
	return m.add(x)
}

// surely reports whether a point that meets the tolerance is so near a known, well curved minimum that it needs no closer look.
func (m *Minima) surely(x []float64) bool {
	number := m.Find(x)
	if number == 0 {
		return false
	}
	at, sure := m.Points[number-1], &m.sure[number-1]
	if math.IsNaN(*sure) {
		*sure = 0
		if c, ok := descent.CurvatureAt(m.problem.F, m.problem.Sign(), at); ok && c.Kappa() < 1e8 && 2*m.problem.Tol/c.Mu() < m.radius/10 {
			*sure = 2 * m.problem.Tol / c.Mu()
		}
	}
	return *sure > 0 && within(x, at, *sure)
}

// settle moves x by Newton's method towards a point where the gradient vanishes, for as long as that shortens
// the gradient. It reports whether it got there, to within a small part of a distance.
func settle(f descent.Objective, x []float64, distance float64) bool {
	n := len(x)
	g, nextG, next, step := make([]float64, n), make([]float64, n), make([]float64, n), make([]float64, n)
	f.Gradient(x, g)
	for range 100 {
		norm := descent.Norm(g)
		c, ok := descent.CurvatureAt(f, 1, x)
		if !ok || norm == 0 {
			return norm == 0
		}
		clear(step)
		unexplained := 0.0 // The slope in directions that have no curvature.
		for i, v := range c.Vectors {
			if slope := floats.Dot(g, v); math.Abs(slope) < 1e6*distance*math.Abs(c.Values[i]) {
				floats.AddScaled(step, -slope/c.Values[i], v)
			} else {
				unexplained += math.Abs(slope)
			}
		}
		length, share := descent.Norm(step), 1.0
		for ; share > 0.01; share /= 2 {
			floats.AddScaledTo(next, x, share, step)
			if value := f.Gradient(next, nextG); descent.Norm(nextG) < norm && !math.IsNaN(value) {
				break
			}
		}
		if share > 0.01 {
			copy(x, next)
			copy(g, nextG)
		}
		if share <= 0.01 || length < 1e-12*distance {
			return length < 1e-3*distance && unexplained <= 1e-6*distance*c.Steepest()
		}
	}
	return true
}
