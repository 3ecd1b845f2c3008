//go:build js && wasm

package page

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"syscall/js"
	"time"

	"thalweg/app/browser"
	"thalweg/core/atlas"
	"thalweg/core/lesson"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const (
	// slice is how long the script API works on the page's thread before letting it breathe.
	slice = 12 * time.Millisecond
	// mapSlice is shorter, since a worker that has finished a tile waits for it to end.
	mapSlice = 500 * time.Microsecond
)

// call serves the script API: its arguments are a method's name, a list of that method's, and the two functions that settle its promise.
func (p *Page) call(_ js.Value, args []js.Value) any {
	settle := browser.Settler(args[2], args[3])
	guard(settle, func() error {
		first, second := args[1].Index(0), args[1].Index(1)
		switch method := args[0].String(); method {
		case "load":
			return p.load(first, settle)
		case "getScene":
			p.report(settle, func() any { return p.Scene })
		case "evaluate":
			return p.evaluate(first, second, settle)
		case "solve":
			return p.solve(first, settle)
		case "map":
			return p.mapStarts(first, second, settle)
		case "lessons":
			p.report(settle, func() any { return lesson.List() })
		default:
			return fmt.Errorf("there is no method %q", method)
		}
		return nil
	})
	return nil
}

// report settles with a value as it is once all that has been asked so far is answered.
func (p *Page) report(settle browser.Settle, value func() any) {
	if p.Then(func() { settle(plain(value())) }); p.Pending() {
		p.step()
	}
}

// guard rejects a promise if its work fails, even by a fault of ours, which would otherwise end the program.
func guard(settle browser.Settle, work func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			settle(nil, ownFault(cause))
		}
	}()
	if err := work(); err != nil {
		settle(nil, err)
	}
}

// plain returns a Go value as JavaScript's JSON would read it.
func plain(v any) (any, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return window.Get("JSON").Call("parse", string(data)), nil
}

// sceneOf reads a script's scene: an object, its JSON, or the fragment of a link.
func sceneOf(v js.Value) (scene.Scene, error) {
	if v.Type() == js.TypeString {
		if text := strings.TrimSpace(v.String()); !strings.HasPrefix(text, "{") {
			return scene.ParseLink(text)
		}
		return scene.ParseJSON([]byte(v.String()))
	}
	text, long := js.Undefined(), js.ValueOf(map[string]any{})
	if err := browser.Try(func() { text = browser.Runtime().Call("stringify", v, long, scene.LongText) }); err != nil {
		return scene.Scene{}, err
	}
	if text.IsUndefined() {
		return scene.ParseJSON([]byte("null"))
	}
	sc, err := scene.ParseJSON([]byte(text.String()))
	for _, key := range []string{"A", "b", "data"} {
		switch file := long.Get(key); {
		case err != nil || file.IsUndefined():
		case window.Call("Object", file).Get("length").Int() > scene.MaxFile:
			err = scene.Errorf(key, "the file is past the limit of %d MB", scene.MaxFile>>20)
		default:
			err = sc.Set(key, browser.LongString(file))
		}
	}
	return sc, err
}

func (p *Page) load(given js.Value, settle browser.Settle) error {
	sc, err := sceneOf(given)
	if err == nil {
		p.Load(sc, func(err error) { settle(js.Undefined(), err) })
		p.step()
	}
	return err
}

func (p *Page) evaluate(formula, at js.Value, settle browser.Settle) error {
	if formula.Type() != js.TypeString {
		return say.Errorf("the function must be given as text")
	}
	if at.Type() == js.TypeNumber {
		at = js.ValueOf([]any{at})
	}
	if at.Type() != js.TypeObject || at.Get("length").Type() != js.TypeNumber {
		return scene.Errorf("at", "it must be a list of numbers")
	}
	sc := scene.Scene{F: formula.String(), X0: make([]float64, min(at.Length(), 10*study.MaxVariables))}
	for i := range sc.X0 {
		c := at.Index(i)
		if c.Type() != js.TypeNumber || !(math.Abs(c.Float()) <= math.MaxFloat64) {
			return scene.Errorf("at", "every coordinate must be a finite number")
		}
		sc.X0[i] = c.Float()
	}
	done := func(numbers js.Value, err error) {
		if err == nil {
			numbers = derivatives.Invoke(numbers, len(sc.X0))
		}
		settle(numbers, err)
	}
	if !study.Heavy(sc) {
		done(flatDerivatives(evaluation{sc.F, sc.X0}))
		return nil
	}
	request, err := scene.Pack(&evaluation{sc.F, sc.X0})
	if err == nil {
		p.pool.Call(evaluateJob, request, done)
	}
	return err
}

var derivatives = browser.Runtime().Get("derivatives")

// An evaluation is a formula and a point.
type evaluation struct {
	F  string
	At []float64
}

// Texts makes it a [scene.Carrier].
func (e *evaluation) Texts() []*string { return []*string{&e.F} }

// flatDerivatives gives the value, the gradient and the rows of the Hessian in one typed array.
func flatDerivatives(e evaluation) (js.Value, error) {
	d, err := study.Evaluate(e.F, e.At)
	return browser.Floats(slices.Concat(append([][]float64{{d.Value}, d.Gradient}, d.Hessian...)...)), err
}

// object makes one from names and values in turn. Its keys keep their order, as those of a Go map would not.
func object(members ...any) js.Value {
	o := window.Get("Object").New()
	for i := 0; i < len(members); i += 2 {
		o.Set(members[i].(string), members[i+1])
	}
	return o
}

func list(floats js.Value) js.Value {
	if floats.Length() == 0 {
		return js.ValueOf([]any{})
	}
	return browser.Runtime().Call("rows", floats, floats.Length()).Index(0)
}

// inSlices calls work, now and between the page's other tasks, until it reports that it is done or must wait for wake.
func inSlices(settle browser.Settle, work func(wake func()) (again bool)) {
	var turn func()
	due := false
	turn = func() {
		guard(settle, func() error {
			if work(turn) && !due {
				due = true
				browser.Soon(func() { due = false; turn() })
			}
			return nil
		})
	}
	turn()
}

func (p *Page) solve(given js.Value, settle browser.Settle) error {
	sc, err := sceneOf(given)
	if err != nil {
		return err
	}
	if study.Heavy(sc) {
		request, err := scene.Pack(&sc)
		if err == nil {
			p.pool.Call(solveJob, request, func(runs js.Value, err error) { settle(nestedRuns(runs, err)) })
		}
		return err
	}
	// A script that solves scene after scene finds its formula and its rules compiled.
	st := p.spare
	if st == nil {
		st = study.New(browser.Host)
	}
	if err := st.Set(sc); err != nil {
		return err
	}
	p.spare = nil
	inSlices(settle, func(func()) bool {
		if !st.Advance(time.Now().Add(slice)) {
			return true
		}
		runs, _ := flatRuns(st.Results())
		if sc.Runs, sc.X0 = nil, st.Scene.X0; st.Set(sc) == nil { // Its histories are not worth their memory.
			p.spare = st
		}
		settle(nestedRuns(js.ValueOf(runs), nil))
		return false
	})
	return nil
}

// flatRuns gives results with their long lists as typed arrays, whose buffers cross from a worker without being copied.
func flatRuns(results []study.Result) (runs, buffers []any) {
	const mostNumbers = 2_100_000 // Of iterates. More would stop the page while it made their arrays.
	runs = []any{}
	floats := func(values []float64) js.Value {
		array := browser.Floats(values)
		buffers = append(buffers, array.Get("buffer"))
		return array
	}
	for _, r := range results {
		evals := object("f", r.Evals.F, "gradient", r.Evals.Gradient, "hessian", r.Evals.Hessian)
		if r.Evals.Passes != 0 {
			evals.Set("passes", r.Evals.Passes)
		}
		run := object("rule", r.Rule, "status", string(r.Status), "message", r.Message, "steps", r.Steps,
			"final", floats(r.Final), "value", r.Value, "alphas", floats(r.Alphas), "evals", evals)
		if r.Iterates != nil && len(r.Iterates) <= mostNumbers {
			run.Set("iterates", floats(r.Iterates))
		}
		runs = append(runs, run)
	}
	return runs, buffers
}

// nestedRuns turns flat runs into those of the script API, which are plain lists throughout.
func nestedRuns(runs js.Value, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	for i := range runs.Length() {
		run := runs.Index(i)
		if iterates := run.Get("iterates"); iterates.Truthy() {
			run.Set("iterates", browser.Runtime().Call("rows", iterates, run.Get("final").Length()))
		}
		run.Set("final", list(run.Get("final")))
		run.Set("alphas", list(run.Get("alphas")))
	}
	return map[string]any{"runs": runs}, nil
}

var press = atlas.NewPress(browser.Host)

func (p *Page) mapStarts(given, size js.Value, settle browser.Settle) error {
	sc, err := sceneOf(given)
	if err != nil {
		return err
	}
	var sides [2]int
	for i, name := range [2]string{"width", "height"} {
		if size.Type() != js.TypeObject || !window.Get("Number").Call("isSafeInteger", size.Get(name)).Bool() {
			return scene.Errorf(name, "it must be a whole number")
		}
		sides[i] = size.Get(name).Int()
	}
	sheet, err := press.Map(sc, sides[0], sides[1])
	if err != nil {
		return err
	}
	const mostTouched = 1 << 17 // Cells.
	final, steps, copied, touched := window.Get("Float64Array").New(len(sheet.Final)), window.Get("Int32Array").New(len(sheet.Steps)), 0, false
	inSlices(settle, func(wake func()) bool {
		done, more := sheet.Advance(p.pool, time.Now().Add(mapSlice), wake)
		if !touched { // New memory is slow at first, and that is best borne while the workers are busy.
			final.Call("fill", 0, 0, 2*mostTouched)
			steps.Call("fill", 0, 0, mostTouched)
			touched = true
		}
		// Each tile is copied out while the others are worked on, which leaves no long task for the end.
		for _, part := range sheet.Filled[copied:] {
			browser.CopyInto(final, sheet.Final, 2*part.From, 2*part.To)
			browser.CopyInto(steps, sheet.Steps, part.From, part.To)
		}
		if copied = len(sheet.Filled); done {
			settle(object("final", final, "steps", steps), nil)
			press.Recycle(sheet)
		}
		return more && !done
	})
	return nil
}
