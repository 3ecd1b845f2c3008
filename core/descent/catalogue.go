package descent

import "math"

func alphaSetting(value string) *Setting { return stepSize("alpha", "α", value, "the step size") }

func c1Setting() *Setting {
	return number("c1", "c₁", "1e-4", "the share of the promised decrease that a step must deliver", fraction, logarithmic(1e-6, 0.9))
}

func c2Setting() *Setting {
	return number("c2", "c₂", "0.9", "the share of the slope that may remain", fraction, linear(0.01, 0.99))
}

func firstTrialSetting() *Setting {
	return stepSize("alpha0", "α₀", Auto, "the first trial; by default 1 for a Newton-like direction, and otherwise guessed from the last step")
}

func lSetting() *Setting {
	return number("L", "L", Auto, "the largest curvature; by default measured at the start", positive, logarithmic(0.01, 1e4))
}

func betaSetting(key, symbol, value, about string) *Setting {
	return number(key, symbol, value, about, weight, linear(0, 0.999))
}

func epsSetting(value string) *Setting {
	return number("eps", "ε", value, "keeps the divisor above zero", positive, logarithmic(1e-12, 1))
}

func stepSetting(value string) *Setting {
	return &Setting{Key: "step", Symbol: "step", About: "the step rule", Kind: RuleKind, Default: value}
}

func adamSettings(first ...*Setting) []*Setting {
	return settings(append(first,
		betaSetting("beta1", "β₁", "0.9", "the memory of the gradient"),
		betaSetting("beta2", "β₂", "0.999", "the memory of its square"),
		epsSetting("1e-8"))...)
}

var gradientSetting = &Setting{Key: "gradient", Symbol: "∇f", About: "how the rule gets the gradient", Kind: RuleKind, Default: "exact"}

// batchSetting is the gradient of a rule that is stochastic unless told otherwise.
func batchSetting(value string) *Setting {
	s := *gradientSetting
	s.Default = value
	return &s
}

// systemSettings are those of exact steps on a system. The first of the residuals is the default.
func systemSettings(residuals ...Choice) []*Setting {
	omega := when("precond", number("omega", "ω", "1", "the over-relaxation", Range{Max: 2}, linear(0.05, 1.99)))
	omega.whenIs = "ssor"
	all := []*Setting{
		choice("precond", "precond", "the preconditioner", option("none", "None", "off"), option("jacobi", "Jacobi", "diagonal"),
			option("ssor", "SSOR"), option("ic0", "Incomplete Cholesky", "ic", "ic(0)", "ichol")),
		omega, choice("residual", "r", "how the residual is found", residuals...),
	}
	for _, s := range all {
		s.only = needsSystem
	}
	return all
}

func exactOnSystem(s *Setting) *Setting {
	s.onSystem = "exact"
	return s
}

var (
	recomputed = option("recomputed", "Recomputed: b − Ax", "recompute")
	updated    = option("updated", "Updated: r − αAp", "update")
)

var (
	slopes  = Needs{Gradient: true}
	heights = Needs{Gradient: true, Value: true}
	trials  = Needs{Gradient: true, Value: true, Search: true}
)

var catalogue = []*Entry{
	{
		Name: "fixed", Title: "Fixed step", Family: Schedules, Needs: slopes, Pairs: true,
		Does:     "Takes the same α at every step.",
		Fails:    "Diverges above 2/L, and crawls far below it.",
		Settings: settings(alphaSetting("0.1")),
		stepper:  newRecurrent, text: always(fixedText),
	},
	{
		Name: "decay", Title: "Decaying step", Family: Schedules, Needs: slopes, Pairs: true,
		Does:  "Divides α by a power of the step number, which averages noise away.",
		Fails: "Slows down on its own, and with a power above 1 may stop short for good.",
		Settings: settings(called("alpha0", stepSize("alpha", "α", "0.25", "the first step size")),
			number("power", "power", "0.5", "how fast it decays", nonNegative, linear(0, 2))),
		stepper: newRecurrent, text: always(decayText),
	},
	{
		Name: "polyak", Title: "Polyak's step", Family: Schedules, Needs: heights, Pairs: true,
		Does:     "Steps to where the tangent reaches the optimal value f*.",
		Fails:    "Needs f*: it stops short of a deeper optimum, and jumps about for ever if f* is out of reach.",
		Settings: settings(number("fstar", "f*", "0", "the optimal value", anyNumber, linear(-10, 10))),
		stepper:  newRecurrent, text: always(polyakText),
	},
	{
		Name: "silver", Title: "Silver steps", Family: Schedules, Needs: slopes, Pairs: true,
		Does:     "Mixes short steps with rare, very long ones, and so beats any fixed step in the worst convex case.",
		Fails:    "Its long steps raise f for a while, and diverge where the curvature exceeds L.",
		Settings: settings(lSetting()),
		stepper:  newRecurrent, text: always(silverText),
	},
	{
		Name: "bb", Title: "Barzilai-Borwein", Family: Schedules, Needs: slopes,
		Does:  "Takes for α the inverse of the curvature seen over the last step.",
		Fails: "Is not monotone, and without its search can diverge even on a convex function.",
		Settings: settings(
			choice("variant", "variant", "which quotient gives α", option("short", "Short: |s·y| / y·y"), option("long", "Long: s·s / |s·y|")),
			stepSize("alpha0", "α₀", "0.001", "the first step size"),
			choice("search", "search", "whether to check each step",
				option("none", "None", "off", "false"), option("nonmonotone", "Non-monotone", "gll", "on", "true")),
			when("search", count("memory", "10", "how many recent values of f a step is compared with", 1000)),
			when("search", c1Setting())),
		stepper: newBarzilaiBorwein, text: barzilaiBorweinText,
	},

	{
		Name: "exact", Title: "Exact step", Family: Searches, Needs: trials, Pairs: true,
		Does:     "Goes to the lowest point along the direction: by a formula on a quadratic, and otherwise to a local one.",
		Fails:    "Zigzags in a narrow valley, and costs many evaluations a step unless f is quadratic.",
		Settings: settings(systemSettings(recomputed, updated)...),
		stepper:  newExact,
	},
	{
		Name: "armijo", Title: "Armijo backtracking", Family: Searches, Needs: trials, Pairs: true,
		Does:  "Starts from α₀ and shrinks the step until f falls enough.",
		Fails: "Never lengthens a step, so it crawls where the ground is gently curved.",
		Settings: settings(stepSize("alpha0", "α₀", "1", "the first trial"),
			number("shrink", "shrink", "0.5", "the factor between trials", fraction, linear(0.05, 0.95)), c1Setting()),
		stepper: newArmijo,
	},
	{
		Name: "wolfe-bisection", Title: "Wolfe bisection", Family: Searches, Needs: trials, Pairs: true,
		Does:     "Halves the interval from 0 to max until a step is neither too long nor too short.",
		Fails:    "Has to widen the interval when every acceptable step is above max.",
		Settings: settings(c1Setting(), c2Setting(), stepSize("max", "max", "1", "the end of the interval")),
		stepper:  newBisection,
	},
	{
		Name: "wolfe", Title: "Wolfe search", Family: Searches, Needs: trials, Pairs: true,
		Does:     "Doubles a step that is too short, then bisects until both Wolfe conditions hold.",
		Fails:    "May accept a step far past the lowest point, which upsets conjugate gradients.",
		Settings: settings(c1Setting(), c2Setting(), firstTrialSetting()),
		stepper:  newWolfe,
	},
	{
		Name: "strong-wolfe", Title: "Strong Wolfe search", Family: Searches, Needs: trials, Pairs: true,
		Does:     "Interpolates, as Moré and Thuente do, until f has fallen enough and the slope is small.",
		Fails:    "Finds no step at a kink, where the slope jumps past zero.",
		Settings: settings(c1Setting(), c2Setting(), firstTrialSetting()),
		stepper:  newStrongWolfe,
	},

	{
		Name: "bound-lipschitz", Title: "Lipschitz bound", Family: Bounds, Needs: slopes, Pairs: true,
		Does:     "Maximises the decrease that L guarantees: α = 1/(2L) along the gradient.",
		Fails:    "Is cautious everywhere, and guarantees nothing where the curvature exceeds L.",
		Settings: settings(lSetting()),
		stepper:  newBoundLipschitz,
	},
	{
		Name: "bound-hessian", Title: "Hessian bound", Family: Bounds, Needs: slopes, Pairs: true,
		Does:     "Maximises the decrease that the local Hessian promises.",
		Fails:    "Leaps where the curvature is small here and large ahead.",
		Settings: settings(),
		stepper:  newBoundHessian,
	},
	{
		Name: "bound-model", Title: "Modelled bound", Family: Bounds, Needs: slopes, Pairs: true,
		Does:  "Maximises the decrease that your formula for m(α) promises.",
		Fails: "Is only as safe as the formula: one that is too low lets f rise.",
		Settings: settings(
			&Setting{
				Key: "m", Symbol: "m(α)", Kind: FormulaKind, Default: "L*alpha*p/g",
				About: "the gradient's relative change over a step alpha; g and p are lengths, and L is the curvature last seen",
			},
			number("growth", "growth", "2", "the most that α may grow by in one step", Range{Min: 1, Max: math.Inf(1), WithMin: true}, logarithmic(1, 100))),
		stepper: newBoundModel,
	},

	{
		Name: "cg", Title: "Conjugate gradients", Family: Directions, Needs: slopes,
		Does:  "Adds some of the last direction to −g, so that a step does not undo the one before.",
		Fails: "Needs accurate steps: with loose ones it loses its advantage.",
		Settings: settings(append([]*Setting{
			choice("beta", "β", "the formula for β",
				option("polak-ribiere", "Polak-Ribière+", "pr", "prp", "prplus", "polakribiereplus", "polak"),
				option("fletcher-reeves", "Fletcher-Reeves", "fr", "fletcher"),
				option("hestenes-stiefel", "Hestenes-Stiefel", "hs", "hestenes"),
				option("dai-yuan", "Dai-Yuan", "dy")),
			exactOnSystem(stepSetting("strong-wolfe(c2=0.1)")),
		}, systemSettings(updated, recomputed)...)...),
		direction: newConjugate,
	},
	{
		Name: "newton", Title: "Newton", Family: Directions, Needs: slopes,
		Does:      "Heads for the minimum of the local quadratic, adding curvature where that has none.",
		Fails:     "Needs the whole Hessian, and with a fixed step can overshoot far from the minimum.",
		Settings:  settings(stepSetting("armijo")),
		direction: newNewton, only: needsFewUnknowns,
	},
	{
		Name: "bfgs", Title: "BFGS", Family: Directions, Needs: slopes,
		Does:      "Learns the inverse Hessian from how the gradient changes.",
		Fails:     "Keeps an n by n matrix, and learns wrongly from noisy gradients.",
		Settings:  settings(stepSetting("strong-wolfe")),
		direction: newBFGS, only: needsFewUnknowns,
	},
	{
		Name: "lbfgs", Title: "L-BFGS", Family: Directions, Needs: slopes,
		Does:      "Is BFGS from the last few steps only, with no matrix.",
		Fails:     "Forgets, so it is slower than BFGS on badly scaled problems.",
		Settings:  settings(count("memory", "10", "how many steps it remembers", 200), stepSetting("strong-wolfe")),
		direction: newLBFGS,
	},
	{
		Name: "coordinate", Title: "Coordinate descent", Family: Directions, Needs: slopes,
		Does:  "Moves along one axis at a time.",
		Fails: "Takes tiny steps in a valley that runs across the axes, and sticks on a slanting kink.",
		Settings: settings(
			choice("order", "order", "which axis is next", option("cyclic", "Each in turn"), option("greedy", "The steepest")),
			stepSetting("exact")),
		direction: newCoordinate,
	},
	{
		Name: "rotated", Title: "Rotated gradient", Family: Directions, Needs: slopes,
		Does:  "Turns −g by the angle θ: less slope, but perhaps a longer way down.",
		Fails: "Makes ever less progress as θ nears a right angle.",
		Settings: settings(
			number("theta", "θ", "pi/6", "the angle, in radians", Range{Min: -math.Pi / 2, Max: math.Pi / 2}, linear(-1.5, 1.5)),
			stepSetting("exact")),
		direction: newRotated,
	},
	{
		Name: "gauss-newton", Title: "Gauss-Newton", Family: Directions, Needs: slopes,
		Does:      "Heads for the best fit of the model's tangent, which needs no second derivatives.",
		Fails:     "Leaps far when the data hardly determine some unknown.",
		Settings:  []*Setting{stepSetting("armijo")},
		direction: newGaussNewton, only: needsFit,
	},

	{
		Name: "lm", Title: "Levenberg-Marquardt", Family: ForData, Needs: heights,
		Does:     "Damps the Gauss-Newton step until it lowers the loss.",
		Fails:    "Reads all the data at every step, and finds only a local minimum.",
		Settings: []*Setting{number("lambda", "λ", "0.001", "the first damping", positive, logarithmic(1e-8, 100))},
		stepper:  newMarquardt, only: needsFit,
	},
	{
		Name: "sgd", Title: "Stochastic gradient", Family: ForData, Needs: slopes,
		Does:     "Takes a fixed step along the gradient of a few rows at a time.",
		Fails:    "Never settles unless its steps decay.",
		Settings: []*Setting{alphaSetting("0.05"), batchSetting("batch")},
		stepper:  newRecurrent, text: always(fixedText), only: needsRows,
	},
	{
		Name: "lms", Title: "LMS", Family: ForData, Needs: slopes,
		Does:     "Corrects the filter after each sample, by its error times its inputs.",
		Fails:    "Never settles unless its steps decay.",
		Settings: []*Setting{alphaSetting("0.02"), batchSetting("batch(size=1, order=given)")},
		stepper:  newRecurrent, text: always(fixedText), only: needsSignal,
	},

	{
		Name: "momentum", Title: "Momentum", Family: Recurrences, Needs: slopes,
		Does:     "Keeps a velocity, so that zigzags cancel and steady slopes add up.",
		Fails:    "Overshoots and rings when β is high, and diverges above 2(1 + β)/L.",
		Settings: settings(alphaSetting("0.05"), betaSetting("beta", "β", "0.9", "the share of the velocity that is kept")),
		stepper:  newRecurrent, text: always(momentumText),
	},
	{
		Name: "nesterov", Title: "Nesterov momentum", Family: Recurrences, Needs: slopes,
		Does:     "Is momentum that looks one step ahead, and so brakes sooner.",
		Fails:    "Diverges at a smaller α than plain momentum does.",
		Settings: settings(alphaSetting("0.05"), betaSetting("beta", "β", "0.9", "the share of the velocity that is kept")),
		stepper:  newRecurrent, text: always(nesterovText),
	},
	{
		Name: "accelerated", Title: "Accelerated gradient", Family: Recurrences,
		Does:     "Is Nesterov's method for convex functions: a step of 1/L from a point ahead, with ever more momentum.",
		Fails:    "Ripples near the minimum, and diverges where the curvature is well above L.",
		Settings: settings(lSetting()),
		stepper:  newRecurrent, text: always(acceleratedText),
	},
	{
		Name: "adagrad", Title: "AdaGrad", Family: Recurrences, Needs: slopes,
		Does:     "Divides each coordinate's step by the size of all its slopes so far.",
		Fails:    "Its steps only shrink, so a steep start slows it for good.",
		Settings: settings(alphaSetting("1"), epsSetting("1e-10")),
		stepper:  newRecurrent, text: always(adagradText),
	},
	{
		Name: "rmsprop", Title: "RMSProp", Family: Recurrences, Needs: slopes,
		Does:     "Divides each coordinate's step by the size of its recent slopes.",
		Fails:    "Its steps stay about α long, so it ends by hopping around the minimum.",
		Settings: settings(alphaSetting("0.05"), betaSetting("beta", "β", "0.99", "the memory of the squared gradient"), epsSetting("1e-8")),
		stepper:  newRecurrent, text: always(rmspropText),
	},
	{
		Name: "adam", Title: "Adam", Family: Recurrences, Needs: slopes,
		Does:     "Joins momentum to RMSProp, and corrects both for starting at zero.",
		Fails:    "Moves about α a step however steep the ground, and can burst away from a minimum it has reached.",
		Settings: adamSettings(alphaSetting("0.1")),
		stepper:  newRecurrent, text: always(adamText),
	},
	{
		Name: "adamw", Title: "AdamW", Family: Recurrences, Needs: slopes,
		Does:  "Is Adam with a steady pull towards the origin.",
		Fails: "Settles beside the minimum, not on it, unless that is at the origin.",
		Settings: adamSettings(alphaSetting("0.1"),
			number("decay", "decay", "0.01", "the strength of the pull", nonNegative, logarithmic(1e-4, 1))),
		stepper: newRecurrent, text: always(adamWText),
	},
}

var gradients = []*Entry{
	{
		Name: "exact", Title: "Exact", Family: Gradients,
		Does: "Differentiates the formula.", Fails: "Sees only one side of a kink.",
	},
	{
		Name: "forward", Title: "Forward difference", Family: Gradients,
		Does:     "Takes each slope from f here and a distance h ahead.",
		Fails:    "Is off by about h times half the curvature, and drowns in rounding when h is tiny.",
		Settings: []*Setting{number("h", "h", "1e-8", "the distance", positive, logarithmic(1e-15, 1))},
		estimate: forwardDifference, only: needsFewUnknowns,
	},
	{
		Name: "central", Title: "Central difference", Family: Gradients,
		Does:     "Takes each slope from f a distance h to either side.",
		Fails:    "Costs twice as much, for an error of the order of h².",
		Settings: []*Setting{number("h", "h", "1e-5", "the distance", positive, logarithmic(1e-15, 1))},
		estimate: centralDifference, only: needsFewUnknowns,
	},
	{
		Name: "noisy", Title: "Noisy", Family: Gradients,
		Does:     "Adds normal noise to each slope, drawn from the scene's seed.",
		Fails:    "Keeps a rule wandering near the minimum unless its steps decay.",
		Settings: []*Setting{number("sigma", "σ", "0.1", "the standard deviation", nonNegative, logarithmic(1e-4, 100))},
		estimate: noisy,
	},
	{
		Name: "batch", Title: "Mini-batch", Family: Gradients,
		Does:  "Takes the gradient of a few rows of the data, drawn from the scene's seed.",
		Fails: "Keeps a rule wandering near the minimum unless its steps decay.",
		Settings: []*Setting{
			number("size", "size", "8", "the number of rows", Range{1, 1e6, true, true, true}, logarithmic(1, 256)),
			choice("order", "order", "how the rows are drawn", option("shuffled", "Shuffled for each pass", "shuffle"),
				option("given", "As given", "cyclic"), option("random", "At random")),
			number("decay", "decay", "0", "divides α by 1 + decay × passes", nonNegative, linear(0, 2)),
		},
		only: needsRows,
	},
}
