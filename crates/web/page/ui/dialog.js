import { byId } from "./dom.js";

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
