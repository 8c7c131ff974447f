import { byId, setText } from "./dom.js";

/**
 * Shows a dialog, and gives the value of the button that closed it: "" for Escape or Cancel.
 * @type {(id: string) => Promise<string>}
 */
export function askIn(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}

/** Asks before something that a slip of the finger should not do. @type {(question: string, yes: string) => Promise<boolean>} */
export async function confirmed(question, yes) {
  setText(byId("confirm-heading"), question);
  setText(byId("confirm-yes"), yes);
  return Boolean(await askIn("confirm"));
}

/** @type {(form: string) => (name: string) => HTMLInputElement} */
export const fieldsOf = (form) => (name) =>
  /** @type {HTMLInputElement} */ (byId(form, HTMLFormElement).elements.namedItem(name));
