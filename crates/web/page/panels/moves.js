// The line on the board as a list, and stepping through the tree.

import { SIGNS } from "../graph.js";
import { setRule, typeMoves } from "../model/editing.js";
import { nameOf, pointOf } from "../model/position.js";
import { prefer } from "../model/preferences.js";
import { goTo, here, onChange, state } from "../model/state.js";
import { lineThrough, nextOf, opposite, pathTo, textOf } from "../model/tree.js";
import { addCommands, attempt } from "../ui/commands.js";
import { byId, make, setAttribute, setText, showList, whenChanged } from "../ui/dom.js";
import { announce } from "../ui/toast.js";
import { RULES, counted, outcomeName, sizeName } from "../ui/words.js";

/**
 * @import { Rule } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 */

const list = byId("moves");
const [ruleField, movesField] = [byId("rule", HTMLSelectElement), byId("position", HTMLInputElement)];
/** @type {Node | undefined} */
let shownNode;

/** The same turn in a neighbouring variation, from the nearest branch. @type {(step: number) => Node | undefined} */
function sibling(step) {
  const branch = pathTo(state.node).findLast(({ parent }) => parent && parent.children.length > 1);
  const siblings = branch?.parent?.children ?? [];
  return branch && siblings[siblings.indexOf(branch) + step];
}

const canGoBack = () => state.node.parent !== null;
const canGoOn = () => state.node.children.length > 0;

addCommands({
  back: { run: () => goTo(state.node.parent), isOpen: canGoBack, keys: ["ArrowLeft", ","], does: "Back" },
  forward: { run: () => goTo(nextOf(state.node)), isOpen: canGoOn, keys: ["ArrowRight", "."], does: "Forward" },
  first: { run: () => goTo(state.tree.root), isOpen: canGoBack, keys: ["Home"], does: "Start" },
  last: { run: () => goTo(lineThrough(state.node).at(-1)), isOpen: canGoOn, keys: ["End"], does: "End of the line" },
  "previous-variation": {
    run: () => goTo(sibling(-1)),
    isOpen: () => Boolean(sibling(-1)),
    keys: ["ArrowUp"],
    does: "Previous variation",
  },
  "next-variation": {
    run: () => goTo(sibling(1)),
    isOpen: () => Boolean(sibling(1)),
    keys: ["ArrowDown"],
    does: "Next variation",
  },
  type: {
    run() {
      movesField.focus();
      movesField.setSelectionRange(movesField.value.length, movesField.value.length);
    },
    isOpen: () => state.mode !== "play",
    keys: ["/"],
    does: "Type moves",
  },
});

ruleField.append(...Object.entries(RULES).map(([rule, { name }]) => new Option(name, rule)));
ruleField.addEventListener("change", () => {
  const rule = /** @type {Rule} */ (ruleField.value);
  prefer({ rule });
  setRule(rule);
});

byId("position-form").addEventListener("submit", (event) => {
  event.preventDefault();
  attempt(() => typeMoves(movesField.value));
});
movesField.addEventListener("keydown", ({ key }) => key === "Escape" && movesField.blur());

/** @type {(node: Node) => string} */
export const captionOf = (node) => node.move ?? (node.stones ? "setup" : "note");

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
  let number = 0;
  showList(list, line, createEntry, (button, node) => {
    const [disc, caption, branches, spoken] = button.children;
    const [mover, verdict] = [opposite(node.to_move), node.review?.verdict];
    const others = (node.parent?.children.length ?? 1) - 1;
    number = node.stones ? 0 : number + Number(Boolean(pointOf(node)));
    setAttribute(disc, "class", node.move ? `disc ${mover}` : "");
    setText(disc, pointOf(node) ? `${number}` : "");
    setText(caption, captionOf(node) + (verdict ? SIGNS[verdict] : ""));
    setAttribute(caption, "class", textOf(node) ? "noted" : "");
    setText(branches, others ? `+${others}` : "");
    const words = [node.move && mover, verdict?.replace("_", " "), others && counted(others, "alternative")];
    setText(spoken, words.filter(Boolean).join(", "));
    setAttribute(button, "class", verdict ?? "");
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
  const { tree, node, name } = state;
  const { count, place } = here();
  const { black, white, event, outcome, reason } = tree.details;
  const details = state.game?.ownsTree
    ? ""
    : [event, outcome && outcomeName(outcome), reason].filter(Boolean).join(" · ");
  const players = (black || white) && !state.game?.ownsTree ? `${black ?? "?"} – ${white ?? "?"}` : "";
  setText(byId("title"), players || name || `${RULES[tree.rule].name} ${sizeName(tree.size)}`);
  setText(byId("details"), details);
  byId("details").hidden = details === "";
  setText(byId("counter"), count ? `Move ${count}` : "Start");
  ruleField.value = tree.rule;
  showMovesAsText(place.position);
  showLine();
  if (node === shownNode) return;
  shownNode = node;
  requestAnimationFrame(followCurrent);
  if (node.move) announce(`${nameOf(opposite(node.to_move))} ${node.move}`);
});
