package descent

// memory gives a rule the last change in x and in g.
type memory struct{ x, g, s, y []float64 }

func newMemory(l *line) *memory {
	n := len(l.p)
	return &memory{l.keep(n), l.keep(n), l.scratch(), l.scratch()}
}

// changes returns s and y, which mean nothing at the first update.
func (m *memory) changes(l *line) (s, y []float64) {
	subtract(m.s, l.here.x, m.x)
	subtract(m.y, l.here.g, m.g)
	return m.s, m.y
}

// remember makes the current point the one that changes are taken from.
func (m *memory) remember(l *line) {
	copy(m.x, l.here.x)
	copy(m.g, l.here.g)
}

// curved reports whether s·y shows a positive curvature that rounding cannot account for.
func curved(s, y []float64, sy float64) bool {
	return sy > epsilon*Norm(s)*Norm(y) && sy > 1/huge && sy < huge
}

// steepest writes p = −g, and reports whether that changed p.
func (l *line) steepest() (changed bool) {
	for i, g := range l.here.g {
		changed = changed || l.p[i] != -g
		l.p[i] = -g
	}
	l.scaled = false
	return changed
}
