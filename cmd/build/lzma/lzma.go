// Package lzma compresses the program, in Igor Pavlov's .lzma format. web/loader/lzma.js reads it.
//
// Gzip, the one format that every browser can inflate for a script, leaves the program a third too
// large, and so do Go's libraries for this format, which take each match as it comes. The gain is in
// choosing the cheapest path through all the possible symbols.
package lzma

import (
	"encoding/binary"
	"math"
	"slices"
)

// An effort says how hard to search.
type effort struct {
	depth  int  // Earlier places to compare with each.
	enough int  // The length of a copy that is taken at once.
	hasty  bool // Places inside such a copy are forgotten.
}

// Compress returns the .lzma file of some data, of less than 2 GB. Quick is twenty times as fast, and gives half as much again.
func Compress(data []byte, quick bool) []byte {
	e := &encoder{finder: finder{data: data, effort: effort{depth: 32, enough: 96}, children: make([][2]int32, len(data))}}
	if quick {
		e.effort = effort{depth: 1, enough: 4, hasty: true}
	}
	e.out = binary.LittleEndian.AppendUint32([]byte{literalBits}, uint32(max(len(data), 1<<12))) // The window is all the data.
	e.out = append(binary.LittleEndian.AppendUint64(e.out, uint64(len(data))), 0)
	e.span = math.MaxUint32

	var h history
	for at := 0; at < len(data); {
		e.weighing = true
		path := e.plan(at, h)
		e.weighing = false
		for _, s := range path {
			e.symbol(data, at, h, s)
			at, h = at+s.size(), h.after(s)
		}
	}
	for range 4 {
		e.shift()
	}
	return e.out
}

const (
	// horizon is the most bytes that are planned at once, with the costs as they stand.
	horizon = 2048
	// ways is how many ways to each place are kept. A dearer one may have better recent distances.
	ways = 4
)

type encoder struct {
	coder
	finder
	// arrivals holds the cheapest ways to each place ahead, up to reach, cheapest first.
	arrivals [horizon + longest + 1][ways]arrival
	reach    int
	path     []symbol

	lengthCosts [2][longest + 1]int32
	weighed     int // The size of the output when they were worked out.
}

// An arrival is a way to a place: by a symbol, from one of the ways to where that begins.
type arrival struct {
	cost, from int32
	by         symbol
	history
}

// plan returns the cheapest symbols from a place to the next that every path goes through.
func (e *encoder) plan(start int, h history) []symbol {
	e.weighLengths()
	e.arrivals[0], e.reach, e.path = unreached, 0, e.path[:0]
	e.arrivals[0][0] = arrival{history: h}
	ahead := 0
	for ; ahead == 0 || ahead < min(e.reach, horizon); ahead++ {
		copies := e.visit(start + ahead)
		if s, long := e.longCopy(start+ahead, e.arrivals[ahead][0].history, copies); long {
			for i := 1; i < s.size() && !e.hasty; i++ {
				e.visit(start + ahead + i)
			}
			e.path = append(e.path, s)
			break
		}
		for way := range int32(ways) {
			if e.arrivals[ahead][way].cost < math.MaxInt32 {
				e.leave(start, ahead, way, copies)
			}
			copies = nil // They would only repeat, at a greater cost, what the cheapest way offers.
		}
	}
	for way := int32(0); ahead > 0; {
		a := &e.arrivals[ahead][way]
		e.path, ahead, way = append(e.path, a.by), ahead-a.by.size(), a.from
	}
	slices.Reverse(e.path)
	return e.path
}

var unreached = [ways]arrival(slices.Repeat([]arrival{{cost: math.MaxInt32}}, ways))

func (e *encoder) weighLengths() {
	if e.weighed > 0 && len(e.out) < e.weighed+256 {
		return
	}
	e.weighed = len(e.out)
	for i := range e.lengths {
		for length := int32(shortest); length <= longest; length++ {
			e.length(&e.lengths[i], length)
			e.lengthCosts[i][length] = e.spent()
		}
	}
}

// repeats is the length of the copy from a distance.
func (e *encoder) repeats(at int, distance int32) int32 {
	if earlier := at - 1 - int(distance); earlier >= 0 && e.data[earlier] == e.data[at] {
		return int32(common(e.data, earlier, at, longest))
	}
	return 0
}

// longCopy returns a copy so long that there is no need to weigh others, if there is one.
func (e *encoder) longCopy(at int, h history, copies []symbol) (best symbol, long bool) {
	if n := len(copies); n > 0 && int(copies[n-1].length) == e.enough {
		best = symbol{e.repeats(at, copies[n-1].distance), copies[n-1].distance}
	}
	for i, distance := range h.recent {
		if length := e.repeats(at, distance); int(length) >= e.enough && length >= best.length {
			best = symbol{length, int32(^i)}
		}
	}
	return best, best.length > 0
}

// leave offers every symbol that can follow one way to a place.
func (e *encoder) leave(start, ahead int, way int32, copies []symbol) {
	at, here := start+ahead, &e.arrivals[ahead][way]
	offer := func(s symbol, cost int32) {
		to := ahead + s.size()
		for ; e.reach < to; e.reach++ {
			e.arrivals[e.reach+1] = unreached
		}
		if cost += here.cost; cost < e.arrivals[to][ways-1].cost {
			keep(&e.arrivals[to], arrival{cost, way, s, here.after(s)})
		}
	}
	e.literal(e.data, at, here.history)
	offer(symbol{}, e.spent())
	for i, distance := range here.recent {
		most := e.repeats(at, distance)
		if most > 0 && i == 0 {
			e.kind(here.state, symbol{1, ^0})
			offer(symbol{1, ^0}, e.spent())
		}
		if most >= shortest {
			e.kind(here.state, symbol{most, int32(^i)})
			for length, cost := int32(shortest), e.spent(); length <= most; length++ {
				offer(symbol{length, int32(^i)}, cost+e.lengthCosts[1][length])
			}
		}
	}
	length := int32(shortest)
	for _, c := range copies {
		for cost := int32(-1); length <= c.length; length++ {
			s := symbol{length, c.distance}
			if cost < 0 || length <= shortest+3 { // Beyond that, a distance costs the same at any length.
				e.kind(here.state, s)
				e.distance(s)
				cost = e.spent()
			}
			offer(s, cost+e.lengthCosts[0][length])
		}
	}
}

// keep puts a way among the cheapest, in place of any dearer one with the same last distances.
func keep(kept *[ways]arrival, a arrival) {
	i := 0
	for i < ways-1 && (kept[i].recent[0] != a.recent[0] || kept[i].recent[1] != a.recent[1]) {
		i++
	}
	if kept[i].cost <= a.cost {
		return
	}
	for ; i > 0 && kept[i-1].cost > a.cost; i-- {
		kept[i] = kept[i-1]
	}
	kept[i] = a
}
