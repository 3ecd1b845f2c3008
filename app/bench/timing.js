// What the cases share. A case's default export is an async function that returns its rows.

/**
 * @typedef {object} Row
 * @property {string} work
 * @property {number} ours Milliseconds.
 * @property {string} [peer]
 * @property {number} [theirs] The peer's milliseconds for the same work.
 * @property {number} [factor] How many times as fast as the peer we must be.
 * @property {number} [budget] Or how many milliseconds we may take.
 */

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export const pause = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits until a frame has been drawn. */
export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/**
 * Returns the median time of each contender. They take turns, so that a busy moment harms all alike, and the first rounds only warm them up.
 * @param {((round: number) => unknown)[]} contenders Each may return a promise.
 */
export async function race(contenders, { rounds = 11, warmUp = 3 } = {}) {
  const times = contenders.map(() => /** @type {number[]} */ ([]));
  for (let round = 0; round < warmUp + rounds; round++) {
    for (const [i, contender] of contenders.entries()) {
      await pause(30); // Whatever the last one left to do is not this one's time.
      const start = performance.now();
      await contender(round);
      times[i].push(performance.now() - start);
    }
  }
  return times.map((all) => median(all.slice(warmUp)));
}

/**
 * Returns for how many milliseconds the page's thread has worked, on scripts, style, layout and painting.
 * @returns {Promise<number>}
 */
export const busyTime = () => Reflect.get(window, "busyTime")(null);

/**
 * Returns the longest time for which some work kept the page's thread from a timer.
 * @param {() => Promise<unknown>} work
 */
export async function longestTask(work) {
  let [longest, last] = [0, performance.now()];
  const tick = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick, 1);
  await work();
  tick();
  clearInterval(timer);
  return longest;
}

/** The main canvas. */
export const plot = () => /** @type {HTMLCanvasElement} */ (document.getElementById("plot"));
