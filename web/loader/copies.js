// The two copies that the page makes of itself: one for offline use, and one as a single file.

import { element } from "./shell.js";

/**
 * Returns the page as it was served. It must be called before anything changes the document.
 * @returns {HTMLElement}
 */
export function snapshot() {
  const page = /** @type {HTMLElement} */ (document.documentElement.cloneNode(true));
  page.removeAttribute("data-linked");
  return page;
}

const cachePrefix = () => `thalweg ${new URL(".", location.href)} `;

/** The name of the program in a cache, ready to compile. */
const UNPACKED = "unpacked.wasm";

/** @param {HTMLElement} page */
const serialize = (page) => `<!doctype html>\n${page.outerHTML}`;

/**
 * Stores this version whole for sw.js to serve, and only then drops the earlier ones of the same folder.
 * @param {HTMLElement} page
 * @param {Build} build
 * @param {import("./program.js").Program} program
 */
export async function keepOffline(page, build, { packed, unpacked }) {
  const prefix = cachePrefix();
  const name = prefix + build.version;
  await navigator.locks.request(prefix, async () => {
    const cache = await caches.open(name);
    if (!(await cache.match("./"))) {
      await cache.put(build.program, new Response(packed));
      await cache.addAll(build.assets);
      await cache.put("./", new Response(serialize(page), { headers: { "Content-Type": "text/html; charset=utf-8" } }));
    }
    const earlier = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== name);
    await Promise.all(earlier.map((key) => caches.delete(key)));
  });
  await navigator.serviceWorker.register("sw.js");
  if (unpacked) {
    await (await caches.open(name)).put(UNPACKED, unpacked);
  }
}

/**
 * Returns the program of an earlier visit, which needs no unpacking. It rejects if there is none.
 * @param {Build} build
 * @returns {Promise<import("./program.js").Program>}
 */
export async function storedProgram(build) {
  const cacheName = cachePrefix() + build.version;
  const wasm = await caches.match(UNPACKED, { cacheName });
  const packed = wasm && (await caches.match(build.program, { cacheName }));
  if (!wasm || !packed) {
    throw new Error("the program is not stored");
  }
  return { module: await WebAssembly.compileStreaming(wasm), packed: await packed.blob() };
}

/**
 * Returns the whole product as one HTML file, as cmd/build writes it.
 * @param {HTMLElement} page
 * @param {Build} build
 * @param {Blob} packed
 * @param {string} scene The JSON of the scene to open on, or nothing.
 */
export async function singleFile(page, build, packed, scene = "") {
  const copy = /** @type {HTMLElement} */ (page.cloneNode(true));
  copy.querySelectorAll("[data-hosted]").forEach((link) => link.remove());
  const program = await dataURL(packed);
  const inside = { ...build, program, assets: [] };
  element("#thalweg-build", copy).textContent = JSON.stringify(inside);
  element("#thalweg-scene", copy).textContent = "";
  if (scene) {
    copy.querySelector("#shell-picture")?.remove();
  }
  let html = serialize(copy);
  for (const name of build.assets) {
    const response = await fetch(name);
    if (!response.ok) {
      throw new Error(`${response.url} answered ${response.status}`);
    }
    html = html.replaceAll(`./${name}`, await dataURL(await response.blob()));
  }
  // The scene goes in last, so that nothing in its text is taken for the name of a file.
  return html.replace(/<script id="thalweg-scene"[^>]*>/, (tag) => tag + scene.replaceAll("<", "\\u003c"));
}

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
function dataURL(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/**
 * Downloads a page.
 * @param {string} html
 */
export function saveFile(html) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  link.download = "thalweg.html";
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
