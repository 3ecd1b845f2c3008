package descent

import "math"

// coordinate follows the slope along one axis: each in turn, passing over level ones, or else the steepest.
type coordinate struct {
	greedy bool
	turn   []float64 // One number: the axis to look at next.
}

func newCoordinate(r *Rule, l *line) direction {
	return &coordinate{r.Value("order").Word == "greedy", l.keep(1)}
}

func (c *coordinate) aim(l *line) {
	g, axis := l.here.g, steepestAxis(l.here.g)
	if !c.greedy {
		level := epsilon * math.Abs(g[axis])
		for axis = int(c.turn[0]); math.Abs(g[axis]) <= level && level > 0; {
			axis = (axis + 1) % len(g)
		}
	}
	c.follow(l, axis)
}

func (c *coordinate) follow(l *line, axis int) {
	clear(l.p)
	l.p[axis], c.turn[0] = -l.here.g[axis], float64((axis+1)%len(l.p))
	l.note("axis", float64(axis))
}

func (c *coordinate) retry(l *line) bool {
	axis := steepestAxis(l.here.g)
	changed := l.p[axis] == 0
	c.follow(l, axis)
	return changed
}

func steepestAxis(g []float64) int {
	axis := 0
	for i, slope := range g {
		if math.Abs(slope) > math.Abs(g[axis]) {
			axis = i
		}
	}
	return axis
}
