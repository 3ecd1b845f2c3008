package figure

import "thalweg/core/figure/draw"

// A Frame is the room that a figure has, in CSS pixels, and how it should look there.
type Frame struct {
	Width, Height float64
	Dark          bool
	// Zoom enlarges type and lines, as for a projector. Zero means 1.
	Zoom float64
}

// Colors returns the frame's colours.
func (f Frame) Colors() *Theme {
	if f.Dark {
		return &Dark
	}
	return &Light
}

// Px scales a size of type, line or gap by the frame's zoom.
func (f Frame) Px(size float64) float64 { return size * max(1, f.Zoom) }

// A Picture is a drawn figure, with what is needed to answer a pointer on it.
type Picture struct {
	Drawing *draw.Drawing `json:"-"`
	Axes    draw.Axes
	// Marks are the iterates that can be pointed at.
	Marks []Mark
	// Handle is the place of the start, if it can be dragged, and Selected that of the selected iterate, if it is in view.
	Handle, Selected *draw.Point
}

// A Mark is where an iterate is drawn.
type Mark struct {
	At        draw.Point
	Run, Step int
}

// Pick returns the mark nearest to p, if one is within reach. Among marks at one place it prefers the given run.
func (p *Picture) Pick(at draw.Point, reach float64, run int) (best Mark, found bool) {
	for _, m := range p.Marks {
		distance := m.At.To(at).Length()
		if m.Run != run {
			distance += 0.5
		}
		if distance < reach {
			best, found, reach = m, true, distance-0.25 // Of a heap of iterates, the first stands for all.
		}
	}
	return best, found
}
