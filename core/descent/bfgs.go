package descent

// bfgs takes p = −Bg, where B learns the inverse Hessian from each change in the
// gradient (Nocedal and Wright, Algorithm 6.1). An update that shows no positive curvature teaches it nothing.
type bfgs struct {
	inverse  []float64 // B, row by row. All zero until there is something to learn from.
	by       []float64
	previous *memory
}

func newBFGS(_ *Rule, l *line) direction {
	n := len(l.p)
	return &bfgs{l.keep(n * n), l.scratch(), newMemory(l)}
}

func (b *bfgs) aim(l *line) {
	if s, y, sy, ok := b.previous.secant(l); ok {
		b.learn(s, y, sy)
	}
	b.previous.remember(l)
	if l.steepest(); b.inverse[0] != 0 {
		b.times(l.p, l.here.g)
		scale(l.p, -1, l.p)
		l.scaled = true
	}
	l.work += len(b.inverse) / 16
}

// learn sets B to (I − ρsyᵀ)B(I − ρysᵀ) + ρssᵀ, with ρ = 1/s·y.
func (b *bfgs) learn(s, y []float64, sy float64) {
	n := len(s)
	if b.inverse[0] == 0 {
		for i := range n {
			b.inverse[i*n+i] = sy / dot(y, y)
		}
	}
	b.times(b.by, y)
	along := (1 + dot(y, b.by)/sy) / sy
	for i := range n {
		row := b.inverse[i*n:][:n]
		addScaled(row, float64(along*s[i])-b.by[i]/sy, s)
		addScaled(row, -s[i]/sy, b.by)
	}
}

// times writes Bv to out.
func (b *bfgs) times(out, v []float64) {
	for i := range out {
		out[i] = dot(b.inverse[i*len(v):][:len(v)], v)
	}
}

func (b *bfgs) retry(l *line) bool {
	clear(b.inverse)
	return l.steepest()
}
