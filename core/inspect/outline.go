package inspect

import "thalweg/core/descent"

// An Identity tells one run from another, and from itself after a restart.
type Identity struct {
	run   *descent.Run
	start *float64
}

// Identify returns a value that stays the same for as long as the run only grows.
func Identify(run *descent.Run) Identity { return Identity{run, &run.Problem().Start[0]} }

// fineness is the number of stretches of an [Outline] while the index grows by a factor of e.
const fineness = 200

// An Outline is the few entries of a growing series that draw like all of it, on a linear or a
// logarithmic axis: the lowest and the highest of stretches that lengthen with the index.
type Outline struct {
	kept []int
	next int // The first index that is not in a finished stretch.
}

// Of returns the indices to draw, in order. Each call must pass the same series, or a longer one.
// The result is valid until the next call.
func (o *Outline) Of(series []float64) []int {
	for end := o.next + 1 + o.next/fineness; end <= len(series); end += 1 + end/fineness {
		o.kept, o.next = extremes(o.kept, series, o.next, end), end
	}
	indices := extremes(o.kept, series, o.next, len(series))
	if n := len(indices); n > 0 && indices[n-1] != len(series)-1 {
		indices = append(indices, len(series)-1)
	}
	return indices
}

func extremes(indices []int, series []float64, from, to int) []int {
	if from == to {
		return indices
	}
	low, high := from, from
	for i := from + 1; i < to; i++ {
		if v := series[i]; v < series[low] {
			low = i
		} else if v > series[high] {
			high = i
		}
	}
	if low == high {
		return append(indices, low)
	}
	return append(indices, min(low, high), max(low, high))
}
