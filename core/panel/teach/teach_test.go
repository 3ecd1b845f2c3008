package teach_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"thalweg/core/internal/drive"
	"thalweg/core/panel"
	"thalweg/core/panel/teach"
	"thalweg/core/scene"
)

func open(t *testing.T, link string) *drive.Page {
	t.Helper()
	return drive.Load(t, link, append([]string{"lessons", "share"}, scene.Panels...)...)
}

func TestALessonOpensOnItsOwnScene(t *testing.T) {
	if d := open(t, "lesson=armijo&show=plot,lesson&lang=fr"); !strings.HasPrefix(d.Scene.F, "x^2 + y^2") || len(d.Scene.Show) != 2 || d.Scene.Lang != "fr" {
		t.Errorf("it opens on %+v", d.Scene)
	}
	if d := open(t, "lesson=armijo&f=x^4"); d.Scene.F != "x^4" {
		t.Error("a student's own function was replaced")
	}
}

func TestALessonWaitsForThePredictionAndTheMove(t *testing.T) {
	d := open(t, "lesson=valley&answer=2").Lacks("lesson.control.0").Lacks("lesson.next")
	d.Use("lesson.guess.2", "", "lesson.control.0", "0.28").Lacks("You predicted it.")
	d.Use("lesson.control.0", "0,29").Holds("You predicted it.")
	d.Use("lesson.control.0", "0.1").Holds("You predicted it.")
	if d.Use("lesson.next", "").Effect(panel.Store) != "3:-c" {
		t.Errorf("the progress kept is %q", d.Effect(panel.Store))
	}
	d.Use("lesson.back", "").Use("teach.close", "").Use("lesson.open.valley", "").Holds("Part 3 of 3")
	var result teach.Result
	if err := json.Unmarshal([]byte(d.Use("lesson.guess.0", "").Use("lesson.next", "").Effect(panel.Emit)), &result); err != nil || !strings.HasSuffix(result.Message, "1 of 3.") {
		t.Errorf("the result is %+v, %v", result, err)
	}
}

func TestTheLessonOnSystemsKeepsItsPlaces(t *testing.T) {
	open(t, "lesson=systems&answer=5:bbca").Says("Right predictions: 4 of 4.")
	open(t, "lesson=systems&answer=1:b&lang=fr").Use("lesson.show", "").Says("0,0941 au lieu de 0,188")
}

func TestALessonSurvivesAnyScene(t *testing.T) {
	for _, other := range []string{"f=x^2&run=", "A=diag(1,2,3)&run=cg", "f=ln(-1-x^2)&run=adam"} {
		for _, place := range []string{"valley&answer=2:aa", "guarantee&answer=1:a", "wiener&answer=3:aaa", "systems&answer=2:aa"} {
			open(t, other+"&lesson="+place).Holds("lesson.reset")
		}
	}
}

func TestAMisspeltSliderIsNamed(t *testing.T) {
	open(t, "lesson=%23 T%0A%23%23 A%0Ascene: run=fixed%0Aslider: run1.alfa = 0.1 to 1").Says("no setting “alfa”")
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
	d := open(t, "f=x^2+y^2&x0=1,3&run=fixed(alpha=0.25)&task=iterate&lang=sv").Use("task.answer", "(0,5; 1,5)", "task.check", "").Holds("Rätt")
	if d.Scene.Answer != "0.5; 1.5" {
		t.Errorf("the answer is kept as %q", d.Scene.Answer)
	}
}

func TestAnExerciseStatesEveryLimit(t *testing.T) {
	open(t, "run=fixed&iters=300&task=reach(evals=5000)").Says("Steps, at most | 300", "Evaluations, at most | 5,000")
	open(t, "run=fixed&iters=300&task=reach(evals=200)").Lacks("Steps, at most")
}

func TestTheFogKeepsItsSecret(t *testing.T) {
	author := open(t, "f=(x-1.375)^2+7y^2&x0=5,2&layers=flow,critical&run=bfgs").Use("ui.teach.task", "on", "ui.task.kind", "fog").Use("ui.task.measurements", "2", "task.copy", "")
	_, link, _ := strings.Cut(author.Effect(panel.Copy), "#")
	d := open(t, link).Holds("Measurement 1 of 2").Use("plot.press", "5,0", "fog.walk", "").Holds("(7.25, 0)")
	if d.Lacks("1.375"); strings.Contains(link, "1.375") || !d.Hidden || fmt.Sprint(d.Scene.Runs, d.Scene.Layers) != "[] []" {
		t.Errorf("the link is %s, and the scene %+v", link, d.Scene)
	}
	if result := d.Use("fog.length", "3.5", "fog.walk", "").Holds("1.375").Effect(panel.Emit); d.Hidden || !strings.Contains(result, `"answer":"5,0 1.5,0 stop"`) {
		t.Errorf("the result is %s", result)
	}
	d.Use("fog.again", "").Lacks("1.375").Holds("Measurement 1 of 2")
}
