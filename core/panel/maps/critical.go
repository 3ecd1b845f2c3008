package maps

import (
	"slices"

	"thalweg/core/atlas"
	"thalweg/core/descent"
	"thalweg/core/field"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/study"
)

// mostNamed is the number of critical points up to which each is named. Of more, one of each kind is.
const mostNamed = 12

var criticalNames = map[descent.Status]string{
	descent.Minimum: say.Later("minimum"), descent.Saddle: say.Later("saddle"), descent.Maximum: say.Later("maximum"),
}

// markCritical marks the minima, saddles and maxima in view. On a map of basins, those that runs reach have their letters.
func markCritical(c *panel.Context, starts *startMap) {
	st := c.Study
	type place struct {
		study.Problem
		field.Rect
	}
	// What was found stays marked while the view moves and the next search is under way.
	found := panel.Memo(c, "maps.critical", st.Problem, func() *[]atlas.Critical { return new([]atlas.Critical) })
	census := panel.Memo(c, "maps.census", place{st.Problem, st.View}, func() *atlas.Census {
		return atlas.NewCensus(st.Problem.Objective(), st.View, st.Problem.Cost())
	})
	if !c.Hurry || *found == nil {
		if census.Advance(c.Deadline) {
			*found = census.Points
		} else {
			c.Later()
		}
	}
	c.Plot.Extras = append(c.Plot.Extras, func(s *figure.Sketch) {
		if !c.Plot.Hidden {
			drawCritical(s, st, *found, starts)
		}
	})
}

func drawCritical(s *figure.Sketch, st *study.Study, points []atlas.Critical, starts *startMap) {
	place := func(x []float64) draw.Point {
		if len(x) == 1 {
			return s.At(x[0], st.Problem.Objective().Value(x))
		}
		return s.At(x[0], x[1])
	}
	points = slices.DeleteFunc(slices.Clone(points), func(p atlas.Critical) bool { return !s.Box().Contains(place(p.X)) })
	size := s.Px(4.5)
	if len(points) > 4*mostNamed {
		size = s.Px(2.8)
	}
	var filled, hollow, crosses draw.Path
	for _, p := range points {
		switch at := place(p.X); p.Kind {
		case descent.Minimum:
			filled = filled.Circle(at, size*0.9)
		case descent.Maximum:
			hollow = hollow.Circle(at, size*0.9)
		default:
			for _, way := range []draw.Point{{X: 0.8, Y: 0.8}, {X: 0.8, Y: -0.8}} {
				crosses = crosses.Segment(at.Plus(-size, way), at.Plus(size, way))
			}
		}
		if len(points) <= 4*mostNamed {
			s.Labels.Reserve(draw.Square(place(p.X), size*0.8))
		}
	}
	s.Items.Shape(filled, draw.Style{Fill: s.Ink, Stroke: s.Paper, Width: s.Px(1.2)})
	s.Items.Shape(hollow, draw.Style{Fill: s.Paper, Stroke: s.Ink, Width: s.Px(1.5)})
	s.Stroke(crosses, s.Paper, 3.8, 0)
	s.Stroke(crosses, s.Ink, 1.6, 0)

	named := map[descent.Status]bool{}
	for _, p := range points {
		name := ""
		if len(points) <= mostNamed || !named[p.Kind] {
			name = say.T(criticalNames[p.Kind])
		}
		if starts != nil && starts.name == basins && len(points) <= 4*mostNamed {
			if number := starts.minima.Find(p.X); number > 0 && name != "" {
				name += " " + letter(number)
			} else if number > 0 {
				name = letter(number)
			}
		}
		if name != "" && s.Label(name, s.Ink, draw.Round(place(p.X), draw.Point{Y: 1})...) {
			named[p.Kind] = true
		}
	}
}
