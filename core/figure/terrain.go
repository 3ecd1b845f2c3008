package figure

import (
	"math"
	"slices"

	"thalweg/core/field"
	"thalweg/core/figure/draw"
	"thalweg/core/study"
)

// A terrain is the landscape in a box of its own: x and y from −1 to 1 across the view, and heights from 0 to 1.
type terrain struct {
	relief *field.Relief
	log    bool

	side      int
	heights   []float64 // Row by row from y = −1. NaN where f has no value.
	low, high float64   // The values at the heights 0 and 1.
	knee      float64   // The rise above low up to which a logarithmic height is nearly linear.
	mesh      *draw.Mesh
}

func newTerrain(st *study.Study, log bool) *terrain {
	t := &terrain{relief: st.Relief, log: log, side: max(16, min(161, st.Relief.W, st.Relief.H, int(math.Sqrt(8e6/float64(1+st.Surface.Cost())))))}
	var grid field.Grid
	grid.Reset(st.Surface, st.View, t.side, t.side)
	grid.Fill(math.MaxInt32)
	t.measure(grid.Z, st.Relief.Levels)
	t.heights = make([]float64, 0, len(grid.Z))
	t.mesh = &draw.Mesh{Vertices: make([]float32, draw.VertexSize*len(grid.Z))}
	for j := range t.side {
		for _, z := range grid.Z[(t.side-1-j)*t.side:][:t.side] {
			t.mesh.Vertices[draw.VertexSize*len(t.heights)+6] = float32(t.level(z))
			t.heights = append(t.heights, t.height(z))
		}
	}
	t.triangulate()
	return t
}

// measure chooses the range of values. It leaves out poles and far walls, which would flatten all the rest.
func (t *terrain) measure(z, levels []float64) {
	t.low, t.high = math.Inf(1), math.Inf(-1)
	for _, v := range z {
		if v-v == 0 {
			t.low, t.high = min(t.low, v), max(t.high, v)
		}
	}
	if n := len(levels); n > 1 {
		span := levels[n-1] - levels[0]
		t.low, t.high = max(t.low, levels[0]-span), min(t.high, levels[n-1]+span/2)
	}
	if !(t.high-t.low > 0 && t.high-t.low < math.MaxFloat64) {
		if t.low-t.low != 0 {
			t.low = 0
		}
		room := max(1, math.Abs(t.low)/2)
		t.low, t.high = t.low-room, t.low+room
	}
	if t.knee = (t.high - t.low) / 100; len(levels) > 0 && levels[0] > t.low {
		t.knee = min(t.knee, levels[0]-t.low)
	}
}

func (t *terrain) height(f float64) float64 {
	rise := max(0, f-t.low)
	if t.log {
		return min(4, math.Log1p(rise/t.knee)/math.Log1p((t.high-t.low)/t.knee))
	}
	return min(4, rise/(t.high-t.low))
}

// level numbers a value among the plot's levels: it is whole at each of them, and even in between.
func (t *terrain) level(f float64) float64 {
	levels := t.relief.Levels
	if len(levels) < 2 || f-f != 0 {
		return 0.5
	}
	i, _ := slices.BinarySearch(levels, f)
	i = max(1, min(i, len(levels)-1))
	return max(0.05, min(float64(i)+(f-levels[i-1])/(levels[i]-levels[i-1]), float64(len(levels))+0.95))
}

func (t *terrain) triangulate() {
	n, h := t.side, t.heights
	cell := 2 / float64(n-1)
	slope := func(here, before, after int) float64 {
		sum, count := 0.0, 0.0
		for _, pair := range [2][2]int{{before, here}, {here, after}} {
			if d := h[pair[1]] - h[pair[0]]; d == d && pair[0] != pair[1] {
				sum, count = sum+d, count+1
			}
		}
		return sum / max(1, count) / cell
	}
	for j := range n {
		for i := range n {
			k := j*n + i
			dx, dy := slope(k, j*n+max(i-1, 0), j*n+min(i+1, n-1)), slope(k, max(j-1, 0)*n+i, min(j+1, n-1)*n+i)
			v := t.mesh.Vertices[draw.VertexSize*k:]
			v[0], v[1], v[2] = float32(float64(i)*cell-1), float32(float64(j)*cell-1), float32(h[k])
			v[3], v[4], v[5] = float32(-dx*tallness), float32(-dy*tallness), 1
			if sum := h[k] + h[min(k+1, len(h)-1)] + h[min(k+n, len(h)-1)] + h[min(k+n+1, len(h)-1)]; i+1 < n && j+1 < n && sum == sum {
				a, b, c, d := uint16(k), uint16(k+1), uint16(k+n), uint16(k+n+1)
				t.mesh.Corners = append(t.mesh.Corners, a, b, d, a, d, c)
			}
		}
	}
}

// at returns the height over a place, or NaN off the terrain.
func (t *terrain) at(x, y float64) float64 {
	if !(math.Abs(x) <= 1 && math.Abs(y) <= 1) {
		return math.NaN()
	}
	u, v := (x+1)/2*float64(t.side-1), (y+1)/2*float64(t.side-1)
	i, j := min(int(u), t.side-2), min(int(v), t.side-2)
	u, v = u-float64(i), v-float64(j)
	h := t.heights[j*t.side+i:]
	return (h[0]*(1-u)+h[1]*u)*(1-v) + (h[t.side]*(1-u)+h[t.side+1]*u)*v
}

// hides reports whether the ground lies between a point and an eye that is far off in a direction.
func (t *terrain) hides(p, eye vector) bool {
	const stride, clearance = 0.04, 0.01
	for k := 2.0; ; k++ {
		x, y, z := p[0]+k*stride*eye[0], p[1]+k*stride*eye[1], p[2]+k*stride*eye[2]
		if !(z <= 1 && math.Abs(x) <= 1 && math.Abs(y) <= 1) {
			return false
		}
		if h := t.at(x, y); h > z+clearance && h <= 1 {
			return true
		}
	}
}
