package linear

import "thalweg/core/kernel/wasm"

// A triangle is a triangular system, with its rows in the order of solving.
type triangle struct {
	// For each row, code has its byte offset, its number of entries off the
	// diagonal and their byte offsets; values has the reciprocal of the
	// diagonal and then those entries, already multiplied by it.
	code          []int32
	block, values []float64
}

// newTriangle takes the entries off the diagonal from m, which is strictly lower or, if upper, strictly upper triangular.
func newTriangle(m *Matrix, diagonal []float64, upper bool) *triangle {
	t := &triangle{values: make([]float64, 0, m.rows+len(m.values))}
	t.code, t.block = packed(2*m.rows + len(m.values))
	code := t.code[:0]
	for i := range m.rows {
		if upper {
			i = m.rows - 1 - i
		}
		columns, values := m.Row(i)
		code, t.values = append(code, int32(8*i), int32(len(columns))), append(t.values, 1/diagonal[i])
		for k := range columns {
			if upper { // The unknown found last is needed last.
				k = len(columns) - 1 - k
			}
			code, t.values = append(code, 8*columns[k]), append(t.values, values[k]/diagonal[i])
		}
	}
	return t
}

// solve sets out to the solution for the right-hand side in, which may be out.
func (l *loops) solve(t *triangle, in, out []float64) {
	if l.solving.ready(l.host, len(in), emitSolve) {
		l.call(&l.solving, len(in), in, out, t.block, t.values)
		return
	}
	for code, values := t.code, t.values; len(code) > 0; {
		i, count := code[0]>>3, code[1]
		v := float64(in[i] * values[0])
		for k, j := range code[2 : 2+count] {
			v -= float64(values[1+k] * out[j>>3])
		}
		out[i], code, values = v, code[2+count:], values[1+count:]
	}
}

func emitSolve() []byte {
	var f wasm.Func
	in := f.Locals(wasm.I32, 7)
	out, code, values, row, left, done := in+1, in+2, in+3, in+4, in+5, in+6
	v := f.Locals(wasm.F64, 1)
	for k := range 4 {
		f.Block(1 + k).Set(in + wasm.Local(k))
	}
	// term pushes the next value times the element of a vector whose offset is on the stack.
	term := func(vector wasm.Local) {
		f.Get(vector).Op(wasm.I32Add).Memory(wasm.F64Load, 0).Get(values).Memory(wasm.F64Load, 0).Op(wasm.F64Mul)
		bump(&f, values, 8)
	}
	f.Repeat(func() {
		f.Get(code).Memory(wasm.I32Load, 0).Tee(row)
		term(in)
		f.Set(v).Get(code).Memory(wasm.I32Load, 4).Tee(left).If(func() {
			f.Repeat(func() {
				f.Get(v, code).Memory(wasm.I32Load, 8)
				term(out)
				bump(f.Op(wasm.F64Sub).Set(v), code, 4).Get(left).Int(1).Op(wasm.I32Sub).Tee(left)
			})
		}, nil)
		f.Get(out, row).Op(wasm.I32Add).Get(v).Memory(wasm.F64Store, 0)
		bump(bump(&f, code, 8), done, 1).Get(done, wasm.N).Op(wasm.I32Ne)
	})
	return f.Get(wasm.N).Module()
}
