// The stones at a node, for the eye and for the engine.

import { opposite, pathTo } from "./tree.js";

/**
 * @import { Rule, Setup } from "../engine/protocol.js"
 * @import { Colour, Node, Stone } from "./tree.js"
 *
 * @typedef {{rule: Rule, size: string, setup?: Setup, position: string[]}} Place A position in a request.
 *
 * @typedef {object} Position
 * @property {Map<string, {stone: Stone, number?: number}>} stones
 * @property {number} count How many stones were played since the last setup.
 * @property {Node} start The node of the last setup, or the root.
 * @property {Place} place
 */

const STONES = /** @type {const} */ (["black", "white", "dead"]);

/** @type {(node: Node) => string | undefined} */
export const pointOf = ({ move }) => (move && move !== "pass" ? move : undefined);

/** @type {(node: Node) => Position} */
export function positionAt(node) {
  const { rule, size, root } = node.tree;
  /** @type {Position} */
  const now = { stones: new Map(), count: 0, start: root, place: { rule, size, position: [] } };
  for (const step of pathTo(node)) {
    const point = pointOf(step);
    const mover = step.move ? opposite(step.to_move) : step.to_move;
    if (step.parent && mover !== step.parent.to_move) now.place.position.push("pass");
    if (step.move) now.place.position.push(step.move);
    if (point) now.stones.set(point, { stone: mover, number: ++now.count });
    if (step.stones || !step.parent) setUp(now, step);
  }
  return now;
}

/** Applies a node's edits, and starts the position afresh from there. @type {(now: Position, node: Node) => void} */
function setUp(now, node) {
  for (const point of node.stones?.empty ?? []) now.stones.delete(point);
  for (const stone of STONES) for (const point of node.stones?.[stone] ?? []) now.stones.set(point, { stone });
  /** @type {Record<Stone, string[]>} */
  const lists = { black: [], white: [], dead: [] };
  for (const [point, { stone }] of now.stones) {
    now.stones.set(point, { stone });
    lists[stone].push(point);
  }
  const isPlain = now.stones.size === 0 && node.to_move === "black";
  now.count = 0;
  now.start = node;
  now.place.position = [];
  now.place.setup = isPlain ? undefined : { ...lists, to_move: node.to_move };
}

/** Splits text into moves. What is no move stays in, for the engine to refuse. @type {(text: string) => string[]} */
export const splitMoves = (text) => text.toLowerCase().match(/pass|[a-z]\d+|[^\s,;]+/g) ?? [];
