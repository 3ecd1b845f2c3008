//go:build js && wasm

package worker

import (
	"errors"
	"syscall/js"

	"thalweg/app/browser"
)

// A Pool shares jobs among as many workers as there are cores, which it starts when they are first needed.
type Pool struct {
	jobs    map[string]Job
	idle    []*Worker
	busy    int
	size    int
	waiting []call
	result  []byte
	// broken says that workers do not start here, so that the page must do the jobs itself.
	broken, worked bool
}

type call struct {
	job     string
	request []byte
	done    func(js.Value, error)
	retried bool
}

// NewPool returns a pool for some jobs, which it does itself where there can be no workers.
func NewPool(jobs map[string]Job) *Pool {
	size := 2
	if cores := js.Global().Get("navigator").Get("hardwareConcurrency"); cores.Truthy() {
		size = min(cores.Int(), 8)
	}
	return &Pool{jobs: jobs, size: size}
}

// Size is the number of jobs that run at once.
func (p *Pool) Size() int { return p.size }

// Do runs a job whose result is bytes, which last until done returns.
func (p *Pool) Do(job string, request []byte, done func([]byte, error)) {
	p.Call(job, request, func(result js.Value, err error) {
		if err != nil {
			done(nil, err)
			return
		}
		if p.result = browser.ReuseBytes(p.result, result); len(p.idle) > 0 {
			p.idle[len(p.idle)-1].spare = result
		}
		done(p.result, nil)
	})
}

// Call runs a job when a worker is free. If that worker dies, another has one more try.
func (p *Pool) Call(job string, request []byte, done func(js.Value, error)) {
	p.waiting = append(p.waiting, call{job: job, request: request, done: done})
	p.dispatch()
}

func (p *Pool) dispatch() {
	for len(p.waiting) > 0 && p.busy < p.size {
		c := p.waiting[0]
		p.waiting, p.busy = p.waiting[1:], p.busy+1
		if w := p.take(); w != nil {
			w.Call(c.job, c.request, func(result js.Value, err error) { p.finish(w, c, result, err) })
			continue
		}
		js.Global().Call("setTimeout", browser.Once(func(js.Value) {
			result, _, err := p.jobs[c.job](c.request)
			if bytes, ok := result.([]byte); ok {
				result = browser.Bytes(bytes)
			}
			p.finish(nil, c, js.ValueOf(result), err)
		}))
	}
}

func (p *Pool) take() *Worker {
	for n := len(p.idle); n > 0; n-- {
		w := p.idle[n-1]
		if p.idle = p.idle[:n-1]; !w.Dead {
			return w
		}
	}
	if p.broken {
		return nil
	}
	return Spawn()
}

func (p *Pool) finish(w *Worker, c call, result js.Value, err error) {
	p.busy--
	died := errors.Is(err, ErrDied)
	if w != nil && !died {
		p.idle, p.worked = append(p.idle, w), true
	}
	// A page's policy that forbids workers makes each fail as it starts.
	if p.broken = p.broken || died && c.retried && !p.worked; died && (!c.retried || p.broken) {
		c.retried = true
		p.waiting = append(p.waiting, c)
		p.dispatch()
		return
	}
	p.dispatch()
	c.done(result, err)
}
