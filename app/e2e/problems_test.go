//go:build !js

package e2e

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

type solvedRun struct {
	Status string
	Steps  int
	Final  []float64
}

// marketPoisson writes the five-point Laplacian on a square as a Matrix Market file.
func marketPoisson(side int) string {
	var lines []string
	for i := 1; i <= side*side; i++ {
		if lines = append(lines, fmt.Sprint(i, i, 4)); (i-1)%side > 0 {
			lines = append(lines, fmt.Sprint(i, i-1, -1))
		}
		if i > side {
			lines = append(lines, fmt.Sprint(i, i-side, -1))
		}
	}
	return fmt.Sprintln("%%MatrixMarket matrix coordinate real symmetric\n", side*side, side*side, len(lines)) + strings.Join(lines, "\n")
}

func TestASystemFromGridToFile(t *testing.T) {
	p := open(t, "")
	p.click("Ax = b").sees("#problem", "positive definite").sees("#runs", "converged in 27 steps to (2, −2)")
	p.fill("A, row 1, column 2", "5").sees("#problem", "indefinite").sees("#runs", "least squares")
	if link := eval[string](p.wait("location.hash.includes('%5B3,5%5D')"), "location.hash"); !strings.Contains(link, "%5B5,6%5D") {
		t.Errorf("the link is %s", link)
	}

	// This one is solved in a worker, and is too large for a link.
	p.upload(`#problem input[type="file"]`, "poisson.mtx", []byte(marketPoisson(90)))
	p.sees("#companion", "8,100 × 8,100").sees("#runs", "to (1, 1, 1, 1, …)").sees("body", "too large for a link")
	if shown := eval[int](p, "document.querySelector('#problem').innerHTML.length"); shown > 20_000 {
		t.Errorf("the form holds %d characters", shown)
	}
	p.click("Analysis").click("Spectrum").sees("#drawer", "Lanczos")

	runs := eval[[]solvedRun](p, `(await thalweg.solve({A: %s, runs: ["cg", "cg(precond=ic0)"]})).runs.map(({status, steps, final}) => ({status, steps, final}))`, marketPoisson(90))
	for _, r := range runs {
		if r.Status != "converged" || len(r.Final) != 8100 || math.Abs(r.Final[4000]-1) > 1e-6 || runs[1].Steps > runs[0].Steps/2 {
			t.Errorf("%s in %d steps", r.Status, r.Steps)
		}
	}
}

func TestAFitFromAFileAndTheFilter(t *testing.T) {
	p := open(t, "data=line&run=lm&run=sgd")
	p.upload(`#problem input[type="file"]`, "lab.csv", []byte("Cooling\r\n\r\nt (min);T\r\n0;8,0\r\n1;4,0\r\n2;2,0\r\n3;1,0\r\n"))
	p.sees("#problem", "4 rows; the columns are t, T").sees("#problem", "Cooling")
	p.fill("Model", "T0*exp(-t/tau)").sees("#runs", "to (8, 1.443)")
	p.fill("Table", "t;T\n0;8\n1;four\n2;2").sees(`[role="alert"]`, "Row 2 (line 3), column 2")

	p.click("Filter").sees("#companion", "0.246 before the filter").sees("#runs", "LMS")
	p.fill(keyed("wiener.taps")+`[type="text"]`, "8").wait("(await thalweg.getScene()).x0.length === 8")
}
