package figure

import (
	"math"
	"slices"
	"strings"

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
	// Orbit, if set, shows the landscape as a surface from there. Flat says that the reader asked for that and cannot have it.
	Orbit *Orbit
	Flat  bool
	// Moving says that a hand is changing the scene. Long runs are then drawn through fewer iterates,
	// and the values of the levels, which would jump about, are left out.
	Moving bool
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
	if p.Kept == nil {
		p.Kept = &Backdrop{}
	}
	if p.Orbit != nil {
		return p.solid(s)
	}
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
	if !p.Moving {
		backdrop.nameLevels(s)
	}
	picture := s.Picture()
	picture.Handle, picture.Selected = handle, selected
	return picture
}

func (p *Plot) extras(s *Sketch) {
	for _, extra := range p.Extras {
		extra(s)
	}
}

// titles names the axes inside their corners, where a long title costs no room.
func (p *Plot) titles(s *Sketch, b *Backdrop) {
	box := s.Box()
	s.corner(axisTitle(s, b.xTitle), draw.Point{X: box.Right - s.Px(9), Y: box.Bottom - s.Px(13)}, draw.End)
	s.corner(axisTitle(s, b.yTitle), draw.Point{X: box.Left + s.Px(9), Y: box.Top + s.Px(13)}, draw.Start)
	p.note(s)
}

var subscripts = strings.NewReplacer("0", "₀", "1", "₁", "2", "₂", "3", "₃", "4", "₄", "5", "₅", "6", "₆", "7", "₇", "8", "₈", "9", "₉")

func axisTitle(s *Sketch, title string) draw.Text {
	if stem := strings.TrimRight(title, "0123456789"); len([]rune(stem)) == 1 {
		t := s.Text(stem+subscripts.Replace(title[len(stem):]), 17, s.Ink)
		t.Math = true
		return t
	}
	return s.Text(title, LabelSize, s.Ink)
}

// corner writes a text that no other label may cover.
func (s *Sketch) corner(t draw.Text, at draw.Point, anchor draw.Anchor) {
	t.At, t.Anchor, t.Halo = at, anchor, s.Paper.Faded(0.7)
	s.Labels.Reserve(t.Box())
	s.Labels.Items.Add(t)
}

// note writes the plot's note at its foot, on as many lines as that takes, and keeps room for the page's buttons.
func (p *Plot) note(s *Sketch) {
	box := s.Box()
	var lines []draw.Text
	for word := range strings.SplitSeq(p.Note(), " ") {
		if n := len(lines) - 1; n >= 0 && s.Text(lines[n].String+" "+word, LabelSize, 0).Width() < box.Width()-s.Px(40) {
			lines[n].String += " " + word
		} else if word != "" {
			lines = append(lines, s.Text(word, LabelSize, s.Ink))
		}
	}
	for i, t := range lines {
		s.corner(t, draw.Point{X: box.Left + s.Px(9), Y: box.Bottom - s.Px(16*float64(len(lines)-i))}, draw.Start)
	}
	s.Labels.Reserve(draw.Box{Left: box.Right - s.Px(46), Top: box.Top, Right: box.Right, Bottom: box.Top + s.Px(135)})
}

// Note says what a reader could not tell from the picture, if there is anything.
func (p *Plot) Note() string {
	st, relief := p.Study, p.Study.Relief
	switch {
	case p.Hidden:
		return ""
	case p.Flat:
		return say.T("The 3-D view needs WebGL, which this browser does not offer.")
	case relief == nil:
		if !slices.ContainsFunc(st.Curve, defined) {
			return say.T("The function is undefined everywhere in this view.")
		}
		return ""
	case relief.Gaps == len(relief.Bands):
		return say.T("The function is undefined everywhere in this view.")
	case math.IsNaN(relief.Value):
		return say.T("The function is too large to compute in this view.")
	case st.Dim() > 2 && p.Run < len(st.Runs):
		return say.F("A slice through iterate %s, in %s dimensions; the paths are projected on it.",
			numeral.Count(min(p.Step, st.Runs[p.Run].Steps())), numeral.Count(st.Dim()))
	case st.Dim() > 2:
		return say.F("A slice through the start, in %s dimensions.", numeral.Count(st.Dim()))
	case len(relief.Levels) == 0 && relief.Gaps == 0:
		return say.F("The function is constant in this view: f = %s.", numeral.Digits(relief.Value, 6))
	case p.Orbit != nil:
		return ""
	case relief.Rough:
		return say.T("The function changes too fast for level lines here: zoom in.")
	case relief.Gaps > len(relief.Bands)/500:
		return say.T("The function is undefined in the hatched region.")
	case st.Stretch() != 1:
		return say.T("The axes are not to one scale.")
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
