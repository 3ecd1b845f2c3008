// The frame's side of <thalweg-playground>.

import { HELLO, METHODS } from "../protocol.js";

/**
 * Offers the script API to the parent window, and returns a function that tells it of an event.
 * @param {Call} call
 * @returns {(event: string, json: string) => void}
 */
export function openBridge(call) {
  /** @type {MessagePort | undefined} */
  let port;
  /** The last of each event from before the parent answered. @type {Map<string, string>} */
  const early = new Map();

  /** @type {(event: string, json: string) => void} */
  const emit = (event, json) => {
    if (port) {
      port.postMessage({ event, detail: JSON.parse(json) });
    } else if (event === "result") {
      // The page around a plain iframe has no port. It learns nothing here that it could not by asking for one.
      parent.postMessage({ type: "thalweg:result", detail: JSON.parse(json) }, "*");
    } else {
      early.set(event, json);
    }
  };

  /** @param {MessageEvent<import("../protocol.js").ToFrame>} message */
  async function serve({ data }) {
    if ("theme" in data) {
      document.documentElement.dataset.theme = data.theme;
    } else if (METHODS.includes(data.method)) {
      try {
        port?.postMessage({ id: data.id, value: await call(data.method, data.args) });
      } catch (error) {
        port?.postMessage({ id: data.id, error: /** @type {Error} */ (error).message });
      }
    }
  }

  addEventListener("message", (message) => {
    if (message.source === parent && message.data === HELLO && message.ports.length === 1) {
      port = message.ports[0];
      port.onmessage = serve;
      early.forEach((json, event) => emit(event, json));
    }
  });
  parent.postMessage(HELLO, "*");
  return emit;
}
