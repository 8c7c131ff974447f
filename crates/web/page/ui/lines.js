// A list of moves, each with a line that the board previews on hover, focus or a first tap.

import { showPreview, state } from "../model/state.js";
import { attempt } from "./commands.js";
import { make, setAttribute, setText, showList } from "./dom.js";
import { addGlyph } from "./glyphs.js";
import { t } from "./language.js";

/**
 * @import { Preview } from "../model/state.js"
 * @import { Worth } from "./words.js"
 *
 * @typedef {object} Row
 * @property {string} name
 * @property {Worth} [worth]
 * @property {string} rest
 * @property {Preview} [preview]
 * @property {() => unknown} follow What a click does.
 * @property {() => unknown} [walk] Opens its line, if a click does something else.
 */

/** @type {(list: HTMLElement) => (rows: Row[]) => void} */
export function lineList(list) {
  /** @type {Row[]} */
  let rows = [];
  let listedAt = state.node;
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
    const button = make(
      "button",
      { class: "line" },
      ...["point", "value", "rest"].map((part) => make("span", { class: part })),
    );
    const walk = make("button", { class: "icon small", title: t("line.walk") });
    const item = make("li", {}, button, walk);
    const hide = () => isShown(index) && showPreview(null);
    let isFinger = false;
    // Unlike entering, moving tells a hand from a list that has changed under a resting mouse.
    item.addEventListener("pointermove", (event) => event.pointerType === "mouse" && !isShown(index) && show(index));
    item.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hide());
    item.addEventListener("focusin", () => item.querySelector(":focus-visible") && show(index));
    item.addEventListener("focusout", hide);
    button.addEventListener("pointerdown", (event) => (isFinger = event.pointerType !== "mouse"));
    button.addEventListener("click", () => {
      if (rows[index].preview && isFinger && !isShown(index)) show(index);
      else attempt(rows[index].follow);
    });
    walk.addEventListener("click", () => attempt(() => rows[index].walk?.()));
    return item;
  }

  /** The row that the user is at keeps its move and its place, however the others change. @type {(next: Row[]) => Row[]} */
  function holding(next) {
    const focused = [...list.children].findIndex((item) => item.querySelector(":focus-visible"));
    const index = isShown(shown.index) ? shown.index : focused;
    const held = rows[index];
    if (!held?.walk || listedAt !== state.node || index >= next.length) return next;
    const others = next.filter(({ name }) => name !== held.name).slice(0, next.length - 1);
    return others.toSpliced(index, 0, next.find(({ name }) => name === held.name) ?? held);
  }

  return (next) => {
    const hadFocus = list.contains(document.activeElement);
    rows = holding(next);
    listedAt = state.node;
    showList(list, rows, create, (item, { name, worth, rest, walk }, index) => {
      const [button, walker] = item.children;
      const [point, value, line] = button.children;
      item.classList.toggle("shown", isShown(index));
      walker.toggleAttribute("hidden", !walk);
      if (walk && !walker.firstChild) addGlyph(walker, "walk");
      if (walk) setAttribute(walker, "aria-label", `${t("line.walk")}: ${name}`);
      setText(point, name);
      setText(value, worth?.value ?? "");
      setAttribute(value, "class", `value ${worth?.claim ?? ""}`);
      setAttribute(value, "title", worth?.words ?? "");
      setText(line, [worth?.claim && t(`sign.${worth.claim}`), rest].filter(Boolean).join(" · "));
    });
    if (hadFocus && !list.contains(document.activeElement)) list.closest("section")?.focus();
  };
}
