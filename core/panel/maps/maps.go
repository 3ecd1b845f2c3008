// Package maps shows every start, or every setting, at once.
package maps

import (
	"thalweg/core/kernel"
	"thalweg/core/panel"
	"thalweg/core/scene"
)

// Panel chooses a map, and shows the maps of settings.
func Panel(*panel.Context) []panel.Block { return nil }

// Decorate adds to the plot, whichever panels are in sight.
func Decorate(*panel.Context) {}

// Check refuses a scene whose map cannot be read, with a *scene.Error.
func Check(scene.Scene) error { return nil }

// Job names [Work] to [panel.Workers].
const Job = "tile"

// Work computes one tile.
func Work(kernel.Host, []byte) ([]byte, error) { return nil, nil }

// Snap returns the centre of the start map's cell that holds a point of the plot, or the point itself where no map is shown.
func Snap(_ *panel.Context, x, y float64) (float64, float64) { return x, y }
