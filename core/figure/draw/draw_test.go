package draw

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		min, max      float64
		log           bool
		labels, title string
	}{
		{-1.3, 6.2, false, "0 2 4 6", "x"},
		{0.1, 0.45, false, "0.1 0.2 0.3 0.4", "x"},
		{-5e-11, 5e-11, false, "−4 −2 0 2 4", "x / 10⁻¹¹"},
		{1 - 5e-11, 1 + 5e-11, false, "−4 −2 0 2 4", "(x − 1) / 10⁻¹¹"},
		{-3e6 - 2.2, -3e6 + 2.2, false, "−2 −1 0 1 2", "x + 3000000"},
		{1e-20, 50, true, "10⁻²⁰ 10⁻¹⁵ 10⁻¹⁰ 10⁻⁵ 1", "x"},
		{0.08, 1.2, true, "0.1 0.2 0.5 1", "x"},
	} {
		ticks, title := Scale{c.min, c.max, 0, 500, c.log}.Ticks(100, "x")
		var labels []string
		for _, tick := range ticks {
			labels = append(labels, tick.Label)
		}
		if got := strings.Join(labels, " "); got != c.labels || title != c.title {
			t.Errorf("%v to %v: %s, titled %s", c.min, c.max, got, title)
		}
	}
}

func TestPenStaysInItsBox(t *testing.T) {
	pen := Pen{Box: Box{0, 0, 100, 100}, Grain: 0.3}
	for _, p := range []Point{{50, 50}, {50.1, 50}, {1e300, 50}, {50, 20}, {math.NaN(), 0}, {-10, 10}, {110, 10}, {110, 90}} {
		pen.To(p)
	}
	want := "M050.00 050.00L100.00 050.00M100.00 020.00L050.00 020.00M000.00 010.00L100.00 010.00"
	if string(pen.Path) != want {
		t.Errorf("got %s", pen.Path)
	}
}

func TestLabelsNeverOverlap(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	labels := Labels{Within: Box{0, 0, 300, 200}}
	for range 100 {
		labels.Beside(Text{String: "wolfe-bisection", Size: 12}, 4, Round(Point{300 * r.Float64(), 200 * r.Float64()}, Point{1, 0})...)
	}
	if len(labels.Items) < 10 {
		t.Fatalf("only %d were placed", len(labels.Items))
	}
	for i, a := range labels.Items {
		for _, b := range labels.Items[:i] {
			if box := a.(Text).Box(); box.Meets(b.(Text).Box()) || !labels.Within.Holds(box) {
				t.Fatalf("%v covers %v", a, b)
			}
		}
	}
}

func TestRasterPixels(t *testing.T) {
	r := Raster{Pixels: []uint8{0, 1, 0, 0, 0, 0, 0, 255, 1}}
	r.Palette[0], r.Palette[1] = 0x01020304, 0x0a0b0c0d
	const a, b = "\x01\x02\x03\x04", "\x0a\x0b\x0c\x0d"
	if got := string(r.RGBA(nil)); got != a+b+a+a+a+a+a+"\x00\x00\x00\x00"+b {
		t.Errorf("got %q", got)
	}
}
