package maps

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"

	"thalweg/core/atlas"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/study"
)

// coarsest is the side of a cell of the first layer, in cells of the last.
const coarsest = 16

// A startMap is a map over the plot.
type startMap struct {
	stack
	minima *atlas.Minima
}

// startsFault says why the scene can have no such map of starts, or nothing.
func (m *mapper) startsFault() string {
	switch {
	case m.Study.Dim() > study.MaxVariables:
		return say.F("A map of starts is limited to %s variables.", numeral.Count(study.MaxVariables))
	case m.name == race && len(m.Study.Runs) < 2:
		return say.T("A race needs two runs: add another.")
	case len(m.Study.Plane.U) != m.Study.Dim():
		return say.T("Working…")
	}
	return ""
}

// rival is the run that the mapped one races against.
func (m *mapper) rival() int {
	n := len(m.Study.Runs)
	if rival := m.index("against", n, m.run); rival != m.run {
		return rival
	}
	return (m.run + 1) % n
}

// side is the number of cells across the view's shorter side that a map can afford.
func (m *mapper) side(runs []int, detail atlas.Detail) float64 {
	st, n := m.Study, float64(m.Study.Dim())
	side := 600.0
	for _, run := range runs {
		// A search takes few steps as a rule, and a recurrence may well take all that it is allowed.
		steps := float64(min(st.Scene.Iters, 1000) + 1)
		switch {
		case m.press.Fuses(st, run, detail):
			steps /= 20
		case st.Runs[run].Rule().Needs().Search:
			steps, side = steps/3, min(side, 300)
		}
		side = min(side, math.Sqrt(3e10/((400+float64(st.Problem.Cost()))*steps+30*n*n*n)))
	}
	return max(2*coarsest, side)
}

// lattice returns an axis that covers a range with cells of a size. They are counted from 0, so that
// a small change of the view leaves them where they are, and their centres are short binary fractions.
func lattice(lo, hi, cell float64) atlas.Axis {
	block := coarsest * cell
	first, last := math.Floor(lo/block), math.Ceil(hi/block)
	last = max(last, first+1)
	return atlas.Axis{Min: first * block, Max: last * block, N: int(last - first)}
}

func (m *mapper) startMap() *startMap {
	st, runs := m.Study, []int{m.run}
	if m.name == race {
		runs = append(runs, m.rival())
	}
	detail := atlas.Outcomes
	if m.name == evaluations || m.values["by"] == evaluations {
		detail = atlas.Bills
	}
	w, h := st.View.Size()
	side := m.side(runs, detail)
	cell := max(min(w, h), max(w, h)/3) / side
	if st.Dim() == 1 {
		cell = w / 4 / side
	}
	// Cells finer than floats would all be the same start.
	cell = max(cell, 1e-15*max(-st.View.XMin, st.View.XMax, -st.View.YMin, st.View.YMax), 1e-300)
	fraction, exponent := math.Frexp(cell)
	cell = math.Ldexp(math.Ceil(fraction*8)/8, exponent)
	plan := atlas.Plan{
		X: lattice(st.View.XMin, st.View.XMax, cell), Y: atlas.Axis{N: 1},
		Plane: study.Plane{U: st.Plane.U, V: st.Plane.V, Axes: st.Plane.Axes}, Detail: detail,
	}
	if st.Dim() > 1 {
		plan.Y = lattice(st.View.YMin, st.View.YMax, cell)
	}
	rules := []string{m.rule.Text, st.Runs[runs[len(runs)-1]].Rule().Text}
	aside := plan.Plane.Moved(st.Scene.X0, 0, 0)

	return panel.Memo(m.Context, "maps.starts", m.identify(m.name, runs, rules, plan, aside), func() *startMap {
		// An optimum keeps its hue and its letter while the rule is changed or the view moved.
		sm := &startMap{minima: panel.Memo(m.Context, "maps.minima", m.identify(math.Round(math.Log2(w)/2)), func() *atlas.Minima {
			return atlas.NewMinima(st.Runs[m.run].Problem(), w)
		})}
		sm.stack = stack{name: m.name, view: new(st.View), runs: [2]int{m.run, runs[len(runs)-1]}, sheets: func(p atlas.Plan) (sheets []*atlas.Sheet) {
			for _, run := range runs {
				sheet := m.press.Sheet(st, run, p)
				sheet.Minima, sheets = sm.minima, append(sheets, sheet)
			}
			return sheets
		}}
		for _, finer := range []int{1, 4, coarsest} {
			p := plan
			if p.X.N *= finer; st.Dim() > 1 {
				p.Y.N *= finer
			}
			sm.plans = append(sm.plans, p)
		}
		return sm
	})
}

func (sm *startMap) decorate(c *panel.Context) {
	var legend draw.List
	c.Plot.Ground = func(s *figure.Sketch) {
		if c.Plot.Hidden {
			return
		}
		if c.Study.Dim() == 1 {
			sm.draw(s, s.Box().Height())
		} else {
			sm.draw(s, 0)
		}
		room := s.Box()
		room.Left, room.Top, room.Right = room.Left+s.Px(36), room.Top+s.Px(9), room.Right-s.Px(58)
		if items, taken := layOut(s, sm.legend(c), sm.palette(s), room); len(items) > 0 {
			taken = draw.Box{Left: taken.Left - s.Px(7), Right: taken.Right + s.Px(5), Top: taken.Top - s.Px(3), Bottom: taken.Bottom + s.Px(3)}
			legend = nil
			legend.Shape(draw.Path{}.Box(taken), draw.Style{Fill: s.Paper.Faded(0.92), Stroke: s.Faint, Width: 1})
			legend.Add(items...)
			s.Labels.Reserve(taken)
		}
	}
	c.Plot.Extras = append(c.Plot.Extras, func(s *figure.Sketch) {
		if c.Plot.Hidden {
			return
		}
		if c.Study.Dim() == 1 { // The ground under the curve hides the stripes.
			sm.draw(s, s.Px(16))
		}
		if share := sm.progress(); share < 1 && !c.Hurry {
			bar := s.Box()
			bar.Right, bar.Bottom = bar.Left+share*bar.Width(), bar.Top+s.Px(3)
			s.Items.Shape(draw.Path{}.Box(bar), draw.Style{Fill: s.Ink.Faded(0.6)})
		}
		s.Items.Add(legend...)
	})
}

func (m *mapper) raceControls() []panel.Block {
	if m.name != race || m.startsFault() != "" {
		return nil
	}
	rival := m.runControl("against", say.T("Against"), m.rival())
	rival.Options = slices.Delete(rival.Options, m.run, m.run+1)
	return []panel.Block{rival, m.control(panel.Tabs, "by", say.T("Count"), cmp.Or(m.values["by"], steps),
		[]panel.Option{{Value: steps, Label: say.T("Steps")}, {Value: evaluations, Label: say.T("Evaluations")}})}
}

// letter names an optimum by its number.
func letter(number uint16) string {
	if number <= 26 {
		return string(rune('A' + number - 1))
	}
	return strconv.Itoa(int(number))
}

// startsReport is the map of starts in numbers.
func (m *mapper) startsReport() []panel.Block {
	if fault := m.startsFault(); fault != "" {
		return []panel.Block{panel.Say(panel.Quiet, fault)}
	}
	sm := m.startMap()
	l := sm.finest()
	if l == nil {
		return progress(0)
	}
	table := panel.Block{Kind: panel.Table, Class: "shares", Label: say.T("How the runs end"), Head: []panel.Line{panel.Plain(say.T("Outcome")), panel.Plain(say.T("Starts"))}}
	row := func(name panel.Line, cells int, more ...panel.Line) {
		if cells > 0 {
			percent, _ := numeral.Apart(100*float64(cells)/float64(l.cells), 100)
			share := panel.Plain(say.F("%s%%", percent))
			table.Rows = append(table.Rows, panel.TableRow{Cells: append([]panel.Line{name, share}, more...)})
		}
	}
	if m.name == race {
		for i, run := range sm.runs {
			row(panel.Named(run, say.F("%s wins", m.Study.Labels()[run])), l.wins[i])
		}
		row(panel.Plain(say.T("a tie")), l.wins[2])
		row(panel.Plain(say.T("neither converges")), l.wins[3])
	} else {
		mean := say.T("Mean steps")
		if m.name == evaluations {
			mean = say.T("Mean evaluations")
		}
		table.Head = append(table.Head, panel.Plain(mean))
		m.listBasins(sm, l, func(name string, b basin) {
			row(panel.Plain(name), b.cells, panel.Plain(numeral.Short(float64(b.steps)/float64(b.cells))))
		})
		for end, cells := range l.ends {
			if atlas.End(end) != atlas.Converged {
				row(panel.Plain(endName(atlas.End(end), m.Study.Scene.Goal == "max")), cells, nil)
			}
		}
	}
	note := say.F("Of %s starts. Click the plot to run one of them.", numeral.Count(l.cells))
	if m.Study.Dim() > 2 {
		note += " " + say.T("Off the plot's plane, they all lie where the start does.")
	}
	return append([]panel.Block{table, panel.Say(panel.Quiet, note)}, progress(sm.progress())...)
}

// listBasins lists the largest basins, and the rest as one.
func (m *mapper) listBasins(sm *startMap, l *layer, list func(name string, b basin)) {
	const most = 6
	numbers := slices.SortedFunc(maps.Keys(l.basins), func(a, b uint16) int { return cmp.Or(l.basins[b].cells-l.basins[a].cells, int(a)-int(b)) })
	var rest basin
	for i, number := range numbers {
		b := *l.basins[number]
		if number == 0 || i >= most-1 && len(numbers) > most {
			rest.cells, rest.steps = rest.cells+b.cells, rest.steps+b.steps
			continue
		}
		// Newton's method leaves a zero a little off.
		x := slices.Clone(sm.minima.Points[number-1])
		for j, v := range x {
			if math.Abs(v) < 1e-9*(l.X.Max-l.X.Min) {
				x[j] = 0
			}
		}
		place := numeral.Point(x, 4)
		if m.name == basins {
			place = letter(number) + " = " + place
		}
		list(say.F("converged to %s", place), b)
	}
	if rest.cells > 0 {
		list(say.T("converged elsewhere"), rest)
	}
}
