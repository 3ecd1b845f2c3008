package task

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/study"
)

const (
	// authorsSeed gives the scene as its author set it.
	authorsSeed = 1
	// mostVaried is the most coordinates of a start that is varied, or asked for.
	mostVaried = 12
)

// Free lists the controls that the kind of task leaves to the student, unless its author says otherwise.
func (k Kind) Free() []string {
	if k == Reach {
		return []string{"settings"}
	}
	return nil
}

// Lockable lists the controls that an author may leave free. The problem never is.
var Lockable = []string{"params", "start", "runs", "settings"}

// Locks returns the scene's key lock for a task with those controls free.
func Locks(free []string) []string {
	return slices.DeleteFunc(append([]string{"problem"}, Lockable...), func(c string) bool { return slices.Contains(free, c) })
}

// Check refuses a scene whose task or answer cannot be read. It does not run the scene.
func Check(sc scene.Scene) error {
	t, err := Parse(sc.Task)
	if err != nil {
		return &scene.Error{Key: "task", Err: err}
	}
	switch {
	case t.Kind == Fog:
		_, err = Stage(sc)
		return err
	case len(sc.Runs) == 0 && (t.Kind == Reach || t.Kind == Iterate):
		return scene.Errorf("task", "this task needs a run")
	case t.Kind == Iterate && len(sc.X0) > mostVaried:
		return scene.Errorf("task", "this task needs at most %d variables", mostVaried)
	case sc.Answer == "" || t.Kind == Reach:
	case t.Kind == Iterate:
		_, err = ReadPoint(sc.Answer, len(sc.X0))
	default:
		_, err = ReadStep(sc.Answer)
	}
	if err != nil {
		return &scene.Error{Key: "answer", Err: err}
	}
	return nil
}

// Stage returns the scene as the student should see it: in the seed's variant,
// with its locks, and with nothing that gives the answer away. Staging it again changes nothing.
func Stage(sc scene.Scene) (scene.Scene, error) {
	t, err := Parse(sc.Task)
	if err != nil {
		return sc, &scene.Error{Key: "task", Err: err}
	}
	if sc = sc.Clone(); sc.Lock == nil {
		sc.Lock = Locks(t.Kind.Free())
	} else if !sc.Locks("problem") {
		sc.Lock = append(sc.Lock, "problem")
	}
	if t.Kind == Fog {
		return t.stageFog(sc)
	}
	if err := t.vary(&sc); err != nil {
		return sc, err
	}
	switch t.Kind {
	case Reach:
		sc.Iters = max(sc.Iters, t.Count("steps"))
	case Iterate: // The run stops just short of the iterate that is asked for.
		sc.Runs, sc.Iters = sc.Runs[:min(1, len(sc.Runs))], t.Count("k")-1
	default: // The only run is the student's step.
		if sc.Runs, sc.Iters = []string{}, 1; sc.Answer != "" {
			alpha, err := ReadStep(sc.Answer)
			if err != nil {
				return sc, &scene.Error{Key: "answer", Err: err}
			}
			sc.Runs = []string{"fixed(alpha=" + numeral.Exact(alpha) + ")"}
		}
	}
	sc.Task = t.String()
	return sc, nil
}

// settle returns a study of the scene's problem alone, with its start and parameters filled in.
func settle(sc scene.Scene) (*study.Study, error) {
	sc.Runs = nil
	s := study.New(nil)
	return s, s.Set(sc)
}

// vary moves the start and the parameters that are locked to the seed's variant of the author's.
func (t *Task) vary(sc *scene.Scene) error {
	if t.Number("vary") == 0 || t.from == nil && sc.Seed == authorsSeed {
		return nil
	}
	s, err := settle(*sc)
	if err != nil {
		return err
	}
	names, dim := slices.Sorted(maps.Keys(s.Scene.Params)), s.Dim()
	if dim > mostVaried {
		return nil
	}
	if len(t.from) != dim+len(names) {
		t.from = slices.Clone(s.Scene.X0)
		for _, name := range names {
			t.from = append(t.from, s.Scene.Params[name])
		}
	}
	variant := s.Scene.Clone()
	random := rand.New(rand.NewPCG(uint64(sc.Seed), 7))
	// A variant may fall where f has no value or no slope. After some of those, the author's own will do.
	const draws = 20
	for try := range draws + 1 {
		numbers := slices.Clone(t.from)
		if sc.Seed != authorsSeed && try < draws {
			shake(numbers[:dim], random, t.Number("vary"))
			for i := range names {
				shake(numbers[dim+i:dim+i+1], random, t.Number("vary"))
			}
		}
		if sc.Locks("start") {
			variant.X0 = numbers[:dim]
		}
		for i, name := range names {
			if sc.Locks("params") {
				variant.Params[name] = numbers[dim+i]
			}
		}
		if s.Set(variant) == nil && slopes(s) {
			break
		}
	}
	sc.X0, sc.Params = variant.X0, variant.Params
	return nil
}

// shake moves each number by up to a share of the largest, and leaves it short enough to work with by hand.
func shake(numbers []float64, random *rand.Rand, share float64) {
	size := max(slices.Max(numbers), -slices.Min(numbers))
	if size == 0 {
		size = 1
	}
	grain := math.Pow10(int(math.Floor(math.Log10(share * size / 5))))
	for i, v := range numbers {
		numbers[i] = numeral.Round(v+grain*math.Round(share*size*(2*random.Float64()-1)/grain), 12)
	}
}

// slopes reports whether f has a value and a slope at the start.
func slopes(s *study.Study) bool {
	at := measure(s, s.Scene.X0)
	return at.Defined() && at.Slope() > 0
}

// ReadStep reads an answer that is a step size.
func ReadStep(answer string) (float64, error) {
	alpha, err := scene.Number(answer)
	if err == nil && alpha <= 0 {
		err = say.Errorf("a step size must be above 0")
	}
	return alpha, err
}

// ReadPoint reads an answer that is a point of dim coordinates, or of any number if dim is 0.
func ReadPoint(answer string, dim int) ([]float64, error) {
	if dim == 1 { // Its comma can only be a decimal one.
		v, err := scene.Number(answer)
		return []float64{v}, err
	}
	x, err := scene.Numbers(answer)
	if err == nil && (len(x) == 0 || dim > 0 && len(x) != dim) {
		err = say.Errorf("give %d numbers, with semicolons between them", max(dim, 1))
	}
	return x, err
}
