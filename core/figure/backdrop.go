package figure

import (
	"math"
	"slices"

	"thalweg/core/field"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/say"
)

// A Backdrop is the part of a plot that moving the start leaves alone. Its zero value is ready to be kept.
type Backdrop struct {
	of             backdropKey
	layer          *draw.Layer
	lines, axes    draw.List
	xTitle, yTitle string
	// places are where each level's value could be written, best first.
	places  [][]draw.Text
	terrain *terrain
}

type backdropKey struct {
	frame          Frame
	view           field.Rect
	relief         *field.Relief
	curve          *field.Point
	language, goal string
	hidden, arrows bool
}

func (p *Plot) backdrop(s *Sketch) *Backdrop {
	st := p.Study
	key := backdropKey{s.Frame, st.View, st.Relief, nil, say.Language(), st.Scene.Goal, p.Hidden, slices.Contains(st.Scene.Layers, "field")}
	if len(st.Curve) > 0 {
		key.curve = &st.Curve[0]
	}
	b := p.Kept
	if b.layer != nil && b.of == key {
		return b
	}
	*b = Backdrop{of: key}
	var ground draw.List
	switch {
	case p.Hidden:
	case st.Relief != nil:
		ground = bands(s, st.Relief)
		b.contours(s, st.Relief)
		if key.arrows {
			b.lines.Add(p.arrows(s)...)
		}
	default:
		b.lines = curve(s, st.Curve)
	}
	x, y := p.axisNames()
	var xTicks, yTicks []draw.Tick
	spacing := s.Px(min(90, max(50, s.Width/8))) // The same on both axes, which are to one scale.
	xTicks, b.xTitle = s.X.Ticks(spacing, x)
	yTicks, b.yTitle = s.Y.Ticks(spacing, y)
	s.tickLabels(xTicks, yTicks)
	s.frame.Shape(draw.Path{}.Box(s.Box().Grown(0.5)), draw.Style{Stroke: s.Soft.Faded(0.5), Width: 1})
	b.axes, s.frame = s.frame, nil
	b.layer = &draw.Layer{Items: append([]draw.Item{draw.Clip{Box: s.Box(), Items: append(ground, b.lines...)}}, b.axes...)}
	return b
}

func (p *Plot) axisNames() (x, y string) {
	switch problem, axes := p.Study.Problem, p.Study.Plane.Axes; {
	case p.Study.Dim() == 1:
		return problem.Name(0), "f"
	case axes[0] >= 0:
		return problem.Name(axes[0]), problem.Name(axes[1])
	}
	return say.T("first principal direction"), say.T("second principal direction")
}

// bands fills the ground between levels. Where f has no value the fill is clear, and a hatch shows through.
func bands(s *Sketch, r *field.Relief) (items draw.List) {
	box := s.Box()
	if r.Gaps > 0 {
		items.Shape(hatch(box, s.Px(9)), draw.Style{Stroke: s.Soft.Faded(0.45), Width: 1})
	}
	// The outer samples are on the edges, so their pixels reach half a cell beyond.
	dx, dy := box.Width()/float64(r.W-1)/2, box.Height()/float64(r.H-1)/2
	raster := &draw.Raster{Box: draw.Box{Left: box.Left - dx, Top: box.Top - dy, Right: box.Right + dx, Bottom: box.Bottom + dy}, W: r.W, H: r.H, Pixels: r.Bands}
	// Between small cells of nearly one colour, under a level line, smoothing would cost time and show nothing.
	raster.Blocky = r.Gaps == 0 && !r.Rough && len(r.Levels) > field.LevelCount/2 && max(dx, dy) < 0.8
	for band := range len(r.Levels) + 1 {
		raster.Palette[band] = s.Low.Mix(s.High, (float64(band)+0.5)/float64(len(r.Levels)+1))
	}
	items.Add(raster)
	return items
}

func hatch(box draw.Box, gap float64) (lines draw.Path) {
	for x := box.Left - box.Height(); x < box.Right; x += gap {
		lines = lines.Segment(draw.Point{X: x, Y: box.Bottom}, draw.Point{X: x + box.Height(), Y: box.Top})
	}
	return lines
}

func (b *Backdrop) contours(s *Sketch, r *field.Relief) {
	box := s.Box()
	cellW, cellH := box.Width()/float64(r.W-1), box.Height()/float64(r.H-1)
	path := make(draw.Path, 0, 1<<16)
	var points []draw.Point
	b.places = make([][]draw.Text, len(r.Levels))
	for _, line := range r.Lines {
		points = points[:0]
		for _, p := range line.Points {
			points = append(points, draw.Point{X: box.Left + p.X*cellW, Y: box.Top + p.Y*cellH})
		}
		path = path.Move(points[0])
		for _, p := range points[1:] {
			path = path.Line(p)
		}
		if places := &b.places[line.Level]; line.Level%3 == 1 && len(*places) < 12 {
			*places = append(*places, straights(points, s.Text(levelText(r.Levels[line.Level]), 10, s.Soft))...)
		}
	}
	// A line no wider than a device pixel is far quicker to stroke.
	b.lines.Shape(path, draw.Style{Stroke: s.Contour, Width: s.Px(0.8)})
}

// levelText writes a level with all its digits, which are few.
func levelText(level float64) string {
	digits := 3
	for digits < 17 && numeral.Round(level, digits) != level {
		digits++
	}
	return numeral.Digits(level, digits)
}

// straights returns a label laid along a few straight stretches of a line.
func straights(points []draw.Point, label draw.Text) (places []draw.Text) {
	width := label.Width()
	for _, part := range [...]float64{0.4, 0.65, 0.2, 0.85} {
		first := int(part * float64(len(points)))
		last := first
		for last < len(points) && points[last].Near(points[first], width) {
			last++
		}
		if last == len(points) {
			continue
		}
		a, way := points[first], points[first].To(points[last])
		if start, along := a.To(points[first+1]).Unit(), way.Unit(); start.X*along.X+start.Y*along.Y > 0.985 {
			label.At, label.Anchor, label.Angle = a.Plus(0.5, way), draw.Middle, math.Atan(way.Y/way.X)
			places = append(places, label)
		}
	}
	return places
}

// nameLevels writes the values of some levels where nothing else is.
func (b *Backdrop) nameLevels(s *Sketch) {
	for level, places := range b.places {
		for _, t := range places {
			if room := t.Box().Grown(s.Px(5)); s.Labels.Free(room) && s.Labels.Clear(room) {
				t.Halo = s.Low.Mix(s.High, float64(level+1)/float64(len(b.places)+1))
				s.Labels.Put(t)
				s.Labels.Reserve(room.Grown(s.Px(10)))
				break
			}
		}
	}
}

func defined(p field.Point) bool { return p.Y == p.Y }

// curve draws a function of one variable, with the stretches where it has no value hatched.
func curve(s *Sketch, points []field.Point) (items draw.List) {
	box, pen := s.Box(), s.Pen()
	var fill draw.Path
	for i := 0; i < len(points); {
		end := i + 1
		for end < len(points) && defined(points[end]) == defined(points[i]) {
			end++
		}
		stretch := points[i:end]
		left, right := s.X.At(stretch[0].X), s.X.At(stretch[len(stretch)-1].X)
		if i = end; !defined(stretch[0]) {
			if pen.Lift(); right > left {
				gap := draw.Box{Left: left, Top: box.Top, Right: right, Bottom: box.Bottom}
				items.Add(draw.Clip{Box: gap, Items: []draw.Item{draw.Shape{Path: hatch(gap, s.Px(9)), Style: draw.Style{Stroke: s.Soft.Faded(0.45), Width: 1}}}})
			}
			continue
		}
		fill = fill.Move(draw.Point{X: left, Y: box.Bottom})
		for _, p := range stretch {
			at := s.At(p.X, p.Y)
			pen.To(at)
			fill = fill.Line(draw.Point{X: at.X, Y: max(box.Top, min(at.Y, box.Bottom))})
		}
		fill = append(fill.Line(draw.Point{X: right, Y: box.Bottom}), 'Z')
	}
	items.Shape(fill, draw.Style{Fill: s.Low.Mix(s.High, 0.6)})
	items.Shape(pen.Path, draw.Style{Stroke: s.Soft, Width: s.Px(1.8)})
	return items
}
