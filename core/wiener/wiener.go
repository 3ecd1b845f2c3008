// Package wiener poses the Wiener filter: the weights w that best recover a
// wanted signal d from its last few noisy samples u.
//
// R and p are averages over the samples themselves, taken round in a ring so
// that R is Toeplitz. The quadratic of Rw = p is then exactly the mean of the
// squared errors, and LMS exactly its stochastic gradient descent.
package wiener

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"thalweg/core/descent"
	"thalweg/core/kernel"
	"thalweg/core/linear"
	"thalweg/core/recipe"
	"thalweg/core/say"
)

// A Signal is a kind of wanted signal, with a mean square of about 1.
type Signal struct {
	Name, Title string
	fill        func(d []float64, period float64, rng *rand.Rand)
}

// Signals are those that a filter can be asked to recover.
var Signals = []Signal{
	{"sine", say.Later("Sine wave"), func(d []float64, period float64, _ *rand.Rand) {
		for n := range d {
			d[n] = math.Sqrt2 * math.Sin(2*math.Pi*float64(n)/period)
		}
	}},
	{"square", say.Later("Square wave"), func(d []float64, period float64, _ *rand.Rand) {
		for n := range d {
			d[n] = 1 - 2*math.Floor(2*math.Mod(float64(n), period)/period)
		}
	}},
	// A first-order autoregression, whose correlation falls by e in half a period.
	{"drift", say.Later("Random drift"), func(d []float64, period float64, rng *rand.Rand) {
		memory, v := math.Exp(-2/period), rng.NormFloat64()
		for n := range d {
			v = memory*v + math.Sqrt(1-memory*memory)*rng.NormFloat64()
			d[n] = v
		}
	}},
}

var settings = []recipe.Setting{
	{Key: "taps", Label: say.Later("Taps"), Value: 2, Min: 1, Max: 64, Most: 32, Whole: true},
	{Key: "noise", Label: say.Later("Noise"), Value: 0.5, Min: 0.01, Max: 100, Most: 3, Log: true},
	{Key: "period", Label: say.Later("Period"), Value: 20, Min: 3, Max: 10_000, Most: 100, Whole: true},
	{Key: "samples", Label: say.Later("Samples"), Value: 1000, Min: 100, Max: 20_000, Most: 20_000, Whole: true, Log: true},
}

// A Filter is the system Rw = p, with the samples behind it. Its function is
// half the mean squared error or, doubled, all of it.
type Filter struct {
	*linear.System
	Recipe recipe.Recipe
	// Wanted is d, and Heard is d plus white noise.
	Wanted, Heard []float64
	form          float64
}

var _ descent.Sampled = (*Filter)(nil)

// New makes the filter that a text such as "sine(taps=2, noise=0.5)" calls for.
func New(host kernel.Host, text string, doubled bool, seed uint64) (*Filter, error) {
	r, err := recipe.Read(text, settings)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(Signals, func(s Signal) bool { return s.Name == r.Name })
	if i < 0 {
		var names []string
		for _, s := range Signals {
			names = append(names, s.Name)
		}
		return nil, say.Errorf("%.40q is not one of %s", r.Name, strings.Join(names, ", "))
	}
	n, taps := int(r.Value("samples")), int(r.Value("taps"))
	f := &Filter{Recipe: r, Wanted: make([]float64, n), Heard: make([]float64, n), form: 1}
	Signals[i].fill(f.Wanted, r.Value("period"), rand.New(rand.NewPCG(seed, 1)))
	rng, noise := rand.New(rand.NewPCG(seed, 2)), r.Value("noise")
	for i, d := range f.Wanted {
		f.Heard[i] = d + noise*rng.NormFloat64()
	}

	auto, rows := correlation(f.Heard, f.Heard, taps), make([][]float64, taps)
	for i := range rows {
		for j := range taps {
			rows[i] = append(rows[i], auto[max(i-j, j-i)])
		}
	}
	matrix, err := linear.FromRows(rows)
	if err != nil {
		return nil, err
	}
	if f.System, err = linear.NewSystem(host, matrix, correlation(f.Wanted, f.Heard, taps)); err != nil {
		return nil, err
	}
	if doubled {
		f.System, f.form = f.Doubled(), 2
	}
	f.System = f.Raised(f.form / 2 * correlation(f.Wanted, f.Wanted, 1)[0])
	return f, nil
}

// correlation returns the mean of a[n]·b[n − lag] for each lag.
func correlation(a, b []float64, lags int) []float64 {
	means, n := make([]float64, lags), len(a)
	for lag := range means {
		sum := 0.0
		for i, v := range a[:lag] {
			sum += v * b[n-lag+i]
		}
		for i, v := range a[lag:] {
			sum += v * b[i]
		}
		means[lag] = sum / float64(n)
	}
	return means
}

func (f *Filter) input(n, tap int) float64 { return f.Heard[(n-tap+len(f.Heard))%len(f.Heard)] }

// Output is what the filter with weights w gives at sample n.
func (f *Filter) Output(w []float64, n int) float64 {
	sum := 0.0
	for tap, weight := range w {
		sum += float64(weight * f.input(n, tap))
	}
	return sum
}

// MeanSquare converts a value of the function to the mean squared error.
func (f *Filter) MeanSquare(value float64) float64 { return 2 * value / f.form }

// Samples is the length of the signal.
func (f *Filter) Samples() int { return len(f.Heard) }

// BatchGradient writes the gradient that some samples give: minus their errors times their inputs.
func (f *Filter) BatchGradient(w []float64, samples []int32, g []float64) {
	clear(g)
	for _, n := range samples {
		share := f.form * (f.Output(w, int(n)) - f.Wanted[n]) / float64(len(samples))
		for tap := range g {
			g[tap] += float64(share * f.input(int(n), tap))
		}
	}
}
