package descent

import "math"

// forwardDifference estimates each slope by (f(x + heᵢ) − f(x)) / h.
func forwardDifference(h float64) estimate {
	return func(o *oracle, at *point, _ uint64) {
		o.pay(at)
		for i := range at.g {
			at.g[i] = (o.shifted(at.x, i, h) - at.f) / h
		}
	}
}

// centralDifference estimates each slope by (f(x + heᵢ) − f(x − heᵢ)) / 2h.
func centralDifference(h float64) estimate {
	return func(o *oracle, at *point, _ uint64) {
		for i := range at.g {
			at.g[i] = (o.shifted(at.x, i, h) - o.shifted(at.x, i, -h)) / (2 * h)
		}
	}
}

// shifted is f(x + heᵢ).
func (o *oracle) shifted(x []float64, i int, h float64) float64 {
	was, moved := x[i], point{x: x}
	x[i] += h
	o.value(&moved)
	x[i] = was
	return moved.f
}

// noisy adds independent normal errors of deviation sigma to the slopes.
func noisy(sigma float64) estimate {
	return func(o *oracle, at *point, draw uint64) {
		o.evals.Gradient++
		o.evals.Passes += o.prices.Gradient
		r := random(mix(mix(o.seed) + draw))
		for i := range at.g {
			at.g[i] += float64(sigma * r.normal())
		}
	}
}

// random is Steele, Lea and Flood's SplitMix64, whose state is cheap to make afresh for every draw.
type random uint64

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// uniform is in (0, 1].
func (r *random) uniform() float64 {
	*r += 0x9e3779b97f4a7c15
	return float64(mix(uint64(*r))>>11+1) * 0x1p-53
}

// below is a whole number from 0 to n − 1.
func (r *random) below(n int) int { return int((1 - r.uniform()) * float64(n)) }

// normal is Box and Muller's transform.
func (r *random) normal() float64 {
	return math.Sqrt(-2*math.Log(r.uniform())) * math.Cos(2*math.Pi*r.uniform())
}
