package session

import (
	"reflect"
	"slices"
	"strings"
	"unicode/utf8"

	"thalweg/core/engine"
	"thalweg/core/panel"
	"thalweg/core/scene"
)

// A Node is a block as the page shows it: with the user's own text in it, and the fault in that.
// One that has not changed is the same pointer as before, so the page can pass over it.
type Node struct {
	panel.Block // Without its Blocks and closures.
	Children    []*Node
	Fault       *engine.Fault
	// Alert marks the one fault that is announced.
	Alert bool
}

// Contents is the class of a group that the page adds to keep a control in its place, and that has no box of its own.
const Contents = "contents"

// longestTyped is the most bytes of an accepted text that stay in their field. A panel describes a longer one.
const longestTyped = 100_000

// A form lays what is being typed over the engine's panels.
type form struct {
	panels map[string][]panel.Block
	nodes  map[string]*Node
	stale  map[string]bool
	typed  map[string]string
	faults map[string]*engine.Fault // By the key of the control, or "" for the scene as a whole.
	// active is the key of the control last used, and latest that of the newest fault.
	active, latest string
	sliding        bool // The active control's track was the last thing moved.
}

func newForm() form {
	return form{
		panels: map[string][]panel.Block{}, nodes: map[string]*Node{}, stale: map[string]bool{},
		typed: map[string]string{}, faults: map[string]*engine.Fault{},
	}
}

func (f *form) touch() {
	for name := range f.panels {
		f.stale[name] = true
	}
}

func (f *form) use(key, text string, manner Manner) {
	if key == engine.Hover || key == engine.SetStep {
		return
	}
	for other := range f.typed {
		if f.faults[other] == nil && other != key || other == key && manner != Typed {
			delete(f.typed, other)
			f.touch()
		}
	}
	if f.active, f.sliding = key, manner == Dragged; manner == Typed {
		f.typed[key] = text
		f.touch()
	}
}

func (f *form) forget() {
	if f.sliding = false; len(f.typed)+len(f.faults) > 0 {
		clear(f.typed)
		clear(f.faults)
		f.touch()
	}
}

// refuse shows why a link was not opened. Where the fault is in its formula, that goes in its field to be mended.
func (f *form) refuse(fault *engine.Fault, sc *scene.Scene) {
	f.forget()
	if f.latest = ""; sc != nil && fault.Key == "f" {
		fault.Message = strings.TrimPrefix(fault.Message, "f: ")
		f.latest, f.typed["f"] = "f", sc.F
	}
	f.faults[f.latest] = fault
	f.touch()
}

// receive takes in an answer's panels and faults, and returns the key of the last change that was accepted.
func (f *form) receive(j *job, answer *engine.Response, queue []*job) (accepted string) {
	for name, blocks := range answer.Panels {
		for key := range f.faults {
			// A refused text gives way when something else sets its control, as a drag sets the start.
			if was, is := find(f.panels[name], key), find(blocks, key); was != nil && is != nil && was.Text != is.Text && f.active != key {
				delete(f.faults, key)
				delete(f.typed, key)
			}
		}
		f.panels[name], f.stale[name] = blocks, true
	}
	for i, fault := range answer.Faults {
		key := j.changes[i].Key
		if fault != nil {
			f.faults[key], f.latest = fault, key
			f.touch()
			continue
		}
		if len(answer.Patch) > 0 {
			accepted = key
		}
		for other := range f.faults {
			// A fault with no text of its own to mend is over once something else has been done.
			if _, typed := f.typed[other]; other == key || len(answer.Patch) > 0 && (!typed || !f.holds(other) || key == "example") {
				delete(f.faults, other)
				if f.touch(); other != key {
					delete(f.typed, other)
				}
			}
		}
		if len(f.typed[key]) > longestTyped && len(queue) == 0 {
			delete(f.typed, key)
		}
	}
	return accepted
}

func (f *form) holds(key string) bool {
	for _, blocks := range f.panels {
		if find(blocks, key) != nil {
			return true
		}
	}
	return false
}

func find(blocks []panel.Block, key string) (found *panel.Block) {
	panel.Walk(blocks, func(b *panel.Block) {
		if b.Key == key && key != "" {
			found = b
		}
	})
	return found
}

// Block returns the block in sight that has a key, or nil.
func (s *Session) Block(key string) *panel.Block {
	for _, name := range s.InSight() {
		if b := find(s.form.panels[name], key); b != nil {
			return b
		}
	}
	return nil
}

// TextOf returns what a field should hold now, given the text of its block.
func (s *Session) TextOf(key, text string) string {
	if typed, ok := s.form.typed[key]; ok {
		return typed
	}
	return text
}

// Sliding reports whether the last thing done was to move the track of a slider.
func (s *Session) Sliding(key string) bool { return s.form.sliding && s.form.active == key }

// Underline cuts a node's text, or as much as is worth measuring, round the stretch that its fault blames.
func (n *Node) Underline() (before, blamed, after string) {
	const measured = 30_000 // Bytes, which is more than a formula may have or a field can show.
	text := n.Text[:min(len(n.Text), measured)]
	if n.Fault == nil || n.Fault.Span == nil || n.Fault.Key != n.Key || n.Fault.Span.Start > len(text) {
		return text, "", ""
	}
	start := n.Fault.Span.Start
	end := max(start, min(n.Fault.Span.End, len(text)))
	if start == len(text) { // Something is missing at the end.
		return text, " ", ""
	}
	if _, size := utf8.DecodeRuneInString(text[start:]); end == start {
		end += size
	}
	return text[:start], text[start:end], text[end:]
}

// Fail shows a fault that the page itself found in the use of a control, or with no key in the page as a whole.
func (s *Session) Fail(key string, err error) {
	s.form.faults[key], s.form.latest = engine.NewFault(key, err), key
	s.form.touch()
}

// Dismiss drops the fault that [Session.Banner] gives.
func (s *Session) Dismiss() {
	delete(s.form.faults, s.form.latest)
	delete(s.form.typed, s.form.latest)
	s.form.touch()
}

// Banner returns the newest fault's message if no control in sight shows it, and reports whether one does.
func (s *Session) Banner() (message string, atControl bool) {
	fault := s.form.faults[s.form.latest]
	if fault == nil || s.Block(s.form.latest) != nil {
		return "", fault != nil
	}
	return fault.Message, false
}

// Panel returns a panel as a group of nodes, or nil if it is not in sight.
func (s *Session) Panel(name string) *Node {
	f := &s.form
	if !slices.Contains(s.InSight(), name) {
		return nil
	}
	if f.stale[name] || f.nodes[name] == nil {
		f.nodes[name], f.stale[name] = f.node(panel.Block{Kind: panel.Group, Blocks: f.panels[name]}, f.nodes[name]), false
	}
	return f.nodes[name]
}

// node makes the node of a block, or returns the old one in its place if that is the same.
func (f *form) node(b panel.Block, old *Node) *Node {
	if old == nil {
		old = &Node{}
	}
	n := &Node{Block: b}
	n.Blocks, n.Draw, n.Apply = nil, nil, nil
	if b.Key != "" {
		if typed, ok := f.typed[b.Key]; ok {
			n.Text = typed
		}
		n.Fault = f.faults[b.Key]
		n.Alert = n.Fault != nil && f.latest == b.Key
	}
	for i, child := range steady(b.Blocks, old.Children, f.active) {
		var before *Node
		if i < len(old.Children) {
			before = old.Children[i]
		}
		n.Children = append(n.Children, f.node(child, before))
	}
	if n.Fault == old.Fault && n.Alert == old.Alert && slices.Equal(n.Children, old.Children) && reflect.DeepEqual(&n.Block, &old.Block) {
		return old
	}
	return n
}

// steady arranges blocks so that the one holding the control in use is at the
// position that it had. The page matches elements by position, and would
// otherwise rebuild a field under the caret when a line appears above it.
func steady(blocks []panel.Block, old []*Node, key string) []panel.Block {
	was := slices.IndexFunc(old, func(n *Node) bool { return n.holds(key) })
	if was < 0 {
		return blocks
	}
	is := slices.IndexFunc(blocks, func(b panel.Block) bool { return find([]panel.Block{b}, key) != nil })
	filler := panel.Block{Kind: panel.Group, Class: Contents}
	switch end := was + len(old[was].Children); {
	case old[was].Class == Contents && was <= is && is < end && end <= len(blocks): // It was gathered to steady another control, and stays so.
		filler.Blocks = blocks[was:end]
		return slices.Concat(blocks[:was], []panel.Block{filler}, blocks[end:])
	case is < 0 || is == was || was == 0:
		return blocks
	case is < was:
		return slices.Concat(blocks[:is], slices.Repeat([]panel.Block{filler}, was-is), blocks[is:])
	}
	filler.Blocks = blocks[was-1 : is]
	return slices.Concat(blocks[:was-1], []panel.Block{filler}, blocks[is:])
}

func (n *Node) holds(key string) bool {
	return key != "" && (n.Key == key || slices.ContainsFunc(n.Children, func(child *Node) bool { return child.holds(key) }))
}
