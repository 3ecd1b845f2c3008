package kernel_test

import (
	"math"
	"testing"

	"thalweg/core/expr"
	"thalweg/core/kernel"
	"thalweg/core/kernel/kerneltest"
)

// The loop halves h until it is at most x, then adds scale·sin(h)/(turn + 1) to a sum and moves x on by the turn's number, until x passes 100.
func TestLoopOnEveryBackEnd(t *testing.T) {
	const ended, x, h, sum, columns = 0, 1, 2, 3, 4
	g := expr.NewGraph()
	in := g.Inputs(0, columns+2)
	turn, scale, alive := in[columns], in[columns+1], g.Equal(in[ended], g.Const(0))
	again := g.Apply(expr.OpAnd, alive, g.Less(g.Abs(in[x]), in[h]))
	term := g.Div(g.Mul(scale, g.Apply(expr.OpSin, in[h])), g.Add(turn, g.Const(1)))
	routing := kernel.Routing{
		Columns: columns, Span: 1, Turns: 8,
		Inner: &kernel.Stage{Next: []expr.Node{expr.None, expr.None, g.Select(again, g.Mul(g.Const(0.5), in[h]), in[h])}, Test: again},
		Turn: kernel.Stage{Next: []expr.Node{
			g.Select(g.Less(g.Const(100), in[x]), g.Const(1), in[ended]),
			g.Select(alive, g.Add(in[x], turn), in[x]), g.Const(1e12), g.Select(alive, g.Add(in[sum], term), in[sum]),
		}},
	}
	const rows = 3 * kernel.LoopRows
	start := func(row int) float64 {
		if row == 11 {
			return -1e10 // Its angles are too wide for the emitted code.
		}
		return 1 + 4*float64(row)
	}
	for name, host := range kerneltest.Hosts(t) {
		loop, state := kernel.NewLoop(host, g, routing), make([][]float64, columns)
		for _, scale := range []float64{2, 3} {
			for c := range state {
				state[c] = make([]float64, rows)
			}
			for row := range rows {
				state[x][row] = start(row)
			}
			loop.Run(rows, state, []float64{scale}, 0)
			loop.Run(rows, state, []float64{scale}, 8)
			for row := range rows {
				at, step, want, over := start(row), 0.0, 0.0, false
				for k := 0.0; k < 16 && !over; k++ {
					for step > math.Abs(at) {
						step /= 2
					}
					want, over, at, step = want+scale*math.Sin(step)/(k+1), at > 100, at+k, 1e12
				}
				if state[x][row] != at || math.Abs(state[sum][row]-want) > 1e-13 || (state[ended][row] != 0) != over {
					t.Errorf("%s: row %d ends at %v with the sum %v, want %v and %v", name, row, state[x][row], state[sum][row], at, want)
				}
			}
		}
	}
}
