package field

// A Grid holds samples of a surface, row by row from the top, with its outer
// samples on the edges of the view. It is filled a few rows at a time.
type Grid struct {
	View Rect
	W, H int
	Z    []float64

	surface Surface
	row     func(y float64, out []float64)
	filled  int
}

// Reset starts sampling anew, in the memory that the grid already has.
func (g *Grid) Reset(s Surface, view Rect, w, h int) {
	*g = Grid{View: view, W: w, H: h, Z: resized(g.Z, w*h), surface: s}
	xs := make([]float64, w)
	for i := range xs {
		xs[i] = g.X(float64(i))
	}
	g.row = s.Rows(xs)
}

// X is the abscissa of a column, which need not be whole.
func (g *Grid) X(i float64) float64 { return g.View.XMin + (g.View.XMax-g.View.XMin)*i/float64(g.W-1) }

// Y is the ordinate of a row, which need not be whole.
func (g *Grid) Y(j float64) float64 { return g.View.YMax - (g.View.YMax-g.View.YMin)*j/float64(g.H-1) }

// Fill samples rows, one at least, for about so many primitive operations, and reports whether all are done.
func (g *Grid) Fill(operations int) bool {
	last := min(g.H, g.filled+1+operations/(g.W*max(1, g.surface.Cost())))
	for j := g.filled; j < last; j++ {
		g.row(g.Y(float64(j)), g.Z[j*g.W:(j+1)*g.W])
	}
	g.filled = last
	return last == g.H
}

// resized returns a slice of length n, with unspecified contents, in the memory of s if that is enough.
func resized[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}
