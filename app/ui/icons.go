//go:build js && wasm

package ui

import (
	"strconv"

	"github.com/maxence-charriere/go-app/v10/pkg/app"

	"thalweg/core/figure/draw"
)

// Icons are SVG path data in a box of 20, stroked.
const (
	logoIcon    = "M2 3.5c3 0 4.5 13 8 13s5-13 8-13M6.2 9.5l6.9 2.3-4.6 2.7"
	bookIcon    = "M10 5.5C8 4 5.5 3.7 2.5 4v11.5c3-.3 5.5 0 7.5 1.5 2-1.5 4.5-1.8 7.5-1.5V4c-3-.3-5.5 0-7.5 1.5V17"
	undoIcon    = "M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8"
	redoIcon    = "m13 4 3.5 3.5L13 11m3-3.5H8A4.25 4.25 0 0 0 8 16h4"
	shareIcon   = "M10 12.5V2.5M6.5 6 10 2.5 13.5 6M4 10v7h12v-7"
	optionsIcon = "M3 6h7m4 0h3M3 14h3m4 0h7M10 6a2 2 0 1 0 4 0 2 2 0 0 0-4 0M6 14a2 2 0 1 0 4 0 2 2 0 0 0-4 0"
	closeIcon   = "m5 5 10 10m0-10L5 15"
	plusIcon    = "M10 4v12M4 10h12"
	minusIcon   = "M4 10h12"
	fitIcon     = "M3.5 7.5v-4h4m5 0h4v4m0 5v4h-4m-5 0h-4v-4"
	playIcon    = "M7 4.5v11l9-5.5z"
	pauseIcon   = "M6 5h2v10H6zm6 0h2v10h-2z"
	backIcon    = "m12.5 4.5-5.5 5.5 5.5 5.5"
	onIcon      = "m7.5 4.5 5.5 5.5-5.5 5.5"
)

func icon(path string) app.UI {
	return app.Raw(`<svg class="glyph" viewBox="0 0 20 20" aria-hidden="true"><path d="` + path + `"/></svg>`)
}

// marker is the symbol of the run at an index, in its colour.
func marker(run int) app.UI {
	path := draw.Path{}.Marker(draw.Marker(run), draw.Point{X: 7, Y: 7}, 4.5)
	return app.Raw(`<svg class="marker run-` + strconv.Itoa(run%8) + `" viewBox="0 0 14 14" aria-hidden="true"><path d="` + string(path) + `"/></svg>`)
}
