package session

import (
	"slices"
	"time"

	"thalweg/core/scene"
)

const (
	mostUndos = 200
	// pause is the stillness that ends one stretch of typing or dragging, which is undone as a whole.
	pause = 900 * time.Millisecond
)

type history struct {
	past, future []scene.Scene
	key          string // Of the control whose edits are being joined.
	last         time.Time
}

// push records the scene from before an edit of a control.
func (h *history) push(before scene.Scene, key string, joins bool) {
	if !joins || key != h.key || time.Since(h.last) > pause {
		h.past = append(slices.Delete(h.past, 0, max(0, len(h.past)+1-mostUndos)), before)
	}
	h.future, h.key, h.last = nil, key, time.Now()
}

// CanUndo reports whether there is an earlier scene, or a refused text to take back.
func (s *Session) CanUndo() bool { return len(s.history.past) > 0 || len(s.form.faults) > 0 }

// CanRedo reports whether an undo can be taken back.
func (s *Session) CanRedo() bool { return len(s.history.future) > 0 }

// Undo goes back one edit. A text that was refused goes first.
func (s *Session) Undo() {
	if len(s.form.faults) > 0 {
		s.form.forget()
		return
	}
	s.travel(&s.history.past, &s.history.future)
}

// Redo takes back an undo.
func (s *Session) Redo() { s.travel(&s.history.future, &s.history.past) }

func (s *Session) travel(from, to *[]scene.Scene) {
	n := len(*from)
	if n == 0 {
		return
	}
	present := s.Scene
	for _, j := range append([]*job{s.sent}, s.queue...) {
		if j != nil && j.restore != nil {
			present = *j.restore
		}
	}
	s.queue = append(s.queue, &job{restore: new((*from)[n-1])})
	*from, *to, s.history.key = (*from)[:n-1], append(*to, present), ""
}
