package panel

import (
	"time"

	"thalweg/core/figure"
	"thalweg/core/kernel"
	"thalweg/core/study"
)

// An Iterate is a point of one run.
type Iterate struct{ Run, Step int }

// A Focus is what the reader is looking at. It is no part of the scene, so it is not in links or in undo.
// It goes with the scene from one engine to another, as nothing in a [Memo] does.
type Focus struct {
	// Iterate is the selected one. Its Step may be past the end of its run while a longer run goes on.
	Iterate
	// Hover is the iterate under the pointer, if there is one.
	Hover *Iterate `json:",omitempty"`
	// Options are the values of the controls whose keys begin with "ui.".
	Options map[string]string `json:",omitempty"`
	// Tracks are those of [Context.Steady].
	Tracks map[string]Range `json:",omitempty"`
}

// A Context is what panels are made from.
type Context struct {
	Study *study.Study
	Focus Focus
	// Plot is the main figure, to which a panel may add.
	Plot *figure.Plot
	// Hurry says that a hand is moving something, so that a rough answer now is better than a fine one later.
	Hurry bool
	// Deadline is when long work should pause, and call [Context.Later].
	Deadline time.Time
	// Host compiles kernels, and Workers do jobs on other threads. Either may be nil.
	Host    kernel.Host
	Workers Workers
	// Address is that of the page, without its fragment.
	Address string

	unfinished bool
	memos      map[string]memo
}

// Workers run jobs beside the caller. The panels are made again after each one ends.
type Workers interface {
	// Size is the number of jobs that can run at once.
	Size() int
	// Do runs the job of that name, and calls done later, on the caller's thread.
	Do(job string, request []byte, done func(result []byte, err error))
}

type memo struct{ depends, value any }

// Selected returns the selected run and the iterate within it. Where there is no run, ok is false.
func (c *Context) Selected() (at Iterate, ok bool) {
	if at = c.Focus.Iterate; at.Run >= len(c.Study.Runs) {
		return at, false
	}
	at.Step = min(at.Step, c.Study.Runs[at.Run].Steps())
	return at, true
}

// Option returns the value of a control whose key begins with "ui.", or usual if it has not been set.
func (c *Context) Option(key, usual string) string {
	if v, ok := c.Focus.Options[key]; ok {
		return v
	}
	return usual
}

// Fold returns a fold that remembers whether it is open under a key that begins with "ui.". Its blocks are made only while it is.
func (c *Context) Fold(key, label string, open bool, blocks func() []Block) Block {
	b := Block{Kind: Fold, Key: key, Label: label, Open: c.Option(key, On(open)) != ""}
	if b.Open {
		b.Blocks = blocks()
	}
	return b
}

// Later asks for the panels to be made again soon, because some work is unfinished.
func (c *Context) Later() { c.unfinished = true }

// TakeUnfinished reports whether [Context.Later] has been called since it was last asked.
func (c *Context) TakeUnfinished() bool {
	unfinished := c.unfinished
	c.unfinished = false
	return unfinished
}

// Memo returns the value kept under a name, and makes it anew if what it depends on has changed.
// A [study.Problem] and [study.Study.Version] are the usual things to depend on.
func Memo[D comparable, T any](c *Context, name string, depends D, build func() T) T {
	if m, ok := c.memos[name]; ok && m.depends == any(depends) {
		return m.value.(T)
	}
	if c.memos == nil {
		c.memos = map[string]memo{}
	}
	value := build()
	c.memos[name] = memo{depends, value}
	return value
}
