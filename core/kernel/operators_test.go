package kernel_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/kernel/kerneltest"
)

var awkward = []float64{0, 1, -1, 2, -2, 3, 0.5, -0.5, 10, 1000, 1e-9, -1e-9, 5e-324, 1e-300, 1 - 1e-12, 1 + 1e-12,
	math.Pi, math.Pi / 2, 39, -41, 700, -700, -744, 800, -800, 123456.789, 5e8, 6e8, 1e22, -1e160, 1e300,
	math.Inf(1), math.Inf(-1), math.NaN()}

func arguments() (a, b, c []float64) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, x := range awkward {
		for _, y := range awkward {
			a, b = append(a, x), append(b, y)
		}
	}
	for range 3001 {
		a = append(a, r.NormFloat64()*math.Pow(10, r.Float64()*4-2))
		b = append(b, r.NormFloat64()*3)
	}
	return a, b, a
}

func same(a, b float64) bool { return a == b || math.IsNaN(a) && math.IsNaN(b) }

// library returns package math's value, and false where that is no fair reference.
func library(op expr.Op, a, b, c float64) (float64, bool) {
	want := op.Eval(a, b, c)
	switch op {
	case expr.OpPow:
		return want, !math.IsInf(a, 0) && b-b == 0 && a != 5e-324 // It gives 1 to an undefined power a value, and see OpLog.
	case expr.OpChain:
		return want, a-a == 0 && b-b == 0 // A graph takes its inputs to be finite.
	case expr.OpAtan2:
		return want, !math.IsInf(a, 0) || !math.IsInf(b, 0)
	case expr.OpLog, expr.OpLog10:
		return want, a != 5e-324 // The assembly version takes subnormal numbers for normal ones.
	case expr.OpLog2:
		return want, math.Abs(a-1) > 0.3 // It cancels just above 1.
	case expr.OpAcos:
		return want, a < 0.9 // It cancels just below 1.
	case expr.OpAsin:
		return want, math.Abs(math.Abs(a)-1) > 1e-3 // It forms 1 − a².
	case expr.OpTan:
		return want, math.Abs(want) < 1e3 && math.Abs(want) > 1e-3
	}
	return want, true
}

func TestEveryOperatorOnEveryBackEnd(t *testing.T) {
	hosts := kerneltest.Hosts(t)
	a, b, c := arguments()
	for op := expr.OpAdd; op < expr.OpCount; op++ {
		g := expr.NewGraph()
		root := []expr.Node{g.Apply(op, g.Inputs(0, op.Arity())...)}
		got := map[string][]float64{}
		for name, host := range hosts {
			p := kernel.Compile(host, g, root, 3)
			got[name] = make([]float64, len(a))
			// In short stretches, since one wide angle hands the rest of a run to the interpreter.
			for i := 0; i < len(a); i += 7 {
				p.Run(min(7, len(a)-i), [][]float64{a[i:], b[i:], c[i:]}, nil, [][]float64{got[name][i:]})
			}
			for i := 0; i < len(a); i += 5 {
				var one [1]float64
				if p.At([]float64{a[i], b[i], c[i]}, one[:]); !same(one[0], got[name][i]) {
					t.Fatalf("%s: %v(%v, %v) is %v by point and %v by row", name, op, a[i], b[i], one[0], got[name][i])
				}
			}
		}
		for i, v := range got["interpreter"] {
			if !same(v, got["simd"][i]) {
				t.Fatalf("%v(%v, %v) is %v interpreted and %v compiled", op, a[i], b[i], v, got["simd"][i])
			}
			tolerance := 2e-15 // Each side is good to a few units in the last place.
			if op == expr.OpPow {
				tolerance *= 1 + math.Abs(b[i]) // math.Pow squares repeatedly.
			}
			want, fair := library(op, a[i], b[i], c[i])
			floor := 1e-320
			if op == expr.OpSin || op == expr.OpCos {
				floor = 1e-24*math.Min(math.Abs(a[i]), 1e9) + 1e-30 // The library's π has about 100 bits.
			}
			if fair && !same(v, want) && !(math.Abs(v-want) <= tolerance*math.Abs(want)+floor) {
				t.Errorf("%v(%v, %v) = %v, want %v", op, a[i], b[i], v, want)
				break
			}
		}
	}
}

func TestEveryDerivativeAgainstDifferences(t *testing.T) {
	for op := expr.OpAdd; op < expr.OpCount; op++ {
		if op >= expr.OpLess && op <= expr.OpSelect {
			continue // These work on bits.
		}
		g := expr.NewGraph()
		root := g.Apply(op, g.Inputs(0, op.Arity())...)
		p := kernel.Compile(nil, g, g.Gradient(root, 2), 0)
		checked := 0
		for _, x := range [][2]float64{{0.3, 1.7}, {1.6, -0.4}, {-0.7, 2.2}} {
			const h = 1e-6
			var got [2]float64
			p.At(x[:], got[:])
			for i, d := range [][2]float64{{h, 0}, {0, h}} {
				want := (op.Eval(x[0]+d[0], x[1]+d[1], 0) - op.Eval(x[0]-d[0], x[1]-d[1], 0)) / (2 * h)
				if math.IsNaN(want) {
					continue
				}
				if checked++; !(math.Abs(got[i]-want) <= 1e-7*(1+math.Abs(want))) {
					t.Errorf("∂%v/∂%d at %v = %v, want %v", op, i, x, got[i], want)
				}
			}
		}
		if checked == 0 {
			t.Errorf("%v was never checked", op)
		}
	}
}

func TestRunInPlaceWithUniforms(t *testing.T) {
	for name, host := range kerneltest.Hosts(t) {
		g := expr.NewGraph()
		x, y, u := g.Input(0), g.Input(1), g.Input(2)
		p := kernel.Compile(host, g, []expr.Node{y, g.Add(x, g.Mul(u, u)), u}, 2)
		xs, ys, us := []float64{1, 2, 3, -9}, []float64{4, 5, 6, -9}, []float64{0, 0, 0, -9}
		p.Run(3, [][]float64{xs, ys}, []float64{3}, [][]float64{xs, ys, us})
		if got := [3][4]float64{[4]float64(xs), [4]float64(ys), [4]float64(us)}; got != [3][4]float64{{4, 5, 6, -9}, {10, 11, 12, -9}, {3, 3, 3, -9}} {
			t.Errorf("%s: %v", name, got)
		}
	}
}
