package teach_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"thalweg/core/engine"
	"thalweg/core/figure"
	"thalweg/core/panel"
	"thalweg/core/panel/teach"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// A desk is the page without a browser.
type desk struct {
	t      *testing.T
	engine *engine.Engine
	scene  scene.Scene
	*engine.Response
}

func open(t *testing.T, link string) *desk {
	t.Helper()
	t.Cleanup(func() { say.Use(say.English) })
	sc, err := scene.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	d := &desk{t: t, engine: engine.New(nil), scene: sc}
	return d.ask(&engine.Request{Load: &sc})
}

func (d *desk) ask(r *engine.Request) *desk {
	d.t.Helper()
	r.Panels = append([]string{"lessons", "share"}, scene.Panels...)
	r.InSight, r.Patience, r.Address = r.Panels, time.Minute, "https://example.org/"
	r.Frames = map[string]figure.Frame{engine.PlotKey: {Width: 300, Height: 200}}
	d.Response = d.engine.Answer(r)
	d.scene, _ = d.Patched(d.scene, r)
	return d
}

// use makes edits, each "key" or "key=text", all before the panels are made again.
func (d *desk) use(edits ...string) *desk {
	d.t.Helper()
	r := &engine.Request{}
	for _, edit := range edits {
		key, text, _ := strings.Cut(edit, "=")
		r.Changes = append(r.Changes, engine.Change{Key: key, Text: text})
	}
	if i := slices.IndexFunc(d.ask(r).Faults, func(f *engine.Fault) bool { return f != nil }); i >= 0 {
		d.t.Fatalf("%s: %s", edits[i], d.Faults[i].Message)
	}
	return d
}

// text is everything that the page is sent, but for its pictures.
func (d *desk) text() string {
	data, err := json.Marshal([]any{d.Panels, d.Status, d.scene})
	if err != nil {
		d.t.Fatal(err)
	}
	return string(data)
}

func (d *desk) shows(want string, shown bool) *desk {
	d.t.Helper()
	if strings.Contains(d.text(), want) != shown {
		d.t.Errorf("%q is shown: %t", want, !shown)
	}
	return d
}

func (d *desk) effect(kind panel.EffectKind) string {
	d.t.Helper()
	i := slices.IndexFunc(d.Effects, func(e panel.Effect) bool { return e.Kind == kind })
	if i < 0 {
		d.t.Fatalf("there is no effect %s", kind)
	}
	return string(d.Effects[i].Data)
}

func TestALessonOpensOnItsOwnScene(t *testing.T) {
	if d := open(t, "lesson=armijo&show=plot,lesson&lang=fr"); !strings.HasPrefix(d.scene.F, "x^2 + y^2") || len(d.scene.Show) != 2 || d.scene.Lang != "fr" {
		t.Errorf("it opens on %+v", d.scene)
	}
	if d := open(t, "lesson=armijo&f=x^4"); d.scene.F != "x^4" {
		t.Error("a student's own function was replaced")
	}
}

func TestALessonWaitsForThePredictionAndTheMove(t *testing.T) {
	d := open(t, "lesson=valley&answer=2").shows("lesson.control.0", false).shows("lesson.next", false)
	d.use("lesson.guess.2", "lesson.control.0=0.28").shows("You predicted it.", false)
	d.use("lesson.control.0=0,29").shows("You predicted it.", true)
	d.use("lesson.control.0=0.1").shows("You predicted it.", true)
	if d.use("lesson.next").effect(panel.Store) != "3:-c" {
		t.Errorf("the progress kept is %q", d.effect(panel.Store))
	}
	d.use("lesson.back").use("teach.close").use("lesson.open.valley").shows("Part 3 of 3", true)
	var result teach.Result
	if err := json.Unmarshal([]byte(d.use("lesson.guess.0").use("lesson.next").effect(panel.Emit)), &result); err != nil || !strings.HasSuffix(result.Message, "1 of 3.") {
		t.Errorf("the result is %+v, %v", result, err)
	}
}

func TestALessonSurvivesAnyScene(t *testing.T) {
	for _, other := range []string{"f=x^2&run=", "A=diag(1,2,3)&run=cg", "f=ln(-1-x^2)&run=adam"} {
		for _, place := range []string{"valley&answer=2:aa", "guarantee&answer=1:a", "wiener&answer=3:aaa", "systems&answer=2:aa"} {
			open(t, other+"&lesson="+place).shows("lesson.reset", true)
		}
	}
}

func TestRefusals(t *testing.T) {
	for link, want := range map[string]string{
		"lang=de": "en, fr, sv", "lesson=vally": "valley", "lesson=valley&answer=9": "from 1 to 3",
		"lesson=valley&task=wolfe": "not both", "lesson=%23 T%0A%23%23 A%0Ascene: f=(": "never closed", "task=fog&f=x^2&x0=1": "two variables",
	} {
		if d := open(t, link); d.Refused == nil || !strings.Contains(d.Refused.Message, want) {
			t.Errorf("%s is refused with %+v, want %s", link, d.Refused, want)
		}
	}
}

func TestAnAttemptIsTheSameInEveryLanguage(t *testing.T) {
	d := open(t, "f=x^2+y^2&x0=1,3&run=fixed(alpha=0.25)&task=iterate&lang=sv").use("task.answer=(0,5; 1,5)", "task.check").shows("Rätt", true)
	if d.scene.Answer != "0.5; 1.5" {
		t.Errorf("the answer is kept as %q", d.scene.Answer)
	}
}

func TestTheFogKeepsItsSecret(t *testing.T) {
	author := open(t, "f=(x-1.375)^2+7y^2&x0=5,2&layers=flow,critical&run=bfgs").use("ui.teach.task=on", "ui.task.kind=fog").use("ui.task.measurements=2", "task.copy")
	_, link, _ := strings.Cut(author.effect(panel.Copy), "#")
	d := open(t, link).shows("Measurement 1 of 2", true).use("plot.press=5,0", "fog.walk").shows("(7.25, 0)", true)
	if d.shows("1.375", false); strings.Contains(link, "1.375") || !d.Hidden || fmt.Sprint(d.scene.Runs, d.scene.Layers) != "[] []" {
		t.Errorf("the link is %s, and the scene %+v", link, d.scene)
	}
	if result := d.use("fog.length=3.5", "fog.walk").shows("1.375", true).effect(panel.Emit); d.Hidden || !strings.Contains(result, `"answer":"5,0 1.5,0 stop"`) {
		t.Errorf("the result is %s", result)
	}
	d.use("fog.again").shows("1.375", false).shows("Measurement 1 of 2", true)
}
