package compare_test

import (
	"strings"
	"testing"

	"thalweg/core/engine"
	"thalweg/core/internal/drive"
)

const value = "ui.chart.value"

func TestChartsOfTheDefaultScene(t *testing.T) {
	p := drive.Open(t, "", "charts").Shows(value, "f − f*", "Steps").Says("multiplied by 0.562 a step")
	for _, key := range []string{value, "ui.chart.gradient"} {
		if picture := p.Pictures[key]; len(picture.Marks) != 24+94 || !picture.Axes.Y.Log {
			t.Errorf("%s has %d marks on the axis %+v", key, len(picture.Marks), picture.Axes.Y)
		}
	}
	// The second run tries two steps at each update and measures one gradient, after a value and a gradient at the start.
	picture := p.Use("ui.charts.against", "evaluations").Use(engine.Hover, "1,1").Shows(value, "Evaluations", "56.2").Pictures[value]
	if mark, _ := picture.Pick(picture.Axes.At(2+3*10, 100*0.00317121), 1, 1); mark.Run != 1 || mark.Step != 10 {
		t.Errorf("the mark at 32 evaluations is %+v", mark)
	}
}

func TestTheQuantityAndTheCostSuitTheProblem(t *testing.T) {
	drive.Open(t, "f=1-x^2-y^4&goal=max&run=bfgs", "charts").Shows(value, "f* − f")
	if p := drive.Open(t, "f=x+y^2&run=fixed", "charts"); p.Pictures[value].Axes.Y.Log || strings.Contains(p.Labels(value), "f*") {
		t.Error("a function with no minimum is drawn against one")
	}
	drive.Open(t, "A=3,1;1,2&b=1,2&run=cg", "charts", "summary").Use("ui.charts.against", "passes").Shows(value, "Products with A").Says("Products with A")
}

func TestSummary(t *testing.T) {
	drive.Open(t, "run=wolfe-bisection&run=fixed(alpha=1)", "summary").Says("wolfe-bisection | converged | 93 | 187 | 94 | ", "fixed α=1 | diverged")
}

func TestAMillionSteps(t *testing.T) {
	p := drive.Open(t, "f=x^2+y^2&x0=1,0&run=fixed(alpha=1e-6)&iters=1000000", "charts", "table")
	table := p.Use("ui.iterates", "500000").Says("\n500,000 | 0.367879 | 0 | 0.135335 | 0.736 | 10⁻⁶ | 500,001\n").Block("ui.iterates")
	if table.Total != 1_000_001 || len(table.Rows) > 50 || len(p.Pictures[value].Marks) > 400 {
		t.Errorf("the table has %d rows of %d, and the chart %d marks", len(table.Rows), table.Total, len(p.Pictures[value].Marks))
	}
	p.Use("ui.iterates", "99999999").Says("\n1,000,000 | 0.135335")
}

func TestAwkwardScenes(t *testing.T) {
	for _, link := range drive.Awkward {
		p := drive.Open(t, link, "charts", "summary", "table").Use("ui.charts.log", "on").Use("ui.charts.against", "evaluations").Use(engine.Hover, "0,0")
		for key, picture := range p.Pictures {
			if y := picture.Axes.Y; !(y.Min < y.Max) || y.Log && y.Min <= 0 {
				t.Errorf("%s: %s has the axis %+v", link, key, y)
			}
		}
	}
}
