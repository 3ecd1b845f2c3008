package inspect

import (
	"thalweg/core/descent"
	"thalweg/core/say"
)

var statusNames = map[descent.Status]string{
	descent.Running:   say.Later("running"),
	descent.Converged: say.Later("converged"),
	descent.Saddle:    say.Later("at a saddle"),
	descent.Maximum:   say.Later("at a maximum"),
	descent.Minimum:   say.Later("at a minimum"),
	descent.Diverged:  say.Later("diverged"),
	descent.Stalled:   say.Later("stalled"),
	descent.MaxSteps:  say.Later("out of steps"),
	descent.Undefined: say.Later("undefined"),
}

// StatusName says in a word or three how a run ended.
func StatusName(s descent.Status) string { return say.T(statusNames[s]) }

// Evaluations is a bill as one number, in which a value, a gradient and a Hessian count one each.
func Evaluations(e descent.Evals) int { return e.F + e.Gradient + e.Hessian }
