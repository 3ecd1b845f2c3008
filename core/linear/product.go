package linear

import "thalweg/core/kernel/wasm"

// A product multiplies by one matrix.
//
// For the emitted loop it keeps a second copy, in slices of four rows whose
// k-th entries lie side by side, short rows padded with zeros (the sliced
// ELLPACK format). Where each row of a slice is the one above moved one column
// right, as in any stencil or band, x is read in whole vectors through one index.
type product struct {
	*Matrix
	// code has, for each slice, its number of gathered entries and of shifted
	// entries, one of which is 0, and then their byte offsets into x.
	code, sliced []float64
	unsuited     bool
}

// multiply sets out to Ax and returns w·out. The vector w may be out.
func (l *loops) multiply(a *product, x, out, w []float64) float64 {
	l.frame = [frameSize]float64{}
	done := 0
	if a.rows >= lanes && l.multiplying.ready(l.host, len(a.values), emitProduct) && a.slice() {
		done = l.call(&l.multiplying, a.rows&^(lanes-1), out, w, x, a.code, a.sliced)
	}
	a.multiplyFrom(done, x, out)
	for i := done; i < a.rows; i++ {
		l.frame[i&3] += float64(w[i] * out[i])
	}
	return l.sum(0)
}

// survey returns the length of the longest row of the slice that starts at row i, and whether its rows are shifts.
func (a *product) survey(i int) (width int, shifts bool) {
	first, _ := a.Row(i)
	width, shifts = len(first), true
	for r := 1; r < lanes; r++ {
		columns, _ := a.Row(i + r)
		width, shifts = max(width, len(columns)), shifts && len(columns) == len(first)
		for k := 0; shifts && k < len(first); k++ {
			shifts = columns[k] == first[k]+int32(r)
		}
	}
	return width, shifts
}

// slice makes the second copy, unless padding would swell it, and reports whether there is one.
func (a *product) slice() bool {
	if a.code != nil || a.unsuited {
		return !a.unsuited
	}
	words, entries := 0, 0
	for i := 0; i+lanes <= a.rows; i += lanes {
		width, shifts := a.survey(i)
		if words, entries = words+2+width, entries+lanes*width; !shifts {
			words += (lanes - 1) * width
		}
	}
	if a.unsuited = entries > len(a.values)+MaxEntries; a.unsuited {
		return false
	}
	var code []int32
	code, a.code = packed(words)
	a.sliced = make([]float64, entries)
	for i, sliced := 0, a.sliced; i+lanes <= a.rows; i += lanes {
		width, shifts := a.survey(i)
		count, stride := &code[0], lanes
		if shifts {
			count, stride = &code[1], 1
		}
		*count, code = int32(width), code[2:]
		for r := range lanes {
			columns, values := a.Row(i + r)
			for k, j := range columns {
				if sliced[k*lanes+r] = values[k]; r < stride {
					code[k*stride+r] = 8 * j
				}
			}
		}
		code, sliced = code[width*stride:], sliced[width*lanes:]
	}
	return true
}

func emitProduct() []byte {
	e := newVectorLoop(5)
	x, code, values := e.blocks+2, e.blocks+3, e.blocks+4
	left, from, rows := e.Locals(wasm.I32, 1), e.Locals(wasm.I32, 1), e.Locals(wasm.V128, 2)
	element := func(k int) *wasm.Func { return e.Get(code).Memory(wasm.I32Load, 8+4*k).Get(x).Op(wasm.I32Add) }
	// entries emits the loop over a slice's columns, with read pushing two elements of x.
	entries := func(indices int, read func()) {
		e.Repeat(func() {
			e.halves(func() {
				row := rows + wasm.Local(e.half)
				e.Get(row)
				read()
				e.Get(values).Memory(wasm.V128Load, 16*e.half).Op(wasm.F64x2Mul, wasm.F64x2Add).Set(row)
			})
			bump(bump(&e.Func, code, 4*indices), values, 8*lanes)
			e.Get(left).Int(1).Op(wasm.I32Sub).Tee(left)
		})
	}
	shifted := func() {
		if e.half == 0 {
			element(0).Set(from)
		}
		e.Get(from).Memory(wasm.V128Load, 16*e.half)
	}
	gathered := func() {
		element(2*e.half + 1)
		element(2*e.half).Memory(wasm.V128Load64Zero, 0).With(wasm.V128Load64Lane, 0, 0, 1)
	}
	return e.run(func() {
		e.Splat(0).Tee(rows).Set(rows + 1)
		e.Get(code).Memory(wasm.I32Load, 4).Tee(left).If(func() { entries(1, shifted) }, func() {
			e.Get(code).Memory(wasm.I32Load, 0).Tee(left).If(func() { entries(lanes, gathered) }, nil)
		})
		bump(&e.Func, code, 8)
		e.halves(func() {
			e.Get(rows + wasm.Local(e.half))
			e.store().load(1).Get(e.value)
			e.accumulate(0)
		})
	})
}
