package descent

import (
	"thalweg/core/numeral"
	"thalweg/core/say"
)

// A need is a kind of objective that a rule or a setting is only for.
type need uint8

const (
	needsSystem need = iota + 1
	needsRows
	needsFit
	needsSignal
	needsFewUnknowns
)

// maxSquare is the most unknowns for which a rule may keep a square matrix, or evaluate f once for each.
const maxSquare = 1000

func (n need) metBy(f Objective) bool {
	_, system := f.(System)
	_, rows := f.(Sampled)
	_, fit := f.(Fit)
	switch n {
	case needsSystem:
		return system
	case needsRows:
		return rows
	case needsFit:
		return fit
	case needsSignal:
		return system && rows
	case needsFewUnknowns:
		return f == nil || f.Dim() <= maxSquare
	}
	return true
}

// refusal says why a name cannot be used where the need is not met.
func (n need) refusal(name string) string {
	switch n {
	case needsSystem:
		return say.F("%s is only for a linear system", name)
	case needsSignal:
		return say.F("%s is only for the Wiener filter", name)
	case needsFewUnknowns:
		return say.F("%s is too costly past the limit of %s unknowns", name, numeral.Count(maxSquare))
	}
	return say.F("%s is only for fitting data", name)
}

// Suits reports whether the entry can be used on an objective. Nil stands for any formula.
func (e *Entry) Suits(f Objective) bool { return e.only.metBy(f) }

// Suits reports whether the setting means anything on an objective. Nil stands for any formula.
func (s *Setting) Suits(f Objective) bool { return s.only.metBy(f) }

// DefaultFor is the setting's default on an objective, as it would be typed.
func (s *Setting) DefaultFor(f Objective) string {
	if _, ok := f.(System); ok && s.onSystem != "" {
		return s.onSystem
	}
	return s.Default
}

// checkProblem refuses settings that cannot be carried out on the rule's objective.
func (r *Rule) checkProblem() error {
	const mostRemembered = 3_000_000
	if r.Is("lbfgs") && r.on != nil && r.Number("memory")*float64(r.on.Dim()) > mostRemembered {
		return say.Errorf("with so many unknowns, the limit on memory is %d", mostRemembered/r.on.Dim())
	}
	system, ok := r.on.(System)
	if !ok {
		return r.checkDecay()
	}
	precond, omega := r.Preconditioner()
	if !r.Strides() && (precond != "none" || r.Value("residual").Given) {
		return say.Errorf("precond and residual need exact steps and the exact gradient")
	}
	if _, err := system.Precondition(precond, omega); err != nil {
		return err
	}
	return r.checkDecay()
}
