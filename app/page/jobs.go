//go:build js && wasm

package page

import (
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/app/worker"
	"thalweg/core/engine"
	"thalweg/core/panel/maps"
	"thalweg/core/scene"
)

const (
	answerJob   = "answer"
	solveJob    = "solve"
	evaluateJob = "evaluate"
	mapJob      = "map"
)

// Jobs are what a worker can be asked to do.
var Jobs = map[string]worker.Job{
	answerJob:   answerAway,
	solveJob:    solveAway,
	evaluateJob: evaluateAway,
	mapJob:      mapAway,
	maps.Job: func(request []byte) (any, []any, error) {
		tile, err := maps.Work(browser.Host, request)
		return tile, nil, err
	},
}

// callAway gives a job to the pool.
func (p *Page) callAway(job string, message scene.Carrier, done func(js.Value, error)) {
	if request, err := scene.Pack(message); err != nil {
		done(js.Undefined(), err)
	} else {
		p.pool.Call(job, request, done)
	}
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
