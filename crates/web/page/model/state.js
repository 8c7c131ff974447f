// All that the page knows. Whoever changes it calls `changed`; the tasks and the views then follow.

import { Doc } from "./document.js";
import { packLine } from "./packed.js";
import { preferences } from "./preferences.js";
import { positionAt } from "./position.js";
import { pathTo } from "./tree.js";

/**
 * @import { Rule } from "../engine/protocol.js"
 * @import { View } from "../board/geometry.js"
 * @import { Drill } from "./drill.js"
 * @import { Game } from "./game.js"
 * @import { Lesson } from "./lesson.js"
 * @import { Position } from "./position.js"
 * @import { Colour, Node } from "./tree.js"
 * @import { Walk } from "./walk.js"
 *
 * @typedef {"play" | "analyse" | "study" | "solve"} Mode
 * @typedef {{base: Node, moves: string[], first: Colour}} Preview A line that is shown without being played.
 */

/** @type {(rule: Rule, size: string) => Doc} */
export const blankDoc = (rule, size) => Doc.of({ tree: packLine({ rule, size }), game: 1 });

const doc = blankDoc(preferences.rule, preferences.size);

export const state = {
  /** @type {Mode} */
  mode: "play",
  doc,
  get tree() {
    return this.doc.tree;
  },
  /** The node on the board. */
  node: doc.tree.root,
  /** @type {View} */
  view: { turns: 0, isMirrored: false },
  /** The last game that was begun. @type {Game | null} */
  lastGame: null,
  /** The game, unless its moves are deleted or undone, or another of the collection is open. */
  get game() {
    return this.lastGame && isInTree(this.lastGame.tip) ? this.lastGame : null;
  },
  /** @type {Walk | null} */
  walk: null,
  /** @type {Lesson | null} */
  lesson: null,
  /** @type {Drill | null} */
  drill: null,
  /** @type {Preview | null} */
  preview: null,
};

/** @type {Position | undefined} */
let position;

/** The position on the board. */
export const here = () => (position ??= positionAt(state.node));

/** Whether the user is looking for a move, which nothing on the page may give away. */
export const isQuizzed = () => Boolean(state.lesson || state.drill);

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

/** Makes the way to a node the one that stepping follows. @type {(node: Node) => void} */
export function leadTo(node) {
  for (const step of pathTo(node)) if (step.parent) step.parent.visited = step;
}

/** Going elsewhere ends a lesson or a drill. @type {(node: Node | null | undefined) => void} */
export function goTo(node) {
  if (!node) return;
  leadTo(node);
  state.node = node;
  state.lesson = state.drill = null;
  showPreview(null);
}

/** @type {(preview: Preview | null) => void} */
export function showPreview(preview) {
  state.preview = preview;
  changed();
}

/** @type {(mode: Mode) => void} */
export function setMode(mode) {
  if (mode !== state.mode) state.lesson = state.drill = null;
  state.mode = mode;
  showPreview(null);
}

/** The last one stays among the recent work. @type {(doc: Doc) => void} */
export function showDoc(doc) {
  Object.assign(state, { doc, lastGame: null, walk: null, view: { turns: 0, isMirrored: false } });
  goTo(doc.tree.root);
}

/** Whether a node is in the tree on the board, and has not been cut out. @type {(node: Node) => boolean} */
export const isInTree = (node) =>
  pathTo(node).every((step) => step.parent?.children.includes(step) ?? step === state.tree.root);
