package atlas

import (
	"time"

	"thalweg/core/descent"
	"thalweg/core/study"
)

const (
	// mostOrbitSteps is enough for a run to settle into its cycle, except just at a doubling.
	mostOrbitSteps = 5000
	mostTail       = 96
)

// An Orbit is where a run's last iterates lie, for each value of a setting: one point
// where it converges, two where it hops across the valley, then four, and then a haze.
type Orbit struct {
	Axis
	// Tails holds one coordinate of the last iterates for each cell. It is nil until the cell is done, and empty if its run was lost.
	Tails [][]float64
	// Done is the number of cells that are.
	Done int

	subject
	coordinate int
	run        *descent.Run
}

// Orbit prepares the long-run iterates of one of a study's runs. The axis's N must be a power of two.
func (p *Press) Orbit(st *study.Study, run int, axis Axis, coordinate int) *Orbit {
	o := &Orbit{Axis: axis, Tails: make([][]float64, axis.N), subject: p.subject(st, run), coordinate: coordinate}
	o.problem.Iters = min(o.problem.Iters, mostOrbitSteps)
	return o
}

// Advance works until the deadline, spreading the cells over the whole axis from the first, and reports whether all are done.
func (o *Orbit) Advance(deadline time.Time) bool {
	for o.Done < o.N {
		cell := 0
		for bit := 1; bit < o.N; bit *= 2 {
			cell = 2*cell + o.Done/bit%2
		}
		if o.run == nil {
			if rule := o.parse(With(o.rule, []string{o.Setting}, []float64{o.Centre(cell)})); rule != nil {
				o.run = descent.NewRun(rule, o.problem)
			}
		}
		if o.run == nil || o.run.Advance(o.budget()) {
			o.Tails[cell], o.run = o.tail(), nil
			o.Done++
		}
		if !time.Now().Before(deadline) {
			break
		}
	}
	return o.Done == o.N
}

func (o *Orbit) tail() []float64 {
	tail := []float64{}
	if o.run == nil {
		return tail
	}
	steps, count := o.run.Steps(), 1
	switch EndOf(o.run.Outcome()) {
	case Diverged, Undefined:
		count = 0
	case OutOfSteps:
		count = min(mostTail, 1+steps/4)
	}
	for k := steps - count + 1; k <= steps; k++ {
		tail = append(tail, o.run.Iterate(k)[o.coordinate])
	}
	return tail
}

// Brink returns the least value of a setting, on a coarse scale down from most, above which a short run is always lost.
func (p *Press) Brink(st *study.Study, run int, key string, most float64) float64 {
	s := p.subject(st, run)
	s.problem.Iters = min(s.problem.Iters, 200)
	brink := most
	for i := range 30 {
		v := brink / (1.07 + 0.01*float64(i))
		if rule := s.parse(With(s.rule, []string{key}, []float64{v})); rule != nil {
			solver := descent.NewSolver(rule, s.problem)
			solver.Begin(s.problem.Start)
			if solver.Advance(s.budget()); solver.Outcome().Status != descent.Diverged && solver.Outcome().Status != descent.Undefined {
				return brink
			}
		}
		brink = v
	}
	return most
}

// Hollow returns the curvature at the optimum that lies downhill of a problem's start or,
// failing that, at the start itself. It is nil if there is none that is positive.
func Hollow(p descent.Problem, cost int) (c *descent.Curvature, atOptimum bool) {
	if len(p.Start) > study.MaxVariables {
		return nil, false
	}
	p.Tol, p.Iters = 1e-9, 1000
	solver := descent.NewSolver(builtIn("lbfgs"), p)
	if solver.Begin(p.Start); !p.F.Quadratic() && solver.Advance(10+5_000_000/(400+cost)) {
		if o := solver.Outcome(); EndOf(o) == Converged || o.Status == descent.Stalled {
			if c, ok := descent.CurvatureAt(p.F, p.Sign(), o.Final); ok && c.Mu() > 1e-6*c.L() && c.L() > 1e-5*steepest(p) {
				return c, true
			}
		}
	}
	if c, ok := descent.CurvatureAt(p.F, p.Sign(), p.Start); ok && c.L() > 0 {
		return c, p.F.Quadratic()
	}
	return nil, false
}

// steepest is the largest size of a curvature at a problem's start, or 0 if it has none.
func steepest(p descent.Problem) float64 {
	if c, ok := descent.CurvatureAt(p.F, 1, p.Start); ok {
		return c.Steepest()
	}
	return 0
}
