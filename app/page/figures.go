//go:build js && wasm

package page

import (
	"syscall/js"

	"thalweg/app/browser"
	"thalweg/core/engine"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
)

// figures are the canvases in the document, by the keys of their figures.
type figures struct {
	page     *Page
	canvases map[string]*canvas
	observer js.Value
	window   float64 // Its width.
	// changed says that one needs painting although the scene is as it was.
	changed bool
	// png is the key of a figure to save when it is next painted.
	png string
}

type canvas struct {
	*browser.Canvas
	width, height float64
}

func (f *figures) start(p *Page) {
	f.page, f.canvases = p, map[string]*canvas{}
	f.observer = browser.NewResizeObserver(func() {
		resized := false
		for key, c := range f.canvases {
			if c.measure() {
				resized, f.changed = true, f.changed || key == engine.PlotKey
			}
		}
		if resized {
			p.Reveal()
			p.step()
		}
	})
	f.window = window.Get("innerWidth").Float()
	browser.Listen(window, "resize", func(js.Value) {
		f.window = window.Get("innerWidth").Float()
		f.repaint() // The density may be all that changed.
		p.Redraw()
	})
}

// Width is that of the window, in CSS pixels.
func (p *Page) Width() float64 { return p.figures.window }

func (f *figures) repaint() {
	f.changed = true
	f.page.frame.NextFrame()
}

func (c *canvas) measure() (changed bool) {
	w, h := c.Element.Get("clientWidth").Float(), c.Element.Get("clientHeight").Float()
	changed = w != c.width || h != c.height
	c.width, c.height = w, h
	return changed
}

// Attach says that a canvas element now shows the figure with a key.
func (p *Page) Attach(key string, element js.Value) {
	f := &p.figures
	if c := f.canvases[key]; c != nil && c.Element.Equal(element) {
		return
	}
	for other, c := range f.canvases {
		if other == key || c.Element.Equal(element) {
			f.detach(other)
		}
	}
	f.canvases[key] = &canvas{Canvas: browser.NewCanvas(element)}
	if f.observer.Call("observe", element); key == engine.PlotKey {
		f.canvases[key].measure()
	}
}

func (f *figures) detach(key string) {
	f.observer.Call("unobserve", f.canvases[key].Element)
	delete(f.canvases, key)
}

// frames returns the room of each figure that has any.
func (f *figures) frames() map[string]figure.Frame {
	const least = 60 // Pixels, in which axes still fit.
	frames := map[string]figure.Frame{}
	for key, c := range f.canvases {
		if !c.Element.Get("isConnected").Bool() {
			f.detach(key)
		} else if c.width >= least && c.height >= least {
			frames[key] = figure.Frame{Width: c.width, Height: c.height, Dark: f.page.dark, Zoom: f.page.Magnification()}
		}
	}
	f.changed = false
	return frames
}

func (f *figures) density() float64 {
	density := min(window.Get("devicePixelRatio").Float(), 4)
	if f.png != "" {
		return max(density, 2)
	}
	return density
}

func (f *figures) paint(key string, d *draw.Drawing) {
	if c := f.canvases[key]; c != nil {
		c.Paint(d, f.density())
		f.painted(key)
	}
}

// show puts a picture that a worker has painted on its canvas.
func (f *figures) show(key string, bitmap js.Value) {
	if c := f.canvases[key]; c != nil {
		c.Show(bitmap)
		f.painted(key)
	}
}

func (f *figures) painted(key string) {
	if key == f.png {
		f.png = ""
		f.canvases[key].Element.Call("toBlob", browser.Once(func(blob js.Value) {
			browser.Download(engine.FileName(key, "png"), blob)
			f.repaint()
		}))
	}
}
