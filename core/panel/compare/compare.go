// Package compare sets the runs side by side.
package compare

import (
	"thalweg/core/panel"
)

// Charts shows progress against steps or cost.
func Charts(*panel.Context) []panel.Block { return nil }

// Summary gives each run's cost and outcome.
func Summary(*panel.Context) []panel.Block { return nil }

// Iterates is the table of the selected run.
func Iterates(*panel.Context) []panel.Block { return nil }
