package maps

import (
	"maps"
	"slices"

	"thalweg/core/atlas"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/numeral"
	"thalweg/core/panel"
	"thalweg/core/say"
)

// An entry of a legend is a bar of some colours, between two texts.
type entry struct {
	before, after string
	pixels        []uint8
}

func shades(from, count int) (pixels []uint8) {
	for i := range count {
		pixels = append(pixels, uint8(firstShade+from+i))
	}
	return pixels
}

// legend says what the colours of the finest finished layer mean.
func (s *stack) legend(c *panel.Context) (entries []entry) {
	l := s.finest()
	if l == nil {
		return nil
	}
	if s.name == race {
		const half = shadeCount / 2
		first, labels := shades(0, half), c.Study.Labels()
		slices.Reverse(first)
		entries = []entry{{say.F("%s wins", labels[s.runs[0]]), say.F("%s wins", labels[s.runs[1]]), append(first, shades(half, half)...)}}
		if l.wins[2] > 0 {
			entries = append(entries, entry{after: say.T("a tie"), pixels: []uint8{tie}})
		}
		if l.wins[3] > 0 {
			entries = append(entries, entry{after: say.T("neither converges"), pixels: []uint8{neither}})
		}
		return entries
	}
	if l.ends[atlas.Converged] > 0 {
		low, high := numeral.Count(int(l.ramp.low)), numeral.Count(int(l.ramp.high))
		bar := entry{"≤ " + low, say.F("≥ %s steps", high), shades(0, shadeCount)}
		if s.name == evaluations {
			bar.after = say.F("≥ %s evaluations", high)
		}
		if s.name == basins {
			var chips []uint8
			for _, number := range slices.Sorted(maps.Keys(l.basins)) {
				if chip := firstShade + hueOf(number)*shadesOfHue + shadesOfHue*2/3; !slices.Contains(chips, chip) {
					chips = append(chips, chip)
				}
			}
			bar.pixels = shades(int(chips[0]-firstShade)/shadesOfHue*shadesOfHue, shadesOfHue)
			entries = append(entries, entry{after: say.T("a hue for each optimum"), pixels: chips})
		}
		entries = append(entries, bar)
	}
	for end, count := range l.ends {
		if count > 0 && atlas.End(end) != atlas.Converged {
			entries = append(entries, entry{after: endName(atlas.End(end), c.Study.Scene.Goal == "max"), pixels: []uint8{uint8(end)}})
		}
	}
	return entries
}

// The measures of a legend, before zoom.
const (
	lineHeight = 16
	legendGap  = 4
	entryGap   = 12
)

// layOut sets entries in centred lines from the top of a room, and returns them with the box that they take.
func layOut(s *figure.Sketch, entries []entry, palette [256]draw.Color, room draw.Box) (items draw.List, taken draw.Box) {
	text := func(t string) draw.Text { return s.Text(t, figure.TickSize, s.Ink) }
	bar := func(e entry) float64 { return s.Px(min(64, 10*float64(len(e.pixels)))) }
	width := func(e entry) float64 {
		w := bar(e) + s.Px(legendGap) + text(e.after).Width()
		if e.before != "" {
			w += text(e.before).Width() + s.Px(legendGap)
		}
		return w
	}
	middle := room.Centre().X
	taken = draw.Box{Left: middle, Right: middle, Top: room.Top, Bottom: room.Top}
	for len(entries) > 0 {
		n, total := 1, width(entries[0])
		for ; n < len(entries) && total+s.Px(entryGap)+width(entries[n]) <= room.Width(); n++ {
			total += s.Px(entryGap) + width(entries[n])
		}
		x, y := middle-total/2, taken.Bottom+s.Px(lineHeight)/2
		taken.Left, taken.Right, taken.Bottom = min(taken.Left, x), max(taken.Right, x+total), taken.Bottom+s.Px(lineHeight)
		for _, e := range entries[:n] {
			end := x + width(e)
			after, before := text(e.after), text(e.before)
			after.At = draw.Point{X: end - after.Width(), Y: y}
			box := draw.Box{Left: after.At.X - s.Px(legendGap) - bar(e), Right: after.At.X - s.Px(legendGap), Top: y - s.Px(5), Bottom: y + s.Px(5)}
			items.Add(&draw.Raster{Box: box, W: len(e.pixels), H: 1, Pixels: e.pixels, Palette: palette, Blocky: true}, after)
			items.Shape(draw.Path{}.Box(box), draw.Style{Stroke: s.Soft.Faded(0.6), Width: 0.75})
			if before.At, before.Anchor = (draw.Point{X: box.Left - s.Px(legendGap), Y: y}), draw.End; e.before != "" {
				items.Add(before)
			}
			x = end + s.Px(entryGap)
		}
		entries = entries[n:]
	}
	return items, taken
}

// withLegend draws a chart that leaves room below it for a legend.
func withLegend(f figure.Frame, entries []entry, palette func(*figure.Sketch) [256]draw.Color, chart func(figure.Frame) *figure.Picture) *figure.Picture {
	s := &figure.Sketch{Frame: f, Theme: f.Colors()}
	room := draw.Box{Left: 4, Right: f.Width - 4}
	_, taken := layOut(s, entries, palette(s), room)
	inner := f
	inner.Height -= max(taken.Height(), f.Px(lineHeight))
	picture := chart(inner)
	room.Top = inner.Height
	items, _ := layOut(s, entries, palette(s), room)
	picture.Drawing.Height, picture.Drawing.Items = f.Height, append(picture.Drawing.Items, items...)
	return picture
}
