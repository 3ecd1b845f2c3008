package recurrence

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"thalweg/core/expr"
	"thalweg/core/internal/reference"
	"thalweg/core/kernel"
	"thalweg/core/kernel/kerneltest"
	"thalweg/core/syntax"
)

// The tests descend ½Σ(i + 1)xᵢ², from xᵢ = 1 + i.
func bowl(at, g []float64) {
	for i, x := range at {
		g[i] = float64(i+1) * x
	}
}

func compile(t *testing.T, host kernel.Host, text string) *Program {
	t.Helper()
	p, err := Compile(host, text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return p
}

func start(p *Program, n int) *Machine {
	m := p.NewMachine(n, bowl)
	for i := range m.X {
		m.X[i] = float64(1 + i)
	}
	for i, s := range p.Settings {
		m.Settings[i] = s.Default
	}
	return m
}

// give fills in the inputs of update k.
func give(m *Machine, k int) {
	bowl(m.X, m.G)
	*m.F, *m.K = 0, float64(k)
	for i, g := range m.G {
		m.P[i] = -g
		*m.F += g * m.X[i] / 2
	}
}

func walk(p *Program, n, updates int, step func(*Machine)) []float64 {
	m := start(p, n)
	for k := 1; k <= updates; k++ {
		give(m, k)
		step(m)
		copy(m.X, m.Next)
	}
	return m.X
}

func plainly(m *Machine) { m.Step() }

// Each is two updates from (1, 2), where g = (1, 4) and f = 4.5, worked by hand.
var worked = map[string][]float64{
	"x = x - 0.25 g": {0.5625, 0.5},
	"alpha = 0.25; beta = 0.5\nv = beta v + g\nx -= alpha v": {0.4375, 0},
	"x = x + p / (4k)":                       {0.65625, 0.75},
	"start s = 2\ns = 2s\nx = x - g / s":     {0.65625, 0.75},
	"start home = x\nx = x + home":           {3, 6},
	"n = n + 1\nx = n x":                     {2, 4},
	"x = x - 0.25 grad(x - 0.25 g)":          {0.66015625, 1.125},
	"x = x sum(g) / dot(x, x) / 2":           {0.5, 1},
	"x = 5 x / norm(x)^2 + if(k == 2, f, 0)": {5.5, 6.5},
	"x = if(x > 1.5, x - 1, 3x)":             {2, 3},
	"g = min(g, 2)\nx = x - g / 2":           {0.25, 0},
}

func TestWorkedUpdates(t *testing.T) {
	for name, host := range kerneltest.Hosts(t) {
		for text, want := range worked {
			if got := walk(compile(t, host, text), 2, 2, plainly); !reference.Close(got, want, 1e-15, 0) {
				t.Errorf("%s: %q leads to %v, want %v", name, text, got, want)
			}
		}
	}
}

// unrolled makes an update from a graph of its own, as a map does.
func unrolled(p *Program, n int) func(*Machine) {
	g, size := expr.NewGraph(), p.StateSize(n)
	numbers := g.Inputs(3*n+size, 2+len(p.Settings))
	u := p.Unroll(g, Operands{
		X: g.Inputs(0, n), G: g.Inputs(n, n), P: g.Inputs(2*n, n), State: g.Inputs(3*n, size), F: numbers[0], K: numbers[1], Settings: numbers[2:],
		Gradient: func(at []expr.Node) (gradient []expr.Node) {
			for i, x := range at {
				gradient = append(gradient, kernel.Opaque(g, g.Mul(g.Const(float64(i+1)), kernel.Opaque(g, x))))
			}
			return gradient
		},
	})
	program := kernel.Compile(nil, g, append(u.X, u.State...), 0)
	return func(m *Machine) {
		out := make([]float64, n+size)
		program.At(slices.Concat(m.X, m.G, m.P, m.State, []float64{*m.F, *m.K}, m.Settings), out)
		copy(m.State, out[copy(m.Next, out):])
	}
}

func alike(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

func TestEveryWayOfRunningAgrees(t *testing.T) {
	texts := []string{"m = 0.9m + 0.1g\nv = 0.99v + 0.01g^2\nr = 0.5r + norm(m)\nalpha = 1/(9 + r)\nx = x - alpha m / (sqrt(v) + 1e-8) / (1 - 0.9^k)"}
	for text := range worked {
		texts = append(texts, text)
	}
	for _, text := range texts {
		for _, n := range []int{1, 3, maxUnrolled + 3} {
			p := compile(t, nil, text)
			want := walk(p, n, 5, plainly)
			for way, step := range map[string]func(*Machine){"traced": func(m *Machine) { m.Trace() }, "unrolled": unrolled(p, n)} {
				if got := walk(p, n, 5, step); !slices.EqualFunc(got, want, alike) {
					t.Errorf("%q %s in %d variables gives %v, and stepped %v", text, way, n, got, want)
				}
			}
		}
	}
}

func TestWhatATextIsMadeOf(t *testing.T) {
	p := compile(t, nil, "alpha = 1/4 # the step\nbeta = 0.5\nv = beta v + g\nr = r + f\nx = x - alpha v")
	if got := p.Settings; len(got) != 2 || got[0].Name != "alpha" || got[0].Default != 0.25 || got[0].Comment != "the step" || got[1].Default != 0.5 {
		t.Errorf("the settings are %+v", got)
	}
	if p.StateSize(3) != 4 || !p.ReadsValue || !p.ReadsGradient || p.ReadsDirection || p.LooksAhead() || !p.HasAlpha() {
		t.Errorf("it has %d numbers of state, and is %+v", p.StateSize(3), p)
	}
	if got := p.SourceWith([]string{"2", "0.75"}); !strings.HasPrefix(got, "alpha = 2 # the step\nbeta = 0.75\nv =") {
		t.Errorf("with other settings it reads %q", got)
	}
	m := start(p, 2)
	give(m, 1)
	alpha, trace := m.Trace()
	if want := [][]float64{{0.25}, {0.5}, {1, 4}, {4.5}, {0.75, 1}}; alpha != 0.25 || !slices.EqualFunc(trace.Lines, want, slices.Equal) || !slices.Equal(trace.Inputs["v"], []float64{0, 0}) {
		t.Errorf("α is %v and the trace %v", alpha, trace)
	}
}

var faults = []struct{ text, blamed, message string }{
	{"v = g", "v = g", "never changes x"},
	{"k = 2\nx = x - g", "k = 2", "k is given"},
	{"start g = x\nx = x - g", "start g = x", "g is given"},
	{"start v = 1\nstart v = 2\nx = x - v g", "start v = 2", "already has a start"},
	{"a = 1/0\nx = x - a g", "1/0", "no finite value"},
	{"v = 0\nv = v + g\nx = x - v", "v = 0", "reset v at every step"},
	{"rate = 0.1\nx = x - rat g", "rat", `did you mean "rate"`},
	{"x = x - speed g", "speed", "speed = 0.1"},
	{"start v = grad(x)\nx = x - v", "grad(x)", "cannot call grad"},
	{"start v = w\nw = g\nx = x - v", "w", "no value yet"},
	{"x = norm(g)", "norm(g)", "x must be a vector"},
	{"alpha = 1/g\nx = x - alpha g", "1/g", "must be a number"},
	{"x = x - g / norm(f)", "f", "norm needs a vector"},
	{strings.Repeat("x = x - g\n", maxLines) + "x = 2x", "x = 2x", "at most 100 lines"},
	{strings.Repeat("x = x / norm(x)\n", maxCuts) + "x = x / sum(g)", "sum(g)", "at most 50 times"},
}

func TestFaultsNameTheCauseAndThePlace(t *testing.T) {
	for _, c := range faults {
		_, err := Compile(nil, c.text)
		fault, ok := errors.AsType[*syntax.Error](err)
		if !ok || c.text[fault.Start:fault.End] != c.blamed || !strings.Contains(err.Error(), c.message) {
			t.Errorf("%.50q gives %#v, want %q blamed with %q", c.text, err, c.blamed, c.message)
		}
	}
}

// FuzzCompile checks that any text is refused at a place in it, or runs alike in one call and in passes.
func FuzzCompile(f *testing.F) {
	for text := range worked {
		f.Add(text)
	}
	for _, c := range faults[:len(faults)-2] {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := Compile(nil, text)
		if err != nil {
			if fault, ok := errors.AsType[*syntax.Error](err); !ok || fault.Start < 0 || fault.Start > fault.End || fault.End > len(text) {
				t.Fatalf("the fault %#v has no place in the text", err)
			}
			return
		}
		stepped, traced := walk(p, 2, 3, plainly), walk(p, 2, 3, func(m *Machine) { m.Trace() })
		if !slices.EqualFunc(stepped, traced, alike) {
			t.Fatalf("stepped it gives %v, and traced %v", stepped, traced)
		}
	})
}

func TestAlphaIsTheOneThatMovedX(t *testing.T) {
	for _, text := range []string{"start alpha = 0.5\nx = x - alpha g\nalpha = alpha / 2", "start alpha = 1\nalpha = alpha / 2\nx = x - alpha g", "x = x - g / 2^k\nalpha = 1 / 2^k"} {
		for _, n := range []int{2, maxUnrolled + 1} {
			var got []float64
			walk(compile(t, nil, text), n, 3, func(m *Machine) { got = append(got, m.Step()) })
			if !slices.Equal(got, []float64{0.5, 0.25, 0.125}) {
				t.Errorf("%q in %d variables has the step sizes %v", text, n, got)
			}
		}
	}
}
