// The main job, done by a script inside the page, for a browser that the tests cannot drive.

import { control, fill, nextFrame, textOf } from "./helpers.js";

/** @type {string[]} */
const faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));

/** @type {(what: string, condition: () => unknown) => Promise<void>} */
async function until(what, condition) {
  for (const deadline = Date.now() + 30_000; !(await condition()); await nextFrame()) {
    if (Date.now() > deadline) {
      throw new Error(`never true: ${what}`);
    }
  }
}

async function mainJob() {
  await thalweg.ready;
  await until("23 and 93 steps are announced", () => /23 steps.*93 steps/.test(textOf("[role=status]")));
  const plot = /** @type {HTMLCanvasElement} */ (control("#plot"));
  const first = plot.toDataURL();

  const field = /** @type {HTMLInputElement} */ (control("Function"));
  fill(field, "sinn(x)");
  await until("the mistake is named", () => textOf("[role=alert]").includes("sinn"));
  fill(field, "(1 - x)^2 + 100(y - x^2)^2");
  await until("the formula is in the link", () => location.hash.includes("100"));
  await until("the plot is redrawn", () => plot.toDataURL() !== first);
  const pixels = plot.getContext("2d")?.getImageData(0, 0, plot.width, plot.height).data.buffer;
  await until("the plot has many colours", () => pixels && new Set(new Uint32Array(pixels)).size > 100);

  await thalweg.load({ f: "x^2 + y^2", x0: [0, 0], view: [-2, 2, -2, 2] });
  const box = plot.getBoundingClientRect();
  for (const [type, dx] of /** @type {const} */ ([["pointerdown", 20], ["pointermove", 80], ["pointerup", 80]])) {
    plot.dispatchEvent(new PointerEvent(type, { bubbles: true, buttons: 1, clientX: box.x + box.width / 2 + dx, clientY: box.y + box.height / 2 - 8 }));
    await nextFrame();
  }
  await until("the start follows a drag", async () => (await thalweg.getScene()).x0[0] > 0.1);

  const { final } = await thalweg.map({ f: "(x - 1)^2 + cos(y)", runs: ["fixed(alpha=0.3)"], view: [-1, 1, 2, 4] }, { width: 64, height: 64 });
  await until("a map ends at (1, π)", () => Math.hypot(final[0] - 1, final[1] - Math.PI) < 1e-5);
  await thalweg.load({ A: "poisson2d(150)", runs: ["cg"] });
  await until("a worker solves a large system", () => /cg: converged/i.test(textOf("[role=status]")));
  if (location.pathname.endsWith("/")) {
    await until("the offline copy is stored", () => navigator.serviceWorker.controller);
  }
}

await mainJob().catch((error) => faults.push(`${error}\n${textOf("[role=status], [role=alert]")}`));
await fetch("report", { method: "POST", body: faults.join("\n") });
