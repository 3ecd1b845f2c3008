package figure

import (
	"math"
	"slices"

	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/study"
)

// A Plot says what the main figure shows. Panels add to it before it is drawn.
type Plot struct {
	Study *study.Study
	// Run and Step are the selected iterate.
	Run, Step int
	// Hover is the iterate under the pointer, in this figure or another.
	Hover *Mark
	// Ground, if set, is drawn in place of the landscape's filled bands, under its level lines.
	Ground func(*Sketch)
	// Hidden leaves out the landscape, the runs, the start and the selected step: only the axes, Ground and Extras are drawn.
	Hidden bool
	// Extras are drawn over the runs. Their points come from Sketch.At and the study's Plane.
	Extras []func(*Sketch)
	// Kept, if set, holds the landscape's picture from one drawing to the next.
	Kept *Backdrop
}

func plotBox(f Frame) draw.Box {
	left := math.Round(f.Px(46))
	return draw.Box{Left: left, Top: 6, Right: max(left+20, math.Floor(f.Width)-6), Bottom: max(26, math.Floor(f.Height-f.Px(22)))}
}

// Aspect is the ratio of width to height inside the axes of a plot, for [study.Viewport].
func Aspect(f Frame) float64 {
	box := plotBox(f)
	return box.Width() / box.Height()
}

// Draw draws the study as it was last looked at.
func (p Plot) Draw(f Frame) *Picture {
	view, box := p.Study.View, plotBox(f)
	s := &Sketch{Frame: f, Theme: f.Colors(), Axes: draw.NewAxes(box, view.XMin, view.XMax, view.YMin, view.YMax)}
	s.Labels.Within = box.Grown(-3)
	backdrop := p.backdrop(s)
	p.titles(s, backdrop)
	if p.Ground != nil {
		p.Ground(s)
		s.Items.Add(backdrop.lines...)
		s.frame = backdrop.axes
	} else {
		s.under.Add(backdrop.layer)
	}
	if p.Hidden {
		p.extras(s)
		return s.Picture()
	}
	if slices.Contains(p.Study.Scene.Layers, "flow") {
		p.flow(s)
	}
	start := p.place(s, p.Study.Scene.X0)
	s.Labels.Reserve(draw.Square(start, s.Px(15)))
	trails := p.trails(s)
	p.hover(s)
	selected := p.selection(s)
	p.extras(s)
	handle := p.start(s, start)
	p.nameTrails(s, trails)
	backdrop.nameLevels(s)
	picture := s.Picture()
	picture.Handle, picture.Selected = handle, selected
	return picture
}

func (p *Plot) extras(s *Sketch) {
	for _, extra := range p.Extras {
		extra(s)
	}
}

// titles names the axes inside their corners, where a long title costs no room, and adds the note.
func (p *Plot) titles(s *Sketch, b *Backdrop) {
	box := s.Box()
	put := func(text string, at draw.Point, anchor draw.Anchor, italic bool) {
		t := s.Text(text, LabelSize, s.Ink)
		if italic {
			t.Size, t.Math = s.Px(17), true
		}
		t.At, t.Anchor, t.Halo = at, anchor, s.Paper.Faded(0.7)
		t.Size *= min(1, (box.Width()-20)/t.Width())
		s.Labels.Reserve(t.Box())
		s.Labels.Items.Add(t)
	}
	short := func(title string) bool { return len([]rune(title)) <= 3 }
	put(b.xTitle, draw.Point{X: box.Right - s.Px(9), Y: box.Bottom - s.Px(13)}, draw.End, short(b.xTitle))
	put(b.yTitle, draw.Point{X: box.Left + s.Px(9), Y: box.Top + s.Px(13)}, draw.Start, short(b.yTitle))
	if note := p.Note(); note != "" {
		put(note, draw.Point{X: box.Left + s.Px(9), Y: box.Bottom - s.Px(32)}, draw.Start, false)
	}
	s.Labels.Reserve(draw.Box{Left: box.Right - 48, Top: box.Top, Right: box.Right, Bottom: box.Top + 124}) // The page's zoom buttons.
}

// Note says what a reader could not tell from the picture, if there is anything.
func (p *Plot) Note() string {
	st, relief := p.Study, p.Study.Relief
	switch {
	case p.Hidden:
		return ""
	case relief == nil:
		if !slices.ContainsFunc(st.Curve, defined) {
			return say.T("The function is undefined everywhere in this view.")
		}
		return ""
	case relief.Gaps == len(relief.Bands):
		return say.T("The function is undefined everywhere in this view.")
	case st.Dim() > 2 && p.Run < len(st.Runs):
		return say.F("A slice through iterate %s, in %s dimensions; the paths are projected on it.",
			numeral.Count(min(p.Step, st.Runs[p.Run].Steps())), numeral.Count(st.Dim()))
	case st.Dim() > 2:
		return say.F("A slice through the start, in %s dimensions.", numeral.Count(st.Dim()))
	case len(relief.Levels) == 0 && relief.Gaps == 0:
		return say.F("The function is constant in this view: f = %s.", numeral.Digits(relief.Value, 6))
	case relief.Rough:
		return say.T("The function changes too fast for level lines here: zoom in.")
	case relief.Gaps > len(relief.Bands)/500:
		return say.T("The function is undefined in the hatched region.")
	}
	return ""
}

// place returns where a point is drawn. For one variable that is on the curve.
func (p *Plot) place(s *Sketch, x []float64) draw.Point {
	if len(x) > 1 {
		return s.At(p.Study.Plane.Project(x))
	}
	if f := p.Study.Problem.Objective().Value(x); f-f == 0 {
		return s.At(x[0], f)
	}
	return draw.Point{X: s.X.At(x[0]), Y: s.Box().Centre().Y}
}

// iterate returns where iterate k of a run is drawn.
func (p *Plot) iterate(s *Sketch, run, k int) draw.Point {
	r := p.Study.Runs[run]
	x := r.Iterate(k)
	if len(x) == 1 {
		return s.At(x[0], r.Values()[k])
	}
	return s.At(p.Study.Plane.Project(x))
}
