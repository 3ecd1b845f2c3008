// Package wasm assembles the one-function WebAssembly modules that the kernel emits.
//
// A module imports its memory as env.memory and exports
//
//	run(n, table i32) i32
//
// where table points at the addresses of the caller's blocks, eight bytes each.
package wasm

import "encoding/binary"

// A Type is the type of a value.
type Type byte

// The value types.
const (
	I32  Type = 0x7f
	F64  Type = 0x7c
	V128 Type = 0x7b
)

// A Local is a parameter or variable of the function.
type Local int

// The function's parameters.
const (
	N Local = iota
	Table
)

// A Func is the function being assembled.
type Func struct {
	locals []byte
	groups int
	count  int
	code   []byte
}

// Locals declares n consecutive variables, all zero at first, and returns the first.
func (f *Func) Locals(t Type, n int) Local {
	first := Table + 1 + Local(f.count)
	f.locals = append(binary.AppendUvarint(f.locals, uint64(n)), byte(t))
	f.groups++
	f.count += n
	return first
}

// Op appends instructions that take no immediate.
func (f *Func) Op(ops ...Opcode) *Func {
	for _, op := range ops {
		if op >= simd {
			f.code = binary.AppendUvarint(append(f.code, 0xfd), uint64(op-simd))
		} else {
			f.code = append(f.code, byte(op))
		}
	}
	return f
}

// With appends an instruction with unsigned immediates, such as a label or a lane.
func (f *Func) With(op Opcode, immediates ...int) *Func {
	f.Op(op)
	for _, v := range immediates {
		f.code = binary.AppendUvarint(f.code, uint64(v))
	}
	return f
}

// Get pushes variables.
func (f *Func) Get(locals ...Local) *Func {
	for _, l := range locals {
		f.With(localGet, int(l))
	}
	return f
}

// Set pops into a variable.
func (f *Func) Set(l Local) *Func { return f.With(localSet, int(l)) }

// Tee sets a variable and leaves the value.
func (f *Func) Tee(l Local) *Func { return f.With(localTee, int(l)) }

// Int pushes an i32.
func (f *Func) Int(v int) *Func {
	f.Op(i32Const)
	for ; v < -64 || v > 63; v >>= 7 {
		f.code = append(f.code, byte(v)|0x80)
	}
	f.code = append(f.code, byte(v)&0x7f)
	return f
}

// Splat pushes a vector with the given bits in both lanes.
func (f *Func) Splat(bits uint64) *Func {
	f.Op(v128Const)
	f.code = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(f.code, bits), bits)
	return f
}

// Memory appends a load or a store at an offset from the address on the stack.
func (f *Func) Memory(op Opcode, offset int) *Func { return f.With(op, 0, offset) }

// Block pushes the address of the caller's i-th block.
func (f *Func) Block(i int) *Func { return f.Get(Table).Memory(I32Load, 8*i) }

// If pops a condition and runs then, or else otherwise, which may be nil.
func (f *Func) If(then, otherwise func()) {
	f.With(ifOp, noResult)
	then()
	if otherwise != nil {
		f.Op(elseOp)
		otherwise()
	}
	f.Op(end)
}

// Repeat runs body again for as long as it leaves a true condition.
func (f *Func) Repeat(body func()) {
	f.With(loop, noResult)
	body()
	f.With(brIf, 0).Op(end)
}

// Module returns the finished module. The function must have left its result on the stack.
func (f *Func) Module() []byte {
	body := append(binary.AppendUvarint(nil, uint64(f.groups)), f.locals...)
	body = append(append(body, f.code...), byte(end))
	module := []byte("\x00asm\x01\x00\x00\x00")
	module = section(module, 1, []byte{0x60, 2, byte(I32), byte(I32), 1, byte(I32)})
	module = section(module, 2, []byte("\x03env\x06memory\x02\x00\x00"))
	module = section(module, 3, []byte{0})
	module = section(module, 7, []byte("\x03run\x00\x00"))
	return section(module, 10, append(binary.AppendUvarint(nil, uint64(len(body))), body...))
}

// section appends a section that holds one entry.
func section(module []byte, id byte, entry []byte) []byte {
	module = binary.AppendUvarint(append(module, id), uint64(len(entry)+1))
	return append(append(module, 1), entry...)
}
