package field

import (
	"math"
	"slices"
	"testing"

	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/kernel/kerneltest"
)

func surface(t testing.TB, host kernel.Host, src string) Surface {
	t.Helper()
	f, err := expr.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	return Compile(host, f, 2).On([]float64{2}, nil, nil, nil)
}

func trace(t testing.TB, src string, view Rect, n int) (*Grid, *Relief) {
	t.Helper()
	g := &Grid{}
	g.Reset(surface(t, nil, src), view, n, n)
	for !g.Fill(10_000) {
	}
	return g, new(Tracer).Trace(g, g.Levels())
}

var square = Rect{-2, 2, -2, 2}

func TestRowsAgreeWithPoints(t *testing.T) {
	for name, host := range kerneltest.Hosts(t) {
		for _, src := range []string{"sin(ax) cos(y) + x^2", "x^3", "a y", "7", "log(e^x + e^y)"} {
			s := surface(t, host, src)
			xs := []float64{-1, 0.5, 800}
			byRow, byPoint := make([]float64, 3), make([]float64, 3)
			s.Rows(xs)(0.3, byRow)
			s.Points(xs, []float64{0.3, 0.3, 0.3}, byPoint)
			if !slices.Equal(byRow, byPoint) {
				t.Errorf("%s, %s: %v by row, %v by point", name, src, byRow, byPoint)
			}
		}
	}
}

func TestSliceOfThreeVariables(t *testing.T) {
	f, _ := expr.Parse("x + 10y + 100z^2")
	out := make([]float64, 1)
	Compile(nil, f, 3).On(nil, []float64{0, 5, 0}, []float64{0, 0, 1}, []float64{1, 0, 0}).Rows([]float64{2})(3, out)
	if out[0] != 453 {
		t.Errorf("got %v", out)
	}
}

func TestLinesLieOnTheirLevels(t *testing.T) {
	for _, src := range []string{"x^2 + 7y^2", "sin(3x) cos(2y)", "xy", "y", "|x| + |y|", "1/x + y", "tan(2x) + y",
		"sqrt(1 - x^2 - y^2)", "log(x^2 + y^2)", "1/(x^2 + y^2)", "atan2(y, x)", "(1-x)^2 + 100(y-x^2)^2"} {
		g, r := trace(t, src, square, 201)
		if len(r.Levels) != LevelCount || len(r.Lines) < LevelCount {
			t.Errorf("%s: %d levels and %d lines", src, len(r.Levels), len(r.Lines))
		}
		for _, line := range r.Lines {
			for _, p := range line.Points {
				// The level must be taken within a cell of the point, and without a leap.
				const n = 33
				xs, ys, z := make([]float64, 2*n), make([]float64, 2*n), make([]float64, 2*n)
				for k := range n {
					d := 2*float64(k)/(n-1) - 1
					xs[k], ys[k], xs[n+k], ys[n+k] = g.X(p.X+d), g.Y(p.Y), g.X(p.X), g.Y(p.Y+d)
				}
				g.surface.Points(xs, ys, z)
				level := r.Levels[line.Level]
				gap := (r.Levels[LevelCount-1] - r.Levels[0]) / 5
				if !slices.ContainsFunc(z, func(v float64) bool { return math.Abs(v-level) < gap }) {
					t.Fatalf("%s: the level %v is drawn at (%v, %v), where f is %v", src, level, g.X(p.X), g.Y(p.Y), z[n/2])
				}
			}
		}
	}
}

func TestCirclesAreClosedAndRound(t *testing.T) {
	g, r := trace(t, "x^2 + y^2", square, 256)
	for _, line := range r.Lines {
		radius := math.Sqrt(r.Levels[line.Level])
		if radius < 1.99 && line.Points[0] != line.Points[len(line.Points)-1] {
			t.Errorf("the circle of radius %v is open", radius)
		}
		for i, p := range line.Points[1:] {
			q := line.Points[i]
			if off := math.Hypot(g.X((p.X+q.X)/2), g.Y((p.Y+q.Y)/2)) - radius; math.Abs(off) > 0.15*4/255 {
				t.Fatalf("the circle of radius %v is off by %v", radius, off)
			}
		}
	}
}

func TestLevelsFindTheFloor(t *testing.T) {
	if _, r := trace(t, "(1-x)^2 + 100(y-x^2)^2", square, 256); r.Levels[0] > 0.3 || r.Levels[3] > 5 {
		t.Errorf("levels %v", r.Levels)
	}
	if _, r := trace(t, "x^2 + y^2", Around(0, 0, 1e-10, 1e-10), 256); len(r.Levels) != LevelCount {
		t.Errorf("levels %v", r.Levels)
	}
}

func TestSpecialSurfaces(t *testing.T) {
	if _, r := trace(t, "sin^2 x + cos^2 x", square, 64); r.Levels != nil || math.Abs(r.Value-1) > 1e-15 {
		t.Errorf("a constant has levels %v and value %v", r.Levels, r.Value)
	}
	if _, r := trace(t, "log(-1 - x^2)", square, 64); r.Gaps != 64*64 || !math.IsNaN(r.Value) {
		t.Errorf("%d gaps", r.Gaps)
	}
	if _, r := trace(t, "sqrt(x)", square, 64); r.Gaps != 32*64 {
		t.Errorf("%d gaps", r.Gaps)
	}
	if _, r := trace(t, "sin(1e5 x y)", square, 256); !r.Rough || r.Lines != nil {
		t.Error("noise is drawn as lines")
	}
	if _, r := trace(t, "max(0, 0.0004 - (x-0.31)^2 - (y-0.77)^2)", square, 512); len(r.Lines) == 0 {
		t.Error("a narrow bump is taken for a constant")
	}
}

func TestCurveBreaksAtPoles(t *testing.T) {
	breaks := func(src string) (n int) {
		for _, p := range Curve(surface(t, nil, src), square, 400) {
			if math.IsNaN(p.Y) {
				n++
			}
		}
		return n
	}
	for src, want := range map[string]int{"tan(x)": 2, "1/x": 1, "sign(x)": 1, "x^9": 0, "tanh(50x)": 0} {
		if got := breaks(src); got != want {
			t.Errorf("%s has %d breaks, want %d", src, got, want)
		}
	}
}

// dear is a steep surface that must not be asked for single points.
type dear struct{ t *testing.T }

func (dear) Cost() int                  { return 1 }
func (dear) PointCost() int             { return 1e7 }
func (d dear) Points(_, _, _ []float64) { d.t.Fatal("a dear surface was sampled point by point") }

func (dear) Rows(xs []float64) func(float64, []float64) {
	return func(y float64, out []float64) {
		for i, x := range xs {
			out[i] = x*x + y*y
		}
	}
}

func TestADearSurfaceIsTracedFromItsGridAlone(t *testing.T) {
	var g Grid
	g.Reset(dear{t}, Rect{-1, 1, -1, 1}, 8, 8)
	g.Fill(1 << 20)
	if lines := new(Tracer).Trace(&g, g.Levels()).Lines; len(lines) == 0 {
		t.Error("there are no lines")
	}
}
