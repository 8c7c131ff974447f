import { attempt } from "./commands.js";
import { make, setAttribute, setText, showList } from "./dom.js";

/** @typedef {{name: string, run: () => unknown, isPrimary?: boolean, isPressed?: boolean}} Offer */

/** Shows a row of buttons that come and go with the state. @type {(row: HTMLElement, offers: Offer[]) => void} */
export function showButtons(row, offers) {
  row.hidden = offers.length === 0;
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
}
