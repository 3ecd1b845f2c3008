// Serves the copy that the page has stored of itself (see loader/copies.js) when the host cannot be reached.
//
// The page holds its own script and style, and names its program by content, so no answer can mix
// versions. This worker is therefore the same in every version, and an update shows at the next load.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = worker.registration.scope;

/** How long a poor connection may keep the stored page waiting, in milliseconds. */
const PATIENCE = 3000;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.split(/[?#]/)[0];
  const name = address.slice(folder.length);
  if (request.method !== "GET" || !address.startsWith(folder) || name.includes("/")) {
    return;
  }
  if (name === "" || name === "index.html") {
    event.respondWith(newestPage(request));
  } else {
    event.respondWith(stored(address).then((response) => response ?? fetch(request)));
  }
});

/** @param {Request} request */
async function newestPage(request) {
  const fresh = fetch(request, { cache: "no-cache" });
  const answer = fresh.then((response) => (response.status < 500 ? response : undefined), () => undefined);
  const kept = await stored(folder);
  if (!kept) {
    return fresh;
  }
  /** @type {Promise<undefined>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  return (await Promise.race([answer, timeout])) ?? kept;
}

/**
 * Looks in the caches of this folder only, newest first.
 * @param {string} address
 */
async function stored(address) {
  const names = (await caches.keys()).filter((name) => name.startsWith(`thalweg ${folder} `));
  const found = await Promise.all(names.reverse().map((cacheName) => caches.match(address, { cacheName, ignoreVary: true })));
  return found.find(Boolean);
}
