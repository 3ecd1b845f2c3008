// How often the loss landscape of a fit to 1,000 rows is redrawn, with its runs, while a slider moves in every frame.

import { median, nextFrame, plot } from "../timing.js";

const FRAMES = 30;

/** In each, c is on a slider. The last is linear in neither unknown, and so is the dearest. */
const FITS = [
  { data: "line(rows=1000)", model: "a*x + b + c*x^2", x0: [-1, 1], params: { c: 0.5 } },
  { data: "decay(rows=1000)", model: "a*exp(-b*x) + c", x0: [0.5, 0.2], params: { c: 0.1 } },
  { data: "classes(rows=1000)", model: "a*x + b + c*x^2", x0: [-1, 1], params: { c: 0.1 }, loss: "logistic" },
];

export default async function () {
  // Whichever thread draws the plot, its landscape reaches the canvas as an image.
  const context = /** @type {CanvasRenderingContext2D} */ (plot().getContext("2d"));
  const drawImage = context.drawImage;
  let drawn = 0;
  context.drawImage = (/** @type {unknown[]} */ ...args) => {
    drawn++;
    Reflect.apply(drawImage, context, args);
  };

  /** @type {import("../timing.js").Row[]} */
  const rows = [];
  for (const fit of FITS) {
    await thalweg.load({ ...fit, runs: ["sgd", "lm"], iters: 100 });
    await nextFrame();
    const slider = /** @type {HTMLInputElement} */ (document.querySelector('input[type="range"][data-key="params.c"]'));
    const gaps = [];
    for (let round = 0; round < 7; round++) {
      const start = performance.now();
      let redraws = 0;
      for (let frame = 0; frame < FRAMES; frame++) {
        const before = drawn;
        slider.value = String(110 - frame + round);
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await nextFrame();
        redraws += Number(drawn > before);
      }
      gaps.push((performance.now() - start) / redraws);
    }
    slider.dispatchEvent(new Event("change", { bubbles: true }));
    if ((await thalweg.getScene()).params.c === fit.params.c) {
      throw new Error("the scene did not follow the slider");
    }
    rows.push({ work: `Between redraws of a 1,000-row fit under a slider: ${fit.loss ?? fit.model}`, ours: median(gaps.slice(2)), budget: 34 });
  }
  return rows;
}
