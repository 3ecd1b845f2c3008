package study

import (
	"math"
	"time"

	"thalweg/core/field"
)

// A Viewport says what the plot needs.
type Viewport struct {
	Aspect float64 // Width over height; 0 where there is no plot.
	// Run and Step select the iterate through which a slice passes.
	Run, Step int
	// Hurry prefers a quick picture to a fine one, while a hand is moving something.
	Hurry bool
}

// Work is measured in primitive operations, of which a nanosecond does about one.
const (
	fullSide    = 520           // Samples along the shorter side of a finished plot. Rows of 512 would all fall in the same lines of the cache.
	atOnce      = 8_000_000     // A grid of less work than this is not worth a preview.
	sliceOfWork = 1_000_000     // Done between looks at the clock.
	mostWork    = 8_000_000_000 // A dearer grid is drawn with fewer samples.
)

// A Landscape is the problem over the view, sampled as finely as there has been time for.
type Landscape struct {
	Plane   Plane
	View    field.Rect
	Surface field.Surface
	// Relief is the picture of two variables or more, and Curve that of one.
	Relief *field.Relief
	Curve  []field.Point

	sampled Problem // Of Surface.
	aspect  float64
	side    int  // Of Relief, or 0 if that is out of date.
	moved   bool // Only the view has changed since Relief was made.
	filling int  // The side of the grid being filled, or 0.
	grid    field.Grid
	tracer  field.Tracer
}

// aim points the landscape at a problem, and forgets what that puts out of date.
func (l *Landscape) aim(p Problem, plane Plane, view field.Rect, aspect float64) {
	if p.Objective().Dim() > 1 && !ownScales(p, view) {
		view = view.Widened(aspect)
	}
	same := p == l.sampled && plane.equal(&l.Plane)
	if !same {
		l.sampled, l.Surface = p, p.Surface(plane)
	}
	if !same || view != l.View || aspect != l.aspect {
		l.moved = same && (l.side > 0 || l.moved)
		l.View, l.aspect, l.side, l.filling, l.Curve = view, aspect, 0, 0, nil
	}
	l.Plane = plane
}

// Stretch is how many times longer a unit is drawn upwards than across. It is 1 but for some fits.
func (l *Landscape) Stretch() float64 {
	if w, h := l.View.Size(); l.sampled != nil && ownScales(l.sampled, l.View) {
		return w / h / l.aspect
	}
	return 1
}

// work always leaves some picture, refines it until the deadline, and reports whether it is as fine as asked.
func (l *Landscape) work(hurry bool, deadline time.Time) bool {
	if l.sampled.Objective().Dim() == 1 {
		if l.Curve == nil {
			l.Relief, l.Curve = nil, field.Curve(l.Surface, l.View, max(200, min(1600, 4*atOnce/max(1, l.Surface.Cost()))))
		}
		return true
	}
	wanted := min(fullSide, l.sideFor(mostWork))
	if hurry {
		wanted = min(fullSide/2, l.sideFor(atOnce/2))
	}
	if l.side == 0 {
		first := wanted
		if first > l.sideFor(atOnce) {
			first = l.sideFor(atOnce / 2)
		}
		l.begin(first)
		l.grid.Fill(math.MaxInt32)
		l.finish(hurry)
	}
	for l.side < wanted && time.Now().Before(deadline) {
		if l.filling != wanted {
			l.begin(wanted)
		}
		if l.grid.Fill(sliceOfWork) {
			l.finish(hurry)
		}
	}
	return l.side >= wanted
}

// oblong is the ratio of the grid's longer side to its shorter.
func (l *Landscape) oblong() float64 { return min(2.5, max(l.aspect, 1/l.aspect)) }

// sideFor returns the shorter side of a grid that takes so much work.
func (l *Landscape) sideFor(work float64) int {
	return max(8, int(math.Sqrt(work/l.oblong()/(1+float64(l.Surface.Cost())/4))))
}

func (l *Landscape) begin(side int) {
	w, h := int(float64(side)*l.oblong()), side
	if l.aspect < 1 {
		w, h = h, w
	}
	l.filling = side
	l.grid.Reset(l.Surface, l.View, w, h)
}

func (l *Landscape) finish(hurry bool) {
	var levels []float64
	if hurry && l.moved { // Lines that stay put under the hand read as one landscape.
		levels = l.Relief.Levels
	}
	if levels == nil {
		levels = l.grid.Levels()
	}
	l.Relief, l.side, l.filling = l.tracer.Trace(&l.grid, levels), l.filling, 0
}
