// What the page says before the program runs, and after it has failed.

const TEXTS = {
  en: {
    loading: "Loading the playground…",
    failed: "The playground could not be loaded. Check the connection.",
    disk: "This page needs a web server. From disk, open thalweg.html instead.",
    old: "This browser cannot run the playground: it needs WebAssembly, and a version from 2023 or later.",
    stopped: "The playground has stopped. Your scene is kept.",
    retry: "Retry",
    restart: "Restart",
  },
  fr: {
    loading: "Chargement en cours…",
    failed: "Le chargement a échoué. Vérifiez la connexion.",
    disk: "Cette page a besoin d’un serveur web. Depuis le disque, ouvrez plutôt thalweg.html.",
    old: "Ce navigateur ne convient pas : il faut WebAssembly et une version de 2023 ou plus récente.",
    stopped: "Le programme s’est arrêté. Votre scène est conservée.",
    retry: "Réessayer",
    restart: "Redémarrer",
  },
  sv: {
    loading: "Läser in…",
    failed: "Sidan kunde inte läsas in. Kontrollera anslutningen.",
    disk: "Den här sidan behöver en webbserver. Från disk öppnar du thalweg.html i stället.",
    old: "Webbläsaren räcker inte: det krävs WebAssembly och en version från 2023 eller senare.",
    stopped: "Programmet har stannat. Din scen finns kvar.",
    retry: "Försök igen",
    restart: "Starta om",
  },
};

/** @typedef {keyof typeof TEXTS.en} Text */

/**
 * Puts a text in an element, in the link's language or else the browser's.
 * @param {HTMLElement} target
 * @param {Text} text
 */
function say(target, text) {
  const wanted = [/[#&]lang=(\w+)/.exec(location.hash)?.[1] ?? "", ...navigator.languages];
  target.lang = wanted.map((tag) => tag.slice(0, 2)).find((tag) => tag in TEXTS) ?? "en";
  target.textContent = TEXTS[/** @type {keyof typeof TEXTS} */ (target.lang)][text];
}

/**
 * Returns an element of index.html.
 * @param {string} selector
 * @param {ParentNode} within
 */
export function element(selector, within = document) {
  return /** @type {HTMLElement} */ (within.querySelector(selector));
}

/** Removes the picture of the default scene, if it is still there. */
export function dropPicture() {
  document.getElementById("shell-picture")?.remove();
}

/** Shows that the program is on its way, and returns a function that says what part of it has come. */
export function showLoading() {
  const bar = /** @type {HTMLProgressElement} */ (element("#shell-progress"));
  say(element("#shell-message"), "loading");
  bar.hidden = false;
  element("#trouble").hidden = true;
  return (/** @type {number} */ part) => void (bar.value = part);
}

/**
 * Says what has gone wrong, and offers a remedy if there is one.
 * @param {Text} text
 * @param {{label: Text, act: () => void}} [remedy]
 */
export function showTrouble(text, remedy) {
  document.getElementById("shell-message")?.replaceChildren();
  document.getElementById("shell-progress")?.setAttribute("hidden", "");
  element("#trouble").hidden = false;
  element("#trouble p").setAttribute("role", "alert"); // Until now, the program's alert was the only one.
  say(element("#trouble p"), text);
  const button = element("#trouble button");
  button.hidden = !remedy;
  if (remedy) {
    say(button, remedy.label);
    button.onclick = remedy.act;
  }
}
