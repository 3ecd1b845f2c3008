// From a move of a slider to the redrawn loss landscape of a fit to 1,000 rows, with its runs.

import { median, nextFrame, plot } from "../timing.js";

const MOVES = 40;

/** In each, c is on a slider. The last is linear in neither unknown, so every sample of its landscape is a pass over the data. */
const FITS = [
  { data: "line(rows=1000)", model: "a*x + b + c*x^2", x0: [-1, 1], params: { c: 0.5 } },
  { data: "decay(rows=1000)", model: "a*exp(-b*x) + c", x0: [0.5, 0.2], params: { c: 0.1 } },
  { data: "classes(rows=1000)", model: "a*x + b + c*x^2", x0: [-1, 1], params: { c: 0.1 }, loss: "logistic" },
];

export default async function () {
  /** @type {import("../timing.js").Row[]} */
  const rows = [];
  for (const fit of FITS) {
    await thalweg.load({ ...fit, runs: ["sgd", "lm"], iters: 100 });
    await nextFrame();
    const slider = /** @type {HTMLInputElement} */ (document.querySelector('input[type="range"][data-key="params.c"]'));
    const times = [];
    const seen = new Set();
    for (let move = 0; move < MOVES; move++) {
      await nextFrame();
      const start = performance.now();
      slider.value = String(80 + 2 * move);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      seen.add((await thalweg.getScene()).params.c); // It answers once the edit has been drawn.
      plot().getContext("2d")?.getImageData(0, 0, 1, 1);
      times.push(performance.now() - start);
    }
    slider.dispatchEvent(new Event("change", { bubbles: true }));
    if (seen.size < MOVES) {
      throw new Error("the scene did not follow the slider");
    }
    rows.push({ work: `A slider's move on a fit to 1,000 rows: ${fit.loss ?? fit.model}`, ours: median(times.slice(10)), budget: 16 });
  }
  return rows;
}
