package descent

import "math"

// A Verdict is what a search makes of a trial step.
type Verdict uint8

// The verdicts.
const (
	Accepted Verdict = iota
	TooLong
	TooShort
	NoValue // f or its slope is undefined there.
)

func (v Verdict) String() string {
	return [...]string{"accepted", "too long", "too short", "undefined"}[v]
}

// A Fault is the first condition that a step fails.
type Fault uint8

// The faults, worded for a descent.
const (
	NoFault        Fault = iota
	OutsideDomain        // φ(α) or φ′(α) has no value.
	LittleDecrease       // Armijo's condition: φ(α) > φ(0) + c₁αφ′(0).
	StillSteep           // The curvature condition: φ′(α) < c₂φ′(0).
	Overshot             // The other side of the strong one: φ′(α) > c₂|φ′(0)|.
)

// Verdict is what the fault says about the step's length.
func (f Fault) Verdict() Verdict {
	return [...]Verdict{Accepted, NoValue, TooLong, TooShort, TooLong}[f]
}

// A SlopeTest is a form of the curvature condition.
type SlopeTest uint8

// The forms of the curvature condition.
const (
	AnySlope SlopeTest = iota // None.
	Weak                      // φ′(α) ≥ c₂φ′(0).
	Strong                    // |φ′(α)| ≤ c₂|φ′(0)|.
)

// Conditions say which steps are acceptable.
type Conditions struct {
	C1, C2 float64
	Slope  SlopeTest
	// Approximate takes the decrease from the slopes where it is lost in the
	// rounding of f, as Hager and Zhang's approximate Wolfe conditions do.
	Approximate bool
}

// UsualConditions are Wolfe's with the textbook constants.
var UsualConditions = Conditions{C1: 1e-4, C2: 0.9, Slope: Weak}

// A Sample is φ and φ′ at one step size.
type Sample struct{ Alpha, Phi, Slope float64 }

// Judge returns the first condition that a step fails on a line of descent from origin.
func (c *Conditions) Judge(origin, at Sample) Fault {
	if math.IsNaN(at.Phi) || c.Slope != AnySlope && finite(at.Phi) && !finite(at.Slope) {
		return OutsideDomain
	}
	if rise, blurred := c.rise(origin, at); blurred {
		if rise > c.C1*at.Alpha*origin.Slope {
			return LittleDecrease
		}
	} else if !c.armijo(origin.Phi, origin.Slope, at.Alpha, at.Phi) {
		return LittleDecrease
	}
	switch {
	case c.Slope != AnySlope && at.Slope < c.C2*origin.Slope:
		return StillSteep
	case c.Slope == Strong && at.Slope > -c.C2*origin.Slope:
		return Overshot
	}
	return NoFault
}

// armijo reports whether φ(α) ≤ φ(0) + c₁αφ′(0). NaN fails.
func (c *Conditions) armijo(phi0, slope0, alpha, phi float64) bool {
	return phi <= phi0+float64(c.C1*alpha*slope0)
}

// rise is φ(α) − φ(0), by the trapezoid rule if that difference is blurred by rounding.
func (c *Conditions) rise(origin, at Sample) (rise float64, blurred bool) {
	rise = at.Phi - origin.Phi
	if blur := 256 * epsilon * math.Abs(origin.Phi); c.Approximate && math.Abs(rise) <= blur {
		if trapezoid := at.Alpha * (origin.Slope + at.Slope) / 2; math.Abs(trapezoid) <= blur {
			return trapezoid, true
		}
	}
	return rise, false
}
