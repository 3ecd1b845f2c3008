// Package kernel runs expression graphs.
//
// A [Program] has two back ends that agree to the last bit: an interpreter in
// Go, which defines the answer, and a WebAssembly SIMD module that it emits
// for a [Host] to compile.
package kernel

import "thalweg/core/expr"

// A Host compiles emitted modules. A nil Host leaves all work to the interpreter.
type Host interface {
	// Load compiles a module made by package wasm, or returns nil if it cannot.
	Load(module []byte) Routine
	// Patience is the number of rows that a program interprets before it is worth loading.
	Patience() int
}

// A Routine is the function of a loaded module.
type Routine interface {
	// Call runs it on n and a table of the blocks' addresses, and returns its result.
	Call(n int, blocks [][]float64) int
}

// A Program computes some nodes of a graph from its inputs. It is not safe for concurrent use.
type Program struct {
	host        Host
	graph       *expr.Graph
	outputs     []expr.Node
	columns     int
	rows, point *tape
}

// Compile prepares outputs for running. In [Program.Run] the inputs below
// columns vary from row to row, and the rest are uniform.
func Compile(host Host, g *expr.Graph, outputs []expr.Node, columns int) *Program {
	low, roots := g.Lower(outputs)
	return &Program{host: host, graph: low, outputs: roots, columns: columns}
}

// Size is the number of primitive operations in one evaluation, at most.
func (p *Program) Size() int { return p.graph.Len() }

// Run evaluates n rows: out[j][i] is output j at columns[·][i] and uniforms.
// An output may be one of the columns, which is then updated in place.
func (p *Program) Run(n int, columns [][]float64, uniforms []float64, out [][]float64) {
	if p.rows == nil {
		p.rows = newTape(p.graph, p.outputs, p.columns, true)
	}
	t := p.rows
	t.set(uniforms)
	t.blocks = t.blocks[:1]
	for _, c := range columns[:p.columns] {
		t.blocks = append(t.blocks, c[:n])
	}
	for _, o := range out[:len(p.outputs)] {
		t.blocks = append(t.blocks, o[:n])
	}
	done := 0
	if n > 0 && (t.routine != nil || t.warm(p.host, n)) {
		done = t.routine.Call(n, t.blocks)
	}
	if done < n {
		t.interpretRows(done, n)
	}
}

// At evaluates one point, with every input in in.
func (p *Program) At(in, out []float64) {
	t := p.pointTape()
	t.set(in)
	t.evaluate(p.host)
	for i, v := range t.results { //nolint:staticcheck // There are few, and the call of copy is dear in WebAssembly.
		out[i] = v
	}
}

func (p *Program) pointTape() *tape {
	if p.point == nil {
		p.point = newTape(p.graph, p.outputs, 0, false)
	}
	return p.point
}
