// Defines window.thalweg, then gets the program and runs it.

import { METHODS, deferred } from "../protocol.js";
import { runGo } from "../runtime.js";
import { openBridge } from "./bridge.js";
import { keepOffline, saveFile, singleFile, snapshot } from "./copies.js";
import { guardFragment, guardStorage, withFragment } from "./guards.js";
import { MissingError, getProgram } from "./program.js";
import { dropPicture, element, showLoading, showTrouble } from "./shell.js";
import { spawn } from "./worker.js";

export function startPage() {
  const page = snapshot();
  /** @type {Build} */
  const build = JSON.parse(element("#thalweg-build").textContent);
  const hosted = !build.program.startsWith("data:");
  const script = URL.createObjectURL(new Blob([document.currentScript?.textContent ?? ""], { type: "text/javascript" }));
  const api = defineAPI();
  const embedded = parent !== window;
  const emit = embedded ? openBridge(api.call) : () => {};

  /** @param {unknown} cause */
  function fail(cause) {
    const message = `Thalweg cannot run: ${cause instanceof Error ? cause.message : cause}`;
    api.fail(new Error(message, { cause }));
    emit("failure", JSON.stringify(message));
  }

  /** @param {import("./program.js").Program} program */
  async function run(program) {
    const { module, packed } = program;
    if (hosted) {
      keepOffline(page, build, program).catch(() => {}); // Plain http, a sandbox or blocked storage: online only.
    }
    const ended = runGo(module, {
      version: build.version,
      licences: build.licences,
      embedded,
      scene: element("#thalweg-scene").textContent || null,
      emit,
      /** @param {(method: string, args: unknown[], resolve: Function, reject: Function) => void} serve */
      ready(serve) {
        api.open((method, args) => new Promise((resolve, reject) => serve(method, args, resolve, reject)));
        emit("ready", "null");
      },
      spawn: () => spawn(script, module),
      pageText: () => singleFile(page, build, packed),
      /** @param {string} scene */
      savePage: (scene) => singleFile(page, build, packed, scene).then(saveFile),
    });
    fail(await ended.then(() => "the program has stopped", (error) => error));
    showTrouble("stopped", { label: "restart", act: restart });
  }

  function load() {
    getProgram(build, showLoading()).then(run, (error) => {
      fail(error);
      showTrouble("failed", { label: "retry", act: error instanceof MissingError ? restart : retry });
    });
  }

  function retry() {
    api.reset();
    load();
  }

  guardStorage();
  guardFragment();
  if (location.hash.length > 1) {
    dropPicture();
  }
  addEventListener("hashchange", dropPicture);
  if (typeof WebAssembly === "undefined" || typeof OffscreenCanvas === "undefined") {
    fail("this browser lacks WebAssembly or OffscreenCanvas");
    showTrouble("old");
  } else if (hosted && location.protocol === "file:") {
    fail("index.html needs a web server; from disk, open thalweg.html");
    showTrouble("disk");
  } else {
    load();
  }
}

/** Loads the page again, on the scene that the program last had. */
function restart() {
  const fragment = globalThis.thalwegRuntime?.onRestartScene;
  if (typeof fragment === "string") {
    history.replaceState(null, "", withFragment(fragment));
  }
  location.reload();
}

/** Defines window.thalweg, whose methods wait for the program and reject if it fails. */
function defineAPI() {
  /** @type {ReturnType<typeof deferred<Call>>} */
  let started;
  /** The calls under way, by their means of rejection. @type {Set<(cause: Error) => void>} */
  const waiting = new Set();

  /** @type {Call} */
  const call = (method, args) =>
    new Promise((resolve, reject) => {
      waiting.add(reject);
      started.promise.then((serve) => serve(method, args)).then(resolve, reject).finally(() => waiting.delete(reject));
    });

  function reset() {
    started = deferred();
    thalweg.ready = started.promise.then(() => {});
    thalweg.ready.catch(() => {});
  }

  const methods = METHODS.map((method) => [method, (/** @type {unknown[]} */ ...args) => call(method, args)]);
  window.thalweg = Object.fromEntries(methods);
  reset();
  return {
    call,
    reset,
    open: (/** @type {Call} */ serve) => started.resolve(serve),
    /** @param {Error} error */
    fail(error) {
      started.reject(error);
      waiting.forEach((reject) => reject(error));
      reset();
      started.reject(error);
    },
  };
}
