//go:build !js

package e2e

import (
	"strings"
	"testing"
)

const fourMinima = "(x^2+y-11)^2+(x+y^2-7)^2"

func TestEveryCellOfAMapAgreesWithItsRun(t *testing.T) {
	p := open(t, "")
	for _, rule := range []string{"fixed(alpha=0.02)", "adam", "bb", "armijo", "bfgs", "mine"} {
		scene := map[string]any{
			"f": fourMinima + "+cos(3x)", "view": []float64{-6, 6, -5, 4}, "runs": []string{rule}, "iters": 120,
			"rules": map[string]string{"mine": "x = x - 0.3 g / (norm(g) + k)"},
		}
		faults := eval[[]string](p, `await (async (scene, width, height) => {
			const {final, steps} = await thalweg.map(scene, {width, height});
			const faults = final instanceof Float64Array && steps.length === width * height ? [] : ["the arrays are wrong"];
			for (let cell = 0; cell < steps.length; cell += 149) {
				const x0 = [-6 + (cell %% width + 0.5) * 12 / width, -5 + (Math.floor(cell / width) + 0.5) * 9 / height];
				const [run] = (await thalweg.solve({...scene, x0})).runs;
				const [got, want] = [[steps[cell], final[2 * cell], final[2 * cell + 1]], [run.steps, ...run.final]].map(String);
				if (got !== want) faults.push("from " + x0 + ": " + got + ", and the run " + want);
			}
			return faults;
		})(%s, 67, 45)`, scene)
		if len(faults) > 0 {
			t.Errorf("%s: %v", rule, faults)
		}
	}
}

func TestAMapOfStartsInThePage(t *testing.T) {
	p := open(t, "f="+fourMinima+"&x0=0,0&view=-6,6,-5,5&run=fixed(alpha=0.01)")
	p.click("Maps").click("Which optimum is reached").sees("#drawer", "= (3, 2)").wait("location.hash.includes('map=basins')")
	p.wait("/Of \\d{3},\\d{3} starts/.test(textOf('#drawer')) && !all('#drawer progress').length")

	at := inFigure(p, "#plot", 0.3, 0.8)
	p.drag(at, at).sees("#runs", "to (−3.779, −3.283)")
	if !eval[bool](p, "(await thalweg.getScene()).x0.every((v) => Number.isInteger(v * 4096))") {
		t.Error("the start is not the centre of a cell")
	}

	// A newer edit takes the place of a map that would take minutes.
	p.run("await thalweg.load({f: %s, view: [-6, 6, -5, 5], runs: ['decay(alpha=1e-7)'], iters: 100000, map: 'steps'})", fourMinima)
	p.fill("Function", "(x-1)^2 + y^2").choose("Map", "").sees("#drawer", "anecdote")
	p.run("await thalweg.load({f: 'x^2+y^2', runs: ['fixed(alpha=0.25)'], map: 'steps'})").sees("#drawer", "converged to (0, 0)")
	if svg := string(p.run("control('#plot').focus()").click(".plot .saving button").downloaded("*.svg")); !strings.Contains(svg, "<image") || !strings.Contains(svg, " steps<") {
		t.Error("the exported plot has no map, or no legend")
	}
}

func TestAMapOfSettingsInThePage(t *testing.T) {
	p := open(t, "run=fixed&map=setting")
	p.sees("#drawer", "in 88 steps").click("Tune").sees("#runs", "converged in 88 steps")
	at := inFigure(p, `[data-figure="map.figure"]`, 0.94, 0.4)
	p.drag(at, at).sees("#runs", "diverged")
}
