package lesson

import (
	"math"
	"slices"
	"time"

	"thalweg/core/descent"
	"thalweg/core/kernel"
	"thalweg/core/lesson/prose"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// A Stage is the scene that a number is about.
type Stage uint8

// The stages.
const (
	AtStart Stage = iota
	Live          // The student's.
	Solved
)

// A Gauge works out the numbers of one part, running each scene that they need once.
type Gauge struct {
	part    *Part
	host    kernel.Host
	live    *study.Study
	until   time.Time
	waiting bool
	quotes  map[string]quote
	studies map[string]*study.Study // By link; nil for one that is refused.
}

// NewGauge returns a gauge whose kernels run on host, which may be nil.
func NewGauge(host kernel.Host, p *Part) *Gauge {
	return &Gauge{part: p, host: host, quotes: map[string]quote{}, studies: map[string]*study.Study{}}
}

// Begin gives the gauge the student's study, and a time at which to pause its own runs.
func (g *Gauge) Begin(live *study.Study, deadline time.Time) {
	g.live, g.until, g.waiting = live, deadline, false
}

// Waiting reports whether a number was not ready since [Gauge.Begin].
func (g *Gauge) Waiting() bool { return g.waiting }

// Quoter writes the numbers of a stage, with an ellipsis for those that are not ready.
func (g *Gauge) Quoter(at Stage) prose.Quoter {
	return func(text string) string {
		v, ready := g.Value(text, at)
		if !ready {
			return "…"
		}
		return g.quotes[text].write(v)
	}
}

// Value works out one of the part's formulas. It is NaN where the scene has no such number.
func (g *Gauge) Value(text string, at Stage) (v float64, ready bool) {
	q, known := g.quotes[text]
	if !known {
		var err error
		if q, err = parseQuote(text); err != nil {
			return math.NaN(), true
		}
		g.quotes[text] = q
	}
	s := g.live
	switch {
	case at == Solved:
		s = g.study(patched(g.part.Solved, q.patch))
	case at == AtStart, q.patch != "":
		s = g.study(patched(g.part.Start, q.patch))
	}
	if s == nil {
		return math.NaN(), true
	}
	if slices.ContainsFunc(s.Runs, func(r *descent.Run) bool { return !r.Done() }) && (s == g.live || !s.Advance(g.until)) {
		g.waiting = true
		return math.NaN(), false
	}
	return evaluate(q.formula, s, g.part.Controls), true
}

func (g *Gauge) study(link string) *study.Study {
	s, known := g.studies[link]
	if !known {
		s = study.New(g.host)
		if sc, err := scene.ParseLink(link); err != nil || s.Set(sc) != nil {
			s = nil
		}
		g.studies[link] = s
	}
	return s
}

// Reached reports whether the student has made the part's move.
func (g *Gauge) Reached() bool {
	return !slices.ContainsFunc(g.part.Until, func(condition string) bool {
		v, _ := g.Value(condition, Live)
		return !holds(v)
	})
}

// Broken returns the part's checks that do not hold of its solved scene.
func (g *Gauge) Broken() []string {
	return slices.DeleteFunc(slices.Clone(g.part.Checks), func(condition string) bool {
		v, ready := g.Value(condition, Solved)
		return !ready || holds(v)
	})
}

func holds(v float64) bool { return v != 0 && !math.IsNaN(v) }
