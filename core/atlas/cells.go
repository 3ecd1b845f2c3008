package atlas

import "unsafe"

// Cells are the results of some cells in a row, with the fields that their [Detail] asks for.
type Cells struct {
	// Final holds two numbers a cell: the place of its last iterate in the plane.
	Final []float64
	Steps []int32
	Ends  []End
	// Basins holds the number, from 1, of the minimum that each cell reached, or 0.
	Basins []uint16
}

func newCells(n int, detail Detail) Cells {
	c := Cells{Steps: make([]int32, n)}
	if detail == Places || detail == Scores {
		c.Final = make([]float64, 2*n)
	}
	if detail != Places {
		c.Ends, c.Basins = make([]End, n), make([]uint16, n)
	}
	return c
}

// part returns the cells from one up to another, in the same memory.
func (c Cells) part(from, to int) Cells {
	if c.Steps = c.Steps[from:to]; c.Final != nil {
		c.Final = c.Final[2*from : 2*to]
	}
	if c.Ends != nil {
		c.Ends, c.Basins = c.Ends[from:to], c.Basins[from:to]
	}
	return c
}

// memory returns the cells' own bytes. A worker runs the same program as its page, so they cross as they are.
func (c Cells) memory() [][]byte {
	return [][]byte{bytesOf(c.Final), bytesOf(c.Steps), bytesOf(c.Ends), bytesOf(c.Basins)}
}

func bytesOf[T float64 | int32 | uint16 | End](s []T) []byte {
	var one T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(one))) //nolint:gosec // Numbers hold no pointers.
}

// fill sets every entry of s, by copies that double in length: WebAssembly does those far faster than a loop.
func fill(s []float64, v float64) {
	if len(s) > 0 {
		s[0] = v
	}
	for done := 1; done < len(s); done *= 2 {
		copy(s[done:], s[:done])
	}
}
