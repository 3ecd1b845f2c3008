package lzma

import (
	"encoding/binary"
	"math/bits"
)

// A finder finds where the bytes at a place have occurred before. Places are stored plus one, so that 0 is none.
type finder struct {
	data []byte
	effort
	// latest holds the last place of each hash of 2, 3 and 4 bytes. Those of 4 are the roots of
	// binary trees, ordered by the bytes at each place, in which a child is older than its parent.
	latest   [3][1 << hashBits]int32
	children [][2]int32
	found    []symbol
}

const hashBits = 20

// common counts the bytes, up to most, that are the same from two places.
func common(data []byte, earlier, at, most int) (n int) {
	a, b := data[earlier:], data[at:]
	most = min(most, len(b))
	for ; n+8 <= most; n += 8 {
		if diff := binary.LittleEndian.Uint64(a[n:]) ^ binary.LittleEndian.Uint64(b[n:]); diff != 0 {
			return n + bits.TrailingZeros64(diff)/8
		}
	}
	for n < most && a[n] == b[n] {
		n++
	}
	return n
}

// visit adds a place, which must be after all the others, and returns ever longer copies that could begin there.
func (f *finder) visit(at int) []symbol {
	f.found = f.found[:0]
	if at+4 > len(f.data) {
		return nil
	}
	word, best, node := binary.LittleEndian.Uint32(f.data[at:]), 1, 0
	note := func(earlier, length int) {
		if length > best {
			best, f.found = length, append(f.found, symbol{int32(length), int32(at - earlier - 1)})
		}
	}
	for i := range f.latest {
		slot := &f.latest[i][word<<(16-8*i)*2654435761>>(32-hashBits)]
		if node, *slot = int(*slot), int32(at+1); node > 0 && i < 2 {
			note(node-1, common(f.data, node-1, at, f.enough))
		}
	}
	// The new place becomes the root: the search splits the old tree into its two sides.
	sides, known := [2]*int32{&f.children[at][0], &f.children[at][1]}, [2]int{}
	for depth := 0; node > 0 && depth < f.depth; depth++ {
		earlier, length := node-1, min(known[0], known[1])
		length += common(f.data, earlier+length, at+length, f.enough-length)
		if note(earlier, length); length == f.enough || at+length == len(f.data) {
			*sides[0], *sides[1] = f.children[earlier][0], f.children[earlier][1]
			return f.found
		}
		side := choose(f.data[earlier+length] < f.data[at+length], 0, 1)
		*sides[side], sides[side], known[side] = int32(node), &f.children[earlier][1-side], length
		node = int(*sides[side])
	}
	*sides[0], *sides[1] = 0, 0
	return f.found
}
