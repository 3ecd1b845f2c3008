// Starts the Go program, in a page or in a worker, and gives it what Go cannot make for itself.

/** The number of kernels that can be called without reloading one; app/browser has as many. */
const KERNEL_SLOTS = 128;

/** How many numbers are made into lists in one task. */
const PIECE = 50_000;

/**
 * A module whose one function, call(slot, n, table), calls that slot of an imported table.
 * Go imports it, and so reaches any kernel with no JavaScript in between.
 */
const TRAMPOLINE = new Uint8Array([
  ...[0, 97, 115, 109, 1, 0, 0, 0],
  ...[1, 14, 2, 0x60, 2, 0x7f, 0x7f, 1, 0x7f, 0x60, 3, 0x7f, 0x7f, 0x7f, 1, 0x7f], // The two types.
  ...[2, 9, 1, 1, 101, 1, 116, 1, 0x70, 0, 0], // Import the table e.t.
  ...[3, 2, 1, 1],
  ...[7, 8, 1, 4, 99, 97, 108, 108, 0, 0], // Export "call".
  ...[10, 13, 1, 11, 0, 0x20, 1, 0x20, 2, 0x20, 0, 0x11, 0, 0, 0x0b], // call_indirect.
]);

/** @type {(() => void)[]} */
const tasks = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => tasks.shift()?.();

/**
 * Runs a task once waiting events have been handled. Unlike a timer, it is not held back in a hidden page.
 * @param {() => void} task
 */
function soon(task) {
  tasks.push(task);
  channel.port2.postMessage(null);
}

/** @returns {Promise<void>} */
export const nextTask = () => new Promise(soon);

/**
 * Cuts numbers into plain lists of one length.
 * @param {Float64Array} floats
 * @param {number} width
 * @param {number[][]} all Those so far.
 */
function rows(floats, width, all = []) {
  for (let at = 0; at < floats.length; at += width) {
    const row = new Array(width); // A loop is ten times as quick as Array.from.
    for (let i = 0; i < width; i++) {
      row[i] = floats[at + i];
    }
    all.push(row);
  }
  return all;
}

/**
 * Runs the program until it ends, which it does only by failing.
 * @param {WebAssembly.Module} program
 * @param {Record<string, unknown>} extras More members for the object that Go finds as thalwegRuntime.
 * @returns {Promise<void>}
 */
export async function runGo(program, extras) {
  const table = new WebAssembly.Table({ element: "anyfunc", initial: KERNEL_SLOTS });
  const trampoline = new WebAssembly.Instance(new WebAssembly.Module(TRAMPOLINE), { e: { t: table } });
  const go = new Go();
  const instance = await WebAssembly.instantiate(program, { ...go.importObject, thalweg: trampoline.exports });
  const memory = /** @type {WebAssembly.Memory} */ (instance.exports.mem);

  globalThis.thalwegRuntime = {
    ...extras,
    /** @param {BufferSource} bytes */
    compile(bytes) {
      try {
        return new WebAssembly.Instance(new WebAssembly.Module(bytes), { env: { memory } }).exports.run;
      } catch {
        return null; // No SIMD here, or too large a kernel: the interpreter serves.
      }
    },
    /** @type {(slot: number, run: Function) => void} */
    place: (slot, run) => table.set(slot, run),
    /**
     * Turns the typed arrays of solve's runs into plain lists, and lets other tasks run on the way.
     * @param {{final: Float64Array, alphas: Float64Array, iterates?: Float64Array}[]} flat
     */
    async nested(flat) {
      const runs = [];
      let made = 0;
      for (const run of flat) {
        const { length: width } = run.final;
        const piece = width * Math.ceil(PIECE / width);
        /** @type {number[][]} */
        const iterates = [];
        for (let at = 0; run.iterates && at < run.iterates.length; at += piece) {
          if (made > PIECE) {
            made = 0;
            await nextTask();
          }
          const part = run.iterates.subarray(at, at + piece);
          rows(part, width, iterates);
          made += part.length;
        }
        const [[final = []], [alphas = []]] = [run.final, run.alphas].map((floats) => rows(floats, floats.length));
        runs.push({ ...run, final, alphas, ...(run.iterates && { iterates }) });
      }
      return { runs };
    },
    /** @type {(floats: Float64Array, n: number) => {value: number, gradient: number[], hessian: number[][]}} */
    derivatives(floats, n) {
      const [gradient, ...hessian] = rows(floats.subarray(1), n);
      return { value: floats[0], gradient, hessian };
    },
    /**
     * Writes a scene as JSON, with its typed arrays as lists. A matrix or a table of the least length or more goes to long instead.
     * @type {(scene: Record<string, unknown> | undefined, long: Record<string, string>, least: number) => string | undefined}
     */
    stringify(scene, long, least) {
      /** @type {(key: string, v: unknown) => unknown} */
      const listed = (_, v) => (ArrayBuffer.isView(v) ? Array.from(/** @type {Float64Array} */ (v)) : v);
      for (const key of ["f", "model"]) {
        if (typeof scene?.[key] === "string" && scene[key].length > least) {
          scene = { ...scene, [key]: scene[key].slice(0, least) }; // It is still past its limit, and is refused sooner.
        }
      }
      for (const key of ["A", "b", "data"]) {
        const given = listed(key, scene?.[key]);
        const text = Array.isArray(given) && key !== "data" ? JSON.stringify(given.map((row) => listed(key, row))) : given;
        if (typeof text === "string" && text.length >= least) {
          long[key] = text;
          scene = { ...scene, [key]: "…" };
        }
      }
      return JSON.stringify(scene, listed);
    },
    /** @type {(array: Float64Array | Int32Array, at: number, address: number, count: number) => void} */
    copyInto(array, at, address, count) {
      array.set(array instanceof Float64Array ? new Float64Array(memory.buffer, address, count) : new Int32Array(memory.buffer, address, count), at);
    },
    soon,
    /**
     * The view is made here because any allocation in Go may replace the memory's buffer.
     * @type {(context: OffscreenCanvasRenderingContext2D, address: number, w: number, h: number) => void}
     */
    putPixels(context, address, w, h) {
      context.putImageData(new ImageData(new Uint8ClampedArray(memory.buffer, address, 4 * w * h), w, h), 0, 0);
    },
  };
  await go.run(instance);
}
