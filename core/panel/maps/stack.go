package maps

import (
	"math"
	"slices"
	"time"

	"thalweg/core/atlas"
	"thalweg/core/field"
	"thalweg/core/figure"
	"thalweg/core/figure/draw"
	"thalweg/core/panel"
)

// A stack is one map at several finenesses, each worked out after the last and drawn over it.
type stack struct {
	name   string // Of its kind.
	plans  []atlas.Plan
	sheets func(atlas.Plan) []*atlas.Sheet // One, or in a race two.
	layers []*layer                        // Those that have been begun.
	runs   [2]int
	// view, if set, is the part whose cells are counted. A map of starts reaches a little beyond the plot.
	view *field.Rect
}

// A layer is the picture of a map at one fineness.
type layer struct {
	atlas.Plan
	sheets []*atlas.Sheet
	taken  [2]int // How many of each sheet's filled stretches are in the pixels.
	pixels []uint8
	ramp   ramp
	// The cells that are in the pixels are counted in tally or, outside the columns and rows that count, in margin.
	tally
	margin        tally
	columns, rows atlas.Stretch
}

// A tally counts some cells of a layer.
type tally struct {
	cells  int
	ends   [atlas.Ends]int
	basins map[uint16]*basin
	wins   [4]int // For the first run, for the second, ties, and cells where neither converges.
}

type basin struct{ cells, steps int }

func (s *stack) newLayer(plan atlas.Plan) *layer {
	l := &layer{Plan: plan, sheets: s.sheets(plan), pixels: make([]uint8, plan.Size()), columns: atlas.Stretch{To: plan.X.N}, rows: atlas.Stretch{To: plan.Y.N}}
	if v := s.view; v != nil {
		l.columns = atlas.Stretch{From: l.X.Cell(v.XMin), To: l.X.Cell(v.XMax) + 1}
		l.rows = atlas.Stretch{From: l.Y.Cell(v.YMin), To: l.Y.Cell(v.YMax) + 1}
	}
	l.basins, l.margin.basins = map[uint16]*basin{}, map[uint16]*basin{}
	return l
}

func (l *layer) painted() int { return l.cells + l.margin.cells }
func (l *layer) done() bool   { return l.painted() == l.Size() }

// advance works on the map: the coarsest layer here and now, the others on workers. While a hand is moving, the finest waits.
func (s *stack) advance(c *panel.Context) {
	for i := 0; i < len(s.plans); i++ { //nolint:intrange // The plans may be cut short on the way.
		if c.Hurry && i > 0 && i == len(s.plans)-1 {
			return
		}
		if i == len(s.layers) {
			if s.afford(); i == len(s.plans) {
				return
			}
			s.layers = append(s.layers, s.newLayer(s.plans[i]))
		}
		l, finished := s.layers[i], true
		for _, sheet := range l.sheets {
			var workers atlas.Workers
			if i > 0 && !c.Hurry {
				workers = c.Workers
			}
			done, more := sheet.Advance(workers, c.Deadline, nil)
			if finished = finished && done; more {
				c.Later()
			}
		}
		// The colours of a layer span what the last one found, or for the first what it finds itself.
		if l.ramp.shades == nil && (i > 0 || finished) {
			l.ramp = newRamp(s.layers[max(0, i-1)].sheets[0])
		}
		if l.ramp.shades != nil {
			s.paint(l)
		}
		if !finished {
			return
		}
	}
}

// patience is the most work that a layer of starts may be expected to take.
const patience = 12 * time.Second

// afford weighs the layer that follows the last one begun. Where starts have proved dear, it is made half as fine and the last, or is dropped.
func (s *stack) afford() {
	i := len(s.layers)
	if i == 0 || s.view == nil {
		return
	}
	last, plan := s.layers[i-1], &s.plans[i]
	var expected time.Duration
	for _, sheet := range last.sheets {
		expected += sheet.Spent * time.Duration(plan.Size()/last.Size())
	}
	switch {
	case expected > 4*patience && i > 1:
		s.plans = s.plans[:i]
	case expected > patience:
		plan.X.N, plan.Y.N, s.plans = plan.X.N/2, (plan.Y.N+1)/2, s.plans[:i+1]
	}
}

func (s *stack) progress() float64 {
	done, all := 0, 0
	for i := range s.plans {
		if all += s.plans[i].Size(); i < len(s.layers) {
			done += s.layers[i].painted()
		}
	}
	return float64(done) / float64(all)
}

// finest returns the finest layer that is done, or nil.
func (s *stack) finest() *layer {
	for _, l := range slices.Backward(s.layers) {
		if l.done() {
			return l
		}
	}
	return nil
}

// shownAt returns the plan and the cell that are in sight at a point, or will be.
func (s *stack) shownAt(x, y float64) (plan *atlas.Plan, cell int) {
	for _, l := range slices.Backward(s.layers) {
		if cell = l.Y.Cell(y)*l.X.N + l.X.Cell(x); l.pixels[l.pixel(cell)] != 0 {
			return &l.Plan, cell
		}
	}
	plan = &s.plans[len(s.plans)-1]
	return plan, plan.Y.Cell(y)*plan.X.N + plan.X.Cell(x)
}

// pixel returns the place of a cell in a raster, whose rows run from the top.
func (l *layer) pixel(cell int) int { return (l.Y.N-1-cell/l.X.N)*l.X.N + cell%l.X.N }

// paint colours the cells that have been filled since it last did.
func (s *stack) paint(l *layer) {
	for i, sheet := range l.sheets {
		for _, part := range sheet.Filled[l.taken[i]:] {
			for from := part.From; from < part.To; {
				row, column, count, end := from/l.X.N, from%l.X.N, &l.margin, l.X.N
				switch {
				case row < l.rows.From || row >= l.rows.To:
				case column < l.columns.From:
					end = l.columns.From
				case column < l.columns.To:
					count, end = &l.tally, l.columns.To
				}
				to := min(part.To, row*l.X.N+end)
				if pixels := l.pixels[l.pixel(from):][:to-from]; s.name == race {
					l.paintRace(pixels, from, count)
				} else {
					l.paintRow(pixels, from, count, s.name == basins)
				}
				from = to
			}
		}
		l.taken[i] = len(sheet.Filled)
	}
}

func (l *layer) paintRow(pixels []uint8, from int, t *tally, hues bool) {
	sheet := l.sheets[0]
	ends, counts, numbers := sheet.Ends[from:], sheet.Steps[from:], sheet.Basins[from:]
	var last uint16
	var reached *basin
	for i := range pixels {
		if t.ends[ends[i]]++; ends[i] != atlas.Converged {
			pixels[i] = uint8(ends[i])
			continue
		}
		if number := numbers[i]; reached == nil || number != last {
			if t.basins[number] == nil {
				t.basins[number] = new(basin)
			}
			last, reached = number, t.basins[number]
		}
		reached.cells++
		reached.steps += int(counts[i])
		shade := l.ramp.shade(counts[i])
		if hues {
			shade = hueOf(last)*shadesOfHue + shade/hueCount
		}
		pixels[i] = firstShade + shade
	}
	t.cells += len(pixels)
}

// paintRace shades by the ratio of the two runs' costs. Failing to converge is losing by any margin.
func (l *layer) paintRace(pixels []uint8, from int, t *tally) {
	a, b := l.sheets[0], l.sheets[1]
	for i := range pixels {
		cell := from + i
		if pixels[i] != 0 || a.Ends[cell] == atlas.Pending || b.Ends[cell] == atlas.Pending {
			continue
		}
		first, second := float64(a.Steps[cell]), float64(b.Steps[cell])
		if a.Ends[cell] != atlas.Converged {
			first = math.Inf(1)
		}
		if b.Ends[cell] != atlas.Converged {
			second = math.Inf(1)
		}
		const half = shadeCount / 2
		margin := func(ratio float64) uint8 { return uint8((half - 1) * (1 - ratio)) }
		winner := 2
		switch {
		case first < second:
			winner, pixels[i] = 0, firstShade+margin(first/second)
		case second < first:
			winner, pixels[i] = 1, firstShade+half+margin(second/first)
		case first < math.Inf(1):
			pixels[i] = tie
		default:
			winner, pixels[i] = 3, neither
		}
		t.wins[winner]++
		t.cells++
	}
}

// draw paints the layers that show, from the finest that is done. A map of one row is stripes of a height, at the foot of the figure.
func (s *stack) draw(sk *figure.Sketch, stripes float64) {
	first := max(0, slices.Index(s.layers, s.finest()))
	palette := s.palette(sk)
	for _, l := range s.layers[first:] {
		box := draw.Box{Left: sk.X.At(l.X.Min), Right: sk.X.At(l.X.Max), Top: sk.Y.At(l.Y.Max), Bottom: sk.Y.At(l.Y.Min)}
		if stripes > 0 {
			box.Top, box.Bottom = sk.Box().Bottom-stripes, sk.Box().Bottom
		}
		if l.painted() > 0 {
			sk.Items.Add(&draw.Raster{Box: box, W: l.X.N, H: l.Y.N, Pixels: l.pixels, Palette: palette, Blocky: box.Width() > 2*float64(l.X.N)})
		}
	}
}
