package session

import (
	"slices"
	"time"

	"thalweg/core/engine"
	"thalweg/core/panel"
)

const (
	// share is the engine's part of a frame on the page's thread. The browser needs the rest to show the answer.
	share = 8 * time.Millisecond
	// mostStrain is more than the first frames of a drag overrun their share by, while their code is being compiled.
	mostStrain = 30 * time.Millisecond
)

// Spend notes the time that the last request took on the page's thread. A load says nothing of what edits will cost.
func (s *Session) Spend(spent time.Duration) {
	if s.sent.load != nil {
		s.loading, s.strain = true, 0
	}
	if s.loading = s.loading && len(s.sent.changes) == 0; !s.loading {
		s.strain = max(0, s.strain+spent-share)
	}
}

// PrefersWorker reports whether the last request is better answered by a worker, given whether the one before it was.
//
// A worker's picture comes a frame later, so what follows the hand stays on the page's thread for as long as it fits there.
// A key or a choice from a menu remakes everything, and does not fit.
func (s *Session) PrefersWorker(away bool) bool {
	j := s.sent
	switch {
	// Only the page's thread has workers to share a map among, and may use the clipboard in every browser.
	case j.load != nil, s.Status.Mending, s.Scene.Map != "", s.Drawer == "maps", s.Dialog != "":
		return false
	case s.strain > mostStrain, j.manner == Typed, slices.ContainsFunc(j.changes, s.fromMenu):
		return true
	}
	return away && !slices.ContainsFunc(j.changes, func(c engine.Change) bool { return c.Key != engine.Hover && c.Key != engine.SetStep })
}

func (s *Session) fromMenu(c engine.Change) bool {
	b := s.Block(c.Key)
	return b != nil && b.Kind == panel.Choice
}
