// The tree around the board's node, drawn with a column for each move and a row for each variation.

import { draw } from "../graph.js";
import { goTo, onChange, state } from "../model/state.js";
import { lineThrough, opposite, pathTo, textOf } from "../model/tree.js";
import { byId, setAttribute, setText, showList, whenChanged } from "../ui/dom.js";
import { shownPane } from "./moves.js";

/**
 * @import { Node } from "../model/tree.js"
 * @typedef {{id: number, column: number, row: number, from: number, text: string, kind: string}} Cell
 *   `from` is the row of its parent.
 */

const [ACROSS, DOWN] = [50, 27];
const [BEFORE, COLUMNS] = [2, 8];
/** How many of its children a node shows: the board's, one on its line, and any other. */
const [OWN_BRANCHES, LINE_BRANCHES, SIDE_BRANCHES] = [24, 8, 3];
/** Past so many nodes, a variation shows only its first move. Drawing more would slow each step. */
const CELLS = 70;
const [pane, drawing] = [byId("tree-pane"), byId("tree", SVGSVGElement)];
const links = new Map(["", "followed"].map((kind) => [kind, draw(drawing, "path", { class: kind })]));
const layer = draw(drawing, "g", {});

/** @returns {Cell[]} */
function layOut() {
  const path = pathTo(state.node);
  const line = new Set(lineThrough(state.node));
  /** @type {Cell[]} */
  const cells = [];
  let rows = 0;

  /** @type {(node: Node, column: number, from: number) => void} */
  function place(node, column, from) {
    const [row, { children }] = [rows, node];
    const sides = cells.length < CELLS ? SIDE_BRANCHES : 0;
    const most =
      column === COLUMNS - 1 ? 0 : node === state.node ? OWN_BRANCHES : line.has(node) ? LINE_BRANCHES : sides;
    const kinds = [
      node.move ? opposite(node.to_move) : "plain",
      line.has(node) && "followed",
      node === state.node && "current",
      textOf(node) && "noted",
    ];
    const cell = { id: node.id, column, row, from, text: node.move === "pass" ? "–" : (node.move ?? "·"), kind: "" };
    cells.push(cell);
    let shown = 0;
    for (const child of children) {
      if (shown >= most && !(line.has(child) && most > 0)) continue;
      if (shown++ > 0) rows++;
      place(child, column + 1, row);
    }
    cell.kind = [...kinds, shown < children.length && "more"].filter(Boolean).join(" ");
  }

  place(path[Math.max(0, path.length - 1 - BEFORE)], 0, 0);
  return cells;
}

/** @type {(column: number, row: number) => [number, number]} */
const at = (column, row) => [ACROSS * column + 24, DOWN * (row + 0.5)];

function createCell() {
  const group = draw(layer, "g", {});
  draw(group, "rect", { x: -17, y: -10, width: 34, height: 20, rx: 10 });
  draw(group, "text", { y: 4 });
  draw(group, "text", { x: 23, y: -2, class: "plus" });
  return group;
}

/** Its elements are reused, since styling and laying out new ones would be most of a step. @type {(cells: Cell[]) => void} */
const paint = whenChanged((cells) => {
  setAttribute(drawing, "width", `${ACROSS * (Math.max(...cells.map(({ column }) => column)) + 1) + 4}`);
  setAttribute(drawing, "height", `${DOWN * (cells[cells.length - 1].row + 1)}`);
  for (const [kind, path] of links) {
    const linked = cells.filter((cell) => cell.column > 0 && cell.kind.includes(kind));
    const parts = linked.map(({ column, row, from }) => `M${at(column - 1, from)}V${at(column, row)[1]}h${ACROSS}`);
    setAttribute(path, "d", parts.join(""));
  }
  showList(layer, cells, createCell, (group, { id, column, row, text, kind }) => {
    const [[x, y], [, name, plus]] = [at(column, row), group.children];
    setAttribute(group, "transform", `translate(${x} ${y})`);
    setAttribute(group, "class", kind);
    setAttribute(group, "data-node", `${id}`);
    setText(name, text);
    setText(plus, kind.includes("more") ? "+" : "");
    if (kind.includes("current")) requestAnimationFrame(() => pane.scrollTo(0, y - pane.clientHeight / 3));
  });
});

drawing.addEventListener("click", ({ target }) => {
  const id = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
  if (id) goTo(state.tree.node(Number(id)));
});

onChange(() => {
  pane.hidden = shownPane() !== "tree";
  if (!pane.hidden) paint(layOut());
});
