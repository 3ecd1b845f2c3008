// Gets the compiled program: from another frame of the same tab, from the page itself, or from the host.

/**
 * @typedef {object} Program
 * @property {WebAssembly.Module} module
 * @property {Blob} packed Its file, kept so that neither going offline nor saving the page downloads it again.
 */

/** The host has no such file: it may hold a newer version by now. */
export class MissingError extends Error {}

/**
 * @param {Build} build
 * @param {(part: number) => void} progress
 * @returns {Promise<Program>}
 */
export function getProgram(build, progress) {
  const lender = findLender(window.top ?? window, build.version);
  const own = () => download(build, progress).then(compile);
  const program = lender ? borrow(lender).catch(own) : own();
  window.thalwegProgram = { version: build.version, program };
  program.catch(() => delete window.thalwegProgram);
  return program;
}

/**
 * Finds a frame of our origin that has the program or is getting it. Unlike a cache, this needs no storage and no headers.
 * @param {Window} frame
 * @param {string} version
 * @returns {Window | undefined}
 */
function findLender(frame, version) {
  try {
    if (frame.thalwegProgram?.version === version) {
      return frame;
    }
  } catch {
    // It is of another origin, but its children may be of ours.
  }
  return Array.from({ length: frame.length }, (_, i) => findLender(frame[i], version)).find(Boolean);
}

/**
 * @param {Window} lender
 * @returns {Promise<Program>}
 */
function borrow(lender) {
  return new Promise((resolve, reject) => {
    lender.addEventListener("pagehide", reject); // A frame that is removed settles no promise.
    // A blob of our own outlives the lender.
    lender.thalwegProgram?.program.then(({ module, packed }) => resolve({ module, packed: new Blob([packed]) }), reject);
  });
}

/**
 * @param {Build} build
 * @param {(part: number) => void} progress
 */
async function download(build, progress) {
  if (build.program.startsWith("data:")) {
    return decode(build.program);
  }
  const response = await fetch(build.program);
  if (!response.ok || !response.body) {
    throw new (response.status === 404 ? MissingError : Error)(`${response.url} answered ${response.status}`);
  }
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress((received += chunk.length) / build.size);
      stream.enqueue(chunk);
    },
  });
  return new Blob([await new Response(response.body.pipeThrough(counter)).arrayBuffer()]);
}

/**
 * Reads a data URL without fetching it, which the policy of a learning platform may forbid.
 * @param {string} url
 */
function decode(url) {
  const text = atob(url.slice(url.indexOf(",") + 1));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) {
    bytes[i] = text.charCodeAt(i);
  }
  return new Blob([bytes]);
}

/**
 * @param {Blob} file
 * @returns {Promise<Program>}
 */
async function compile(file) {
  // Some hosts declare a .gz file to be an encoding, and the browser has then inflated it already.
  const inflated = (await file.slice(0, 4).text()) === "\0asm";
  const wasm = inflated ? file.stream() : file.stream().pipeThrough(new DecompressionStream("gzip"));
  const module = await WebAssembly.compileStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }));
  return { module, packed: file };
}
