package wasm

// An Opcode is an instruction, named as in the WebAssembly specification.
type Opcode uint16

// noResult is the type of a block that leaves nothing on the stack.
const noResult = 0x40

const simd Opcode = 0x100

const (
	loop      Opcode = 0x03
	ifOp      Opcode = 0x04
	elseOp    Opcode = 0x05
	end       Opcode = 0x0b
	brIf      Opcode = 0x0d
	localGet  Opcode = 0x20
	localSet  Opcode = 0x21
	localTee  Opcode = 0x22
	i32Const  Opcode = 0x41
	v128Const Opcode = simd + 0x0c
)

// Scalar instructions.
const (
	Return  Opcode = 0x0f
	I32Load Opcode = 0x28
	I32And  Opcode = 0x71
	I32Eq   Opcode = 0x46
	I32LtU  Opcode = 0x49
	I32Add  Opcode = 0x6a
	I32Shl  Opcode = 0x74
	I32ShrU Opcode = 0x76

	F64Load  Opcode = 0x2b
	F64Store Opcode = 0x39
	I32Ne    Opcode = 0x47
	I32Sub   Opcode = 0x6b
	F64Sub   Opcode = 0xa1
	F64Mul   Opcode = 0xa2
)

// Vector instructions.
const (
	V128Load        = simd + 0x00
	V128Load64Splat = simd + 0x0a
	V128Store       = simd + 0x0b
	F64x2Eq         = simd + 0x47
	F64x2Lt         = simd + 0x49
	F64x2Le         = simd + 0x4b
	F64x2Ge         = simd + 0x4c
	V128Not         = simd + 0x4d
	V128And         = simd + 0x4e
	V128Or          = simd + 0x50
	V128Xor         = simd + 0x51
	V128Bitselect   = simd + 0x52
	V128AnyTrue     = simd + 0x53
	V128Load64Lane  = simd + 0x57
	V128Store64Lane = simd + 0x5b
	V128Load64Zero  = simd + 0x5d
	F64x2Floor      = simd + 0x75
	I64x2Shl        = simd + 0xcb
	I64x2ShrU       = simd + 0xcd
	F64x2Abs        = simd + 0xec
	F64x2Neg        = simd + 0xed
	F64x2Sqrt       = simd + 0xef
	F64x2Add        = simd + 0xf0
	F64x2Sub        = simd + 0xf1
	F64x2Mul        = simd + 0xf2
	F64x2Div        = simd + 0xf3
	F64x2Min        = simd + 0xf4
	F64x2Max        = simd + 0xf5
)
