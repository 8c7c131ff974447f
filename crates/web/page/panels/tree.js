// The tree around the board's node, drawn with a column for each move and a row for each variation.

import { draw } from "../graph.js";
import { goTo, onChange, state } from "../model/state.js";
import { lineThrough, opposite, pathTo, textOf } from "../model/tree.js";
import { byId, whenChanged } from "../ui/dom.js";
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

/** @type {(cells: Cell[]) => void} */
const paint = whenChanged((cells) => {
  const at = (/** @type {number} */ column, /** @type {number} */ row) => [ACROSS * column + 24, DOWN * (row + 0.5)];
  drawing.replaceChildren();
  drawing.setAttribute("width", `${ACROSS * (Math.max(...cells.map(({ column }) => column)) + 1) + 4}`);
  drawing.setAttribute("height", `${DOWN * (cells[cells.length - 1].row + 1)}`);
  for (const kind of ["", "followed"]) {
    const linked = cells.filter((cell) => cell.column > 0 && cell.kind.includes(kind));
    const d = linked
      .map(({ column, row, from }) => `M${at(column - 1, from)}V${at(column, row)[1]}h${ACROSS}`)
      .join("");
    draw(drawing, "path", { d, class: kind });
  }
  for (const { id, column, row, text, kind } of cells) {
    const [x, y] = at(column, row);
    const group = draw(drawing, "g", { class: kind, "data-node": id });
    draw(group, "rect", { x: x - 17, y: y - 10, width: 34, height: 20, rx: 10 });
    draw(group, "text", { x, y: y + 4 }, text);
    if (kind.includes("more")) draw(group, "text", { x: x + 23, y: y - 2, class: "plus" }, "+");
    if (kind.includes("current")) requestAnimationFrame(() => pane.scrollTo(0, y - pane.clientHeight / 3));
  }
});

drawing.addEventListener("click", ({ target }) => {
  const id = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
  if (id) goTo(state.tree.node(Number(id)));
});

onChange(() => {
  pane.hidden = shownPane() !== "tree";
  if (!pane.hidden) paint(layOut());
});
