package session_test

import (
	"bytes"
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"thalweg/core/engine"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/session"
)

var (
	edits = flag.Int("edits", 60, "the number of random edits in each session of TestRandomUse")
	seeds = flag.Int("seeds", 4, "the number of such sessions")
)

var awkward = []string{
	"", "0", "-1", "1e-300", "1e300", "0.5", "2", "1,2", "1e200,-1e200", "0,0", "nan", "<b>&", "x", "3", "x^2+y^2", "1/(x y)", "ln(x)+y", "sqrt(-1-x^2-y^2)",
	"tan(x)", "exp(x y z)", "a x^2 + b y^4", "x1+x5", "|x|+floor(y)", "x^y", "-x^2", "bb", "newton(step=fixed(alpha=1))", "x = x - g", "x = x/0",
}

// act does one thing that a user could, and says what.
func (p *page) act(random *rand.Rand) string {
	somewhere := func() draw.Point { return draw.Point{X: 460 * random.Float64(), Y: 430 * random.Float64()} }
	switch n := random.IntN(27); n {
	case 0:
		p.Undo()
	case 1:
		p.Redo()
	case 2:
		p.drag(somewhere(), somewhere())
	case 3:
		if handle := p.Pictures[engine.PlotKey].Handle; handle != nil {
			p.drag(*handle, somewhere())
		}
	case 4:
		p.Zoom(new(somewhere()), []float64{1e-6, 0.3, 3, 1e6}[random.IntN(4)])
	case 5:
		p.GoTo(random.IntN(p.Status.Steps+2), session.Dragged)
	case 6:
		p.Drawer = append(p.Drawers(), "")[random.IntN(len(p.Drawers())+1)]
	case 7:
		p.Dialog = []string{"", "", "", "share", "lessons", "language"}[random.IntN(6)]
	case 8:
		p.Change(engine.Surface, panel.On(random.IntN(3) == 0 && !p.Status.Hidden), session.Chosen)
	case 9:
		p.replaceEngine()
	case 11, 12, 13:
		return "after a move, " + p.swapEngines().act(random)
	case 10:
		at := mouse(somewhere())
		p.Move(at)
		p.Press(at)
		p.Release(at, false)
	default:
		return p.useControl(random, somewhere())
	}
	return "a gesture"
}

func (p *page) useControl(random *rand.Rand, somewhere draw.Point) string {
	var controls []*session.Node
	p.walk(func(n *session.Node) {
		if n.Key != "" && n.Key != "iters" && n.Kind != panel.Table && (n.Kind != panel.Figure || n.Drags) {
			controls = append(controls, n)
		}
	})
	if len(controls) == 0 {
		return "nothing"
	}
	n := controls[random.IntN(len(controls))]
	text, manner := n.Text, session.Chosen
	switch {
	case n.Kind == panel.Figure:
		at := session.Pointer{Figure: n.Key, At: somewhere}
		p.Press(at)
		p.Release(at, false)
		return "a press on " + n.Key
	case n.Kind == panel.Fold:
		text = panel.On(!n.Open)
	case n.Kind == panel.Toggle:
		text = panel.On(n.Text == "")
	case len(n.Options) > 0:
		text = n.Options[random.IntN(len(n.Options))].Value
	case n.Kind == panel.Slider && random.IntN(3) > 0:
		text, manner = numeral.Exact(n.Range.At(random.Float64())), session.Dragged
	case n.Kind != panel.Button:
		text, manner = awkward[random.IntN(len(awkward))], session.Typed
	}
	p.Change(n.Key, text, manner)
	return fmt.Sprintf("%s = %.60q", n.Key, text)
}

// After any use, the page's own link must open on the same numbers and the same picture.
func TestRandomUse(t *testing.T) {
	for seed := range uint64(*seeds) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, p := rand.New(rand.NewPCG(seed, 1)), open(t, "iters=200")
			for i := range *edits {
				before, _ := p.Scene.Link()
				did := p.act(random)
				finished := false
				defer func() {
					if !finished {
						t.Logf("edit %d was %s, on #%.1500s", i, did, before)
					}
				}()
				for range 6 { // Maps and long runs are left unfinished, as they are under a quick hand.
					if p.step(); !p.Pending() && !p.Rough() && p.Status.Done {
						break
					}
				}
				p.checkKeys()
				if i%10 == 9 && p.Status.Done {
					p.checkLink()
				}
				finished = true
			}
		})
	}
}

func (p *page) checkKeys() {
	seen := map[string]bool{}
	p.walk(func(n *session.Node) {
		if n.Key != "" && seen[n.Key] {
			p.t.Fatalf("two blocks have the key %q", n.Key)
		}
		seen[n.Key] = true
		for _, span := range n.Line {
			if strings.Contains(span.Text, "%!") || strings.Contains(span.Text+span.MathML, "NaN") || strings.Contains(span.MathML, "<b>") {
				p.t.Fatalf("a line reads %+v", n.Line)
			}
		}
	})
}

func (p *page) checkLink() {
	link, err := p.Scene.Link()
	if err != nil {
		return
	}
	other := open(p.t, link)
	if !other.Scene.Equal(p.Scene) || other.Status.Outcomes != p.Status.Outcomes {
		p.t.Fatalf("#%s opens on\n%+v\n%s, not\n%+v\n%s", link, other.Scene, other.Status.Outcomes, p.Scene, p.Status.Outcomes)
	}
	// With the same focus, and no slice whose plane depends on the way there, the pictures are the same too.
	other.Focus = p.Focus
	other.replaceEngine()
	if other.settle(); p.Status.Dim <= 2 && p.Scene.Map == "" && !bytes.Equal(other.plot.SVG(), p.plot.SVG()) {
		p.t.Fatalf("#%s opens on another picture: view %v, not %v", link, other.Status.View, p.Status.View)
	}
}
