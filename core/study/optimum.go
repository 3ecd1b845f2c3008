package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/descent"
)

// An Optimum is the best point known, against which progress is measured.
type Optimum struct {
	X []float64
	F float64
	// Global says that it is the one optimum of a quadratic, and not just the best that a run has found.
	Global bool
}

// Optimum returns the best point known, or nil if there is none yet.
func (s *Study) Optimum() *Optimum {
	if s.optimum != nil {
		return s.optimum
	}
	f, sign := s.Problem.Objective(), s.problem().Sign()
	if system, ok := s.Problem.(*System); ok {
		if solution := system.Solution(); solution.X != nil {
			s.optimum = &Optimum{X: solution.X, F: f.Value(solution.X), Global: solution.Unique}
			return s.optimum
		}
	} else if f.Quadratic() {
		if c := s.Curvature(s.Scene.X0); c != nil && c.Kappa() < math.Inf(1) {
			s.optimum = s.polish(make([]float64, s.Dim()))
			s.optimum.Global = true
			return s.optimum
		}
	}
	var best *descent.Outcome
	for _, run := range s.Runs {
		if !run.Done() {
			return nil
		}
		if o := run.Outcome(); o.Status == descent.Converged && !o.Plateau && (best == nil || sign*o.Value < sign*best.Value) {
			best = &o
		}
	}
	if best == nil {
		return nil
	}
	optimum := s.polish(best.Final)
	for _, run := range s.Runs {
		if sign*(run.Outcome().Value-optimum.F) < -1e-9*math.Abs(optimum.F)-1e-300 {
			return nil // A run has been lower, so this is only a local optimum.
		}
	}
	s.optimum = optimum
	return optimum
}

// polish takes Newton steps from x for as long as they shorten the gradient.
func (s *Study) polish(x []float64) *Optimum {
	f, sign := s.Problem.Objective(), s.problem().Sign()
	g := make([]float64, len(x))
	best := &Optimum{X: slices.Clone(x), F: f.Gradient(x, g)}
	for range max(2, min(40, 2000/len(x)/len(x))) {
		c, norm := s.Curvature(best.X), descent.Norm(g)
		if c == nil || norm == 0 {
			break
		}
		next := slices.Clone(best.X)
		for i, v := range c.Vectors {
			if c.Values[i] > 0 {
				floats.AddScaled(next, -sign*floats.Dot(g, v)/c.Values[i], v)
			}
		}
		value := f.Gradient(next, g)
		if !(descent.Norm(g) < norm && sign*(value-best.F) <= 1e-12*math.Abs(best.F)) {
			break
		}
		best.X, best.F = next, value
	}
	return best
}

// Extremes returns the least and greatest curvature of a quadratic problem. For
// a large system they are estimated once the runs have ended, and are unknown if the estimate does not settle.
func (s *Study) Extremes() (least, greatest float64, ok bool) {
	if !s.Problem.Objective().Quadratic() {
		return 0, 0, false
	}
	if c := s.Curvature(s.Scene.X0); c != nil {
		return c.Mu(), c.L(), true
	}
	system, ok := s.Problem.(*System)
	if !ok || !s.Done() {
		return 0, 0, false
	}
	spectrum, err := system.Spectrum("none", 1)
	greatest = system.Steepest()
	return greatest / spectrum.Seen, greatest, err == nil && spectrum.Settled
}

// Done reports whether every run has ended.
func (s *Study) Done() bool {
	return !slices.ContainsFunc(s.Runs, func(r *descent.Run) bool { return !r.Done() })
}

// Curvature returns that of the function being minimised at x, or nil if it has none there.
func (s *Study) Curvature(x []float64) *descent.Curvature {
	f := s.Problem.Objective()
	if last := &s.curvature; last.at == nil || !f.Quadratic() && !slices.Equal(x, last.at) {
		c, ok := descent.CurvatureAt(f, s.problem().Sign(), x)
		if last.at, last.Curvature = slices.Clone(x), nil; ok {
			last.Curvature = c
		}
	}
	return s.curvature.Curvature
}
