package descent

import (
	"math"

	"thalweg/core/dense"
)

// faint is the share of the steepest curvature below which another may be rounding.
const faint = 1e-11

// A survey tells what kind of place a point with a small gradient is.
//
// The Hessian's signs alone would mislead: x³ curves upwards right beside its
// inflection, and a curved valley of minima curves downwards beside its floor.
// So a curvature is believed only if it is still there after a Newton step to
// the supposed stationary point. Along the other, soft, directions the survey
// walks out and looks at f itself. No threshold depends on the scale of f.
type survey struct {
	curvature Curvature
	f         Objective
	sign      float64
	firm      []bool // For each eigenvalue, whether it is believed.
	soft      []int  // The others.

	base, newton, ray, at, g []float64
	level, noise             float64 // f at base, and the change in it that means nothing.
}

func (s *survey) classify(f Objective, sign float64, x []float64) reason {
	n, c := len(x), &s.curvature
	if n > maxDense {
		return atMinimum
	}
	if len(s.base) != n {
		s.firm = make([]bool, n)
		for _, v := range []*[]float64{&s.base, &s.newton, &s.ray, &s.at, &s.g} {
			*v = make([]float64, n)
		}
	}
	s.f, s.sign = f, sign
	if c.measure(f, sign, x) {
		s.findFirm(x)
	} else {
		s.assumeNothing()
	}

	up, down := 0, 0
	for i, firm := range s.firm {
		if firm && c.Values[i] > 0 {
			up++
		} else if firm {
			down++
		}
	}
	switch {
	case up == n:
		return atMinimum
	case down == n:
		return atMaximum
	case up > 0 && down > 0:
		return atSaddle
	case down > 0:
		if found := s.explore(x); found.rises {
			return atSaddle
		}
		return atMaximum
	}

	switch found := s.explore(x); {
	case found.plateau:
		return onPlateau
	case found.falls && (found.rises || up > 0):
		return atInflection
	case found.falls:
		return atMaximum
	case found.flat:
		return onFlat
	}
	return atMinimum
}

// assumeNothing makes every axis soft, where there is no Hessian.
func (s *survey) assumeNothing() {
	s.soft = s.soft[:0]
	for i, v := range s.curvature.Vectors {
		clear(v)
		v[i], s.curvature.Values[i], s.firm[i], s.soft = 1, 0, false, append(s.soft, i)
	}
}

// findFirm marks the curvatures that stand clear of rounding and survive a Newton step.
func (s *survey) findFirm(x []float64) {
	c := &s.curvature
	s.height(x)
	copy(s.at, x)
	floor := faint * c.Steepest()
	for i, v := range c.Vectors {
		if s.firm[i] = math.Abs(c.Values[i]) > floor; s.firm[i] {
			addScaled(s.at, -dot(s.g, v)/c.Values[i], v)
		}
	}
	s.soft = s.soft[:0]
	for i, v := range c.Vectors {
		if s.firm[i] && !s.f.Quadratic() {
			s.f.HessVec(s.at, v, s.ray)
			s.firm[i] = math.Abs(s.sign*dot(v, s.ray)-c.Values[i]) < math.Abs(c.Values[i])/4
		}
		if !s.firm[i] {
			s.soft = append(s.soft, i)
		}
	}
}

// height returns f at x, and leaves the gradient in s.g.
func (s *survey) height(x []float64) float64 {
	f := s.f.Gradient(x, s.g)
	scale(s.g, s.sign, s.g)
	return s.sign * f
}

// relax moves x along the firm directions until they are level, so that a walk follows a valley that bends.
// It returns f there, and leaves the gradient in s.g.
func (s *survey) relax(x []float64) float64 {
	f := s.height(x)
	for pass := 0; pass < 3 && len(s.soft) < len(x); pass++ {
		for i, v := range s.curvature.Vectors {
			if s.firm[i] {
				addScaled(x, -dot(s.g, v)/s.curvature.Values[i], v)
			}
		}
		f = s.height(x)
	}
	return f
}

// look returns how much higher than the base the ground is at base + t·v, and its slope along v.
func (s *survey) look(t float64, v []float64) (rise, slope float64) {
	copy(s.at, s.base)
	addScaled(s.at, t, v)
	return s.relax(s.at) - s.level, dot(s.g, v)
}

// findings are what the walks along the soft directions met.
type findings struct{ rises, falls, flat, plateau bool }

func (s *survey) explore(x []float64) (found findings) {
	copy(s.base, x)
	before := s.height(x)
	if s.level = s.relax(s.base); !finite(s.level) {
		copy(s.base, x)
		s.level = s.height(x)
	}
	size := max(1, dense.Largest(x))

	// The Newton step in the soft directions is the way to the stationary point, if there is one.
	clear(s.newton)
	for _, i := range s.soft {
		v := s.curvature.Vectors[i]
		if slope := dot(s.g, v); slope != 0 && finite(slope) {
			addScaled(s.newton, min(max(-slope/s.curvature.Values[i], -size), size), v)
		}
	}
	gain := dot(s.g, s.newton)
	s.noise = s.roughness() + math.Abs(before-s.level)

	// A stationary point would be passed long before this many Newton steps, and the slope would grow again.
	const beyond = 32
	near := 0.0
	ahead, _ := s.look(1, s.newton)
	if behind, _ := s.look(-1, s.newton); ahead < -s.noise || behind < -s.noise {
		_, slope := s.look(beyond, s.newton)
		found.plateau = math.Abs(slope) <= math.Abs(gain)*(1+1e-6)
		near = Norm(s.newton)
		s.noise += 4 * math.Abs(gain) // The stationary point itself is lower by about gain.
	}

	r, rays := random(0), len(s.soft)
	if rays > 1 {
		rays += 12 // A function such as xyz is level along every axis.
	}
	for j := range rays {
		clear(s.ray)
		for place, i := range s.soft {
			if j >= len(s.soft) {
				addScaled(s.ray, r.normal(), s.curvature.Vectors[i])
			} else if j == place {
				copy(s.ray, s.curvature.Vectors[i])
			}
		}
		scale(s.ray, 1/Norm(s.ray), s.ray)
		from, to := max(near, 1e-9*size), max(2*beyond*near, size)
		one := s.walk(from, to)
		scale(s.ray, -1, s.ray)
		other := s.walk(from, to)
		found.rises = found.rises || one > 0 || other > 0
		found.flat = found.flat || one == 0 || other == 0
		if one+other == -1 && j < len(s.soft) { // The edge of a table.
			found.plateau = true
		}
		found.falls = found.falls || one < 0 || other < 0
	}
	return found
}

// roughness is how much f changes when x changes in its last half of digits: a bound on its rounding errors.
func (s *survey) roughness() float64 {
	r, most := random(0), 0.0
	for range 4 {
		for i, x := range s.base {
			s.at[i] = x * (1 + 1e-8*r.normal())
		}
		if change := math.Abs(s.sign*s.f.Value(s.at) - s.level); change > most {
			most = change
		}
	}
	return 4*most + 16*epsilon*math.Abs(s.level)
}

// walk goes out along s.ray and returns the sign of the first real change in f, or 0 if there is none.
// A fall counts only if the slope bears it out, which rounding in f would not.
func (s *survey) walk(from, to float64) int {
	for t := from; t <= to && finite(t); t *= 2 {
		switch rise, slope := s.look(t, s.ray); {
		case rise > s.noise && slope > 0, math.IsNaN(rise):
			return 1
		case rise < -s.noise && slope*t < rise/4:
			return -1
		case rise > s.noise && t > 8*from:
			return 1
		}
	}
	return 0
}
