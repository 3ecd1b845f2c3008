package fit

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/gonum"

	"thalweg/core/descent"
	"thalweg/core/say"
)

// A Loss is the mean over the rows of the squared error or, with the model as
// log-odds, of the logistic loss. It is not safe for concurrent use, nor are those it shares code with.
type Loss struct {
	*code
	// Values are those of the names that are Held.
	Values []float64
	rows   [][]float64 // X, then Y.
}

var (
	_ descent.Fit     = (*Loss)(nil)
	_ descent.Sampled = (*Loss)(nil)
)

// Loss returns the model's loss, with any of its names that are in held kept at their values.
// If the last one, which may be nil, holds the same names, they share their code or are the same.
func (m *Model) Loss(held map[string]float64, last *Loss) (*Loss, error) {
	names := slices.DeleteFunc(slices.SortedFunc(maps.Keys(held), naturalOrder), func(name string) bool { return !slices.Contains(m.Names, name) })
	if len(names) == len(m.Names) {
		return nil, say.Errorf("every unknown of the model is held, so there is nothing to fit")
	}
	l := &Loss{rows: append(slices.Clone(m.X), m.Y)}
	for _, name := range names {
		l.Values = append(l.Values, held[name])
	}
	switch {
	case last == nil || last.Model != m || !slices.Equal(last.Held, names):
		l.code = newCode(m, names)
	case slices.Equal(last.Values, l.Values):
		return last, nil
	default:
		l.code = last.code
	}
	return l, nil
}

// at returns the kernels' uniforms for a point and a direction, which may be nil.
func (l *Loss) at(x, v []float64) []float64 {
	copy(l.uniforms, x)
	copy(l.uniforms[len(x):], v)
	copy(l.uniforms[2*len(x):], l.Values)
	return l.uniforms
}

// Dim is the number of unknowns.
func (l *Loss) Dim() int { return len(l.Unknowns) }

// Quadratic reports whether this is linear least squares.
func (l *Loss) Quadratic() bool { return l.straight && !l.Logistic }

// Squared reports whether the loss is the mean squared error.
func (l *Loss) Squared() bool { return !l.Logistic }

// Samples is the number of rows.
func (l *Loss) Samples() int { return len(l.Y) }

// Prices counts passes over the data.
func (l *Loss) Prices() descent.Prices { return descent.Prices{Value: 1, Gradient: 1, HessVec: 1} }

// Cost is roughly the number of primitive operations in one value.
func (l *Loss) Cost() int { return 1000 + l.valuePass().Size()*len(l.Y) }

func (l *Loss) valuePass() *pass {
	if l.value == nil {
		l.value = l.compile(true, l.loss)
	}
	return l.value
}

// Value returns the loss.
func (l *Loss) Value(x []float64) float64 {
	return l.valuePass().means(l.rows, l.at(x, nil), l.totals)[0]
}

// Gradient writes the loss's gradient and returns the loss.
func (l *Loss) Gradient(x, g []float64) float64 { return l.gradientOver(l.rows, x, g) }

func (l *Loss) gradientOver(rows [][]float64, x, g []float64) float64 {
	if l.gradient == nil {
		l.gradient = l.compile(true, append(l.graph.Gradient(l.loss, len(x)), l.loss)...)
	}
	means := l.gradient.means(rows, l.at(x, nil), l.totals)
	return means[copy(g, means[:len(x)])]
}

// BatchGradient writes the gradient of the mean over some rows.
func (l *Loss) BatchGradient(x []float64, rows []int32, g []float64) {
	if l.gathered == nil {
		l.gathered = make([][]float64, len(l.rows))
	}
	for j, column := range l.rows {
		picked := l.gathered[j][:0]
		for _, i := range rows {
			picked = append(picked, column[i])
		}
		l.gathered[j] = picked
	}
	l.gradientOver(l.gathered, x, g)
}

// HessVec writes the product of the loss's Hessian with v.
func (l *Loss) HessVec(x, v, out []float64) {
	if l.hessVec == nil {
		l.hessVec = l.compile(true, l.along(l.graph.Gradient(l.loss, len(x))...)...)
	}
	l.hessVec.means(l.rows, l.at(x, v), out)
}

// Bend is that of [descent.Fit].
func (l *Loss) Bend(x, v, out []float64) bool {
	if l.straight {
		return false
	}
	if g := l.graph; l.bend == nil {
		l.bend = l.compile(true, l.slopes(g.Mul(g.Mul(l.weight, l.weight), l.along(l.along(l.prediction)...)[0]))...)
	}
	l.bend.means(l.rows, l.at(x, v), out)
	return true
}

// Linearise is that of [descent.Fit]. It factors [J r] a chunk of rows at a
// time, under the triangle so far, and so never holds the whole Jacobian.
func (l *Loss) Linearise(x, upper, c []float64) (noiseF, noiseR float64) {
	n, width := len(x), len(x)+1
	if l.jacobian == nil {
		l.jacobian = l.compile(false, append(l.slopes(l.weight), l.residual, l.loss, l.graph.Mul(l.weight, l.prediction))...)
		l.stacked = make([]float64, (width+chunk+2)*width)
	}
	tau, work, a := l.stacked[:width], l.stacked[width:2*width], l.stacked[2*width:]
	clear(a)
	f, size, out := 0.0, 0.0, l.jacobian.out
	for first, uniforms := 0, l.at(x, nil); first < len(l.Y); first += chunk {
		count := l.jacobian.run(l.rows, first, uniforms)
		for i := range count {
			for j := range width {
				a[(width+i)*width+j] = out[j][i]
			}
			f, size = f+out[width][i], size+out[width+1][i]*out[width+1][i]
		}
		gonum.Implementation{}.Dgeqr2(width+count, width, a, width, tau, work)
		for i := range width {
			clear(a[i*width:][:i])
		}
	}
	// A prediction is off by its own rounding, and by that of each unknown.
	root := math.Sqrt(float64(len(l.Y)))
	noiseR = math.Sqrt(size) / root
	for j := range n {
		for i := range n {
			work[i] = a[i*width+j] / root
			upper[i*n+j] = work[i]
		}
		c[j], noiseR = a[j*width+n]/root, noiseR+math.Abs(x[j])*descent.Norm(work[:n])
	}
	const epsilon = 0x1p-52
	f, noiseR = f/float64(len(l.Y)), epsilon*noiseR
	return noiseR*math.Sqrt(2*f) + epsilon*f, noiseR
}

// Predict returns the model's values on rows of its Inputs: for the logistic loss, the chances of class 1.
func (l *Loss) Predict(x []float64, inputs [][]float64, rows int) []float64 {
	if l.predict == nil {
		l.predict = l.compile(false, l.prediction)
	}
	values := make([]float64, rows)
	columns := append(slices.Clone(inputs), values) // The last stands in for Y, which is not read.
	for first, uniforms := 0, l.at(x, nil); first < rows; first += chunk {
		copy(values[first:], l.predict.out[0][:l.predict.run(columns, first, uniforms)])
	}
	for i := 0; l.Logistic && i < rows; i++ {
		values[i] = 1 / (1 + math.Exp(-values[i]))
	}
	return values
}

// Deviations returns the standard errors of the unknowns at a best fit, or nil where the data do not determine them.
func (l *Loss) Deviations(x []float64) []float64 {
	n := len(x)
	upper, deviations := make([]float64, n*n), make([]float64, n)
	l.Linearise(x, upper, deviations)
	variance := 1 / float64(len(l.Y))
	if !l.Logistic {
		variance = 2 * l.Value(x) / float64(len(l.Y)-n)
	}
	inverse := make([]float64, n) // A row of R⁻¹.
	for k := range n {
		for j := range n {
			sum, column := 0.0, 0.0
			for i := range j {
				sum, column = sum+inverse[i]*upper[i*n+j], math.Hypot(column, upper[i*n+j])
			}
			if !(math.Abs(upper[j*n+j]) > 1e-13*column) || len(l.Y) <= n {
				return nil
			}
			if j == k {
				sum--
			}
			inverse[j] = -sum / upper[j*n+j]
		}
		deviations[k] = math.Sqrt(variance) * descent.Norm(inverse)
	}
	return deviations
}
