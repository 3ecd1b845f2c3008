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
	spots       []draw.Spot // Where its name could stand.
	end         draw.Point
}

// trails draws the runs, the selected one on top.
func (p *Plot) trails(s *Sketch) []trail {
	trails := make([]trail, len(p.Study.Runs))
	for i := range trails {
		trails[i] = p.trail(s, i)
	}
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
	return trails
}

func (p *Plot) trail(s *Sketch, run int) trail {
	const (
		mostPoints = 1500 // Of a longer run, these first ones are drawn and as many again of the rest.
		mostDots   = 120
	)
	t, box, pen := trail{run: run}, s.Box(), s.Pen()
	steps := p.Study.Runs[run].Steps()
	// At the start the whole of each run is shown, so that the first view is the finished picture.
	shown := steps
	if p.Step > 0 {
		shown = min(p.Step, steps)
	}
	t.end = p.iterate(s, run, shown)
	part, dots, gap := 0, 0, s.Px(7)
	var last, lastDot draw.Point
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
		if k > 0 && dots < mostDots/2 {
			s.Labels.Avoid(last, at)
			if from, to, ok := box.Cut(last, at); ok && len(t.spots) < 60 {
				middle, side := from.Plus(0.55, from.To(to)), from.To(to).Unit().Turned()
				t.spots = append(t.spots, draw.Spot{At: middle, Away: side}, draw.Spot{At: middle, Away: draw.Point{X: -side.X, Y: -side.Y}})
				t.spots = append(t.spots, draw.Spot{At: to, Away: from.To(to).Unit()})
			}
		}
		last, lastDot = at, at
	}
	t.lines[part] = pen.Path
	return t
}

// nameTrails writes each run's name beside a stretch that is its own, as far as there is one.
func (p *Plot) nameTrails(s *Sketch, trails []trail) {
	for i, name := range p.Study.Labels() {
		var own, shared []draw.Spot
		for _, spot := range trails[i].spots {
			if nearOther(trails, i, spot.At, s.Px(14)) {
				shared = append(shared, spot)
			} else {
				own = append(own, spot)
			}
		}
		text := s.Text(name, LabelSize+0.5, s.Run(i))
		text.Bold, text.Halo = true, s.Paper.Faded(0.75)
		_ = s.Labels.Beside(text, s.Px(6), own...) || s.Labels.Beside(text, s.Px(8), append(shared, draw.Round(trails[i].end, draw.Point{X: 1})...)...)
	}
}

// nearOther reports whether another trail passes within a distance of a point.
func nearOther(trails []trail, own int, at draw.Point, distance float64) bool {
	for i, t := range trails {
		// Spots come in threes, of which the first is on the middle of a segment and the last at its end.
		for j := 0; i != own && j+2 < len(t.spots); j += 3 {
			middle, end := t.spots[j].At, t.spots[j+2].At
			if _, _, ok := draw.Square(at, distance).Cut(middle.Plus(-0.55/0.45, middle.To(end)), end); ok {
				return true
			}
		}
	}
	return false
}
