// What the user does to the tree outside a game.

import { ask } from "../tasks/engine.js";
import { ensureLegal } from "../tasks/status.js";
import { splitMoves } from "./position.js";
import { edited, goTo, here, state } from "./state.js";
import { addChild, childWith, nodesFrom, play } from "./tree.js";

/**
 * @import { Mark, Rule } from "../engine/protocol.js"
 * @import { Colour, Node } from "./tree.js"
 */

/** Goes to a move, and adds it if it is new and legal. @type {(move: string) => Promise<void>} */
export async function playMove(move) {
  const { node } = state;
  if (childWith(node, move) || (await ensureLegal(move))) addLine(node, [move]);
}

/** Goes along moves that are known to be legal. @type {(from: Node, moves: string[]) => void} */
export function addLine(from, moves) {
  const step = (/** @type {Node} */ node, /** @type {string} */ move) => {
    if (!childWith(node, move)) edited();
    return play(node, move);
  };
  goTo(moves.reduce(step, from));
}

/** Goes to the position that these moves lead to from the setup. @type {(text: string) => Promise<void>} */
export async function typeMoves(text) {
  const [{ place, start }, position] = [here(), splitMoves(text)];
  await ask({ task: "status", ...place, position });
  if (here().start === start) addLine(start, position);
}

/** @type {(point: string, stone: Colour | "empty") => void} */
export function setStone(point, stone) {
  const node = setupNode();
  const edits = (node.stones ??= {});
  for (const kind of /** @type {const} */ (["black", "white", "dead", "empty"])) {
    edits[kind] = edits[kind]?.filter((other) => other !== point);
  }
  const isEmptyAnyway = stone === "empty" && !here().stones.has(point);
  if (!isEmptyAnyway) (edits[stone] ??= []).push(point);
}

/** @type {(colour: Colour) => void} */
export function setTurn(colour) {
  setupNode().to_move = colour;
}

/** A node whose stones may change. Moves before or after the one on the board are left as they are. */
function setupNode() {
  const { node } = state;
  const isFree = !node.move && node.children.length === 0;
  const setup = isFree ? node : addChild(node, { to_move: node.to_move });
  setup.stones ??= {};
  setup.chance = undefined;
  if (state.game?.tip === setup) state.game = null;
  goTo(setup);
  edited();
  return setup;
}

/** @type {(rule: Rule) => void} */
export function setRule(rule) {
  for (const node of nodesFrom(state.tree.root)) node.chance = node.review = undefined;
  state.tree.rule = rule;
  state.game = null;
  edited("game");
}

/**
 * Takes away the label on a point, or else writes one.
 * @type {(point: string, text: string) => boolean} Whether it wrote.
 */
export function toggleLabel(point, text) {
  const { labels = [] } = state.node;
  const others = labels.filter(([at]) => at !== point);
  const writes = others.length === labels.length && text !== "";
  state.node.labels = writes ? [...others, [point, text]] : others;
  edited();
  return writes;
}

/** @type {(point: string, mark: Mark) => void} */
export function toggleMark(point, mark) {
  const { marks = [] } = state.node;
  const others = marks.filter(([at]) => at !== point);
  state.node.marks = marks.some(([at, old]) => at === point && old === mark) ? others : [...others, [point, mark]];
  edited();
}
