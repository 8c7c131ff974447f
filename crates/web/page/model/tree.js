// A game with its variations. It only records: what is legal, and who has won, the engine says.
// Only `changes.js` alters it.

import { Columns, Packer } from "./packed.js";

/**
 * @import * as Wire from "../engine/protocol.js"
 * @import { Content } from "./packed.js"
 *
 * @typedef {Wire.Colour} Colour
 * @typedef {Colour | "dead"} Stone
 *
 * @typedef {object} Findings What the engine has said about a node.
 * @property {number} [chance] Black's win chance.
 * @property {Wire.ReviewedMove} [review]
 * @property {Pick<Wire.ReviewResult, "decided_at" | "players" | "opening_name">} [summary] Of a whole review that ended here.
 */

/** @type {(colour: Colour) => Colour} */
export const opposite = (colour) => (colour === "black" ? "white" : "black");

export class Node {
  /** The child that the user last went to. @type {Node | undefined} */
  visited;
  /** @type {Node[] | undefined} */
  #children;
  /** @type {Partial<Record<Wire.Rule, Findings>> | undefined} */
  #findings;

  /** @param {Tree} tree @param {number} id @param {Node | null} parent @param {Content} content */
  constructor(tree, id, parent, content) {
    this.tree = tree;
    /** Its name in storage, which no edit changes. */
    this.id = id;
    this.parent = parent;
    this.move = content.move;
    this.to_move = content.to_move;
    this.stones = content.stones;
    this.comment = content.comment;
    this.labels = content.labels;
    this.marks = content.marks;
    this.properties = content.properties;
    tree.made.set(id, this);
  }

  /** The first continues the main line. They are unpacked when they are first asked for. @returns {Node[]} */
  get children() {
    const { tree } = this;
    return (this.#children ??= this.childIds.map((id) => new Node(tree, id, this, tree.columns.content(id))));
  }

  /** @returns {number[]} */
  get childIds() {
    return this.#children?.map(({ id }) => id) ?? this.tree.columns.children(this.id);
  }

  /** Under the tree's present rule. @returns {Findings} */
  get findings() {
    return ((this.#findings ??= {})[this.tree.rule] ??= {});
  }
}

export class Tree {
  /** The nodes that have been unpacked or added, also those that were cut out since. @type {Map<number, Node>} */
  made = new Map();

  /** @param {Wire.PackedTree} packed */
  constructor(packed) {
    this.rule = packed.rule;
    this.size = `${packed.size}`;
    /** @type {Wire.Details} */
    this.details = packed.details ?? {};
    this.origin = packed.origin;
    this.columns = new Columns(packed);
    this.nextId = this.columns.count;
    /** @type {Node} */
    this.root = new Node(this, 0, null, this.columns.content(0));
  }

  /** The root stands in for a node that never was. @param {number} id @returns {Node} */
  node(id) {
    const found = this.made.get(id);
    if (found || !(id < this.columns.count)) return found ?? this.root;
    return this.node(this.columns.parent(id)).children.find((child) => child.id === id) ?? this.root;
  }

  /**
   * Goes through a node and all below it in reading order, and unpacks none. What `look` gives for a node, its
   * children get; `undefined` passes them over.
   * @template Trail
   * @param {Node} top
   * @param {Trail} first
   * @param {(content: Content, trail: Trail, id: number) => Trail | undefined} look
   */
  visit(top, first, look) {
    const [ids, trails] = [[top.id], [first]];
    for (let id; (id = ids.pop()) !== undefined;) {
      const node = this.made.get(id);
      const trail = look(node ?? this.columns.content(id), /** @type {Trail} */ (trails.pop()), id);
      if (trail === undefined) continue;
      for (const child of (node?.childIds ?? this.columns.children(id)).reverse()) {
        ids.push(child);
        trails.push(trail);
      }
    }
  }

  pack() {
    const packer = new Packer(this);
    this.visit(this.root, 0, (content, parent) => packer.push(parent, content));
    return packer.packed;
  }
}

/** A node and all below it. @type {(top: Node) => number} */
export function countFrom(top) {
  let count = 0;
  top.tree.visit(top, 0, () => ++count);
  return count;
}

/** From the root to a node. @type {(node: Node) => Node[]} */
export function pathTo(node) {
  const path = [node];
  for (let { parent } = node; parent; parent = parent.parent) path.push(parent);
  return path.reverse();
}

/** @type {(content: Content, name: string) => string} */
export const propertyOf = ({ properties }, name) => properties?.find(([other]) => other === name)?.[1] ?? "";

/** The title that SGF and RenLib keep beside a comment. @type {(content: Content) => string} */
export const titleOf = (content) => propertyOf(content, "N").replace(/\\(.)/gs, "$1");

/** @type {(content: Content) => string} */
export const textOf = (content) => [titleOf(content), content.comment].filter(Boolean).join("\n");

/** @type {(node: Node) => Node | undefined} */
export const nextOf = (node) => node.visited ?? node.children[0];

/** From the root through a node to the end of the line that was last followed. @type {(node: Node) => Node[]} */
export function lineThrough(node) {
  const line = pathTo(node);
  for (let next = nextOf(node); next; next = nextOf(next)) line.push(next);
  return line;
}

/** @type {(node: Node, move: string) => Node | undefined} */
export const childWith = (node, move) =>
  node.children.find((child) => child.move === move && child.to_move !== node.to_move);

/** @type {(node: Node) => boolean} */
export const isOnMainLine = (node) => pathTo(node).every((step) => !step.parent || step.parent.children[0] === step);

/** Whether it holds nothing but its move. @type {(node: Node) => boolean} */
export const isBare = ({ children, comment, labels, marks, stones }) =>
  !(children.length || comment || labels?.length || marks?.length || stones);
