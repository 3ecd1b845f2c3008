package teach

import (
	"math"
	"slices"
	"strconv"

	"thalweg/core/field"
	"thalweg/core/lesson/task"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// A fog is a walk as it stands.
type fog struct {
	*task.Outing
	walk     task.Walk
	readings []task.Reading
	rivals   []task.Rival // Only once the walk is over.
	sign     float64
	// side is that of the landscape's own view, by which moves are measured.
	side float64
	// heading, in degrees from the x axis, and length are the move that the walker has in mind.
	heading, length float64
	aimKey          string
}

func fogOf(c *panel.Context, t *task.Task) *fog {
	sc := c.Study.Scene
	type variant struct {
		task string
		seed int
	}
	outing := panel.Memo(c, "teach.outing", variant{sc.Task, sc.Seed}, func() *task.Outing {
		if o, err := t.Outing(c.Host, sc.Seed); err == nil {
			return o
		}
		return nil
	})
	if outing == nil {
		return nil
	}
	type walked struct {
		outing *task.Outing
		answer string
	}
	f := panel.Memo(c, "teach.fog", walked{outing, sc.Answer + say.Language()}, func() fog {
		f := fog{Outing: outing, sign: task.Sign(c.Study)}
		f.walk, _ = t.ParseWalk(sc.Answer) // Check has read it.
		if f.readings = outing.Readings(f.walk); f.walk.Over {
			f.rivals = outing.Rivals()
		}
		f.side = min(field.RectOf(outing.Land.View).Size())
		return f
	})
	f.aimKey = aimKey(sc)
	f.recall(c.Option(f.aimKey, ""))
	return &f
}

// recall takes the move in mind from its option. Without one, it is a modest move the steepest way.
func (f *fog) recall(text string) {
	f.heading, f.length = f.downhill(), numeral.Round(f.side/10, 1)
	if aim, err := scene.Numbers(text); err == nil && len(aim) == 2 {
		f.heading, f.length = aim[0], aim[1]
	}
}

// aimKey names the option for the move in mind, which is forgotten once a move is made.
func aimKey(sc scene.Scene) string {
	sc.Task = sc.Answer[max(0, len(sc.Answer)-100):] + sc.Task
	return taskKey("aim", sc)
}

func (f *fog) here() task.Reading { return f.readings[len(f.readings)-1] }

// downhill is the heading of the steepest way, or 0 where there is none.
func (f *fog) downhill() float64 {
	if here := f.here(); here.Defined() {
		return degrees(-f.sign*here.G[0], -f.sign*here.G[1])
	}
	return 0
}

func degrees(x, y float64) float64 {
	return math.Mod(field.RoundTo(math.Atan2(y, x)*180/math.Pi, 0.1)+360, 360)
}

func (f *fog) destination() []float64 {
	sin, cos := math.Sincos(f.heading * math.Pi / 180)
	x := f.here().X
	return []float64{field.RoundTo(x[0]+f.length*cos, f.length/300), field.RoundTo(x[1]+f.length*sin, f.length/300)}
}

func fogPanel(c *panel.Context, t *task.Task) []panel.Block {
	f := fogOf(c, t)
	if f == nil {
		return nil
	}
	top := head(c, say.T("The fog"), say.T("Leave the fog"), func(e *panel.Edit) error {
		if replace(e, scene.Default()); f.walk.Over {
			replace(e, f.Land.Clone())
		}
		return nil
	})
	if f.walk.Over {
		return append([]panel.Block{top, outcome([]panel.Block{verdictBlock(f.Judge(f.walk))})}, f.lifted(c)...)
	}
	goal := say.T("Get as low as you can before sunset.")
	if f.sign < 0 {
		goal = say.T("Get as high as you can before sunset.")
	}
	budget, made := t.Count("measurements"), len(f.readings)
	walk := button("fog.walk", say.T("Walk, and measure"), panel.Strong, func(e *panel.Edit) error {
		f.recall(option(e, f.aimKey, ""))
		return f.advance(c, e, t, task.Walk{Places: append(slices.Clip(f.walk.Places), f.destination()), Over: made == budget})
	})
	if made == budget {
		walk.Label = say.T("Make the last move")
	}
	stop := button("fog.stop", say.T("Stop here"), panel.Quiet, func(e *panel.Edit) error {
		return f.advance(c, e, t, task.Walk{Places: f.walk.Places, Over: true})
	})
	return []panel.Block{
		top, outcome([]panel.Block{panel.Say("", goal+" "+say.T("Press on the plot to aim, then walk."))}),
		{Kind: panel.Progress, Label: say.F("Measurement %d of %d", made, budget), Value: float64(made) / float64(budget)},
		row("teach-steer", stop, walk), group("teach-try", f.aiming()...), outcome([]panel.Block{f.instrument()}),
		panel.Say(panel.Quiet, say.T("The instrument is slow, so each move costs one measurement. It gives the slope and the steepest way, but not the height.")),
		group("teach-more", extras(c, t)...),
	}
}

// instrument shows the last measurement: the slope, and never the height.
func (f *fog) instrument() panel.Block {
	here := f.here()
	if !here.Defined() {
		return panel.Say(panel.Bad, say.T("There is no slope to measure here. Turn back."))
	}
	return panel.Block{Kind: panel.Facts, Rows: []panel.TableRow{
		panel.Fact("∇f", numeral.Point(here.G, 3)), panel.Fact(say.T("Slope"), numeral.Short(here.Slope())),
		panel.Fact(say.T("Steepest way"), numeral.Digits(f.downhill(), 4)+"°"),
	}}
}

func (f *fog) aiming() []panel.Block {
	aim := func(e *panel.Edit, heading, length float64) error {
		if !(length >= 0 && length <= 100*f.side) {
			return say.Errorf("%s must be from %s to %s", say.T("Length"), "0", numeral.Short(100*f.side))
		}
		f.heading, f.length = heading, length
		setOption(e, f.aimKey, scene.List([]float64{heading, length}, ";"))
		return nil
	}
	heading := panel.Block{
		Kind: panel.Slider, Key: "fog.heading", Label: say.T("Direction"), Hint: say.T("In degrees, anticlockwise from the x axis"),
		Value: f.heading, Text: numeral.Typed(numeral.Round(f.heading, 6)), Range: &panel.Range{Max: 360, Whole: true},
		Apply: func(e *panel.Edit) error {
			v, err := scene.Number(e.Text)
			if err != nil {
				return err
			}
			return aim(e, v, f.length)
		},
	}
	length := panel.Block{
		Kind: panel.Slider, Key: "fog.length", Label: say.T("Length"),
		Value: f.length, Text: numeral.Typed(f.length), Range: &panel.Range{Min: numeral.Round(f.side/300, 1), Max: numeral.Round(f.side, 1), Log: true},
		Apply: func(e *panel.Edit) error {
			v, err := scene.Number(e.Text)
			if err != nil {
				return err
			}
			return aim(e, f.heading, v)
		},
	}
	to := f.destination()
	press := panel.Block{
		Kind: panel.Field, Key: "plot.press", Label: say.T("Destination"), Text: numeral.Typed(to[0]) + say.Current().Separator + numeral.Typed(to[1]),
		Apply: func(e *panel.Edit) error {
			x, y, err := e.Point()
			if err != nil {
				return err
			}
			x, y = x-f.here().X[0], y-f.here().X[1]
			return aim(e, degrees(x, y), numeral.Round(math.Hypot(x, y), 3))
		},
	}
	return []panel.Block{heading, length, press}
}

func (f *fog) advance(c *panel.Context, e *panel.Edit, t *task.Task, walk task.Walk) (err error) {
	e.Scene.Answer = walk.String()
	if e.Scene, err = task.Stage(e.Scene); err == nil && walk.Over {
		conclude(c, e, t, f.Judge(walk))
	}
	return err
}

// lifted sets the walk beside the rules'.
func (f *fog) lifted(c *panel.Context) []panel.Block {
	result := func(name panel.Line, moves int, height float64) panel.TableRow {
		return panel.TableRow{Cells: []panel.Line{name, panel.Plain(strconv.Itoa(moves)), panel.Plain(numeral.Short(height))}}
	}
	rows := []panel.TableRow{result(panel.Line{{Text: say.T("You"), Tone: panel.Strong}}, len(f.walk.Places), f.here().F)}
	for i, r := range f.rivals {
		rows = append(rows, result(panel.Named(i, r.Label), len(r.Path)-1, r.F))
	}
	seed := c.Study.Scene.Seed
	return []panel.Block{
		{Kind: panel.Table, Label: say.T("With the same number of measurements"), Head: []panel.Line{panel.Plain(say.T("Walker")), panel.Plain(say.T("Moves")), panel.Plain("f")}, Rows: rows},
		panel.Say(panel.Quiet, say.T("A line search pays a measurement for each step size that it tries, so it makes fewer moves.")),
		copyAttempt(c),
		row("teach-steer",
			button("fog.explore", say.T("Explore this landscape"), "", func(e *panel.Edit) error {
				replace(e, f.Land.Clone())
				return nil
			}),
			button("fog.again", say.T("Another walk"), panel.Strong, func(e *panel.Edit) error { return restart(e, seed+1) })),
	}
}
