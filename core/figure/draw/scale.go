package draw

import (
	"math"

	"thalweg/core/numeral"
)

// A Scale lays the values from Min to Max along the pixels from From to To.
type Scale struct {
	Min, Max float64
	From, To float64
	Log      bool
}

// At returns the pixel of a value.
func (s Scale) At(v float64) float64 {
	if s.Log {
		return s.From + (s.To-s.From)*(math.Log(v)-math.Log(s.Min))/(math.Log(s.Max)-math.Log(s.Min))
	}
	return s.From + (v-s.Min)*((s.To-s.From)/(s.Max-s.Min))
}

// Value returns the value at a pixel.
func (s Scale) Value(pixel float64) float64 {
	t := (pixel - s.From) / (s.To - s.From)
	if s.Log {
		return math.Exp(math.Log(s.Min)*(1-t) + math.Log(s.Max)*t)
	}
	return s.Min + t*(s.Max-s.Min)
}

// A Tick is a round value on a scale.
type Tick struct {
	Pixel float64
	Label string
}

// Ticks returns round values about a spacing of pixels apart, and the axis's
// title. Where plain labels would be long they count from an offset, or in
// a power of ten, and the title says so: "(x − 1) / 10⁻¹¹".
func (s Scale) Ticks(spacing float64, name string) (ticks []Tick, title string) {
	count := max(2, math.Abs(s.To-s.From)/spacing)
	if s.Log {
		return s.logTicks(count), name
	}
	span := s.Max - s.Min
	if !(span > 1e-300 && span < math.MaxFloat64) {
		return nil, name
	}
	step, exponent := roundStep(span / count)
	offset := 0.0
	if middle := s.Min/2 + s.Max/2; math.Abs(middle) > 1e4*math.Pow10(exponent) && math.Abs(middle) > 20*span {
		offset = numeral.Round(middle, int(math.Floor(math.Log10(math.Abs(middle))))-exponent-1)
		sign := " − "
		if offset < 0 {
			sign = " + "
		}
		name += sign + numeral.Digits(math.Abs(offset), 15)
	}
	unit := 0
	if exponent < -3 || max(math.Abs(s.Min-offset), math.Abs(s.Max-offset)) >= 1e5 {
		if unit = exponent; offset != 0 {
			name = "(" + name + ")"
		}
		name += " / " + numeral.PowerOfTen(unit)
	}
	size := step * math.Pow10(exponent)
	first := math.Ceil((s.Min - offset) / size)
	for i := range int(count) + 3 {
		if k := first + float64(i); offset+k*size <= s.Max {
			ticks = append(ticks, Tick{s.At(offset + k*size), numeral.Digits(k*step*math.Pow10(exponent-unit), 7)})
		}
	}
	return ticks, name
}

// roundStep returns the least of 1, 2 or 5 times a power of ten that is not below v.
func roundStep(v float64) (step float64, exponent int) {
	exponent = int(math.Floor(math.Log10(v)))
	for _, step := range []float64{1, 2, 5} {
		if step*math.Pow10(exponent) >= v*0.999 {
			return step, exponent
		}
	}
	return 1, exponent + 1
}

func (s Scale) logTicks(count float64) (ticks []Tick) {
	low, high := math.Log10(s.Min), math.Log10(s.Max)
	if !(high > low && high-low < 700) {
		return nil
	}
	step, exponent := roundStep(max(1, (high-low)/count))
	stride := int(step * math.Pow10(exponent))
	multiples := []float64{1}
	if 3*(high-low) <= count {
		multiples = []float64{1, 2, 5}
	} else if 2*(high-low) <= count || high-low < 2 {
		multiples = []float64{1, 3}
	}
	for n := int(math.Floor(low/float64(stride))) * stride; float64(n) <= high; n += stride {
		for _, m := range multiples {
			label := numeral.Short(m * math.Pow10(n))
			if len(multiples) == 1 && n != 0 && (low < -3.5 || high > 4.5) {
				label = numeral.PowerOfTen(n)
			}
			if v := m * math.Pow10(n); v >= s.Min && v <= s.Max {
				ticks = append(ticks, Tick{s.At(v), label})
			}
		}
	}
	return ticks
}

// Axes are the two scales of a figure.
type Axes struct{ X, Y Scale }

// NewAxes lays two ranges over a box, with y upwards.
func NewAxes(b Box, xMin, xMax, yMin, yMax float64) Axes {
	return Axes{Scale{Min: xMin, Max: xMax, From: b.Left, To: b.Right}, Scale{Min: yMin, Max: yMax, From: b.Bottom, To: b.Top}}
}

// At returns the place of a pair of values.
func (a *Axes) At(x, y float64) Point { return Point{a.X.At(x), a.Y.At(y)} }

// Value returns the pair of values at a place.
func (a *Axes) Value(p Point) (x, y float64) { return a.X.Value(p.X), a.Y.Value(p.Y) }

// Box returns the room inside the axes.
func (a *Axes) Box() Box { return Box{a.X.From, a.Y.To, a.X.To, a.Y.From} }
