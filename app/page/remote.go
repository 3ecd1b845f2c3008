//go:build js && wasm

package page

import (
	"errors"
	"syscall/js"
	"time"

	"thalweg/app/browser"
	"thalweg/app/worker"
	"thalweg/core/engine"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/session"
	"thalweg/core/study"
)

const remotePatience = 60 * time.Millisecond

// prepareWorker starts one, if there is none, and has it rehearse the scene.
func (p *Page) prepareWorker() {
	t := &p.thread
	if t.remote != nil || t.alone || t.away {
		return
	}
	r := &engine.Request{InSight: p.InSight(), Panels: p.InSight(), Frames: p.figures.frames(), Languages: p.languages, Patience: remotePatience}
	p.Handover(r)
	data, err := scene.Pack(parcel{r, p.figures.density()})
	if err != nil || r.Restore == nil {
		return
	}
	if t.remote = worker.Spawn(); t.remote != nil {
		t.remote.Call(answerJob, data, func(result js.Value, err error) {
			_, err = unpack(result, err)
			t.ready = err == nil
		})
	}
}

func unpack(result js.Value, err error) (*engine.Response, error) {
	answer := &engine.Response{}
	if err == nil {
		err = scene.Unpack(browser.GoBytes(result.Get("answer")), answer)
	}
	return answer, err
}

// A parcel is a request for a worker, which paints the pictures too.
type parcel struct {
	*engine.Request
	Density float64
}

func (p *Page) sendAway(r *engine.Request, again bool) {
	t := &p.thread
	if !r.Hurry {
		r.Patience = remotePatience
	}
	data, err := scene.Pack(parcel{r, p.figures.density()})
	if err != nil {
		p.abandon(err)
		return
	}
	if t.slow == nil {
		t.slow = browser.NewTask(func() { t.Slow = t.waiting; p.Redraw() })
	}
	t.waiting = true
	start := time.Now()
	t.slow.After(300)
	t.remote.Call(answerJob, data, func(result js.Value, err error) {
		t.slow.Cancel()
		t.waiting, t.Slow = false, false
		answer, err := unpack(result, err)
		if err != nil {
			p.recover(r, err, again)
			return
		}
		t.known, t.worked = t.known || answer.Refused == nil, true
		for key := range answer.Pictures {
			p.figures.show(key, result.Get("bitmaps").Get(key))
		}
		spent := t.count(start, r, answer)
		switch t.bloated = t.bloated || answer.Long || study.Heavy(p.Scene); {
		case answer.Light && t.bloated:
			t.dismiss() // Its memory would never shrink.
		case answer.Light:
			t.banished = false
		case t.bloated || answer.Stopped || spent > mostLocalWork:
			t.banish()
		default:
			p.Spend(spent) // It would have taken as long here.
		}
		p.receive(r, answer)
	})
}

// recover replaces a worker that has failed, and gives the next one the request again.
func (p *Page) recover(r *engine.Request, err error, again bool) {
	t := &p.thread
	t.remote.Stop()
	t.known = false
	switch died := errors.Is(err, worker.ErrDied); {
	case died && !again:
		if t.remote = worker.Spawn(); t.remote != nil {
			p.Handover(r)
			p.sendAway(r, true)
			return
		}
		fallthrough
	case died && !t.worked: // The page's policy forbids workers.
		t.alone = true
		t.dismiss()
		p.send(r)
	default:
		p.abandon(err)
	}
}

// cancel halts long work: politely if the engine is listening, and otherwise by ending its worker.
func (p *Page) cancel() {
	t := &p.thread
	if !t.Slow {
		p.Change(engine.Stop, "on", session.Chosen)
		return
	}
	t.dismiss()
	t.waiting, t.Slow = false, false
	if p.Abandon(say.Errorf("the work was cancelled")); p.Status.Stopped {
		p.Change(engine.Stop, "on", session.Chosen)
	}
}
