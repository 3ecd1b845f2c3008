// Runs the program in a worker. The first message brings it, already compiled.

import { runGo } from "../runtime.js";

/**
 * Returns a new worker running the program, or null where workers are forbidden.
 * @param {string} script The address of this script.
 * @param {WebAssembly.Module} program
 */
export function spawn(script, program) {
  try {
    const worker = new Worker(script);
    const { port1, port2 } = new MessageChannel();
    worker.postMessage(program, [port2]);
    ending(port1).then(() => worker.dispatchEvent(new ErrorEvent("error")));
    return worker;
  } catch {
    return null;
  }
}

/** How long a worker may take to show a sign of life, in milliseconds. */
const PATIENCE = 10_000;

/**
 * Resolves when a worker has ended, or has failed to begin. A browser announces neither, but it frees the worker's locks.
 * @param {MessagePort} port On which the worker names the lock that it holds, or null where it can have none.
 * @returns {Promise<void>}
 */
function ending(port) {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE);
    port.onmessage = ({ data: lock }) => {
      clearTimeout(timer);
      port.close();
      if (!lock) {
        return;
      }
      // A lock that is free already is not shared with the worker, as may be so for a file on disk.
      navigator.locks.request(lock, { ifAvailable: true }, (free) => free ?? navigator.locks.request(lock, () => resolve())).catch(() => {});
    };
  });
}

/**
 * Is the worker's side of {@link ending}.
 * @param {MessagePort} port
 */
async function holdLock(port) {
  const held = new Promise((resolve, reject) => {
    const lock = `thalweg ${crypto.randomUUID()}`;
    navigator.locks.request(lock, () => new Promise(() => resolve(lock))).catch(reject);
  });
  port.postMessage(await held.catch(() => null)); // There are no locks on plain http or in a sandbox.
}

/** Is the worker's side of {@link spawn}. If the program dies, the Worker fires "error". */
export function startWorker() {
  /** @type {unknown[]} */
  const early = [];
  /** @param {(data: unknown) => void} handler */
  function listen(handler) {
    queueMicrotask(() => {
      onmessage = ({ data }) => handler(data);
      early.splice(0).forEach((data) => handler(data));
    });
  }
  onmessage = ({ data: program, ports: [port] }) => {
    onmessage = ({ data }) => early.push(data);
    holdLock(port).then(() => runGo(program, { listen })).then(() => reportError(new Error("the program has stopped")), reportError);
  };
}
