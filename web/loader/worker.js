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
    worker.postMessage(program);
    return worker;
  } catch {
    return null;
  }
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
  onmessage = ({ data: program }) => {
    onmessage = ({ data }) => early.push(data);
    runGo(program, { listen }).then(() => reportError(new Error("the program has stopped")), reportError);
  };
}
