package atlas

import (
	"math"
	"slices"
	"time"

	"thalweg/core/descent"
	"thalweg/core/field"
)

// MostCritical is the number of critical points at which a search stops.
const MostCritical = 300

// A Critical point is one where the gradient vanishes.
type Critical struct {
	X []float64
	// Kind is [descent.Minimum], [descent.Saddle] or [descent.Maximum].
	Kind descent.Status
}

// A Census finds the critical points of a function of one or two variables in a view. It measures the
// gradient on a grid, and starts Newton's method wherever that is shortest or turns all the way round.
type Census struct {
	Points []Critical

	problem  descent.Problem
	view     field.Rect
	x, y     Axis
	grid     [][3]float64 // The gradient's coordinates and its length.
	examined int
	seen     *Minima
	surveyor descent.Solver
}

// NewCensus prepares a search, as fine as the cost of a gradient allows.
func NewCensus(f descent.Objective, view field.Rect, cost int) *Census {
	c := &Census{problem: descent.Problem{F: f}, view: view}
	points := max(150, min(6000, 2e7/float64(100+cost)))
	w, h := view.Size()
	columns, rows := int(math.Sqrt(points*max(0.2, min(w/h, 5)))), 1
	if f.Dim() == 1 {
		columns, view.YMin, view.YMax = int(points/4), 0, 0
	} else {
		rows = int(points) / columns
	}
	c.x, c.y = Axis{Min: view.XMin, Max: view.XMax, N: columns}, Axis{Min: view.YMin, Max: view.YMax, N: rows}
	c.seen, c.surveyor = NewMinima(c.problem, w), newSurveyor(c.problem)
	return c
}

func (c *Census) place(cell int) []float64 {
	return []float64{c.x.Centre(cell % c.x.N), c.y.Centre(cell / c.x.N)}[:c.problem.F.Dim()]
}

// Advance works until the deadline, and reports whether the search is over.
func (c *Census) Advance(deadline time.Time) bool {
	size := c.x.N * c.y.N
	for len(c.grid) < size {
		var g [3]float64
		f := c.problem.F.Gradient(c.place(len(c.grid)), g[:c.problem.F.Dim()])
		if g[2] = descent.Norm(g[:2]); math.IsNaN(f) {
			g[2] = f
		}
		if c.grid = append(c.grid, g); len(c.grid)%c.x.N == 0 && !time.Now().Before(deadline) {
			return false
		}
	}
	for c.examined < size && len(c.Points) < MostCritical {
		if c.examined++; c.promising(c.examined - 1) {
			if c.examine(c.place(c.examined - 1)); !time.Now().Before(deadline) {
				return false
			}
		}
	}
	return true
}

// promising reports whether the gradient at a cell is shorter than at its neighbours, or both its coordinates change sign among them.
func (c *Census) promising(cell int) bool {
	here, column, row := c.grid[cell], cell%c.x.N, cell/c.x.N
	shortest, longer, flips := !math.IsNaN(here[2]), false, [2]bool{false, c.y.N == 1}
	for j := max(0, row-1); j <= min(row+1, c.y.N-1); j++ {
		for i := max(0, column-1); i <= min(column+1, c.x.N-1); i++ {
			g := &c.grid[j*c.x.N+i]
			if g[2] == 0 && (i != column || j != row) && here[2] == 0 {
				return false // Level ground.
			}
			shortest, longer = shortest && !(g[2] < here[2]), longer || g[2] > here[2]
			if i >= column && j >= row {
				flips = [2]bool{flips[0] || g[0]*here[0] < 0, flips[1] || g[1]*here[1] < 0}
			}
		}
	}
	return shortest && longer || flips[0] && flips[1]
}

func (c *Census) examine(x []float64) {
	found := settle(c.problem.F, x, c.seen.radius)
	if !found || x[0] < c.view.XMin || x[0] > c.view.XMax || len(x) == 2 && !c.view.Contains(x[0], x[1]) || c.seen.Find(x) > 0 {
		return
	}
	c.seen.add(x)
	kinds := map[End]descent.Status{Converged: descent.Minimum, Saddle: descent.Saddle, Summit: descent.Maximum}
	if kind, ok := kinds[EndOf(c.surveyor.Solve(x))]; ok {
		c.Points = append(c.Points, Critical{slices.Clone(x), kind})
	}
}
