// The longest task of the page's thread while it takes work that is just inside a limit, or refuses some that is far past one.

import { longestTask, pause } from "../timing.js";

/** @type {<T>(length: number, item: (i: number) => T) => T[]} */
const list = (length, item) => Array.from({ length }, (_, i) => item(i));

const waves = (/** @type {number} */ terms) => list(terms, (i) => `sin(${i + 1}x)cos(y+${i})/${i + 9}`).join("+");

const chain = { f: list(99, (i) => `(x${i + 2}-x${i + 1}^2)^2`).join("+"), x0: list(100, () => 0.4) };

const crawls = (/** @type {number} */ runs) => ({ f: "x^2 + y^4", tol: 0, iters: 1e6, runs: list(runs, (i) => `fixed(alpha=${i + 1}e-7)`) });

const table = () => `x,y\n${list(200_000, (i) => `${i / 1e5},${(Math.sin(i) + i / 5e4).toFixed(6)}`).join("\n")}`;

const matrix = (/** @type {number} */ n) =>
  `%%MatrixMarket matrix coordinate real symmetric\n${n} ${n} ${2 * n - 1}\n${list(n, (i) => `${i + 1} ${i + 1} 4.123456789${i ? `\n${i + 1} ${i} -1.00000001` : ""}`).join("\n")}`;

/** Each gives a method of the script API and its arguments, which are made off the clock. @type {Record<string, () => [string, ...unknown[]]>} */
const CALLS = {
  "a formula of 18,000 characters": () => ["load", { f: waves(720), runs: ["adam", "armijo"] }],
  "100 variables": () => ["load", { ...chain, runs: ["bfgs", "newton", "adam"] }],
  "12 runs of a million steps": () => ["load", crawls(12)],
  "a table of 200,000 rows": () => ["load", { data: table(), model: "a*x + b", runs: ["lm", "sgd"] }],
  "a file of 250,000 unknowns": () => ["load", { A: matrix(250_000), runs: ["cg"] }],
  "solve, for three million iterates": () => ["solve", crawls(3)],
  "map, of 2048² cells": () => ["map", { ...crawls(1), iters: 50, view: [-1, 1, -1, 1] }, { width: 2048, height: 2048 }],
  "evaluate, on 18,000 characters": () => ["evaluate", waves(720), [0.3, 0.7]],
};

export default async function () {
  /** @type {import("../timing.js").Row[]} */
  const rows = [];
  for (const [name, make] of Object.entries(CALLS)) {
    const [method, ...args] = make();
    await thalweg.load({});
    await pause(300);
    const ours = await longestTask(() => Reflect.get(thalweg, method)(...args).then(() => pause(300)));
    rows.push({ work: `Longest task: ${name}`, ours, budget: 100 });
  }
  const f = "x+".repeat(5e6);
  const start = performance.now();
  if (await thalweg.load({ f }).then(() => true, () => false)) {
    throw new Error("a formula past the limit was accepted");
  }
  return [...rows, { work: "Refusing a formula of 10 MB", ours: performance.now() - start, budget: 100 }];
}
