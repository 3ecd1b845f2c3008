package descent_test

import (
	"fmt"
	"log"

	"thalweg/core/descent"
)

// valley is x²/2 + 7y²/2, written in Go.
type valley struct{}

func (valley) Dim() int                  { return 2 }
func (valley) Quadratic() bool           { return true }
func (valley) Value(x []float64) float64 { return x[0]*x[0]/2 + 7*x[1]*x[1]/2 }

func (v valley) Gradient(x, g []float64) float64 {
	g[0], g[1] = x[0], 7*x[1]
	return v.Value(x)
}

func (valley) HessVec(_, v, out []float64) { out[0], out[1] = v[0], 7*v[1] }

// Any Objective can be descended, and any step of the run shows its trials.
func Example() {
	rule, err := descent.NewLibrary(nil).Parse("wolfe-bisection", descent.Scope{})
	if err != nil {
		log.Fatal(err)
	}
	run := descent.Solve(rule, descent.Problem{F: valley{}, Start: []float64{5, 5}, Tol: 1e-10, Iters: 200})
	fmt.Println(run.Outcome().Status, run.Steps())
	for _, trial := range run.Step(0).Trials {
		fmt.Println(trial.Alpha, trial.Verdict)
	}
	// Output:
	// converged 93
	// 0.5 too long
	// 0.25 accepted
}
