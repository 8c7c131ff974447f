// The few changes of which every edit is made. They are stored as they are, so their meaning must stay.

import { Node, Tree } from "./tree.js";

/**
 * @import { Details, PackedTree, Rule } from "../engine/protocol.js"
 * @import { Content } from "./packed.js"
 *
 * @typedef {{add: number, to: number, content: Content}
 *   | {cut: number}
 *   | {first: number}
 *   | {set: number, content: Partial<Content>}
 *   | {type: number, at: number, remove: number, insert: string}
 *   | {head: {rule?: Rule, details?: Details}}
 *   | {replace: PackedTree}} Change
 *   Numbers are the ids of nodes. `first` makes a node its parent's first child, and `type` alters its comment.
 */

/** @type {<T extends object>(target: T, fields: Partial<T>) => () => void} */
function assign(target, fields) {
  const before = Object.fromEntries(Object.keys(fields).map((name) => [name, Reflect.get(target, name)]));
  Object.assign(target, fields);
  return () => Object.assign(target, before);
}

/** Puts a node among its siblings, or with -1 takes it out. @type {(node: Node, place: number) => () => void} */
function seat(node, place) {
  const parent = /** @type {Node} */ (node.parent);
  const before = parent.children.indexOf(node);
  if (before >= 0) parent.children.splice(before, 1);
  if (place >= 0) parent.children.splice(place, 0, node);
  else if (parent.visited === node) parent.visited = undefined;
  return () => seat(node, before);
}

/** Makes a change, and gives what undoes it. @type {(sheet: {tree: Tree}, change: Change) => () => void} */
export function apply(sheet, change) {
  const { tree } = sheet;
  if ("replace" in change) return assign(sheet, { tree: new Tree(change.replace) });
  if ("head" in change) return assign(tree, change.head);
  if ("cut" in change) return seat(tree.node(change.cut), -1);
  if ("first" in change) return seat(tree.node(change.first), 0);
  if ("set" in change) return assign(tree.node(change.set), change.content);
  if ("type" in change) {
    const [node, { at, remove, insert }] = [tree.node(change.type), change];
    const old = node.comment ?? "";
    return assign(node, { comment: old.slice(0, at) + insert + old.slice(at + remove) || undefined });
  }
  const parent = tree.node(change.to);
  tree.nextId = Math.max(tree.nextId, change.add + 1);
  return seat(tree.made.get(change.add) ?? new Node(tree, change.add, parent, change.content), parent.children.length);
}
