// Drilling a branch: the page plays the library's replies, and says when the user leaves it.

import { findTwins } from "./lookup.js";
import { pointOf } from "./position.js";
import { changed, goTo, state } from "./state.js";
import { childWith } from "./tree.js";

/**
 * @import { Colour, Node } from "./tree.js"
 *
 * @typedef {object} Drill
 * @property {Node} start
 * @property {Colour} colour The user's.
 * @property {Map<Node, number>} seen How often each reply has been played, so that all get their turn.
 * @property {number} right
 * @property {number} wrong
 * @property {{move: string, kind: "left" | "mirrored" | "transposed"}} [note] On the user's last move.
 */

/** @type {(node: Node) => Node[]} */
export const movesFrom = (node) => node.children.filter(pointOf);

/** @type {(start: Node, colour: Colour, seen?: Drill["seen"]) => void} */
export const startDrill = (start, colour, seen = new Map()) =>
  advance({ start, colour, seen, right: 0, wrong: 0 }, start);

/** @type {(drill: Drill, node: Node) => void} */
function advance(drill, node) {
  const times = (/** @type {Node} */ reply) => drill.seen.get(reply) ?? 0;
  const replies = node.to_move === drill.colour ? [] : movesFrom(node);
  const fewest = Math.min(...replies.map(times));
  const due = replies.filter((reply) => times(reply) === fewest);
  const reply = due[Math.floor(Math.random() * due.length)];
  if (reply) drill.seen.set(reply, fewest + 1);
  goTo(reply ?? node);
  state.drill = drill;
}

/** @type {(drill: Drill, move: string) => void} */
export function answerDrill(drill, move) {
  const child = childWith(state.node, move);
  const [twin] = child ? [] : findTwins(state.node, move);
  const known = child ?? twin?.node;
  drill.note = child ? undefined : { move, kind: twin ? (twin.isMirrored ? "mirrored" : "transposed") : "left" };
  drill[known ? "right" : "wrong"]++;
  if (known) advance(drill, known);
  changed();
}
