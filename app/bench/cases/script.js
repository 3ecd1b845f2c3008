// The script API, files and exports, at a usual size and at ten times that.

import { derivative, parse } from "mathjs";
import { busyTime, median, pause, race } from "../timing.js";

/**
 * Adam on Beale's first two terms, as one would write it by hand, keeping the iterates as solve does.
 * @param {number} steps
 */
function adam(steps) {
  const iterates = [[1, 1]];
  let [x, y, mx, my, vx, vy] = [1, 1, 0, 0, 0, 0];
  for (let k = 1; k <= steps; k++) {
    const a = 1.5 - x + x * y;
    const b = 2.25 - x + x * y * y;
    const gx = 2 * a * (y - 1) + 2 * b * (y * y - 1);
    const gy = 2 * a * x + 4 * b * x * y;
    mx = 0.9 * mx + 0.1 * gx;
    my = 0.9 * my + 0.1 * gy;
    vx = 0.999 * vx + 0.001 * gx * gx;
    vy = 0.999 * vy + 0.001 * gy * gy;
    const first = 1 - 0.9 ** k;
    const second = 1 - 0.999 ** k;
    x -= (1e-5 * mx) / first / (Math.sqrt(vx / second) + 1e-8);
    y -= (1e-5 * my) / first / (Math.sqrt(vy / second) + 1e-8);
    iterates.push([x, y]);
  }
  return iterates;
}

/**
 * The same from the formula's text, with math.js for its gradient.
 * @param {{f: string, iters: number}} scene
 */
function adamWithMathJS({ f, iters }) {
  const [scope, slopes] = [new Map(), ["x", "y"].map((name) => derivative(f, name, { simplify: false }).compile())];
  const [iterates, m, v] = [[[1, 1]], [0, 0], [0, 0]];
  for (let k = 1; k <= iters; k++) {
    scope.set("x", iterates[k - 1][0]).set("y", iterates[k - 1][1]);
    const next = slopes.map((slope, i) => {
      const g = slope.evaluate(scope);
      m[i] = 0.9 * m[i] + 0.1 * g;
      v[i] = 0.999 * v[i] + 0.001 * g * g;
      return iterates[k - 1][i] - (1e-5 * m[i]) / (1 - 0.9 ** k) / (Math.sqrt(v[i] / (1 - 0.999 ** k)) + 1e-8);
    });
    iterates.push(next);
  }
  return iterates;
}

/** The constant makes it a new formula in every round. */
const valley = (/** @type {number} */ iters, round = 0) => ({ f: `(1.5 - x + x*y)^2 + (2.25 - x + x*y^2)^2 + ${round}`, x0: [1, 1], runs: ["adam(alpha=1e-5)"], tol: 0, iters });

/** @type {(terms: number, round: number) => string} */
const waves = (terms, round) => Array.from({ length: terms }, (_, i) => `sin(${i + round + 2}*x*y) * exp(-x^2/${i + 1})`).join(" + ");

/** @param {string} text */
function withMathJS(text) {
  const f = parse(text);
  const [fx, fy] = ["x", "y"].map((name) => derivative(f, name, { simplify: false }));
  const second = [derivative(fx, "x", { simplify: false }), derivative(fx, "y", { simplify: false }), derivative(fy, "y", { simplify: false })];
  return [f, fx, fy, ...second].map((node) => node.evaluate({ x: 0.3, y: 0.7 }));
}

const table = (/** @type {number} */ rows) => `t;y\n${Array.from({ length: rows }, (_, i) => `${i / 8};${(3 + i / 4 + Math.sin(i)).toFixed(4)}`.replaceAll(".", ",")).join("\n")}`;

/**
 * Returns the work of the page's thread when a button that saves a file is pressed.
 * @param {string} selector
 */
async function saving(selector) {
  const costs = [];
  for (let round = 0; round < 5; round++) {
    const before = await busyTime();
    /** @type {HTMLElement} */ (document.querySelector(selector)).click();
    await pause(250);
    costs.push((await busyTime()) - before);
  }
  return median(costs);
}

export default async function () {
  HTMLAnchorElement.prototype.click = () => {}; // The files are made, and not saved.
  /** @type {import("../timing.js").Row[]} */
  const rows = [];
  for (const size of [1, 10]) {
    const count = (1000 * size).toLocaleString("en");
    const [solve, byHand, library] = await race([
      (round) => thalweg.solve(valley(1000 * size, round)),
      () => adam(1000 * size),
      (round) => adamWithMathJS(valley(1000 * size, round)),
    ]);
    const { runs } = await thalweg.solve(valley(1000 * size));
    if ([adam(1000 * size), adamWithMathJS(valley(1000 * size))].some((iterates) => Math.abs(runs[0].final[0] - iterates[1000 * size][0]) > 1e-9)) {
      throw new Error("the three do not take the same steps");
    }
    const work = `solve: ${count} steps of adam, from the formula's text`;
    rows.push({ work, ours: solve, peer: "math.js", theirs: library, factor: 2 }, { work, ours: solve, peer: "Hand-written JavaScript", theirs: byHand });

    const [evaluate, math] = await race([(round) => thalweg.evaluate(waves(2 * size, round), [0.3, 0.7]), (round) => withMathJS(waves(2 * size, round))]);
    rows.push({ work: `evaluate: ${2 * size} terms`, ours: evaluate, peer: "math.js", theirs: math, factor: 2 });

    const data = table(1000 * size);
    const [fit] = await race([(round) => thalweg.solve({ data: `${data}\n0;${round}`, model: "a*t + b", runs: ["lm"] })]);
    rows.push({ work: `solve: read and fit a table of ${count} rows`, ours: fit });

    await thalweg.load(valley(1000 * size));
    rows.push({ work: `Saving the plot of ${count} steps as SVG`, ours: await saving('.plot [data-do="svg"]'), budget: 100 });
    for (const selector of ['[data-do="dialog"][data-text="share"]', '#dialog .tabs button:last-child']) {
      /** @type {HTMLElement} */ (document.querySelector(selector)).click();
      await pause(1500);
    }
    rows.push({ work: `Saving ${count} iterates as CSV`, ours: await saving('[data-key="share.csv"]'), budget: 100 });
    /** @type {HTMLDialogElement} */ (document.querySelector("#dialog")).close();
  }
  return rows;
}
