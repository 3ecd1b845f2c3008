package figure

import (
	"slices"

	"thalweg/core/figure/draw"
	"thalweg/core/study"
)

// A trail is a run as it is drawn, in two parts: up to the selected step, and what is still to come.
type trail struct {
	run         int
	lines, dots [2]draw.Path
	course      []draw.Point // Its first iterates that are apart on the screen.
	end         draw.Point
}

// mostDots is how many iterates of a run are marked.
const mostDots = 120

// trails draws the runs.
func (p *Plot) trails(s *Sketch) []trail {
	trails := make([]trail, len(p.Study.Runs))
	for i := range trails {
		trails[i] = p.trail(s, i)
	}
	p.paint(s, trails)
	return trails
}

// paint puts the selected run on top.
func (p *Plot) paint(s *Sketch, trails []trail) {
	order := slices.Clone(trails)
	if p.Run < len(order) {
		order = append(slices.Delete(order, p.Run, p.Run+1), trails[p.Run])
	}
	for _, part := range [2]int{1, 0} {
		for _, t := range order {
			color := s.Run(t.run).Faded(1 - 0.72*float64(part))
			s.Stroke(t.lines[part], color, 1.6, 0)
			s.Items.Shape(t.dots[part], draw.Style{Fill: color})
		}
	}
	for _, t := range order {
		s.Dot(t.run, t.end, 4.2)
		s.Labels.Reserve(draw.Square(t.end, s.Px(5)))
	}
}

// shown is the last step of a run that is drawn in full. At the start all are, so that the first view is the finished picture.
func (p *Plot) shown(run int) int {
	steps := p.Study.Runs[run].Steps()
	if p.Step > 0 {
		return min(p.Step, steps)
	}
	return steps
}

func (p *Plot) trail(s *Sketch, run int) trail {
	mostPoints := 1500 // Of a longer run, these first ones are drawn and as many again of the rest.
	if p.Moving {
		mostPoints = 200
	}
	t, box, pen, shown := trail{run: run}, s.Box(), s.Pen(), p.shown(run)
	t.end = p.iterate(s, run, shown)
	part, dots, gap := 0, 0, s.Px(7)
	var lastDot draw.Point
	for k := range study.Sampled(p.Study.Runs[run], mostPoints) {
		at := p.iterate(s, run, k)
		if part == 0 && k > shown {
			pen.To(t.end)
			t.lines[0], pen, part = pen.Path, s.Pen(), 1
			pen.To(t.end)
		}
		pen.To(at)
		if k > 0 && at.Near(lastDot, gap) {
			continue
		}
		if box.Contains(at) && dots < mostDots {
			t.dots[part] = t.dots[part].Marker(draw.Marker(run), at, s.Px(2.7))
			dots++
		}
		if box.Contains(at) && len(s.Marks) < 400*(run+1) {
			s.Marks = append(s.Marks, Mark{at, run, k})
		}
		if len(t.course) < mostDots {
			if t.course = append(t.course, at); k > 0 {
				s.Labels.Avoid(lastDot, at)
			}
		}
		lastDot = at
	}
	t.lines[part] = pen.Path
	return t
}

// nameTrails writes each run's name beside a stretch that is its own, as far as there is one.
func (p *Plot) nameTrails(s *Sketch, trails []trail) {
	for i, name := range p.Study.Labels() {
		var own, shared []draw.Spot
		course := trails[i].course
		for j := 1; j < len(course) && len(own) < 36; j += 1 + j/10 {
			from, to, ok := s.Box().Cut(course[j-1], course[j])
			if !ok {
				continue
			}
			way := from.To(to)
			middle, side := from.Plus(0.55, way), way.Unit().Turned()
			for _, spot := range [3]draw.Spot{{At: middle, Away: side}, {At: middle, Away: side.Turned().Turned()}, {At: to, Away: way.Unit()}} {
				if nearOther(trails, i, spot.At, s.Px(14)) {
					shared = append(shared, spot)
				} else {
					own = append(own, spot)
				}
			}
		}
		text := s.Text(name, LabelSize+0.5, s.Run(i))
		text.Bold, text.Halo = true, s.Paper.Faded(0.75)
		_ = s.Labels.Beside(text, s.Px(6), own...) || s.Labels.Beside(text, s.Px(8), append(shared, draw.Round(trails[i].end, draw.Point{X: 1})...)...)
	}
}

// nearOther reports whether another trail passes within a distance of a point.
func nearOther(trails []trail, own int, at draw.Point, distance float64) bool {
	around := draw.Square(at, distance)
	for i, t := range trails {
		for j := 1; i != own && j < len(t.course); j++ {
			if around.Crosses(t.course[j-1], t.course[j]) {
				return true
			}
		}
	}
	return false
}
