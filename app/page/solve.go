//go:build js && wasm

package page

import (
	"syscall/js"
	"time"

	"thalweg/app/browser"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const (
	// slice is how long solve works on the page's thread before letting it breathe.
	slice = 10 * time.Millisecond
	// After mostSlices it begins again in a worker.
	mostSlices = 12
)

func (p *Page) solve(given js.Value, settle browser.Settle) error {
	sc, err := sceneOf(given)
	if err != nil {
		return err
	}
	done := func(runs js.Value, err error) {
		if err == nil {
			runs = browser.Runtime().Call("nested", runs)
		}
		settle(runs, err)
	}
	if study.Heavy(sc) {
		p.callAway(solveJob, &sc, done)
		return nil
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
	slices := 0
	inSlices(settle, func(func()) bool {
		if slices++; !st.Advance(time.Now().Add(slice)) {
			if slices == mostSlices {
				p.callAway(solveJob, &sc, done)
			}
			return slices < mostSlices
		}
		runs, _ := flatRuns(st.Results())
		if sc.Runs, sc.X0 = nil, st.Scene.X0; st.Set(sc) == nil { // Its histories are not worth their memory.
			p.spare = st
		}
		done(js.ValueOf(runs), nil)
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

func solveAway(sc scene.Scene) (any, []any, error) {
	results, err := study.Solve(browser.Host, sc)
	runs, buffers := flatRuns(results)
	return runs, buffers, err
}
