//go:build js && wasm

package browser

import (
	"math"
	"strconv"
	"syscall/js"
	"unsafe"

	"thalweg/core/figure/draw"
)

// A Canvas paints drawings on a canvas element or an OffscreenCanvas.
type Canvas struct {
	Element js.Value
	context js.Value
	// These are methods of the context, bound once: calling one by name decodes the name each time.
	fill, stroke, fillText, strokeText js.Value
	size                               [2]int  // In device pixels.
	density                            float64 // Device pixels to a CSS pixel.
	state                              state

	// kept holds the picture of the last layer, and raster that of the last raster.
	kept, raster *Canvas
	layer        *draw.Layer
	pixels       []byte
}

// state mirrors the context's settings, since setting one costs far more than comparing it.
type state struct {
	fill, stroke draw.Color
	width, dash  float64
	font         string
	anchor       string
}

// NewCanvas paints on an element.
func NewCanvas(element js.Value) *Canvas {
	context := element.Call("getContext", "2d")
	bound := func(method string) js.Value { return context.Get(method).Call("bind", context) }
	return &Canvas{Element: element, context: context, fill: bound("fill"), stroke: bound("stroke"), fillText: bound("fillText"), strokeText: bound("strokeText")}
}

// NewOffscreen returns a canvas that is not in the page.
func NewOffscreen() *Canvas { return NewCanvas(js.Global().Get("OffscreenCanvas").New(1, 1)) }

// Paint replaces the canvas's picture, at so many device pixels to a CSS pixel.
func (c *Canvas) Paint(d *draw.Drawing, density float64) {
	c.resize(int(math.Round(d.Width*density)), int(math.Round(d.Height*density)))
	if c.density != density {
		c.density, c.layer = density, nil
	}
	c.context.Call("setTransform", density, 0, 0, density, 0, 0)
	c.context.Set("lineJoin", "round")
	c.context.Set("lineCap", "round")
	c.state = state{dash: -1}
	c.setFill(d.Paper)
	c.context.Call("fillRect", 0, 0, d.Width+1, d.Height+1)
	c.items(d, d.Items)
}

// Show replaces the canvas's picture with an ImageBitmap, and closes that.
func (c *Canvas) Show(bitmap js.Value) {
	c.resize(bitmap.Get("width").Int(), bitmap.Get("height").Int())
	c.context.Call("resetTransform")
	c.context.Call("drawImage", bitmap, 0, 0)
	bitmap.Call("close")
}

func (c *Canvas) resize(w, h int) {
	if size := [2]int{max(w, 1), max(h, 1)}; size != c.size {
		c.size = size
		c.Element.Set("width", size[0])
		c.Element.Set("height", size[1])
	}
}

func (c *Canvas) items(d *draw.Drawing, items []draw.Item) {
	for _, item := range items {
		switch item := item.(type) {
		case draw.Shape:
			c.shape(item)
		case draw.Text:
			c.text(item)
		case *draw.Raster:
			c.image(item)
		case *draw.Solid:
			if picture := renderSolid(item, c.size, c.density); picture.Truthy() {
				c.context.Call("drawImage", picture, 0, 0, d.Width, d.Height)
			}
		case draw.Clip:
			before := c.state
			c.context.Call("save")
			c.context.Call("beginPath")
			c.context.Call("rect", item.Box.Left, item.Box.Top, item.Box.Width(), item.Box.Height())
			c.context.Call("clip")
			c.items(d, item.Items)
			c.context.Call("restore")
			c.state = before
		case *draw.Layer:
			c.backdrop(d, item)
		}
	}
}

// backdrop paints a layer. The second time that it meets one it keeps its picture, and copies that from then on.
func (c *Canvas) backdrop(d *draw.Drawing, layer *draw.Layer) {
	if c.kept == nil {
		c.kept = NewOffscreen()
	}
	if c.layer != layer {
		c.layer, c.kept.layer = layer, nil
		c.items(d, layer.Items)
		return
	}
	if c.kept.layer != layer {
		c.kept.Paint(&draw.Drawing{Width: d.Width, Height: d.Height, Paper: d.Paper, Items: layer.Items}, c.density)
		c.kept.layer = layer
	}
	c.context.Call("drawImage", c.kept.Element, 0, 0, float64(c.size[0])/c.density, float64(c.size[1])/c.density)
}

var path2D = js.Global().Get("Path2D")

func (c *Canvas) shape(s draw.Shape) {
	path := path2D.New(unsafe.String(unsafe.SliceData(s.Path), len(s.Path)))
	if s.Fill != 0 {
		c.setFill(s.Fill)
		c.fill.Invoke(path)
	}
	if s.Stroke != 0 {
		c.setStroke(s.Stroke, s.Width, s.Dash)
		c.stroke.Invoke(path)
	}
}

func (c *Canvas) text(t draw.Text) {
	font := strconv.Itoa(int(t.Size+0.5)) + "px "
	switch {
	case t.Math:
		font = "italic " + font + draw.MathFont
	case t.Bold:
		font = "bold " + font + draw.SansFont
	default:
		font += draw.SansFont
	}
	set(c, "font", &c.state.font, font, font)
	anchor := [3]string{"left", "center", "right"}[int(2*t.Anchor)]
	set(c, "textAlign", &c.state.anchor, anchor, anchor)
	x, y := t.At.X, t.At.Y+t.Baseline()
	if t.Angle != 0 {
		sin, cos := math.Sincos(t.Angle)
		k := c.density
		c.context.Call("setTransform", k*cos, k*sin, -k*sin, k*cos, k*t.At.X, k*t.At.Y)
		defer c.context.Call("setTransform", k, 0, 0, k, 0, 0)
		x, y = 0, t.Baseline()
	}
	if t.Halo != 0 {
		c.setStroke(t.Halo, t.Size/3, 0)
		c.strokeText.Invoke(t.String, x, y)
	}
	c.setFill(t.Color)
	c.fillText.Invoke(t.String, x, y)
}

func (c *Canvas) image(r *draw.Raster) {
	if c.raster == nil {
		c.raster = NewOffscreen()
	}
	c.raster.resize(r.W, r.H)
	c.pixels = r.RGBA(c.pixels)
	runtime.Call("putPixels", c.raster.context, uintptr(unsafe.Pointer(unsafe.SliceData(c.pixels))), r.W, r.H)
	c.context.Set("imageSmoothingEnabled", !r.Blocky)
	c.context.Call("drawImage", c.raster.Element, r.Box.Left, r.Box.Top, r.Box.Width(), r.Box.Height())
}

func (c *Canvas) setFill(color draw.Color) {
	set(c, "fillStyle", &c.state.fill, color, colorName(color))
}

func (c *Canvas) setStroke(color draw.Color, width, dash float64) {
	set(c, "strokeStyle", &c.state.stroke, color, colorName(color))
	set(c, "lineWidth", &c.state.width, width, width)
	if c.state.dash != dash {
		c.state.dash = dash
		pattern := []any{}
		if dash > 0 {
			pattern = []any{dash, dash}
		}
		c.context.Call("setLineDash", pattern)
	}
}

var colorNames = map[draw.Color]js.Value{}

// colorName keeps the names of colours on JavaScript's side, where making a string is dear.
func colorName(color draw.Color) js.Value {
	name, ok := colorNames[color]
	if !ok {
		if len(colorNames) > 1000 {
			clear(colorNames)
		}
		name = js.ValueOf(color.String())
		colorNames[color] = name
	}
	return name
}

func set[T comparable](c *Canvas, property string, current *T, wanted T, value any) {
	if *current != wanted {
		*current = wanted
		c.context.Set(property, value)
	}
}
