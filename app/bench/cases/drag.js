// The work of each frame while the start is dragged, with five runs of 1,000 steps following it.

import { busyTime, median, nextFrame, plot } from "../timing.js";

const FRAMES = 30;

/** The start is in the middle of the view, where the pointer can find it. */
const SCENE = {
  f: "(1 - x)^2 + 100(y - x^2)^2",
  x0: [-0.5, 1],
  view: [-2.5, 1.5, -1, 3],
  runs: ["fixed(alpha=0.001)", "momentum(alpha=0.0005)", "adam(alpha=0.01)", "armijo", "wolfe-bisection"],
  tol: 0,
  iters: 1000,
};

export default async function () {
  await thalweg.load(SCENE);
  const box = plot().getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2 + 20, box.y + box.height / 2 - 8]; // The axes' labels take the left and the bottom.
  /** @type {(type: string, dx: number, dy: number) => boolean} */
  const send = (type, dx, dy) =>
    plot().dispatchEvent(new PointerEvent(type, { bubbles: true, pointerId: 1, pointerType: "mouse", buttons: 1, clientX: x + dx, clientY: y + dy }));

  send("pointerdown", 0, 0);
  const costs = [];
  for (let round = 0; round < 9; round++) {
    const before = await busyTime();
    for (let frame = 1; frame <= FRAMES; frame++) {
      const angle = (2 * Math.PI * frame) / FRAMES;
      send("pointermove", 40 * Math.cos(angle), 40 * Math.sin(angle));
      await nextFrame();
    }
    costs.push(((await busyTime()) - before) / FRAMES);
  }
  send("pointerup", 40, 0);

  const scene = await thalweg.getScene();
  const { runs } = await thalweg.solve(scene);
  if (scene.x0[0] === SCENE.x0[0] || runs.some((/** @type {{steps: number}} */ run) => run.steps !== SCENE.iters)) {
    throw new Error("the start did not move, or a run ended early");
  }
  return [{ work: "A frame of dragging five runs of 1,000 steps", ours: median(costs.slice(2)), budget: 8 }];
}
