// The line on the board as a list, and as text.

import { SIGNS } from "../graph.js";
import { setRule, typeMoves } from "../model/editing.js";
import { pointOf } from "../model/position.js";
import { prefer } from "../model/preferences.js";
import { changed, goTo, here, isQuizzed, onChange, state } from "../model/state.js";
import { lineThrough, opposite, textOf } from "../model/tree.js";
import { currentWalk } from "../model/walk.js";
import { addChoice } from "../ui/buttons.js";
import { addCommands, attempt } from "../ui/commands.js";
import { byId, make, setAttribute, setOptions, setText, showList, whenChanged } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { clack } from "../ui/sound.js";
import { announce } from "../ui/toast.js";
import { RULE_OPTIONS, captionOf, nameOf } from "../ui/words.js";

/**
 * @import { Rule } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 *
 * @typedef {"line" | "tree" | "search"} Pane
 */

const list = byId("moves");
const [ruleField, movesField] = [byId("rule", HTMLSelectElement), byId("position", HTMLInputElement)];
/** @type {Node | undefined} */
let shownNode;
/** @type {Pane} */
let pane = "line";

export const shownPane = () => (state.mode === "analyse" || state.mode === "study" ? pane : "line");

/** @type {(chosen: Pane) => void} */
export function showPane(chosen) {
  pane = chosen;
  changed();
}

addChoice("views", shownPane, showPane);
addCommands({
  type: {
    run() {
      movesField.focus();
      movesField.setSelectionRange(movesField.value.length, movesField.value.length);
    },
    isOpen: () => state.mode !== "play" && !isQuizzed(),
    keys: ["/"],
    does: "do.type",
  },
});

setOptions(ruleField, RULE_OPTIONS);
ruleField.addEventListener("change", () => {
  const rule = /** @type {Rule} */ (ruleField.value);
  prefer({ rule });
  setRule(rule);
});

byId("position-form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => typeMoves(movesField.value));
});

/** @type {(index: number) => Element} */
function createEntry(index) {
  const button = make(
    "button",
    {},
    make("span"),
    make("span"),
    make("sup", { "aria-hidden": "true" }),
    make("span", { class: "spoken" }),
  );
  button.addEventListener("click", () => goTo(lineThrough(state.node)[index + 1]));
  return button;
}

function showLine() {
  const line = lineThrough(state.node).slice(1);
  const current = state.node.parent ? state.node : line[0];
  const added = currentWalk()?.added ?? [];
  let [number, isWalked] = [0, false];
  showList(list, line, createEntry, (button, node) => {
    const [disc, caption, branches, spoken] = button.children;
    const [mover, verdict] = [opposite(node.to_move), node.findings.review?.verdict];
    const others = (node.parent?.children.length ?? 1) - 1;
    number = node.stones ? 0 : number + Number(Boolean(pointOf(node)));
    isWalked ||= added.includes(node);
    setAttribute(disc, "class", node.move ? `disc ${mover}` : "");
    setText(disc, pointOf(node) ? `${number}` : "");
    setText(caption, captionOf(node) + (verdict ? SIGNS[verdict] : ""));
    setAttribute(caption, "class", textOf(node) ? "noted" : "");
    setText(branches, others ? `+${others}` : "");
    const words = [
      node.move && t(`stone.${mover}`),
      verdict && t(`verdict.${verdict}`),
      others && t("count.others", { count: others }),
    ];
    setText(spoken, words.filter(Boolean).join(", "));
    setAttribute(button, "class", verdict ?? (isWalked ? "walked" : ""));
    setAttribute(button, "aria-current", node === state.node);
    setAttribute(button, "tabindex", node === current ? "0" : "-1");
  });
}

function followCurrent() {
  const entry = list.querySelector("[tabindex='0']");
  if (!(entry instanceof HTMLElement)) return;
  if (list.contains(document.activeElement)) entry.focus({ preventScroll: true });
  const top = entry.offsetTop - list.scrollTop;
  if (top < 0 || top + entry.offsetHeight > list.clientHeight)
    list.scrollTop += top - (list.clientHeight - entry.offsetHeight) / 2;
}

/** @type {(moves: string[]) => void} */
const showMovesAsText = whenChanged((moves) => (movesField.value = moves.join(" ")));

onChange(() => {
  const { tree, node } = state;
  const { count, place } = here();
  setText(byId("counter"), count ? t("counter", { number: count }) : "");
  ruleField.value = tree.rule;
  showMovesAsText(place.position);
  list.hidden = shownPane() !== "line";
  if (!list.hidden) showLine();
  if (node === shownNode) return;
  if (pointOf(node) && node.parent === shownNode && state.mode === "play") clack();
  shownNode = node;
  requestAnimationFrame(followCurrent);
  if (node.move) announce(`${nameOf(opposite(node.to_move))} ${captionOf(node)}`);
});
