// Defines <thalweg-playground>: see docs/embedding.md.

import { HELLO, METHODS, deferred } from "./protocol.js";

const PAGE = new URL("index.html", /** @type {HTMLScriptElement} */ (document.currentScript).src);

/** The height that is kept free until the page says what it needs, in CSS pixels. */
const FIRST_HEIGHT = 480;

/** How many milliseconds a loaded frame has to greet the element. */
const GREETING_TIME = 3000;

const SHADOW = `<style>
slot { max-height: inherit; }
slot:not([name], [hidden]) { display: block; min-height: ${FIRST_HEIGHT}px; }
:host { display: block; position: relative; }
:host([hidden]) { display: none; }
</style><slot></slot><slot name="frame"></slot>`;

/** The elements in the document, all of which follow its theme. @type {Set<Playground>} */
const connected = new Set();

class Playground extends HTMLElement {
  static observedAttributes = ["scene", "theme", "title"];

  #poster;
  #frame = document.createElement("iframe");
  #sight = new IntersectionObserver((entries) => entries.some((e) => e.isIntersecting) && this.#start(), { rootMargin: "200px" });
  /** @type {MessagePort | undefined} */
  #port;
  /** @type {ReturnType<typeof deferred<void>>} */
  #ready = deferred();
  #settled = false;
  /** The calls that await an answer. @type {Map<number, ReturnType<typeof deferred<unknown>>>} */
  #calls = new Map();
  #lastCall = 0;

  constructor() {
    super();
    const shadow = this.attachShadow({ mode: "open" });
    shadow.innerHTML = SHADOW;
    this.#poster = /** @type {HTMLSlotElement} */ (shadow.querySelector("slot"));
    // The frame stays out of the shadow tree, where other frames could not find it to borrow its program.
    this.#frame.slot = "frame";
    this.#frame.allow = "clipboard-write; fullscreen";
    // A page greets before it has loaded, so silence after that is a host's error page.
    const giveUp = () => this.#frame.isConnected && !this.#port && this.#receive({ event: "failure", detail: `Thalweg cannot run: ${PAGE} does not answer` });
    this.#frame.onload = () => setTimeout(giveUp, GREETING_TIME);
  }

  /** A promise that the page is interactive. Asking for it loads the page, in sight or not. */
  get ready() {
    this.#start();
    return this.#ready.promise;
  }

  connectedCallback() {
    connected.add(this);
    addEventListener("message", this.#greet);
    this.#sight.observe(this);
  }

  disconnectedCallback() {
    connected.delete(this);
    removeEventListener("message", this.#greet);
    this.#sight.disconnect();
    this.#frame.remove();
    this.#poster.hidden = false;
    this.#hangUp("the playground was removed from the page");
  }

  /** @type {(name: string, before: string | null, now: string | null) => void} */
  attributeChangedCallback(name, before, now) {
    this.#frame.title = this.title || "Thalweg: gradient descent";
    if (name === "theme") {
      this.followTheme();
    } else if (name === "scene" && now !== before) {
      this.#frame.contentWindow?.location.replace(this.#address()); // Setting src would add to the Back button's list.
    }
  }

  /** Tells the frame to be light or dark: as the attribute says, or else as the text around it suggests. */
  followTheme() {
    this.#port?.postMessage({ theme: this.getAttribute("theme")?.match(/^(light|dark)$/)?.[0] ?? themeAround(this) });
  }

  #address() {
    return `${PAGE}#${(this.getAttribute("scene") ?? "").trim().replace(/^#/, "")}`;
  }

  #start() {
    if (!this.isConnected || this.#frame.isConnected) {
      return;
    }
    this.#sight.disconnect();
    this.#frame.title ||= "Thalweg: gradient descent";
    this.#frame.src = this.#address();
    // Themes and slide shows have rules for iframes, which must not apply to this one.
    this.#frame.style.cssText = `display: block; width: 100%; height: ${FIRST_HEIGHT}px; max-width: none; max-height: inherit; margin: 0; border: 0`;
    this.#cover(this.#poster.assignedNodes().some((node) => node instanceof Element || node.textContent?.trim()));
    this.append(this.#frame);
  }

  /**
   * Shows the poster or the frame. A covered frame keeps its width, so that it can lay itself out.
   * @param {boolean} covered
   */
  #cover(covered) {
    this.#poster.hidden = !covered;
    this.#frame.inert = covered;
    Object.assign(this.#frame.style, covered ? { position: "absolute", top: "0", opacity: "0" } : { position: "", top: "", opacity: "" });
  }

  /** @param {MessageEvent} message */
  #greet = ({ source, origin, data }) => {
    const frame = this.#frame.contentWindow;
    // A sandbox around this page takes the frame's origin away too.
    if (!frame || source !== frame || data !== HELLO || (origin !== PAGE.origin && window.origin !== "null")) {
      return;
    }
    this.#hangUp("the playground was reloaded");
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.onmessage = (message) => this.#receive(message.data);
    frame.postMessage(HELLO, origin === "null" ? "*" : origin, [port2]);
    this.followTheme();
  };

  /** @param {string} cause */
  #hangUp(cause) {
    this.#port?.close();
    this.#port = undefined;
    this.#calls.forEach((call) => call.reject(new Error(cause)));
    this.#calls.clear();
    this.#renew();
  }

  /** Replaces a promise of readiness that has had its answer. */
  #renew() {
    if (this.#settled) {
      this.#ready = deferred();
      this.#settled = false;
    }
  }

  /** @param {import("./protocol.js").FromFrame} message */
  #receive(message) {
    if ("id" in message) {
      const call = this.#calls.get(message.id);
      this.#calls.delete(message.id);
      return message.error === undefined ? call?.resolve(message.value) : call?.reject(new Error(message.error));
    }
    const { event, detail } = message;
    if (event === "height") {
      this.#frame.style.height = `${Number(detail)}px`;
      return;
    }
    if (event === "ready" || event === "failure") {
      this.#renew();
      this.#settled = true;
      this.#cover(false);
      if (event === "ready") {
        this.#ready.resolve();
      } else {
        this.#ready.reject(new Error(String(detail)));
      }
    }
    // "ready" does not bubble: reveal.js, for one, has an event of that name.
    this.dispatchEvent(new CustomEvent(event, { detail, bubbles: event !== "ready" }));
  }

  /** @type {Call} */
  async #call(method, args) {
    await this.ready;
    /** @type {ReturnType<typeof deferred<unknown>>} */
    const call = deferred();
    this.#port?.postMessage({ id: ++this.#lastCall, method, args });
    this.#calls.set(this.#lastCall, call);
    return call.promise;
  }

  static {
    for (const method of METHODS) {
      /** @type {(this: Playground, ...args: unknown[]) => Promise<unknown>} */
      const value = function (...args) {
        return this.#call(method, args);
      };
      Object.defineProperty(this.prototype, method, { value });
    }
  }
}

/**
 * Light text means a dark page, however the page came by its theme.
 * @param {Element} element
 */
function themeAround(element) {
  // A canvas turns any way of writing a colour into red, green and blue.
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d", { willReadFrequently: true }));
  context.fillStyle = getComputedStyle(element).color;
  context.fillRect(0, 0, 1, 1);
  const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? "dark" : "light";
}

if (!customElements.get("thalweg-playground")) {
  customElements.define("thalweg-playground", Playground);
  const follow = () => connected.forEach((playground) => playground.followTheme());
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", follow);
  document.addEventListener("transitionend", (event) => event.propertyName === "color" && follow());
  const switches = new MutationObserver(follow);
  const watch = () => [document.documentElement, document.body].forEach((root) => root && switches.observe(root, { attributes: true }));
  watch();
  document.addEventListener("DOMContentLoaded", watch);
}
