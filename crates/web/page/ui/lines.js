// A list of moves, each with a line that the board previews on hover, focus or a first tap.

import { showPreview, state } from "../model/state.js";
import { attempt } from "./commands.js";
import { make, setAttribute, setText, showList } from "./dom.js";

/**
 * @import { Preview } from "../model/state.js"
 * @import { Worth } from "./words.js"
 *
 * @typedef {object} Row
 * @property {string} name
 * @property {Worth} [worth]
 * @property {string} rest
 * @property {Preview} [preview]
 * @property {() => unknown} [follow] What a click does.
 */

/** @type {(list: HTMLElement) => (rows: Row[]) => void} */
export function lineList(list) {
  /** @type {Row[]} */
  let rows = [];
  /** @type {{index: number, preview?: Preview}} */
  let shown = { index: -1 };
  const isShown = (/** @type {number} */ index) => shown.index === index && shown.preview === state.preview;

  /** @type {(index: number) => void} */
  function show(index) {
    shown = { index, preview: rows[index]?.preview };
    showPreview(shown.preview ?? null);
  }

  /** @type {(index: number) => Element} */
  function create(index) {
    const button = make("button", {}, ...["point", "value", "rest"].map((part) => make("span", { class: part })));
    const hide = () => isShown(index) && showPreview(null);
    let isFinger = false;
    // Unlike entering, moving tells a hand from a list that has changed under a resting mouse.
    button.addEventListener("pointermove", (event) => event.pointerType === "mouse" && !isShown(index) && show(index));
    button.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
    button.addEventListener("pointerdown", (event) => (isFinger = event.pointerType !== "mouse"));
    button.addEventListener("focus", () => button.matches(":focus-visible") && show(index));
    button.addEventListener("blur", hide);
    button.addEventListener("click", () => {
      const { preview, follow } = rows[index];
      const isStale = shown.preview?.moves[0] !== preview?.moves[0];
      if (preview && (!follow || (isFinger && (!isShown(index) || isStale)))) show(index);
      else if (follow) attempt(follow);
    });
    return make("li", {}, button);
  }

  return (next) => {
    const hadFocus = list.contains(document.activeElement);
    rows = next;
    showList(list, rows, create, (item, { name, worth, rest }, index) => {
      const [button] = item.children;
      const [point, value, line] = button.children;
      button.classList.toggle("shown", isShown(index));
      setText(point, name);
      setText(value, worth?.value ?? "");
      setAttribute(value, "class", `value ${worth?.claim ?? ""}`);
      setText(line, [worth?.claim, rest].filter(Boolean).join(" · "));
    });
    if (hadFocus && !list.contains(document.activeElement)) list.closest("section")?.focus();
  };
}
