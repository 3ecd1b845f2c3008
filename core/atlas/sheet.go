package atlas

import (
	"encoding/binary"
	"encoding/json"
	"slices"
	"time"

	"thalweg/core/field"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// Job is the name under which [Workers] are asked for [Press.Work].
const Job = "tile"

// Workers run jobs on other threads, and call done on the caller's.
type Workers interface {
	Size() int
	Do(job string, request []byte, done func(result []byte, err error))
}

const (
	// MaxCells is the most that a map may have.
	MaxCells = 2048 * 2048
	// tileTime is how long a worker spends on a tile, and so about how long a newer map waits for it.
	tileTime = 30 * time.Millisecond
	// mostTile bounds the cells of a tile, so that taking it in is a short task.
	mostTile = 1 << 17
)

// A Sheet is a plan and its cells, filled as far as there has been time for.
type Sheet struct {
	Plan
	Cells
	// Minima are those that the Basins count. Several sheets of one problem may be given the same before they begin.
	Minima *Minima
	// Filled lists the stretches of cells that are done, in the order in which they were.
	Filled []Stretch
	// Spent is the time that they have taken, on all threads together.
	Spent time.Duration

	subject
	// A sheet that helps works on the caller's thread beside the workers, which spares a small map their delays.
	helps bool
	// waiting and away hold the cells that the caller's thread has not begun: those that no worker has, and each worker's.
	waiting      []Stretch
	away         []*Stretch
	local        *tile
	order        []byte
	done         int
	tileSize     int
	shortOfHands bool // The scene is too heavy to send, or a worker has failed.
}

// A Stretch is the cells from one up to another.
type Stretch struct{ From, To int }

// Sheet prepares a plan for one of a study's runs.
func (p *Press) Sheet(st *study.Study, run int, plan Plan) *Sheet {
	return p.subject(st, run).sheet(plan)
}

func (s subject) sheet(plan Plan) *Sheet { return s.sheetIn(newCells(plan.Size(), plan.Detail), plan) }

func (s subject) sheetIn(cells Cells, plan Plan) *Sheet {
	return &Sheet{
		Plan: plan, Cells: cells, Minima: NewMinima(s.problem, plan.X.Max-plan.X.Min),
		subject: s, waiting: []Stretch{{0, plan.Size()}}, tileSize: mostTile, shortOfHands: study.Heavy(s.scene),
	}
}

// Map prepares the last iterate and the number of steps of a scene's first run, from the centre of every cell of its view.
// The caller's thread works on it too, and should give it deadlines so near that no worker waits long for a tile.
func (p *Press) Map(sc scene.Scene, width, height int) (*Sheet, error) {
	if width < 1 || height < 1 {
		return nil, say.Errorf("a map's width and height must be whole numbers from 1 up")
	}
	if width > MaxCells/height {
		return nil, say.Errorf("a map of %s by %s is past the limit of %s cells", numeral.Count(width), numeral.Count(height), numeral.Count(MaxCells))
	}
	st := p.study
	p.order = "" // The study is no longer that of a worker's last request.
	if err := st.Set(sc); err != nil {
		return nil, err
	}
	switch {
	case len(st.Runs) == 0:
		return nil, scene.Errorf("runs", "a map needs a run")
	case st.Dim() > study.MaxVariables:
		return nil, say.Errorf("a map of starts is limited to %s variables", numeral.Count(study.MaxVariables))
	}
	plane := study.Plane{Axes: [2]int{0, 1}}
	if sc.View == nil || st.Dim() > 2 {
		st.Advance(time.Now().Add(tileTime / 2))
		st.Look(study.Viewport{Aspect: float64(width) / float64(height), Hurry: true}, time.Time{})
		plane = st.Plane
	}
	view := st.View
	if sc.View != nil {
		view = field.RectOf(sc.View)
	}
	cells := p.spare
	if p.spare = (Cells{}); len(cells.Steps) != width*height {
		cells = newCells(width*height, Places)
	}
	s := p.subject(st, 0).sheetIn(cells, Plan{X: Axis{Min: view.XMin, Max: view.XMax, N: width}, Y: Axis{Min: view.YMin, Max: view.YMax, N: height}, Plane: plane})
	s.helps = true
	return s, nil
}

// Recycle takes back a finished sheet of [Press.Map]. The next of its size is spared the cost of touching new memory.
func (p *Press) Recycle(s *Sheet) {
	if s.Size() <= 4*mostTile {
		p.spare = s.Cells
	}
}

// Done reports whether every cell is filled.
func (s *Sheet) Done() bool { return s.done == s.Size() }

// Progress is the share of the cells that are filled.
func (s *Sheet) Progress() float64 { return float64(s.done) / float64(s.Size()) }

// Advance gives out tiles to workers, each of which calls wake, if that is not nil, when it has been taken in.
// Without workers it works until the deadline, and more reports that it should be called again soon.
// A sheet that is no longer called gives out no more work.
func (s *Sheet) Advance(workers Workers, deadline time.Time, wake func()) (done, more bool) {
	alone := workers == nil || s.shortOfHands
	if !alone {
		// One tile waits behind each that is being worked on, so that no worker stands idle while the page paints.
		tiles := 2 * workers.Size()
		if s.helps {
			tiles = max(1, workers.Size()-1)
		}
		for len(s.waiting) > 0 && len(s.away) < tiles {
			s.send(workers, wake)
		}
	}
	for {
		w := &Stretch{}
		if s.local == nil || s.local.idle() {
			if w = s.unbegun(alone); w == nil {
				return s.Done(), false
			}
			if s.local == nil {
				s.local = newTile(newJob(s.subject, s.Plan), 0, 0, s.Cells, s.Minima)
			}
			s.local.next, s.local.reached, s.local.to = w.From, w.From, w.To
		}
		t, start, from := s.local, time.Now(), s.local.reached
		finished := t.work(deadline, false)
		s.Spent += time.Since(start)
		s.fill(Stretch{from, t.reached})
		w.From, t.to = t.next, t.next // What it has not begun is anyone's again.
		if s.waiting = slices.DeleteFunc(s.waiting, Stretch.empty); !finished {
			return false, true
		}
	}
}

func (w Stretch) empty() bool { return w.From >= w.To }

// unbegun returns the cells for the caller's thread, if it is to have any. With none waiting, it races a worker, which may still be starting.
func (s *Sheet) unbegun(alone bool) *Stretch {
	if len(s.waiting) > 0 && (alone || s.helps) {
		return &s.waiting[0]
	}
	if i := slices.IndexFunc(s.away, func(w *Stretch) bool { return !w.empty() }); i >= 0 && s.helps {
		return s.away[i]
	}
	return nil
}

func (s *Sheet) fill(part Stretch) {
	if !part.empty() {
		s.Filled, s.done = append(s.Filled, part), s.done+part.To-part.From
	}
}

// An order is what a worker needs to know of a sheet.
type order struct {
	Scene json.RawMessage
	Plan  Plan
}

func (s *Sheet) send(workers Workers, wake func()) {
	if s.order == nil {
		document, _ := json.Marshal(s.scene) // A valid scene has only finite numbers.
		s.order, _ = json.Marshal(order{document, s.Plan})
	}
	left := 0
	for _, w := range s.waiting {
		left += w.To - w.From
	}
	// Tiles shrink towards the end, so that the workers finish together.
	part, from := s.waiting[0], s.waiting[0].From
	part.To = min(part.To, part.From+min(s.tileSize, max(left*2/(2*workers.Size()+1), s.tileSize/32, 1)))
	if s.waiting[0].From = part.To; s.waiting[0].empty() {
		s.waiting = s.waiting[1:]
	}
	s.away = append(s.away, &part)
	le := binary.LittleEndian
	request := append(le.AppendUint32(le.AppendUint32(nil, uint32(part.From)), uint32(part.To)), s.order...)
	workers.Do(Job, request, func(result []byte, err error) {
		s.away = slices.DeleteFunc(s.away, func(w *Stretch) bool { return w == &part })
		if part.empty() {
			return // It has lost the race.
		}
		n := 0
		if err == nil && len(result) > 8 {
			n = s.take(from, result)
			s.fill(Stretch{part.From, from + n})
		}
		s.shortOfHands = s.shortOfHands || n == 0
		if rest := (Stretch{max(part.From, from+n), part.To}); !rest.empty() {
			s.tileSize = max(n, 1)
			s.waiting = append(s.waiting, rest)
			slices.SortFunc(s.waiting, func(a, b Stretch) int { return a.From - b.From })
		} else if n >= s.tileSize {
			s.tileSize = min(2*n, mostTile)
		}
		if wake != nil {
			wake()
		}
	})
}

// take reads a worker's answer: a number of cells, the microseconds that they took, their memory, and the minima that their basins count.
func (s *Sheet) take(from int, result []byte) (n int) {
	le := binary.LittleEndian
	n, s.Spent, result = int(le.Uint32(result)), s.Spent+time.Duration(le.Uint32(result[4:]))*time.Microsecond, result[8:]
	part := s.part(from, from+n)
	for _, memory := range part.memory() {
		result = result[copy(memory, result):]
	}
	numbers := []uint16{0}
	for len(result) > 0 {
		x := make([]float64, len(s.problem.Start))
		result = result[copy(bytesOf(x), result):]
		numbers = append(numbers, s.Minima.add(x))
	}
	for i, basin := range part.Basins {
		part.Basins[i] = numbers[basin]
	}
	return n
}
