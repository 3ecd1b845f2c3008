// Package problems is the part of the page for systems, filters and fits.
package problems

import (
	"thalweg/core/panel"
)

// Kinds chooses the kind of problem.
func Kinds(*panel.Context) []panel.Block { return nil }

// Form edits a problem that is not a formula.
func Form(*panel.Context) []panel.Block { return nil }

// Companion stands beside the plot: the data and its fit, or the signal.
func Companion(*panel.Context) []panel.Block { return nil }

// Analysis has the further figures of a problem that is not a formula.
func Analysis(*panel.Context) []panel.Block { return nil }

// Decorate adds to the plot, whichever panels are in sight.
func Decorate(*panel.Context) {}
