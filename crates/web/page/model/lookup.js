// Finding things in a tree: words in its notes, and other ways to one position.

import { positionAt } from "./position.js";
import { opposite, textOf } from "./tree.js";
import { parseSize } from "../board/geometry.js";

/**
 * @import { Colour, Node, Tree } from "./tree.js"
 * @typedef {{node: Node, isMirrored: boolean}} Twin
 */

/** So many nodes can be looked at within one step. */
const TWIN_EFFORT = 20_000;

/** Case and accents do not count. @type {(text: string) => string} */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("đ", "d");

/** The ids of the nodes whose notes hold all the words. @type {(tree: Tree, query: string) => number[]} */
export function findNotes(tree, query) {
  const words = folded(query).split(/\s+/).filter(Boolean);
  /** @type {number[]} */
  const ids = [];
  tree.visit(tree.root, true, (content, _, id) => {
    if (!content.comment && !content.properties && !content.labels) return true;
    const text = folded([textOf(content), ...(content.labels ?? []).map(([, label]) => label)].join(" "));
    if (words.every((word) => text.includes(word))) ids.push(id);
    return true;
  });
  return ids;
}

/** The turns and reflections of a board, the identity first. @type {(size: string) => ((point: string) => string)[]} */
function symmetries(size) {
  const { width, height } = parseSize(size);
  return Array.from({ length: width === height ? 8 : 4 }, (_, kind) => (point) => {
    const [column, row] = [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];
    const [x, y] = [kind & 1 ? width - 1 - column : column, kind & 2 ? height - 1 - row : row];
    return String.fromCharCode(97 + (kind & 4 ? y : x)) + (1 + (kind & 4 ? x : y));
  });
}

/**
 * The other nodes with the position of this one, or with that after one more move, or with its mirror image.
 * Only lines made of the position's own stones are followed, so the size of the tree hardly matters.
 * @type {(node: Node, move?: string) => Twin[]}
 */
export function findTwins(node, move) {
  const { tree } = node;
  const { stones, start, place } = positionAt(node);
  const played = [...stones].flatMap(([point, { stone, number }]) => (number ? [{ point, stone }] : []));
  if (move) played.push({ point: move, stone: node.to_move });
  const toMove = move ? opposite(node.to_move) : node.to_move;
  /** @type {Map<number, boolean>} */
  const found = new Map();
  let effort = TWIN_EFFORT;
  for (const [kind, image] of symmetries(tree.size)
    .slice(0, place.setup ? 1 : undefined)
    .entries()) {
    const wanted = new Map(played.map(({ point, stone }) => [image(point), stone]));
    tree.visit(start, 0, (content, count, id) => {
      if (id === start.id) return count;
      if (content.stones || --effort < 0) return undefined;
      if (!content.move || content.move === "pass") return count;
      if (wanted.get(content.move) !== opposite(content.to_move)) return undefined;
      if (count + 1 < wanted.size) return count + 1;
      if (id !== node.id && content.to_move === toMove && !found.has(id)) found.set(id, kind > 0);
      return undefined;
    });
  }
  return Array.from(found, ([id, isMirrored]) => ({ node: tree.node(id), isMirrored }));
}
