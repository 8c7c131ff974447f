// A short message at the foot of the page.

import { byId } from "./dom.js";

/** For each letter. */
const READING_MS = 60;
const toast = byId("toast");
const action = byId("toast-action");
let timer = 0;

export function dismiss() {
  toast.hidden = true;
}

/** @typedef {{name: string, run: () => unknown}} Offer */

/** @type {(text: string, offer?: Offer) => void} */
export function tell(text, offer) {
  show(text, "", offer ? 10_000 : 2500);
  showOffer(offer);
}

/** @type {(offer?: Offer) => void} */
function showOffer(offer) {
  action.hidden = !offer;
  action.textContent = offer?.name ?? "";
  action.onclick = () => {
    dismiss();
    Promise.resolve()
      .then(offer?.run)
      .catch((error) => complain(error));
  };
}

/** Shows what went wrong. @type {(error: unknown, offer?: Offer) => void} */
export function complain(error, offer) {
  show(messageOf(error), "error", 8000);
  showOffer(offer);
}

/**
 * An error's message as a sentence. One that starts with a point or a file's name keeps its case.
 * @type {(error: unknown) => string}
 */
export function messageOf(error) {
  const { message = `${error}`, field } = /** @type {{message?: string, field?: string | null}} */ (error);
  // The engine names the field of the request at fault, which the user has never seen.
  const cause = field && message.startsWith(`${field}: `) ? message.slice(field.length + 2) : message;
  return cause.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
}

/** @type {(text: string) => void} */
export function announce(text) {
  byId("announcement").textContent = text;
}

/** @type {(text: string, kind: string, leastMs: number) => void} */
function show(text, kind, leastMs) {
  clearTimeout(timer);
  timer = window.setTimeout(dismiss, leastMs + READING_MS * text.length);
  toast.className = kind;
  toast.hidden = false;
  byId("toast-text").textContent = text;
  announce(text);
}

byId("toast-close").addEventListener("click", dismiss);
