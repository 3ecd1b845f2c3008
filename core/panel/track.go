package panel

import (
	"math"

	"thalweg/core/field"
	"thalweg/core/numeral"
)

// Position returns how far along the track a value is, from 0 to 1.
func (r *Range) Position(v float64) float64 {
	t := (v - r.Min) / (r.Max - r.Min)
	if r.Log {
		t = math.Log(v/r.Min) / math.Log(r.Max/r.Min)
	}
	if t > 0 {
		return min(t, 1)
	}
	return 0
}

// At returns the round value at a position on the track.
func (r *Range) At(position float64) float64 {
	v := r.Min + position*(r.Max-r.Min)
	if r.Log {
		v = r.Min * math.Pow(r.Max/r.Min, position)
	}
	switch {
	case r.Whole:
		v = math.Round(v)
	case r.Log:
		v = numeral.Round(v, 3)
	default:
		v = field.RoundTo(v, (r.Max-r.Min)/200)
	}
	return max(r.Min, min(v, r.Max))
}

// Notches is the number of steps in which the track is crossed, so that an arrow key always changes the value.
func (r *Range) Notches() int {
	if span := r.Max - r.Min; r.Whole && span < 200 {
		return max(1, int(span))
	}
	return 200
}

// Steady returns the track that a slider has had, which must not move under the hand, until a typed value leaves it. Then it takes a fresh one.
func (c *Context) Steady(key string, v float64, fresh Range) Range {
	kept, ok := c.Focus.Tracks[key]
	if size := math.Abs(v); ok && kept.Min <= v && v <= kept.Max && (kept.Log || size == 0 || size >= kept.Max/5000) {
		return kept
	}
	if c.Focus.Tracks == nil {
		c.Focus.Tracks = map[string]Range{}
	}
	c.Focus.Tracks[key] = fresh
	return fresh
}
