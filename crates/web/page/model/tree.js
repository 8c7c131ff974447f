// A game with its variations. It only records: what is legal, and who has won, the engine says.

/**
 * @import * as Wire from "../engine/protocol.js"
 *
 * @typedef {Wire.Colour} Colour
 * @typedef {Colour | "dead"} Stone
 *
 * @typedef {object} Findings What the engine has said about a node.
 * @property {number} [chance] Black's win chance.
 * @property {Wire.ReviewedMove} [review]
 *
 * @typedef {Omit<Wire.TreeNode, "parent"> & Findings & {parent: Node | null, children: Node[], visited?: Node}} Node
 *   The first child continues the main line, and `visited` is the one that the user last went to.
 * @typedef {{rule: Wire.Rule, size: string, details: Wire.Details, origin?: Wire.Tree["origin"], root: Node}} Tree
 */

/** @type {(colour: Colour) => Colour} */
export const opposite = (colour) => (colour === "black" ? "white" : "black");

/** @type {(rule: Wire.Rule, size: string) => Tree} */
export const emptyTree = (rule, size) => ({
  rule,
  size,
  details: {},
  root: { parent: null, children: [], to_move: "black" },
});

/** @type {(flat: Wire.Tree) => Tree} */
export function unflatten({ rule, size, details = {}, origin, nodes }) {
  /** @type {Node[]} */
  const linked = [];
  for (const flat of nodes) {
    const parent = linked[flat.parent ?? -1] ?? null;
    const node = { ...flat, parent, children: [] };
    parent?.children.push(node);
    linked.push(node);
  }
  return { rule, size: `${size}`, details, origin, root: linked[0] };
}

/** @type {(tree: Tree, keepsFindings?: boolean) => Wire.Tree} */
export function flatten({ rule, size, details, origin, root }, keepsFindings = false) {
  const all = nodesFrom(root);
  const places = new Map(all.map((node, index) => [node, index]));
  const nodes = all.map(({ parent, move, to_move, stones, comment, labels, marks, properties, chance, review }) => ({
    parent: parent && places.get(parent),
    move,
    to_move,
    stones,
    comment,
    labels,
    marks,
    properties,
    ...(keepsFindings && { chance, review }),
  }));
  return { rule, size, details, origin, nodes };
}

/** A node and all below it, each after its parent and its elder siblings. @type {(top: Node) => Node[]} */
export function nodesFrom(top) {
  const nodes = [top];
  for (const node of nodes) for (const child of node.children) nodes.push(child);
  return nodes;
}

/** From the root to a node. @type {(node: Node) => Node[]} */
export function pathTo(node) {
  const path = [node];
  for (let { parent } = node; parent; parent = parent.parent) path.push(parent);
  return path.reverse();
}

/** The title that SGF and RenLib keep beside a comment. @type {(node: Node) => string} */
export const titleOf = (node) => node.properties?.find(([name]) => name === "N")?.[1] ?? "";

/** @type {(node: Node) => string} */
export const textOf = (node) => [titleOf(node), node.comment].filter(Boolean).join("\n");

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

/** The child with a move, which is added if there is none yet. @type {(node: Node, move: string) => Node} */
export const play = (node, move) => childWith(node, move) ?? addChild(node, { move, to_move: opposite(node.to_move) });

/** @type {(parent: Node, content: Omit<Wire.TreeNode, "parent">) => Node} */
export function addChild(parent, content) {
  const child = { ...content, parent, children: [] };
  parent.children.push(child);
  return child;
}

/** Takes a node out with all below it. @type {(node: Node) => () => void} Gives what puts it back. */
export function cut(node) {
  const parent = /** @type {Node} */ (node.parent);
  const place = parent.children.indexOf(node);
  parent.children.splice(place, 1);
  if (parent.visited === node) parent.visited = undefined;
  return () => parent.children.splice(place, 0, node);
}

/** @type {(node: Node) => boolean} */
export const isOnMainLine = (node) => pathTo(node).every((step) => !step.parent || step.parent.children[0] === step);

/** Makes the way to a node the main line. @type {(node: Node) => void} */
export function promote(node) {
  for (const step of pathTo(node)) {
    const siblings = step.parent?.children;
    siblings?.unshift(...siblings.splice(siblings.indexOf(step), 1));
  }
}

/** Which child to take at each step from the root: a node's name in storage. @type {(node: Node) => number[]} */
export const addressOf = (node) => pathTo(node).flatMap((step) => step.parent?.children.indexOf(step) ?? []);

/** @type {(tree: Tree, address: number[]) => Node} */
export const nodeAt = ({ root }, address) => address.reduce((node, index) => node.children[index] ?? node, root);
