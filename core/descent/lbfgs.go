package descent

// lbfgs applies the BFGS updates of the last few steps to a multiple of the
// identity, without forming a matrix (Nocedal and Wright, Algorithm 7.4).
type lbfgs struct {
	s, y, sy []float64 // The pairs and their products, in a ring.
	learnt   []float64 // One number: how many pairs have ever entered the ring.
	weights  []float64
	previous *memory
}

func newLBFGS(r *Rule, l *line) direction {
	m, n := int(r.Number("memory")), len(l.p)
	return &lbfgs{l.keep(m * n), l.keep(m * n), l.keep(m), l.keep(1), make([]float64, m), newMemory(l)}
}

// pair returns the age-th newest pair.
func (b *lbfgs) pair(age int) (s, y []float64, sy *float64) {
	i, n := (int(b.learnt[0])-1-age)%len(b.sy), len(b.s)/len(b.sy)
	return b.s[i*n:][:n], b.y[i*n:][:n], &b.sy[i]
}

func (b *lbfgs) aim(l *line) {
	if newS, newY, product, ok := b.previous.secant(l); ok {
		b.learnt[0]++
		s, y, sy := b.pair(0)
		copy(s, newS)
		copy(y, newY)
		*sy = product
	}
	b.previous.remember(l)

	l.steepest()
	pairs := min(int(b.learnt[0]), len(b.sy))
	if l.note("pairs", float64(pairs)); pairs == 0 {
		return
	}
	for age := range pairs {
		s, y, sy := b.pair(age)
		b.weights[age] = dot(s, l.p) / *sy
		addScaled(l.p, -b.weights[age], y)
	}
	_, y, sy := b.pair(0)
	scale(l.p, *sy/dot(y, y), l.p)
	for age := pairs - 1; age >= 0; age-- {
		s, y, sy := b.pair(age)
		addScaled(l.p, b.weights[age] - dot(y, l.p) / *sy, s)
	}
	l.scaled = true
	l.work += pairs
}

func (b *lbfgs) retry(l *line) bool {
	b.learnt[0] = 0
	return l.steepest()
}
