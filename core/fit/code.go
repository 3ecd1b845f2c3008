package fit

import (
	"slices"

	"thalweg/core/expr"
	"thalweg/core/kernel"
)

// chunk is the number of rows that a kernel is given at once, and of the partial sums that it keeps.
const chunk = 128

// code is a model's loss as kernels, for one choice of which names are held.
// The graph's inputs are the unknowns, a direction among them, the held values, and then a row: X and Y.
type code struct {
	*Model
	Unknowns, Held []string

	graph                     *expr.Graph
	prediction, loss          expr.Node
	weight, residual          expr.Node // Such that a row's gradient is weight·residual·∇prediction.
	straight                  bool      // The prediction is linear in the unknowns.
	value, gradient, hessVec  *pass
	bend, parabola            *pass
	jacobian, predict         *pass
	uniforms, totals, stacked []float64
	gathered                  [][]float64
}

func newCode(m *Model, held []string) *code {
	c := &code{Model: m, Held: held, graph: expr.NewGraph()}
	c.Unknowns = slices.DeleteFunc(slices.Clone(m.Names), func(name string) bool { return slices.Contains(held, name) })
	g, n := c.graph, len(c.Unknowns)
	c.uniforms, c.totals = make([]float64, 2*n+len(held)), make([]float64, n+3)
	c.prediction = c.predictIn(g, c.Unknowns)
	c.straight = g.Degree(c.prediction, n) <= 1
	y, one := g.Input(len(c.uniforms)+len(m.X)), g.Const(1)
	if !m.Logistic {
		miss := g.Sub(c.prediction, y)
		c.loss, c.weight = g.Mul(miss, miss), g.Sqrt(g.Const(2))
		c.residual = g.Mul(c.weight, miss)
		return c
	}
	// The loss is log(1 + exp(against)), where against is the log-odds of the wrong class.
	sign := g.Sub(one, g.Add(y, y))
	against := g.Mul(sign, c.prediction)
	right := g.Less(against, g.Const(0))
	c.loss = g.Add(g.Select(right, g.Const(0), against), g.Apply(expr.OpLog1p, g.Apply(expr.OpExp, g.Select(right, against, g.Neg(against)))))
	root := g.Apply(expr.OpExp, g.Apply(expr.OpMax, g.Const(-300), g.Apply(expr.OpMin, g.Const(300), g.Mul(g.Const(0.5), against))))
	c.weight, c.residual = g.Div(root, g.Add(one, g.Mul(root, root))), g.Mul(sign, root)
	return c
}

// predictIn builds the prediction, with the unknowns as the first inputs in the order given.
func (c *code) predictIn(g *expr.Graph, order []string) expr.Node {
	return build(g, c.Tree, func(name string) expr.Node {
		if i := slices.Index(order, name); i >= 0 {
			return g.Input(i)
		}
		if i := slices.Index(c.Held, name); i >= 0 {
			return g.Input(2*len(order) + i)
		}
		return g.Input(len(c.uniforms) + c.columns[name])
	})
}

// straightAlong reports whether the prediction is linear along a direction.
func (c *code) straightAlong(v []float64) bool {
	var moving, still []string
	for i, name := range c.Unknowns {
		if v[i] != 0 {
			moving = append(moving, name)
		} else {
			still = append(still, name)
		}
	}
	g := expr.NewGraph()
	return g.Degree(c.predictIn(g, slices.Concat(moving, still)), len(moving)) <= 1
}

// along is the derivative of nodes along the direction.
func (c *code) along(nodes ...expr.Node) []expr.Node {
	return c.graph.Along(nodes, c.graph.Inputs(len(c.Unknowns), len(c.Unknowns)))
}

// slopes is a factor times the derivatives of the prediction.
func (c *code) slopes(factor expr.Node) []expr.Node {
	nodes := c.graph.Gradient(c.prediction, len(c.Unknowns))
	for i, n := range nodes {
		nodes[i] = c.graph.Mul(factor, n)
	}
	return nodes
}

// A pass computes some terms for each row of a chunk, or adds them to what it has.
type pass struct {
	*kernel.Program
	out, columns [][]float64
}

// compile makes a pass. If it adds, its outputs are also its first columns.
func (c *code) compile(adds bool, terms ...expr.Node) *pass {
	g, sums, row := expr.NewGraph(), 0, len(c.X)+1
	if adds {
		sums = len(terms)
	}
	roots := g.Substitute(c.graph, terms, func(n expr.Node) expr.Node {
		switch t := c.graph.Term(n); {
		case t.Op != expr.OpInput:
			return expr.None
		case t.Input() < len(c.uniforms):
			return g.Input(sums + row + t.Input())
		default:
			return g.Input(sums + t.Input() - len(c.uniforms))
		}
	})
	for i := range sums {
		roots[i] = g.Add(g.Input(i), roots[i])
	}
	p := &pass{Program: kernel.Compile(c.host, g, roots, sums+row), columns: make([][]float64, sums+row)}
	p.out = slices.Collect(slices.Chunk(make([]float64, chunk*len(terms)), chunk))
	copy(p.columns[:sums], p.out)
	return p
}

// run does the chunk of rows that begins at first, and returns its length.
func (p *pass) run(rows [][]float64, first int, uniforms []float64) int {
	n, at := min(chunk, len(rows[0])-first), len(p.columns)-len(rows)
	for j, column := range rows {
		p.columns[at+j] = column[first:]
	}
	p.Run(n, p.columns, uniforms, p.out)
	return n
}

// means runs an adding pass over all the rows, and writes the mean of each term.
func (p *pass) means(rows [][]float64, uniforms, means []float64) []float64 {
	n := len(rows[0])
	for _, sums := range p.out {
		clear(sums[:min(n, chunk)])
	}
	for first := 0; first < n; first += chunk {
		p.run(rows, first, uniforms)
	}
	for j, sums := range p.out {
		total := 0.0
		for _, v := range sums[:min(n, chunk)] {
			total += v
		}
		means[j] = total / float64(n)
	}
	return means[:len(p.out)]
}
