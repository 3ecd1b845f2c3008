package descent

// A Priced objective has data behind it, and says what its methods cost.
type Priced interface {
	Objective
	Prices() Prices
}

// Prices are what each method of an objective adds to [Evals.Passes].
type Prices struct{ Value, Gradient, HessVec float64 }

// A System is the convex quadratic of some linear equations. A run on one stops
// when ‖∇f‖ ≤ Tol·Scale, or Tol times the start's gradient if Scale is 0.
type System interface {
	Priced
	// Scale is the length of the gradient at 0.
	Scale() float64
	// Definite reports whether the equations are Hx = b itself, and not those of least squares.
	Definite() bool
	// Residual is the length of b − Ax.
	Residual(x []float64) float64
	// Steepest is the largest curvature, or a close estimate.
	Steepest() float64
	// Precondition makes a preconditioner, or says why it cannot. The note is a sentence on anything unusual, or empty.
	Precondition(precond string, omega float64) (note string, err error)
	// Stride prepares one run's exact steps, with a preconditioner that can be made.
	// Any state between updates lives in slices from keep.
	Stride(precond string, omega float64, keep func(n int) []float64) Stride
}

// A Stride is the arithmetic of an exact step on a [System], each method one
// pass over its vectors. A square is that of the length of the vector written.
type Stride interface {
	// Measure writes ∇f(x) to g, afresh.
	Measure(x, g []float64) (f, square float64)
	// Precondition returns z = M⁻¹g and g·z, given g·g.
	Precondition(g []float64, square float64) (z []float64, gz float64)
	// Turn sets p to βp − z. The slope is g·p.
	Turn(p []float64, beta float64, z, g []float64) (slope float64)
	// Curvature returns p·Hp, for the price of a value.
	Curvature(p []float64) float64
	// Move adds αp to x.
	Move(x []float64, alpha float64, p []float64) (square float64)
	// Carry updates the gradient g after a move to x, from
	// the product that Curvature has just made, which saves the price of a value.
	Carry(g []float64, alpha float64, x []float64) (f, square float64)
	// Rounding is roughly the error in a gradient that is measured at a point of the given length.
	Rounding(length float64) float64
}

// A Sampled objective is a mean over rows of data, so that a few of them give an estimate of its gradient.
type Sampled interface {
	Priced
	// Samples is the number of rows.
	Samples() int
	// BatchGradient writes the gradient of the mean over the given rows to g.
	BatchGradient(x []float64, rows []int32, g []float64)
}

// A Fit is a loss summed over a model's predictions. With J their weighted Jacobian
// and r the weighted residuals, its gradient is Jᵀr and its Hessian is nearly JᵀJ.
type Fit interface {
	Priced
	// Linearise factors J = QR, and writes the square R by rows to upper and Qᵀr
	// to c. It returns how much f at x, and r, may be off through rounding.
	Linearise(x, upper, c []float64) (noiseF, noiseR float64)
	// Bend writes Jᵀ times the second derivative of the weighted predictions along v
	// to out. It reports false, at no cost, if the model is linear in its unknowns.
	Bend(x, v, out []float64) bool
	// Squared reports whether the loss is a sum of squares.
	Squared() bool
}
