package panel

import "thalweg/core/scene"

// An Edit is one use of a control, with copies of the scene and the focus for it to change.
// If the changed scene is refused, both are dropped and the cause is shown at the control.
type Edit struct {
	Text    string
	Scene   scene.Scene
	Focus   Focus
	Effects []Effect
	// Left is, for a change in the kind of problem, the scene of that kind as the reader last had it, if there was one.
	Left *scene.Scene
}

// Point reads the text of a press on a figure.
func (e *Edit) Point() (x, y float64, err error) {
	xy, err := scene.Numbers(e.Text)
	if err != nil || len(xy) != 2 {
		return 0, 0, scene.Errorf("point", "it must be two numbers")
	}
	return xy[0], xy[1], nil
}

// An Effect is something that only the page can do.
type Effect struct {
	Kind EffectKind
	// Name is that of the file, the event or the stored item, and Type a file's media type.
	Name, Type string
	Data       []byte
}

// An EffectKind says what to do with an effect's Data.
type EffectKind string

// The effects.
const (
	Save  EffectKind = "save"  // Download it as a file.
	Copy  EffectKind = "copy"  // Put it on the clipboard.
	Emit  EffectKind = "emit"  // Tell an embedding page, with Data as JSON.
	Store EffectKind = "store" // Set the option Name, and keep it for later visits where storage is allowed.
	// SavePage downloads the whole product as one file, which opens on the scene whose JSON is Data.
	SavePage EffectKind = "save-page"
)
