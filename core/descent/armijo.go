package descent

// armijo backtracks from alpha0 until φ(α) ≤ φ(0) + c₁αφ′(0) (Nocedal and Wright, Algorithm 3.1).
type armijo struct {
	Conditions
	alpha0, shrink float64
}

func newArmijo(r *Rule, _ *walker) stepper {
	conditions, _ := r.Conditions()
	return &armijo{conditions, r.Number("alpha0"), r.Number("shrink")}
}

func (a *armijo) step(l *line) (float64, reason) { return a.backtrack(l, a.alpha0, l.here.f) }

// backtrack shrinks alpha until φ(α) is enough below level.
func (a *armijo) backtrack(l *line, alpha, level float64) (float64, reason) {
	for hi := alpha; l.canTry(alpha); hi, alpha = alpha, alpha*a.shrink {
		if l.decreases(&a.Conditions, level, alpha, hi) {
			return alpha, underway
		}
	}
	switch l.tried {
	case 0:
		return 0, frozen
	case maxTrials:
		return 0, outOfTrials
	}
	return 0, noDecrease
}
