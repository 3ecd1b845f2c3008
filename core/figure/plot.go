package figure

import "thalweg/core/study"

// A Plot says what the main figure shows. Panels add to it before it is drawn.
type Plot struct {
	Study *study.Study
	// Run and Step are the selected iterate.
	Run, Step int
	// Ground, if set, is drawn in place of the landscape's filled bands, under its level lines.
	Ground func(*Sketch)
	// Hidden leaves out the landscape, the runs, the start and the selected step: only the axes, Ground and Extras are drawn.
	Hidden bool
	// Extras are drawn over the runs. Their points come from Sketch.At and the study's Plane.
	Extras []func(*Sketch)
}
