// All that the page knows. Whoever changes it calls `changed`; the tasks and the views then follow.

import { preferences } from "./preferences.js";
import { positionAt } from "./position.js";
import { emptyTree, pathTo } from "./tree.js";

/**
 * @import { ListedGame } from "../engine/protocol.js"
 * @import { View } from "../board/geometry.js"
 * @import { Game } from "./game.js"
 * @import { Position } from "./position.js"
 * @import { Colour, Node, Tree } from "./tree.js"
 *
 * @typedef {"play" | "analyse" | "study" | "solve"} Mode
 * @typedef {{base: Node, moves: string[], first: Colour}} Preview A line that is shown without being played.
 * @typedef {{file: File, encoding?: string, count: number, games: ListedGame[]}} Collection A file of several games.
 */

const tree = emptyTree(preferences.rule, preferences.size);

export const state = {
  /** @type {Mode} */
  mode: "play",
  tree,
  /** Goes up with each change to the tree. */
  revision: 0,
  /**
   * What would be lost with the tree: nothing, a game against the engine, or the user's own work.
   * @type {"" | "game" | "study"}
   */
  unsaved: "",
  /** The file that the tree came from. */
  name: "",
  /** @type {Collection | null} */
  collection: null,
  /** The node on the board. */
  node: tree.root,
  /** @type {View} */
  view: { turns: 0, isMirrored: false },
  /** @type {Game | null} */
  game: null,
  /** @type {Preview | null} */
  preview: null,
};

/** @type {Position | undefined} */
let position;

/** The position on the board. */
export const here = () => (position ??= positionAt(state.tree, state.node));

/** @type {Record<"tasks" | "views", (() => void)[]>} */
const listeners = { tasks: [], views: [] };
let isPending = false;

/** Tasks hear of a change before views do. @type {(listener: () => void, group?: keyof typeof listeners) => void} */
export function onChange(listener, group = "views") {
  listeners[group].push(listener);
}

export function changed() {
  position = undefined;
  if (isPending) return;
  isPending = true;
  queueMicrotask(() => {
    isPending = false;
    position = undefined;
    for (const listener of [...listeners.tasks, ...listeners.views]) listener();
  });
}

/** @type {(node: Node | null | undefined) => void} */
export function goTo(node) {
  if (!node) return;
  for (const step of pathTo(node)) if (step.parent) step.parent.visited = step;
  state.node = node;
  showPreview(null);
}

/** @type {(preview: Preview | null) => void} */
export function showPreview(preview) {
  state.preview = preview;
  changed();
}

/** @type {(mode: Mode) => void} */
export function setMode(mode) {
  state.mode = mode;
  showPreview(null);
}

/** Notes a change to the tree. @type {(kind?: "game" | "study") => void} */
export function edited(kind = "study") {
  if (state.unsaved !== "study") state.unsaved = kind;
  state.revision++;
  changed();
}

/** @type {(tree: Tree, name?: string, collection?: Collection | null) => void} */
export function replaceTree(tree, name = "", collection = null) {
  Object.assign(state, { tree, name, collection, unsaved: "", game: null, view: { turns: 0, isMirrored: false } });
  state.revision++;
  goTo(tree.root);
}

/** Whether a node is in the tree on the board, and has not been cut out. @type {(node: Node) => boolean} */
export const isInTree = (node) =>
  pathTo(node).every((step) => step.parent?.children.includes(step) ?? step === state.tree.root);
