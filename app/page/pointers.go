//go:build js && wasm

package page

import (
	"math"
	"strings"
	"syscall/js"

	"thalweg/core/engine"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
	"thalweg/core/scene"
	"thalweg/core/session"
)

const figureSelector = "canvas[data-figure]"

// pointer reads where a pointer event, a wheel event or a touch is on a canvas.
func pointer(e, canvas js.Value) session.Pointer {
	box := canvas.Call("getBoundingClientRect")
	p := session.Pointer{
		Figure: data(canvas, "figure"),
		At:     draw.Point{X: e.Get("clientX").Float() - box.Get("left").Float(), Y: e.Get("clientY").Float() - box.Get("top").Float()},
	}
	if id := e.Get("pointerId"); !id.IsUndefined() {
		p.ID, p.Touch = id.Int(), e.Get("pointerType").String() == "touch"
	}
	return p
}

func (p *Page) listenToPointers() {
	flush := func() {
		if p.Pending() {
			p.frame.NextFrame()
		}
	}
	on("pointerdown", figureSelector, func(e, canvas js.Value) {
		if e.Get("button").Int() == 0 {
			if e.Get("isTrusted").Bool() { // A pointer made by a script cannot be captured.
				canvas.Call("setPointerCapture", e.Get("pointerId"))
			}
			p.Press(pointer(e, canvas))
			flush()
		}
	})
	on("pointermove", figureSelector, func(e, canvas js.Value) {
		canvas.Get("style").Set("cursor", p.Move(pointer(e, canvas)))
		flush()
	})
	for _, event := range []string{"pointerup", "pointercancel"} {
		on(event, figureSelector, func(e, canvas js.Value) {
			p.Release(pointer(e, canvas), event == "pointercancel")
			flush()
		})
	}
	on("pointerout", figureSelector+", [data-iterate]", func(_, _ js.Value) {
		p.Hover(nil)
		flush()
	})
	on("pointerover", "[data-iterate]", func(_, row js.Value) {
		if at, err := scene.Numbers(data(row, "iterate")); err == nil {
			p.Hover(&panel.Iterate{Run: int(at[0]), Step: int(at[1])})
			flush()
		}
	})
	// One finger scrolls the page past a figure, unless it has hold of something.
	on("touchstart", figureSelector, func(e, canvas js.Value) {
		touches := e.Get("targetTouches")
		finger := pointer(touches.Index(0), canvas)
		if finger.Touch = true; e.Get("cancelable").Bool() && (touches.Length() > 1 || p.Grips(finger) || p.Status.Orbits) {
			e.Call("preventDefault")
		}
	})
	document.Call("getElementById", engine.PlotKey).Call("addEventListener", "wheel", js.FuncOf(func(canvas js.Value, args []js.Value) any {
		p.wheel(args[0], canvas)
		flush()
		return nil
	}), map[string]any{"passive": false})
}

// wheel zooms. In a frame the wheel is the outer page's, unless Ctrl is held, as it is for a pinch on a trackpad.
func (p *Page) wheel(e, canvas js.Value) {
	pinch := e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()
	if p.Embedded && !pinch || p.Scene.Locks("view") {
		return
	}
	e.Call("preventDefault")
	pixels := e.Get("deltaY").Float() * [...]float64{1, 33, 400}[e.Get("deltaMode").Int()]
	if pinch && math.Abs(pixels) < 40 {
		pixels *= 4
	}
	p.Zoom(new(pointer(e, canvas).At), math.Exp(max(-1, min(pixels/400, 1))))
}

var arrows = map[string]draw.Point{"ArrowLeft": {X: -8}, "ArrowRight": {X: 8}, "ArrowUp": {Y: -8}, "ArrowDown": {Y: 8}}

var plotKeys = map[string][2]string{
	"+": {"zoom", "0.7"}, "=": {"zoom", "0.7"}, "-": {"zoom", "1.4286"}, "0": {"fit"},
	" ": {"play"}, ",": {"step", "-1"}, ".": {"step", "1"},
}

func (p *Page) listenToKeys() {
	on("keydown", "html", func(e, _ js.Value) {
		key, shift, target := e.Get("key").String(), e.Get("shiftKey").Truthy(), e.Get("target")
		onPlot := target.Get("id").String() == engine.PlotKey && !e.Get("altKey").Truthy()
		switch {
		case e.Get("ctrlKey").Truthy() || e.Get("metaKey").Truthy():
			name := map[string]string{"z": "undo", "Z": "redo", "y": "redo"}[key]
			// A field has an undo of its own, for its text.
			if name == "" || target.Call("matches", `textarea, input[type="text"]`).Bool() {
				return
			}
			if shift {
				name = "redo"
			}
			p.command(name, "")
		case onPlot && arrows[key] != draw.Point{}:
			p.Nudge(arrows[key], shift)
			p.Update()
		case onPlot && plotKeys[key][0] != "":
			p.command(plotKeys[key][0], plotKeys[key][1])
		case key == "Enter" && !shift && data(target, "key") == "f" && !strings.Contains(target.Get("value").String(), "\n"):
			// There is nothing to submit, and a formula of one line has no use for a second.
		case key == "Enter" && target.Call("matches", `.row > .field input`).Bool():
			if button := target.Call("closest", ".row").Call("querySelector", ".field ~ .button button"); button.Truthy() {
				button.Call("click")
			}
		default:
			return
		}
		e.Call("preventDefault")
	})
}
