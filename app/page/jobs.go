//go:build js && wasm

package page

import (
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/app/worker"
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
