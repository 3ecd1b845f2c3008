//go:build js && wasm

package page

import (
	"thalweg/app/browser"
	"thalweg/app/worker"
	"thalweg/core/engine"
	"thalweg/core/panel/maps"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const (
	answerJob   = "answer"
	solveJob    = "solve"
	evaluateJob = "evaluate"
)

// Jobs are what a worker can be asked to do.
var Jobs = map[string]worker.Job{
	answerJob: answerAway,
	solveJob: func(request []byte) (any, []any, error) {
		var sc scene.Scene
		if err := scene.Unpack(request, &sc); err != nil {
			return nil, nil, err
		}
		results, err := study.Solve(browser.Host, sc)
		runs, buffers := flatRuns(results)
		return runs, buffers, err
	},
	evaluateJob: func(request []byte) (any, []any, error) {
		var e evaluation
		if err := scene.Unpack(request, &e); err != nil {
			return nil, nil, err
		}
		numbers, err := flatDerivatives(e)
		return numbers, nil, err
	},
	maps.Job: func(request []byte) (any, []any, error) {
		tile, err := maps.Work(browser.Host, request)
		return tile, nil, err
	},
}

// away is the state of a worker that holds the page's engine.
var away struct {
	engine   *engine.Engine
	canvases map[string]*browser.Canvas
}

func answerAway(request []byte) (result any, moved []any, err error) {
	if away.engine == nil {
		away.engine, away.canvases = engine.New(browser.Host), map[string]*browser.Canvas{}
		away.engine.Solids = browser.HasWebGL
	}
	var p parcel
	if err := scene.Unpack(request, &p); err != nil {
		return nil, nil, err
	}
	answer, err := answerSafely(away.engine, p.Request)
	if err != nil {
		return nil, nil, err
	}
	bitmaps := map[string]any{}
	for key, picture := range answer.Pictures {
		if away.canvases[key] == nil {
			away.canvases[key] = browser.NewOffscreen()
		}
		away.canvases[key].Paint(picture.Drawing, p.Density)
		bitmaps[key] = away.canvases[key].Element.Call("transferToImageBitmap")
		moved = append(moved, bitmaps[key])
	}
	data, err := scene.Pack(answer)
	return map[string]any{"answer": browser.Bytes(data), "bitmaps": bitmaps}, moved, err
}
