package session

import (
	"math"
	"strconv"
	"time"

	"thalweg/core/engine"
)

// A player moves the selected step by itself.
type player struct {
	playing  bool
	position float64
}

// Playing reports whether the selected step is moving by itself.
func (s *Session) Playing() bool { return s.player.playing }

// Play starts or pauses the player. From the last step it starts over.
func (s *Session) Play(on bool) {
	if on && s.Focus.Step >= s.Status.Steps {
		s.GoTo(0, Chosen)
	}
	s.player = player{on && s.Status.Steps > 0, float64(s.Focus.Step)}
}

// GoTo selects a step, and pauses the player.
func (s *Session) GoTo(step int, manner Manner) {
	s.player.playing = false
	s.setStep(step, manner)
}

func (s *Session) setStep(step int, manner Manner) {
	s.Focus.Step = max(0, min(step, s.Status.Steps))
	s.Change(engine.SetStep, strconv.Itoa(s.Focus.Step), manner)
}

// Tick moves the player on. It takes the first steps slowly enough to follow, and then gathers pace, so that any run ends within a quarter of a minute.
func (s *Session) Tick(elapsed time.Duration) {
	p := &s.player
	if !p.playing {
		return
	}
	rate := 2.5 + p.position*math.Log1p(float64(s.Status.Steps)/8)/12
	before := int(p.position)
	p.position += rate * min(elapsed.Seconds(), 0.1)
	if manner := Chosen; int(p.position) != before {
		if rate > 8 {
			manner = Dragged
		}
		s.setStep(int(p.position), manner)
	}
	p.playing = int(p.position) < s.Status.Steps
}
