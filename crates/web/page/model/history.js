// Every edit of the tree goes through here, and so can be undone and redone.

import { changed, goTo, isInTree, state } from "./state.js";
import { childWith, opposite, pathTo } from "./tree.js";

/**
 * @import { Change } from "./changes.js"
 * @import { Content } from "./packed.js"
 * @import { Node } from "./tree.js"
 */

/** Takes the changes of the edit that is being made. @type {((change: Change) => void) | undefined} */
let collect;

/**
 * All that `work` changes is one step of the history.
 * @type {(work: () => void, joins?: boolean) => void}
 */
export function edit(work, joins) {
  if (collect) return work();
  state.doc.edit((make) => {
    const from = state.node.id;
    collect = make;
    try {
      work();
    } finally {
      collect = undefined;
    }
    return { from, to: state.node.id, joins };
  });
}

/** @type {(change: Change) => void} */
export function change(change) {
  edit(() => collect?.(change));
  changed();
}

/** @type {(parent: Node, content: Content) => Node} */
export function addChild(parent, content) {
  const id = parent.tree.nextId;
  change({ add: id, to: parent.id, content });
  return parent.tree.node(id);
}

/** The child with a move, which is added if there is none yet. @type {(node: Node, move: string) => Node} */
export const play = (node, move) => childWith(node, move) ?? addChild(node, { move, to_move: opposite(node.to_move) });

/** Makes the way to a node the main line. @type {(node: Node) => void} */
export const promote = (node) =>
  edit(() =>
    pathTo(node).forEach((step) => step.parent && step.parent.children[0] !== step && change({ first: step.id })),
  );

/** Undoes or redoes a step, and shows where. @type {(way: "undo" | "redo") => void} */
export function go(way) {
  const { doc } = state;
  const step = (way === "undo" ? doc.done : doc.undone).at(-1);
  if (!step) return;
  doc.add({ go: way });
  goTo(pathTo(doc.tree.node(way === "undo" ? step.from : step.to)).findLast(isInTree));
}
