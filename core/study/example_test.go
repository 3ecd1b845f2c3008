package study_test

import (
	"fmt"
	"log"
	"testing"

	"thalweg/core/scene"
	"thalweg/core/study"
)

func ExampleSolve() {
	sc, err := scene.ParseLink("f=x^2/2+7y^2/2&x0=5,5&run=exact&run=wolfe-bisection&run=fixed(alpha=0.3)&tol=1e-10")
	if err != nil {
		log.Fatal(err)
	}
	results, err := study.Solve(nil, sc)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Status, results[0].Steps)
	fmt.Println(results[1].Status, results[1].Steps)
	fmt.Println(results[2].Message)
	// Output:
	// converged 23
	// converged 93
	// diverged: α = 0.3 is above 2/L = 0.286. Try a smaller α.
}

func ExampleSolve_fit() {
	sc, err := scene.ParseJSON([]byte(`{"data": "t,y\n0,1\n1,3\n2,5\n3,7", "model": "a*t + b", "runs": ["lm"]}`))
	if err != nil {
		log.Fatal(err)
	}
	results, err := study.Solve(nil, sc)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s at %.4f\n", results[0].Status, results[0].Final)
	// Output: converged at [2.0000 1.0000]
}

func ExampleEvaluate() {
	d, err := study.Evaluate(`x^2 y + \frac{y^3}{3}`, []float64{1, 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4g %v %v\n", d.Value, d.Gradient, d.Hessian)
	// Output: 4.667 [4 5] [[4 2] [2 4]]
}

// BenchmarkSolve times the Go API, natively and with the interpreter, at a usual size and at ten times that.
func BenchmarkSolve(b *testing.B) {
	const valley = "f=(1.5-x+xy)^2+(2.25-x+xy^2)^2&x0=1,1&tol=0"
	for _, c := range [][2]string{
		{"adam,1000steps", valley + "&run=adam(alpha=1e-5)&iters=1000"},
		{"adam,10000steps", valley + "&run=adam(alpha=1e-5)&iters=10000"},
		{"cg,10000unknowns", "A=poisson2d(100)&run=cg&tol=0&iters=100"},
		{"cg,100000unknowns", "A=poisson2d(316)&run=cg&tol=0&iters=100"},
		{"lm,1000rows", "data=decay(rows=1000)&model=a*exp(-b*x)&run=lm"},
		{"lm,10000rows", "data=decay(rows=10000)&model=a*exp(-b*x)&run=lm"},
	} {
		sc, err := scene.ParseLink(c[1])
		if err != nil {
			b.Fatal(err)
		}
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				if _, err := study.Solve(nil, sc); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
