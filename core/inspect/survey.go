package inspect

import (
	"cmp"
	"math"
	"slices"

	"thalweg/core/descent"
)

// An Interval is a stretch of step sizes. Hi is +Inf if no end was found.
type Interval struct{ Lo, Hi float64 }

// A Survey is a line measured over all the steps that matter, under some conditions.
type Survey struct {
	*Line
	Conditions descent.Conditions
	// Points are in order of α, from 0.
	Points []Point
	// Acceptable are the steps that meet the conditions, in order.
	Acceptable []Interval
	// Exact is the lowest of the local minima of φ that were found. Its Alpha is 0 if there is none.
	Exact Point
	// Least and Most are the shortest and the longest step worth showing.
	Least, Most float64

	effort, budget int
	precision      float64
}

// The bounds of a survey's effort, which is about the number of points that it spreads over the line.
const (
	LeastEffort = 8
	FullEffort  = 160
)

// Survey measures the line around the steps that a search tried.
func (l *Line) Survey(c descent.Conditions, trials []descent.Trial, effort int) *Survey {
	s := &Survey{Line: l, Conditions: c, effort: effort, precision: 1e-12}
	if l.Quadratic() {
		s.effort = FullEffort
	}
	if s.effort < FullEffort {
		s.precision = 2e-5 // Enough for the four digits that are shown.
	}
	s.budget = 100 + 12*s.effort

	var marks []float64
	for _, t := range trials {
		marks = append(marks, t.Alpha)
	}
	marks = slices.DeleteFunc(append(marks, l.Alpha), func(a float64) bool { return !(a > 0 && finite(a)) })
	if len(marks) == 0 {
		marks = []float64{min(1, 1/l.NormP)}
	}
	end, closed := s.firstRise(marks[len(marks)-1])
	s.Least, s.Most = min(end, slices.Min(marks)), max(end, slices.Max(marks))
	s.spread(marks, end)
	s.findExact()
	if l.Descends() {
		s.findAcceptable(closed)
	}
	s.frame(marks, end)
	if s.effort == FullEffort {
		s.smoothDips()
	}
	return s
}

// firstRise returns, within a factor of two, a step at which φ climbs back past Armijo's line or loses
// its value. Where φ only falls, it returns a few times the guess, and closed is false.
func (s *Survey) firstRise(guess float64) (alpha float64, closed bool) {
	if !s.Descends() {
		return guess, true
	}
	below := func(alpha float64) bool { return s.At(alpha).Rise <= s.Armijo(s.Conditions, alpha) }
	if alpha = guess; !below(alpha) {
		for i := 0; i < 60 && !below(alpha/2); i++ {
			alpha /= 2
		}
		return alpha, true
	}
	for i := 0; i < 60 && finite(64*alpha); i++ {
		if alpha *= 2; !below(alpha) {
			return alpha, true
		}
	}
	return 4 * guess, false
}

// spread measures evenly up to the first rise and on past the longest trial, and geometrically over the whole.
func (s *Survey) spread(marks []float64, end float64) {
	if len(marks) > s.effort {
		marks = marks[len(marks)-s.effort:]
	}
	alphas, far, near := append([]float64{0}, marks...), 3*s.Most, s.Least/64
	for i := 1; i <= s.effort; i++ {
		t := float64(i) / float64(s.effort)
		if alphas = append(alphas, t*far); i%2 == 0 {
			alphas = append(alphas, t*end, math.Exp(math.Log(near)*t+math.Log(far)*(1-t)))
		}
	}
	slices.Sort(alphas)
	for _, alpha := range slices.Compact(alphas) {
		s.Points = append(s.Points, s.At(alpha))
	}
}

// between measures halfway between two points, unless they are as close as need be or the budget is spent.
func (s *Survey) between(a, b Point) (middle Point, ok bool) {
	if b.Alpha-a.Alpha <= s.precision*b.Alpha || s.budget <= 0 {
		return a, false
	}
	s.budget--
	return s.At(a.Alpha/2 + b.Alpha/2), true
}

func (s *Survey) findExact() {
	if s.Quadratic() {
		if s.Slope < 0 && s.curvature > 0 {
			s.Exact = s.At(-s.Slope / s.curvature)
			s.insert(s.Exact)
		}
		return
	}
	var dips [][2]Point
	for i, b := range s.Points[1:] {
		if a := s.Points[i]; a.Slope < 0 && b.Slope >= 0 {
			dips = append(dips, [2]Point{a, b})
		}
	}
	slices.SortStableFunc(dips, func(d, e [2]Point) int { return cmp.Compare(min(d[0].Rise, d[1].Rise), min(e[0].Rise, e[1].Rise)) })
	for _, dip := range dips[:min(len(dips), 1+s.effort/50)] {
		a, b := dip[0], dip[1]
		for middle, ok := s.between(a, b); ok; middle, ok = s.between(a, b) {
			if middle.Slope < 0 {
				a = middle
			} else {
				b = middle
			}
		}
		// Across a pole the slope changes sign too, but it grows on the way.
		pole := !(math.Abs(b.Slope) <= 1e3*max(-dip[0].Slope, dip[1].Slope))
		if s.insert(b); b.Rise < s.Exact.Rise && !pole {
			s.Exact = b
		}
	}
}

func (s *Survey) insert(p Point) {
	if i, found := slices.BinarySearchFunc(s.Points, p.Alpha, func(q Point, a float64) int { return cmp.Compare(q.Alpha, a) }); !found {
		s.Points = slices.Insert(s.Points, i, p)
	}
}

// hides reports whether two points of one verdict may have another between them: in a dip
// that is steep enough to reach Armijo's line, or somewhere on the cubic through them.
func (s *Survey) hides(a, b Point, verdict descent.Verdict) bool {
	width := b.Alpha - a.Alpha
	if verdict == descent.TooLong && a.Slope < 0 && b.Slope > 0 && a.Rise+width*a.Slope < s.Armijo(s.Conditions, b.Alpha) {
		return true
	}
	mean := (b.Rise - a.Rise) / width
	square, cube := 3*mean-2*a.Slope-b.Slope, a.Slope+b.Slope-2*mean
	trusted := finite(cube) && width > 1e-3*b.Alpha // Over a narrow gap, mean is mostly rounding.
	for t := 1.0 / 16; t < 1 && trusted; t += 1.0 / 16 {
		at := Point{Alpha: a.Alpha + t*width, Rise: a.Rise + t*width*(a.Slope+t*(square+t*cube)), Slope: a.Slope + t*(2*square+3*t*cube)}
		if s.Judge(s.Conditions, at).Verdict() != verdict {
			return true
		}
	}
	return false
}

// findAcceptable bisects wherever the verdict changes, or seems to. Between a step that is
// too short and one that is too long it so finds a band that is narrower than the points' spacing.
func (s *Survey) findAcceptable(closed bool) {
	var edges []Point
	var refine func(a, b Point)
	refine = func(a, b Point) {
		from, to := s.Judge(s.Conditions, a).Verdict(), s.Judge(s.Conditions, b).Verdict()
		if from == to && !s.hides(a, b, from) {
			return
		}
		switch middle, ok := s.between(a, b); {
		case ok && b.Alpha > 1e-30*s.Least:
			refine(a, middle)
			refine(middle, b)
		case from == to:
		case to == descent.Accepted:
			s.Acceptable, edges = append(s.Acceptable, Interval{b.Alpha, math.Inf(1)}), append(edges, b)
		case from == descent.Accepted:
			s.Acceptable[len(s.Acceptable)-1].Hi, edges = a.Alpha, append(edges, a)
		default: // The edge of the domain, which the curve should reach.
			edges = append(edges, a, b)
		}
	}
	if s.Judge(s.Conditions, s.Points[0]) == descent.NoFault {
		s.Acceptable = []Interval{{0, math.Inf(1)}}
	}
	for i, b := range s.Points[1:] {
		refine(s.Points[i], b)
	}
	// An interval that is open where the survey stops is followed to its end.
	for a, i := s.Points[len(s.Points)-1], 0; closed && i < 60 && s.Judge(s.Conditions, a) == descent.NoFault; i++ {
		b := s.At(1.25 * a.Alpha)
		refine(a, b)
		a, edges = b, append(edges, b)
	}
	for _, p := range edges {
		s.insert(p)
	}
	s.Acceptable = slices.DeleteFunc(s.Acceptable, func(i Interval) bool { return i.Hi == 0 })
}

// smoothDips measures round the first few acceptable intervals, which may be far narrower than the points' spacing.
func (s *Survey) smoothDips() {
	const intervals, points = 4, 24
	for _, i := range s.Acceptable[:min(intervals, len(s.Acceptable))] {
		for j := range points {
			if alpha := i.Lo + (i.Hi-i.Lo)*(2*float64(j)/points-0.5); alpha > 0 && finite(alpha) {
				s.insert(s.At(alpha))
			}
		}
	}
}

// frame settles Least and Most on what was found.
func (s *Survey) frame(marks []float64, end float64) {
	if s.Exact.Alpha > 0 {
		marks = append(marks, s.Exact.Alpha)
	}
	s.Least, s.Most = slices.Min(marks), slices.Max(marks)
	if len(s.Acceptable) == 0 {
		s.Most = max(s.Most, end)
	}
	for _, i := range s.Acceptable {
		if s.Most = max(s.Most, i.Lo); finite(i.Hi) {
			s.Most = max(s.Most, i.Hi)
		} else {
			s.Most = max(s.Most, end)
		}
	}
}

// Bounds returns the guaranteed decrease at each of the Points, with m(α) taken over the points before it.
func (s *Survey) Bounds() []float64 {
	bounds, m := make([]float64, len(s.Points)), 0.0
	for i, p := range s.Points {
		m = max(m, p.Change)
		bounds[i] = s.Guaranteed(p.Alpha, m)
	}
	return bounds
}
