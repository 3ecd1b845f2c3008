//go:build js && wasm

package browser

import (
	"syscall/js"
	"unsafe"
)

// Bytes copies data into a new Uint8Array.
func Bytes(data []byte) js.Value { return BytesIn(js.Undefined(), data) }

var uint8Array, float64Array = js.Global().Get("Uint8Array"), js.Global().Get("Float64Array")

// BytesIn is [Bytes] in the buffer of a spare array, if there is one and it is large enough. New memory is slow to touch.
func BytesIn(spare js.Value, data []byte) (array js.Value) {
	if spare.Truthy() && spare.Get("buffer").Get("byteLength").Int() >= len(data) {
		array = uint8Array.New(spare.Get("buffer"), 0, len(data))
	} else {
		array = uint8Array.New(len(data))
	}
	js.CopyBytesToJS(array, data)
	return array
}

// raw copies the memory of some numbers into a new Uint8Array.
func raw[T float32 | uint16](values []T) js.Value {
	return Bytes(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), int(unsafe.Sizeof(T(0)))*len(values)))
}

// Floats copies numbers into a new Float64Array.
func Floats(values []float64) js.Value {
	array := float64Array.New(len(values))
	CopyInto(array, values, 0, len(values))
	return array
}

// CopyInto copies the numbers from one index up to another to the same places in a typed array of their type.
func CopyInto[T float64 | int32](array js.Value, values []T, from, to int) {
	copyInto.Invoke(array, from, uintptr(unsafe.Pointer(unsafe.SliceData(values[from:to]))), to-from)
}

var copyInto = runtime.Get("copyInto")

// Listen calls handle, during the event, whenever target fires it.
func Listen(target js.Value, event string, handle func(e js.Value)) {
	target.Call("addEventListener", event, Callback(handle), map[string]any{"passive": false})
}

// Callback returns a JavaScript function that lasts as long as the page and passes its first argument to f.
func Callback(f func(js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, args []js.Value) any {
		f(append(args, js.Undefined())[0])
		return nil
	})
}

// A Task is a function that is asked for any number of times and then runs once.
type Task struct {
	run     js.Func
	waiting bool
	timer   js.Value
}

// NewTask returns a task that runs f.
func NewTask(f func()) *Task {
	t := &Task{}
	t.run = Callback(func(js.Value) {
		t.waiting = false
		f()
	})
	return t
}

// NextFrame runs the task before the next frame is drawn.
func (t *Task) NextFrame() {
	if !t.waiting {
		t.waiting = true
		js.Global().Call("requestAnimationFrame", t.run)
	}
}

// Soon runs the task once waiting events have been handled, even in a hidden page.
func (t *Task) Soon() {
	if !t.waiting {
		t.waiting = true
		soon.Invoke(t.run)
	}
}

var (
	soon    = runtime.Get("soon")
	queue   []func()
	dequeue = Callback(func(js.Value) {
		f := queue[0]
		queue[0], queue = nil, queue[1:]
		f()
	})
)

// Soon is [Task.Soon] for a function that runs once.
func Soon(f func()) {
	queue = append(queue, f)
	soon.Invoke(dequeue)
}

// Yield waits while the browser does its other tasks. It must not be called from one of them.
func Yield() {
	done := make(chan struct{})
	Soon(func() { close(done) })
	<-done
}

// Cancel takes back the last [Task.After].
func (t *Task) Cancel() {
	if t.timer.Truthy() {
		js.Global().Call("clearTimeout", t.timer)
		t.timer = js.Undefined()
	}
}

// After runs the task when it has not been asked for again for so many milliseconds.
func (t *Task) After(milliseconds int) {
	t.Cancel()
	t.timer = js.Global().Call("setTimeout", t.run, milliseconds)
}

// GoBytes copies a Uint8Array.
func GoBytes(array js.Value) []byte { return ReuseBytes(nil, array) }

// ReuseBytes is [GoBytes] in the memory of data, if that is enough.
func ReuseBytes(data []byte, array js.Value) []byte {
	n := array.Length()
	if cap(data) < n {
		data = make([]byte, n)
	}
	js.CopyBytesToGo(data[:n], array)
	return data[:n]
}

// LongString is v.String() with one copy in Go's memory, which never shrinks, in place of two.
func LongString(v js.Value) string {
	data := GoBytes(js.Global().Get("TextEncoder").New().Call("encode", v))
	return unsafe.String(unsafe.SliceData(data), len(data))
}
