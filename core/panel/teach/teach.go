// Package teach is the part of the page for lessons, exercises and the fog.
package teach

import (
	"encoding/json"
	"slices"
	"strings"

	"thalweg/core/lesson"
	"thalweg/core/lesson/prose"
	"thalweg/core/lesson/task"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// Panel is the open lesson or task, or nothing.
func Panel(c *panel.Context) []panel.Block {
	var blocks []panel.Block
	switch t := taskOf(c); {
	case c.Study.Scene.Lesson != "":
		blocks = lessonPanel(c)
	case t == nil:
	case t.Kind == task.Fog:
		blocks = fogPanel(c, t)
	default:
		blocks = exercisePanel(c, t)
	}
	if blocks == nil {
		return nil
	}
	return []panel.Block{group("teach", blocks...)}
}

// Decorate adds to the plot, whichever panels are in sight.
func Decorate(c *panel.Context) {
	if t := taskOf(c); t != nil && t.Kind == task.Fog {
		if f := fogOf(c, t); f != nil {
			f.decorate(c.Plot)
		}
	}
}

// Check refuses a scene whose language, lesson, task or answer cannot be read, with a *scene.Error.
func Check(sc scene.Scene) error {
	switch {
	case sc.Lang != "" && !say.Knows(sc.Lang):
		var codes []string
		for _, l := range say.Languages() {
			codes = append(codes, l.Code)
		}
		return scene.Errorf("lang", "%.40q is not one of %s", sc.Lang, strings.Join(codes, ", "))
	case sc.Lesson != "" && sc.Task != "":
		return scene.Errorf("task", "a scene has a lesson or a task, not both")
	case sc.Task != "":
		return task.Check(sc)
	case sc.Lesson == "":
		return nil
	}
	_, _, err := lessonOf(sc)
	return err
}

// Open returns the scene to show for one that has just been loaded: a lesson's own scene if
// it has no other, or a task as its student should see it. What cannot be read is left for [Check].
func Open(sc scene.Scene) scene.Scene {
	if sc.Lesson != "" {
		usual := scene.Default()
		usual.Lang, usual.Lesson, usual.Answer, usual.Show, usual.Lock = sc.Lang, sc.Lesson, sc.Answer, sc.Show, sc.Lock
		if l, place, err := lessonOf(sc); err == nil && sc.Equal(usual) {
			return sceneAt(sc, l, place, false)
		}
	} else if sc.Task != "" {
		if staged, err := task.Stage(sc); err == nil {
			return staged
		}
	}
	return sc
}

// Hides reports whether a task forbids one of the scene.Panels for now, because it would give the answer away.
func Hides(c *panel.Context, name string) bool {
	switch t := taskOf(c); {
	case t == nil, !slices.Contains(scene.Panels, name), name == "plot", name == "header", name == "lesson":
		return false
	case t.Kind == task.Fog:
		walk, _ := t.ParseWalk(c.Study.Scene.Answer) // Check has read it.
		return name != "problem" || !walk.Over
	case t.Kind == task.Reach:
		return name == "maps" || name == "analysis" // They sweep the step sizes.
	default:
		return name != "problem" && (t.Kind != task.Iterate || name != "runs")
	}
}

func taskOf(c *panel.Context) *task.Task {
	text := c.Study.Scene.Task
	if text == "" {
		return nil
	}
	return panel.Memo(c, "teach.task", text, func() *task.Task {
		t, _ := task.Parse(text) // Check has read it.
		return t
	})
}

func lessonOf(sc scene.Scene) (*lesson.Lesson, lesson.Place, error) {
	l, err := lesson.Find(sc.Lesson)
	if err != nil {
		return nil, lesson.Place{}, &scene.Error{Key: "lesson", Err: err}
	}
	place, err := l.Place(sc.Answer)
	if err != nil {
		return nil, place, &scene.Error{Key: "answer", Err: err}
	}
	return l, place, nil
}

// A Result is what an embedding page is told when a lesson ends or an attempt is judged.
type Result struct {
	Kind    string `json:"kind"` // "lesson", or a task's.
	Name    string `json:"name,omitempty"`
	Seed    int    `json:"seed"`
	Answer  string `json:"answer"`
	Passed  bool   `json:"passed"`
	Message string `json:"message"`
	Link    string `json:"link"` // It replays the attempt. Empty if the scene is too large for one.
}

// report tells the embedding page of a verdict on the edit's scene.
func report(c *panel.Context, e *panel.Edit, kind, name string, v task.Verdict) {
	link, _ := linkTo(c, e.Scene)
	data, _ := json.Marshal(Result{kind, name, e.Scene.Seed, e.Scene.Answer, v.Passed, v.Message, link}) // It has only plain values.
	e.Effects = append(e.Effects, panel.Effect{Kind: panel.Emit, Name: "result", Data: data})
}

func linkTo(c *panel.Context, sc scene.Scene) (string, error) {
	fragment, err := sc.Link()
	if err != nil {
		return "", err
	}
	return c.Address + "#" + fragment, nil
}

func copyLink(c *panel.Context, e *panel.Edit, sc scene.Scene) error {
	link, err := linkTo(c, sc)
	if err == nil {
		e.Effects = append(e.Effects, panel.Effect{Kind: panel.Copy, Data: []byte(link)})
	}
	return err
}

func store(e *panel.Edit, key, value string) {
	e.Effects = append(e.Effects, panel.Effect{Kind: panel.Store, Name: key, Data: []byte(value)})
}

// option reads an option at the time of an edit, since it may have been set after the panel was made.
func option(e *panel.Edit, key, usual string) string {
	if v, ok := e.Focus.Options[key]; ok {
		return v
	}
	return usual
}

func setOption(e *panel.Edit, key, value string) {
	if e.Focus.Options == nil {
		e.Focus.Options = map[string]string{}
	}
	e.Focus.Options[key] = value
}

// replace puts another scene in the edit, keeping the reader's language and the page's panels.
func replace(e *panel.Edit, next scene.Scene) {
	if next.Lang = e.Scene.Lang; next.Show == nil {
		next.Show = e.Scene.Show
	}
	e.Scene, e.Focus.Iterate, e.Focus.Hover = next, panel.Iterate{}, nil
}

func button(key, label string, tone panel.Tone, apply func(*panel.Edit) error) panel.Block {
	return panel.Block{Kind: panel.Button, Key: key, Label: label, Tone: tone, Apply: apply}
}

// leading marks a button after which the lesson is read from its top.
func leading(b panel.Block) panel.Block {
	b.Leads = true
	return b
}

// outcome is where verdicts and explanations appear, and are read aloud.
func outcome(blocks []panel.Block) panel.Block {
	return panel.Block{Kind: panel.Group, Class: "teach-then", Live: true, Blocks: blocks}
}

func group(class string, blocks ...panel.Block) panel.Block {
	return panel.Block{Kind: panel.Group, Class: class, Blocks: blocks}
}

func row(class string, blocks ...panel.Block) panel.Block {
	return panel.Block{Kind: panel.Row, Class: class, Blocks: blocks}
}

// head is a panel's title, with the button that closes it. A page without its header has no way back, and so no such button.
func head(c *panel.Context, title, closing string, leave func(*panel.Edit) error) panel.Block {
	if !c.Study.Scene.Shows("header") {
		return row("teach-head", panel.Title(title))
	}
	closer := button("teach.close", say.T("Close"), panel.Quiet, leave)
	closer.Hint = closing
	return row("teach-head", panel.Title(title), closer)
}

// paragraphs typesets texts that have been read before.
func paragraphs(texts []string, quote prose.Quoter) []panel.Block {
	blocks := make([]panel.Block, len(texts))
	for i, text := range texts {
		if blocks[i] = (panel.Block{Kind: panel.Paragraph, Line: line(text, quote)}); prose.IsDisplay(text) {
			blocks[i].Kind = panel.Math
		}
	}
	return blocks
}

func line(text string, quote prose.Quoter) panel.Line {
	spans, _ := prose.Render(text, quote)
	out := make(panel.Line, len(spans))
	for i, s := range spans {
		if out[i] = (panel.Span{Text: s.Text, MathML: s.MathML, Code: s.Code}); s.Strong {
			out[i].Tone = panel.Strong
		}
	}
	return out
}

func verdictBlock(v task.Verdict) panel.Block {
	b := panel.Say(panel.Bad, v.Message)
	if b.Class = "teach-verdict"; v.Passed {
		b.Tone = panel.Good
	}
	return b
}
