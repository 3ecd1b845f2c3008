package kernel

import (
	"math"

	"thalweg/core/expr"
	"thalweg/core/kernel/wasm"
)

var opcodes = [expr.OpWrap]wasm.Opcode{
	expr.OpAdd: wasm.F64x2Add, expr.OpSub: wasm.F64x2Sub, expr.OpMul: wasm.F64x2Mul, expr.OpDiv: wasm.F64x2Div,
	expr.OpNeg: wasm.F64x2Neg, expr.OpAbs: wasm.F64x2Abs, expr.OpSqrt: wasm.F64x2Sqrt, expr.OpFloor: wasm.F64x2Floor,
	expr.OpMin: wasm.F64x2Min, expr.OpMax: wasm.F64x2Max,
	expr.OpLess: wasm.F64x2Lt, expr.OpLessEqual: wasm.F64x2Le, expr.OpEqual: wasm.F64x2Eq,
	expr.OpAnd: wasm.V128And, expr.OpXor: wasm.V128Xor,
	expr.OpRaise: wasm.I64x2Shl, expr.OpDrop: wasm.I64x2ShrU, expr.OpSelect: wasm.V128Bitselect,
}

// An emitter writes a tape as a function that does two rows at a time, and
// returns how many rows it did. It stops short at an angle beyond
// expr.WrapLimit, which is left to the interpreter.
type emitter struct {
	*wasm.Func
	*tape
	slot   wasm.Local // The first of the tape's slots.
	block  wasm.Local // The first of the blocks' addresses.
	column wasm.Local // The first of the current rows' inputs.
	offset wasm.Local // Of the current row, in bytes.
	single wasm.Local // Whether only one row is left.
	wide   wasm.Local // Lanes that met too wide an angle.
	wraps  bool
	// A loop has several vectors in flight, which share the slots of the setup and have their own for the body.
	own    wasm.Local
	varies []bool
}

func (t *tape) emit() []byte {
	e := &emitter{Func: new(wasm.Func), tape: t}
	blocks := 1
	if t.byRow {
		blocks += t.columns + len(t.outputs)
	}
	e.slot, e.column, e.wide = e.Locals(wasm.V128, t.slots), e.Locals(wasm.V128, t.columns), e.Locals(wasm.V128, 1)
	e.block, e.offset, e.single = e.Locals(wasm.I32, blocks), e.Locals(wasm.I32, 1), e.Locals(wasm.I32, 1)
	for i := range blocks {
		e.Block(i).Set(e.block + wasm.Local(i))
	}
	e.instructions(t.setup)
	if t.byRow {
		e.Repeat(e.rows)
	}
	for i := range t.results {
		e.Get(e.block, e.local(t.outputs[i])).With(wasm.V128Store64Lane, 0, 8*(len(t.frame)-len(t.results)+i), 0)
	}
	return e.Get(wasm.N).Module()
}

// rows emits one pass of the loop. All loads come before all stores, so outputs may overwrite inputs.
func (e *emitter) rows() {
	address := func(block int) *wasm.Func { return e.Get(e.block+wasm.Local(block), e.offset).Op(wasm.I32Add) }
	load := func(op wasm.Opcode) func() {
		return func() {
			for i := range e.columns {
				address(1+i).Memory(op, 0).Set(e.column + wasm.Local(i))
			}
		}
	}
	store := func(op wasm.Opcode, immediates ...int) func() {
		return func() {
			for j, s := range e.outputs {
				address(1+e.columns+j).Get(e.local(s)).With(op, immediates...)
			}
		}
	}
	bytes := func() *wasm.Func { return e.Get(wasm.N).Int(3).Op(wasm.I32Shl) }

	bytes().Get(e.offset).Int(8).Op(wasm.I32Add, wasm.I32Eq).Tee(e.single).If(load(wasm.V128Load64Splat), load(wasm.V128Load))
	e.instructions(e.body)
	e.Get(e.single).If(store(wasm.V128Store64Lane, 0, 0, 0), store(wasm.V128Store, 0, 0))
	e.Get(e.offset).Int(16).Op(wasm.I32Add).Tee(e.offset)
	bytes().Op(wasm.I32LtU)
}

func (e *emitter) instructions(code []instruction) {
	e.wraps = false
	for _, in := range code {
		e.instruction(in)
		e.Set(e.local(in.dst))
	}
	e.returnIfWide()
}

func (e *emitter) returnIfWide() {
	if e.wraps {
		e.Get(e.wide).Op(wasm.V128AnyTrue).If(func() { e.Get(e.offset).Int(3).Op(wasm.I32ShrU, wasm.Return) }, nil)
	}
}

func (e *emitter) instruction(in instruction) {
	var args [3]wasm.Local
	for i := range in.op.Arity() {
		args[i] = e.local(in.args[i])
	}
	switch a, b, c := args[0], args[1], args[2]; in.op {
	case expr.OpConst:
		e.Get(e.block).Memory(wasm.V128Load64Splat, 8*int(in.args[0]))
	case expr.OpInput:
		e.Get(e.column + wasm.Local(in.args[0]))
	case expr.OpWrap:
		e.wraps = true
		e.Get(e.wide, a).Op(wasm.F64x2Abs).Splat(math.Float64bits(expr.WrapLimit)).Op(wasm.F64x2Ge, wasm.V128Or).Set(e.wide).Get(a)
	case expr.OpSelect:
		e.Get(b, c, a).Op(opcodes[in.op])
	case expr.OpOr:
		if e.Get(a); a != b { // See Opaque.
			e.Get(b).Op(wasm.V128Or)
		}
	case expr.OpRaise, expr.OpDrop:
		e.Get(a).Int(52).Op(opcodes[in.op])
	default:
		e.Get(args[:in.op.Arity()]...).Op(opcodes[in.op])
	}
}

func (e *emitter) local(slot int32) wasm.Local {
	if e.varies != nil && e.varies[slot] {
		return e.own + wasm.Local(slot)
	}
	return e.slot + wasm.Local(slot)
}
