// Where the user is in a document, in a form that can be stored.

import { goTo, isInTree, showDoc, state } from "../model/state.js";
import { pathTo } from "../model/tree.js";

/**
 * @import { Doc } from "../model/document.js"
 * @typedef {ReturnType<typeof bookmark>} Bookmark
 */

export function bookmark() {
  const { doc, mode, view, node, game, walk } = state;
  return {
    mode,
    view,
    sheet: doc.game,
    node: node.id,
    game: game && { ...game, start: game.start.id, tip: game.tip.id },
    walk:
      walk && isInTree(walk.back)
        ? { ...walk, back: walk.back.id, onward: walk.onward.id, added: walk.added.map(({ id }) => id) }
        : null,
  };
}

/** Puts a document on the board as it was left. @type {(doc: Doc, bookmark?: Bookmark) => void} */
export function resume(doc, bookmark) {
  if (bookmark && doc.sheets.has(bookmark.sheet)) doc.game = bookmark.sheet;
  showDoc(doc);
  if (!bookmark) return void (state.mode = "study");
  const { mode, view, node, game, walk } = bookmark;
  const at = (/** @type {number} */ id) => doc.tree.node(id);
  Object.assign(state, { mode, view });
  state.lastGame = game && { ...game, start: at(game.start), tip: at(game.tip) };
  state.walk = walk && { ...walk, back: at(walk.back), onward: at(walk.onward), added: walk.added.map(at) };
  goTo(pathTo(at(node)).findLast(isInTree));
}
