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
	answerJob:   unpacking(answerAway),
	solveJob:    unpacking(solveAway),
	evaluateJob: unpacking(evaluateAway),
	mapJob:      unpacking(mapAway),
	maps.Job: func(request []byte) (any, []any, error) {
		tile, err := maps.Work(browser.Host, request)
		return tile, nil, err
	},
}

// unpacking makes a job of a function that takes its message as it was before [scene.Pack].
func unpacking[M any, P interface {
	*M
	scene.Carrier
}](do func(M) (any, []any, error)) worker.Job {
	return func(request []byte) (any, []any, error) {
		var message M
		if err := scene.Unpack(request, P(&message)); err != nil {
			return nil, nil, err
		}
		return do(message)
	}
}

// callAway gives a job to the pool.
func (p *Page) callAway(job string, message scene.Carrier, done func(js.Value, error)) {
	if request, err := scene.Pack(message); err != nil {
		done(js.Undefined(), err)
	} else {
		p.pool.Call(job, request, done)
	}
}
