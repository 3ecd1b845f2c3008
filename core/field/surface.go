// Package field turns a function on a plane into a picture's ingredients: a
// grid of samples, levels, bands and contour lines.
package field

import (
	"slices"

	"thalweg/core/expr"
	"thalweg/core/kernel"
)

// A Surface is a function of two coordinates.
type Surface interface {
	// Rows returns a function that sets out[i] to the value at (xs[i], y).
	Rows(xs []float64) func(y float64, out []float64)
	// Points sets out[i] to the value at (xs[i], ys[i]).
	Points(xs, ys, out []float64)
	// Cost is roughly the number of primitive operations in one sample.
	Cost() int
}

// An Interpolated surface has rows that are cheaper than their points would be one by one.
type Interpolated interface {
	Surface
	// PointCost is roughly the number of primitive operations for each of [Surface.Points].
	PointCost() int
}

// A Compiled formula gives surfaces for any values of its parameters, on any plane, without recompiling.
type Compiled struct {
	dim    int
	points *kernel.Program
	// What depends on x alone is computed once for a grid, by ofX, and read as columns by rows.
	ofX, rows *kernel.Program
	columns   int
}

// Compile prepares a formula in dim variables for sampling.
func Compile(host kernel.Host, f *expr.Formula, dim int) *Compiled {
	// The inputs are x, y, the parameters and, above two variables, the plane's origin and axes.
	g := expr.NewGraph()
	x, y, n := g.Input(0), g.Input(1), len(f.Parameters)
	variables := []expr.Node{x, y}
	if dim > 2 {
		variables = g.Inputs(2+n, dim)
		u, v := g.Inputs(2+n+dim, dim), g.Inputs(2+n+2*dim, dim)
		for i, origin := range variables {
			variables[i] = g.Add(g.Add(origin, g.Mul(y, v[i])), g.Mul(x, u[i]))
		}
	}
	root := []expr.Node{f.Build(g, variables, g.Inputs(2, n))}

	hoisted := partsOfX(g, root[0])
	byRow := expr.NewGraph()
	rowRoot := byRow.Substitute(g, root, func(node expr.Node) expr.Node {
		if i := slices.Index(hoisted, node); i >= 0 {
			return byRow.Input(i)
		}
		if t := g.Term(node); t.Op == expr.OpInput && t.Input() > 0 {
			return byRow.Input(len(hoisted) + t.Input() - 1)
		}
		return expr.None
	})
	return &Compiled{
		dim: dim, columns: len(hoisted),
		points: kernel.Compile(host, g, root, 2),
		ofX:    kernel.Compile(host, g, hoisted, 1),
		rows:   kernel.Compile(host, byRow, rowRoot, len(hoisted)),
	}
}

// partsOfX returns the largest parts of root that depend on x but not on y, or x itself if those are many.
func partsOfX(g *expr.Graph, root expr.Node) []expr.Node {
	const many = 32
	onX := g.DependsOn(func(input int) bool { return input == 0 })
	onY := g.DependsOn(func(input int) bool { return input == 1 })
	if !onY[root] {
		return []expr.Node{root}
	}
	var parts []expr.Node
	for _, n := range g.Reach(root) {
		for _, a := range g.Args(n) {
			if onY[n] && onX[a] && !onY[a] && !slices.Contains(parts, a) {
				if parts = append(parts, a); len(parts) > many {
					return []expr.Node{g.Input(0)}
				}
			}
		}
	}
	return parts
}

// On returns the formula on the plane origin + x·u + y·v, which matters only above two variables.
func (c *Compiled) On(parameters, origin, u, v []float64) Surface {
	uniforms := append([]float64{0}, parameters...)
	if c.dim > 2 {
		uniforms = slices.Concat(uniforms, origin, u, v)
	}
	return &formulaSurface{c, uniforms}
}

type formulaSurface struct {
	*Compiled
	uniforms []float64 // y, then every input after it.
}

func (s *formulaSurface) Rows(xs []float64) func(y float64, out []float64) {
	columns := make([][]float64, s.columns)
	for i := range columns {
		columns[i] = make([]float64, len(xs))
	}
	s.ofX.Run(len(xs), [][]float64{xs}, s.uniforms, columns)
	results := make([][]float64, 1)
	return func(y float64, out []float64) {
		s.uniforms[0], results[0] = y, out
		s.rows.Run(len(xs), columns, s.uniforms, results)
	}
}

func (s *formulaSurface) Points(xs, ys, out []float64) {
	s.points.Run(len(xs), [][]float64{xs, ys}, s.uniforms[1:], [][]float64{out})
}

func (s *formulaSurface) Cost() int { return s.rows.Size() }
