package field

import (
	"math"
	"slices"
)

// A span is a traced line, as a stretch of the tracer's points.
type span struct{ level, start, end int }

// ends returns the samples that an edge joins.
func (t *Tracer) ends(edge int) (a, b int) {
	return edge >> 1, edge>>1 + 1 + edge&1*(t.W-1)
}

// traceFrom follows, by marching squares, each level that crosses an edge and has not been traced there.
func (t *Tracer) traceFrom(edge int, spans []span) []span {
	a, b := t.ends(edge)
	low, high := min(t.relief.Bands[a], t.relief.Bands[b]), max(t.relief.Bands[a], t.relief.Bands[b])
	for level := int(low); level < int(high) && high != Undefined; level++ {
		if nth := level - int(low); t.visited[edge]&(1<<nth) != 0 || nth >= 8 && t.steep[edge]&(1<<level) != 0 {
			continue
		}
		start, firstDoubt := len(t.points), len(t.doubts)
		i, j := a%t.W, a/t.W
		t.cross(edge, i, j, level)
		if closed := t.march(edge, i, j, level, true); !closed {
			// The line also runs the other way from the edge.
			slices.Reverse(t.points[start:])
			for d := firstDoubt; d < len(t.doubts); d++ {
				t.doubts[d].point = int32(start+len(t.points)-1) - t.doubts[d].point
			}
			t.march(edge, i, j, level, false)
		}
		spans = append(spans, span{level, start, len(t.points)})
	}
	return spans
}

// The sides of a cell, clockwise. Side k joins corners k and k + 1, counted clockwise from the top left.
const (
	top = iota
	right
	bottom
	left
)

// march follows a level from the edge at column i and row j, forwards (down or
// right) or backwards, and reports whether it came round to that edge again.
func (t *Tracer) march(first, i, j, level int, forwards bool) bool {
	w, bands := t.W, t.relief.Bands
	side := top + first&1*left
	if !forwards {
		i, j, side = i-first&1, j-1+first&1, side^2
	}
	for i >= 0 && j >= 0 && i < w-1 && j < t.H-1 {
		s := j*w + i
		corners := [4]uint8{bands[s], bands[s+1], bands[s+w+1], bands[s+w]}
		if corners[0]|corners[1]|corners[2]|corners[3] == Undefined {
			break
		}
		near := int(corners[side]) > level
		nextFlips, lastFlips := int(corners[(side+2)&3]) > level == near, int(corners[(side+3)&3]) > level != near
		switch {
		case nextFlips && lastFlips: // A saddle: the middle decides which corners are joined.
			if middle := (t.Z[s] + t.Z[s+1] + t.Z[s+w] + t.Z[s+w+1]) / 4; middle >= t.relief.Levels[level] == near {
				side++
			} else {
				side += 3
			}
		case nextFlips:
			side++
		case lastFlips:
			side += 3
		default:
			side += 2
		}
		edge, edgeI, edgeJ := 2*s, i, j
		switch side &= 3; side {
		case top:
			j--
		case right:
			i++
			edge, edgeI = 2*s+3, i
		case bottom:
			j++
			edge, edgeJ = 2*(s+w), j
		case left:
			i--
			edge = 2*s + 1
		}
		side ^= 2
		t.cross(edge, edgeI, edgeJ, level)
		if edge == first {
			return true
		}
	}
	return false
}

// cross adds the point where a level crosses the edge at column i and row j.
func (t *Tracer) cross(edge, i, j, level int) {
	a, b := t.ends(edge)
	bandA, bandB := int(t.relief.Bands[a]), int(t.relief.Bands[b])
	if nth := level - min(bandA, bandB); nth < 8 {
		t.visited[edge] |= 1 << nth
	} else {
		t.steep[edge] |= 1 << level
	}
	down := float64(edge & 1)
	za, zb, at := t.Z[a], t.Z[b], t.relief.Levels[level]
	part := (at - za) / (zb - za)
	if jump := bandA - bandB; jump*jump > 1 || !(part > 0 || za == at) {
		t.doubts = append(t.doubts, doubt{int32(len(t.points)), int32(edge), uint8(level)})
	}
	t.points = append(t.points, Point{float64(i) + part*(1-down), float64(j) + part*down})
}

// appendPieces adds the stretches of a traced line between the points that were struck out, thinned.
func appendPieces(lines []Line, level int, points []Point) []Line {
	for len(points) > 0 {
		n := 0
		for n < len(points) && points[n].X == points[n].X {
			n++
		}
		if n > 1 {
			lines = append(lines, Line{level, thinned(points[:n])})
		}
		points = points[min(n+1, len(points)):]
	}
	return lines
}

// thinned drops, in place, the points that lie within a tenth of a cell of the chord past them.
func thinned(p []Point) []Point {
	const tolerance, longest = 0.1, 32
	kept, from := 1, 0
	anchor := p[0]
	for i := 2; i < len(p); i++ {
		middle := p[(from+i)/2]
		dx, dy := p[i].X-anchor.X, p[i].Y-anchor.Y
		off := dx*(middle.Y-anchor.Y) - dy*(middle.X-anchor.X)
		if i-from > longest || off*off >= tolerance*tolerance*(dx*dx+dy*dy) {
			from, anchor = i-1, p[i-1]
			p[kept] = anchor
			kept++
		}
	}
	p[kept] = p[len(p)-1]
	return p[:kept+1]
}

// A doubt is a crossing on an edge so steep that it may hold a pole or a jump instead.
type doubt struct {
	point, edge int32
	level       uint8
}

// settleDoubts moves each doubtful point onto its level, or strikes it out if the surface leaps past the level there.
func (t *Tracer) settleDoubts() {
	const mostWork = 1e7 // Operations in one round of halving, beyond which the lines stay as they were traced.
	if dear, ok := t.surface.(Interpolated); ok && float64(dear.PointCost())*float64(len(t.doubts)) > mostWork {
		return
	}
	const batch = 1024 // A surface with poles has a hundred thousand.
	brackets := make([]bracket, 0, min(batch, len(t.doubts)))
	place := func(sample int) Point { return Point{float64(sample % t.W), float64(sample / t.W)} }
	for doubts := range slices.Chunk(t.doubts, batch) {
		brackets = brackets[:0]
		for _, d := range doubts {
			a, b := t.ends(int(d.edge))
			brackets = append(brackets, bracket{place(a), place(b), t.Z[a], t.Z[b], t.relief.Levels[d.level]})
		}
		continuous := narrow(t.surface, brackets, func(p Point) (x, y float64) { return t.X(p.X), t.Y(p.Y) })
		for i, b := range brackets {
			p := Point{math.NaN(), math.NaN()}
			if part := (b.level - b.za) / (b.zb - b.za); continuous[i] {
				p = Point{b.a.X + part*(b.b.X-b.a.X), b.a.Y + part*(b.b.Y-b.a.Y)}
			}
			t.points[doubts[i].point] = p
		}
	}
}
