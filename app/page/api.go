//go:build js && wasm

package page

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/core/lesson"
	"thalweg/core/scene"
)

// call serves the script API: its arguments are a method's name, a list of that method's, and the two functions that settle its promise.
func (p *Page) call(_ js.Value, args []js.Value) any {
	settle := browser.Settler(args[2], args[3])
	guard(settle, func() error {
		first, second := args[1].Index(0), args[1].Index(1)
		switch method := args[0].String(); method {
		case "load":
			return p.load(first, settle)
		case "getScene":
			p.report(settle, func() any { return p.Scene })
		case "evaluate":
			return p.evaluate(first, second, settle)
		case "solve":
			return p.solve(first, settle)
		case "map":
			return p.mapStarts(first, second, settle)
		case "lessons":
			p.report(settle, func() any { return lesson.List() })
		default:
			return fmt.Errorf("there is no method %q", method)
		}
		return nil
	})
	return nil
}

// report settles with a value as it is once all that has been asked so far is answered.
func (p *Page) report(settle browser.Settle, value func() any) {
	if p.Then(func() { settle(plain(value())) }); p.Pending() {
		p.step()
	}
}

// guard rejects a promise if its work fails, even by a fault of ours, which would otherwise end the program.
func guard(settle browser.Settle, work func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			settle(nil, ownFault(cause))
		}
	}()
	if err := work(); err != nil {
		settle(nil, err)
	}
}

// plain returns a Go value as JavaScript's JSON would read it.
func plain(v any) (any, error) {
	data, err := json.Marshal(v)
	if err != nil {
		return nil, err
	}
	return window.Get("JSON").Call("parse", string(data)), nil
}

// sceneOf reads a script's scene: an object, its JSON, or the fragment of a link.
func sceneOf(v js.Value) (scene.Scene, error) {
	if v.Type() == js.TypeString {
		if text := strings.TrimSpace(v.String()); !strings.HasPrefix(text, "{") {
			return scene.ParseLink(text)
		}
		return scene.ParseJSON([]byte(v.String()))
	}
	text, long := js.Undefined(), js.ValueOf(map[string]any{})
	if err := browser.Try(func() { text = browser.Runtime().Call("stringify", v, long, scene.LongText) }); err != nil {
		return scene.Scene{}, err
	}
	if text.IsUndefined() {
		return scene.ParseJSON([]byte("null"))
	}
	sc, err := scene.ParseJSON([]byte(text.String()))
	for _, key := range []string{"A", "b", "data"} {
		switch file := long.Get(key); {
		case err != nil || file.IsUndefined():
		case window.Call("Object", file).Get("length").Int() > scene.MaxFile:
			err = scene.Errorf(key, "the file is past the limit of %d MB", scene.MaxFile>>20)
		default:
			err = sc.Set(key, browser.LongString(file))
		}
	}
	return sc, err
}

func (p *Page) load(given js.Value, settle browser.Settle) error {
	sc, err := sceneOf(given)
	if err == nil {
		p.Load(sc, func(err error) { settle(js.Undefined(), err) })
		p.step()
	}
	return err
}

// object makes one from names and values in turn. Its keys keep their order, as those of a Go map would not.
func object(members ...any) js.Value {
	o := window.Get("Object").New()
	for i := 0; i < len(members); i += 2 {
		o.Set(members[i].(string), members[i+1])
	}
	return o
}

// inSlices calls work, now and between the page's other tasks, until it reports that it is done or must wait for wake.
func inSlices(settle browser.Settle, work func(wake func()) (again bool)) {
	var turn func()
	due := false
	turn = func() {
		guard(settle, func() error {
			if work(turn) && !due {
				due = true
				browser.Soon(func() { due = false; turn() })
			}
			return nil
		})
	}
	turn()
}
