// A tree as columns of numbers, which is how it travels and is stored.

/**
 * @import { PackedTree, TreeNode } from "../engine/protocol.js"
 *
 * @typedef {Omit<TreeNode, "parent">} Content
 * @typedef {Pick<PackedTree, "rule" | "size" | "details" | "origin">} Head
 */

const COLUMNS = 26;
/** By their number in a packed tree. */
const MOVES = [
  undefined,
  "pass",
  ...Array.from(
    { length: COLUMNS ** 2 },
    (_, at) => String.fromCharCode(97 + (at % COLUMNS)) + (1 + Math.floor(at / COLUMNS)),
  ),
];
const NUMBERS = new Map(MOVES.map((move, number) => [move, number]));

/** Packs nodes one by one, each after its parent and its elder siblings. */
export class Packer {
  /** @param {Head} head */
  constructor({ rule, size, details, origin }) {
    /** @type {PackedTree} */
    this.packed = { rule, size, details, origin, parents: [], moves: [], labels: [], notes: [] };
  }

  /** Gives the node's place. @param {number} parent @param {Content} content */
  push(parent, { move, to_move, labels, stones, comment, marks, properties }) {
    const { packed } = this;
    const place = packed.moves.length;
    packed.parents.push(place - parent);
    packed.moves.push(2 * (NUMBERS.get(move ?? undefined) ?? 0) + Number(to_move === "white"));
    for (const [point, text] of labels ?? []) packed.labels.push([place, point, text]);
    if (stones || comment || marks || properties) packed.notes.push([place, { stones, comment, marks, properties }]);
    return place;
  }
}

/** A tree without branches. @param {Head} head @param {Content} root @param {string[]} moves */
export function packLine(head, root = { to_move: "black" }, moves = []) {
  const packer = new Packer(head);
  packer.push(0, root);
  moves.forEach((move, index) => {
    packer.push(index, { move, to_move: (index % 2 === 0) === (root.to_move === "black") ? "white" : "black" });
  });
  return packer.packed;
}

/** Where the entries of a node begin, in a list that is in the order of the nodes. @type {(list: [number, ...unknown[]][], place: number) => number} */
function firstOf(list, place) {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (list[middle][0] < place) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Reads single nodes of a packed tree, so that a library of millions needs no object for each. */
export class Columns {
  /** @type {PackedTree} */
  #packed;
  #firstChild;
  #nextSibling;

  /** @param {PackedTree} packed */
  constructor(packed) {
    this.#packed = packed;
    this.count = packed.moves.length;
    this.#firstChild = new Uint32Array(this.count);
    this.#nextSibling = new Uint32Array(this.count);
    for (let place = this.count - 1; place > 0; place--) {
      const parent = this.parent(place);
      this.#nextSibling[place] = this.#firstChild[parent];
      this.#firstChild[parent] = place;
    }
    this.hasBranches = this.#nextSibling.some(Boolean);
  }

  /** @param {number} place */
  parent(place) {
    return place - this.#packed.parents[place];
  }

  /** @param {number} place */
  children(place) {
    const places = [];
    for (let child = this.#firstChild[place]; child; child = this.#nextSibling[child]) places.push(child);
    return places;
  }

  /** @param {number} place @returns {Content} */
  content(place) {
    const { moves, labels, notes } = this.#packed;
    /** @type {Content} */
    const content = { move: MOVES[moves[place] >> 1], to_move: moves[place] & 1 ? "white" : "black" };
    for (let at = firstOf(labels, place); labels[at]?.[0] === place; at++) {
      (content.labels ??= []).push([labels[at][1], labels[at][2]]);
    }
    const noted = notes[firstOf(notes, place)];
    return noted?.[0] === place ? Object.assign(content, noted[1]) : content;
  }
}
