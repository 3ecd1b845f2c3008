package descent

import "math"

// A Status is how a run ended. The values are part of the script API.
type Status string

// The statuses.
const (
	Running   Status = "running"
	Converged Status = "converged"
	Saddle    Status = "saddle"
	Maximum   Status = "maximum" // A descent stopped on a summit.
	Minimum   Status = "minimum" // An ascent stopped in a hollow.
	Diverged  Status = "diverged"
	Stalled   Status = "stalled"
	MaxSteps  Status = "max-steps"
	Undefined Status = "undefined"
)

// A reason is the precise cause behind a status, set where the run stops.
type reason uint8

const (
	underway reason = iota

	levelGround // ‖∇f‖ < tol, at a place not yet classified.
	atMinimum
	asNearAsRounding // A fit whose gradient is above tol, with nothing left to gain that floats can hold.
	onFlat           // Nothing nearby is lower, and in some direction nothing is higher.
	onPlateau        // The ground still falls, with no stationary point near.
	atSaddle
	atInflection // A saddle that second derivatives do not show.
	atMaximum

	overflow
	runaway
	unbounded
	infiniteStep

	frozen      // The updates no longer change x.
	noDecrease  // A search found no step that lowers f.
	noFlatStep  // A search found lower points, but none where the slope has eased.
	noUpdate    // The rule's formula has no value.
	noBound     // A bound rule's guarantee has no best step.
	misled      // The estimated gradient vanishes where the true one does not.
	outOfTrials // A search reached maxTrials.

	outOfSteps

	badStart
	startUndefined
	leftDomain
	aheadUndefined
	noGradient
	noEstimate
)

func (r reason) status(maximize bool) Status {
	switch r {
	case underway, levelGround:
		return Running
	case atMinimum, asNearAsRounding, onFlat, onPlateau:
		return Converged
	case atSaddle, atInflection:
		return Saddle
	case atMaximum:
		if maximize {
			return Minimum
		}
		return Maximum
	case overflow, runaway, unbounded, infiniteStep:
		return Diverged
	case frozen, noDecrease, noFlatStep, noUpdate, noBound, misled, outOfTrials:
		return Stalled
	case outOfSteps:
		return MaxSteps
	default:
		return Undefined
	}
}

// An Outcome is where a run stands.
type Outcome struct {
	Status Status
	Steps  int
	// Final is the last iterate, always finite: an update to a place where f has no value is not made.
	Final []float64
	// Value and GradientNorm are at Final. They are not finite if f or its gradient is undefined there.
	Value, GradientNorm float64
	Evals               Evals
	// Plateau marks a converged run that met the tolerance on ground that still slopes: not an optimum.
	Plateau bool
}

func (w *walker) outcome() Outcome {
	return Outcome{
		Status: w.end.status(w.problem.Maximize), Steps: w.k,
		Final: w.here.x, Value: w.sign * w.here.f, GradientNorm: w.here.norm,
		Evals: w.evals, Plateau: w.end == onPlateau,
	}
}

// A Solver gives the outcome of one rule from many starts, keeping no history and reusing its memory.
type Solver struct{ w *walker }

// NewSolver prepares to apply rule to p, whose Start is not used.
func NewSolver(rule *Rule, p Problem) Solver { return Solver{newWalker(rule, p)} }

// Begin starts afresh, and makes no update yet.
func (s Solver) Begin(start []float64) { s.w.begin(start) }

// Advance is as [Run.Advance].
func (s Solver) Advance(budget int) (done bool) {
	for s.w.work = 0; s.w.end == underway && s.w.work < max(budget, 1); {
		s.w.advance()
	}
	s.w.finish()
	return s.w.end != underway
}

// Outcome is how the run ended, or where it stands. Final is valid until the next Begin.
func (s Solver) Outcome() Outcome { return s.w.outcome() }

// Solve ends exactly as a [Run] from start does.
func (s Solver) Solve(start []float64) Outcome {
	s.Begin(start)
	s.Advance(math.MaxInt)
	return s.Outcome()
}
