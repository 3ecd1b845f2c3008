package lzma

import (
	"math"
	"math/bits"
)

// The format's constants. A literal is predicted from the whole byte before it, and never from its position.
const (
	literalBits        = 8
	shortest, longest  = 2, 273 // Matches.
	states, afterMatch = 12, 7  // States from afterMatch on follow a match.
	probabilityBits    = 11
	adaptation         = 5
)

// A symbol is a literal, whose length is 0, or a copy of earlier bytes.
type symbol struct {
	length int32
	// distance is how far back a copy begins, less one. Negative values name the recent distances: ^0 is the last.
	distance int32
}

func (s symbol) size() int { return max(1, int(s.length)) }

// A history is what the coding of a symbol depends on besides the data.
type history struct {
	state  int32
	recent [4]int32
}

func (h history) after(s symbol) history {
	literal, long := h.state < afterMatch, s.length > 1
	switch {
	case s.length == 0:
		h.state = [states]int32{0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 4, 5}[h.state]
	case s.distance >= 0:
		h.state, h.recent = choose(literal, 7, 10), [4]int32{s.distance, h.recent[0], h.recent[1], h.recent[2]}
	default:
		h.state = choose(literal, choose(long, 8, 9), 11)
		for i := ^s.distance; i > 0; i-- {
			h.recent[i], h.recent[i-1] = h.recent[i-1], h.recent[i]
		}
	}
	return h
}

func choose(which bool, a, b int32) int32 {
	if which {
		return a
	}
	return b
}

// A chance is the probability that a bit is 0, as its offset from one half.
type chance int16

const half = 1 << (probabilityBits - 1)

type lengthModel struct {
	choice   [2]chance
	low, mid [8]chance
	high     [256]chance
}

// A coder writes symbols with a range coder or, while weighing, only adds up what they would cost.
type coder struct {
	isCopy, isRecent, isLong [states]chance
	isOlder                  [3][states]chance
	literals                 [1 << literalBits][0x300]chance
	lengths                  [2]lengthModel // Of new distances, and of recent ones.
	slots                    [4][64]chance
	special                  [128]chance
	align                    [16]chance

	weighing bool
	cost     int32

	out  []byte
	low  uint64
	span uint32
}

// bitCost is the cost of one bit of output.
const bitCost = 64

// costs has that of coding an outcome of each probability.
var costs = func() (table [2 * half]int32) {
	for p := 1; p < len(table); p++ {
		table[p] = int32(-bitCost * math.Log2(float64(p)/(2*half)))
	}
	return table
}()

// spent returns the cost of what has been weighed since it was last called.
func (c *coder) spent() (cost int32) {
	cost, c.cost = c.cost, 0
	return cost
}

func (c *coder) bit(p *chance, bit int32) {
	if c.weighing {
		c.cost += costs[(half+int32(*p)*(1-2*bit))&(2*half-1)]
	} else {
		c.write(p, bit)
	}
}

func (c *coder) write(p *chance, bit int32) {
	if bound := c.span >> probabilityBits * uint32(half+*p); bit == 0 {
		c.span, *p = bound, *p+(half-*p)>>adaptation
	} else {
		c.low, c.span, *p = c.low+uint64(bound), c.span-bound, *p-(half+*p)>>adaptation
	}
	c.normalize()
}

func (c *coder) normalize() {
	if c.span < 1<<24 {
		c.span <<= 8
		c.shift()
	}
}

// shift moves a byte out of low, after carrying into those already written.
func (c *coder) shift() {
	for i, carry := len(c.out)-1, c.low>>32 != 0; carry; i-- {
		c.out[i]++
		carry = c.out[i] == 0
	}
	c.out, c.low = append(c.out, byte(c.low>>24)), c.low&(1<<24-1)<<8
}

// tree codes the low n bits of a value from the top, each predicted from those before it.
func (c *coder) tree(model []chance, n int, value int32) {
	for value |= 1 << n; n > 0; n-- {
		c.bit(&model[value>>n], value>>(n-1)&1)
	}
}

func (c *coder) reversedTree(model []chance, n int, value int32) {
	c.tree(model, n, int32(bits.Reverse32(uint32(value))>>(32-n)))
}

// symbol codes the symbol at a place in the data.
func (c *coder) symbol(data []byte, at int, h history, s symbol) {
	if s.length == 0 {
		c.literal(data, at, h)
		return
	}
	if c.kind(h.state, s); s.length > 1 {
		c.length(&c.lengths[choose(s.distance < 0, 1, 0)], s.length)
	}
	if s.distance >= 0 {
		c.distance(s)
	}
}

func (c *coder) literal(data []byte, at int, h history) {
	c.bit(&c.isCopy[h.state], 0)
	model, value := &c.literals[0], int32(data[at])|0x100
	if at > 0 {
		model = &c.literals[data[at-1]]
	}
	// After a copy, the byte that would have continued it helps until the first bit that differs.
	var expected, agrees int32
	if h.state >= afterMatch {
		expected, agrees = int32(data[at-1-int(h.recent[0])]), 1
	}
	for n := 7; n >= 0; n-- {
		bit, guess := value>>n&1, expected>>n&1
		c.bit(&model[agrees*(1+guess)<<8+value>>(n+1)], bit)
		agrees &^= bit ^ guess
	}
}

// kind codes that a symbol is a copy, and which recent distance it has, if any.
func (c *coder) kind(state int32, s symbol) {
	c.bit(&c.isCopy[state], 1)
	c.bit(&c.isRecent[state], choose(s.distance < 0, 1, 0))
	for i := int32(0); i <= min(^s.distance, 2); i++ {
		c.bit(&c.isOlder[i][state], choose(^s.distance > i, 1, 0))
	}
	if s.distance == ^0 {
		c.bit(&c.isLong[state], choose(s.length > 1, 1, 0))
	}
}

func (c *coder) length(m *lengthModel, length int32) {
	length -= shortest
	if c.bit(&m.choice[0], choose(length < 8, 0, 1)); length < 8 {
		c.tree(m.low[:], 3, length)
	} else if c.bit(&m.choice[1], choose(length < 16, 0, 1)); length < 16 {
		c.tree(m.mid[:], 3, length-8)
	} else {
		c.tree(m.high[:], 8, length-16)
	}
}

// distance codes a slot, which holds the distance's size and its first two bits, and then its other bits.
func (c *coder) distance(s symbol) {
	slot, rest := s.distance, max(0, bits.Len32(uint32(s.distance))-2)
	if rest > 0 {
		slot = int32(2*rest) + s.distance>>rest
	}
	c.tree(c.slots[min(s.length-shortest, 3)][:], 6, slot)
	switch base := s.distance >> rest << rest; {
	case rest == 0:
	case slot < 14:
		c.reversedTree(c.special[base-slot:], rest, s.distance-base)
	default:
		c.plainBits(rest-4, s.distance>>4)
		c.reversedTree(c.align[:], 4, s.distance&15)
	}
}

func (c *coder) plainBits(n int, value int32) {
	if c.weighing {
		c.cost += int32(n) * bitCost
		return
	}
	for n--; n >= 0; n-- {
		c.span >>= 1
		c.low += uint64(c.span) * uint64(value>>n&1)
		c.normalize()
	}
}
