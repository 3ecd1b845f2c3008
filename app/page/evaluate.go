//go:build js && wasm

package page

import (
	"math"
	"slices"
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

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
	e := evaluation{formula.String(), make([]float64, min(at.Length(), 10*study.MaxVariables))}
	for i := range e.At {
		c := at.Index(i)
		if c.Type() != js.TypeNumber || !(math.Abs(c.Float()) <= math.MaxFloat64) {
			return scene.Errorf("at", "every coordinate must be a finite number")
		}
		e.At[i] = c.Float()
	}
	done := func(numbers js.Value, err error) {
		if err == nil {
			numbers = derivatives.Invoke(numbers, len(e.At))
		}
		settle(numbers, err)
	}
	const longest = 2000 // Bytes of a formula for the page's thread.
	if len(e.F) > longest {
		p.callAway(evaluateJob, &e, done)
	} else {
		done(flatDerivatives(e))
	}
	return nil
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

func evaluateAway(e evaluation) (any, []any, error) {
	numbers, err := flatDerivatives(e)
	return numbers, nil, err
}
