// Repairs to the surroundings, without which go-app panics.

/** Stands in for the storage that a sandbox or a cookie setting forbids. It lasts as long as the page. */
export function guardStorage() {
  for (const name of /** @type {const} */ (["localStorage", "sessionStorage"])) {
    try {
      window[name].getItem("");
    } catch {
      Object.defineProperty(window, name, { value: memoryStorage() });
    }
  }
}

/** @returns {Storage} */
function memoryStorage() {
  /** @type {Map<string, string>} */
  const items = new Map();
  return {
    get length() {
      return items.size;
    },
    key: (i) => [...items.keys()][i] ?? null,
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
    clear: () => items.clear(),
  };
}

/** Escapes any % in the fragment that starts no escape, now and before go-app hears of each change. */
export function guardFragment() {
  function repair() {
    const repaired = location.hash.replace(/%(?![0-9a-f]{2})/gi, "%25");
    if (repaired !== location.hash) {
      history.replaceState(history.state, "", withFragment(repaired));
    }
  }
  repair();
  addEventListener("popstate", repair);
}

/**
 * Returns the page's address with another fragment. A bare fragment would resolve against the parent of a srcdoc frame.
 * @param {string} fragment With or without its #.
 */
export function withFragment(fragment) {
  return `${location.href.split("#")[0]}#${fragment.replace(/^#/, "")}`;
}
