// Package teach is the part of the page for lessons, exercises and the fog.
package teach

import (
	"thalweg/core/panel"
	"thalweg/core/scene"
)

// Menu lists the lessons, and lets an author set a task.
func Menu(*panel.Context) []panel.Block { return nil }

// Panel is the open lesson or task, or nothing.
func Panel(*panel.Context) []panel.Block { return nil }

// Decorate adds to the plot, whichever panels are in sight.
func Decorate(*panel.Context) {}

// Check refuses a scene whose language, lesson, task or answer cannot be read, with a *scene.Error.
func Check(scene.Scene) error { return nil }

// Hides reports whether a task forbids one of the scene.Panels for now, because it would give the answer away.
func Hides(*panel.Context, string) bool { return false }

// Open returns the scene to show for one that has just been loaded.
func Open(sc scene.Scene) scene.Scene { return sc }
