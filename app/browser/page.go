//go:build js && wasm

package browser

import (
	"errors"
	"syscall/js"
)

// Runtime returns the object that the loader prepared for this program.
func Runtime() js.Value { return runtime }

// Try runs f, and returns any exception that JavaScript throws in it. A sandbox forbids much by throwing.
func Try(f func()) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case js.Error:
			err = errorOf(thrown.Value)
		default:
			panic(thrown)
		}
	}()
	f()
	return nil
}

func errorOf(v js.Value) error {
	if v.Type() == js.TypeObject && v.Get("message").Truthy() {
		v = v.Get("message")
	}
	return errors.New(js.Global().Call("String", v).String())
}

// Once returns a JavaScript function that may be called once, and passes its first argument to f.
func Once(f func(js.Value)) (once js.Func) {
	once = Callback(func(v js.Value) {
		once.Release()
		f(v)
	})
	return once
}

// Await calls done when a promise settles.
func Await(promise js.Value, done func(js.Value, error)) {
	js.Global().Get("Promise").Call("allSettled", []any{promise}).Call("then", Once(func(results js.Value) {
		if result := results.Index(0); result.Get("status").String() == "fulfilled" {
			done(result.Get("value"), nil)
		} else {
			done(js.Undefined(), errorOf(result.Get("reason")))
		}
	}))
}

// A Settle fulfils a promise with a value or, given an error, rejects it.
type Settle func(value any, err error)

// Settler joins the two functions of a promise.
func Settler(resolve, reject js.Value) Settle {
	return func(value any, err error) {
		if err != nil {
			reject.Invoke(js.Global().Get("Error").New(err.Error()))
		} else {
			resolve.Invoke(value)
		}
	}
}

// Download offers a Blob to the user as a file.
func Download(name string, blob js.Value) {
	urls, link := js.Global().Get("URL"), js.Global().Get("document").Call("createElement", "a")
	address := urls.Call("createObjectURL", blob)
	link.Set("href", address)
	link.Set("download", name)
	link.Call("click")
	js.Global().Call("setTimeout", Once(func(js.Value) { urls.Call("revokeObjectURL", address) }), 60_000)
}

// Blob copies data into a Blob of a media type.
func Blob(data []byte, mediaType string) js.Value {
	return js.Global().Get("Blob").New([]any{Bytes(data)}, map[string]any{"type": mediaType})
}

// NewResizeObserver returns an observer that calls f before the next frame. It must not enter Go at once:
// any goroutine that is due would run too, and a browser reports an error if sizes change while it is announcing them.
func NewResizeObserver(f func()) js.Value {
	window := js.Global()
	return window.Get("ResizeObserver").New(window.Get("requestAnimationFrame").Call("bind", window, Callback(func(js.Value) { f() })))
}
