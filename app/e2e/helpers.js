// Functions that every script of the browser tests can call.

/**
 * Returns the visible elements that match a selector.
 * @param {string} selector
 */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]).filter((e) => e.checkVisibility());
}

/**
 * Returns the visible text of the elements that match a selector.
 * @param {string} selector
 */
export function textOf(selector) {
  return all(selector).map((e) => e.innerText ?? e.textContent).join("\n");
}

/**
 * Returns the visible control that has a label, or else matches a selector that begins with #, . or [.
 * @param {string} label
 */
export function control(label) {
  if (/^[#.[]/.test(label)) {
    return all(label)[0];
  }
  const controls = /** @type {HTMLInputElement[]} */ (all("button, input, select, textarea, summary, a, [role=tab]"));
  return controls.find((e) => [e.ariaLabel, e.textContent, ...[...(e.labels ?? [])].map(labelText)].some((name) => name?.trim() === label));
}

/** @param {HTMLLabelElement} label */
function labelText(label) {
  const copy = /** @type {HTMLElement} */ (label.cloneNode(true));
  copy.querySelectorAll("select, textarea").forEach((e) => e.remove());
  return copy.textContent;
}

/**
 * Scrolls an element into sight and returns its middle.
 * @param {Element} element
 */
export function centre(element) {
  element.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = element.getBoundingClientRect();
  return { X: box.x + box.width / 2, Y: box.y + box.height / 2 };
}

/**
 * Returns the middle of a control once it has stopped moving, since the last click may still be opening something above it.
 * @param {string} label
 */
export async function restingCentre(label) {
  for (let last = ""; ; ) {
    await new Promise((resolve) => setTimeout(resolve, 40));
    const element = control(label);
    const at = element && centre(element);
    if (at && JSON.stringify(at) === last) {
      return at;
    }
    last = JSON.stringify(at);
  }
}

/** @type {(field: HTMLInputElement, text: string) => void} */
export const fill = (field, text) => {
  field.focus();
  field.value = text;
  for (const event of ["input", "change"]) {
    field.dispatchEvent(new Event(event, { bubbles: true }));
  }
};

/** @type {(menu: HTMLInputElement & HTMLSelectElement, wanted: string) => void} */
export const choose = (menu, wanted) => {
  const option = [...menu.options].find((o) => o.value === wanted || o.text === wanted);
  if (!option) {
    throw new Error(`no option ${wanted}`);
  }
  fill(menu, option.value);
};

/** Waits until a frame has been drawn. */
export function nextFrame() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
