// Package inspector explains the selected step.
package inspector

import (
	"thalweg/core/panel"
)

// Panel is the step inspector.
func Panel(*panel.Context) []panel.Block { return nil }

// Decorate adds to the plot, whichever panels are in sight.
func Decorate(*panel.Context) {}

// Spoken describes the selected step in a sentence, for a screen reader.
func Spoken(*panel.Context) string { return "" }
