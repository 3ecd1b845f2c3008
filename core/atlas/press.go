package atlas

import (
	"fmt"
	"math"
	"slices"

	"thalweg/core/descent"
	"thalweg/core/kernel"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const (
	// Beyond these, a loop takes longer to compile than it saves.
	mostFusedVariables  = 8
	mostFusedOperations = 3000
	mostLoops           = 16
)

// A Press keeps what is compiled from one sheet to the next.
type Press struct {
	host    kernel.Host
	library *descent.Library
	loops   map[string]*fused
	spare   Cells

	// What a worker's last request was about.
	order string
	study *study.Study
	job   *job
	// Memory that it uses for tile after tile, since collecting it would take as long as filling it.
	cells  Cells
	answer []byte
}

// NewPress returns a press whose kernels run on host, which may be nil.
func NewPress(host kernel.Host) *Press {
	return &Press{host: host, library: descent.NewLibrary(host), loops: map[string]*fused{}, study: study.New(host)}
}

// A subject is one run of a scene, to be varied.
type subject struct {
	press   *Press
	scene   scene.Scene // With that run alone.
	source  study.Problem
	problem descent.Problem
	rule    *descent.Rule
}

func (p *Press) subject(st *study.Study, run int) subject {
	sc := st.Scene
	sc.Runs, sc.View, sc.Plane, sc.Map, sc.Lesson, sc.Task, sc.Answer = sc.Runs[run:run+1], nil, "", "", "", "", ""
	return subject{p, sc, st.Problem, st.Runs[run].Problem(), st.Runs[run].Rule()}
}

// parse reads a variant of the subject's rule, and returns nil if it is no rule.
func (s *subject) parse(text string) *descent.Rule {
	rule, err := s.press.library.Parse(text, descent.Scope{Params: s.scene.Params, Own: s.scene.Rules, F: s.problem.F, Dim: len(s.problem.Start)})
	if err != nil {
		return nil
	}
	return rule
}

// budget is that of a slice of a run which takes a fraction of a millisecond, or of one update.
func (s *subject) budget() int { return 1 + 1_000_000/(400+s.source.Cost()) }

// A job is a plan for a subject, ready to be worked on.
type job struct {
	subject
	Plan
	xs, ys []float64 // The centres of the cells.

	loop     *fused // Nil where every cell goes through the driver.
	uniforms []float64
	varying  []bool // For each of the loop's settings, whether it differs from cell to cell.
	// bills holds a recurrence's evaluations by its number of steps, on which alone they depend, as the driver has counted them.
	bills map[int32]int32
}

func newJob(s subject, plan Plan) *job {
	j := &job{subject: s, Plan: plan, xs: centres(plan.X), ys: centres(plan.Y), bills: map[int32]int32{}}
	j.fuse()
	return j
}

func centres(a Axis) []float64 {
	all := make([]float64, a.N)
	for i := range all {
		all[i] = a.Centre(i)
	}
	return all
}

func (j *job) ofStarts() bool { return j.X.Setting == "" }

// startOf writes the start of a cell to x.
func (j *job) startOf(cell int, x []float64) {
	switch s, t := j.xs[cell%j.X.N], j.ys[cell/j.X.N]; {
	case !j.ofStarts():
		copy(x, j.problem.Start)
	case len(x) == 2:
		x[0], x[1] = s, t
	default:
		copy(x, j.Plane.Moved(j.problem.Start, s, t))
	}
}

// loopSettings returns the numbers that a rule gives its loop, with NaN for an L to be measured.
// It reports false for a rule that has no loop.
func (j *job) loopSettings(rule *descent.Rule) (settings []float64, ok bool) {
	if settings = armijoSettings(rule); settings != nil || rule.Recurrence() == nil || rule.Needs().Search {
		return settings, settings != nil && rule.ExactGradient()
	}
	return rule.RecurrenceSettings(j.problem.Sign(), math.NaN()), rule.ExactGradient()
}

// Fuses reports whether a map of the starts of one of a study's runs takes the quick way.
func (p *Press) Fuses(st *study.Study, run int, detail Detail) bool {
	return newJob(p.subject(st, run), Plan{Detail: detail}).loop != nil
}

// fuse finds the job's loop, if it can have one.
func (j *job) fuse() {
	formula, _ := j.source.(*study.Formula)
	settings, ok := j.loopSettings(j.rule)
	dim := len(j.problem.Start)
	if !ok || formula == nil || j.Detail == Bills && j.rule.Recurrence() == nil || dim > mostFusedVariables || formula.Cost() > 20*mostFusedOperations ||
		slices.ContainsFunc(formula.Values, func(v float64) bool { return math.Abs(v) > tame }) {
		return
	}
	if j.uniforms = uniforms(j.problem, formula.Values, settings); j.uniforms == nil {
		return
	}
	// A loop's settings are the rule's own numeric ones, in order.
	for _, k := range Knobs(j.rule)[:len(settings)] {
		measured := math.IsNaN(k.Number)
		if j.varying = append(j.varying, measured || k.Path == j.X.Setting || k.Path == j.Y.Setting); measured {
			j.uniforms[len(j.uniforms)-len(settings)+len(j.varying)-1] = 0 // Unused, and a NaN would never equal itself.
		}
	}
	program, text := j.rule.Recurrence(), ""
	if program != nil {
		text = program.Source
	}
	key := fmt.Sprintf("%q %q %d %v %v", formula.Source, text, dim, j.problem.Maximize, j.varying)
	p := j.press
	if _, known := p.loops[key]; !known {
		if len(p.loops) >= mostLoops {
			clear(p.loops)
		}
		switch land := newLandscape(formula.Formula, dim, j.problem.Maximize); {
		case land.size() > mostFusedOperations || len(text) > mostFusedOperations:
			p.loops[key] = nil
		case program != nil:
			p.loops[key] = fuseRecurrence(p.host, land, program, len(formula.Values), j.varying)
		default:
			p.loops[key] = fuseArmijo(p.host, land, len(formula.Values), j.varying)
		}
	}
	j.loop = p.loops[key]
}
