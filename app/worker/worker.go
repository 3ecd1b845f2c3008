//go:build js && wasm

// Package worker runs jobs in Web Workers, each of which holds this same program.
package worker

import (
	"errors"
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/core/say"
)

// ErrDied says that a worker ended before it answered.
var ErrDied error = diedError{}

type diedError struct{}

func (diedError) Error() string {
	return say.T("the computation stopped unexpectedly, perhaps for want of memory")
}

// A Worker does one job at a time.
type Worker struct {
	thread js.Value
	done   func(js.Value, error)
	funcs  [2]js.Func
	spare  js.Value // An array that has been read, whose memory takes the next request there and its answer back.
	// Dead says that it has failed or been stopped, and must be replaced.
	Dead bool
}

// Spawn starts a worker, or returns nil where the page may have none.
func Spawn() *Worker {
	thread := browser.Runtime().Call("spawn")
	if thread.IsNull() {
		return nil
	}
	w := &Worker{thread: thread}
	w.funcs[0] = browser.Callback(func(e js.Value) {
		if data := e.Get("data"); data.Get("error").Truthy() {
			w.finish(js.Undefined(), errors.New(data.Get("error").String()))
		} else {
			w.finish(data.Get("result"), nil)
		}
	})
	w.funcs[1] = browser.Callback(func(e js.Value) {
		e.Call("preventDefault")
		done := w.done
		if w.Stop(); done != nil {
			done(js.Undefined(), ErrDied)
		}
	})
	thread.Set("onmessage", w.funcs[0])
	thread.Set("onerror", w.funcs[1])
	return w
}

func (w *Worker) finish(result js.Value, err error) {
	if done := w.done; done != nil {
		w.done = nil
		done(result, err)
	}
}

// Call starts a job, and calls done with its result.
func (w *Worker) Call(job string, request []byte, done func(js.Value, error)) {
	data := browser.BytesIn(w.spare, request)
	w.done, w.spare = done, js.Undefined()
	w.thread.Call("postMessage", map[string]any{"job": job, "request": data, "language": say.Language()}, []any{data.Get("buffer")})
}

// Stop ends the worker at once, unless it is dead already. Its job gets no answer.
func (w *Worker) Stop() {
	if w.Dead {
		return
	}
	w.Dead, w.done = true, nil
	w.thread.Set("onmessage", nil)
	w.thread.Set("onerror", nil)
	w.thread.Call("terminate")
	for _, f := range w.funcs {
		f.Release()
	}
}

// A Job answers a request inside a worker, with bytes or a JavaScript value. What it lists in moved is handed over and not copied.
type Job func(request []byte) (result any, moved []any, err error)

// Serve does jobs by name, for ever.
func Serve(jobs map[string]Job) {
	browser.Runtime().Call("listen", browser.Callback(func(data js.Value) {
		say.Use(data.Get("language").String())
		result, moved, err := jobs[data.Get("job").String()](browser.GoBytes(data.Get("request")))
		if err != nil {
			js.Global().Call("postMessage", map[string]any{"error": err.Error()})
			return
		}
		if bytes, ok := result.([]byte); ok {
			array := browser.BytesIn(data.Get("request"), bytes)
			result, moved = array, []any{array.Get("buffer")}
		}
		js.Global().Call("postMessage", map[string]any{"result": result}, moved)
	}))
	select {}
}
