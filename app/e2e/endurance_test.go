//go:build !js

package e2e

import (
	"flag"
	"testing"
)

var edits = flag.Int("edits", 200, "the number of random edits, drags and undos in TestEndurance")

// randomUse defines use(n), which does n things that a hurried student could, and memory(), the size of Go's.
const randomUse = `
	let state = 7;
	const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
	const pick = (list) => list[Math.floor(random() * list.length)];
	const plot = control("#plot");
	const pointer = (type, x, y) => {
		const box = plot.getBoundingClientRect();
		plot.dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1, clientX: box.x + x * box.width, clientY: box.y + y * box.height }));
	};
	const terms = ["x^2", "y^2", "x y", "sin(3x)", "a y^4", "ln(x)", "1/y", "|x - y|", "exp(-x^2)", "z^2", "(", "sinn(y)"];
	const acts = [
		() => fill(control("Function"), [0, 1, 2].map(() => (random() * 5).toFixed(2) + pick(terms)).join(" + ")),
		() => control("Undo").click(),
		() => control("Redo").click(),
		() => { const at = [random(), random()]; pointer("pointerdown", ...at); pointer("pointerup", ...at); },
		() => { pointer("pointerdown", random(), random()); pointer("pointermove", random(), random()); pointer("pointerup", 0, 0); },
		() => pick(all(".tools [data-do], .drawer-tabs button, .fold > button, [data-key$=remove]")).click(),
		() => { const menu = pick(all("#runs select, header select")); choose(menu, pick([...menu.options]).value); },
		() => { const track = pick(all("[type=range]:not([data-key=iters])")); fill(track, Math.floor(random() * track.max)); },
	];
	window.use = async (n) => {
		while (n-- > 0) {
			pick(acts)();
			await nextFrame();
		}
	};
	const putImageData = OffscreenCanvasRenderingContext2D.prototype.putImageData;
	OffscreenCanvasRenderingContext2D.prototype.putImageData = function (image, ...rest) {
		window.memory = image.data.buffer.byteLength; // The landscape is painted straight from Go's memory.
		putImageData.call(this, image, ...rest);
	};`

func TestEndurance(t *testing.T) {
	const batch = 50
	p := open(t, "").run(randomUse)
	var megabytes []int
	for range *edits / batch {
		megabytes = append(megabytes, eval[int](p, "(await use(%s), window.memory)", batch)>>20)
	}
	t.Logf("Go's memory in MB after every %d edits: %v", batch, megabytes)
	if middle, last := megabytes[len(megabytes)/2], megabytes[len(megabytes)-1]; last > middle+32 || last > 200 {
		t.Errorf("memory is not level: %d MB half way, and %d MB at the end", middle, last)
	}

	// The link, the scene and the numbers on the page must all agree.
	p.wait("JSON.stringify((await thalweg.solve(location.hash || {})).runs) === JSON.stringify((await thalweg.solve(await thalweg.getScene())).runs)")
	p.wait("(await thalweg.solve(location.hash || {})).runs.every((run) => textOf('#runs').includes(run.message) && textOf('[role=status]').includes(run.message))")
}
