// From a formula never seen before to the pixels of its finished plot.

import { contours } from "d3-contour";
import { compile } from "mathjs";
import { plot, race } from "../timing.js";

const SIDE = 512;
const LEVELS = 20;

/** Each formula has a number in it that changes every round, so that nothing can be kept. */
const FUNCTIONS = [
  {
    name: "Rosenbrock",
    view: [-2, 2, -1, 3],
    x0: [-1.2, 1],
    text: (/** @type {number} */ n) => `(1 - x)^2 + ${100 + n}*(y - x^2)^2`,
  },
  {
    name: "two cosines",
    view: [-3, 3, -3, 3],
    x0: [2.3, 1.6],
    text: (/** @type {number} */ n) => `x^2 + y^2 - ${3 + n / 100}*cos(3*x) - 3*cos(3*y)`,
  },
];

/** @typedef {(x: number, y: number) => number} Surface */

/** @type {(text: string) => Surface} */
const byNewFunction = (text) => /** @type {Surface} */ (new Function("x", "y", `return ${text.replaceAll("^", "**").replaceAll("cos", "Math.cos")}`));

/** @type {(text: string) => Surface} */
const byMathJS = (text) => {
  const code = compile(text);
  const scope = new Map();
  return (x, y) => code.evaluate(scope.set("x", x).set("y", y));
};

/**
 * Samples a function, and fills and strokes its contours as playgrounds built on d3 do.
 * @param {Surface} f
 * @param {number[]} view
 * @param {CanvasRenderingContext2D} context
 */
function drawWithD3(f, [xMin, xMax, yMin, yMax], context) {
  const values = new Float64Array(SIDE * SIDE);
  let [low, high] = [Infinity, -Infinity];
  for (let j = 0; j < SIDE; j++) {
    for (let i = 0; i < SIDE; i++) {
      const v = f(xMin + ((xMax - xMin) * i) / SIDE, yMax - ((yMax - yMin) * j) / SIDE);
      values[j * SIDE + i] = v;
      low = Math.min(low, v);
      high = Math.max(high, v);
    }
  }
  const levels = Array.from({ length: LEVELS }, (_, k) => low + (high - low) * (k / LEVELS) ** 2);
  const bands = contours().size([SIDE, SIDE]).thresholds(levels)(/** @type {number[]} */ (/** @type {unknown} */ (values)));
  context.setTransform(context.canvas.width / SIDE, 0, 0, context.canvas.height / SIDE, 0, 0);
  for (const [k, band] of bands.entries()) {
    context.beginPath();
    for (const ring of band.coordinates.flat()) {
      ring.forEach(([x, y], i) => (i === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
    }
    context.fillStyle = `hsl(190 20% ${75 + k}%)`;
    context.fill();
    context.stroke();
  }
}

/**
 * Makes a canvas do the painting that it would put off.
 * @param {HTMLCanvasElement} canvas
 */
const finish = (canvas) => canvas.getContext("2d")?.getImageData(0, 0, 1, 1);

export default async function () {
  const canvas = Object.assign(document.createElement("canvas"), { width: plot().width, height: plot().height });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {import("../timing.js").Row[]} */
  const rows = [];
  for (const { name, view, x0, text } of FUNCTIONS) {
    const peer = (/** @type {typeof byMathJS} */ read) => (/** @type {number} */ round) => {
      drawWithD3(read(text(round)), view, context);
      finish(canvas);
    };
    const [ours, plain, math] = await race([
      (round) => thalweg.load({ f: text(round), view, x0, runs: ["armijo"], iters: 100 }).then(() => finish(plot())),
      peer(byNewFunction),
      peer(byMathJS),
    ]);
    const work = `New formula to plot: ${name}`;
    rows.push({ work, ours, peer: "new Function + d3-contour", theirs: plain, factor: 4 });
    rows.push({ work, ours, peer: "math.js + d3-contour", theirs: math, factor: 8 });
  }
  return rows;
}
