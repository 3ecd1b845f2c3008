//go:build js && wasm

package page

import (
	"thalweg/app/browser"
	"thalweg/core/engine"
	"thalweg/core/scene"
)

// away is the state of a worker that holds the page's engine.
var away struct {
	engine   *engine.Engine
	canvases map[string]*browser.Canvas
}

func answerAway(p parcel) (result any, moved []any, err error) {
	if away.engine == nil {
		away.engine, away.canvases = engine.New(browser.Host), map[string]*browser.Canvas{}
		away.engine.Solids = browser.HasWebGL
	}
	answer, err := answerSafely(away.engine, p.Request)
	if err != nil {
		return nil, nil, err
	}
	bitmaps := map[string]any{}
	for key, picture := range answer.Pictures {
		if away.canvases[key] == nil {
			away.canvases[key] = browser.NewOffscreen()
		}
		away.canvases[key].Paint(picture.Drawing, p.Density)
		bitmaps[key] = away.canvases[key].Element.Call("transferToImageBitmap")
		moved = append(moved, bitmaps[key])
	}
	data, err := scene.Pack(answer)
	return map[string]any{"answer": browser.Bytes(data), "bitmaps": bitmaps}, moved, err
}
