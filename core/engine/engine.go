// Package engine answers the page: it takes edits, keeps the scene and its
// study, and returns panels and pictures.
//
// Requests and responses are plain data, so the same engine serves on the
// page's thread, in a worker and in a native test.
package engine

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"thalweg/core/field"
	"thalweg/core/figure"
	"thalweg/core/kernel"
	"thalweg/core/panel"
	mapping "thalweg/core/panel/maps"
	"thalweg/core/panel/teach"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// An Engine holds one scene. It is not safe for concurrent use.
type Engine struct {
	// Workers, if set, take the jobs that panels can share out.
	Workers panel.Workers
	// Solids, if set, reports whether the painter can draw a surface.
	Solids func() bool
	// Shy makes the engine refuse a heavy scene, as it should on a page's thread.
	Shy bool

	host    kernel.Host
	context *panel.Context
	// scene is the study's, but for a start too long to write down that was never given.
	scene, told scene.Scene
	// draft is a scene that could not be loaded, to which mending the key at fault applies.
	draft    *scene.Scene
	draftKey string

	languages []string        // The browser's.
	language  string          // Of the context.
	shown     field.Rect      // Of the request being answered.
	scenes    int             // Counts the scenes adopted.
	made      map[string]made // The panels as last made, whose closures carry out edits.
	backdrop  figure.Backdrop
	spent     time.Duration // On the runs since the scene last changed.
	stopped   bool
}

// New returns an engine with no scene, whose kernels run on host, which may be nil. Its first request must load or restore one.
func New(host kernel.Host) *Engine {
	return &Engine{host: host, made: map[string]made{}, context: &panel.Context{Study: study.New(host), Host: host}}
}

// Answer carries out a request.
func (e *Engine) Answer(r *Request) *Response {
	deadline := time.Now().Add(r.Patience)
	response := &Response{}
	e.languages = r.Languages
	if err := e.open(r); err != nil {
		if response.Heavy = errors.Is(err, errHeavy); response.Heavy {
			return response
		}
		if response.Refused = NewFault("", err); e.context.Study.Problem == nil {
			return response
		}
	}
	if e.shown = r.Shown; r.Focus != nil && r.Changes != nil { // They were made on a plot that this engine has yet to see.
		e.context.Study.Advance(deadline)
		e.survey(&Status{})
		e.look(&Request{Frames: r.Frames, Address: r.Address}, time.Time{})
	}
	for _, change := range r.Changes {
		effects, err := e.change(change, r)
		if errors.Is(err, errHeavy) {
			return &Response{Heavy: true}
		}
		response.Effects, response.Faults = append(response.Effects, effects...), append(response.Faults, nil)
		if err != nil {
			response.Faults[len(response.Faults)-1] = NewFault(change.Key, err)
		}
	}
	e.show(r, response, deadline)
	response.Patch, response.Focus, e.told = e.scene.Since(e.told), e.context.Focus, e.scene
	response.Echoes = map[int]int{}
	for i := range response.Patch {
		value := &response.Patch[i].Value
		if j := slices.IndexFunc(r.Changes, func(c Change) bool { return c.Text == *value }); j >= 0 {
			*value, response.Echoes[i] = "", j
		}
	}
	return response
}

// open takes the scene that a request loads or restores, if it has one.
func (e *Engine) open(r *Request) error {
	given := cmp.Or(r.Load, r.Restore)
	if given == nil {
		return nil
	}
	next := *given
	if r.Load != nil {
		next = teach.Open(next)
	}
	if err := e.adopt(next); err != nil {
		e.draft, e.draftKey = &next, NewFault("", err).Key
		return err
	}
	focus := &e.context.Focus
	if r.Focus != nil {
		*focus = *r.Focus
	}
	if r.Load != nil {
		*focus = panel.Focus{Options: lasting(focus.Options)}
	}
	if focus.Options == nil {
		focus.Options = map[string]string{}
	}
	if e.told = *given; r.Load != nil || e.scenes > 1 { // The first scene to be restored only stands in for the draft.
		e.draft = nil
	}
	clear(e.made)
	return nil
}

// adopt makes a scene the present one, or changes nothing and says why.
func (e *Engine) adopt(next scene.Scene) error {
	if e.Shy && study.Heavy(next) {
		return errHeavy
	}
	c, spoken := e.context, say.Language()
	if say.Use(cmp.Or(next.Lang, say.Match(e.languages))); say.Language() != e.language {
		// Whatever is kept may hold sentences.
		c = &panel.Context{Study: study.New(e.host), Host: e.host, Focus: c.Focus}
	}
	version, start := c.Study.Version, time.Now()
	err := cmp.Or(teach.Check(next), mapping.Check(next))
	if err == nil {
		err = c.Study.Set(next)
	}
	if err != nil {
		say.Use(spoken)
		return err
	}
	if c != e.context || c.Study.Version != version {
		e.spent, e.stopped = time.Since(start), false
	}
	e.context, e.scene, e.language = c, c.Study.Scene, say.Language()
	e.scenes++
	if next.X0 == nil && len(e.scene.X0) > study.MaxVariables {
		e.scene.X0 = nil
	}
	return nil
}

// lasting returns the options that belong to the reader and not to one scene.
func lasting(options map[string]string) map[string]string {
	kept := maps.Clone(options)
	maps.DeleteFunc(kept, func(key, _ string) bool {
		return options[StoredPrefix+key] == "" && !strings.HasPrefix(key, StoredPrefix)
	})
	return kept
}
