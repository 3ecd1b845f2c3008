package lesson

import (
	"thalweg/core/say"
	"thalweg/core/scene"
)

// An Example is a function worth exploring, with a start and rules that show why.
type Example struct {
	Name, Title string
	Scene       scene.Scene
}

// Examples lists the examples, with titles in the current language. The first is the default scene.
func Examples() []Example {
	list := make([]Example, len(examples))
	for i, e := range examples {
		list[i] = Example{e.name, say.T(e.title), e.scene.Clone()}
	}
	return list
}

var examples = []struct {
	name, title string
	scene       scene.Scene
}{
	{"valley", say.Later("A narrow valley"), scene.Default()},
	{"cliff", say.Later("The valley, with a step too long"),
		link("f=x^2/2 + 7y^2/2&x0=5,5&run=fixed(alpha=0.1)&run=fixed(alpha=0.29)&view=-3,7,-7,7")},
	{"zigzag", say.Later("The valley, from its worst start"), link("f=x^2/2 + 7y^2/2&x0=7,1&run=exact&run=cg(step=exact)&tol=1e-10")},
	{"tilted", say.Later("A tilted bowl"), link("f=x^2 + y^2 + xy - x - 2y&x0=-5,5&run=armijo&run=exact")},
	{"flat", say.Later("A flat bowl"), link("f=(x^2 + y^2)/200&x0=5,5&run=armijo&run=wolfe&iters=5000")},
	{"slider", say.Later("A valley with a slider"), link("f=x^2/2 + a y^2/2&params=a:4&x0=5,2&run=exact&run=fixed(alpha=0.2)&view=-2,6,-3,3")},
	{"rosenbrock", say.Later("Rosenbrock's curved valley"),
		link("f=(1 - x)^2 + 100(y - x^2)^2&x0=-1.2,1&run=armijo&run=bfgs&run=newton&iters=20000&view=-1.7,1.7,-0.7,1.9")},
	{"himmelblau", say.Later("Himmelblau's four minima"),
		link("f=(x^2 + y - 11)^2 + (x + y^2 - 7)^2&x0=-0.5,-0.5&run=fixed(alpha=0.01)&run=momentum(alpha=0.005, beta=0.8)&run=bfgs&view=-5,5,-5,5")},
	{"beale", say.Later("Beale's plateau"),
		link("f=(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2&x0=1,1.5&run=wolfe&run=adam&run=bfgs&iters=5000&view=-0.5,4,-1.5,2")},
	{"saddle", say.Later("A saddle between two wells"),
		link("f=x^2/2 + y^4/4 - y^2/2&x0=2,0.01&run=fixed(alpha=0.3)&run=momentum(alpha=0.2, beta=0.6)&view=-1.5,2.5,-1.6,1.6")},
	{"ripples", say.Later("Ripples, with many minima"),
		link("f=(x^2 + y^2)/10 - cos(2x) - cos(2y)&x0=4.3,3.9&run=fixed(alpha=0.1)&run=momentum(alpha=0.1, beta=0.95)&view=-5.5,5.5,-5.5,5.5")},
	{"hills", say.Later("Two hills to climb"),
		link("f=2exp(-(x - 1)^2 - y^2) + exp(-(x + 1)^2 - (y - 1)^2)&goal=max&x0=-0.5,-1&run=fixed(alpha=0.2)&run=bfgs&view=-2.5,2.5,-1.7,2.3")},
	{"kink", say.Later("A kink, with no gradient on it"), link("f=|x| + 3|y|&x0=4,2&run=fixed(alpha=0.15)&run=decay(alpha=0.5)&run=polyak&iters=200")},
	{"barrier", say.Later("A barrier, undefined outside"),
		link("f=3x + y - ln(x) - ln(y) - ln(4 - x - y)&x0=3,0.5&run=armijo&run=newton&view=-0.5,4.5,-0.5,4.5")},
	{"hyperbola", say.Later("One variable: a hyperbola"), link("f=sqrt(1 + x^2)&x0=3&run=bb&run=armijo&iters=200")},
	{"chain", say.Later("Four variables: a chain of springs"),
		link("f=x1^2 + (x2 - x1)^2 + (x3 - x2)^2 + (x4 - x3)^2 + (5 - x4)^2&x0=4,-2,0,1&run=exact&run=cg")},
}
