package field

import "math"

// A Rect is a part of the plane.
type Rect struct{ XMin, XMax, YMin, YMax float64 }

// RectOf reads xmin, xmax, ymin, ymax.
func RectOf(v []float64) Rect { return Rect{v[0], v[1], v[2], v[3]} }

// Around returns the rectangle of a width and height about a centre.
func Around(x, y, width, height float64) Rect {
	return Rect{x - width/2, x + width/2, y - height/2, y + height/2}
}

// Slice returns xmin, xmax, ymin, ymax.
func (r Rect) Slice() []float64 { return []float64{r.XMin, r.XMax, r.YMin, r.YMax} }

// Size returns the width and height.
func (r Rect) Size() (width, height float64) { return r.XMax - r.XMin, r.YMax - r.YMin }

// Centre returns the middle point.
func (r Rect) Centre() (x, y float64) { return r.XMin/2 + r.XMax/2, r.YMin/2 + r.YMax/2 }

// Contains reports whether a point is in r.
func (r Rect) Contains(x, y float64) bool {
	return x >= r.XMin && x <= r.XMax && y >= r.YMin && y <= r.YMax
}

// Including returns the smallest rectangle that holds r and a point.
func (r Rect) Including(x, y float64) Rect {
	return Rect{min(r.XMin, x), max(r.XMax, x), min(r.YMin, y), max(r.YMax, y)}
}

// Widened returns r grown about its centre to a ratio of width to height.
func (r Rect) Widened(aspect float64) Rect {
	x, y := r.Centre()
	w, h := r.Size()
	if w < h*aspect {
		return Rect{x - h*aspect/2, x + h*aspect/2, r.YMin, r.YMax}
	}
	return Rect{r.XMin, r.XMax, y - w/aspect/2, y + w/aspect/2}
}

// Rounded returns r with its sides moved by at most a thousandth of its size, to short decimals.
func (r Rect) Rounded() Rect {
	w, h := r.Size()
	return Rect{RoundTo(r.XMin, w/1000), RoundTo(r.XMax, w/1000), RoundTo(r.YMin, h/1000), RoundTo(r.YMax, h/1000)}
}

// RoundTo rounds v to a multiple of the largest power of ten that is not above precision.
func RoundTo(v, precision float64) float64 {
	if !(precision > 1e-300 && precision < 1e300) {
		return v
	}
	exponent := int(math.Floor(math.Log10(precision)))
	if exponent >= 0 {
		return math.Round(v/math.Pow10(exponent)) * math.Pow10(exponent)
	}
	// Dividing by an exact power of ten gives the float nearest the decimal. Adding 0 clears a negative zero.
	return math.Round(v*math.Pow10(-exponent))/math.Pow10(-exponent) + 0
}
