// Package study turns a scene into results: its runs, and its landscape.
//
// The compiled problem, each run and the landscape are kept apart, so an edit
// redoes only what it changes: dragging the start redoes the runs, and
// panning redoes the landscape. Work is done in slices, up to a deadline.
package study

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"thalweg/core/descent"
	"thalweg/core/field"
	"thalweg/core/kernel"
	"thalweg/core/scene"
)

// A Study is a scene and what has been worked out for it so far. Its exported fields are for reading.
type Study struct {
	// Scene is the last one accepted, with its start and parameters filled in.
	Scene   scene.Scene
	Problem Problem
	Runs    []*descent.Run
	Landscape
	// Version changes whenever the problem or a run does, and as the runs advance.
	Version int

	host    kernel.Host
	library *descent.Library
	axes    [2]int // Of the plane that the scene asks for.
	derived
}

// derived holds what is worked out on demand from the problem and the runs.
type derived struct {
	optimum   *Optimum
	curvature struct {
		at []float64
		*descent.Curvature
	}
	flow struct {
		view   field.Rect
		plane  Plane
		points []field.Point
	}
	step struct {
		run, steps int
		*descent.Step
	}
	// framed is the plane and the view that suit the runs.
	framed struct {
		known, final bool
		run          int
		plane        Plane
		view         field.Rect
	}
}

// New returns an empty study whose kernels run on host, which may be nil.
func New(host kernel.Host) *Study { return &Study{host: host, library: descent.NewLibrary(host)} }

// Set replaces the scene. If it returns an error, a *scene.Error, nothing has changed.
func (s *Study) Set(next scene.Scene) error {
	if err := next.Validate(); err != nil {
		return err
	}
	next = next.Clone()
	problem, err := s.newProblem(&next)
	if err != nil {
		return err
	}
	if next.X0 == nil {
		next.X0 = problem.Start()
	}
	axes, err := planeAxes(next.Plane, problem)
	if err != nil {
		return err
	}
	last := s.Scene
	sameSetting := problem == s.Problem && next.Goal == last.Goal && next.Tol == last.Tol && next.Iters == last.Iters &&
		next.Seed == last.Seed && maps.Equal(next.Rules, last.Rules)
	var reusable []*descent.Run
	if sameSetting {
		reusable = slices.Clone(s.Runs)
	}
	runs, rules := make([]*descent.Run, len(next.Runs)), make([]*descent.Rule, len(next.Runs))
	for i, text := range next.Runs {
		if j := slices.IndexFunc(reusable, func(r *descent.Run) bool { return r.Rule().Text == text }); j >= 0 {
			runs[i] = reusable[j]
			reusable = slices.Delete(reusable, j, j+1)
		} else if rules[i], err = s.parseRule(next, problem, i); err != nil {
			return err
		}
	}
	if err := s.checkOwnRules(next); err != nil {
		return err
	}

	s.Scene, s.Problem = next, problem
	moved := !slices.Equal(next.X0, last.X0)
	for i, run := range runs {
		switch {
		case run == nil:
			runs[i] = descent.NewRun(rules[i], s.problem())
		case moved:
			run.Restart(next.X0)
		}
	}
	if !sameSetting || moved || axes != s.axes || !slices.Equal(runs, s.Runs) {
		s.derived = derived{}
		s.Version++
	}
	s.Runs, s.axes = runs, axes
	return nil
}

// newProblem reads the scene's problem, and settles the scene's parameters.
func (s *Study) newProblem(next *scene.Scene) (Problem, error) {
	switch next.Kind() {
	case scene.System, scene.Filter:
		next.Params = map[string]float64{}
		return newSystem(s.host, next, s.Problem)
	case scene.Fit:
		return newFit(s.host, next, s.Problem)
	}
	f, err := newFormula(s.host, *next, s.Problem)
	if err != nil {
		return nil, err
	}
	next.Params = map[string]float64{}
	for i, name := range f.Parameters {
		next.Params[name] = f.Values[i]
	}
	return f, nil
}

func (s *Study) parseRule(sc scene.Scene, p Problem, i int) (*descent.Rule, error) {
	rule, err := s.library.Parse(sc.Runs[i], descent.Scope{Params: sc.Params, Own: sc.Rules, F: p.Objective(), Dim: len(sc.X0)})
	return rule, blameRule(scene.RunKey(i), err)
}

func (s *Study) checkOwnRules(sc scene.Scene) error {
	for _, name := range slices.Sorted(maps.Keys(sc.Rules)) {
		if _, err := s.library.Define(name, sc.Rules[name]); err != nil {
			return blameRule("rules", err)
		}
	}
	return nil
}

func blameRule(key string, err error) error {
	if own, ok := errors.AsType[*descent.DefinitionError](err); ok {
		return &scene.Error{Key: scene.RuleKey(own.Name), Err: own.Err}
	}
	if err != nil {
		return &scene.Error{Key: key, Err: err}
	}
	return nil
}

func (s *Study) problem() descent.Problem {
	sc := &s.Scene
	return descent.Problem{F: s.Problem.Objective(), Start: sc.X0, Tol: sc.Tol, Iters: sc.Iters, Maximize: sc.Goal == "max", Seed: uint64(sc.Seed), Runs: len(sc.Runs)}
}

// Dim is the number of variables.
func (s *Study) Dim() int { return len(s.Scene.X0) }

// Advance works on the runs, in turns, until the deadline, and reports whether all have ended.
func (s *Study) Advance(deadline time.Time) bool {
	budget := 1 + sliceOfWork/(400+s.Problem.Cost())
	for {
		done := true
		for _, run := range s.Runs {
			if !run.Done() {
				done = run.Advance(budget) && done
				s.Version++
			}
		}
		if done || !time.Now().Before(deadline) {
			return done
		}
	}
}

// Look brings the landscape up to date for a viewport, refines it until the deadline, and reports whether it is finished.
func (s *Study) Look(v Viewport, deadline time.Time) bool {
	if v.Aspect == 0 {
		return true
	}
	s.frame(v)
	view := s.framed.view
	if s.Scene.View != nil {
		view = field.RectOf(s.Scene.View)
	}
	plane := s.framed.plane
	if s.Dim() > 2 {
		through := s.Scene.X0
		if v.Run < len(s.Runs) {
			through = s.Runs[v.Run].Iterate(v.Step)
		}
		plane.Origin = plane.Moved(through, 0, 0)
	}
	s.aim(s.Problem, plane, view, v.Aspect)
	return s.work(v.Hurry, deadline)
}

// frame chooses the plane and the fitted view: once early on, and again when the runs have ended.
func (s *Study) frame(v Viewport) {
	f, principal := &s.framed, s.axes[0] < 0 && v.Run < len(s.Runs)
	done := s.Done()
	if !f.known || done && !f.final || principal && f.run != v.Run {
		f.known, f.final, f.run, f.view = true, done, v.Run, field.Rect{}
		switch {
		case !principal:
			f.plane = coordinatePlane(s.Dim(), [2]int{max(s.axes[0], 0), max(s.axes[1], -s.axes[1])})
		case v.Hurry && len(s.Plane.U) == s.Dim() && s.Plane.Axes[0] < 0: // The plane must not turn under the hand.
			f.plane, f.final = s.Plane, false
		default:
			f.plane = principalPlane(s.Runs[v.Run])
		}
	}
	if s.Scene.View == nil && f.view == (field.Rect{}) {
		f.view = s.fitView(&f.plane)
	}
}

// Step returns the update that leaves iterate k of a run, or its last iterate if it has fewer.
func (s *Study) Step(run, k int) *descent.Step {
	r, last := s.Runs[run], &s.step
	if k = min(k, r.Steps()); last.Step == nil || last.run != run || last.K != k || k == last.steps && k != r.Steps() {
		last.run, last.steps, last.Step = run, r.Steps(), r.Step(k)
	}
	return last.Step
}

// Labels names each run briefly, and differently from the others.
func (s *Study) Labels() []string {
	labels := make([]string, len(s.Runs))
	for i, run := range s.Runs {
		labels[i] = run.Rule().Label()
		if short := []rune(labels[i]); len(short) > 34 {
			labels[i] = strings.TrimSpace(string(short[:32])) + "…"
		}
		for slices.Contains(labels[:i], labels[i]) {
			labels[i] += "′"
		}
	}
	return labels
}
