//go:build js && wasm

package page

import (
	"fmt"
	"runtime/debug"
	"time"

	"thalweg/app/browser"
	"thalweg/app/worker"
	"thalweg/core/engine"
	"thalweg/core/say"
)

// A thread is where the engine runs: on the page's own or in a worker, as the session prefers, unless the work is too long for the page's.
type thread struct {
	local  *engine.Engine
	remote *worker.Worker
	// away says that requests go to the worker, and known that the engine they go to has the session's scene.
	away, known bool
	// banished says that they must, ready that the worker can take one with no delay, and bloated that it has held much.
	banished, ready, bloated bool
	// alone says that there can be no worker, and worked that one has answered.
	alone, worked bool
	// waiting says that the worker has a request, and asked that another was wanted meanwhile.
	waiting, asked bool
	slow           *browser.Task
	// Slow says that the worker has had that request for long enough to say so.
	Slow bool
	busy time.Duration // Spent on one unfinished scene.
}

const mostLocalWork = 150 * time.Millisecond

// Working reports whether there is long work to show progress for.
func (p *Page) Working() bool {
	return p.thread.Slow || !p.Status.Sharp && !p.Status.Stopped && !p.Rough() && p.thread.busy > mostLocalWork
}

func (t *thread) move(away bool) {
	if away = away && !t.alone; away != t.away {
		t.away, t.known = away, false
	}
}

func (t *thread) banish() {
	t.banished, t.local = !t.alone, nil
	t.known = t.known && t.away
	t.move(true)
}

// dismiss ends the worker, and brings the engine back.
func (t *thread) dismiss() {
	if t.remote != nil {
		t.remote.Stop()
	}
	t.remote, t.banished, t.ready, t.bloated = nil, false, false, false
	t.move(false)
}

// count adds the time of an answer to that of the unfinished scene, and returns their sum.
func (t *thread) count(start time.Time, r *engine.Request, answer *engine.Response) (sum time.Duration) {
	sum = t.busy + time.Since(start)
	if t.busy = sum; answer.Sharp || r.Hurry || r.Load != nil {
		t.busy = 0
	}
	return sum
}

func (p *Page) send(r *engine.Request) {
	t := &p.thread
	wish := p.PrefersWorker(t.away)
	if t.ready && t.remote.Dead {
		t.remote, t.ready = nil, false
	}
	if t.banished && !t.ready {
		t.dismiss()
		t.remote = worker.Spawn()
		t.alone, t.ready = t.remote == nil, t.remote != nil
		t.banish()
	}
	if t.move(t.banished || wish && t.ready); wish {
		defer p.prepareWorker()
	}
	if !t.known {
		p.Handover(r)
	}
	if t.away {
		p.sendAway(r, false)
		return
	}
	if t.local == nil {
		t.local = engine.New(browser.Host)
		t.local.Workers, t.local.Solids = waking{p.pool, p.frame}, browser.HasWebGL
	}
	t.local.Shy = !t.alone
	start := time.Now()
	answer, err := answerSafely(t.local, r)
	switch {
	case err != nil:
		t.local, t.known = nil, false
		p.abandon(err)
		return
	case answer.Heavy:
		t.banish()
		p.send(r)
		return
	}
	t.known = t.known || answer.Refused == nil
	for key, picture := range answer.Pictures {
		p.figures.paint(key, picture.Drawing)
	}
	p.Spend(time.Since(start))
	if t.count(start, r, answer); (t.busy > mostLocalWork || answer.Long && !r.Hurry) && !answer.Stopped && !t.alone {
		t.banish()
	}
	p.receive(r, answer)
}

// waking has the page drawn again after each of a pool's jobs.
type waking struct {
	*worker.Pool
	frame *browser.Task
}

func (w waking) Do(job string, request []byte, done func([]byte, error)) {
	w.Pool.Do(job, request, func(result []byte, err error) {
		done(result, err)
		w.frame.NextFrame()
	})
}

// answerSafely keeps a fault of the engine's from ending the program.
func answerSafely(e *engine.Engine, r *engine.Request) (answer *engine.Response, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = ownFault(cause)
		}
	}()
	return e.Answer(r), nil
}

// ownFault describes a panic. It is a bug, so it goes to the console too.
func ownFault(cause any) error {
	window.Get("console").Call("error", fmt.Sprintf("%v\n%s", cause, debug.Stack()))
	return say.Errorf("Thalweg has met a fault of its own, and has kept the last good scene: %v", cause)
}

func (p *Page) abandon(err error) {
	p.Abandon(err)
	p.Fail("", err)
	if p.Redraw(); p.Pending() {
		p.soon.Soon()
	}
}
