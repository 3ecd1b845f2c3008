package main

import (
	"bytes"
	"fmt"
	"html"
	"time"

	"thalweg/core/figure"
	"thalweg/core/scene"
	"thalweg/core/study"
)

// defaultPicture draws the default scene, to show while the program arrives.
func defaultPicture() ([]byte, error) {
	s, still := study.New(nil), scene.Default()
	still.Lock = []string{"start"} // A picture must not ask to be dragged.
	if err := s.Set(still); err != nil {
		return nil, err
	}
	frame, deadline := figure.Frame{Width: 640, Height: 480}, time.Now().Add(time.Minute)
	s.Advance(deadline)
	s.Look(study.Viewport{Aspect: figure.Aspect(frame)}, deadline)
	svg := figure.Plot{Study: s}.Draw(frame).Drawing.SVG()
	label := html.EscapeString("Gradient descent on the level lines of " + s.Scene.F)
	return bytes.Replace(svg, []byte("<svg "), fmt.Appendf(nil, `<svg role="img" aria-label="%s" `, label), 1), nil
}
