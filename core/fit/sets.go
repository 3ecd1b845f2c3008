package fit

import (
	"math"
	"math/rand/v2"
	"strings"

	"thalweg/core/recipe"
	"thalweg/core/say"
)

// A Set is a kind of generated data, with the model that it was made from.
type Set struct {
	Name, Title string
	Model       string
	Logistic    bool
	// Start is one from which the runs make a telling picture.
	Start []float64

	from, to, noise float64
	curve           func(x float64) float64
}

// Sets are the generated data. Their points are spread at random along x.
var Sets = []*Set{
	{Name: "line", Title: say.Later("Straight line"), Model: "a*x + b", Start: []float64{-1.5, 1.5}, from: -1, to: 3, noise: 0.4,
		curve: func(x float64) float64 { return 1.5*x - 1 }},
	{Name: "decay", Title: say.Later("Exponential decay"), Model: "a*exp(-b*x)", Start: []float64{0.5, 0.2}, from: 0, to: 3, noise: 0.15,
		curve: func(x float64) float64 { return 3 * math.Exp(-1.5*x) }},
	{Name: "wave", Title: say.Later("Sine wave"), Model: "a*sin(b*x)", Start: []float64{0.3, 1.2}, from: -3, to: 3, noise: 0.3,
		curve: func(x float64) float64 { return 2 * math.Sin(1.8*x) }},
	{Name: "classes", Title: say.Later("Two classes"), Model: "a*x + b", Logistic: true, Start: []float64{-1.5, 1}, from: -2, to: 3, noise: 0.8,
		curve: func(x float64) float64 { return x - 0.5 }},
}

func findSet(text string) *Set {
	name := recipe.Name(text)
	for _, s := range Sets {
		if s.Name == name && !strings.Contains(strings.TrimSpace(text), "\n") {
			return s
		}
	}
	return nil
}

func (s *Set) read(text string) (recipe.Recipe, error) {
	return recipe.Read(text, []recipe.Setting{
		{Key: "rows", Label: say.Later("Rows"), Value: 60, Min: 4, Max: MaxRows, Most: 2000, Whole: true, Log: true},
		{Key: "noise", Label: say.Later("Noise"), Value: s.noise, Max: 100, Most: 2},
	})
}

func (s *Set) generate(text string, seed uint64) (*Data, error) {
	r, err := s.read(text)
	if err != nil {
		return nil, err
	}
	n, noise, rng := int(r.Value("rows")), r.Value("noise"), rand.New(rand.NewPCG(seed, 0x64617461))
	x, y := make([]float64, n), make([]float64, n)
	for i := range x {
		x[i] = s.from + (s.to-s.from)*rng.Float64()
		if y[i] = s.curve(x[i]) + noise*rng.NormFloat64(); s.Logistic {
			y[i] = (1 + math.Copysign(1, y[i])) / 2
		}
	}
	return &Data{Names: []string{"x", "y"}, Rows: n, Set: s, Recipe: r, columns: [][]float64{x, y}}, nil
}

// Large reports, at a glance, whether data may take more than a few milliseconds to read or to pass over.
func Large(text string) bool {
	if s := findSet(text); s != nil {
		r, err := s.read(text)
		return err == nil && r.Value("rows") > 5000
	}
	return len(text) > 100_000
}
