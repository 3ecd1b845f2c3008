package maps

import (
	"math"
	"slices"

	"thalweg/core/atlas"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
	"thalweg/core/study"
)

// orbitRows is the height of the picture of an orbit, in cells.
const orbitRows = 220

// The pixels of an orbit's picture.
const (
	lost = 1 + iota
	visited
	mostVisits = visited + 3
)

func (s *sweep) orbitMap() []panel.Block {
	if s.Study.Dim() > study.MaxVariables {
		return []panel.Block{panel.Say(panel.Quiet, say.F("This map is limited to %s variables.", numeral.Count(study.MaxVariables)))}
	}
	o := panel.Memo(s.Context, "maps.orbit", s.identity(), func() *atlas.Orbit {
		axis := s.axes[0]
		for axis.N = 16; axis.N < 512 && float64(10*axis.N) < s.affordable(); {
			axis.N *= 2
		}
		return s.press.Orbit(s.Study, s.run, axis, s.coordinate)
	})
	if !o.Advance(s.Deadline) {
		s.Later()
	}
	block := s.figure(func(x, _ float64) string { return s.with([2]float64{o.Centre(o.Cell(x))}) })
	block.Draw = func(f figure.Frame) *figure.Picture { return s.drawOrbit(o, f) }
	return []panel.Block{block}
}

// An orbitPicture is the visits of the iterates to each cell, from the top.
type orbitPicture struct {
	low, high float64
	pixels    []uint8
	someLost  bool
}

func pictureOf(o *atlas.Orbit) *orbitPicture {
	// The range is that of most columns, so that one which is about to diverge does not flatten the rest.
	var lows, highs []float64
	for _, tail := range o.Tails {
		if len(tail) > 0 {
			lows, highs = append(lows, slices.Min(tail)), append(highs, slices.Max(tail))
		}
	}
	p := &orbitPicture{pixels: make([]uint8, o.N*orbitRows)}
	if n := len(lows); n > 0 {
		slices.Sort(lows)
		slices.Sort(highs)
		p.low, p.high = max(lows[n/40], -1e100), min(highs[n-1-n/40], 1e100)
	}
	margin := (p.high - p.low) * 0.12
	if size := max(-p.low, p.high, 1); margin < 1e-4*size {
		margin = size
	}
	p.low, p.high = p.low-margin, p.high+margin
	for column, tail := range o.Tails {
		if tail != nil && len(tail) == 0 {
			p.someLost = true
			for row := range orbitRows {
				p.pixels[row*o.N+column] = lost
			}
		}
		for _, x := range tail {
			if row := math.Floor((p.high - x) / (p.high - p.low) * orbitRows); row >= 0 && row < orbitRows {
				pixel := &p.pixels[int(row)*o.N+column]
				if *pixel = min(max(*pixel+1, visited), mostVisits); len(tail) == 1 {
					*pixel = mostVisits
				}
			}
		}
	}
	return p
}

func (s *sweep) drawOrbit(o *atlas.Orbit, f figure.Frame) *figure.Picture {
	type stage struct {
		*atlas.Orbit
		done int
	}
	p := panel.Memo(s.Context, "maps.orbit.picture", stage{o, o.Done}, func() *orbitPicture { return pictureOf(o) })
	palette := func(sk *figure.Sketch) (colors [256]draw.Color) {
		colors[lost] = endColor(sk, atlas.OutOfSteps)
		for pixel := visited; pixel <= mostVisits; pixel++ {
			colors[pixel] = sk.Run(s.run).Faded(0.55 + 0.15*float64(pixel-visited))
		}
		return colors
	}
	entries := []entry{{after: say.T("the last iterates"), pixels: []uint8{mostVisits}}}
	if p.someLost {
		entries = append(entries, entry{after: say.T("diverged or undefined"), pixels: []uint8{lost}})
	}
	return withLegend(f, entries, palette, func(f figure.Frame) *figure.Picture {
		sk := figure.NewChart(f, s.side(0), figure.Axis{Min: p.low, Max: p.high, Title: s.Study.Problem.Name(s.coordinate)})
		sk.Items.Add(&draw.Raster{Box: sk.Box(), W: o.N, H: orbitRows, Pixels: p.pixels, Palette: palette(sk)})
		s.markLimits(sk)
		box, x := sk.Box(), sk.X.At(s.knobs[0].Number)
		if foot := (draw.Point{X: x, Y: box.Bottom - sk.Px(6)}); box.Contains(foot) {
			sk.Stroke(draw.Path{}.Segment(draw.Point{X: x, Y: box.Top + sk.Px(20)}, foot), sk.Soft.Faded(0.6), 1, 0)
			sk.Dot(s.run, foot, 5)
		}
		return sk.Picture()
	})
}
