// Package setup is the part of the page in which a scene is written: its formula, its start and its runs.
package setup

import (
	"math"
	"strconv"
	"strings"

	"thalweg/core/expr"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/panel/problems"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
	"thalweg/core/syntax"
)

// Pinned is the option that is set while the view is one that the reader chose, which typing then leaves alone.
const Pinned = "ui.pinned"

// Problem is the form of the function, or of another kind of problem, and of the start.
func Problem(c *panel.Context) []panel.Block {
	blocks := problems.Kinds(c)
	if f, ok := c.Study.Problem.(*study.Formula); ok {
		blocks = append(blocks, formula(c, f)...)
	} else {
		blocks = append(blocks, problems.Form(c)...)
	}
	if sc := &c.Study.Scene; len(sc.X0) > 0 && len(sc.X0) <= study.MaxVariables {
		blocks = append(blocks, panel.Block{
			Kind: panel.Field, Key: "x0", Label: say.T("Start"), Text: typedList(sc.X0), Locked: sc.Locks("start"),
			Apply: func(e *panel.Edit) error {
				before := len(e.Scene.X0)
				err := e.Scene.Set("x0", e.Text)
				refit(e, before)
				return err
			},
		})
	}
	return blocks
}

// refit lets the view follow the runs again, unless the reader chose it for as many variables.
func refit(e *panel.Edit, dimBefore int) {
	if dim := len(e.Scene.X0); dim != dimBefore {
		e.Scene.Plane = ""
		if min(dim, dimBefore) == 1 {
			delete(e.Focus.Options, Pinned)
		}
	}
	if e.Focus.Options[Pinned] == "" && !e.Scene.Locks("view") {
		e.Scene.View = nil
	}
}

// These options keep the coordinates and sliders that a half-typed formula has no use for, until it has again.
const (
	spareStart     = "ui.spare"
	spareParameter = "ui.spare."
)

func formula(c *panel.Context, f *study.Formula) []panel.Block {
	sc := &c.Study.Scene
	blocks := []panel.Block{{
		Kind: panel.Area, Key: "f", Label: say.T("Function"), Text: sc.F, Class: "formula", Locked: sc.Locks("problem"), Apply: retype,
	}}
	type reading struct {
		formula  *expr.Formula
		dim      int
		language string
	}
	blocks = append(blocks, panel.Memo(c, "setup.typeset", reading{f.Formula, len(sc.X0), say.Language()}, func() []panel.Block { return typeset(f, len(sc.X0)) })...)
	for i, name := range f.Parameters {
		blocks = append(blocks, panel.Block{
			Kind: panel.Slider, Key: "params." + name, Label: name, Text: numeral.Typed(f.Values[i]), Value: f.Values[i],
			Range: new(c.Steady(name, f.Values[i], track(f.Values[i]))), Locked: sc.Locks("params"),
			Apply: func(e *panel.Edit) (err error) {
				e.Scene.Params[name], err = scene.Number(e.Text)
				return err
			},
		})
	}
	return blocks
}

// retype sets the formula, and gives the start as many coordinates as that has variables.
func retype(e *panel.Edit) error {
	parsed, err := expr.Parse(e.Text)
	if err != nil {
		return err
	}
	before, dim := len(e.Scene.X0), study.Dimension(parsed)
	options := e.Focus.Options
	if before > 0 {
		x0, _ := scene.Numbers(options[spareStart]) // There may be none.
		for x0 = append(e.Scene.X0, x0[min(before, len(x0)):]...); len(x0) < dim; {
			x0 = append(x0, x0[len(x0)-1])
		}
		e.Scene.X0, options[spareStart] = x0[:dim], scene.List(x0, ",")
	}
	for name, v := range e.Scene.Params {
		options[spareParameter+name] = numeral.Exact(v)
	}
	e.Scene.F, e.Scene.Params = e.Text, map[string]float64{}
	for _, name := range parsed.Parameters {
		if text, ok := options[spareParameter+name]; ok {
			e.Scene.Params[name], _ = strconv.ParseFloat(text, 64) // It was written above.
		}
	}
	refit(e, before)
	return nil
}

// track returns a range that suits a parameter's value.
func track(v float64) panel.Range {
	end := 5.0
	if size := math.Abs(v); size > 5 || size > 0 && size < 0.05 {
		end = 2 * math.Pow(10, min(300, math.Ceil(math.Log10(size))))
	}
	return panel.Range{Min: -end, Max: end}
}

// typeset shows how the formula was read, and its gradient.
func typeset(f *study.Formula, dim int) []panel.Block {
	const longest = 40_000 // Bytes of MathML, beyond which nobody would read it.
	name := func(i int) string {
		return syntax.MathML(&syntax.Node{Kind: syntax.Variable, Index: i, Text: f.Name(i)})
	}
	names := make([]string, dim)
	for i := range names {
		names[i] = name(i)
	}
	if dim > 3 {
		names = []string{names[0], "<mo>…</mo>", names[dim-1]}
	}
	line := func(head, body string) panel.Block {
		return panel.Reading("<mrow>" + head + "<mo>=</mo></mrow>" + body)
	}
	body := syntax.MathML(f.Tree)
	if len(body) > longest {
		return []panel.Block{panel.Say(panel.Quiet, say.T("The formula is too long to typeset."))}
	}
	blocks := []panel.Block{line(`<mi>f</mi><mo stretchy="false">(</mo>`+strings.Join(names, "<mo>,</mo>")+`<mo stretchy="false">)</mo>`, body)}
	slopes := f.GradientTrees(dim)
	whole := &syntax.Node{Kind: syntax.Tuple, Args: slopes}
	switch {
	case slopes == nil:
		return append(blocks, panel.Say(panel.Quiet, say.T("The gradient is exact, but too long to show.")))
	case dim == 1:
		return append(blocks, line(`<mi>f</mi><mo lspace="0" rspace="0">′</mo>`, syntax.MathML(slopes[0])))
	case textLength(slopes) <= 34:
		return append(blocks, line(`<mi mathvariant="normal">∇</mi><mi>f</mi>`, syntax.MathML(whole)))
	}
	// Too wide for one line: each slope has its own, which can break.
	partials := panel.Block{Kind: panel.Group, Class: "partials"}
	for i, slope := range slopes {
		const d = `<mi mathvariant="normal">∂</mi>`
		partials.Blocks = append(partials.Blocks, line(d+`<mi>f</mi><mo lspace="0" rspace="0">/</mo>`+d+name(i), syntax.MathML(slope)))
	}
	return append(blocks, partials)
}

func textLength(trees []*syntax.Node) (n int) {
	for _, tree := range trees {
		n += len(strings.ReplaceAll(syntax.Text(tree), "*", "")) + 2
	}
	return n
}

func typedList(values []float64) string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = numeral.Typed(v)
	}
	return strings.Join(parts, say.Current().Separator)
}
