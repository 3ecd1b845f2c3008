package study

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"thalweg/core/dense"
	"thalweg/core/descent"
	"thalweg/core/scene"
)

// Principal is the value of the key plane that asks for the plane in which the selected run moves most.
const Principal = "principal"

// A Plane is the points Origin + s·U + t·V that the plot shows. U and V are
// orthonormal and Origin is square to both, so a point's s and t are its products with U and V.
type Plane struct {
	Origin, U, V []float64
	// Axes are the coordinates along U and V, or −1 where those are not coordinate axes.
	Axes [2]int
}

// Project returns the place of x in the plane.
func (p *Plane) Project(x []float64) (s, t float64) {
	switch {
	case len(x) == 1:
		return x[0], 0
	case p.Axes[0] >= 0:
		return x[p.Axes[0]], x[p.Axes[1]]
	}
	for i, v := range x {
		s, t = s+v*p.U[i], t+v*p.V[i]
	}
	return s, t
}

// Moved returns the point that is as far off the plane as x is, and projects to (s, t).
func (p *Plane) Moved(x []float64, s, t float64) []float64 {
	moved := slices.Clone(x)
	switch s0, t0 := p.Project(x); {
	case len(x) == 1:
		moved[0] = s
	case p.Axes[0] >= 0:
		moved[p.Axes[0]], moved[p.Axes[1]] = s, t
	default:
		for i := range moved {
			moved[i] += (s-s0)*p.U[i] + (t-t0)*p.V[i]
		}
	}
	return moved
}

func (p *Plane) equal(q *Plane) bool {
	return slices.Equal(p.Origin, q.Origin) && slices.Equal(p.U, q.U) && slices.Equal(p.V, q.V)
}

// planeAxes reads the key plane: nothing, two coordinates' names, or Principal.
func planeAxes(text string, p Problem) ([2]int, error) {
	dim := p.Objective().Dim()
	switch {
	case text == "" || dim <= 2:
		return [2]int{0, 1}, nil
	case text == Principal:
		return [2]int{-1, -1}, nil
	}
	first, second, _ := strings.Cut(text, ",")
	axes := [2]int{-1, -1}
	for i := range dim {
		for side, name := range [2]string{first, second} {
			if strings.TrimSpace(name) == p.Name(i) {
				axes[side] = i
			}
		}
	}
	if axes[0] < 0 || axes[1] < 0 || axes[0] == axes[1] {
		return axes, scene.Errorf("plane", "it must be %q or two different variables, such as %q", Principal, p.Name(0)+","+p.Name(dim-1))
	}
	return axes, nil
}

func coordinatePlane(dim int, axes [2]int) Plane {
	p := Plane{U: make([]float64, dim), V: make([]float64, dim), Axes: axes}
	if p.U[axes[0]] = 1; dim > 1 {
		p.V[axes[1]] = 1
	}
	return p
}

// principalPlane returns the two directions in which a sample of a run's iterates varies most.
func principalPlane(run *descent.Run) Plane {
	dim := len(run.Iterate(0))
	points := sample(run, 16)
	mean := make([]float64, dim)
	for _, x := range points {
		floats.AddScaled(mean, 1/float64(len(points)), x)
	}
	// The points are few and may be long, so decompose their Gram matrix.
	n := len(points)
	centred, gram := make([][]float64, n), make([]float64, n*n)
	for i, x := range points {
		centred[i] = slices.Clone(x)
		floats.AddScaled(centred[i], -1, mean)
		for j := range i + 1 {
			gram[i*n+j] = floats.Dot(centred[i], centred[j])
			gram[j*n+i] = gram[i*n+j]
		}
	}
	var candidates [][]float64
	values, weights := dense.Eigen(n, gram)
	for k := len(values) - 1; k >= max(0, n-2) && values[k] > 1e-14*values[n-1]; k-- {
		v := make([]float64, dim)
		for i, x := range centred {
			floats.AddScaled(v, weights[k][i], x)
		}
		candidates = append(candidates, v)
	}
	usual := coordinatePlane(dim, [2]int{0, 1})
	axes := orthonormal(append(candidates, usual.U, usual.V))
	return Plane{U: axes[0], V: axes[1], Axes: [2]int{-1, -1}}
}

// orthonormal applies Gram and Schmidt's process in place, and drops the
// vectors that add nothing. Each result has its largest component positive, so that the picture does not flip.
func orthonormal(vectors [][]float64) (basis [][]float64) {
	for _, v := range vectors {
		before := descent.Norm(v)
		for _, b := range basis {
			floats.AddScaled(v, -floats.Dot(v, b), b)
		}
		if length := descent.Norm(v); length > 1e-6*before {
			length = math.Copysign(length, slices.Max(v)+slices.Min(v))
			for i := range v {
				v[i] /= length
			}
			basis = append(basis, v)
		}
	}
	return basis
}

// sample returns a run's first n kept iterates, about n more spread over the rest, and its last.
func sample(run *descent.Run, n int) (points [][]float64) {
	for k := range Sampled(run, n) {
		points = append(points, run.Iterate(k))
	}
	return points
}

// Sampled yields, in order, the numbers of a run's first n kept iterates, of about n more spread over the rest, and of its last.
func Sampled(run *descent.Run, n int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		_, stride := run.Path()
		steps, by := run.Steps(), stride
		for k := 0; k < steps; k += by {
			if !yield(k) {
				return
			}
			if k == n*stride {
				// An odd gap shows both sides of a zigzag.
				by = (steps/stride/n | 1) * stride
			}
		}
		yield(steps)
	}
}
