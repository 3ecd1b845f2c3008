// Package share is the dialog that links, embeds and exports.
package share

import (
	"thalweg/core/panel"
)

// Panel is the dialog.
func Panel(*panel.Context) []panel.Block { return nil }
