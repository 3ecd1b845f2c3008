package task

import (
	"math"
	"slices"
	"strings"

	"thalweg/core/kernel"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// A Walk is the answer to the fog: the places walked to, as in "1,2 0.5,1".
// One measurement is paid before each move. The word "stop" ends a walk before sunset.
type Walk struct {
	Places [][]float64
	Over   bool
}

const stop = "stop"

// ParseWalk reads a walk.
func (t *Task) ParseWalk(answer string) (w Walk, err error) {
	answer, w.Over = strings.CutSuffix(strings.TrimSpace(answer), stop)
	for word := range strings.FieldsSeq(answer) {
		if len(w.Places) == t.Count("measurements") {
			return w, say.Errorf("the walk has more moves than there are measurements")
		}
		x, err := ReadPoint(word, 2)
		if err != nil {
			return w, err
		}
		if max(math.Abs(x[0]), math.Abs(x[1])) > scene.MaxExtent {
			return w, say.Errorf("that is too far to walk")
		}
		w.Places = append(w.Places, x)
	}
	w.Over = w.Over || len(w.Places) == t.Count("measurements")
	return w, nil
}

func (w Walk) String() string {
	var words []string
	for _, x := range w.Places {
		words = append(words, scene.List(x, ","))
	}
	if w.Over {
		words = append(words, stop)
	}
	return strings.Join(words, " ")
}

// stageFog keeps the landscape out of the scene, and so out of the link and of every panel, until the walk is over.
func (t *Task) stageFog(sc scene.Scene) (scene.Scene, error) {
	walk, err := t.ParseWalk(sc.Answer)
	if err != nil {
		return sc, &scene.Error{Key: "answer", Err: err}
	}
	view := sc.View
	if t.land == "" {
		if err := t.hide(sc); err != nil {
			return sc, &scene.Error{Key: "task", Err: err}
		}
	}
	land, err := t.Land(sc.Seed)
	if err != nil {
		return sc, &scene.Error{Key: "task", Err: err}
	}
	shown := land
	if !walk.Over {
		shown, _ = scene.ParseLink("f=0") // It is valid.
		shown.X0, shown.View, shown.Goal = land.X0, land.View, land.Goal
	}
	if view != nil {
		shown.View = view
	}
	shown.Runs, shown.Task, shown.Answer = []string{}, t.String(), sc.Answer
	shown.Seed, shown.Lang, shown.Show, shown.Lock = sc.Seed, sc.Lang, sc.Show, Locks(nil)
	return shown, nil
}

// An Outing is the landscape under the fog, with the rules that walk it too.
type Outing struct {
	// Land is the landscape as a scene of its own.
	Land   scene.Scene
	study  *study.Study
	budget int
}

// Outing prepares a seed's landscape. Its kernels run on host, which may be nil.
func (t *Task) Outing(host kernel.Host, seed int) (*Outing, error) {
	land, err := t.Land(seed)
	if err != nil {
		return nil, err
	}
	o := &Outing{Land: land, study: study.New(host), budget: t.Count("measurements")}
	land.Iters = o.budget
	return o, o.study.Set(land)
}

// Readings returns the ground at the start and at each place of a walk.
func (o *Outing) Readings(w Walk) []Reading {
	readings := []Reading{Start(o.study)}
	for _, x := range w.Places {
		readings = append(readings, measure(o.study, x))
	}
	return readings
}

// A Rival is how far a rule gets on the walker's budget.
type Rival struct {
	Label string
	Path  [][]float64
	F     float64
}

// Rivals runs each rule for as long as its measurements last. A value of f counts
// as one, with the gradient at the same point if the rule takes that too, and so does a Hessian.
func (o *Outing) Rivals() []Rival {
	rivals, labels := make([]Rival, len(o.study.Runs)), o.study.Labels()
	for i, run := range o.study.Runs {
		for !run.Advance(math.MaxInt32) {
		}
		rivals[i].Label = labels[i]
		for k := range run.Steps() + 1 {
			// The bill includes the measurement on arrival, which the walker's last move does not pay for either.
			if e := run.Evals(k); k == 0 || max(k, e.F-1, e.Gradient-1)+e.Hessian <= o.budget {
				rivals[i].Path, rivals[i].F = append(rivals[i].Path, slices.Clone(run.Iterate(k))), run.Values()[k]
			}
		}
	}
	return rivals
}

// Judge compares the end of a walk with the rules'. To pass is to improve on the start, and to do as well as half of the rules.
func (o *Outing) Judge(w Walk) Verdict {
	readings, rivals := o.Readings(w), o.Rivals()
	sign, start, end := Sign(o.study), readings[0], readings[len(readings)-1]
	if math.IsNaN(end.F) {
		return missed(say.T("The fog lifts. You are off the map: f has no value here."))
	}
	beaten := 0
	for _, r := range rivals {
		if sign*end.F <= sign*r.F {
			beaten++
		}
	}
	return Verdict{
		Passed: sign*end.F < sign*start.F && 2*beaten >= len(rivals),
		Message: say.F("The fog lifts. You went from f = %s to f = %s. Rules that you matched or beat: %d of %d.",
			numeral.Short(start.F), numeral.Short(end.F), beaten, len(rivals)),
	}
}
