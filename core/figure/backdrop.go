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
	t := thinner{origin: draw.Point{X: box.Left, Y: box.Top}, cell: draw.Point{X: box.Width() / float64(r.W-1), Y: box.Height() / float64(r.H-1)}}
	t.path = make(draw.Path, 0, 1<<15)
	b.places = make([][]draw.Text, len(r.Levels))
	for _, line := range r.Lines {
		t.add(line.Points)
		if line.Level%3 == 1 && len(b.places[line.Level]) < 12 {
			b.places[line.Level] = append(b.places[line.Level], t.places(s, line.Points, levelText(r.Levels[line.Level]))...)
		}
	}
	// A line no wider than a device pixel is far quicker to stroke.
	b.lines.Shape(t.path, draw.Style{Stroke: s.Contour, Width: s.Px(0.8)})
}

// levelText writes a level with all its digits, which are few.
func levelText(level float64) string {
	digits := 3
	for digits < 17 && numeral.Round(level, digits) != level {
		digits++
	}
	return numeral.Digits(level, digits)
}

// A thinner turns lines of a grid into a path, with only as many points as their bends need.
type thinner struct {
	origin, cell draw.Point
	path         draw.Path
}

func (t *thinner) at(p field.Point) draw.Point {
	return draw.Point{X: t.origin.X + p.X*t.cell.X, Y: t.origin.Y + p.Y*t.cell.Y}
}

func (t *thinner) add(points []field.Point) {
	const longest = 16 // Points that one segment may stand for.
	t.path = t.path.Move(t.at(points[0]))
	for i := 0; i+1 < len(points); i += longest {
		t.span(points[i:min(i+longest+1, len(points))])
	}
}

func (t *thinner) span(points []field.Point) {
	const tolerance = 0.1 // Pixels.
	last := len(points) - 1
	a, b := t.at(points[0]), t.at(points[last])
	if last > 1 {
		chord, aside := a.To(b), a.To(t.at(points[last/2]))
		if area := chord.X*aside.Y - chord.Y*aside.X; area*area >= tolerance*tolerance*(chord.X*chord.X+chord.Y*chord.Y) {
			t.span(points[:last/2+1])
			t.span(points[last/2:])
			return
		}
	}
	t.path = t.path.Line(b)
}

// places returns a few straight stretches of a line, as a text lying along each.
func (t *thinner) places(s *Sketch, points []field.Point, text string) (places []draw.Text) {
	label := s.Text(text, 10, s.Soft)
	reach := 2 + int(label.Width()/2/min(t.cell.X, t.cell.Y))
	if len(points) < 6*reach {
		return nil
	}
	for _, part := range [...]float64{0.4, 0.65, 0.2, 0.85} {
		i := reach + int(part*float64(len(points)-2*reach))
		a, m, b := t.at(points[i-reach]), t.at(points[i]), t.at(points[i+reach])
		if before, after := a.To(m).Unit(), m.To(b).Unit(); before.X*after.X+before.Y*after.Y > 0.97 {
			label.At, label.Anchor, label.Angle = m, draw.Middle, math.Atan((b.Y-a.Y)/(b.X-a.X))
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
