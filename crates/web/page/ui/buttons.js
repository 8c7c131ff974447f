import { changed, onChange } from "../model/state.js";
import { attempt } from "./commands.js";
import { byId, make, setAttribute, setText, showList } from "./dom.js";

/** @typedef {{name: string, run: () => unknown, isPrimary?: boolean, isPressed?: boolean}} Offer */

/** Shows a row of buttons that come and go with the state. @type {(row: HTMLElement, offers: Offer[]) => void} */
export function showButtons(row, offers) {
  const hadFocus = row.contains(document.activeElement);
  showList(
    row,
    offers,
    () => make("button", { type: "button" }),
    (button, { name, run, isPrimary, isPressed }) => {
      setText(button, name);
      setAttribute(button, "class", isPrimary ? "primary" : "");
      button.ariaPressed = isPressed?.toString() ?? null;
      /** @type {HTMLElement} */ (button).onclick = () => attempt(run);
    },
  );
  if (hadFocus && !row.contains(document.activeElement)) row.closest("section")?.focus();
}

/**
 * Makes a strip of buttons, each with a `value`, show and change one choice. Unlike radio buttons, they leave
 * the arrow keys for stepping.
 * @type {<Value extends string>(id: string, get: () => Value, set: (value: Value) => void) => void}
 */
export function addChoice(id, get, set) {
  for (const button of byId(id).querySelectorAll("button")) {
    button.addEventListener("click", () => {
      set(/** @type {never} */ (button.value));
      changed();
    });
    onChange(() => setAttribute(button, "aria-pressed", button.value === get()));
  }
}

/** The value after this one in a strip, and after the last the first. @type {<Value extends string>(id: string, value: Value) => Value} */
export function choiceAfter(id, value) {
  const values = Array.from(byId(id).querySelectorAll("button"), (button) => button.value);
  return /** @type {never} */ (values[(values.indexOf(value) + 1) % values.length]);
}
