package figure

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/study"
)

// A scenery is the plot as a surface. The painter draws the ground; what lies on it is projected here, so that it stays as sharp as on the map.
type scenery struct {
	*Sketch
	*Plot
	ground *terrain
	camera *camera
}

func (p *Plot) solid(s *Sketch) *Picture {
	st, log := p.Study, slices.Contains(p.Study.Scene.Layers, "log")
	if t := p.Kept.terrain; t == nil || t.relief != st.Relief || t.log != log {
		p.Kept.terrain = newTerrain(st, log)
	}
	room := draw.Box{Left: s.Px(44), Top: s.Px(16), Right: s.Width - s.Px(30), Bottom: s.Height - s.Px(36)}
	v := scenery{s, p, p.Kept.terrain, newCamera(*p.Orbit, room, s.Box().Width()/s.Box().Height())}
	s.Labels.Within = draw.Box{Right: s.Width, Bottom: s.Height}
	p.note(s)
	v.floor()
	sin, cos := math.Sincos(p.Orbit.Turn - 0.7)
	solid := &draw.Solid{
		Mesh: v.ground.mesh, Camera: v.camera.matrix(s.Frame), Light: [3]float32{float32(0.6 * sin), float32(-0.6 * cos), 0.8},
		Low: 0xa3c0c7ff, High: 0xf2f6f6ff, Line: 0x3c5a6373, Levels: len(st.Relief.Levels) + 1,
	}
	if s.Dark {
		solid.Low, solid.High, solid.Line = 0x24363fff, 0x5d7a85ff, 0xc4dde459
	}
	s.Items.Add(solid)
	top := v.cut()
	v.nameCut(top, v.runs())
	items := slices.Concat(s.under, s.Items, s.Labels.Items)
	return &Picture{Drawing: &draw.Drawing{Width: s.Width, Height: s.Height, Paper: s.Paper, Items: items}, Axes: s.Axes, Marks: s.Marks}
}

// over returns the point of the ground over a point of the problem. Its height is NaN where there is no ground.
func (v *scenery) over(x []float64) vector {
	a, b := v.Study.Plane.Project(x)
	return v.drape(2*(a-v.X.Min)/(v.X.Max-v.X.Min)-1, 2*(b-v.Y.Min)/(v.Y.Max-v.Y.Min)-1)
}

func (v *scenery) drape(x, y float64) vector {
	if h := v.ground.at(x, y); h <= 1 {
		return vector{x, y, h}
	}
	return vector{x, y, math.NaN()}
}

// along yields points of the ground over the part of a segment that is in view.
func (v *scenery) along(a, b vector, visit func(vector)) {
	from, to, ok := draw.Box{Left: -1, Top: -1, Right: 1, Bottom: 1}.Cut(draw.Point{X: a[0], Y: a[1]}, draw.Point{X: b[0], Y: b[1]})
	if !ok {
		return
	}
	pieces := math.Ceil(from.To(to).Length() * 40)
	for i := 0.0; i <= pieces; i++ {
		p := from.Plus(i/pieces, from.To(to))
		visit(v.drape(max(-1, min(p.X, 1)), max(-1, min(p.Y, 1))))
	}
}

// floor draws the base of the box with ticks on its two near sides, and a post with the values of f at its far left corner.
func (v *scenery) floor() {
	c := v.camera
	near := vector{math.Copysign(1, c.eye[0]), math.Copysign(1, c.eye[1])}
	lines := draw.Path{}.Polygon(c.project(vector{-1, -1}), c.project(vector{1, -1}), c.project(vector{1, 1}), c.project(vector{-1, 1}))
	tick := func(at, away draw.Point, label string) {
		lines = lines.Segment(at, at.Plus(v.Px(4), away))
		v.Labels.Beside(v.Text(label, TickSize, v.Soft), v.Px(7), draw.Spot{At: at, Away: away})
	}
	var names [2]string
	names[0], names[1] = v.axisNames()
	for axis, scale := range [2]draw.Scale{v.X, v.Y} {
		on := func(t float64) draw.Point {
			p := near
			p[axis] = t
			return c.project(p)
		}
		away, length := c.project(vector{}).To(on(0)).Unit(), on(-1).To(on(1)).Length()
		scale.From, scale.To = 0, max(1, length)
		ticks, title := scale.Ticks(v.Px(70), names[axis])
		v.Labels.Beside(axisTitle(v.Sketch, title), v.Px(30), draw.Spot{At: on(0), Away: away})
		for _, t := range ticks {
			tick(on(2*t.Pixel/scale.To-1), away, t.Label)
		}
	}
	post := vector{near[0], -near[1]}
	if other := (vector{-near[0], near[1]}); c.project(other).X < c.project(post).X {
		post = other
	}
	at := func(height float64) draw.Point { return c.project(vector{post[0], post[1], height}) }
	if lines = lines.Segment(at(0), at(1)); at(0).Y-at(1).Y > v.Px(50) {
		v.Labels.Beside(axisTitle(v.Sketch, "f"), v.Px(6), draw.Spot{At: at(1), Away: draw.Point{Y: -1}})
		last := math.Inf(1)
		for _, level := range v.Study.Relief.Levels {
			if p := at(v.ground.height(level)); last-p.Y > v.Px(26) && level >= v.ground.low && level <= v.ground.high {
				tick(p, draw.Point{X: -1}, levelText(level))
				last = p.Y
			}
		}
	}
	v.under.Shape(lines, draw.Style{Stroke: v.Soft.Faded(0.6), Width: 1})
}

// cut stands a pane on the line that the selected step searches: its lower edge is φ. It returns the ends of the upper one, if there is a pane.
func (v *scenery) cut() []draw.Point {
	if v.Run >= len(v.Study.Runs) {
		return nil
	}
	run := v.Run
	step := v.Study.Step(run, v.Step)
	if step.P == nil {
		return nil
	}
	ahead := func(alpha float64) vector {
		x := slices.Clone(step.X)
		floats.AddScaled(x, alpha, step.P)
		return v.over(x)
	}
	from, to := v.over(step.X), ahead(step.Alpha)
	way := draw.Point{X: to[0] - from[0], Y: to[1] - from[1]}.Unit()
	var edge []vector
	top := 0.0
	v.along(from, vector{from[0] + 3*way.X, from[1] + 3*way.Y}, func(p vector) {
		if p[2] == p[2] {
			edge, top = append(edge, p), max(top, p[2])
		}
	})
	if len(edge) < 2 {
		return nil
	}
	first, last := edge[0], edge[len(edge)-1]
	first[2], last[2] = top, top
	pane := draw.Path{}.Move(v.camera.project(first))
	for _, p := range edge {
		pane = pane.Line(v.camera.project(p))
	}
	color := v.Theme.Run(run)
	v.Items.Shape(append(pane.Line(v.camera.project(last)), 'Z'), draw.Style{Fill: color.Faded(0.13), Stroke: color.Faded(0.55), Width: v.Px(1)})
	for i, trial := range step.Trials[:min(len(step.Trials), 12)] {
		if p := ahead(trial.Alpha); p[2] == p[2] && trial.Alpha != step.Alpha {
			at := v.camera.project(p)
			v.Items.Shape(draw.Path{}.Circle(at, v.Px(3.5)), draw.Style{Fill: v.Paper, Stroke: v.Bad, Width: v.Px(1.3)})
			v.Label(numeral.Count(i+1), v.Bad, draw.Round(at, draw.Point{Y: -1})...)
		}
	}
	return []draw.Point{v.camera.project(first), v.camera.project(last)}
}

// nameCut labels the pane as far along its upper edge as is clear of the runs, if anywhere is.
func (v *scenery) nameCut(top []draw.Point, trails []trail) {
	if top == nil {
		return
	}
	var spots []draw.Spot
	for _, away := range []draw.Point{{Y: -1}, {X: -1}, {X: 1}, {Y: 1}} {
		for share := 1.0; share > 0; share -= 0.125 {
			if at := top[0].Plus(share, top[0].To(top[1])); !nearOther(trails, -1, at.Plus(v.Px(16), away), v.Px(12)) {
				spots = append(spots, draw.Spot{At: at, Away: away})
			}
		}
	}
	v.Label("φ(α)", v.Theme.Run(v.Run), spots...)
}

// runs lays each run on the ground. What is behind a hill, or still to come, is faint.
func (v *scenery) runs() []trail {
	var trails []trail
	for i := range v.Study.Runs {
		trails = append(trails, v.lay(i))
	}
	v.paint(v.Sketch, trails)
	if p := v.over(v.Study.Scene.X0); p[2] == p[2] {
		at := v.camera.project(p)
		v.Items.Shape(draw.Path{}.Circle(at, v.Px(5)), draw.Style{Fill: v.Paper, Stroke: v.Ink, Width: v.Px(1.6)})
		v.Label(say.T("start"), v.Ink, draw.Round(at, draw.Point{X: 1, Y: -1})...)
	}
	for _, mark := range []*Mark{{Run: v.Run, Step: v.Step}, v.Hover} {
		if mark == nil || mark.Run >= len(v.Study.Runs) || mark.Step == 0 {
			continue
		}
		run := v.Study.Runs[mark.Run]
		if p := v.over(run.Iterate(min(mark.Step, run.Steps()))); p[2] == p[2] {
			v.Items.Shape(draw.Path{}.Circle(v.camera.project(p), v.Px(7.5)), draw.Style{Stroke: v.Ink, Width: v.Px(1.4)})
		}
	}
	v.nameTrails(v.Sketch, trails)
	return trails
}

func (v *scenery) lay(index int) trail {
	const mostPoints = 6000
	run, t := v.Study.Runs[index], trail{run: index}
	shown := v.shown(index)
	t.end = v.camera.project(v.over(run.Iterate(shown)))
	whole := draw.Box{Right: v.Width, Bottom: v.Height}
	pens, points := [2]draw.Pen{{Box: whole}, {Box: whole}}, 0
	last := v.over(run.Iterate(0))
	for k := range study.Sampled(run, 500) {
		here := v.over(run.Iterate(k))
		if math.Hypot(here[0]-last[0], here[1]-last[1]) < 0.012 && k > 0 || points > mostPoints {
			continue
		}
		part, before := 0, draw.Point{X: math.NaN()}
		v.along(last, here, func(p vector) {
			at := v.camera.project(p)
			if part = 0; k > shown || v.ground.hides(p, v.camera.eye) {
				part = 1
			}
			if pen := &pens[part]; before.X == before.X {
				pen.Continue(before, at)
			}
			before, points = at, points+1
		})
		if at := v.camera.project(here); here[2] == here[2] && len(t.course) < mostDots {
			t.dots[part] = t.dots[part].Marker(draw.Marker(index), at, v.Px(2.7))
			t.course, v.Marks = append(t.course, at), append(v.Marks, Mark{at, index, k})
		}
		last = here
	}
	t.lines = [2]draw.Path{pens[0].Path, pens[1].Path}
	return t
}
