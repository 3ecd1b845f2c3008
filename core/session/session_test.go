package session_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"thalweg/core/engine"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
	"thalweg/core/scene"
	"thalweg/core/session"
)

func TestFirstScreen(t *testing.T) {
	p := open(t, "")
	p.says("exact: converged in 23 steps", "wolfe-bisection: converged in 93 steps")
	if p.CanUndo() || p.Status.Steps != 93 || p.Pictures[engine.PlotKey].Handle == nil {
		t.Errorf("undo %v, status %+v", p.CanUndo(), p.Status)
	}
}

func TestBadFormulaKeepsTheTextAndThePicture(t *testing.T) {
	p := open(t, "").typed("f", "x^2 + sinn(y)")
	field := p.node("f")
	if _, blamed, _ := field.Underline(); field.Text != "x^2 + sinn(y)" || blamed != "sinn" || !field.Alert {
		t.Errorf("text %q, underlined %q, fault %+v", field.Text, blamed, field.Fault)
	}
	p.says("23 steps")
	if p.drag(p.at(5, 5), p.at(3, 1)); p.node("f").Text != "x^2 + sinn(y)" || p.node("f").Fault == nil {
		t.Error("dragging the start lost the typed text or its fault")
	}
	if p.typed("f", "x^2 + sin(y)"); p.node("f").Fault != nil || p.Scene.F != "x^2 + sin(y)" {
		t.Errorf("not mended: %q", p.Scene.F)
	}
}

func TestARefusedStartGivesWayToADrag(t *testing.T) {
	p := open(t, "").typed("x0", "1, two")
	if p.node("x0").Fault == nil {
		t.Fatal("the start was accepted")
	}
	if field := p.drag(p.at(5, 5), p.at(3, 1)).node("x0"); field.Fault != nil || field.Text != "3, 1" {
		t.Errorf("the field has %q and the fault %v", field.Text, field.Fault)
	}
}

func TestBadLinkIsMendedInPlace(t *testing.T) {
	p := open(t, "f=x^2+y^^2&x0=1,2&run=armijo")
	if field := p.node("f"); field.Text != "x^2+y^^2" || field.Fault == nil {
		t.Fatalf("field %+v", field)
	}
	if p.typed("f", "x^2+y^2"); !slices.Equal(p.Scene.X0, []float64{1, 2}) || !slices.Equal(p.Scene.Runs, []string{"armijo"}) {
		t.Errorf("the rest of the link was lost: %+v", p.Scene)
	}
	if p = open(t, "f=sinn(x)&show=plot"); len(p.InSight()) > 0 {
		t.Errorf("a bare figure with a fault shows %v", p.InSight())
	}
	for link, want := range map[string]string{"f=sinn(x)&show=plot": "sinn", "colour=red": `"colour"`, "run=wolf": "wolfe", "iters=-1": "negative"} {
		if message, _ := open(t, link).Banner(); !strings.Contains(message, want) {
			t.Errorf("%s: %q", link, message)
		}
	}
}

func TestTypingRemembersCoordinatesAndSliders(t *testing.T) {
	p := open(t, "f=x^2+a y^2&x0=1,2&params=a:3")
	if p.typed("f", "x^2"); len(p.Scene.X0) != 1 || len(p.Scene.Params) != 0 {
		t.Fatalf("scene %+v", p.Scene)
	}
	if p.typed("f", "x^2+a y^2+z^2"); !slices.Equal(p.Scene.X0, []float64{1, 2, 2}) || p.Scene.Params["a"] != 3 {
		t.Errorf("scene %+v", p.Scene)
	}
}

func TestQuickTypingIsRoughUntilItPauses(t *testing.T) {
	p := open(t, "")
	for _, text := range []string{"(x-4)^2+y^2", "(x-40)^2+y^2"} {
		p.Change("f", text, session.Typed)
	}
	if p.step(); !p.Rough() || p.node("f").Text != "(x-40)^2+y^2" {
		t.Errorf("rough %v, text %q", p.Rough(), p.node("f").Text)
	}
	if p.settle().says("to (40, 0)"); !p.Status.View.Contains(40, 0) {
		t.Errorf("the view %v has not followed the runs", p.Status.View)
	}
}

func TestDragIsOneUndo(t *testing.T) {
	p := open(t, "")
	first, view := p.Scene, p.Status.View
	p.drag(p.at(5, 5), p.at(7, 1))
	if math.Hypot(p.Scene.X0[0]-7, p.Scene.X0[1]-1) > 0.05 || math.Abs(p.Status.View.XMin-view.XMin) > 0.05 {
		t.Fatalf("start %v, view %v from %v", p.Scene.X0, p.Status.View, view)
	}
	dragged := p.Scene
	if p.Undo(); !p.settle().Scene.Equal(first) || p.CanUndo() {
		t.Errorf("after undo: %+v", p.Scene)
	}
	if p.Redo(); !p.settle().Scene.Equal(dragged) || p.CanRedo() {
		t.Errorf("after redo: %+v", p.Scene)
	}
}

func TestTheGroundStaysUnderTheHand(t *testing.T) {
	p := open(t, "")
	from := p.at(-2, -3)
	to := from.Plus(1, draw.Point{X: 90, Y: -40})
	if p.drag(from, to); !p.at(-2, -3).Near(to, 0.5) {
		t.Errorf("pan: %v is not at %v", p.at(-2, -3), to)
	}
	fingers := []session.Pointer{{ID: 1, Figure: engine.PlotKey, At: p.at(-1, 1), Touch: true}, {ID: 2, Figure: engine.PlotKey, At: p.at(1, 1), Touch: true}}
	p.Press(fingers[0])
	p.Press(fingers[1])
	fingers[1].At.X += 100
	p.Move(fingers[1])
	if p.settle(); !p.at(-1, 1).Near(fingers[0].At, 0.5) || !p.at(1, 1).Near(fingers[1].At, 0.5) {
		t.Errorf("pinch: %v, %v are not under %v", p.at(-1, 1), p.at(1, 1), fingers)
	}
}

func TestScrollingPastThePlotLeavesItAlone(t *testing.T) {
	p := open(t, "")
	finger := session.Pointer{Figure: engine.PlotKey, At: p.at(-2, -3), Touch: true}
	p.Press(finger)
	finger.At.Y -= 25
	p.Move(finger)
	if p.Release(finger, true); p.settle().CanUndo() {
		t.Errorf("the scene changed to %+v", p.Scene)
	}
}

func TestZoomReachesATenBillionth(t *testing.T) {
	p := open(t, "f=(1-x)^2+100(y-x^2)^2&x0=-1.2,1&run=bfgs&view=0,2,0,2")
	for range 45 {
		p.Zoom(new(p.at(1, 1)), 0.5)
		p.step()
	}
	if w, _ := p.settle().Status.View.Size(); w > 1e-10 || w < 1e-13 || !p.Status.View.Contains(1, 1) || p.Status.Note != "" {
		t.Errorf("view %v, note %q", p.Status.View, p.Status.Note)
	}
}

func TestKeysMoveTheStartAlongOneAxis(t *testing.T) {
	p := open(t, "x0=5,4.123456")
	p.Nudge(draw.Point{X: 8}, false)
	p.Nudge(draw.Point{X: 8}, false)
	if x := p.settle().Scene.X0; x[0] < 5.3 || x[0] > 5.7 || x[1] != 4.123456 {
		t.Errorf("start %v", x)
	}
}

func TestClickSelectsAnIterate(t *testing.T) {
	p := open(t, "")
	at := mouse(p.at(3.75, -3.75)) // The first step of wolfe-bisection is ¼.
	p.Press(at)
	p.Release(at, false)
	if want := (panel.Iterate{Run: 1, Step: 1}); p.settle().Focus.Iterate != want || p.CanUndo() {
		t.Errorf("focus %+v", p.Focus)
	}
}

func TestLocks(t *testing.T) {
	p := open(t, "lock=all")
	before := p.Scene
	p.drag(p.at(5, 5), p.at(1, 1)).typed("f", "x").typed("x0", "1,1")
	if p.Zoom(nil, 0.5); !p.settle().Scene.Equal(before) {
		t.Errorf("a locked scene changed to %+v", p.Scene)
	}
}

func TestRunCards(t *testing.T) {
	p := open(t, "").choose("runs.add", "fixed").typed("runs[2].alpha", "0.3")
	p.says("diverged: α = 0.3 is above 2/L = 0.286")
	if marks := p.node("runs[2].alpha").Range.Marks; len(marks) != 2 || math.Abs(marks[0].Value-0.25) > 1e-12 || math.Abs(marks[1].Value-2.0/7) > 1e-12 {
		t.Errorf("marks %v", marks)
	}
	p.choose("runs[0].rule", "bfgs").choose("runs[0].step", "armijo").typed("runs[0].step.c1", "0,1").choose("runs[1].remove", "")
	if want := []string{"bfgs(step=armijo(c1=0.1))", "fixed(alpha=0.3)"}; !slices.Equal(p.Scene.Runs, want) {
		t.Errorf("runs %q", p.Scene.Runs)
	}
	if p.typed("runs[0].step.c1", "2"); p.node("runs[0].step.c1").Fault == nil {
		t.Error("c1 = 2 was accepted")
	}
}

func TestOwnRule(t *testing.T) {
	p := open(t, "run=momentum").choose("ui.run0", "on").choose("runs[0].copy", "")
	built, own, _ := strings.Cut(strings.TrimPrefix(p.Status.Outcomes, "momentum: "), " my-momentum: ")
	if built != own {
		t.Errorf("the copy differs: %s", p.Status.Outcomes)
	}
	if p.typed("runs[1].beta", "0.5"); !strings.Contains(p.Scene.Rules["my-momentum"], "beta = 0.5") {
		t.Errorf("the slider did not rewrite the text: %q", p.Scene.Rules)
	}
	if _, blamed, _ := p.typed("rules.my-momentum", "x = x - 0.1 nrom(g) g").node("rules.my-momentum").Underline(); blamed != "nrom" {
		t.Errorf("underlined %q", blamed)
	}
}

func TestAFieldKeepsItsPlace(t *testing.T) {
	p := open(t, "run=armijo").choose("ui.run0", "on")
	place := func() int {
		return slices.IndexFunc(p.node("ui.run0").Children, func(n *session.Node) bool { return n.Key == "runs[0]" })
	}
	first := place()
	for _, rule := range []string{"exact", "adam", "armijo"} {
		if p.typed("runs[0]", rule); place() != first {
			t.Errorf("%s moved the field from %d to %d", rule, first, place())
		}
	}
}

func TestANewRunsCardKeepsItsPlace(t *testing.T) {
	p := open(t, "").choose("runs.add", "fixed")
	var path func(n *session.Node) []int
	path = func(n *session.Node) []int {
		for i, child := range n.Children {
			if child.Key == "runs[2].alpha" {
				return []int{i}
			} else if rest := path(child); rest != nil {
				return append([]int{i}, rest...)
			}
		}
		return nil
	}
	first := path(p.Panel("runs"))
	if now := path(p.typed("runs[2].alpha", "0.01").Panel("runs")); first == nil || !slices.Equal(now, first) {
		t.Errorf("using the slider moved it from %v to %v", first, now)
	}
}

func TestLoad(t *testing.T) {
	p := open(t, "")
	var results []error
	for _, link := range []string{"f=x^4+y^4", "run=nonsense", "f=x^2+y^2&run=exact"} {
		sc, _ := scene.ParseLink(link)
		p.Load(sc, func(err error) { results = append(results, err) })
	}
	p.settle().says("converged in 1 step")
	refused := slices.DeleteFunc(slices.Clone(results), func(err error) bool { return err == nil })
	if message, _ := p.Banner(); len(results) != 3 || len(refused) != 1 || !strings.Contains(refused[0].Error(), "nonsense") || message != "" {
		t.Errorf("results %v, banner %q", results, message)
	}
}

func TestStopAndGoOn(t *testing.T) {
	p := open(t, "")
	sc, _ := scene.ParseLink("f=x^2+y^2&run=fixed(alpha=1e-7)&iters=1000000&show=plot")
	p.Load(sc, func(error) {})
	p.step()
	p.Change(engine.Stop, "on", session.Chosen)
	if p.settle(); !p.Status.Stopped || p.Status.Progress >= 1 {
		t.Fatalf("status %+v", p.Status)
	}
	steps := p.Status.Steps
	p.Change(engine.Stop, "", session.Chosen)
	if p.step(); p.Status.Stopped || p.Status.Steps <= steps {
		t.Errorf("status %+v", p.Status)
	}
}

func TestPlayerEndsWithinAQuarterOfAMinute(t *testing.T) {
	for _, steps := range []int{3, 93, 1_000_000} {
		s := session.New()
		s.Status.Steps = steps
		s.Play(true)
		var seen []int
		for s.Playing() {
			s.Tick(time.Second / 60)
			seen = append(seen, s.Focus.Step)
		}
		if distinct := slices.Compact(slices.Clone(seen)); len(seen) > 15*60 || s.Focus.Step != steps || !slices.Equal(distinct[:4], []int{0, 1, 2, 3}) {
			t.Errorf("%d steps took %d frames, from %v", steps, len(seen), distinct[:4])
		}
	}
}

func TestLongTableReachesEveryRow(t *testing.T) {
	const window = 240
	for _, total := range []int{5, 24, 5000, 1_000_001} {
		for _, row := range []int{0, total / 3, total - 1} {
			top, _ := session.ScrollTo(row, total, 0, window, 1)
			top = max(0, min(top, session.TableHeight(total, 1)-window))
			if first := session.FirstRow(total, top, window, 1); row < first || row >= first+window/session.RowHeight-1 {
				t.Errorf("row %d of %d is not in sight from row %d", row, total, first)
			}
		}
	}
}

func TestScrollingATableRemakesItAloneUntilItRests(t *testing.T) {
	p := open(t, "show=plot,table,runs&run=fixed(alpha=0.001)")
	p.Change("ui.iterates", "500", session.Dragged)
	r := p.Request()
	if p.answer(r); !r.KeepPlot || !slices.Equal(r.Panels, []string{"table"}) || p.node("ui.iterates").First < 490 || !p.Rough() {
		t.Errorf("the request was %+v, and the table begins at row %d", r, p.node("ui.iterates").First)
	}
}

func TestOpeningADrawerLeavesAFinishedPlotAlone(t *testing.T) {
	p := open(t, "")
	p.Drawer = "summary"
	p.Reveal()
	r := p.Request()
	if p.answer(r); !r.KeepPlot || len(p.Panel("summary").Children) == 0 {
		t.Errorf("the request was %+v", r)
	}
	p.Reveal()
	if p.Change("f", "x^4", session.Typed); p.Request().KeepPlot {
		t.Error("an edit in the same frame is not drawn")
	}
}
