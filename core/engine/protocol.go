package engine

import (
	"errors"
	"slices"
	"time"

	"thalweg/core/field"
	"thalweg/core/figure"
	"thalweg/core/panel"
	"thalweg/core/scene"
	"thalweg/core/syntax"
)

// PlotKey names the main figure among frames and pictures.
const PlotKey = "plot"

// A Request is what has happened since the last one, and what the page wants back.
type Request struct {
	// Load opens a scene afresh. Restore goes back to one, and leaves the focus alone unless Focus is set.
	Load, Restore *scene.Scene `json:",omitempty"`
	Focus         *panel.Focus `json:",omitempty"`
	// Shown is the view in sight, for an engine that takes over from the one which drew it.
	Shown   field.Rect `json:",omitzero"`
	Changes []Change   `json:",omitempty"`
	// Left is the [panel.Edit.Left] of the changes.
	Left *scene.Scene `json:",omitempty"`

	// InSight are the panels that the page shows, Panels those to make now, and Frames the room of each figure in sight.
	InSight, Panels []string
	Frames          map[string]figure.Frame
	// SVG is the key of a figure to save as a file, if one is wanted.
	SVG string `json:",omitempty"`
	// Hurry prefers a rough answer now, while a hand is moving something or, with Typing, is typing quickly.
	Hurry, Typing bool
	// Quiet asks for panels and pictures only if the work is finished, because those in sight are recent enough.
	Quiet bool `json:",omitempty"`
	// KeepPlot says that the plot in sight is up to date, and only the panels are wanted.
	KeepPlot bool `json:",omitempty"`
	// Patience is how long to work before answering with what there is.
	Patience time.Duration

	Languages []string // The browser's.
	Address   string   // The page's, without its fragment.
}

// Texts makes a request a [scene.Carrier].
func (r *Request) Texts() []*string {
	texts := slices.Concat(r.Load.Texts(), r.Restore.Texts(), r.Left.Texts())
	for i := range r.Changes {
		texts = append(texts, &r.Changes[i].Text)
	}
	return texts
}

// A Change is the text of a control that was used.
type Change struct{ Key, Text string }

// A Response is all that the page shows.
type Response struct {
	// Heavy says that the request could block a page's thread. It must go to another engine, and this one must next load or restore.
	Heavy bool `json:",omitempty"`
	// Unchanged says that a quiet request left the work unfinished, and that nothing else here counts.
	Unchanged bool `json:",omitempty"`
	// Refused is why the scene to load or restore was not taken.
	Refused *Fault `json:",omitempty"`
	// Faults has an entry for each of the request's Changes, which is nil if that was accepted.
	Faults  []*Fault       `json:",omitempty"`
	Effects []panel.Effect `json:",omitempty"`
	// Patch turns the scene that was loaded or restored, or else that of the last response, into the present one.
	Patch scene.Patch `json:",omitempty"`
	// Echoes maps an entry of Patch whose value is left out to the change whose text that is, so that a file is not sent back.
	Echoes map[int]int `json:",omitempty"`
	Focus  panel.Focus

	Panels   map[string][]panel.Block
	Pictures map[string]*figure.Picture
	Status
}

// Patched returns the present scene, given the one that the answer to a request starts from.
func (r *Response) Patched(from scene.Scene, asked *Request) (scene.Scene, error) {
	for i, change := range r.Echoes {
		r.Patch[i].Value = asked.Changes[change].Text
	}
	return from.Patched(r.Patch)
}

// Texts makes a response a [scene.Carrier].
func (r *Response) Texts() []*string { return r.Patch.Texts() }

// A Status is how things stand.
type Status struct {
	// Running says that a run has not ended, and Stopped that the reader has halted it. Progress is from 0 to 1.
	Running, Stopped bool
	Progress         float64
	// Sharp says that the runs and the plot are finished, and Done that the panels are too.
	Sharp, Done bool
	// Light says that the scene took so little work that the page's own thread could have done it,
	// and Long that a run has so many steps that a table of them is too much for that thread.
	Light, Long bool
	// Mending says that this engine holds a scene which it refused, and will open if the key at fault is mended.
	Mending bool

	Steps int // Of the longest run.
	Dim   int
	View  field.Rect
	// Hidden says that the landscape is a secret, and Orbits that the plot is a surface to turn.
	Hidden, Orbits bool
	// Offered lists the panels that have something to show.
	Offered []string
	// Outcomes, Spoken and Note are sentences on the runs, the selected step and the plot.
	Outcomes, Spoken, Note string
	Language               string
}

// A Fault is why a text was refused.
type Fault struct {
	// Key is the part of the scene at fault, if that is known.
	Key     string
	Message string
	// Span is the stretch of that part's text to underline, if there is one.
	Span *syntax.Span `json:",omitempty"`
}

// NewFault describes an error that followed the use of a control. The message names the key at fault unless that is the control's own.
func NewFault(control string, err error) *Fault {
	f := &Fault{Key: control, Message: err.Error()}
	if keyed, ok := errors.AsType[*scene.Error](err); ok {
		if f.Key = keyed.Key; within(control, keyed.Key) {
			f.Message = keyed.Err.Error()
		}
	}
	if text, ok := errors.AsType[*syntax.Error](err); ok {
		f.Span = &text.Span
	}
	return f
}

func within(control, key string) bool {
	return control == key || len(control) > len(key) && control[:len(key)+1] == key+"."
}
