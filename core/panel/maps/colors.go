package maps

import (
	"math"
	"slices"

	"thalweg/core/atlas"
	"thalweg/core/descent"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/inspect"
	"thalweg/core/say"
)

// A pixel is an [atlas.End], one of these two, or one of the shades of a converged run.
const (
	tie = uint8(atlas.Ends) + iota
	neither

	firstShade  = 16
	shadeCount  = 240
	hueCount    = 10
	shadesOfHue = shadeCount / hueCount
)

// hues tell optima apart. The first are from Okabe and Ito's palette for colour-blind readers.
var hues = [hueCount]draw.Color{
	0x2f8fd0ff, 0xe69f00ff, 0x009e73ff, 0xcc5fa0ff, 0x7a68d8ff, 0xb5bd22ff, 0xe0583aff, 0x22b8c8ff, 0x5a9a2aff, 0x3c56c0ff,
}

func hueOf(minimum uint16) uint8 { return uint8((minimum + hueCount - 1) % hueCount) }

// The scales run from few steps to many. The light one's stops are from viridis, by van der Walt and Smith, whose yellow turns muddy in the dark.
var (
	lightScale = []draw.Color{0xfde725ff, 0x7ad151ff, 0x22a884ff, 0x2a788eff, 0x414487ff}
	darkScale  = []draw.Color{0x8ff0d0ff, 0x35b8c8ff, 0x3a7fe0ff, 0x6248c8ff, 0x6e2078ff}
)

// A ramp spreads counts over the shades, by their logarithm.
type ramp struct {
	low, high int32
	shades    []uint8 // Of the smaller counts.
}

// newRamp spans the counts of a sheet's converged cells, but for the rarest at either end.
func newRamp(s *atlas.Sheet) ramp {
	var counts []int32
	for cell := 0; cell < s.Size(); cell += 1 + s.Size()/2000 {
		if s.Ends[cell] == atlas.Converged {
			counts = append(counts, s.Steps[cell])
		}
	}
	slices.Sort(counts)
	r := ramp{low: 1, high: 1000}
	if n := len(counts); n > 0 {
		r.low, r.high = counts[n/200], counts[n-1-n/200]
	}
	if r.low == r.high {
		r.low, r.high = max(0, r.low-1), r.high+1
	}
	shades := make([]uint8, min(r.high, 4096)+1)
	for count := range shades {
		shades[count] = r.shade(int32(count))
	}
	r.shades = shades
	return r
}

func (r *ramp) shade(count int32) uint8 {
	if int(count) < len(r.shades) {
		return r.shades[count]
	}
	t := math.Log((1+float64(count))/(1+float64(r.low))) / math.Log((1+float64(r.high))/(1+float64(r.low)))
	return uint8(max(0, min(t, 1)) * (shadeCount - 1))
}

// endColor is that of a cell whose run did not converge. None of them is saturated, as those of the converged are.
func endColor(s *figure.Sketch, end atlas.End) draw.Color {
	grey := func(t float64) draw.Color { return s.Paper.Mix(s.Ink, t) }
	return [atlas.Ends]draw.Color{
		atlas.Refused: s.Paper, atlas.Undefined: s.Paper, atlas.OutOfSteps: grey(0.14), atlas.Diverged: grey(0.42),
		atlas.Stalled: s.Paper.Mix(0x9a6a3fff, 0.6), atlas.Plateau: s.Paper.Mix(0xb8ab78ff, 0.45),
		atlas.Saddle: grey(0.9), atlas.Summit: grey(0.7),
	}[end]
}

// endName says how a cell's run ended.
func endName(end atlas.End, maximize bool) string {
	summit := descent.Maximum
	if maximize {
		summit = descent.Minimum
	}
	switch end {
	case atlas.Refused:
		return say.T("not allowed")
	case atlas.Plateau:
		return say.T("on a plateau")
	}
	return inspect.StatusName([atlas.Ends]descent.Status{
		atlas.Converged: descent.Converged, atlas.Saddle: descent.Saddle, atlas.Summit: summit, atlas.Diverged: descent.Diverged,
		atlas.Stalled: descent.Stalled, atlas.OutOfSteps: descent.MaxSteps, atlas.Undefined: descent.Undefined,
	}[end])
}

// palette keeps the colours pale enough for the runs to stand out on them.
func (s *stack) palette(sk *figure.Sketch) (p [256]draw.Color) {
	for end := range atlas.Ends {
		p[end] = endColor(sk, end)
	}
	p[tie], p[neither] = sk.Paper, p[atlas.Diverged]
	strength, scale := 0.72, lightScale
	if sk.Dark {
		strength, scale = 0.58, darkScale
	}
	for i := range shadeCount {
		switch color := &p[firstShade+i]; s.name {
		case basins:
			*color = sk.Paper.Mix(hues[i/shadesOfHue], strength*(0.3+0.7*float64(i%shadesOfHue)/(shadesOfHue-1)))
		case race:
			const half = shadeCount / 2
			*color = sk.Paper.Mix(sk.Run(s.runs[i/half]), 0.12+0.4*float64(i%half)/(half-1))
		default:
			t := float64(i) / shadeCount * float64(len(scale)-1)
			*color = sk.Paper.Mix(scale[int(t)].Mix(scale[int(t)+1], t-math.Floor(t)), strength)
		}
	}
	return p
}
