package kernel

import (
	"math"
	"math/bits"
	"slices"

	"thalweg/core/expr"
)

// A Function is a formula with its exact derivatives, at some values of its
// parameters. It is not safe for concurrent use, nor are those it shares code with.
type Function struct {
	*code
	parameters []float64
}

// code is what a formula compiles to, whatever its parameters. The inputs are
// the point, the parameters, and the vector that the Hessian multiplies.
type code struct {
	host                      Host
	graph                     *expr.Graph
	root                      expr.Node
	dim, parameterCount, size int
	partials                  []expr.Node
	quadratic, plain          bool
	value, gradient, hessVec  *tape
}

// NewFunction compiles f in dim variables, which must be at least as many as it has. Its parameters start at 1.
func NewFunction(host Host, f *expr.Formula, dim int) *Function {
	g := expr.NewGraph()
	n := len(f.Parameters)
	c := &code{host: host, graph: g, dim: dim, parameterCount: n, root: f.Build(g, g.Inputs(0, dim), g.Inputs(dim, n))}
	c.quadratic, c.size = g.Degree(c.root, dim) <= 2, len(g.Reach(c.root))
	ones := make([]float64, n)
	for i := range ones {
		ones[i] = 1
	}
	return &Function{c, ones}
}

// NewPlainFunction is [NewFunction] for a few evaluations. It takes the elementary functions from package math,
// which spares it reducing them to arithmetic, and so it may differ from the other in the last digits.
func NewPlainFunction(f *expr.Formula, dim int) *Function {
	function := NewFunction(nil, f, dim)
	function.plain = true
	return function
}

// With returns the function at other values of the formula's Parameters, sharing its code.
func (f *Function) With(parameters []float64) *Function { return &Function{f.code, parameters} }

// Dim is the number of variables.
func (f *Function) Dim() int { return f.dim }

// Quadratic reports whether the formula is written as a polynomial of degree 2 at most.
func (f *Function) Quadratic() bool { return f.quadratic }

// Value returns f(x).
func (f *Function) Value(x []float64) float64 {
	if f.value == nil {
		f.value = f.compile([]expr.Node{f.root})
	}
	return f.run(f.value, x, nil)[0]
}

// Gradient sets g to ∇f(x) and returns f(x).
func (f *Function) Gradient(x, g []float64) float64 {
	if f.gradient == nil {
		f.gradient = f.compile(append(f.slopes(), f.root))
	}
	results := f.run(f.gradient, x, nil)
	for i := range g {
		g[i] = results[i]
	}
	return results[f.dim]
}

// HessVec sets out to the Hessian at x times v.
func (f *Function) HessVec(x, v, out []float64) {
	if f.hessVec == nil {
		g := f.graph
		f.hessVec = f.compile(append(g.Along(f.slopes(), g.Inputs(f.dim+f.parameterCount, f.dim)), g.OnKink(f.root)))
	}
	results := f.run(f.hessVec, x, v)
	if results[f.dim] != 0 {
		results = f.acrossKink(x, v, slices.Clone(results[:f.dim]))
	}
	copy(out, results)
}

// acrossKink mends the product at a point where a part of f has a kink and f has none, as cos √(x² + y²) has none at the origin.
// If it is the same just beside the point, on several sides and at several distances, then that is its limit.
func (f *Function) acrossKink(x, v, there []float64) []float64 {
	// A way's bits choose the coordinates that go backwards, by the bits of their numbers, so that any two are seen to part.
	beside := func(way int) []float64 {
		near := make([]float64, f.dim)
		for i, c := range x {
			side := float64(1 - bits.OnesCount(uint(way&(2*i+1)))%2*2)
			near[i] = c + side*(2+math.Sin(float64(way+i)))*max(1e-10*math.Abs(c), 1e-30)
		}
		return f.run(f.hessVec, near, v)[:f.dim]
	}
	limit, size := slices.Clone(beside(0)), 0.0
	for _, c := range limit {
		size = max(size, math.Abs(c))
	}
	alike := func(a, b float64) bool { return math.Abs(a-b) <= 1e-7*size && size < math.Inf(1) }
	for way := 1; way < 2*f.dim; way *= 2 {
		if !slices.EqualFunc(limit, beside(way), alike) {
			return there
		}
	}
	for i, c := range limit {
		if alike(c, there[i]) {
			limit[i] = there[i] // It is exact.
		}
	}
	return limit
}

func (c *code) slopes() []expr.Node {
	if c.partials == nil {
		c.partials = slices.Clip(c.graph.Gradient(c.root, c.dim))
	}
	return c.partials
}

// Hessian sets out, row by row, to the Hessian at x.
func (f *Function) Hessian(x, out []float64) {
	n := f.dim
	unit := make([]float64, n)
	for i := range n {
		unit[i] = 1
		f.HessVec(x, unit, out[i*n:(i+1)*n])
		unit[i] = 0
		for j := range i {
			out[j*n+i] = out[i*n+j] // Rounding must not break the symmetry.
		}
	}
}

func (c *code) compile(outputs []expr.Node) *tape {
	if c.plain {
		return newTape(c.graph, outputs, 0, false)
	}
	return Compile(c.host, c.graph, outputs, 0).pointTape()
}

func (f *Function) run(t *tape, x, v []float64) []float64 {
	for i := range t.uniforms {
		switch j := i - f.dim; {
		case j < 0:
			t.uniforms[i] = x[i]
		case j < f.parameterCount:
			t.uniforms[i] = f.parameters[j]
		default:
			t.uniforms[i] = v[j-f.parameterCount]
		}
	}
	t.evaluate(f.host)
	return t.results
}

// Size is the number of operators in the formula.
func (f *Function) Size() int { return f.size }
