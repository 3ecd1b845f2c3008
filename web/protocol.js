// What the page and the element that embeds it agree on.
//
// The frame posts HELLO to its parent, which answers HELLO with a port. Each checks the source
// of that one message; all the rest goes through the port, which no other window can reach.

export const HELLO = "thalweg:hello";

/** The methods of the script API. */
export const METHODS = ["load", "getScene", "evaluate", "solve", "map", "lessons"];

/** @typedef {{theme: string} | {id: number, method: string, args: unknown[]}} ToFrame */
/** @typedef {{event: string, detail: unknown} | {id: number, value?: unknown, error?: string}} FromFrame */

/**
 * Returns a promise and the means to settle it. Its rejection is reported only to those who wait for it.
 * @template T
 */
export function deferred() {
  /** @type {(value: T) => void} */
  let resolve = () => {};
  /** @type {(cause: unknown) => void} */
  let reject = () => {};
  /** @type {Promise<T>} */
  const promise = new Promise((...settle) => ([resolve, reject] = settle));
  promise.catch(() => {});
  return { promise, resolve, reject };
}
