package linear

import (
	"unsafe"

	"thalweg/core/kernel"
	"thalweg/core/kernel/wasm"
)

// lanes is how many rows the emitted loops take at once, as two vectors of two.
// A sum is kept as that many partial sums, element i going to i mod lanes.
const lanes = 4

// shortest is the length below which a call costs more than it saves.
const shortest = 16

// A routine is an emitted loop, loaded once it has been worth it.
type routine struct {
	loaded kernel.Routine
	tried  bool
	spent  int
}

func (r *routine) ready(host kernel.Host, n int, emit func() []byte) bool {
	if host == nil || n < shortest {
		return false
	}
	if r.spent += n; !r.tried && r.spent > host.Patience() {
		r.tried = true
		if module := emit(); module != nil {
			r.loaded = host.Load(module)
		}
	}
	return r.loaded != nil
}

// packed returns n integers, and the same memory as a block that a routine can be given.
func packed(n int) ([]int32, []float64) {
	block := make([]float64, n/2+1)
	return unsafe.Slice((*int32)(unsafe.Pointer(&block[0])), n), block
}

// The frame is block 0 of every loop: two sums of so many lanes, then a scalar.
const (
	frameScalar = 2 * lanes
	frameSize   = frameScalar + 1
)

// loops runs the vector operations of a step.
type loops struct {
	host                               kernel.Host
	frame                              [frameSize]float64
	blocks                             [][]float64
	dotting, adding, turning, updating routine
	scaling, solving, multiplying      routine
}

// call runs a loaded routine on the frame and the blocks.
func (l *loops) call(r *routine, n int, blocks ...[]float64) int {
	l.blocks = append(append(l.blocks[:0], l.frame[:]), blocks...)
	return r.loaded.Call(n, l.blocks)
}

// begin clears the sums, does what it can of an elementwise loop in emitted code, and returns where the twin takes over.
func (l *loops) begin(r *routine, body func(*vectorLoop), scalar float64, blocks ...[]float64) int {
	l.frame = [frameSize]float64{frameScalar: scalar}
	n, count := len(blocks[0]), len(blocks)
	if !r.ready(l.host, n, func() []byte { return emitVectorLoop(count, body) }) {
		return 0
	}
	return l.call(r, n&^(lanes-1), blocks...)
}

func (l *loops) sum(k int) float64 {
	s := l.frame[k*lanes:]
	return (s[0] + s[1]) + (s[2] + s[3])
}

// dot returns a·b.
func (l *loops) dot(a, b []float64) float64 {
	for i := l.begin(&l.dotting, emitDot, 0, a, b); i < len(a); i++ {
		l.frame[i&3] += float64(a[i] * b[i])
	}
	return l.sum(0)
}

func emitDot(e *vectorLoop) {
	e.load(0).load(1).accumulate(0)
}

// add sets out to a + t·b and returns out·out.
func (l *loops) add(out, a []float64, t float64, b []float64) float64 {
	for i := l.begin(&l.adding, emitAdd, t, out, a, b); i < len(out); i++ {
		v := a[i] + float64(t*b[i])
		out[i] = v
		l.frame[i&3] += float64(v * v)
	}
	return l.sum(0)
}

func emitAdd(e *vectorLoop) {
	e.load(1).load(2).Get(e.scalar).Op(wasm.F64x2Mul, wasm.F64x2Add)
	e.store().Get(e.value, e.value)
	e.accumulate(0)
}

// update sets out to g + t·q, and returns out·out and x·(out + c).
func (l *loops) update(out, g []float64, t float64, q, x, c []float64) (square, along float64) {
	for i := l.begin(&l.updating, emitUpdate, t, out, g, q, x, c); i < len(out); i++ {
		v := g[i] + float64(t*q[i])
		out[i] = v
		l.frame[i&3] += float64(v * v)
		l.frame[lanes+i&3] += float64((v + c[i]) * x[i])
	}
	return l.sum(0), l.sum(1)
}

func emitUpdate(e *vectorLoop) {
	emitAdd(e)
	e.load(4).Get(e.value).Op(wasm.F64x2Add)
	e.load(3).accumulate(1)
}

// turn sets p to β·p − z, and returns g·p.
func (l *loops) turn(p []float64, beta float64, z, g []float64) float64 {
	for i := l.begin(&l.turning, emitTurn, beta, p, z, g); i < len(p); i++ {
		v := float64(beta*p[i]) - z[i]
		p[i] = v
		l.frame[i&3] += float64(g[i] * v)
	}
	return l.sum(0)
}

func emitTurn(e *vectorLoop) {
	e.load(0).Get(e.scalar).Op(wasm.F64x2Mul)
	e.load(1).Op(wasm.F64x2Sub)
	e.store().load(2).Get(e.value)
	e.accumulate(0)
}

// weigh sets out to w times g, element by element, and returns g·out.
func (l *loops) weigh(out, w, g []float64) float64 {
	for i := l.begin(&l.scaling, emitWeigh, 0, out, w, g); i < len(out); i++ {
		out[i] = w[i] * g[i]
		l.frame[i&3] += float64(g[i] * out[i])
	}
	return l.sum(0)
}

func emitWeigh(e *vectorLoop) {
	e.load(1).load(2).Op(wasm.F64x2Mul)
	e.store().load(2).Get(e.value)
	e.accumulate(0)
}

// A vectorLoop emits a pass over vectors of one length. Its body is written for one pair of elements.
type vectorLoop struct {
	wasm.Func
	blocks, offset      wasm.Local
	scalar, value, sums wasm.Local
	half                int // Which pair of the lanes the body is at.
}

// newVectorLoop starts a function whose vectors follow the frame.
func newVectorLoop(vectors int) *vectorLoop {
	e := &vectorLoop{}
	e.blocks, e.offset = e.Locals(wasm.I32, vectors), e.Locals(wasm.I32, 1)
	e.scalar, e.value, e.sums = e.Locals(wasm.V128, 1), e.Locals(wasm.V128, 1), e.Locals(wasm.V128, lanes)
	for k := range vectors {
		e.Block(1 + k).Set(e.blocks + wasm.Local(k))
	}
	e.Block(0).Memory(wasm.V128Load64Splat, 8*frameScalar).Set(e.scalar)
	return e
}

func emitVectorLoop(vectors int, body func(*vectorLoop)) []byte {
	e := newVectorLoop(vectors)
	return e.run(func() { e.halves(func() { body(e) }) })
}

func (e *vectorLoop) halves(body func()) {
	for e.half = range 2 {
		body()
	}
}

// run repeats body for each group of lanes, stores the sums and ends the function.
func (e *vectorLoop) run(body func()) []byte {
	e.Repeat(func() {
		body()
		e.Get(e.offset).Int(8*lanes).Op(wasm.I32Add).Tee(e.offset).Get(wasm.N).Int(3).Op(wasm.I32Shl, wasm.I32LtU)
	})
	for k := range lanes {
		e.Block(0).Get(e.sums+wasm.Local(k)).Memory(wasm.V128Store, 16*k)
	}
	return e.Get(wasm.N).Module()
}

func (e *vectorLoop) address(vector int) *wasm.Func {
	return e.Get(e.blocks+wasm.Local(vector), e.offset).Op(wasm.I32Add)
}

func (e *vectorLoop) load(vector int) *vectorLoop {
	e.address(vector).Memory(wasm.V128Load, 16*e.half)
	return e
}

// store pops into the first vector, and into e.value.
func (e *vectorLoop) store() *vectorLoop {
	e.Set(e.value)
	e.address(0).Get(e.value).Memory(wasm.V128Store, 16*e.half)
	return e
}

// accumulate pops two values and adds their product to a sum.
func (e *vectorLoop) accumulate(k int) {
	sum := e.sums + wasm.Local(2*k+e.half)
	e.Op(wasm.F64x2Mul).Get(sum).Op(wasm.F64x2Add).Set(sum)
}

// bump adds to an address.
func bump(f *wasm.Func, address wasm.Local, bytes int) *wasm.Func {
	return f.Get(address).Int(bytes).Op(wasm.I32Add).Set(address)
}
