package task

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"thalweg/core/field"
	"thalweg/core/numeral"
	"thalweg/core/say"
	"thalweg/core/scene"
)

// randomLand is the setting land of a fog whose landscape comes from the seed.
const randomLand = "random"

// seal writes a link in letters that mean nothing to a passing eye. It is no secret from a program.
func seal(link string) string {
	sealed := make([]byte, 0, 2*len(link))
	for _, c := range []byte(link) {
		sealed = append(sealed, 'a'+c>>4, 'a'+c&15)
	}
	return string(sealed)
}

func unseal(sealed string) (scene.Scene, error) {
	if len(sealed)%2 != 0 || strings.Trim(sealed, "abcdefghijklmnop") != "" {
		return scene.Scene{}, say.Errorf("the link is damaged: it may have been cut short when it was copied")
	}
	link := make([]byte, len(sealed)/2)
	for i := range link {
		link[i] = (sealed[2*i]-'a')<<4 | (sealed[2*i+1] - 'a')
	}
	return scene.ParseLink(string(link))
}

// hide takes the author's scene as the landscape, or leaves that to the seed if the scene has no problem of its own.
func (t *Task) hide(sc scene.Scene) error {
	if sc.F == scene.Default().F && sc.X0 == nil {
		t.land = randomLand
		return nil
	}
	sc.Task, sc.Answer, sc.Lang, sc.Lock, sc.Show, sc.Layers, sc.Map = "", "", "", nil, nil, nil, ""
	link, err := sc.Link()
	if err != nil || len(link) > mostSealed {
		return say.Errorf("the scene is too large to hide in the fog")
	}
	t.land = seal(link)
	return nil
}

// mostSealed leaves a sealed link within the length that package syntax reads.
const mostSealed = 9000

// Land returns the scene under the fog, in a seed's variant, with a start and a view.
func (t *Task) Land(seed int) (scene.Scene, error) {
	if t.land == randomLand {
		return valley(seed)
	}
	land, err := unseal(t.land)
	if err != nil {
		return land, err
	}
	s, err := settle(land)
	if err != nil {
		return land, err
	}
	if s.Dim() != 2 {
		return land, say.Errorf("the fog needs a problem of two variables")
	}
	land.X0, land.Seed, land.Lock = s.Scene.X0, seed, Locks(nil)
	variant := Task{Kind: Fog, Given: t.Given}
	err = variant.vary(&land)
	if land.Lock = nil; land.View == nil { // A view fitted to the runs would point at their end.
		side := 3 * max(1, math.Abs(land.X0[0]), math.Abs(land.X0[1]))
		land.View = field.Around(land.X0[0], land.X0[1], side, side).Rounded().Slice()
	}
	return land, err
}

// valley returns a bent valley with one lowest point, where f is 0, and a start high on its side.
func valley(seed int) (scene.Scene, error) {
	random := rand.New(rand.NewPCG(uint64(seed), 11))
	between := func(low, high, grain float64) float64 {
		return numeral.Round(grain*math.Round((low+(high-low)*random.Float64())/grain), 6)
	}
	either := func() float64 { return float64(2*random.IntN(2) - 1) }
	sin, cos := math.Sincos((90*float64(random.IntN(4)) + between(20, 70, 1)) * math.Pi / 180) // Never along an axis.
	sin, cos = field.RoundTo(sin, 0.01), field.RoundTo(cos, 0.01)
	// The lowest point and the start lie on either side of the middle of the view.
	back, aside := between(1, 3, 0.1), between(-1.5, 1.5, 0.1)
	cx, cy := field.RoundTo(-back*cos-aside*sin, 0.1), field.RoundTo(-back*sin+aside*cos, 0.1)
	bend, u0 := either()*between(0.03, 0.07, 0.01), between(5, 6, 0.1)
	v0 := bend*u0*u0 - math.Copysign(between(2, 3, 0.1), bend)
	x0 := []float64{field.RoundTo(cx+u0*cos-v0*sin, 0.1), field.RoundTo(cy+u0*sin+v0*cos, 0.1)}

	u := fmt.Sprintf("(%gx + %gy - %g)", cos, sin, field.RoundTo(cos*cx+sin*cy, 0.01))
	v := fmt.Sprintf("%gy - %gx - %g", cos, sin, field.RoundTo(cos*cy-sin*cx, 0.01))
	f := fmt.Sprintf("%g%s^2 + (%s - %g%s^2)^2", between(0.12, 0.2, 0.01), u, v, bend, u)
	f = strings.NewReplacer("+ -", "- ", "- -", "+ ").Replace(f)
	return scene.ParseLink("f=" + f + "&x0=" + scene.List(x0, ",") + "&view=-7,7,-7,7&run=fixed(alpha=0.4)&run=armijo&run=exact&run=bb(alpha0=0.4)")
}
