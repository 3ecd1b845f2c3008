// Package descent runs gradient methods and reports honestly what happened.
//
// A [Library] reads a rule's text against the [Catalogue]. [NewRun] applies
// the [Rule] to a [Problem] and keeps its history, [Run.Step] shows one update
// with all its trials, and a [Solver] gives outcomes alone, start after start.
//
// An update is x⁺ = x + αp. A direction chooses p and a step rule chooses α,
// seeing only the line φ(α) = f(x + αp), which counts and records what they
// measure. Rules without a search are texts in the language of package
// recurrence. Inside the package f is always minimised; what is exported is in
// terms of the caller's f.
//
// Nothing here is safe for concurrent use.
package descent

// An Objective is a function to descend. Its methods keep and change no argument but their output.
type Objective interface {
	Dim() int
	// Value is NaN outside the function's domain.
	Value(x []float64) float64
	// Gradient writes ∇f(x) to g and returns f(x). It may write numbers where f has none.
	Gradient(x, g []float64) float64
	// HessVec writes the product of the Hessian at x with v to out.
	HessVec(x, v, out []float64)
	// Quadratic reports whether the Hessian is known to be the same everywhere.
	Quadratic() bool
}

// A DenseObjective can write its whole Hessian, row by row, faster than by products.
type DenseObjective interface {
	Objective
	Hessian(x, out []float64)
}

// A Problem is what a rule is applied to.
type Problem struct {
	F     Objective
	Start []float64 // Of length F.Dim().
	// A run stops when ‖∇f‖ < Tol, tested before each update, or after Iters updates.
	Tol      float64
	Iters    int
	Maximize bool
	Seed     uint64
	// Runs is how many runs share the memory for iterates, where those are very long. Zero means 1.
	Runs int
}

// Sign is 1 for a descent and −1 for an ascent: rules minimise Sign·f.
func (p Problem) Sign() float64 {
	if p.Maximize {
		return -1
	}
	return 1
}

// Evals is the bill for what a method needed. A value of f that was only
// recorded is not on it, and a finite difference is billed as values of f.
type Evals struct {
	F        int `json:"f"`
	Gradient int `json:"gradient"`
	Hessian  int `json:"hessian"` // Hessians, or products with one.
	// Passes counts the products with the matrix of a [System], and otherwise the passes over the data of a [Priced] objective.
	Passes float64 `json:"passes,omitempty"`
}

// A direction chooses p. It belongs to one run, and holds whatever it
// remembers between updates in slices from [line.keep].
type direction interface {
	// aim writes l.p for the point l.here.
	aim(l *line)
	// retry forgets the past and writes a safer l.p, after the first led nowhere.
	// It reports false if it has nothing else to offer.
	retry(l *line) bool
}

// A stepper chooses α. It keeps state as a direction does.
type stepper interface {
	// step leaves the destination in l.next and returns underway, or says why there is none.
	step(l *line) (alpha float64, why reason)
}
