package figure_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/lesson"
	"thalweg/core/scene"
	"thalweg/core/study"
)

var (
	desk  = figure.Frame{Width: 730, Height: 770}
	phone = figure.Frame{Width: 386, Height: 390, Dark: true}
)

func plot(t *testing.T, sc scene.Scene, f figure.Frame) *figure.Plot {
	t.Helper()
	st, later := study.New(nil), time.Now().Add(time.Minute)
	if err := st.Set(sc); err != nil {
		t.Fatal(err)
	}
	st.Advance(later)
	st.Look(study.Viewport{Aspect: figure.Aspect(f), Hurry: true}, later)
	return &figure.Plot{Study: st}
}

func linked(t *testing.T, link string) scene.Scene {
	t.Helper()
	sc, err := scene.ParseLink(link)
	if err != nil {
		t.Fatal(err)
	}
	return sc
}

func collect[T draw.Item](items []draw.Item) (found []T) {
	for _, item := range items {
		switch item := item.(type) {
		case draw.Clip:
			found = append(found, collect[T](item.Items)...)
		case *draw.Layer:
			found = append(found, collect[T](item.Items)...)
		case T:
			found = append(found, item)
		}
	}
	return found
}

func TestEveryExampleIsLegible(t *testing.T) {
	for _, example := range lesson.Examples() {
		for _, frame := range []figure.Frame{desk, phone} {
			p := plot(t, example.Scene, frame)
			picture := p.Draw(frame)
			texts := collect[draw.Text](picture.Drawing.Items)
			for i, a := range texts {
				if j := slices.IndexFunc(texts[:i], func(b draw.Text) bool { return a.Box().Meets(b.Box()) }); j >= 0 {
					t.Errorf("%s at %v: %q covers %q", example.Name, frame.Width, a.String, texts[j].String)
				}
			}
			for _, name := range p.Study.Labels() {
				if !slices.ContainsFunc(texts, func(text draw.Text) bool { return text.String == name }) {
					t.Errorf("%s at %v: the run %q is not named", example.Name, frame.Width, name)
				}
			}
			if picture.Handle == nil {
				t.Errorf("%s at %v: the start is out of view", example.Name, frame.Width)
			}
			if origin, unit := picture.Axes.At(0, 0), picture.Axes.At(1, 1); p.Study.Dim() > 1 && math.Abs((unit.X-origin.X)/(origin.Y-unit.Y)-1) > 1e-9 {
				t.Errorf("%s at %v: the axes are not to one scale", example.Name, frame.Width)
			}
		}
	}
}

func corners(path draw.Path) (points []draw.Point) {
	numbers := strings.FieldsFunc(string(path), func(r rune) bool { return strings.ContainsRune("MLZ ", r) })
	for pair := range slices.Chunk(numbers, 2) {
		x, _ := strconv.ParseFloat(pair[0], 64)
		y, _ := strconv.ParseFloat(pair[1], 64)
		points = append(points, draw.Point{X: x, Y: y})
	}
	return points
}

func TestTheArrowIsTheSteepestWay(t *testing.T) {
	// At (3, 1) the gradient of x²/2 + 7y²/2 is (3, 7), and the screen's y runs downwards.
	for goal, want := range map[string]draw.Point{"min": {X: -3, Y: 7}, "max": {X: 3, Y: -7}} {
		picture := plot(t, linked(t, "x0=3,1&view=-5,5,-5,5&iters=0&goal="+goal), desk).Draw(desk)
		shapes := collect[draw.Shape](picture.Drawing.Items)
		shaft := corners(shapes[slices.IndexFunc(shapes, func(s draw.Shape) bool { return s.Stroke == figure.Light.Ink && s.Width == 1.5 })].Path)
		if !shaft[0].Near(picture.Axes.At(3, 1), 0.02) || !shaft[0].To(shaft[1]).Unit().Near(want.Unit(), 1e-3) {
			t.Errorf("%s: the arrow runs from %v to %v", goal, shaft[0], shaft[1])
		}
	}
}

func TestTheSurfaceAndItsRunsShareACamera(t *testing.T) {
	p := plot(t, linked(t, "f=x^2+y^2&x0=0,0&view=-1,1,-1,1&run=exact"), desk)
	p.Orbit = &figure.FirstOrbit
	picture := p.Draw(desk)
	solid := collect[*draw.Solid](picture.Drawing.Items)[0]
	vertices, m := solid.Mesh.Vertices, solid.Camera
	v := vertices[len(vertices)/draw.VertexSize/2*draw.VertexSize:] // The middle one, which is over the origin.
	x, y := m[0]*v[0]+m[4]*v[1]+m[8]*v[2]+m[12], m[1]*v[0]+m[5]*v[1]+m[9]*v[2]+m[13]
	painted := draw.Point{X: float64(1+x) / 2 * desk.Width, Y: float64(1-y) / 2 * desk.Height}
	rings := collect[draw.Shape](picture.Drawing.Items)
	start := draw.Path{}.Circle(painted, 5)
	if v[2] != 0 || !slices.ContainsFunc(rings, func(s draw.Shape) bool { return string(s.Path) == string(start) }) {
		t.Errorf("the start is not drawn at %v, where the lowest vertex %v is painted", painted, v[:3])
	}
}

func TestRunsCanCarryText(t *testing.T) {
	luminance := func(c draw.Color) (l float64) { // As WCAG 2 defines it.
		for i, weight := range []float64{0.2126, 0.7152, 0.0722} {
			v := float64(c>>(24-8*i)&0xff) / 255
			if v > 0.04045 {
				l += weight * math.Pow((v+0.055)/1.055, 2.4)
			} else {
				l += weight * v / 12.92
			}
		}
		return l + 0.05
	}
	for _, theme := range []*figure.Theme{&figure.Light, &figure.Dark} {
		for i := range 8 {
			a, b := luminance(theme.Run(i)), luminance(theme.Paper)
			if contrast := max(a, b) / min(a, b); contrast < 4.5 {
				t.Errorf("%v on %v has a contrast of %.2f", theme.Run(i), theme.Paper, contrast)
			}
		}
	}
}
