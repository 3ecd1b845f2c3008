// Package figure turns results into pictures: the plot of the landscape, and
// the axes, lines and labels that every other figure is made of.
package figure

import "thalweg/core/figure/draw"

// A Theme is the colours of figures. The style sheet has the same ones.
type Theme struct {
	// Paper is the background, Ink is for what matters, Soft for ticks and notes, and Faint for grids.
	Paper, Ink, Soft, Faint draw.Color
	// Low and High are the ends of the landscape's one hue, and Contour is its lines.
	Low, High, Contour draw.Color
	// Good marks what is accepted and Bad what is refused.
	Good, Bad draw.Color
	runs      [8]draw.Color
}

// Run returns the colour of the i-th run. Each has a contrast of 4.5 on Paper, so it can carry text.
func (t *Theme) Run(i int) draw.Color { return t.runs[i%len(t.runs)] }

// The themes. The runs' hues follow Okabe and Ito's palette for colour-blind readers.
var (
	Light = Theme{
		Paper: 0xffffffff, Ink: 0x1c2430ff, Soft: 0x5a6575ff, Faint: 0xe3e7ecff,
		Low: 0xbfd0d4ff, High: 0xf8fafaff, Contour: 0x4d6a7266,
		Good: 0x14794fff, Bad: 0xb42330ff,
		runs: [8]draw.Color{0xc2470aff, 0x0b62c4ff, 0x067a5bff, 0xa83290ff, 0x8a6a00ff, 0x5b3fc4ff, 0x0a7488ff, 0x3a3f47ff},
	}
	Dark = Theme{
		Paper: 0x161b22ff, Ink: 0xe6ebf1ff, Soft: 0x9ba7b5ff, Faint: 0x2a323dff,
		Low: 0x111a20ff, High: 0x33464eff, Contour: 0xa3c0c847,
		Good: 0x58d19aff, Bad: 0xff8a8fff,
		runs: [8]draw.Color{0xff9650ff, 0x62b3ffff, 0x43d6a5ff, 0xf08fd8ff, 0xe9cf4aff, 0xb4a0ffff, 0x5fdcecff, 0xd5dae1ff},
	}
)
