package study

import (
	"slices"
	"time"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/scene"
)

// A Result is how one run went.
type Result struct {
	Rule    string
	Message string
	descent.Outcome
	// Iterates holds the coordinates of each iterate in turn, from the start. It is nil if the run was too large to keep them all.
	Iterates []float64
	Alphas   []float64
}

// Results returns those of the runs as they stand. They share memory with the runs.
func (s *Study) Results() []Result {
	results := make([]Result, len(s.Runs))
	for i, run := range s.Runs {
		results[i] = Result{Rule: run.Rule().Text, Message: run.Message(), Outcome: run.Outcome(), Alphas: run.Alphas()}
		if path, stride := run.Path(); stride == 1 {
			results[i].Iterates = path
		}
	}
	return results
}

// Solve runs a scene to its end. Its kernels run on host, which may be nil.
func Solve(host kernel.Host, sc scene.Scene) ([]Result, error) {
	s := New(host)
	if err := s.Set(sc); err != nil {
		return nil, err
	}
	for !s.Advance(time.Now().Add(time.Hour)) {
	}
	return s.Results(), nil
}

// Derivatives are a function's value, gradient and Hessian at a point.
type Derivatives struct {
	Value    float64
	Gradient []float64
	Hessian  [][]float64
}

// Evaluate reads a formula and differentiates it at a point, with its parameters at 1.
func Evaluate(formula string, at []float64) (Derivatives, error) {
	parsed, err := expr.Parse(formula)
	if err != nil {
		return Derivatives{}, err
	}
	if len(at) == 0 {
		return Derivatives{}, scene.Errorf("at", "the point needs at least one coordinate")
	}
	n, err := dimension(parsed, at, "at")
	if err != nil {
		return Derivatives{}, err
	}
	f := kernel.NewPlainFunction(parsed, n)
	d := Derivatives{Gradient: make([]float64, n)}
	d.Value = f.Gradient(at, d.Gradient)
	hessian := make([]float64, n*n)
	f.Hessian(at, hessian)
	d.Hessian = slices.Collect(slices.Chunk(hessian, n))
	return d, nil
}
