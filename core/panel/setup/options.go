package setup

import (
	"slices"
	"strconv"

	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/study"
)

func stopping(c *panel.Context) panel.Block {
	sc := &c.Study.Scene
	locked := sc.Locks("settings") || sc.Locks("problem")
	return c.Fold("ui.stopping", say.T("Goal and stopping"), false, func() []panel.Block {
		blocks := []panel.Block{
			{
				Kind: panel.Slider, Key: "tol", Label: say.T("Tolerance"), Hint: say.T("A run stops when its gradient is this small."),
				Text: numeral.Typed(sc.Tol), Value: sc.Tol, Range: &panel.Range{Min: 1e-14, Max: 1, Log: true}, Locked: locked,
			},
			{
				Kind: panel.Slider, Key: "iters", Label: say.T("Most steps"),
				Text: strconv.Itoa(sc.Iters), Value: float64(sc.Iters), Range: &panel.Range{Min: 1, Max: 1e6, Log: true, Whole: true}, Locked: locked,
			},
			{Kind: panel.Field, Key: "seed", Label: say.T("Seed"), Hint: say.T("The seed of everything random."), Text: strconv.Itoa(sc.Seed), Locked: locked},
		}
		if _, ok := c.Study.Problem.(*study.Formula); ok {
			blocks = slices.Insert(blocks, 0, panel.Block{
				Kind: panel.Tabs, Key: "goal", Label: say.T("Goal"), Text: sc.Goal, Locked: sc.Locks("problem"),
				Options: []panel.Option{{Value: "min", Label: say.T("Descend")}, {Value: "max", Label: say.T("Climb")}},
			})
		}
		return blocks
	})
}

func layers(c *panel.Context) panel.Block {
	sc := &c.Study.Scene
	layer := func(name, label string) panel.Block {
		return panel.Block{
			Kind: panel.Toggle, Key: "layers." + name, Label: label, Text: panel.On(slices.Contains(sc.Layers, name)),
			Apply: func(e *panel.Edit) error { SetLayer(e, name); return nil },
		}
	}
	return c.Fold("ui.layers", say.T("On the plot"), c.Study.Dim() > 2 && c.Study.Dim() <= study.MaxVariables, func() []panel.Block {
		if c.Study.Dim() == 1 {
			return []panel.Block{layer("flow", say.T("Gradient flow"))}
		}
		return append(plane(c),
			layer("field", say.T("Gradient field")), layer("flow", say.T("Gradient flow")),
			layer("ellipse", say.T("The Hessian's ellipse")), layer("critical", say.T("Minima, saddles and maxima")))
	})
}

// SetLayer shows a layer of the plot if the edit's text is not empty, and otherwise hides it.
func SetLayer(e *panel.Edit, name string) {
	if e.Scene.Layers = slices.DeleteFunc(e.Scene.Layers, func(l string) bool { return l == name }); e.Text != "" {
		e.Scene.Layers = append(e.Scene.Layers, name)
	}
}

// plane chooses the slice of a problem in more than two variables.
func plane(c *panel.Context) []panel.Block {
	st := c.Study
	if st.Dim() <= 2 {
		return nil
	}
	axes := st.Plane.Axes
	set := func(e *panel.Edit, plane string) error {
		e.Scene.Plane, e.Scene.View = plane, nil
		return nil
	}
	blocks := []panel.Block{{
		Kind: panel.Tabs, Key: "plane", Label: say.T("Slice"),
		Options: []panel.Option{{Label: say.T("Two coordinates")}, {Value: study.Principal, Label: say.T("Principal plane")}},
		Apply:   func(e *panel.Edit) error { return set(e, e.Text) },
	}}
	if axes[0] < 0 {
		blocks[0].Text = study.Principal
		return blocks
	}
	var names []panel.Option
	for i := range min(st.Dim(), study.MaxVariables) {
		names = append(names, panel.Option{Value: st.Problem.Name(i), Label: st.Problem.Name(i)})
	}
	for side, label := range []string{say.T("Across"), say.T("Up")} {
		blocks = append(blocks, panel.Block{
			Kind: panel.Choice, Key: "plane." + strconv.Itoa(side), Label: label, Text: st.Problem.Name(axes[side]), Options: names,
			Apply: func(e *panel.Edit) error {
				pair := [2]string{st.Problem.Name(axes[0]), st.Problem.Name(axes[1])}
				if e.Text == pair[1-side] {
					pair[1-side] = pair[side]
				}
				pair[side] = e.Text
				return set(e, pair[0]+","+pair[1])
			},
		})
	}
	return blocks
}
