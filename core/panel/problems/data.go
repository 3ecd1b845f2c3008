package problems

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"

	"thalweg/core/fit"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
	"thalweg/core/syntax"
)

// heldClass marks the slider of a held unknown, which the lock on the problem leaves free.
const heldClass = "held"

const firstTable = "x, y\n-1, -2.3\n-0.5, -1.9\n0, -0.8\n0.5, -0.4\n1, 0.7\n1.5, 1.1\n2, 2.2\n2.5, 2.6\n"

func (f fitting) form() []panel.Block {
	sc, data := &f.Study.Scene, f.Data
	menu := panel.Block{Kind: panel.Choice, Key: "dataset", Label: say.T("Data"), Class: "bare source", Apply: f.chooseSet,
		Options: []panel.Option{{Value: "table", Label: say.T("Pasted text"), Group: say.T("Your own")}}}
	for _, set := range fit.Sets {
		menu.Options = append(menu.Options, panel.Option{Value: set.Name, Label: say.T(set.Title), Group: say.T("Generated")})
	}
	var entry []panel.Block
	if data.Set != nil {
		menu.Text, entry = data.Set.Name, []panel.Block{sliders("data", data.Recipe, nil)}
	} else {
		names := data.NumericNames()
		menu.Text, entry = "table", slices.Concat(textArea("data", say.T("Table"), sc.Data, f.paste),
			notes(say.F("%s rows; the columns are %s.", numeral.Count(data.Rows), strings.Join(names[:min(len(names), 20)], ", "))), notes(data.Notes...))
	}
	model := panel.Block{Kind: panel.Area, Key: "model", Label: say.T("Model"), Text: f.Text, Class: "formula", Apply: func(e *panel.Edit) error {
		e.Scene.Model = e.Text
		f.carryOver(e, data)
		return nil
	}}
	blocks := slices.Concat([]panel.Block{panel.Beside(menu, fileButton("data", say.T("Open a file"), f.paste))}, entry, []panel.Block{model}, f.reading())
	for i, name := range f.Held {
		blocks = append(blocks, f.heldSlider(name, f.Values[i]))
	}
	return append(blocks, f.Fold("ui.fit.more", say.T("Loss and unknowns"), false, f.more))
}

// reading shows how the model was read.
func (f fitting) reading() []panel.Block {
	return panel.Memo(f.Context, "problems.reading", f.Fit, func() (blocks []panel.Block) {
		const longest = 40_000 // Bytes of MathML, beyond which nobody would read it.
		head := syntax.MathML(f.TargetTree) + "<mo>≈</mo>"
		if f.Logistic {
			head = `<mi>logit</mi><mspace width="0.2em"/><mi>P</mi><mo stretchy="false">(</mo>` + syntax.MathML(f.TargetTree) + `<mo>=</mo><mn>1</mn><mo stretchy="false">)</mo><mo>=</mo>`
		}
		if body := syntax.MathML(f.Tree); len(body) < longest {
			blocks = append(blocks, panel.Reading("<mrow>"+head+"</mrow>"+body))
		}
		if f.Logistic {
			return append(blocks, notes(say.F("f(%s) is the mean logistic loss.", strings.Join(f.Unknowns, ", ")))...)
		}
		return append(blocks, notes(say.F("f(%s) is the mean squared error.", strings.Join(f.Unknowns, ", ")))...)
	})
}

func (f fitting) more() []panel.Block {
	sc := &f.Study.Scene
	blocks := []panel.Block{{
		Kind: panel.Tabs, Key: "loss", Label: say.T("Loss"), Text: sc.Loss,
		Options: []panel.Option{{Value: "squared", Label: say.T("Squared")}, {Value: "logistic", Label: say.T("Logistic")}},
	}}
	if f.Data.Set == nil {
		target := panel.Block{Kind: panel.Choice, Key: "target", Label: say.T("Column to fit"), Text: f.Target, Apply: func(e *panel.Edit) error {
			if e.Scene.Target = e.Text; strings.ContainsAny(e.Scene.Model, "=~") {
				e.Scene.Model = "" // Its head names what is fitted.
			}
			f.adapt(e, f.Data)
			return nil
		}}
		for _, name := range f.Data.NumericNames() {
			target.Options = append(target.Options, panel.Option{Value: name, Label: name})
		}
		if !slices.Contains(f.Data.Names, f.Target) {
			target.Options = append(target.Options, panel.Option{Value: f.Target, Label: f.Target})
		}
		blocks = append(blocks, target)
	}
	for _, name := range f.Names[:min(len(f.Names), 12)] {
		blocks = append(blocks, panel.Block{
			Kind: panel.Toggle, Key: "hold." + name, Label: say.F("Set %s by hand", name), Text: panel.On(slices.Contains(f.Held, name)),
			Apply: func(e *panel.Edit) error {
				if delete(e.Scene.Params, name); e.Text != "" {
					e.Scene.Params[name] = numeral.Round(selectedPoint(f.Context)[slices.Index(f.Unknowns, name)], 4)
				}
				f.carryOver(e, f.Data)
				return nil
			},
		})
	}
	return blocks
}

func (f fitting) heldSlider(name string, v float64) panel.Block {
	end := 5.0
	if v != 0 {
		end = numeral.Round(3*min(math.Abs(v), 1e300), 1)
	}
	track := f.Steady("held "+name, v, panel.Range{Min: -end, Max: end})
	return panel.Block{
		Kind: panel.Slider, Key: "params." + name, Label: name, Text: numeral.Typed(v), Value: v, Range: &track, Class: heldClass, Locked: f.Study.Scene.Locks("params"),
		Apply: func(e *panel.Edit) (err error) {
			e.Scene.Params[name], err = scene.Number(e.Text)
			return err
		},
	}
}

func (f fitting) chooseSet(e *panel.Edit) error {
	i := slices.IndexFunc(fit.Sets, func(s *fit.Set) bool { return s.Name == e.Text })
	if i < 0 && f.Data.Set == nil {
		return nil
	}
	startAfresh(e)
	e.Scene.Data, e.Scene.Model, e.Scene.Target, e.Scene.Loss, e.Scene.Params = firstTable, "", "", "squared", nil
	if i >= 0 {
		if e.Scene.Data, e.Scene.X0 = e.Text, slices.Clone(fit.Sets[i].Start); fit.Sets[i].Logistic {
			e.Scene.Loss = "logistic"
		}
	}
	return nil
}

// paste takes the text of a table. Its top is enough to tell whether the model still suits it.
func (f fitting) paste(e *panel.Edit) error {
	const enough = 50_000
	top := e.Text
	if len(top) > enough {
		top = top[:max(0, strings.LastIndexAny(top[:enough], "\r\n"))]
	}
	if e.Scene.Data, e.Scene.View = e.Text, nil; f.Data.Set != nil {
		e.Scene.Model = f.Text
	}
	if data, err := fit.ReadData(top, 0); err == nil {
		f.adapt(e, data)
	}
	return checkFilled(e.Text)
}

// adapt replaces the target, the model and the loss where they do not suit some data. The form shows what it chose.
func (f fitting) adapt(e *panel.Edit, data *fit.Data) {
	blamed := func(spec fit.Spec) string {
		_, err := fit.NewModel(nil, data, spec)
		if fault, ok := errors.AsType[*fit.Fault](err); ok {
			return fault.Part
		}
		return ""
	}
	sc := &e.Scene
	if names := data.NumericNames(); blamed(study.FitSpec(sc)) == "target" && len(names) > 0 {
		if sc.Target = ""; blamed(study.FitSpec(sc)) == "target" {
			sc.Target = names[len(names)-1]
		}
	}
	if blamed(study.FitSpec(sc)) == "model" {
		sc.Model = ""
	}
	if spec := study.FitSpec(sc); spec.Logistic && blamed(spec) == "data" {
		if spec.Logistic = false; blamed(spec) == "" {
			sc.Loss = "squared"
		}
	}
	f.carryOver(e, data)
}

// carryOver gives an edited scene a start for its unknowns, in which those that it had before keep their values.
func (f fitting) carryOver(e *panel.Edit, data *fit.Data) {
	model, err := fit.NewModel(nil, data, study.FitSpec(&e.Scene))
	if err != nil {
		return // The study will say what is wrong.
	}
	known := map[string]float64{}
	maps.Copy(known, f.Study.Scene.Params)
	for i, name := range f.Unknowns {
		known[name] = f.Study.Scene.X0[i]
	}
	unknowns := slices.DeleteFunc(slices.Clone(model.Names), func(name string) bool { _, held := e.Scene.Params[name]; return held })
	if e.Scene.View = nil; slices.Equal(unknowns, f.Unknowns) {
		return
	}
	startAfresh(e)
	for _, name := range unknowns {
		v, ok := known[name]
		if !ok {
			v = 1
		}
		e.Scene.X0 = append(e.Scene.X0, v)
	}
}
