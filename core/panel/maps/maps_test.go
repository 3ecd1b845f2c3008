package maps_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"thalweg/core/engine"
	"thalweg/core/figure/draw"
	"thalweg/core/internal/drive"
	"thalweg/core/panel/maps"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const chart = "map.figure"

func solve(t *testing.T, sc scene.Scene) study.Result {
	t.Helper()
	results, err := study.Solve(nil, sc)
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

// ground returns the colour of the plot's map at a point.
func ground(t *testing.T, p *drive.Page, x, y float64) draw.Color {
	t.Helper()
	plot := p.Pictures[engine.PlotKey]
	at := plot.Axes.At(x, y)
	for _, item := range plot.Drawing.Items {
		if clip, ok := item.(draw.Clip); ok {
			r := clip.Items[0].(*draw.Raster)
			column, row := (at.X-r.Box.Left)/r.Box.Width()*float64(r.W), (at.Y-r.Box.Top)/r.Box.Height()*float64(r.H)
			return r.Palette[r.Pixels[int(row)*r.W+int(column)]]
		}
	}
	t.Fatal("the plot has no map")
	return 0
}

// A fixed step of 0.2 on the double well is stable at both minima, and is thrown to infinity from beyond |x| = √11.
func TestBasinsOfADoubleWell(t *testing.T) {
	p := drive.Open(t, "f=x^4/4-x^2/2&x0=2&run=fixed(alpha=0.2)&view=-4,4,-1,9&map=basins", "maps").
		Says("= 1 | 41.", "= −1 | 41.", "diverged | 17.").Shows(engine.PlotKey, "minimum A", "minimum B", "maximum", "diverged", "a hue for each optimum")
	if ground(t, p, 3.35, 1) != ground(t, p, -3.9, 1) || ground(t, p, 3.3, 1) == ground(t, p, 3.35, 1) {
		t.Error("the edge of divergence is not at √11")
	}
}

func TestAClickRunsItsCell(t *testing.T) {
	p := drive.Open(t, "f=x^2+2y^2&x0=1,1&run=fixed(alpha=0.25)&tol=0.01&iters=9&map=steps", "maps")
	before, colors := p.Text(), map[string]draw.Color{}
	for i := range 12 {
		x, y := 0.013*math.Pow(1.4, float64(i)), 0.81
		color := ground(t, p, x, y)
		p.Use(engine.MoveStart, fmt.Sprint(x, ",", y))
		start := slices.Clone(p.Scene.X0)
		if math.Abs(start[0]-x) > 0.005 || ground(t, p, start[0], start[1]) != color || !slices.Equal(p.Use(engine.MoveStart, scene.List(start, ",")).Scene.X0, start) {
			t.Fatalf("a click at %v gives the start %v", x, start)
		}
		r := solve(t, p.Scene)
		outcome := fmt.Sprint(r.Status, r.Steps)
		if known, ok := colors[outcome]; ok && known != color {
			t.Errorf("two cells that end as %s differ in colour", outcome)
		}
		colors[outcome] = color
	}
	if len(colors) < 4 || !strings.Contains(before, "converged to (0, 0)") {
		t.Errorf("the clicks met %v, on a map that says\n%s", colors, before)
	}
}

func TestRace(t *testing.T) {
	p := drive.Open(t, "f=x^2&x0=1&run=fixed(alpha=0.25)&run=newton&view=1,2,0,4&map=race", "maps").Says("newton wins | 100%")
	if p.Use("map.by", "evaluations").Use("map.run", "2"); p.Scene.Map != "race(run=2, by=evaluations)" {
		t.Errorf("the scene's map is %s", p.Scene.Map)
	}
	drive.Open(t, "run=exact&map=race(run=3)", "maps").Says("needs two runs")
}

func TestTheCurveOfAFixedStep(t *testing.T) {
	p := drive.Open(t, "run=exact&run=fixed&iters=300", "maps").Use("map", "setting").Shows(chart, "2/L = 0.286", "2/(L + μ) = 0.25", "234 steps", "out of steps")
	if p.Use(chart, "0.2,100"); !strings.HasPrefix(p.Scene.Runs[1], "fixed(alpha=0.2") && !strings.HasPrefix(p.Scene.Runs[1], "fixed(alpha=0.19") {
		t.Errorf("a click at 0.2 gives %v", p.Scene.Runs)
	}
	p.Says("in 88 steps").Use("map.tune", "").Shows(chart, "88 steps")
	if p.Use("map.xmin", "1/4"); p.Pictures[chart].Axes.X.Min != 0.25 || p.Try("map.xmax", "0.1") == nil {
		t.Errorf("the range is %+v", p.Pictures[chart].Axes.X)
	}
	if p = drive.Open(t, "run=fixed&iters=99&map=setting&lock=settings", "maps"); !p.Block("map.tune").Locked || p.Use(chart, "0.2,1").Scene.Runs[0] != "fixed" {
		t.Error("a locked setting can be changed")
	}
}

func TestTwoSettings(t *testing.T) {
	drive.Open(t, "run=momentum&tol=0.1&iters=12&map=settings", "maps").Shows(chart, "α = 2(1 + β)/L", "steps")
	p := drive.Open(t, "run=wolfe&tol=1&iters=5&map=settings(x=c2,y=c1)", "maps").Shows(chart, "not allowed")
	if p.Try(chart, "0.1,0.8") == nil || !strings.Contains(p.Use(chart, "0.5,0.01").Scene.Runs[0], "c2=0.5") {
		t.Errorf("the clicks give %v", p.Scene.Runs)
	}
	drive.Open(t, "run=fixed&map=settings", "maps").Says("fewer than two")
}

func TestTuneNeedsNoMap(t *testing.T) {
	p := drive.Open(t, "run=momentum&iters=200", "maps").Use("map.tune", "")
	if r := solve(t, p.Scene); r.Status != "converged" || r.Steps > 36 {
		t.Errorf("%s ends as %s in %d steps", r.Rule, r.Status, r.Steps)
	}
}

// The period doubles at α = 1, and every run is lost beyond 1.5.
func TestOrbitFramesTheDoubling(t *testing.T) {
	p := drive.Open(t, "f=x^3/3-x&x0=0.5&run=fixed&iters=200&map=orbit", "maps").Shows(chart, "2/L = 1")
	if x := p.Pictures[chart].Axes.X; x.Min > 0.9 || x.Max < 1.5 || x.Max > 1.9 {
		t.Errorf("the range of α is %+v", x)
	}
}

func TestCriticalPoints(t *testing.T) {
	p := drive.Open(t, "f=(x^2+y-11)^2+(x+y^2-7)^2&x0=4.5,-4.5&view=-5,5,-5,5&run=fixed&iters=0&layers=critical")
	for name, want := range map[string]int{"minimum": 4, "saddle": 4, "maximum": 1} {
		if got := strings.Count(p.Labels(engine.PlotKey), name); got != want {
			t.Errorf("%d points are marked %s, want %d", got, name, want)
		}
	}
}

func TestCheckNamesTheFault(t *testing.T) {
	for text, want := range map[string]string{
		"basin": "basins, steps", "steps(x=alpha)": "settings are run", "race(against=0)": "from 1 to 12", "race(by=time)": "steps, evaluations",
		"setting(xmin=2, xmax=1)": "below its end", "orbit(xmin=low)": "not a number", "setting(xmax=1e200)": "within", "steps(": "column",
	} {
		if err := maps.Check(scene.Scene{Map: text}); err == nil || !strings.HasPrefix(err.Error(), "map: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestAwkwardScenes(t *testing.T) {
	for _, link := range drive.Awkward {
		for _, kind := range []string{"", "setting", "orbit(xmin=-1)"} {
			p := drive.Open(t, link+"&layers=critical&map="+kind, "maps")
			if picture := p.Pictures[chart]; picture != nil && !(picture.Axes.X.Min < picture.Axes.X.Max && picture.Axes.Y.Min < picture.Axes.Y.Max) {
				t.Errorf("%s: the map %s has the axes %+v", link, kind, picture.Axes)
			}
		}
	}
}
