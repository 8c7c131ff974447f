// Stepping through the tree.

import { goTo, isQuizzed, state } from "../model/state.js";
import { lineThrough, nextOf, pathTo } from "../model/tree.js";
import { addCommands } from "../ui/commands.js";

/**
 * @import { Node } from "../model/tree.js"
 * @import { Key } from "../ui/language.js"
 */

/** The same turn in a neighbouring variation, from the nearest branch. @type {(step: number) => Node | undefined} */
function sibling(step) {
  const branch = pathTo(state.node).findLast(({ parent }) => parent && parent.children.length > 1);
  const siblings = branch?.parent?.children ?? [];
  return branch && siblings[siblings.indexOf(branch) + step];
}

/** @type {(node: Node) => boolean} */
const branches = (node) => node.children.length > 1;
const ahead = () => lineThrough(state.node).slice(pathTo(state.node).length);

/** @param {() => Node | null | undefined} target @param {string[]} keys @param {Key} does */
const step = (target, keys, does) => ({
  run: () => goTo(target()),
  isOpen: () => !isQuizzed() && Boolean(target()),
  keys,
  does,
  repeats: true,
});

addCommands({
  back: step(() => state.node.parent, ["ArrowLeft", ","], "do.back"),
  forward: step(() => nextOf(state.node), ["ArrowRight", "."], "do.forward"),
  first: step(() => state.node.parent && state.tree.root, ["Home"], "do.first"),
  last: step(() => ahead().at(-1), ["End"], "do.last"),
  "previous-variation": step(() => sibling(-1), ["ArrowUp"], "do.previous-variation"),
  "next-variation": step(() => sibling(1), ["ArrowDown"], "do.next-variation"),
  "previous-branch": step(
    () => pathTo(state.node).slice(0, -1).findLast(branches),
    ["Shift+ArrowLeft"],
    "do.previous-branch",
  ),
  "next-branch": step(() => ahead().find(branches), ["Shift+ArrowRight"], "do.next-branch"),
});
