// A line of the engine's, or a proof, opened as a variation that the user then keeps or drops.

import { change, edit, go, play } from "./history.js";
import { changed, goTo, isInTree, leadTo, state } from "./state.js";
import { lineThrough, pathTo } from "./tree.js";

/**
 * @import { ProofNode } from "../engine/protocol.js"
 * @import { Node } from "./tree.js"
 *
 * @typedef {object} Walk
 * @property {"line" | "better" | "proof" | "threat"} kind
 * @property {Node} back Where the user was.
 * @property {Node} onward The end of the line that the user was following there.
 * @property {Node[]} added The first node of each branch that it added.
 * @property {number} steps The length of the history once it was added.
 */

/** A larger proof is cut short; the solver can be asked again where it ends. */
const PROOF_NODES = 3000;

/** The walk, while some of it is in the tree. */
export const currentWalk = () => (state.walk?.added.some(isInTree) ? state.walk : null);

/** The walk, if the board is in it. */
export const walkOnBoard = () =>
  pathTo(state.node).some((node) => state.walk?.added.includes(node)) ? state.walk : null;

/**
 * Opens a line from `base`, at its first stone. `more` may add branches.
 * @type {(kind: Walk["kind"], base: Node, moves: string[], more?: () => void) => void}
 */
export function walk(kind, base, moves, more) {
  // Looking at one line after another leaves none behind, unless the user has worked on it.
  const old = currentWalk();
  const staysOnOld = old && pathTo(base).some((node) => old.added.includes(node));
  if (old && !staysOnOld && isUntouched(old)) dropWalk();
  const { node: back, tree, doc } = state;
  const firstNew = tree.nextId;
  const onward = lineThrough(back).at(-1) ?? back;
  edit(() => {
    const first = moves.slice(0, moves[0] === "pass" ? 2 : 1).reduce(play, base);
    leadTo(moves.reduce(play, base));
    more?.();
    goTo(first);
  });
  if (tree.nextId === firstNew) return;
  const nodes = Array.from({ length: tree.nextId - firstNew }, (_, index) => tree.node(firstNew + index));
  const added = nodes.filter(({ parent }) => parent && parent.id < firstNew);
  if (old && staysOnOld) old.added.push(...added);
  else state.walk = { kind, back, onward, added, steps: doc.done.length };
}

/** @type {(walk: Walk) => boolean} */
function isUntouched({ steps, added }) {
  const [first] = state.doc.done.at(-1)?.changes ?? [];
  return state.doc.done.length === steps && "add" in first && first.add === added[0].id;
}

/** Opens a proof with all its branches. A pass stands for every reply that is not listed. @type {(base: Node, line: string[], proof: ProofNode[]) => void} */
export const walkProof = (base, line, proof) =>
  walk("proof", base, line, () => {
    /** @type {[Node, number][]} */
    const queue = [[line[0] === proof[0].move ? base : play(base, line[0]), 0]];
    for (const [node, index] of queue) {
      const { move, replies = {}, otherwise } = proof[index];
      const attack = play(node, move);
      for (const [reply, next] of Object.entries({ ...replies, pass: otherwise })) {
        if (typeof next === "number" && 2 * queue.length < PROOF_NODES) queue.push([play(attack, reply), next]);
      }
    }
  });

export function keepWalk() {
  state.walk = null;
  changed();
}

export function dropWalk() {
  const walk = currentWalk();
  if (!walk) return;
  if (isUntouched(walk)) go("undo");
  edit(() => {
    for (const top of walk.added) if (isInTree(top)) change({ cut: top.id });
    if (isInTree(walk.onward)) leadTo(walk.onward);
    goTo(isInTree(walk.back) ? walk.back : state.tree.root);
  });
  state.walk = null;
}
