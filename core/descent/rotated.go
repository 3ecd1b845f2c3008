package descent

import "math"

// rotated turns −g by an angle: anticlockwise in the plane, and in more
// variables towards the quarter turn of its steepest coordinate and the next.
type rotated struct{ sin, cos float64 }

func newRotated(r *Rule, _ *line) direction {
	sin, cos := math.Sincos(r.Number("theta"))
	return rotated{sin, cos}
}

func (r rotated) aim(l *line) {
	g := l.here.g
	if l.steepest(); len(g) < 2 {
		return
	}
	i := min(steepestAxis(g), len(g)-2)
	across := r.sin * Norm(g) / Norm(g[i:i+2])
	scale(l.p, r.cos, l.p)
	l.p[i] += float64(across * g[i+1])
	l.p[i+1] -= float64(across * g[i])
}

func (rotated) retry(*line) bool { return false }
