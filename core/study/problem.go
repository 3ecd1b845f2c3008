package study

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/expr"
	"thalweg/core/field"
	"thalweg/core/kernel"
	"thalweg/core/scene"
)

// A Problem is what a scene's rules descend. It never changes, so work done on one stays good while it is the same value.
type Problem interface {
	Objective() descent.Objective
	// Name is the name of the i-th coordinate.
	Name(i int) string
	// Start is where runs begin if the scene does not say.
	Start() []float64
	// Surface is the objective on a plane.
	Surface(Plane) field.Surface
	// Cost is roughly the number of primitive operations in one gradient.
	Cost() int
}

// MaxVariables is the most that a formula may have.
const MaxVariables = 100

// A Formula is a [Problem] typed as a function.
type Formula struct {
	*compiled
	// Values are those of the formula's Parameters.
	Values   []float64
	function *kernel.Function
}

// compiled is the part of a Formula that moving a slider leaves alone.
type compiled struct {
	*expr.Formula
	host  kernel.Host
	code  *kernel.Function
	field *field.Compiled
}

// newFormula reads a scene's function, keeping what it can of the last problem.
func newFormula(host kernel.Host, s scene.Scene, last Problem) (*Formula, error) {
	old, _ := last.(*Formula)
	if old == nil || old.Source != s.F {
		parsed, err := expr.Parse(s.F)
		if err != nil {
			return nil, &scene.Error{Key: "f", Err: err}
		}
		old = &Formula{compiled: &compiled{Formula: parsed}}
	}
	dim, err := dimension(old.Formula, s.X0, "x0")
	if err != nil {
		return nil, err
	}
	f := &Formula{compiled: old.compiled}
	if f.code == nil || f.code.Dim() != dim {
		f.compiled = &compiled{Formula: old.Formula, host: host, code: kernel.NewFunction(host, old.Formula, dim)}
	}
	if f.Values, err = parameterValues(f.Parameters, s.Params); err != nil {
		return nil, err
	}
	if f.compiled == old.compiled && slices.Equal(f.Values, old.Values) {
		return old, nil
	}
	f.function = f.code.With(f.Values)
	return f, nil
}

// Dimension is the number of variables of a formula for which no start is given. A constant is drawn over the plane.
func Dimension(f *expr.Formula) int {
	if len(f.Variables) == 0 {
		return 2
	}
	return len(f.Variables)
}

func dimension(f *expr.Formula, at []float64, key string) (int, error) {
	switch n := len(f.Variables); {
	case at == nil:
		return Dimension(f), nil
	case len(at) > MaxVariables:
		return 0, scene.Errorf(key, "there are %d coordinates, and the limit is %d variables", len(at), MaxVariables)
	case len(at) < n:
		return 0, scene.Errorf(key, "the function uses %s, so it needs %d coordinates, not %d", f.Variables[n-1], n, len(at))
	}
	return len(at), nil
}

func parameterValues(names []string, given map[string]float64) ([]float64, error) {
	values := make([]float64, len(names))
	for i, name := range names {
		v, ok := given[name]
		if !ok {
			v = 1
			for other := range given {
				if strings.EqualFold(other, name) && !slices.Contains(names, other) {
					return nil, scene.Errorf("params", "the function has no parameter %q: did you mean %q?", other, name)
				}
			}
		}
		values[i] = v
	}
	return values, nil
}

// Objective returns the function.
func (f *Formula) Objective() descent.Objective { return f.function }

// Name returns the name that the formula gives a coordinate, or one in the same style.
func (f *Formula) Name(i int) string {
	switch letters := len(f.Variables) == 0 || f.Variables[0] == "x"; {
	case letters && f.code.Dim() <= 3 && i >= len(f.Variables):
		return "xyz"[i : i+1]
	case i < len(f.Variables):
		return f.Variables[i]
	}
	return "x" + strconv.Itoa(i+1)
}

// Start has every coordinate 5 or, if f has no value there, the first of a few other numbers where it has.
func (f *Formula) Start() []float64 {
	for _, v := range []float64{5, 0.5, -0.5, 0.1, -5} {
		if x := slices.Repeat([]float64{v}, f.code.Dim()); math.Abs(f.function.Value(x)) < math.Inf(1) {
			return x
		}
	}
	return make([]float64, f.code.Dim())
}

// Surface returns the function on a plane.
func (f *Formula) Surface(p Plane) field.Surface {
	if f.field == nil {
		f.field = field.Compile(f.host, f.Formula, f.code.Dim())
	}
	return f.field.On(f.Values, p.Origin, p.U, p.V)
}

// Cost estimates the work from the formula's size.
func (f *Formula) Cost() int { return 20 * f.code.Size() }
