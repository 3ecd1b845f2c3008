package inspector_test

import (
	"fmt"
	"strings"
	"testing"

	"thalweg/core/engine"
	"thalweg/core/internal/drive"
	"thalweg/core/panel"
)

const phi = "ui.phi"

func open(t *testing.T, link string, folds ...string) *drive.Page {
	t.Helper()
	p := drive.Open(t, link, "inspector")
	for _, fold := range folds {
		p.Set("ui.inspector."+fold, "on")
	}
	return p
}

func TestTheFirstStepOfTheDefaultScene(t *testing.T) {
	p := open(t, "")
	for _, run := range []string{"0,0", "1,0"} {
		p.Use(engine.Select, run).Says("Step 1", "0.0145 to 0.2907", "Exact step: 0.1453").Shows(phi, "0.0145\n", "0.2907\n", "exact 0.1453\n", "Armijo's line")
	}
	p.Says("1 | 0 to 1 | 0.5 | too long\n2 | 0 to 0.5 | 0.25 | accepted").Shows(phi, "\n1\n", "\n2\n")
	if want := "wolfe-bisection, step 1: α = 0.25 takes f from 100 to 56.25."; p.Spoken != want {
		t.Errorf("it is spoken as %q, want %q", p.Spoken, want)
	}
	panel.Walk(p.Panels["inspector"], func(b *panel.Block) {
		if b.Open || b.Kind == panel.Slider {
			t.Errorf("%s is open on the first screen", b.Key)
		}
	})
}

func TestTryingAnotherStep(t *testing.T) {
	p := open(t, "run=wolfe-bisection", "try")
	p.Use(phi, "0.4,7").Says("α = 0.4 would lead to (3, −9), where f = 288.", "fails Armijo's condition")
	p.Use("ui.inspector.alpha", "1/100").Says("α = 0.01 would lead", "fails the curvature condition", "φ′(α)=−1164&lt;c2φ′(0)=−1125")
	if marks := fmt.Sprintf("%.4v", p.Block("ui.inspector.alpha").Range.Marks); marks != "[{0.25 2/(L} {0.2857 2/L}]" {
		t.Errorf("the slider's marks are %s", marks)
	}
	if p.Try("ui.inspector.alpha", "-1") == nil {
		t.Error("a negative step is accepted")
	}
	if p.Use(engine.SetStep, "1"); strings.Contains(p.Text(), "would lead") {
		t.Error("the tried step is shown on another line")
	}
}

func TestTheBandFollowsItsConstants(t *testing.T) {
	p := open(t, "run=exact&run=cg(step=wolfe)", "try")
	p.Use("ui.inspector.c2", "0.5").Use("ui.inspector.c1", "0,25").Says("0.0727 to 0.218")
	if p.Try("ui.inspector.c1", "0.7") == nil {
		t.Error("c₁ is accepted above c₂")
	}
	p.Use(engine.Select, "1,0").Use("inspector.c2", "0.5").Says("Acceptable steps: 0.0727 to 0.2907")
	if got := strings.Join(p.Scene.Runs, " "); got != "exact cg(step=wolfe(c2=0.5))" {
		t.Errorf("the runs are %s", got)
	}
	if !open(t, "run=wolfe&lock=settings", "try").Block("inspector.c1").Locked {
		t.Error("a locked setting can be changed")
	}
}

// Along −g from (5, 5), m(α) = α‖Hg‖/‖g‖ = 6.931α.
func TestGuaranteeAndCurvature(t *testing.T) {
	open(t, "run=fixed(alpha=0.1)", "guarantee", "curvature").
		Says("cos θ | 1\n", "m(α) | 0.6931", "Guaranteed decrease | 38.36", "True decrease | 82\n", "Eigenvalues | (1, 7)", "κ = L/μ | 7\n").
		Shows(phi, "guarantee").Shows(engine.PlotKey, "\nμ\n")
}

func TestOtherKindsOfStep(t *testing.T) {
	open(t, "f=-x^2/2-7y^2/2&goal=max&run=wolfe-bisection").Says("0.0145 to 0.2907", "where f = −56.25")
	open(t, "f=x-log(x)&x0=2&run=armijo(alpha0=8)").Says("8 | undefined").Shows(phi, "undefined")
	open(t, "f=100(y-x^2)^2+(1-x)^2&x0=-1.2,1&run=armijo").Says("0 to 0.001703; 0.01124 to 0.0131", "⋮", "11 | ")
	open(t, "f=x^2&x0=1&run=momentum&iters=9").Use(engine.SetStep, "9").Says("Iterate 9, the last")
	open(t, "f=x^2&x0=1&run=momentum(alpha=0.4)").Use(engine.SetStep, "2").Says("does not lead downhill")
	open(t, "f=abs(x)+y^2&x0=0.3,0&run=exact").Says("| width ")
	open(t, "A=poisson2d(30)&run=exact").Says("Exact step")
}

func TestAwkwardScenes(t *testing.T) {
	for _, link := range drive.Awkward {
		p := open(t, link+"&layers=ellipse", "try", "formula", "guarantee", "curvature")
		for run := range p.Scene.Runs {
			for _, step := range []int{0, 1, 7, 1000} {
				p.Use(engine.Select, fmt.Sprint(run, ",", step))
				if _, drawn := p.Pictures[phi]; drawn {
					p.Use(phi, "0.001,0")
				}
				if text := p.Text(); len(text) < 40 || strings.Contains(text, "%!") {
					t.Errorf("%s, run %d, step %d says %q", link, run, step, text)
				}
			}
		}
	}
}
