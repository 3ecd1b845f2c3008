package descent

import "math"

// secant returns the pair s, y and the product s·y from which a quasi-Newton direction
// learns, and whether they show a curvature to learn from.
//
// The plain y gives the mean curvature over the last step. Where a search has paid for f at both
// ends, y is scaled to the curvature at the new point of the cubic through them (Biggs, 1971),
// by a factor of two at most. On a quadratic the two are the same.
func (m *memory) secant(l *line) (s, y []float64, sy float64, ok bool) {
	s, y = m.changes(l)
	if sy = dot(s, y); l.k == 0 || !curved(s, y, sy) {
		return s, y, sy, false
	}
	if l.here.paid && l.estimate == nil && !l.objective.Quadratic() && math.Abs(l.lastRise) > 1e6*epsilon*math.Abs(l.here.f) {
		factor := max(0.5, min(6*(dot(s, l.here.g)-l.lastRise)/sy-2, 2))
		scale(y, factor, y)
		sy *= factor
	}
	return s, y, sy, true
}
