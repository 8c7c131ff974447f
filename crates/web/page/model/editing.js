// What the user does to the tree outside a game.

import { ask } from "../tasks/engine.js";
import { ensureLegal } from "../tasks/status.js";
import { addChild, change, edit, play } from "./history.js";
import { splitMoves } from "./position.js";
import { goTo, here, state } from "./state.js";
import { Tree, childWith, lineThrough, propertyOf } from "./tree.js";

/**
 * @import { Details, Mark, PackedTree, Rule } from "../engine/protocol.js"
 * @import { Colour, Node } from "./tree.js"
 */

/** Goes to a move, and adds it if it is new and legal. @type {(move: string) => Promise<void>} */
export async function playMove(move) {
  const { node } = state;
  if (childWith(node, move) || (await ensureLegal(move))) addLine(node, [move]);
}

/** Goes along moves that are known to be legal. @type {(from: Node, moves: string[]) => void} */
const addLine = (from, moves) => edit(() => goTo(moves.reduce(play, from)));

/** Goes to the position that these moves lead to from the setup. @type {(text: string) => Promise<void>} */
export async function typeMoves(text) {
  const { place, start } = here();
  let position = splitMoves(text);
  // A numbered list, say, is read as a pasted game is.
  if (!position.every((move) => /^(pass|[a-z]\d+)$/.test(move))) {
    const { tree } = await ask({ task: "read", text, rule: place.rule, size: place.size, packed: true });
    position = lineThrough(new Tree(/** @type {PackedTree} */ (tree)).root).flatMap(({ move }) => move ?? []);
  }
  await ask({ task: "status", ...place, position });
  if (here().start === start) addLine(start, position);
}

/** @type {(point: string, stone: Colour | "empty") => void} */
export const setStone = (point, stone) =>
  edit(() => {
    const node = setupNode();
    const without = Object.entries({ ...node.stones }).map(([kind, points]) => [
      kind,
      points.filter((other) => other !== point),
    ]);
    const stones = Object.fromEntries(without);
    change({ set: node.id, content: { stones } });
    const isEmptyAnyway = stone === "empty" && !here().stones.has(point);
    if (!isEmptyAnyway)
      change({ set: node.id, content: { stones: { ...stones, [stone]: [...(stones[stone] ?? []), point] } } });
  });

/** @type {(to_move: Colour) => void} */
export function setTurn(to_move) {
  if (to_move !== state.node.to_move) edit(() => change({ set: setupNode().id, content: { to_move } }));
}

/** Leaves only an empty board. Whatever else the tree holds stays. */
export const clearStones = () =>
  edit(() => {
    const node = setupNode();
    change({ set: node.id, content: { stones: {} } });
    change({ set: node.id, content: { stones: { empty: [...here().stones.keys()] }, to_move: "black" } });
  });

/** A node whose stones may change. Moves before or after the one on the board are left as they are. */
function setupNode() {
  const { node } = state;
  const isFree = !node.move && node.children.length === 0;
  const setup = isFree ? node : addChild(node, { to_move: node.to_move });
  if (!setup.stones) change({ set: setup.id, content: { stones: {} } });
  setup.findings.chance = undefined;
  if (state.game?.tip === setup) state.lastGame = null;
  goTo(setup);
  return setup;
}

/** @type {(rule: Rule) => void} */
export function setRule(rule) {
  state.lastGame = state.lesson = null;
  change({ head: { rule } });
}

/** @type {(node: Node) => void} */
export const deleteFrom = (node) =>
  edit(() => {
    change({ cut: node.id });
    goTo(node.parent);
  });

/** Puts another tree in the place of this one. @type {(packed: PackedTree) => void} */
export const replaceTree = (packed) =>
  edit(() => {
    change({ replace: packed });
    goTo(state.tree.root);
  });

/** Typing on at one comment is one step of the history. @type {(text: string) => void} */
export function setComment(text) {
  const [{ node, doc }, old] = [state, state.node.comment ?? ""];
  let [at, after] = [0, 0];
  while (at < old.length && old[at] === text[at]) at++;
  while (at + after < Math.min(old.length, text.length) && old.at(-1 - after) === text.at(-1 - after)) after++;
  const typed = { type: node.id, at, remove: old.length - at - after, insert: text.slice(at, text.length - after) };
  const last = doc.done.at(-1)?.changes.at(-1);
  const typesOn = last && "type" in last && last.type === node.id && doc.undone.length === 0;
  // Removing several letters at once is a step of its own, so that undo brings them back.
  if (text !== old) edit(() => change(typed), typesOn && typed.remove <= 1);
}

/** @type {(details: Details, date: string) => void} */
export const setDetails = (details, date) =>
  edit(() => {
    const { root, details: old } = state.tree;
    if (Object.entries(details).some(([name, value]) => value !== (Reflect.get(old, name) ?? null)))
      change({ head: { details } });
    if (date === propertyOf(root, "DT")) return;
    const properties = root.properties?.filter(([name]) => name !== "DT") ?? [];
    if (date) properties.push(["DT", date]);
    change({ set: root.id, content: { properties } });
  });

/**
 * Takes away the label on a point, or else writes one.
 * @type {(point: string, text: string) => boolean} Whether it wrote.
 */
export function toggleLabel(point, text) {
  const { id, labels = [] } = state.node;
  const others = labels.filter(([at]) => at !== point);
  const writes = others.length === labels.length;
  if (writes && text === "") return false;
  change({ set: id, content: { labels: writes ? [...others, [point, text]] : others } });
  return writes;
}

/** @type {(point: string, mark: Mark) => void} */
export function toggleMark(point, mark) {
  const { id, marks = [] } = state.node;
  const others = marks.filter(([at]) => at !== point);
  const erases = marks.some(([at, old]) => at === point && old === mark);
  change({ set: id, content: { marks: erases ? others : [...others, [point, mark]] } });
}
