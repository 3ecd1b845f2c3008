//go:build js && wasm

package browser

import (
	"syscall/js"

	"thalweg/core/figure/draw"
)

const vertexShader = `#version 300 es
uniform mat4 camera;
layout(location = 0) in vec3 place;
layout(location = 1) in vec4 normalAndLevel;
out vec4 varied;
out float height;
void main() {
  gl_Position = camera * vec4(place, 1);
  varied = normalAndLevel;
  height = place.z;
}`

const fragmentShader = `#version 300 es
precision highp float;
uniform vec4 low, high, line, light; // The light's fourth number is the count of levels.
uniform float density;
in vec4 varied;
in float height;
out vec4 color;
void main() {
  float level = varied.w;
  float pixels = abs(level - round(level)) / max(length(vec2(dFdx(level), dFdy(level))), 1e-6);
  if (height > 1.0) discard;
  vec3 ground = mix(low.rgb, high.rgb, level / light.w);
  ground *= gl_FrontFacing ? 0.74 + 0.28 * dot(normalize(varied.xyz), light.xyz) : 0.66;
  color = vec4(mix(ground, line.rgb, line.a * clamp(0.5 * density + 0.5 - pixels, 0.0, 1.0)), 1);
}`

// gpu is the one WebGL context, made when a surface is first asked for.
var gpu struct {
	tried      bool
	canvas, gl js.Value
	program    js.Value
	mesh       *draw.Mesh
	size       [2]int
}

// WebGL's names for numbers.
const (
	glTriangles, glDepthTest, glColorAndDepth = 0x4, 0xb71, 0x4100
	glUnsignedShort, glFloat                  = 0x1403, 0x1406
	glVertices, glCorners, glStatic           = 0x8892, 0x8893, 0x88e4
	glFragmentShader, glVertexShader, glLinks = 0x8b30, 0x8b31, 0x8b82
)

// HasWebGL reports whether a [draw.Solid] can be painted. A context that the browser has taken back is made anew.
func HasWebGL() bool {
	if gpu.tried && (!gpu.gl.Truthy() || !gpu.gl.Call("isContextLost").Bool()) {
		return gpu.gl.Truthy()
	}
	gpu.tried, gpu.mesh, gpu.size = true, nil, [2]int{}
	// A page's canvas element has WebGL in more browsers than an OffscreenCanvas has.
	if document := js.Global().Get("document"); document.Truthy() {
		gpu.canvas = document.Call("createElement", "canvas")
	} else {
		gpu.canvas = js.Global().Get("OffscreenCanvas").New(1, 1)
	}
	gl := gpu.canvas.Call("getContext", "webgl2")
	if gpu.gl = js.Null(); !gl.Truthy() {
		return false
	}
	gpu.program = gl.Call("createProgram")
	for kind, source := range map[int]string{glVertexShader: vertexShader, glFragmentShader: fragmentShader} {
		shader := gl.Call("createShader", kind)
		gl.Call("shaderSource", shader, source)
		gl.Call("compileShader", shader)
		gl.Call("attachShader", gpu.program, shader)
	}
	if gl.Call("linkProgram", gpu.program); !gl.Call("getProgramParameter", gpu.program, glLinks).Truthy() {
		return false
	}
	gl.Call("useProgram", gpu.program)
	gl.Call("enable", glDepthTest)
	gl.Call("bindBuffer", glVertices, gl.Call("createBuffer"))
	gl.Call("bindBuffer", glCorners, gl.Call("createBuffer"))
	for i, size := range []int{3, 4} {
		gl.Call("enableVertexAttribArray", i)
		gl.Call("vertexAttribPointer", i, size, glFloat, false, 4*draw.VertexSize, 12*i)
	}
	gpu.gl = gl
	return true
}

// renderSolid returns a canvas of a size in device pixels that shows a solid, or null.
func renderSolid(s *draw.Solid, size [2]int, density float64) js.Value {
	if !HasWebGL() {
		return js.Null()
	}
	gl := gpu.gl
	if gpu.size != size {
		gpu.size = size
		gpu.canvas.Set("width", size[0])
		gpu.canvas.Set("height", size[1])
		gl.Call("viewport", 0, 0, size[0], size[1])
	}
	if gpu.mesh != s.Mesh {
		gpu.mesh = s.Mesh
		gl.Call("bufferData", glVertices, raw(s.Mesh.Vertices), glStatic)
		gl.Call("bufferData", glCorners, raw(s.Mesh.Corners), glStatic)
	}
	uniform := func(name string) js.Value { return gl.Call("getUniformLocation", gpu.program, name) }
	gl.Call("uniformMatrix4fv", uniform("camera"), false, js.Global().Get("Float32Array").New(raw(s.Camera[:]).Get("buffer")))
	gl.Call("uniform4f", uniform("light"), s.Light[0], s.Light[1], s.Light[2], s.Levels)
	gl.Call("uniform1f", uniform("density"), density)
	for name, c := range map[string]draw.Color{"low": s.Low, "high": s.High, "line": s.Line} {
		part := func(shift int) float64 { return float64(c>>shift&0xff) / 255 }
		gl.Call("uniform4f", uniform(name), part(24), part(16), part(8), part(0))
	}
	gl.Call("clear", glColorAndDepth)
	gl.Call("drawElements", glTriangles, len(s.Mesh.Corners), glUnsignedShort, 0)
	return gpu.canvas
}
