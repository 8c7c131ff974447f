// Trying again from a mistake. The tries are not added to the tree.

import { goTo, state } from "./state.js";

/**
 * @import { Node } from "./tree.js"
 * @typedef {{mistake: Node, tried?: string, isRevealed?: boolean}} Lesson
 */

/** @type {(mistake: Node) => void} */
export function startLesson(mistake) {
  goTo(mistake);
  goTo(mistake.parent);
  state.lesson = { mistake };
}
