//go:build js && wasm

// Package browser is the page's hold on what only a browser has: a WebAssembly
// compiler, canvases, workers, promises and the address bar.
package browser

import (
	"syscall/js"
	"unsafe"

	"thalweg/core/kernel"
)

// runtime is what web/runtime.js prepared before starting Go.
var runtime = js.Global().Get("thalwegRuntime")

// callSlot calls an entry of the shared function table, with no JavaScript in between.
//
//go:wasmimport thalweg call
func callSlot(slot, n int32, addresses unsafe.Pointer) int32

// Host compiles kernels with the browser. They import Go's memory and work on its slices in place.
var Host kernel.Host = &host{}

type host struct {
	// owners holds the routine in each slot of the table. Slots are reused in turn,
	// and a routine that has lost its slot takes another when it is next called.
	owners    [128]*routine
	next      int32
	addresses []uint64
}

type routine struct {
	host *host
	run  js.Value
	slot int32
}

// Patience is about the number of interpreted rows that cost as much as compiling.
func (*host) Patience() int { return 300 }

func (h *host) Load(module []byte) kernel.Routine {
	run := runtime.Call("compile", Bytes(module))
	if run.IsNull() {
		return nil
	}
	return &routine{host: h, run: run}
}

func (r *routine) Call(n int, blocks [][]float64) int {
	h := r.host
	if h.owners[r.slot] != r {
		r.slot, h.next = h.next, (h.next+1)%int32(len(h.owners))
		h.owners[r.slot] = r
		runtime.Call("place", r.slot, r.run)
	}
	if len(h.addresses) < len(blocks) {
		h.addresses = make([]uint64, len(blocks))
	}
	for i, b := range blocks {
		h.addresses[i] = uint64(uintptr(unsafe.Pointer(unsafe.SliceData(b))))
	}
	return int(callSlot(r.slot, int32(n), unsafe.Pointer(unsafe.SliceData(h.addresses))))
}
