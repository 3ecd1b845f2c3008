package session_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"thalweg/core/engine"
	"thalweg/core/session"
)

// wish answers one request, which takes some time if it stays on the page's thread, and returns where it went.
func (p *page) wish(away bool, spent time.Duration) bool {
	r := p.Request()
	if away = p.PrefersWorker(away); !away {
		p.Spend(spent)
	}
	p.answer(r)
	return away
}

func TestKeysGoToAWorkerAndDragsComeBack(t *testing.T) {
	p := open(t, "")
	if p.Change("f", "x^2+y^4", session.Typed); !p.wish(false, 0) {
		t.Error("a key stayed")
	}
	if p.Change("runs[0].rule", "armijo", session.Chosen); !p.wish(false, 0) {
		t.Error("a choice from a menu stayed")
	}
	if p.GoTo(3, session.Dragged); !p.wish(true, 0) {
		t.Error("the scene was made again for a step to be selected")
	}
	for frame := range 100 {
		if p.Change(engine.MoveStart, "1,2", session.Dragged); p.wish(frame == 0, 7*time.Millisecond) {
			t.Fatalf("frame %d of a quick drag left", frame)
		}
	}
	away := false
	for range 6 {
		p.Change(engine.MoveStart, "1,3", session.Dragged)
		away = p.wish(away, 15*time.Millisecond)
	}
	if !away {
		t.Error("a slow drag stayed")
	}
	if p.Dialog = "share"; p.wish(true, 0) {
		t.Error("a dialog is answered where there is no clipboard")
	}
	p.Dialog = ""
	p.Open("f=x^2")
	if p.wish(true, time.Second) || p.wish(false, time.Second) {
		t.Error("a load left")
	}
	if p.Change(engine.MoveStart, "1,0", session.Dragged); p.wish(false, 0) {
		t.Error("the strain of one scene was held against the next")
	}
}

func TestALinkIsMendedWhereItWasRefused(t *testing.T) {
	p := open(t, "f=x^^2&run=armijo")
	if p.Change("f", "x^2", session.Typed); p.wish(false, 0) {
		t.Error("the mending went to an engine that has not seen the link")
	}
}

func TestNothingIsLostBetweenEngines(t *testing.T) {
	p := open(t, "f=a*x^2+y^2&x0=1,2&params=a:7").typed("params.a", "3").typed("f", "x^2")
	p.replaceEngine()
	if p.typed("f", "a*x^2+y^4"); !slices.Equal(p.Scene.X0, []float64{1, 2}) || p.Scene.Params["a"] != 3 || p.node("params.a").Range.Max != 20 {
		t.Errorf("the scene is %+v, and the track %+v", p.Scene, p.node("params.a").Range)
	}
	p.choose("kind", "A").typed("b.1", "5").replaceEngine()
	if p.choose("kind", "f"); p.Scene.F != "a*x^2+y^4" {
		t.Errorf("the formula came back as %q", p.Scene.F)
	}
	p.replaceEngine()
	p.Change("f", "x^6", session.Typed)
	for _, kind := range []string{"data", "f", "A"} { // Quicker than they are answered.
		p.Change("kind", kind, session.Chosen)
	}
	if p.settle(); p.Scene.B != "[2,5]" || p.choose("kind", "f").Scene.F != "x^6" {
		t.Errorf("a kind did not come back as it was left: %+v", p.Scene)
	}

	p = open(t, "lesson=valley&answer=2:-c").typed("lesson.control.0", "0.29").typed("lesson.control.0", "0.1")
	if p.replaceEngine(); p.settle().node("lesson.next").Label != "Next" {
		t.Error("a lesson forgot that its move had been made")
	}
}

func TestASpliceGivesTheNewElement(t *testing.T) {
	terms := rapid.SliceOf(rapid.SampledFrom([]string{"<mi>x</mi>", "<mo>&lt;</mo>", `<mspace width="1em"/>`, "<mrow><mi>x</mi><mspace/><mrow></mrow></mrow>"}))
	element := func(terms []string) string { return `<math displaystyle="true">` + strings.Join(terms, "") + "</math>" }
	for seed := range 200 {
		old, next := terms.Example(seed), terms.Example(seed+1000)
		s := session.NewSplice(element(old), element(next))
		if got := element(slices.Replace(slices.Clone(old), s.Keep, s.Keep+s.Drop, s.Markup)); got != element(next) {
			t.Fatalf("%+v makes %s of %s, not %s", s, got, old, next)
		}
		if s = session.NewSplice(element(slices.Concat(old, next)), element(slices.Concat(old, []string{"<mn>2</mn>"}, next))); s.Drop != 0 || s.Markup != "<mn>2</mn>" {
			t.Fatalf("one more term takes %+v", s)
		}
	}
}

func TestTheGroundStaysWhenTheEngineMoves(t *testing.T) {
	p := open(t, "f=x^2&x0=1&run=fixed(alpha=0.001)&iters=9000").swapEngines().typed("f", "(x-30)^2+y^2")
	view, at := p.Status.View, mouse(p.at(20, 3))
	p.swapEngines().Press(at)
	p.Release(at, false)
	if p.settle(); math.Abs(p.Scene.X0[0]-20)+math.Abs(p.Scene.X0[1]-3) > 0.2 || math.Abs(p.Status.View.XMax-view.XMax) > 0.1 {
		t.Errorf("the start is %v, and the view has gone from %v to %v", p.Scene.X0, view, p.Status.View)
	}
}

func TestAnEngineLearnsTheLanguageThatWasChosenWithoutIt(t *testing.T) {
	p := open(t, "").swapEngines()
	p.Dialog = "language"
	french := p.settle().choose("lang", "fr").node("example").Options
	if got := p.swapEngines().settle().node("example").Options; !slices.Equal(got, french) {
		t.Errorf("the examples are %v", got)
	}
}
