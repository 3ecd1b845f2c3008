// A rule from every start of a grid, through thalweg.map and in JavaScript written for that one function and rule.

import { longestTask, race } from "../timing.js";

const SIDE = 256;
const ITERS = 200;
const TOL = 1e-6;

/** Each has its value and its gradient spelled out, as statements that set f, or gx and gy, from x and y. */
const FUNCTIONS = [
  {
    name: "Himmelblau",
    f: "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
    view: [-5, 5, -5, 5],
    alpha: 0.005,
    value: "const a = x * x + y - 11, b = x + y * y - 7; f = a * a + b * b;",
    gradient: "const a = x * x + y - 11, b = x + y * y - 7; gx = 4 * x * a + 2 * b; gy = 2 * a + 4 * y * b;",
  },
  {
    name: "two cosines",
    f: "x^2 + y^2 - 3*cos(3*x) - 3*cos(3*y)",
    view: [-3, 3, -3, 3],
    alpha: 0.005,
    value: "f = x * x + y * y - 3 * Math.cos(3 * x) - 3 * Math.cos(3 * y);",
    gradient: "gx = 2 * x + 9 * Math.sin(3 * x); gy = 2 * y + 9 * Math.sin(3 * y);",
  },
];

/** @typedef {(typeof FUNCTIONS)[number]} Landscape */

/** @type {{factor: number, name: string, rule: (l: Landscape) => string, start: (l: Landscape) => string, update: (l: Landscape) => string}[]} */
const RULES = [
  {
    name: "fixed",
    factor: 4,
    rule: (l) => `fixed(alpha=${l.alpha})`,
    start: () => "",
    update: (l) => `x -= ${l.alpha} * gx; y -= ${l.alpha} * gy;`,
  },
  {
    name: "a short fixed step", // Nearly every start takes all its steps.
    factor: 4,
    rule: (l) => `fixed(alpha=${l.alpha / 5})`,
    start: () => "",
    update: (l) => `x -= ${l.alpha / 5} * gx; y -= ${l.alpha / 5} * gy;`,
  },
  {
    name: "momentum",
    factor: 4,
    rule: (l) => `momentum(alpha=${l.alpha / 2}, beta=0.9)`,
    start: () => "let vx = 0, vy = 0;",
    update: (l) => `vx = 0.9 * vx + gx; vy = 0.9 * vy + gy; x -= ${l.alpha / 2} * vx; y -= ${l.alpha / 2} * vy;`,
  },
  {
    name: "adam",
    factor: 4,
    rule: () => "adam(alpha=0.05)",
    start: () => "let mx = 0, my = 0, vx = 0, vy = 0, b1 = 1, b2 = 1;",
    update: () => `b1 *= 0.9; b2 *= 0.999;
      mx = 0.9 * mx + 0.1 * gx; my = 0.9 * my + 0.1 * gy;
      vx = 0.999 * vx + 0.001 * gx * gx; vy = 0.999 * vy + 0.001 * gy * gy;
      x -= (0.05 * (mx / (1 - b1))) / (Math.sqrt(vx / (1 - b2)) + 1e-8);
      y -= (0.05 * (my / (1 - b1))) / (Math.sqrt(vy / (1 - b2)) + 1e-8);`,
  },
  {
    name: "armijo",
    factor: 0.5,
    rule: () => "armijo",
    start: (l) => `let f; { ${l.value} }`,
    update: (l) => `const f0 = f, x0 = x, y0 = y;
      for (let alpha = 1; ; alpha /= 2) {
        x = x0 - alpha * gx; y = y0 - alpha * gy;
        { ${l.value} }
        if (f <= f0 - 1e-4 * alpha * square) break;
      }
      if (x === x0 && y === y0) break;`,
  },
];

/**
 * Writes out the whole loop, so that nothing in it is a call.
 * @param {Landscape} l
 * @param {(typeof RULES)[number]} rule
 */
const byHand = (l, rule) =>
  /** @type {() => {final: Float64Array, steps: Int32Array}} */ (
    new Function(`
      const final = new Float64Array(${2 * SIDE * SIDE}), steps = new Int32Array(${SIDE * SIDE});
      for (let j = 0, cell = 0; j < ${SIDE}; j++) for (let i = 0; i < ${SIDE}; i++, cell++) {
        let x = ${l.view[0]} + ((i + 0.5) * ${l.view[1] - l.view[0]}) / ${SIDE};
        let y = ${l.view[2]} + ((j + 0.5) * ${l.view[3] - l.view[2]}) / ${SIDE};
        let k = 0, gx, gy;
        ${rule.start(l)}
        for (; k < ${ITERS}; k++) {
          { ${l.gradient} }
          const square = gx * gx + gy * gy;
          if (square < ${TOL * TOL}) break;
          ${rule.update(l)}
        }
        final[2 * cell] = x; final[2 * cell + 1] = y; steps[cell] = k;
      }
      return { final, steps };`)
  );

/**
 * Fails unless two maps did the same work. Rounding sends a few starts on the edges of basins different ways.
 * @param {string} work
 * @param {{final: Float64Array, steps: ArrayLike<number>}[]} maps
 */
function checkAlike(work, [ours, theirs]) {
  const total = (/** @type {ArrayLike<number>} */ steps) => Array.from(steps).reduce((a, b) => a + b);
  const apart = ours.final.filter((v, i) => !(Math.abs(v - theirs.final[i]) < 1e-5)).length;
  if (apart > ours.final.length / 100 || Math.abs(total(ours.steps) / total(theirs.steps) - 1) > 0.02) {
    throw new Error(`${work}: ${apart} coordinates differ, after ${total(ours.steps)} and ${total(theirs.steps)} steps`);
  }
}

export default async function () {
  /** @type {import("../timing.js").Row[]} */
  const rows = [];
  for (const l of FUNCTIONS) {
    for (const rule of RULES) {
      const scene = { f: l.f, view: l.view, runs: [rule.rule(l)], tol: TOL, iters: ITERS };
      const contenders = [() => thalweg.map(scene, { width: SIDE, height: SIDE }), byHand(l, rule)];
      const work = `256² starts, 200 steps: ${rule.name} on ${l.name}`;
      checkAlike(work, [await contenders[0](), await contenders[1]()]);
      const [ours, theirs] = await race(contenders);
      rows.push({ work, ours, peer: "JavaScript by hand", theirs, factor: rule.factor });
    }
  }
  const [l] = FUNCTIONS;
  for (const rule of ["momentum(alpha=0.002)", "armijo"]) {
    const scene = { f: l.f, view: l.view, runs: [rule], tol: TOL, iters: ITERS };
    const ours = await longestTask(() => thalweg.map(scene, { width: 1024, height: 1024 }));
    rows.push({ work: `Longest task during a 1024² map: ${rule.split("(")[0]}`, ours, budget: 50 });
  }
  return rows;
}
