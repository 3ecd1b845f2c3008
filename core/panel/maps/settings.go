package maps

import (
	"math"
	"slices"

	"thalweg/core/atlas"
	"thalweg/core/inspect"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/study"
)

// A sweep is the settings that a map varies, with their ranges and what theory says of them.
type sweep struct {
	*mapper
	knobs []atlas.Knob // One or two.
	axes  [2]atlas.Axis
	hollow
}

// A hollow is the curvature that step sizes are measured against.
type hollow struct {
	mu, steepest float64 // Both 0 where none is known.
	sure         bool    // Whether it is that at the optimum, and not only at the start.
	coordinate   int     // The one along which it is steepest.
}

func (m *mapper) findHollow() hollow {
	st := m.Study
	if mu, L, ok := st.Extremes(); ok && st.Dim() > 2 && m.name != orbit {
		return hollow{mu: mu, steepest: L, sure: true}
	}
	return panel.Memo(m.Context, "maps.hollow", inspect.Identify(st.Runs[m.run]), func() (h hollow) {
		if c, sure := atlas.Hollow(st.Runs[m.run].Problem(), st.Problem.Cost()); c != nil {
			h = hollow{mu: c.Mu(), steepest: c.L(), sure: sure}
			top := c.Vectors[len(c.Vectors)-1]
			for i, v := range top {
				if math.Abs(v) > 1.001*math.Abs(top[h.coordinate]) {
					h.coordinate = i
				}
			}
		}
		return h
	})
}

// newSweep varies so many of the rule's settings, and returns nil if it has too few.
func (m *mapper) newSweep(count int) *sweep {
	rest := atlas.Knobs(m.rule)
	if len(rest) < count || count == 0 {
		return nil
	}
	s := &sweep{mapper: m, hollow: m.findHollow(), axes: [2]atlas.Axis{1: {N: 1}}}
	for i, side := range []string{"x", "y"}[:count] {
		at := max(0, slices.IndexFunc(rest, func(k atlas.Knob) bool { return k.Path == m.values[side] }))
		s.knobs, rest = append(s.knobs, rest[at]), slices.Delete(rest, at, at+1)
		s.axes[i] = s.axis(s.knobs[i], side, count)
	}
	return s
}

// axis returns the range of a setting: as typed, or round the cliff of a step size, or else that of its slider.
// It never depends on the values that are varied, so a click on the map leaves it as it is.
func (s *sweep) axis(k atlas.Knob, side string, count int) atlas.Axis {
	a := atlas.Axis{Min: k.Slider.Min, Max: k.Slider.Max, Log: k.Slider.Log, Setting: k.Path, Whole: k.Valid.Whole}
	if a.Max > 0.98 && a.Max < 1 {
		a.Min, a.Max = 0, 1
	}
	cliff, _, known := s.rule.Stability(s.steepest)
	if count == 2 || !known {
		cliff = 2 / s.steepest
	}
	round := func(v float64) float64 { return numeral.Round(v, 2) }
	switch scaled := s.steepest > 1e-90 && s.steepest < 1e90; {
	case scaled && k.StepSize && s.name == orbit && s.Study.Dim() <= study.MaxVariables:
		others := s.identify(atlas.With(s.rule, []string{k.Path}, []float64{0}), s.Study.Scene.X0, cliff)
		brink := panel.Memo(s.Context, "maps.brink", others, func() float64 { return s.press.Brink(s.Study, s.run, k.Path, 2.5*cliff) })
		a.Min, a.Max, a.Log = round(min(0.8*cliff, brink/2)), round(1.05*brink), false
	case scaled && k.Path == "alpha" && known && s.Study.Problem.Objective().Quadratic():
		a.Min, a.Max = round(cliff/100), round(cliff*float64(1+count))
	case scaled && k.Path == "alpha" && known:
		a.Min, a.Max = round(cliff/300), round(cliff*5)
	case scaled && k.Key == "L":
		a.Min, a.Max = round(s.steepest/10), round(s.steepest*100)
	}
	// One end that is typed beyond the other carries that with it.
	lo, hi := s.number(side+"min"), s.number(side+"max")
	if !math.IsNaN(lo) {
		if a.Min = lo; lo >= a.Max {
			a.Max = lo + max(math.Abs(lo), 1e-9)
		}
	}
	if !math.IsNaN(hi) {
		if a.Max = hi; hi <= a.Min {
			if a.Min = hi / 100; hi <= 0 {
				a.Min = 2*hi - 1
			}
		}
	}
	if a.Log = a.Log && a.Min > 0 && a.Max > 4*a.Min; a.Whole {
		a.Min = math.Ceil(a.Min) - 0.5
		a.N = int(max(1, min(math.Floor(a.Max-a.Min+0.5), 200)))
		a.Max = a.Min + float64(a.N)
	}
	return a
}

// plan returns the sweep at a fineness.
func (s *sweep) plan(columns, rows int) atlas.Plan {
	p := atlas.Plan{X: s.axes[0], Y: s.axes[1], Detail: atlas.Scores}
	if !p.X.Whole {
		p.X.N = columns
	}
	if !p.Y.Whole && p.Y.Setting != "" {
		p.Y.N = rows
	}
	return p
}

// affordable is the number of runs that a map of settings may take.
func (s *sweep) affordable() float64 {
	return 2e10 / (400 + float64(s.Study.Problem.Cost())) / float64(min(s.Study.Scene.Iters, 3000)+1)
}

// with returns the rule with the varied settings at some values.
func (s *sweep) with(values [2]float64) string {
	return atlas.With(s.rule, []string{s.axes[0].Setting, s.axes[1].Setting}, values[:])
}

// identity is that of work on the sweep, which the present values of its settings do not enter.
func (s *sweep) identity() identity {
	start := any(s.Study.Scene.X0)
	if s.Study.Dim() > 1000 { // Too long to write at every frame, and only a drag of the start changes it.
		x, y := s.Study.Plane.Project(s.Study.Scene.X0)
		start = [3]float64{x, y, s.Study.Runs[s.run].Values()[0]}
	}
	return s.identify(s.name, s.run, s.with([2]float64{}), s.axes, start)
}

// A settingMap is a map of one setting or two, and the tuning that goes on from its finest layer.
type settingMap struct {
	stack
	tuner *atlas.Tuner
}

func (s *sweep) settingMap() *settingMap {
	return panel.Memo(s.Context, "maps.settings", s.identity(), func() *settingMap {
		sm := &settingMap{stack: stack{name: s.name}}
		if columns := int(max(16, min(s.affordable(), 320))); len(s.knobs) == 1 {
			sm.plans = []atlas.Plan{s.plan(columns/8, 1), s.plan(columns, 1)}
		} else {
			unit := int(max(1, min(math.Sqrt(s.affordable()/24/4), 12)))
			if s.rule.Recurrence() == nil {
				unit = min(unit, 8)
			}
			for _, finer := range []int{2, unit, 2 * unit} {
				sm.plans = append(sm.plans, s.plan(6*max(2, finer), 4*max(2, finer)))
			}
			sm.plans = slices.CompactFunc(sm.plans, func(a, b atlas.Plan) bool { return a.Size() == b.Size() })
		}
		sm.sheets = func(p atlas.Plan) []*atlas.Sheet {
			sheet := s.press.Sheet(s.Study, s.run, p)
			if len(sm.layers) == len(sm.plans)-1 {
				sm.tuner = atlas.NewTuner(sheet)
			}
			return []*atlas.Sheet{sheet}
		}
		return sm
	})
}

// settingsMap returns the controls and the figure of a map of settings.
func (m *mapper) settingsMap() (controls, shown []panel.Block) {
	count, fault := 1, say.T("This rule has no number to vary. Choose another.")
	if m.name == settings {
		count, fault = 2, say.T("This rule has fewer than two numbers to vary. Try momentum, or a Wolfe search.")
	}
	s := m.newSweep(count)
	if s == nil {
		return nil, []panel.Block{panel.Say(panel.Quiet, fault)}
	}
	controls = s.controls()
	if m.name == orbit {
		return controls, s.orbitMap()
	}
	sm := s.settingMap()
	sm.advance(m.Context)
	chart := s.drawCurve
	if count == 2 {
		chart = s.drawField
	}
	figure := s.figure(func(x, y float64) string {
		plan, cell := sm.shownAt(x, y)
		return plan.RuleAt(s.rule, cell)
	})
	figure.Draw = s.legendary(sm, chart)
	return append(controls, m.tuning(s, sm.tuner, sm.progress())...), []panel.Block{figure}
}

func (s *sweep) controls() (blocks []panel.Block) {
	var options []panel.Option
	for _, k := range atlas.Knobs(s.rule) {
		options = append(options, panel.Option{Value: k.Path, Label: k.Symbol})
	}
	for i, k := range s.knobs {
		side, a := []string{"x", "y"}[i], s.axes[i]
		if a.Whole {
			a.Min, a.Max = a.Min+0.5, a.Max-0.5
		}
		if i == 1 {
			options = slices.DeleteFunc(slices.Clone(options), func(o panel.Option) bool { return o.Value == s.knobs[0].Path })
		}
		row := panel.Beside(
			s.control(panel.Choice, side, []string{say.T("Across"), say.T("Up")}[i], k.Path, options, side+"min", side+"max", "ymin", "ymax"),
			s.control(panel.Field, side+"min", say.T("from"), numeral.Typed(a.Min), nil),
			s.control(panel.Field, side+"max", say.T("to"), numeral.Typed(a.Max), nil))
		row.Class, row.Blocks[0].Class = "map-range", "bare"
		blocks = append(blocks, row)
	}
	return blocks
}

// figure returns the block of a map of settings, a press on which gives the rule the text of that cell.
func (s *sweep) figure(ruleAt func(x, y float64) string) panel.Block {
	return panel.Block{
		Kind: panel.Figure, Key: "map.figure", Height: 280, Label: say.T(s.title), Drags: !s.Study.Scene.Locks("settings"),
		Apply: func(e *panel.Edit) error {
			x, y, err := e.Point()
			if err == nil && !e.Scene.Locks("settings") {
				e.Scene.Runs[s.run], e.Focus.Run = ruleAt(x, y), s.run
			}
			return err
		},
	}
}
