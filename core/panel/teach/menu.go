package teach

import (
	"slices"
	"strconv"
	"strings"

	"thalweg/core/lesson"
	"thalweg/core/lesson/task"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// Menu lists the lessons, and lets an author set a task.
func Menu(c *panel.Context) []panel.Block {
	var lessons, practice []panel.Block
	for i, l := range lesson.List() {
		reached := c.Option(progressKey(l.Name), "")
		b := button("lesson.open."+l.Name, strconv.Itoa(i+1)+". "+l.Title, "", func(e *panel.Edit) error { return openLesson(e, l.Name, reached) })
		if part, _, _ := strings.Cut(reached, ":"); part == strconv.Itoa(l.Parts+1) {
			b.Class, b.Hint = "teach-done", say.T("Completed")
		} else if part != "" {
			b.Class, b.Hint = "teach-begun", say.T("Begun: go on from where you stopped")
		}
		lessons = append(lessons, leading(b))
	}
	for _, p := range task.Practice() {
		practice = append(practice, leading(button("task.open."+p.Name, p.Title, "", func(e *panel.Edit) (err error) {
			replace(e, p.Scene)
			e.Scene, err = task.Stage(e.Scene)
			return err
		})))
	}
	return []panel.Block{group("teach-menu",
		group("teach-list", lessons...),
		panel.Title(say.T("Practice")), group("teach-list", practice...),
		panel.Title(say.T("For teachers")),
		c.Fold("ui.teach.task", say.T("Turn this scene into an exercise"), false, func() []panel.Block { return taskForm(c) }),
		c.Fold("ui.teach.lesson", say.T("Write your own lesson"), false, func() []panel.Block { return lessonForm(c) }),
	)}
}

var kindNames = map[task.Kind]string{
	task.Reach: say.Later("Reach the tolerance"), task.Armijo: say.Later("Pick a step that meets Armijo's condition"),
	task.Wolfe: say.Later("Pick a step that meets Wolfe's conditions"), task.StrongWolfe: say.Later("Pick a step that meets the strong Wolfe conditions"),
	task.Iterate: say.Later("Compute the next iterate"), task.Fog: say.Later("Walk in the fog"),
}

func taskForm(c *panel.Context) []panel.Block {
	if c.Study.Scene.Task != "" {
		return []panel.Block{panel.Say(panel.Quiet, say.T("This scene is already a task. Close it first."))}
	}
	kind := task.Kind(c.Option("ui.task.kind", string(task.Reach)))
	goal := panel.Block{Kind: panel.Choice, Key: "ui.task.kind", Label: say.T("Goal"), Text: string(kind)}
	for _, k := range task.Kinds {
		goal.Options = append(goal.Options, panel.Option{Value: string(k), Label: say.T(kindNames[k])})
	}
	var fields, toggles, freedom []panel.Block
	for _, s := range kind.Settings() {
		key := "ui.task." + s.Key
		fields = append(fields, panel.Block{Kind: panel.Field, Key: key, Label: say.T(s.Label), Text: c.Option(key, numeral.Typed(s.Suggested))})
	}
	if kind == task.Reach {
		for _, control := range task.Lockable {
			key := "ui.task.free." + control
			on := c.Option(key, panel.On(slices.Contains(kind.Free(), control)))
			toggles = append(toggles, panel.Block{Kind: panel.Toggle, Key: key, Label: say.T(controlNames[control]), Text: on})
		}
		freedom = []panel.Block{panel.Say(panel.Quiet, say.T("The student may change")), row("teach-free", toggles...)}
	}
	hint := panel.Block{Kind: panel.Field, Key: "ui.task.hint", Label: say.T("Hint"), Text: c.Option("ui.task.hint", "")}

	set := func(e *panel.Edit) (scene.Scene, error) {
		sc := e.Scene
		value := func(b panel.Block) string { return option(e, b.Key, b.Text) }
		var free []string
		for i, toggle := range toggles {
			if value(toggle) != "" {
				free = append(free, task.Lockable[i])
			}
		}
		t := task.Task{Kind: kind, Given: map[string]float64{}, Hint: strings.TrimSpace(value(hint))}
		for i, s := range kind.Settings() {
			if err := t.Set(s.Key, value(fields[i])); err != nil {
				return sc, err
			}
		}
		sc.Lesson, sc.Answer, sc.Task, sc.Lock = "", "", t.String(), task.Locks(free)
		if err := task.Check(sc); err != nil {
			return sc, err
		}
		return task.Stage(sc)
	}
	return []panel.Block{
		goal, group("teach-fields", fields...), group("", freedom...), hint,
		panel.Say(panel.Quiet, say.T("Each student types a number of their own as the variant. Answers are checked in the browser: this is for practice, not for exams.")),
		panel.Beside(
			button("task.start", say.T("Try it"), panel.Strong, func(e *panel.Edit) (err error) {
				e.Scene, err = set(e)
				return err
			}),
			button("task.copy", say.T("Copy the link for students"), "", func(e *panel.Edit) error {
				sc, err := set(e)
				if err != nil {
					return err
				}
				return copyLink(c, e, sc)
			})),
	}
}

const lessonDraft = "ui.teach.draft"

func lessonForm(c *panel.Context) []panel.Block {
	text := lesson.Template()
	if open := c.Study.Scene.Lesson; lesson.IsText(open) {
		text = open
	}
	text = c.Option(lessonDraft, text)
	open := func(e *panel.Edit, text string) error {
		if _, err := lesson.Parse(text); err != nil {
			return err
		}
		return openLesson(e, text, "")
	}
	return []panel.Block{
		panel.Say(panel.Quiet, say.T("A lesson is plain text. Change this one, and paste any link of this page after “scene:”.")),
		{Kind: panel.Area, Key: lessonDraft, Label: say.T("The lesson's text"), Text: text, Class: "program"},
		panel.Beside(
			button("lesson.start", say.T("Try it"), panel.Strong, func(e *panel.Edit) error { return open(e, option(e, lessonDraft, text)) }),
			button("lesson.copy", say.T("Copy the link for students"), "", func(e *panel.Edit) error {
				shared := panel.Edit{Scene: scene.Default()}
				if err := open(&shared, option(e, lessonDraft, text)); err != nil {
					return err
				}
				return copyLink(c, e, shared.Scene)
			}),
			button("lesson.save", say.T("Save as a file"), "", func(e *panel.Edit) error {
				e.Effects = append(e.Effects, panel.Effect{Kind: panel.Save, Name: "lesson.txt", Type: "text/plain;charset=utf-8", Data: []byte(option(e, lessonDraft, text))})
				return nil
			}),
			panel.Block{Kind: panel.File, Key: "lesson.file", Label: say.T("Open a lesson file"), Apply: func(e *panel.Edit) error {
				setOption(e, lessonDraft, e.Text)
				return open(e, e.Text)
			}}),
	}
}
