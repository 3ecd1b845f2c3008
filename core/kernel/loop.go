package kernel

import (
	"math"
	"slices"

	"thalweg/core/expr"
)

// LoopRows is the number of rows that a [Loop] takes together. It is run on a multiple of them.
const LoopRows = 8

// A Stage gives the next value of a loop's columns. Where Next is [expr.None], or has ended, the column stays as it is.
type Stage struct {
	Next []expr.Node
	Test expr.Node // A mask.
}

// A Routing describes a [Loop]. The graph's inputs are the columns, the number of the turn, then the uniforms.
// A row has ended when its first column is not 0, and from then on the stages must leave its results alone.
type Routing struct {
	Columns int
	// Inner, if set, begins each turn, and is repeated for as long as its Test holds in some row.
	// It must change nothing in a row where that fails.
	Inner *Stage
	// Turn is the rest of the turn. Its Test is not used.
	Turn Stage
	// Leap, if set, is a quicker way through Span turns, which gives the same results where its Test holds.
	// It is tried at every Span-th turn for which When, a mask that depends on no column, holds.
	// Dash, if that is set too, is tried before it on rows whose first columns are all +0: a −0 asks for no dash.
	Leap, Dash *Stage
	Span       int
	When       expr.Node
	// Turns is the number of turns in one run: a multiple of Span.
	Turns int
}

// A Loop takes rows through turn after turn. Emitted, it keeps a few rows in registers until all of them
// have ended, and then goes on to the next few. It is not safe for concurrent use.
type Loop struct {
	Routing
	host Host

	inner, turn *Program // For the interpreter.
	again       []float64

	routine Routine
	// tapes are those of [Routing.stages], with the timed values as further columns, of which the first is When.
	tapes []*tape
	// What depends on the turn but on no column is worked out once, into a table with a row for each turn.
	timed    *Program
	width    int
	tables   map[int][]float64 // By their first turn.
	uniforms []float64         // For which the tables hold.
}

// Opaque returns a node with the value of n that no simplification sees through, so that
// work which is fused with n's rounds as it does on its own. It costs nothing to run.
func Opaque(g *expr.Graph, n expr.Node) expr.Node { return g.Apply(expr.OpOr, n, n) }

// NewLoop compiles a loop.
func NewLoop(host Host, g *expr.Graph, r Routing) *Loop {
	l := &Loop{Routing: r, host: host, tables: map[int][]float64{}}
	l.turn = Compile(nil, g, r.Turn.changes(), r.Columns)
	if r.Inner != nil {
		l.inner = Compile(nil, g, append(r.Inner.changes(), r.Inner.Test), r.Columns)
	}
	if host != nil {
		l.assemble(g)
		l.routine = host.Load(l.emit())
	}
	return l
}

func (s *Stage) changes() []expr.Node {
	return slices.DeleteFunc(slices.Clone(s.Next), func(n expr.Node) bool { return n == expr.None })
}

// changed picks out of one thing for each column those that the stage changes.
func changed[T any](s *Stage, all []T) (some []T) {
	for i, n := range s.Next {
		if n != expr.None {
			some = append(some, all[i])
		}
	}
	return some
}

// Size is the number of primitive operations in one turn, at most.
func (l *Loop) Size() int { return l.turn.Size() }

// Run takes the first n rows of the columns, in place, through [Routing.Turns] turns from the one numbered first.
func (l *Loop) Run(n int, columns [][]float64, uniforms []float64, first int) {
	rows := func(from, to int) [][]float64 {
		part := make([][]float64, len(columns))
		for i, c := range columns {
			part[i] = c[from:to]
		}
		return part
	}
	for done := 0; done < n; {
		if l.routine != nil {
			var blocks [][]float64
			for _, t := range l.tapes {
				t.set(uniforms)
				blocks = append(blocks, t.frame)
			}
			blocks = append(blocks, l.table(uniforms, first))
			// The module stops short at rows with too wide an angle. They are left to the interpreter, with their neighbours, which are likely to be alike.
			done += l.routine.Call(n-done, append(blocks, rows(done, n)...))
		}
		if some := min(batch, n-done); some > 0 {
			l.interpret(rows(done, done+some), uniforms, first)
			done += some
		}
	}
}

func (l *Loop) interpret(columns [][]float64, uniforms []float64, first int) {
	n, in, out := len(columns[0]), append([]float64{0}, uniforms...), changed(&l.Turn, columns)
	var innerOut [][]float64
	if l.inner != nil {
		l.again = slices.Grow(l.again[:0], n)[:n]
		innerOut = append(changed(l.Inner, columns), l.again)
	}
	for turn := first; turn < first+l.Turns && slices.Contains(columns[0], 0); turn++ {
		in[0] = float64(turn)
		for again := l.inner != nil; again; again = slices.ContainsFunc(l.again, math.IsNaN) {
			l.inner.Run(n, columns, in, innerOut)
		}
		l.turn.Run(n, columns, in, out)
	}
}

// table returns the timed values, turn by turn.
func (l *Loop) table(uniforms []float64, first int) []float64 {
	const mostTables = 64
	if !slices.Equal(uniforms, l.uniforms) || len(l.tables) > mostTables {
		l.uniforms = slices.Clone(uniforms)
		clear(l.tables)
	}
	if l.tables[first] == nil {
		table, turns := make([]float64, l.Turns*l.width), make([]float64, l.Turns)
		for i := range turns {
			turns[i] = float64(first + i)
		}
		values := slices.Collect(slices.Chunk(make([]float64, len(table)), l.Turns))
		l.timed.Run(l.Turns, [][]float64{turns}, uniforms, values)
		for j, column := range values {
			for i, v := range column {
				table[i*l.width+j] = v
			}
		}
		l.tables[first] = table
	}
	return l.tables[first]
}

func (r *Routing) stages() []*Stage {
	return slices.DeleteFunc([]*Stage{r.Inner, &r.Turn, r.Leap, r.Dash}, func(s *Stage) bool { return s == nil })
}

// assemble parts what is timed from the rest, and makes the tapes.
func (l *Loop) assemble(source *expr.Graph) {
	roots := []expr.Node{source.Input(l.Columns)}
	if l.Leap != nil {
		roots[0] = l.When
	}
	var counts []int
	for _, s := range l.stages() {
		outputs := s.changes()
		if s != &l.Turn {
			outputs = append(outputs, s.Test)
		}
		roots, counts = append(roots, outputs...), append(counts, len(outputs))
	}
	g, roots := source.Lower(roots)
	varies := g.DependsOn(func(input int) bool { return input < l.Columns })
	turns := g.DependsOn(func(input int) bool { return input == l.Columns })
	timed, read := roots[:1:1], slices.Clone(roots)
	for _, n := range g.Reach(roots...) {
		if varies[n] {
			read = append(read, g.Args(n)...)
		}
	}
	for _, n := range read {
		if turns[n] && !varies[n] && !slices.Contains(timed, n) {
			timed = append(timed, n)
		}
	}

	shifted := func(to *expr.Graph, by int) func(expr.Node) expr.Node {
		return func(n expr.Node) expr.Node {
			if t := g.Term(n); t.Op == expr.OpInput && t.Input() >= l.Columns {
				return to.Input(t.Input() + by)
			}
			return expr.None
		}
	}
	clock, rest := expr.NewGraph(), expr.NewGraph()
	l.timed, l.width = Compile(nil, clock, clock.Substitute(g, timed, shifted(clock, -l.Columns)), 1), len(timed)
	roots = rest.Substitute(g, roots[1:], func(n expr.Node) expr.Node {
		if i := slices.Index(timed, n); i >= 0 {
			return rest.Input(l.Columns + i)
		}
		return shifted(rest, len(timed)-1)(n)
	})
	for _, count := range counts {
		l.tapes, roots = append(l.tapes, newTape(rest, roots[:count], l.Columns+len(timed), true)), roots[count:]
	}
}
