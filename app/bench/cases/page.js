// The work on the page's thread for each kind of interaction, on a usual scene and on one ten times its size.

import { busyTime, median, nextFrame, pause, plot } from "../timing.js";

/** A tilted bowl with some dents in it, and three runs that take all their steps. */
const scene = (/** @type {number} */ size) => ({
  f: `a(x^2 + 3y^2)/9 + xy/7${Array.from({ length: size }, (_, i) => ` - exp(-(x - ${(i * 7) % 5}/2)^2 - (y + ${(i * 3) % 7}/3)^2)/${size}`).join("")}`,
  x0: [0.5, 2],
  view: [-3.5, 4.5, -2, 6],
  runs: ["fixed(alpha=0.002)", "momentum(alpha=0.0003)", "adam(alpha=0.002)"],
  tol: 0,
  iters: 1000 * size,
});

/** @param {string} selector */
const find = (selector) => /** @type {HTMLInputElement} */ (document.querySelector(selector));

/** @type {(selector: string, value: unknown) => void} */
const fill = (selector, value) => {
  find(selector).value = String(value);
  find(selector).dispatchEvent(new Event("input", { bubbles: true }));
};

/** @type {(type: string, dx: number, dy: number, more?: WheelEventInit) => void} */
const point = (type, dx, dy, more) => {
  const box = plot().getBoundingClientRect();
  const init = { bubbles: true, pointerId: 1, clientX: box.x + box.width / 2 + 20 + dx, clientY: box.y + box.height / 2 - 8 + dy, ...more };
  plot().dispatchEvent(type === "wheel" ? new WheelEvent(type, init) : new PointerEvent(type, init));
};

/** Opens a drawer, or closes the open one. */
async function drawer(name = "") {
  find('[data-do="drawer"][aria-expanded="true"]')?.click();
  find(`[data-do="drawer"][data-text="${name}"]`)?.click();
  await pause(300);
}

/**
 * @typedef {object} Interaction
 * @property {string} name
 * @property {(i: number, formula: string) => unknown} act One event.
 * @property {number} [gap] Milliseconds to the next, if that does not come in the next frame.
 * @property {string} [open] A drawer.
 * @property {object} [more] Keys of the scene.
 * @property {[number, number]} [grip] Where the pointer is pressed, from the start.
 */

/** @type {(offset: number) => Interaction["act"]} */
const circle = (offset) => (i) => point("pointermove", offset + 60 * Math.cos(i / 5), offset + 60 * Math.sin(i / 5));

/** @type {Interaction["act"]} */
const retype = (i, f) => fill('[data-key="f"]', `${f} + x/${50 + i}`);

/** @type {Interaction[]} */
const INTERACTIONS = [
  { name: "Typing, a key", gap: 120, act: retype },
  { name: "One key by itself", gap: 400, act: retype },
  { name: "A slider", act: (i) => fill('[type="range"][data-key="params.a"]', 115 + (i % 40)) },
  { name: "Dragging the start", grip: [0, 0], act: circle(0) },
  { name: "The same, with charts", open: "charts", grip: [0, 0], act: circle(0) },
  { name: "The same, over a map", more: { map: "steps", iters: 100 }, grip: [0, 0], act: circle(0) },
  { name: "Panning", grip: [-200, -200], act: circle(-200) },
  { name: "Zooming", act: (i) => point("wheel", 0, 0, { deltaY: i % 20 < 10 ? -40 : 40, cancelable: true }) },
  { name: "Scrubbing, with charts", open: "charts", act: (i) => fill("#scrub", 1 + ((i * 7) % 900)) },
  { name: "Scrolling the table", open: "table", act: (i) => (find("[data-rows]").scrollTop = 200 * i) },
  { name: "Choosing a rule", gap: 400, act: (i) => fill('[data-key="runs[0].rule"]', i % 2 ? "armijo" : "nesterov") },
  { name: "Choosing an example", gap: 400, act: (i) => fill('[data-key="example"]', i % 2 ? "rosenbrock" : "himmelblau") },
  { name: "Opening the charts", gap: 400, act: (i) => find(`[data-do="drawer"][data-text="${i % 2 ? "charts" : "summary"}"]`).click() },
];

/** @type {(interaction: Interaction, size: number) => Promise<number>} */
async function cost({ act, gap, open, grip, more }, size) {
  const events = gap ? 4 : 20;
  await drawer(open);
  await thalweg.load({ ...scene(size), ...more });
  await pause(more ? 4000 : 200); // A map takes a while to sharpen.
  if (grip) {
    point("pointerdown", ...grip);
  }
  const costs = [];
  for (let round = 0, i = 0; round < 4; round++) {
    const before = await busyTime();
    for (let n = 0; n < events; n++) {
      act(++i, scene(size).f);
      await (gap ? pause(gap) : nextFrame());
    }
    costs.push(((await busyTime()) - before) / events);
  }
  point("pointerup", 0, 0);
  return median(costs.slice(1));
}

/**
 * Returns the time from a key to the first painting of the plot, on whichever thread that was drawn.
 * @param {number} size
 */
async function delay(size) {
  await drawer();
  const context = /** @type {CanvasRenderingContext2D} */ (plot().getContext("2d"));
  const times = [];
  for (let i = 0; i < 9; i++) {
    const start = performance.now();
    fill('[data-key="f"]', `${scene(size).f} + y/${50 + i}`);
    await new Promise((resolve) => {
      context.drawImage = (/** @type {unknown[]} */ ...args) => {
        Reflect.deleteProperty(context, "drawImage");
        resolve(Reflect.apply(context.drawImage, context, args));
      };
    });
    times.push(performance.now() - start);
    await pause(400);
  }
  return median(times);
}

export default async function () {
  let longest = 0;
  new PerformanceObserver((list) => (longest = Math.max(longest, ...list.getEntries().map((e) => e.duration)))).observe({ entryTypes: ["longtask"] });
  /** @type {import("../timing.js").Row[]} */
  const rows = [];
  for (const [label, size, slowdown] of /** @type {const} */ ([["", 1, 1], [", 10× the scene", 10, 1], [", processor slowed 4×", 1, 4]])) {
    await Reflect.get(window, "throttle")(slowdown);
    longest = 0;
    for (const interaction of INTERACTIONS) {
      rows.push({ work: interaction.name + label, ours: await cost(interaction, size), budget: 16 * slowdown });
    }
    rows.push({ work: `From a key to its picture${label}`, ours: await delay(size) });
    rows.push({ work: `Longest task over 50 ms in these${label}`, ours: longest, budget: 100 });
  }
  await Reflect.get(window, "throttle")(1);
  return rows;
}
