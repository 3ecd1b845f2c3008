package field

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
)

// Undefined is the band of a sample that has no value.
const Undefined = 255

// A Relief is a grid sorted into bands between levels, with the lines that part them.
type Relief struct {
	View   Rect
	W, H   int
	Levels []float64
	// Bands counts, for each sample, the levels at or below it, or is Undefined.
	Bands []uint8
	Lines []Line
	// Gaps is the number of undefined samples.
	Gaps int
	// Rough says that the surface changes too fast for the grid, so lines would be noise and are left out.
	Rough bool
	// Value is one of the finite samples, or NaN: the value of a surface that has no levels.
	Value float64
}

// A Line is part of a level line, in columns and rows of the grid. A closed one ends where it starts.
type Line struct {
	Level  int
	Points []Point
}

// A Point is a place in a grid.
type Point struct{ X, Y float64 }

// A Tracer makes reliefs. It reuses its memory, so each relief lasts until the next is made.
type Tracer struct {
	*Grid
	relief Relief
	// visited has, for each edge, a bit for each of its first eight levels that has been traced across it.
	// It is kept that small so as to stay in the cache; steep holds the further levels of the few edges with more.
	visited []uint8
	steep   map[int]uint32
	points  []Point
	doubts  []doubt
}

// Trace sorts a filled grid into bands and traces at most 32 increasing levels.
func (t *Tracer) Trace(g *Grid, levels []float64) *Relief {
	t.Grid = g
	t.relief = Relief{View: g.View, W: g.W, H: g.H, Levels: levels, Bands: resized(t.relief.Bands, len(g.Z)), Value: math.NaN()}
	t.classify()
	t.visited, t.steep = resized(t.visited, 2*len(g.Z)), map[int]uint32{}
	clear(t.visited)
	t.points, t.doubts = t.points[:0], t.doubts[:0]
	var spans []span
	t.crossedEdges(func(edge int) bool {
		spans = t.traceFrom(edge, spans)
		// Every level crosses a pole, doubtfully, and a few poles do not make a surface rough.
		t.relief.Rough = len(t.points)-min(len(t.doubts), len(g.Z)/4) > len(g.Z)/2+10_000
		return !t.relief.Rough
	})
	if !t.relief.Rough {
		t.settleDoubts()
		for _, s := range spans {
			t.relief.Lines = appendPieces(t.relief.Lines, s.level, t.points[s.start:s.end])
		}
	}
	relief := t.relief
	return &relief
}

// classify fills the bands. Neighbours are nearly always in one band, so it works by runs.
func (t *Tracer) classify() {
	z, levels, bands := t.Z, t.relief.Levels, t.relief.Bands
	fill := make([][]byte, len(levels)+1)
	band := 0
	for i := 0; i < len(z); {
		v := z[i]
		if v != v {
			bands[i] = Undefined
			t.relief.Gaps++
			i++
			continue
		}
		low, high := math.Inf(-1), math.Inf(1)
		for ; band < len(levels) && v >= levels[band]; band++ {
		}
		for ; band > 0 && v < levels[band-1]; band-- {
		}
		if band > 0 {
			low = levels[band-1]
		}
		if band < len(levels) {
			high = levels[band]
		}
		if v-v == 0 {
			t.relief.Value = v
		}
		if fill[band] == nil {
			fill[band] = bytes.Repeat([]byte{byte(band)}, t.W)
		}
		n := 1 + runLength(z[i+1:min(len(z), i+t.W)], low, high)
		i += copy(bands[i:i+n], fill[band])
	}
}

// runLength counts the leading values in [low, high). It is unrolled because
// Go's WebAssembly pays dearly for each turn of a loop.
func runLength(z []float64, low, high float64) int {
	n := 0
	for ; n+8 <= len(z); n += 8 {
		v := (*[8]float64)(z[n:])
		if !(v[0] >= low && v[0] < high && v[1] >= low && v[1] < high && v[2] >= low && v[2] < high && v[3] >= low && v[3] < high &&
			v[4] >= low && v[4] < high && v[5] >= low && v[5] < high && v[6] >= low && v[6] < high && v[7] >= low && v[7] < high) {
			break
		}
	}
	for n < len(z) && z[n] >= low && z[n] < high {
		n++
	}
	return n
}

// crossedEdges yields the edges whose ends are in different bands. Edge 2s
// joins sample s to the next in its row, and edge 2s + 1 to the one below.
func (t *Tracer) crossedEdges(yield func(edge int) bool) {
	bands, w, le := t.relief.Bands, t.W, binary.LittleEndian
	for first := 0; first < len(bands); first += 8 {
		differ := ^uint64(0) // A byte for each of eight samples, which is 0 if its neighbours are in its band.
		if first+w+8 <= len(bands) {
			here := le.Uint64(bands[first:])
			differ = (here ^ le.Uint64(bands[first+1:])) | (here ^ le.Uint64(bands[first+w:]))
		}
		for differ != 0 {
			i := bits.TrailingZeros64(differ) >> 3
			differ &^= 0xff << (8 * i)
			s := first + i
			if s+1 < len(bands) && fresh(bands[s], bands[s+1], t.visited[2*s]) && (s+1)%w != 0 && !yield(2*s) {
				return
			}
			if s+w < len(bands) && fresh(bands[s], bands[s+w], t.visited[2*s+1]) && !yield(2*s+1) {
				return
			}
		}
	}
}

// fresh reports whether an edge between two bands may have a level yet to be traced across it.
func fresh(a, b, visited uint8) bool { return a != b && 1<<(max(a, b)-min(a, b))-1 != uint(visited) }
