package figure

import (
	"math"

	"thalweg/core/figure/draw"
)

// An Orbit is where the surface is seen from, in radians: round the vertical, and above the horizon.
type Orbit struct{ Turn, Tilt float64 }

// FirstOrbit looks from a little to the right of the negative y axis, so that the axes lie much as on the map.
var FirstOrbit = Orbit{Turn: 0.45, Tilt: 0.75}

// Dragged returns the orbit after the surface has been dragged by some pixels.
func (o Orbit) Dragged(dx, dy float64) Orbit {
	return Orbit{math.Remainder(o.Turn-dx/140, 2*math.Pi), max(0.05, min(o.Tilt+dy/180, math.Pi/2))}
}

// tallness is the terrain's height against its half width.
const tallness = 1.05

// A vector is a point or a direction in a terrain's box.
type vector [3]float64

// A camera projects a terrain's box along parallel lines, as drawings in textbooks do.
type camera struct {
	// Each row holds the weights of x, y, z and 1: in pixels across and down, and in depth.
	rows [3][4]float64
	eye  vector // Towards the viewer.
}

// newCamera fits the box, whose floor has the given ratio of width to depth, in some room.
func newCamera(o Orbit, room draw.Box, aspect float64) *camera {
	sinTurn, cosTurn := math.Sincos(o.Turn)
	sinTilt, cosTilt := math.Sincos(o.Tilt)
	size := vector{min(1, aspect), min(1, 1/aspect), tallness}
	right, up := vector{cosTurn, sinTurn, 0}, vector{-sinTurn * sinTilt, cosTurn * sinTilt, cosTilt}
	eye := vector{sinTurn * cosTilt, -cosTurn * cosTilt, sinTilt}
	// The scale does not depend on the turn, so that the picture keeps its size under the hand.
	reach := math.Hypot(size[0], size[1])
	scale := min(room.Width()/2/reach, room.Height()/(2*reach*sinTilt+tallness*cosTilt))
	c, centre := &camera{}, room.Centre()
	for i := range 3 {
		c.rows[0][i], c.rows[1][i], c.rows[2][i] = scale*right[i]*size[i], -scale*up[i]*size[i], -eye[i]*size[i]/8
		c.eye[i] = eye[i] / size[i]
	}
	c.rows[0][3], c.rows[1][3] = centre.X, centre.Y-c.rows[1][2]/2
	return c
}

func (c *camera) project(p vector) draw.Point {
	x, y := &c.rows[0], &c.rows[1]
	return draw.Point{X: x[0]*p[0] + x[1]*p[1] + x[3], Y: y[0]*p[0] + y[1]*p[1] + y[2]*p[2] + y[3]}
}

// matrix is the same projection onto a whole drawing, in clip space.
func (c *camera) matrix(f Frame) (m [16]float32) {
	for i := range 4 {
		m[4*i], m[4*i+1], m[4*i+2] = float32(2*c.rows[0][i]/f.Width), float32(-2*c.rows[1][i]/f.Height), float32(c.rows[2][i])
	}
	m[12], m[13], m[15] = m[12]-1, m[13]+1, 1
	return m
}
