// One step of conjugate gradients on 40,000 unknowns, with the matrix read from a Matrix Market file.

import { race } from "../timing.js";

const SIDE = 200;
const N = SIDE * SIDE;
/** A step's time is the difference between a long run and a short one, which leaves out reading the file. */
const [FEW, MANY] = [100, 900];

/** @typedef {{start: Int32Array, index: Int32Array, values: Float64Array}} Matrix */

/**
 * Returns the rows of a diffusion problem on a square, with a different conductance on every edge.
 * An irregular one has diagonal edges at random too, so that no two rows are alike, as in a mesh.
 * @param {boolean} irregular
 */
function diffusion(irregular) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const rows = Array.from({ length: N }, (_, i) => new Map([[i, i < SIDE ? 1 : 0]]));
  /** @type {(i: number, j: number) => void} */
  const join = (i, j) => {
    const conductance = Math.round(1 + 999 * random()) / 1000;
    for (const [from, to] of [[i, j], [j, i]]) {
      rows[from].set(to, -conductance).set(from, (rows[from].get(from) ?? 0) + conductance);
    }
  };
  for (let i = 0; i < N; i++) {
    const [right, below] = [i % SIDE < SIDE - 1, i + SIDE < N];
    if (right) {
      join(i, i + 1);
    }
    if (below) {
      join(i, i + SIDE);
    }
    if (irregular && right && below && random() < 0.5) {
      join(i, i + SIDE + 1);
    }
  }
  return rows.map((row) => [...row].sort((a, b) => a[0] - b[0]));
}

/** @param {number[][][]} rows */
function marketFile(rows) {
  const lines = rows.flatMap((row, i) => row.filter(([j]) => j <= i).map(([j, v]) => `${i + 1} ${j + 1} ${v}`));
  return `%%MatrixMarket matrix coordinate real symmetric\n${N} ${N} ${lines.length}\n${lines.join("\n")}\n`;
}

/** @type {(rows: number[][][]) => Matrix} */
function compressed(rows) {
  const start = new Int32Array(N + 1);
  rows.forEach((row, i) => (start[i + 1] = start[i] + row.length));
  return { start, index: Int32Array.from(rows.flat(), ([j]) => j), values: Float64Array.from(rows.flat(), ([, v]) => v) };
}

/**
 * Conjugate gradients from 0 with b all ones, its loops fused by hand.
 * @param {Matrix} matrix
 * @param {number} steps
 */
function byHand({ start, index, values }, steps) {
  const [x, r, p, q] = [0, 1, 1, 0].map((v) => new Float64Array(N).fill(v));
  for (let k = 0, rr = N; k < steps; k++) {
    let [pq, next] = [0, 0];
    for (let i = 0, at = 0; i < N; i++) {
      let sum = 0;
      for (const end = start[i + 1]; at < end; at++) {
        sum += values[at] * p[index[at]];
      }
      q[i] = sum;
      pq += sum * p[i];
    }
    const alpha = rr / pq;
    for (let i = 0; i < N; i++) {
      x[i] += alpha * p[i];
      const v = (r[i] -= alpha * q[i]);
      next += v * v;
    }
    const beta = next / rr;
    for (let i = 0; i < N; i++) {
      p[i] = r[i] + beta * p[i];
    }
    rr = next;
  }
  return x;
}

export default async function () {
  /** @type {import("../timing.js").Row[]} */
  const results = [];
  for (const irregular of [false, true]) {
    const rows = diffusion(irregular);
    const [A, matrix] = [marketFile(rows), compressed(rows)];
    /** @param {number} iters */
    const solve = async (iters) => (await thalweg.solve({ A, b: "ones", runs: ["cg"], tol: 0, iters })).runs[0];

    const [run, expected] = [await solve(MANY), byHand(matrix, MANY)];
    if (run.steps !== MANY || expected.some((v, i) => Math.abs(run.final[i] - v) > 1e-4 * Math.abs(v))) {
      throw new Error("the two solvers did not do the same work");
    }
    const [few, many, theirs] = await race([() => solve(FEW), () => solve(MANY), () => byHand(matrix, MANY - FEW)], { rounds: 5, warmUp: 1 });
    results.push({
      work: `100 CG steps on 40,000 unknowns: ${irregular ? "an irregular mesh" : "a grid"}`,
      ours: (100 * (many - few)) / (MANY - FEW),
      peer: "typed arrays by hand",
      theirs: (100 * theirs) / (MANY - FEW),
      factor: 1,
    });
  }
  return results;
}
