package task

import (
	"thalweg/core/say"
	"thalweg/core/scene"
)

// A Sample is a task that comes with the product.
type Sample struct {
	Name, Title string
	Scene       scene.Scene // Not yet staged.
}

// Practice lists a task of each sort, in the current language. Hints are left out, as a link is the same in every language.
func Practice() []Sample {
	sample := func(name, title, link string) Sample {
		sc, _ := scene.ParseLink(link) // A test solves each one.
		return Sample{name, title, sc}
	}
	return []Sample{
		sample("fog", say.T("Walk in the fog"), "task=fog"),
		sample("reach", say.T("Tune a fixed step"), "f=x^2/2 + 7y^2/2&x0=5,5&run=fixed(alpha=0.1)&tol=1e-3&task=reach(steps=36)"),
		sample("wolfe", say.T("Pick a step that meets Wolfe's conditions"), "f=x^2 + y^2 + xy - x - 2y&x0=-4,3&view=-6,4,-3,6&task=wolfe(c1=0.3, c2=0.5)"),
		sample("iterate", say.T("Compute the next iterate"), "f=x^2/2 + 7y^2/2&x0=4,2&run=fixed(alpha=0.1)&view=-2,6,-3,3&task=iterate(k=2)"),
	}
}
