// Gets the compiled program: from another frame of the same tab, from an earlier visit, from the page itself, or from the host.

import { nextTask } from "../runtime.js";
import { storedProgram } from "./copies.js";
import { Unpacker } from "./lzma.js";

/**
 * @typedef {object} Program
 * @property {WebAssembly.Module} module
 * @property {Blob} packed Its file, kept so that neither going offline nor saving the page downloads it again.
 * @property {Response} [unpacked] For the next visit, if this one had to unpack it.
 */

/** The bytes of the file that are unpacked in one task. */
const PIECE = 1 << 16;

const WASM = { headers: { "Content-Type": "application/wasm" } };

/** The host has no such file: it may hold a newer version by now. */
export class MissingError extends Error {}

/**
 * @param {Build} build
 * @param {(part: number) => void} progress
 * @returns {Promise<Program>}
 */
export function getProgram(build, progress) {
  const lender = findLender(window.top ?? window, build.version);
  const own = () => storedProgram(build).catch(async () => compile(await open(build.program), build.size, progress));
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
 * @param {string} address
 * @returns {Promise<ReadableStream<Uint8Array>>}
 */
async function open(address) {
  if (address.startsWith("data:")) {
    return decode(address).stream();
  }
  const response = await fetch(address);
  if (!response.ok || !response.body) {
    throw new (response.status === 404 ? MissingError : Error)(`${response.url} answered ${response.status}`);
  }
  return response.body;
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
 * Unpacks and compiles a file while it arrives.
 * @param {ReadableStream<Uint8Array>} file
 * @param {number} size
 * @param {(part: number) => void} progress
 * @returns {Promise<Program>}
 */
async function compile(file, size, progress) {
  const unpacker = new Unpacker(size);
  /** @type {Uint8Array<ArrayBuffer>[]} */
  const unpacked = [];
  const wasm = new TransformStream({
    async transform(chunk, stream) {
      for (let at = 0; at < chunk.length; at += PIECE) {
        const data = unpacker.add(chunk.subarray(at, at + PIECE));
        unpacked.push(data);
        stream.enqueue(data.slice()); // A reader may take over the memory that it is given.
        progress(unpacker.progress);
        await nextTask();
      }
    },
    flush() {
      if (unpacker.progress < 1) {
        throw new Error("the program's file was cut short");
      }
    },
  });
  const module = await WebAssembly.compileStreaming(new Response(file.pipeThrough(wasm), WASM));
  return { module, packed: new Blob([unpacker.packed]), unpacked: new Response(new Blob(unpacked), WASM) };
}
