package teach

import (
	"hash/fnv"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/lesson/task"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// submitted is the answer to a task whose attempt is the scene itself.
const submitted = "submitted"

// taskKey names an option that belongs to one variant of one task.
func taskKey(what string, sc scene.Scene) string {
	h := fnv.New32a()
	for _, text := range []string{sc.Task, sc.F, sc.A, sc.Model, sc.Wiener, strconv.Itoa(sc.Seed)} {
		_, _ = h.Write([]byte(text[:min(len(text), 1000)])) // A hash takes every write.
	}
	return "ui." + what + "." + strconv.FormatUint(uint64(h.Sum32()), 36)
}

func exercisePanel(c *panel.Context, t *task.Task) []panel.Block {
	sc := c.Study.Scene
	running := slices.ContainsFunc(c.Study.Runs, func(r *descent.Run) bool { return !r.Done() })
	var entry, judged []panel.Block
	if t.Kind != task.Reach {
		entry = append(entry, answerField(c, t))
	}
	check := button("task.check", say.T("Check"), panel.Strong, func(e *panel.Edit) error {
		draft := option(e, taskKey("draft", sc), sc.Answer)
		v, err := t.Judge(c.Study, draft)
		if err != nil {
			return err
		}
		e.Scene.Answer = portable(t, draft, c.Study.Dim())
		if e.Scene, err = task.Stage(e.Scene); err != nil {
			return err
		}
		conclude(c, e, t, v)
		return nil
	})
	check.Locked = running
	if sc.Answer != "" && !running {
		type attempt struct {
			version      int
			task, answer string
		}
		judged = panel.Memo(c, "teach.verdict", attempt{c.Study.Version, sc.Task, sc.Answer + say.Language()}, func() []panel.Block {
			v, err := t.Judge(c.Study, sc.Answer)
			if err != nil {
				v.Message = err.Error()
			}
			return []panel.Block{verdictBlock(v), copyAttempt(c)}
		})
	} else if c.Option(taskKey("solved", sc), "") != "" {
		judged = []panel.Block{panel.Say(panel.Quiet, say.T("You have solved this one before."))}
	}
	return []panel.Block{
		head(c, say.T("Exercise"), say.T("Leave the exercise, and unlock its scene"), func(e *panel.Edit) error {
			e.Scene.Task, e.Scene.Answer, e.Scene.Lock = "", "", nil
			if t.Kind != task.Reach {
				e.Scene.Iters = scene.Default().Iters
			}
			return nil
		}),
		group("teach-text", statement(c, t)...),
		row("teach-answer", append(entry, check)...), outcome(judged),
		group("teach-more", extras(c, t)...),
	}
}

// portable rewrites an answer that has been read, so that a link to it is the same in every language.
func portable(t *task.Task, answer string, dim int) string {
	switch t.Kind {
	case task.Reach:
		return submitted
	case task.Iterate:
	default:
		dim = 1
	}
	x, _ := task.ReadPoint(answer, dim)
	return scene.List(x, "; ")
}

// conclude keeps a success, and tells the embedding page of any verdict.
func conclude(c *panel.Context, e *panel.Edit, t *task.Task, v task.Verdict) {
	if v.Passed {
		store(e, taskKey("solved", e.Scene), panel.On(true))
	}
	report(c, e, string(t.Kind), "", v)
}

func copyAttempt(c *panel.Context) panel.Block {
	return button("task.link", say.T("Copy the link to this attempt"), "", func(e *panel.Edit) error { return copyLink(c, e, e.Scene) })
}

func answerField(c *panel.Context, t *task.Task) panel.Block {
	draft := c.Option(taskKey("draft", c.Study.Scene), c.Study.Scene.Answer)
	field := panel.Block{Kind: panel.Field, Key: "task.answer", Label: say.T("Your step size"), Text: draft, Apply: func(e *panel.Edit) error {
		setOption(e, taskKey("draft", c.Study.Scene), e.Text)
		return nil
	}}
	if t.Kind == task.Iterate {
		field.Label, field.Hint = say.T("Your iterate"), say.T("Its coordinates, with semicolons between them")
	}
	return field
}

// statement says what is asked, and gives what is needed to work it out.
func statement(c *panel.Context, t *task.Task) []panel.Block {
	s := c.Study
	switch t.Kind {
	case task.Reach:
		return reachStatement(c, t)
	case task.Iterate:
		k, run := t.Count("k"), s.Runs[0]
		return []panel.Block{
			panel.Say("", say.F("Work out iterate %d of the rule %s by hand. Significant digits: at least %d.", k, run.Rule().Label(), t.Count("digits"))),
			{Kind: panel.Facts, Rows: []panel.TableRow{panel.Fact(say.F("Iterate %d", run.Steps()), coordinates(run.Iterate(run.Steps()), t.Count("digits")+3))}},
		}
	default:
		return stepStatement(c, t)
	}
}

// coordinates writes every one of x, which numeral.Point does not.
func coordinates(x []float64, digits int) string {
	parts := make([]string, len(x))
	for i, v := range x {
		parts[i] = numeral.Digits(v, digits)
	}
	return "(" + strings.Join(parts, say.Current().Separator) + ")"
}

func reachStatement(c *panel.Context, t *task.Task) []panel.Block {
	sc := c.Study.Scene
	facts := []panel.TableRow{panel.Fact(say.T("Tolerance"), numeral.Short(sc.Tol))}
	steps := t.Count("steps")
	if steps == 0 && sc.Iters < t.Count("evals") { // The scene's own limit is locked, and may come first.
		steps = sc.Iters
	}
	if steps > 0 {
		facts = append(facts, panel.Fact(say.T("Steps, at most"), numeral.Count(steps)))
	}
	if n := t.Count("evals"); n > 0 {
		facts = append(facts, panel.Fact(say.T("Evaluations, at most"), numeral.Count(n)))
	}
	var free []string
	for _, control := range task.Lockable {
		if !sc.Locks(control) {
			free = append(free, say.T(controlNames[control]))
		}
	}
	if free != nil {
		facts = append(facts, panel.Fact(say.T("You may change"), strings.Join(free, ", ")))
	}
	return []panel.Block{panel.Say("", say.T("Make the first run reach the tolerance within these limits.")), {Kind: panel.Facts, Rows: facts}}
}

var controlNames = map[string]string{
	"params": say.Later("the sliders"), "start": say.Later("the start"), "runs": say.Later("the rules"), "settings": say.Later("the rules' settings"),
}

func stepStatement(c *panel.Context, t *task.Task) []panel.Block {
	lines := []string{say.T("Find a step size $α$ from the start that meets Wolfe's conditions."), `$$φ(α) = f(x - α∇f(x))$$`, `$$φ(α) ≤ φ(0) + c_1 α φ'(0)$$`}
	if c.Study.Scene.Goal == "max" {
		lines[1] = `$$φ(α) = -f(x + α∇f(x))$$`
	}
	start := task.Start(c.Study)
	facts := []panel.TableRow{
		panel.Fact("x", numeral.Point(start.X, 6)), panel.Fact("f(x)", numeral.Digits(start.F, 6)), panel.Fact("∇f(x)", numeral.Point(start.G, 6)),
		panel.Fact("c₁", numeral.Digits(t.Number("c1"), 6)), panel.Fact("c₂", numeral.Digits(t.Number("c2"), 6)),
	}
	switch t.Kind {
	case task.Wolfe:
		lines = append(lines, `$$φ'(α) ≥ c_2 φ'(0)$$`)
	case task.StrongWolfe:
		lines = append(lines, `$$|φ'(α)| ≤ c_2 |φ'(0)|$$`)
	default:
		lines[0], facts = say.T("Find a step size $α$ from the start that meets Armijo's condition."), facts[:4]
	}
	return append(paragraphs(lines, task.Verbatim), panel.Block{Kind: panel.Facts, Rows: facts})
}

// extras are the hint, and the choice of a variant.
func extras(c *panel.Context, t *task.Task) (blocks []panel.Block) {
	if t.Hint != "" {
		blocks = append(blocks, c.Fold(taskKey("hint", c.Study.Scene), say.T("Hint"), false, func() []panel.Block {
			return paragraphs([]string{t.Hint}, task.Verbatim)
		}))
	}
	if t.Number("vary") == 0 {
		return blocks
	}
	return append(blocks, panel.Block{
		Kind: panel.Field, Key: "task.seed", Label: say.T("Variant"), Text: strconv.Itoa(c.Study.Scene.Seed),
		Hint: say.T("Each whole number gives another variant: use the one that your teacher gave you"),
		Apply: func(e *panel.Edit) error {
			seed, err := scene.Whole(e.Text)
			if err != nil {
				return err
			}
			return restart(e, seed)
		},
	})
}

// restart begins a seed's variant of the task.
func restart(e *panel.Edit, seed int) (err error) {
	e.Scene.Seed, e.Scene.Answer, e.Focus.Iterate = seed, "", panel.Iterate{}
	if t, err := task.Parse(e.Scene.Task); err == nil && t.Kind == task.Fog {
		e.Scene.View = nil
	}
	e.Scene, err = task.Stage(e.Scene)
	return err
}
