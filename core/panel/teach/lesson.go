package teach

import (
	"slices"
	"strconv"

	"thalweg/core/lesson"
	"thalweg/core/lesson/task"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// progressKey names the stored option that holds the furthest place reached in a built-in lesson.
func progressKey(name string) string { return "ui.lesson." + name }

// sceneAt returns the scene of a place in the lesson that current has open.
func sceneAt(current scene.Scene, l *lesson.Lesson, place lesson.Place, solved bool) scene.Scene {
	last := len(l.Parts) - 1
	sc := l.Parts[min(place.Part, last)].Scene(solved || place.Part > last)
	sc.Lang, sc.Lesson, sc.Task, sc.Answer = current.Lang, current.Lesson, "", place.String()
	if sc.Show == nil {
		sc.Show = current.Show
	}
	if sc.Lock == nil && current.Locks("all") {
		sc.Lock = current.Lock
	}
	return sc
}

// A reading is the open lesson at one place.
type reading struct {
	*panel.Context
	lesson *lesson.Lesson
	place  lesson.Place
}

// reachedKey names the option that holds the part whose move has been made, so that its explanation stays as the student explores further.
const reachedKey = "ui.reached"

func lessonPanel(c *panel.Context) []panel.Block {
	l, place, err := lessonOf(c.Study.Scene)
	if err != nil {
		return nil
	}
	r := reading{c, l, place}
	top := head(c, l.Title, say.T("Close the lesson, and keep its scene"), func(e *panel.Edit) error {
		e.Scene.Lesson, e.Scene.Answer = "", ""
		return nil
	})
	if place.Part == len(l.Parts) {
		return append([]panel.Block{top}, r.ending()...)
	}
	return append([]panel.Block{top}, r.part(&l.Parts[place.Part])...)
}

func (r reading) part(p *lesson.Part) []panel.Block {
	now := panel.Memo(r.Context, "teach.gauge", p, func() *lesson.Gauge { return lesson.NewGauge(r.Host, p) })
	now.Begin(r.Study, r.Deadline)
	where := panel.Line{{Text: say.F("Part %d of %d", r.place.Part+1, len(r.lesson.Parts)), Tone: panel.Quiet}, {Text: " " + p.Title, Tone: panel.Strong}}
	guess, guessed := r.place.Guess(r.place.Part)
	asking := len(p.Options) > 0 && !guessed
	here := r.lesson.Title + " " + strconv.Itoa(r.place.Part)
	reached := !asking && (r.Option(reachedKey, "") == here || now.Reached())
	if delete(r.Focus.Options, reachedKey); reached {
		r.Focus.Options[reachedKey] = here
	}

	// The page matches blocks by position, so each stage keeps its place: a slider must outlive the explanation's arrival.
	var question, trying, explanation []panel.Block
	if question = paragraphs(p.Ask, now.Quoter(lesson.AtStart)); asking {
		question = append(question, r.options(p, now)...)
	} else {
		trying = r.trying(p, now)
	}
	if guessed {
		chosen := append(panel.Line{{Text: say.T("Your prediction:") + " ", Tone: panel.Quiet}}, line(p.Options[guess].Text, now.Quoter(lesson.AtStart))...)
		question = append(question, panel.Block{Kind: panel.Paragraph, Line: chosen})
	}
	if reached {
		if guessed {
			explanation = append(explanation, verdictOn(p, guess, now))
		}
		explanation = append(explanation, paragraphs(p.Then, now.Quoter(lesson.Solved))...)
		for _, claim := range now.Broken() {
			explanation = append(explanation, panel.Say(panel.Bad, say.F("This check of the lesson does not hold: %s", claim)))
		}
	}
	blocks := []panel.Block{
		{Kind: panel.Paragraph, Class: "teach-part", Line: where},
		group("teach-text", paragraphs(p.Intro, now.Quoter(lesson.AtStart))...),
		group("teach-ask", question...), group("teach-try", trying...), outcome(explanation),
		r.steering(p, asking, reached),
	}
	if now.Waiting() {
		r.Later()
	}
	return blocks
}

func (r reading) options(p *lesson.Part, now *lesson.Gauge) []panel.Block {
	blocks := make([]panel.Block, len(p.Options))
	for i, o := range p.Options {
		blocks[i] = button("lesson.guess."+strconv.Itoa(i), "", "", func(e *panel.Edit) error {
			e.Scene.Answer = r.place.Guessing(i).String()
			return nil
		})
		blocks[i].Class = "teach-option"
		blocks[i].Line = line(o.Text, now.Quoter(lesson.AtStart))
	}
	return blocks
}

func verdictOn(p *lesson.Part, guess int, now *lesson.Gauge) panel.Block {
	if p.Options[guess].Right {
		return verdictBlock(task.Verdict{Passed: true, Message: say.T("You predicted it.")})
	}
	right := p.Options[slices.IndexFunc(p.Options, func(o lesson.Option) bool { return o.Right })]
	text := append(panel.Line{{Text: say.T("Not quite. The answer is:") + " ", Tone: panel.Strong}}, line(right.Text, now.Quoter(lesson.AtStart))...)
	return panel.Block{Kind: panel.Paragraph, Class: "teach-verdict", Line: text}
}

func (r reading) trying(p *lesson.Part, now *lesson.Gauge) []panel.Block {
	blocks := paragraphs(p.Try, now.Quoter(lesson.AtStart))
	for i := range p.Controls {
		if b, ok := r.control(&p.Controls[i], "lesson.control."+strconv.Itoa(i)); ok {
			blocks = append(blocks, b)
		} else if key := p.Controls[i].Key; key != "" {
			blocks = append(blocks, panel.Say(panel.Quiet, say.F("This scene has no setting “%s” to change.", key)))
		}
	}
	for _, b := range paragraphs(p.Watch, now.Quoter(lesson.Live)) {
		b.Class = "teach-watch"
		blocks = append(blocks, b)
	}
	return blocks
}

func (r reading) control(control *lesson.Control, key string) (b panel.Block, ok bool) {
	symbol, value, ok := control.Read(r.Study)
	b = panel.Block{Kind: panel.Tabs, Key: key, Label: symbol, Apply: func(e *panel.Edit) error { return control.Set(r.Study, &e.Scene, e.Text) }}
	if !ok {
		return b, false
	}
	if control.Values == nil {
		b.Kind, b.Value, b.Text = panel.Slider, value, numeral.Typed(value)
		b.Range = &panel.Range{Min: control.Min, Max: control.Max, Log: control.Min > 0 && control.Max >= 50*control.Min}
		return b, value-value == 0
	}
	b.Text = control.Chosen(r.Study)
	room := 0
	for _, v := range control.Values {
		b.Options, room = append(b.Options, panel.Option{Value: v, Label: control.Label(v)}), room+len(v)+3
	}
	if room > 38 { // More than fits side by side in the column.
		b.Kind = panel.Choice
	}
	return b, true
}

func (r reading) steering(p *lesson.Part, asking, reached bool) panel.Block {
	back := leading(button("lesson.back", say.T("Back"), panel.Quiet, r.moveTo(r.place.Part-1)))
	back.Locked = r.place.Part == 0
	blocks := []panel.Block{back, button("lesson.reset", say.T("Reset"), panel.Quiet, r.moveTo(r.place.Part))}
	blocks[1].Hint = say.T("Put this part's scene back as it was")
	next := leading(button("lesson.next", say.T("Next"), panel.Strong, r.moveTo(r.place.Part+1)))
	switch {
	case asking:
		return row("teach-steer", blocks...)
	case !reached:
		next.Label, next.Tone = say.T("Skip"), panel.Quiet
	case r.place.Part == len(r.lesson.Parts)-1:
		next.Label = say.T("Finish")
	}
	if blocks = append(blocks, next); !reached && p.Solved != p.Start {
		blocks = append(blocks, button("lesson.show", say.T("Show me"), "", func(e *panel.Edit) error {
			replace(e, sceneAt(e.Scene, r.lesson, r.place, true))
			return nil
		}))
	}
	return row("teach-steer", blocks...)
}

func (r reading) moveTo(part int) func(*panel.Edit) error {
	return func(e *panel.Edit) error {
		place := r.place
		place.Part = max(0, part)
		replace(e, sceneAt(e.Scene, r.lesson, place, false))
		if name := r.lesson.Name; name != "" {
			if best, _ := r.lesson.Place(r.Option(progressKey(name), "")); place.Part >= best.Part { // A damaged one is the beginning.
				store(e, progressKey(name), place.String())
			}
		}
		if part == len(r.lesson.Parts) {
			report(r.Context, e, "lesson", r.lesson.Name, r.score())
		}
		return nil
	}
}

func (r reading) score() task.Verdict {
	right, asked := r.lesson.Score(r.place)
	if asked == 0 {
		return task.Verdict{Passed: true, Message: say.T("Lesson complete.")}
	}
	return task.Verdict{Passed: true, Message: say.F("Lesson complete. Right predictions: %d of %d.", right, asked)}
}

func (r reading) ending() []panel.Block {
	blocks := []panel.Block{verdictBlock(r.score()), panel.Say("", say.T("The scene is yours: change the function or the rules, and see what still holds."))}
	steer := []panel.Block{leading(button("lesson.again", say.T("Start again"), panel.Quiet, func(e *panel.Edit) error { return openLesson(e, e.Scene.Lesson, "") }))}
	list := lesson.List()
	if i := slices.IndexFunc(list, func(l lesson.Listing) bool { return l.Name == r.lesson.Name }); i >= 0 && i+1 < len(list) {
		blocks = append(blocks, panel.Say(panel.Quiet, say.F("Next lesson: %s", list[i+1].Title)))
		steer = append(steer, leading(button("lesson.following", say.T("Next"), panel.Strong, func(e *panel.Edit) error { return openLesson(e, list[i+1].Name, "") })))
	}
	return append(blocks, row("teach-steer", steer...))
}

// openLesson goes to a place in a lesson, given by name or as its text. A place that is its end, or is no place in it, is its beginning.
func openLesson(e *panel.Edit, key, at string) error {
	l, err := lesson.Find(key)
	if err != nil {
		return err
	}
	place, _ := l.Place(at)
	if place.Part == len(l.Parts) {
		place = lesson.Place{}
	}
	e.Scene.Lesson, e.Scene.Lock = key, nil
	replace(e, sceneAt(e.Scene, l, place, false))
	return nil
}
