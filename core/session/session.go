// Package session is the page's side of the conversation with an engine: what
// has been typed and is not yet accepted, what is in sight, undo, and the
// meaning of gestures on the plot. It knows no browser.
package session

import (
	"errors"
	"maps"
	"slices"
	"time"

	"thalweg/core/engine"
	"thalweg/core/figure"
	"thalweg/core/panel"
	"thalweg/core/panel/problems"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// A Manner is how a control was used.
type Manner int

// The manners.
const (
	Chosen  Manner = iota // At one stroke: a button, a menu or a file.
	Typed                 // The text stays in its field, even if it is refused.
	Dragged               // More will follow at once, and only the last matters.
	Nudged                // More will follow at once, and they add up.
)

// A Session is the state of one page. Its exported fields are for reading.
type Session struct {
	// Scene, Focus and Status are as the engine last reported them.
	Scene  scene.Scene
	Focus  panel.Focus
	Status engine.Status
	// Pictures holds what is needed to answer a pointer on each figure.
	Pictures map[string]*figure.Picture
	Layout
	history history
	form    form
	plot    gestures
	player  player

	queue []*job
	sent  *job
	// waiting are the loads whose plot is not yet sharp.
	waiting []func(error)
	opened  bool
	keyed   time.Time // When text was last typed.
	// asked is when the last request was made, and shown when the last answer came that had something to show.
	asked, shown time.Time
	rough        bool // The last answer was hurried.
	rested       int  // Hurried requests since the last that made a panel.
	turn         int  // Which panel a hurried request makes.
	// strain is how far answers on the page's thread have lately overrun their time, and loading says that none has followed an edit.
	strain  time.Duration
	loading bool
	// left holds each kind of problem as it last was.
	left map[scene.Kind]scene.Scene
}

// A job is one request's worth of what the user has done.
type job struct {
	load, restore *scene.Scene
	done          func(error) // Of a load, if a script waits for it. A link's fault is shown instead.
	then          func()      // Is called when all before it has been answered.
	changes       []engine.Change
	manner        Manner // Of the last change.
	svg           string
	brisk         bool // The last change is a key that came soon after another.
	panelsOnly    bool // The request before it drew the plot.
}

// New returns a session that has no scene until one is opened.
func New() *Session {
	return &Session{Pictures: map[string]*figure.Picture{}, form: newForm(), left: map[scene.Kind]scene.Scene{}}
}

// Open loads the scene of a link. If that is bad the page says why, and keeps its picture or shows the default one.
func (s *Session) Open(fragment string) { s.OpenScene(scene.ParseLink(fragment)) }

// OpenScene is [Session.Open] for a scene that has been read already, or could not be.
func (s *Session) OpenScene(sc scene.Scene, err error) {
	if err != nil {
		s.fallBack(nil)
		s.Then(func() { s.form.refuse(engine.NewFault("", err), nil) })
		return
	}
	s.queue = append(s.queue, &job{load: &sc})
}

// fallBack opens the default scene if there is none yet, dressed like the one that was refused, if that is known.
func (s *Session) fallBack(refused *scene.Scene) {
	if s.opened || len(s.queue) > 0 && s.queue[0].restore != nil {
		return
	}
	sc := scene.Default()
	if refused != nil {
		if sc.Show = refused.Show; say.Knows(refused.Lang) {
			sc.Lang = refused.Lang
		}
	}
	s.queue = slices.Insert(s.queue, 0, &job{restore: &sc})
}

// Load replaces the scene, and calls done when its plot is finished or something newer has taken its place.
func (s *Session) Load(sc scene.Scene, done func(error)) {
	s.queue = append(s.queue, &job{load: &sc, done: done})
}

// Then calls f when all that has been asked so far is answered.
func (s *Session) Then(f func()) {
	if s.opened && s.sent == nil && len(s.queue) == 0 {
		f()
		return
	}
	s.queue = append(s.queue, &job{then: f})
}

// Change notes the use of a control.
func (s *Session) Change(key, text string, manner Manner) {
	j := s.lastJob()
	if key == problems.KindKey && j.changes != nil { // The problem that it leaves must have been answered for.
		j = &job{}
		s.queue = append(s.queue, j)
	}
	if j.brisk = manner == Typed && key == s.form.active && time.Since(s.keyed) < keyPause; manner == Typed {
		s.keyed = time.Now()
	}
	s.form.use(key, text, manner)
	// Only the latest text of a control that is being typed in or dragged matters.
	if n := len(j.changes); n > 0 && j.changes[n-1].Key == key && (manner == Typed || manner == Dragged) {
		j.changes = j.changes[:n-1]
	}
	j.changes, j.manner = append(j.changes, engine.Change{Key: key, Text: text}), manner
}

// Reveal notes that a panel or a figure has come into sight, which is no reason to draw a finished plot again.
func (s *Session) Reveal() {
	if len(s.queue) == 0 && s.sent == nil && s.Status.Done && !s.rough {
		s.queue = append(s.queue, &job{panelsOnly: true})
	}
}

// SaveSVG asks for a figure as a file.
func (s *Session) SaveSVG(key string) { s.lastJob().svg = key }

func (s *Session) lastJob() *job {
	if n := len(s.queue); n == 0 || s.queue[n-1].load != nil || s.queue[n-1].then != nil {
		s.queue = append(s.queue, &job{})
	}
	return s.queue[len(s.queue)-1]
}

// Pending reports whether something that the user did has yet to be sent.
func (s *Session) Pending() bool { return len(s.queue) > 0 }

// The hand has stopped when a drag, or typing, has paused for so long.
const (
	dragPause = 110 * time.Millisecond
	keyPause  = 250 * time.Millisecond
)

// Stillness is how long to wait after a rough answer before asking for the fine one.
func (s *Session) Stillness() time.Duration {
	return max(dragPause, keyPause-time.Since(s.keyed))
}

// Rough reports whether what is shown was made in a hurry, so that one more request is due when the hand is still.
func (s *Session) Rough() bool { return s.rough }

// glimpse is how often unfinished work is shown. Drawing it more often would slow it down.
const glimpse = 120 * time.Millisecond

// Request returns what to ask next. The caller adds what only the page knows, and passes the answer to [Session.Receive].
func (s *Session) Request() *engine.Request {
	j, idle := &job{}, len(s.queue) == 0
	if !idle {
		j, s.queue = s.queue[0], s.queue[1:]
	}
	s.sent = j
	r := &engine.Request{
		Load: j.load, Restore: j.restore, Changes: j.changes, SVG: j.svg,
		Hurry: j.manner >= Dragged && j.svg == "", InSight: s.InSight(), Patience: 10 * time.Millisecond,
	}
	if len(j.changes) > 0 && j.changes[0].Key == problems.KindKey {
		s.left[s.Scene.Kind()] = s.Scene
		if left, ok := s.left[scene.Kind(j.changes[0].Text)]; ok {
			r.Left = &left
		}
	}
	r.Quiet = idle && !s.rough && !s.Status.Sharp && !s.Status.Stopped && time.Since(s.shown) < glimpse
	if r.Panels = r.InSight; r.Hurry {
		r.Patience, r.Panels = 5*time.Millisecond, s.takeTurn(r.InSight)
	}
	if j.brisk && j.svg == "" {
		r.Hurry, r.Typing, r.Patience = true, true, 5*time.Millisecond
		r.Panels = s.panelsWith(s.form.active)
	}
	// A script that waits for a plot gets that first, and the panels follow at once.
	if r.KeepPlot = j.panelsOnly && j.changes == nil && j.svg == ""; j.done != nil {
		r.Panels = nil
	}
	if r.Hurry && len(j.changes) == 1 && j.restore == nil {
		if b := s.Block(j.changes[0].Key); b != nil && b.Total > 0 { // Scrolling a table changes nothing else.
			r.KeepPlot, r.Panels = true, s.panelsWith(b.Key)
		}
	}
	s.asked = time.Now()
	return r
}

func (s *Session) panelsWith(key string) []string {
	return slices.DeleteFunc(s.InSight(), func(name string) bool { return find(s.form.panels[name], key) == nil })
}

// takeTurn chooses what to make besides the plot, which follows the hand in every frame:
// one panel, or none for two frames after one that took much of its time.
func (s *Session) takeTurn(inSight []string) []string {
	const much = 2500 * time.Microsecond
	lively := slices.DeleteFunc(slices.Clone(inSight), func(name string) bool { return name == "examples" })
	if s.rested < 2 && s.rough && s.shown.Sub(s.asked) > much || len(lively) == 0 {
		s.rested++
		return nil
	}
	s.turn, s.rested = s.turn+1, 0
	return lively[s.turn%len(lively):][:1]
}

// Handover adds to a request all that an engine needs that has not seen this session, or has fallen behind it.
func (s *Session) Handover(r *engine.Request) {
	if !s.opened {
		return
	}
	if r.Focus = new(s.Focus); r.Load == nil && r.Restore == nil {
		r.Restore, r.Shown = new(s.Scene), s.Status.View
	}
}

// Abandon forgets the request that was last sent, which will get no answer, and all that waits behind it.
func (s *Session) Abandon(why error) {
	var rest []*job
	for _, j := range append(s.queue, s.sent) {
		switch {
		case j == nil:
		case j.done != nil:
			s.waiting = append(s.waiting, j.done)
		case j.then != nil:
			rest = append(rest, j)
		default:
			for _, c := range j.changes {
				if _, typed := s.form.typed[c.Key]; typed { // Its field must not pass for what is drawn.
					s.Fail(c.Key, why)
				}
			}
		}
	}
	s.queue, s.sent = rest, nil
	s.fallBack(nil)
	s.release(why)
	s.Status.Stopped, s.Status.Running, s.Status.Done = s.Status.Running, false, true
}

// Receive takes in the answer to the last request, and reports whether the scene changed.
func (s *Session) Receive(r *engine.Request, answer *engine.Response) (changed bool) {
	j, before := s.sent, s.Scene
	if s.sent = nil; answer.Unchanged {
		return false
	}
	if s.shown = time.Now(); answer.Refused == nil {
		s.take(j, r)
	} else if s.refuse(j, answer.Refused); answer.Panels == nil {
		return false // The engine has no scene at all.
	}
	if next, err := answer.Patched(s.Scene, r); err == nil {
		s.Scene = next
	}
	if s.queued(engine.SetStep) { // The hand is ahead of the engine.
		answer.Focus.Step = s.Focus.Step
	}
	s.Focus, s.Status, s.rough = answer.Focus, answer.Status, r.Hurry
	maps.Copy(s.Pictures, answer.Pictures)
	key := s.form.receive(j, answer, s.queue)
	if changed = s.opened && !s.Scene.Equal(before); changed && j.restore == nil {
		s.history.push(before, key, j.manner != Chosen)
	}
	if j.load != nil && answer.Refused == nil || !s.opened {
		s.suit(s.Scene)
	}
	s.opened = true
	if !s.queued(engine.SetView) {
		s.plot.view = s.Status.View
	}
	// A load can bring panels into sight that this request did not ask for.
	s.Status.Done = s.Status.Done && !slices.ContainsFunc(s.InSight(), func(name string) bool { return !slices.Contains(r.InSight, name) })
	if j.done != nil && len(s.queue) == 0 {
		s.queue = append(s.queue, &job{panelsOnly: s.Status.Sharp && s.Status.Done})
	}
	if s.Status.Sharp || s.Status.Stopped || len(j.changes) > 0 && changed {
		s.release(nil)
	}
	if j.then != nil {
		j.then()
	}
	return changed
}

// queued reports whether a change of a key has yet to be sent.
func (s *Session) queued(key string) bool {
	for _, j := range s.queue {
		if slices.ContainsFunc(j.changes, func(c engine.Change) bool { return c.Key == key }) {
			return true
		}
	}
	return false
}

// take starts from the scene that a request gave.
func (s *Session) take(j *job, r *engine.Request) {
	if r.Load != nil {
		s.Scene, s.player = *r.Load, player{}
		s.release(nil)
	} else if r.Restore != nil {
		s.Scene = *r.Restore
	}
	if j.load != nil || j.restore != nil && s.opened {
		s.form.forget()
	}
	if j.done != nil {
		s.waiting = append(s.waiting, j.done)
	}
}

// refuse passes on why a scene was not loaded.
func (s *Session) refuse(j *job, fault *engine.Fault) {
	if j.done != nil {
		j.done(errors.New(fault.Message))
	} else {
		s.form.refuse(fault, j.load)
	}
	s.fallBack(j.load)
}

func (s *Session) release(err error) {
	waiting := s.waiting
	s.waiting = nil
	for _, done := range waiting {
		done(err)
	}
}
