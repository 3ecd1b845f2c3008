package kernel

import (
	"thalweg/core/expr"
	"thalweg/core/kernel/wasm"
)

// vectors is the number of vectors in flight. Each is a chain of operations that wait for
// one another, and it takes this many to keep a processor's arithmetic busy.
const vectors = LoopRows / 2

// stretch is the number of operations that one vector does before the next has its turn:
// few enough that a processor overlaps them, and enough that most values stay in registers.
const stretch = 24

// A loopEmitter writes a [Loop] as a function whose blocks are the tapes' frames, the table of
// timed values and the columns. It returns how many rows it did, as an [emitter] does.
type loopEmitter struct {
	*wasm.Func
	*Loop
	state               wasm.Local // The first column of the first vector.
	wide                wasm.Local
	offset              wasm.Local // Of the current rows, in bytes.
	row, end, pause     wasm.Local // Addresses in the table.
	table, firstColumns int        // Blocks.
}

func (l *Loop) emit() []byte {
	e := &loopEmitter{Func: new(wasm.Func), Loop: l, table: len(l.tapes)}
	e.state, e.wide, e.firstColumns = e.Locals(wasm.V128, vectors*l.Columns), e.Locals(wasm.V128, 1), e.table+1
	e.offset, e.row, e.end, e.pause = e.Locals(wasm.I32, 1), e.Locals(wasm.I32, 1), e.Locals(wasm.I32, 1), e.Locals(wasm.I32, 1)
	stages := map[*Stage]*emitter{}
	for i, stage := range l.stages() {
		t := l.tapes[i]
		s := &emitter{Func: e.Func, tape: t, wide: e.wide, offset: e.offset, block: e.Locals(wasm.I32, 1)}
		s.slot = e.Locals(wasm.V128, (1+vectors)*t.slots)
		e.Block(i).Set(s.block)
		s.instructions(t.setup)
		s.varies = make([]bool, t.slots)
		for _, in := range t.body {
			s.varies[in.dst] = true
		}
		stages[stage] = s
	}
	inner, turn, rowSize := stages[l.Inner], stages[&l.Turn], 8*l.width

	turns := func(until wasm.Local) {
		e.Repeat(func() {
			if inner != nil {
				e.Repeat(func() {
					e.compute(inner, true)
					e.commit(inner, l.Inner)
					e.tests(inner, wasm.V128Or).Op(wasm.V128AnyTrue)
				})
			}
			e.compute(turn, true)
			e.commit(turn, &l.Turn)
			e.Get(e.row).Int(rowSize).Op(wasm.I32Add).Set(e.row)
			e.goesOn(until)
		})
	}
	e.Repeat(func() {
		e.eachColumn(func(local wasm.Local, address func(), at int) {
			address()
			e.Memory(wasm.V128Load, at).Set(local)
		})
		e.Block(e.table).Tee(e.row).Int(l.Turns * rowSize).Op(wasm.I32Add).Set(e.end)
		if l.Leap == nil {
			turns(e.end)
		} else {
			e.Repeat(func() {
				e.Get(e.row).Int(l.Span * rowSize).Op(wasm.I32Add).Set(e.pause)
				e.Get(e.row).Memory(wasm.I32Load, 0).If(func() {
					if l.Dash != nil {
						e.anyFirst(func() {}).If(func() {}, func() { e.leap(stages[l.Dash], l.Dash) })
					}
					e.Get(e.row, e.pause).Op(wasm.I32LtU).If(func() { e.leap(stages[l.Leap], l.Leap) }, nil)
				}, nil)
				e.Get(e.row, e.pause).Op(wasm.I32LtU).If(func() { turns(e.pause) }, nil)
				e.goesOn(e.end)
			})
		}
		e.eachColumn(func(local wasm.Local, address func(), at int) {
			address()
			e.Get(local).Memory(wasm.V128Store, at)
		})
		e.Get(e.offset).Int(8*LoopRows).Op(wasm.I32Add).Tee(e.offset).Get(wasm.N).Int(3).Op(wasm.I32Shl, wasm.I32LtU)
	})
	return e.Get(wasm.N).Module()
}

// leap goes on to the pause if a stage's test holds in every row, and no angle was too wide.
func (e *loopEmitter) leap(s *emitter, stage *Stage) {
	e.compute(s, false)
	e.tests(s, wasm.V128And).Op(wasm.V128Not).Get(e.wide).Op(wasm.V128Or, wasm.V128AnyTrue).If(
		func() { e.Splat(0).Set(e.wide) },
		func() {
			e.commit(s, stage)
			e.Get(e.pause).Set(e.row)
		})
}

func (e *loopEmitter) column(vector, c int) wasm.Local {
	return e.state + wasm.Local(vector*e.Columns+c)
}

// eachColumn visits each column of each vector, with the way to its place in memory.
func (e *loopEmitter) eachColumn(visit func(local wasm.Local, address func(), at int)) {
	for c := range e.Columns {
		for v := range vectors {
			visit(e.column(v, c), func() { e.Block(e.firstColumns + c).Get(e.offset).Op(wasm.I32Add) }, 16*v)
		}
	}
}

// choose points a stage at one of the vectors.
func (e *loopEmitter) choose(s *emitter, vector int) {
	s.own, s.column = s.slot+wasm.Local((1+vector)*s.slots), e.column(vector, 0)
}

// compute runs a stage's body on every vector. If it must, it returns at too wide an angle.
func (e *loopEmitter) compute(s *emitter, must bool) {
	s.wraps = false
	for from := 0; from < len(s.body); from += stretch {
		for v := range vectors {
			e.choose(s, v)
			for _, in := range s.body[from:min(from+stretch, len(s.body))] {
				if timed := int(in.args[0]) - e.Columns; in.op == expr.OpInput && timed >= 0 {
					e.Get(e.row).Memory(wasm.V128Load64Splat, 8*timed)
				} else {
					s.instruction(in)
				}
				e.Set(s.local(in.dst))
			}
		}
	}
	if must {
		s.returnIfWide()
	}
}

// commit makes a stage's outputs the columns.
func (e *loopEmitter) commit(s *emitter, stage *Stage) {
	for v := range vectors {
		e.choose(s, v)
		output := 0
		for c, n := range stage.Next {
			if n != expr.None {
				e.Get(s.local(s.outputs[output])).Set(e.column(v, c))
				output++
			}
		}
	}
}

// tests pushes a stage's test, joined over the vectors.
func (e *loopEmitter) tests(s *emitter, join wasm.Opcode) *wasm.Func {
	for v := range vectors {
		e.choose(s, v)
		if e.Get(s.local(s.outputs[len(s.outputs)-1])); v > 0 {
			e.Op(join)
		}
	}
	return e.Func
}

// anyFirst pushes whether some row's first column has a bit set, after the instructions that test adds.
func (e *loopEmitter) anyFirst(test func()) *wasm.Func {
	for v := range vectors {
		e.Get(e.column(v, 0))
		if test(); v > 0 {
			e.Op(wasm.V128Or)
		}
	}
	return e.Op(wasm.V128AnyTrue)
}

// goesOn pushes whether some row has yet to end, short of a place in the table.
func (e *loopEmitter) goesOn(until wasm.Local) {
	e.anyFirst(func() { e.Splat(0).Op(wasm.F64x2Eq) }).Get(e.row, until).Op(wasm.I32LtU, wasm.I32And)
}
