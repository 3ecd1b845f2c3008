package study

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/field"
	"thalweg/core/fit"
	"thalweg/core/kernel"
	"thalweg/core/linear"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
	"thalweg/core/wiener"
)

// Heavy reports, at a glance, whether reading a scene's problem or setting it up could take more than about 30 ms.
func Heavy(sc scene.Scene) bool {
	switch sc.Kind() {
	case scene.System:
		return linear.Large(sc.A) || len(sc.B) > 100_000
	case scene.Fit:
		return fit.Large(sc.Data) || dear(sc.Model)
	}
	return dear(sc.F) || len(sc.X0) > 50
}

// dear weighs a formula's text. A function, or a power that is not a whole one, compiles to as much as forty characters of arithmetic.
func dear(text string) bool {
	const most = 2000
	weight := len(text)
	letter := func(i int) bool { return i >= 0 && text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z' }
	for i := 1; i < len(text) && weight <= most; i++ {
		third := letter(i) && letter(i-1) && letter(i-2) && !letter(i-3)
		power := text[i-1] == '^' || text[i-1] == '*' && i > 1 && text[i-2] == '*'
		if rest := strings.TrimLeft(text[i:], "0123456789"); third || power && (len(rest) == len(text)-i || strings.HasPrefix(rest, ".")) {
			weight += 40
		}
	}
	return weight > most
}

// A source is a text of a scene, with all else that what is read from it depends on.
type source struct {
	text     string
	seed     int
	language *say.Locale // Of the reader's notes.
}

func sourceOf(text string, sc *scene.Scene) source { return source{text, sc.Seed, say.Current()} }

// A System is a [Problem] posed as Ax = b, or as the Wiener filter's Rw = p.
type System struct {
	*linear.System
	// Filter is nil for a system that was given as A and b.
	Filter *wiener.Filter

	a, b    source
	doubled bool
	half    *linear.System
	spectra map[preconditioning]linear.Spectrum
}

type preconditioning struct {
	name  string
	omega float64
}

// newSystem reads a scene's system or filter, keeping what it can of the last problem.
func newSystem(host kernel.Host, sc *scene.Scene, last Problem) (*System, error) {
	s := &System{a: sourceOf(sc.A+sc.Wiener, sc), b: sourceOf(sc.B, sc), doubled: sc.Form == "double"}
	old, _ := last.(*System)
	if old == nil || (old.Filter != nil) != (sc.Kind() == scene.Filter) {
		old = &System{}
	}
	var err error
	switch {
	case s.a == old.a && s.b == old.b && s.doubled == old.doubled:
		s = old
	case sc.Kind() == scene.Filter:
		if s.Filter, err = wiener.New(host, sc.Wiener, s.doubled, uint64(sc.Seed)); err != nil {
			return nil, &scene.Error{Key: "wiener", Err: err}
		}
		s.System = s.Filter.System
	default:
		if s.half, err = s.read(host, old); err != nil {
			return nil, err
		}
		if s.System = s.half; s.doubled {
			s.System = s.half.Doubled()
		}
	}
	return s, checkStart(sc.X0, s.Dim())
}

func (s *System) read(host kernel.Host, old *System) (_ *linear.System, err error) {
	var a *linear.Matrix
	switch {
	case s.a == old.a && s.b == old.b:
		return old.half, nil
	case s.a == old.a:
		a = old.Matrix()
	default:
		if a, err = linear.ReadMatrix(s.a.text, uint64(s.a.seed)); err != nil {
			return nil, &scene.Error{Key: "A", Err: err}
		}
	}
	b, err := linear.ReadVector(s.b.text, a, uint64(s.b.seed))
	if err != nil {
		return nil, &scene.Error{Key: "b", Err: err}
	}
	system, err := linear.NewSystem(host, a, b)
	if err != nil {
		return nil, &scene.Error{Key: "A", Err: err}
	}
	return system, nil
}

func checkStart(x0 []float64, unknowns int) error {
	if x0 != nil && len(x0) != unknowns {
		return scene.Errorf("x0", "the start needs one coordinate for each unknown: %s, not %s", numeral.Count(unknowns), numeral.Count(len(x0)))
	}
	return nil
}

// Objective returns the system's function.
func (s *System) Objective() descent.Objective {
	if s.Filter != nil {
		return s.Filter
	}
	return s.System
}

// Name is x1, x2…, or for a filter's weights w0, w1…
func (s *System) Name(i int) string {
	if s.Filter != nil {
		return "w" + strconv.Itoa(i)
	}
	return "x" + strconv.Itoa(i+1)
}

// Start is 0.
func (s *System) Start() []float64 { return make([]float64, s.Dim()) }

// Surface returns the function on a plane.
func (s *System) Surface(p Plane) field.Surface { return s.Plane(spanned(p, s.Dim())) }

// Cost counts the entries and the passes over vectors.
func (s *System) Cost() int {
	return int(s.Prices().Gradient)*2*s.Matrix().Entries() + 6*s.Dim()
}

// Spectrum is [linear.System.Spectrum], worked out once.
func (s *System) Spectrum(precond string, omega float64) (linear.Spectrum, error) {
	key := preconditioning{precond, omega}
	if known, ok := s.spectra[key]; ok {
		return known, nil
	}
	spectrum, err := s.System.Spectrum(precond, omega)
	if err == nil {
		if s.spectra == nil || len(s.spectra) > 4*scene.MaxRuns {
			s.spectra = map[preconditioning]linear.Spectrum{}
		}
		s.spectra[key] = spectrum
	}
	return spectrum, err
}

// spanned returns a plane's vectors, which a problem of one or two variables is not given.
func spanned(p Plane, dim int) (origin, u, v []float64) {
	if p.U == nil {
		p = coordinatePlane(dim, [2]int{0, 1})
	}
	if p.Origin == nil {
		p.Origin = make([]float64, dim)
	}
	return p.Origin, p.U, p.V
}

// A Fit is a [Problem] posed as a table and a model.
type Fit struct {
	*fit.Loss
	data source
	spec fit.Spec
}

// FitSpec is what a scene asks to have fitted.
func FitSpec(sc *scene.Scene) fit.Spec {
	return fit.Spec{Model: sc.Model, Target: sc.Target, Logistic: sc.Loss == "logistic"}
}

// newFit reads a scene's data and model, keeping what it can of the last problem, and settles the scene's parameters.
func newFit(host kernel.Host, sc *scene.Scene, last Problem) (f *Fit, err error) {
	f = &Fit{data: sourceOf(sc.Data, sc), spec: FitSpec(sc)}
	old, _ := last.(*Fit)
	if old == nil {
		old = &Fit{}
	}
	model, err := f.read(host, old)
	if err != nil {
		return nil, err
	}
	if f.Loss, err = model.Loss(sc.Params, old.Loss); err != nil {
		return nil, &scene.Error{Key: "params", Err: err}
	}
	if f.Loss == old.Loss {
		f = old
	}
	sc.Params = map[string]float64{}
	for i, name := range f.Held {
		sc.Params[name] = f.Values[i]
	}
	if sc.X0 != nil && len(sc.X0) != f.Dim() {
		return nil, scene.Errorf("x0", "the start needs one coordinate for each unknown: %s, not %s", strings.Join(f.Unknowns, ", "), numeral.Count(len(sc.X0)))
	}
	return f, nil
}

func (f *Fit) read(host kernel.Host, old *Fit) (_ *fit.Model, err error) {
	var data *fit.Data
	switch {
	case f.data == old.data && f.spec == old.spec:
		return old.Model, nil
	case f.data == old.data:
		data = old.Data
	default:
		if data, err = fit.ReadData(f.data.text, uint64(f.data.seed)); err != nil {
			return nil, &scene.Error{Key: "data", Err: err}
		}
	}
	model, err := fit.NewModel(host, data, f.spec)
	if fault, ok := errors.AsType[*fit.Fault](err); ok {
		return nil, &scene.Error{Key: fault.Part, Err: fault.Err}
	}
	return model, err
}

// Objective returns the loss.
func (f *Fit) Objective() descent.Objective { return f.Loss }

// Cost allows for the kernel's doing several rows at once.
func (f *Fit) Cost() int { return f.Loss.Cost() / 4 }

// Name is that of an unknown.
func (f *Fit) Name(i int) string { return f.Unknowns[i] }

// Start has every unknown 1 or, if the loss has no value there, the first of a few other numbers where it has.
func (f *Fit) Start() []float64 {
	for _, v := range []float64{1, 0.1, 0.001, -1} {
		if x := slices.Repeat([]float64{v}, f.Dim()); math.Abs(f.Value(x)) < 1e100 {
			return x
		}
	}
	return make([]float64, f.Dim())
}

// Surface returns the loss on a plane.
func (f *Fit) Surface(p Plane) field.Surface { return f.Loss.Surface(spanned(p, f.Dim())) }
