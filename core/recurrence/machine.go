package recurrence

import (
	"math"
	"slices"

	"thalweg/core/expr"
	"thalweg/core/kernel"
)

// maxUnrolled is the dimension up to which one call of straight-line code beats a pass for each stage.
const maxUnrolled = 8

// A stage computes the arguments of cuts that do not depend on one another.
type stage struct {
	program *kernel.Program
	cuts    []int
}

// A Machine runs a program for one run. Fill in its inputs, then call Step.
type Machine struct {
	X, G, P  []float64
	F, K     *float64
	Settings []float64 // As in [Program.Settings].
	// State is all that the rule remembers: zero it to start, and copy it to save it.
	State []float64
	// Next is the point that the last Step led to.
	Next []float64

	program  *Program
	gradient func(at, g []float64)

	// In few dimensions an update is one call, from in to out.
	whole   *kernel.Program
	in, out []float64
	// In many it is a pass over the coordinates for each stage.
	columns  [][]float64
	uniforms []float64
	results  [][]float64
	states   []int
}

// NewMachine prepares a run in n variables. The machine calls gradient for each grad in the text.
func (p *Program) NewMachine(n int, gradient func(at, g []float64)) *Machine {
	m := &Machine{program: p, gradient: gradient}
	size := p.StateSize(n)
	m.in, m.out = make([]float64, 3*n+size+slotsSettings+len(p.Settings)), make([]float64, n+size+1)
	numbers := m.in[3*n+size:]
	m.X, m.G, m.P, m.State, m.Next = m.in[:n], m.in[n:2*n], m.in[2*n:3*n], m.in[3*n:3*n+size], m.out[:n]
	m.F, m.K, m.Settings = &numbers[slotF], &numbers[slotK], numbers[slotsSettings:]
	if n <= maxUnrolled && !p.LooksAhead() {
		m.whole = p.unrolledFor(n)
	}
	return m
}

// unrolledFor compiles an update with the inputs and outputs that a Machine lays out.
func (p *Program) unrolledFor(n int) *kernel.Program {
	if p.unrolled[n] == nil {
		g, size := expr.NewGraph(), p.StateSize(n)
		numbers := g.Inputs(3*n+size, slotsSettings+len(p.Settings))
		u := p.Unroll(g, Operands{
			X: g.Inputs(0, n), G: g.Inputs(n, n), P: g.Inputs(2*n, n), State: g.Inputs(3*n, size),
			F: numbers[slotF], K: numbers[slotK], Settings: numbers[slotsSettings:],
		})
		if !p.HasAlpha() {
			u.Alpha = g.Const(math.NaN())
		}
		p.unrolled[n] = kernel.Compile(p.host, g, slices.Concat(u.X, u.State, []expr.Node{u.Alpha}), 0)
	}
	return p.unrolled[n]
}

// Step makes one update, setting Next and State. It returns alpha, which is NaN if the text has none.
func (m *Machine) Step() (alpha float64) {
	if m.whole == nil {
		m.fillCuts()
		return m.finish()
	}
	m.whole.At(m.in, m.out)
	next := m.out[len(m.Next):]
	for i := range m.State {
		m.State[i] = next[i]
	}
	return next[len(m.State)]
}

// A Trace is every value in one update. A number is a slice of one.
type Trace struct {
	// Inputs are the given names, the settings and the state, before any line has run.
	Inputs map[string][]float64
	// Lines are what each of the program's Lines assigned. After the first update, a start repeats its state.
	Lines [][]float64
}

// Trace is Step, and also reports how the update came about.
func (m *Machine) Trace() (alpha float64, t *Trace) {
	m.fillCuts()
	p, n := m.program, len(m.X)
	t = &Trace{Inputs: map[string][]float64{}, Lines: columns(len(p.Lines), n)}
	for i, s := range p.slots {
		if s.name != "" {
			t.Inputs[s.name] = slices.Clone(m.slot(i))
		}
	}
	if p.lines == nil {
		nodes := make([]expr.Node, len(p.Lines))
		for i, l := range p.Lines {
			nodes[i] = l.node
		}
		p.lines = kernel.Compile(nil, p.graph, nodes, p.vectors)
	}
	p.lines.Run(n, m.columns, m.uniforms, t.Lines)
	for i, l := range p.Lines {
		if !l.Vector {
			t.Lines[i] = t.Lines[i][:1]
		}
	}
	return m.finish(), t
}

func columns(count, n int) [][]float64 {
	all := make([][]float64, count)
	for i := range all {
		all[i] = make([]float64, n)
	}
	return all
}

// slot is where an input of the graph is held.
func (m *Machine) slot(i int) []float64 {
	if i < len(m.columns) {
		return m.columns[i]
	}
	return m.uniforms[i-len(m.columns):][:1]
}

// prepareStages makes what the passes need. Vector state is worked on in place.
func (m *Machine) prepareStages() {
	p, n := m.program, len(m.X)
	if p.update == nil {
		for _, cuts := range p.cuts() {
			nodes := make([]expr.Node, len(cuts))
			for j, i := range cuts {
				nodes[j] = p.slots[i].from
			}
			p.stages = append(p.stages, stage{kernel.Compile(p.host, p.graph, nodes, p.vectors), cuts})
		}
		p.update = kernel.Compile(p.host, p.graph, p.results(), p.vectors)
	}
	m.states, m.uniforms = p.stateSlots(), make([]float64, len(p.slots)-p.vectors)
	m.columns = [][]float64{slotX: m.X, slotG: m.G, slotP: m.P}
	for rest := m.State; len(m.columns) < p.vectors; {
		if p.slots[len(m.columns)].role == state {
			m.columns, rest = append(m.columns, rest[:n]), rest[n:]
		} else {
			m.columns = append(m.columns, make([]float64, n))
		}
	}
	most := len(p.results())
	for _, s := range p.stages {
		most = max(most, len(s.cuts))
	}
	m.results = columns(most, n)
}

// fillCuts runs the stages, after which every input of the graph has its value.
func (m *Machine) fillCuts() {
	if m.columns == nil {
		m.prepareStages()
	}
	p, n := m.program, len(m.X)
	at := copy(m.uniforms, m.in[3*n+len(m.State):])
	for i, offset := 0, 0; i < len(m.states); i++ {
		if m.states[i] >= p.vectors {
			m.uniforms[at] = m.State[offset]
			at++
		}
		offset += p.width(m.states[i], n)
	}
	for _, s := range p.stages {
		s.program.Run(n, m.columns, m.uniforms, m.results)
		for j, i := range s.cuts {
			terms := m.results[j]
			if p.slots[i].role == gradient {
				m.gradient(terms, m.columns[i])
				continue
			}
			total := terms[0]
			for _, t := range terms[1:] {
				total += t
			}
			m.uniforms[i-p.vectors] = total
		}
	}
}

// finish computes the results from filled inputs, and returns alpha.
func (m *Machine) finish() float64 {
	p, n := m.program, len(m.X)
	p.update.Run(n, m.columns, m.uniforms, m.results)
	copy(m.Next, m.results[0])
	rest := m.State
	for j, i := range m.states {
		rest = rest[copy(rest, m.results[1+j][:p.width(i, n)]):]
	}
	if !p.HasAlpha() {
		return math.NaN()
	}
	return m.results[1+len(m.states)][0]
}
