//go:build js && wasm

package page

import (
	"syscall/js"
	"time"

	"thalweg/app/browser"
	"thalweg/core/atlas"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// mapSlice is how long a map is worked on between the page's other tasks. A worker that has finished a tile waits for that to end.
const mapSlice = 500 * time.Microsecond

var press = atlas.NewPress(browser.Host)

func (p *Page) mapStarts(given, size js.Value, settle browser.Settle) error {
	sc, err := sceneOf(given)
	if err != nil {
		return err
	}
	var sides [2]int
	for i, name := range [2]string{"width", "height"} {
		if size.Type() != js.TypeObject || !window.Get("Number").Call("isSafeInteger", size.Get(name)).Bool() {
			return scene.Errorf(name, "it must be a whole number")
		}
		sides[i] = size.Get(name).Int()
	}
	if study.Heavy(sc) {
		p.callAway(mapJob, &mapping{&sc, sides}, func(result js.Value, err error) { settle(result, err) })
		return nil
	}
	sheet, err := press.Map(sc, sides[0], sides[1])
	if err != nil {
		return err
	}
	const mostTouched = 1 << 17 // Cells.
	final, steps := arraysFor(sheet)
	copied, touched := 0, false
	inSlices(settle, func(wake func()) bool {
		done, more := sheet.Advance(p.pool, time.Now().Add(mapSlice), wake)
		if !touched { // New memory is slow at first, and that is best borne while the workers are busy.
			final.Call("fill", 0, 0, 2*mostTouched)
			steps.Call("fill", 0, 0, mostTouched)
			touched = true
		}
		// Each tile is copied out while the others are worked on, which leaves no long task for the end.
		for _, part := range sheet.Filled[copied:] {
			browser.CopyInto(final, sheet.Final, 2*part.From, 2*part.To)
			browser.CopyInto(steps, sheet.Steps, part.From, part.To)
		}
		if copied = len(sheet.Filled); done {
			settle(object("final", final, "steps", steps), nil)
			press.Recycle(sheet)
		}
		return more && !done
	})
	return nil
}

func arraysFor(sheet *atlas.Sheet) (final, steps js.Value) {
	return window.Get("Float64Array").New(len(sheet.Final)), window.Get("Int32Array").New(len(sheet.Steps))
}

// A mapping is a whole map, of a scene too heavy for the page's thread to read.
type mapping struct {
	Scene *scene.Scene
	Sides [2]int
}

// Texts makes it a [scene.Carrier].
func (m *mapping) Texts() []*string { return m.Scene.Texts() }

func mapAway(m mapping) (any, []any, error) {
	sheet, err := atlas.NewPress(browser.Host).Map(*m.Scene, m.Sides[0], m.Sides[1])
	if err != nil {
		return nil, nil, err
	}
	for !sheet.Done() {
		sheet.Advance(nil, time.Now().Add(time.Hour), nil)
	}
	final, steps := arraysFor(sheet)
	browser.CopyInto(final, sheet.Final, 0, len(sheet.Final))
	browser.CopyInto(steps, sheet.Steps, 0, len(sheet.Steps))
	return object("final", final, "steps", steps), []any{final.Get("buffer"), steps.Get("buffer")}, nil
}
