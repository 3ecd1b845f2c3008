package descent

// conjugate is nonlinear conjugate gradients: p = −g + βp₋, or −g whenever that is not downhill.
// Off a quadratic the directions drift from conjugacy, so in n variables it also begins afresh every 2n updates.
type conjugate struct {
	beta     func(g, previousG, y, previousP []float64) float64
	previous *memory
	p        []float64
}

// betas are the formulas for β, which agree on a quadratic with exact steps (Nocedal and Wright, section 5.2).
var betas = map[string]func(g, previousG, y, previousP []float64) float64{
	"polak-ribiere":    func(g, g0, y, _ []float64) float64 { return max(0, dot(g, y)/dot(g0, g0)) },
	"fletcher-reeves":  func(g, g0, _, _ []float64) float64 { return dot(g, g) / dot(g0, g0) },
	"hestenes-stiefel": func(g, _, y, p0 []float64) float64 { return dot(g, y) / dot(y, p0) },
	"dai-yuan":         func(g, _, y, p0 []float64) float64 { return dot(g, g) / dot(y, p0) },
}

func newConjugate(r *Rule, l *line) direction {
	return &conjugate{betas[r.Value("beta").Word], newMemory(l), l.keep(len(l.p))}
}

func (c *conjugate) aim(l *line) {
	l.steepest()
	if l.k > 0 {
		_, y := c.previous.changes(l)
		beta := c.beta(l.here.g, c.previous.g, y, c.p)
		if l.k%(2*len(l.p)) == 0 && !l.objective.Quadratic() {
			beta = 0
			l.note("restart", 1)
		}
		addScaled(l.p, beta, c.p)
		l.note("beta", beta)
	}
	c.previous.remember(l)
	copy(c.p, l.p)
}

func (c *conjugate) retry(l *line) bool {
	changed := l.steepest()
	copy(c.p, l.p)
	return changed
}
