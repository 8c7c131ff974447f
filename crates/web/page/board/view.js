// Keeps the board's drawing and its cells in step with the state.

import { currentPicks, zoneOf } from "../model/picks.js";
import { pointOf } from "../model/position.js";
import { here, onChange, state } from "../model/state.js";
import { status } from "../tasks/status.js";
import { byId, make, setAttribute, whenChanged } from "../ui/dom.js";
import { paintFive, paintGrid, paintPieces, paintSigns, paintZone } from "./drawing.js";
import { CELL, Geometry, MARGIN, parseSize } from "./geometry.js";
import { pieces, signs } from "./scene.js";

/**
 * @import { Piece, Sign } from "./drawing.js"
 * @import { Node } from "../model/tree.js"
 */

export let geometry = new Geometry(parseSize(state.tree.size), state.view);
/** @type {Map<string, HTMLElement>} */
export const cells = new Map();
/** @type {Node | undefined} */
let drawnNode;

/** @type {(frame: {size: string, view: typeof state.view}) => void} */
const showFrame = whenChanged(({ size, view }) => {
  geometry = new Geometry(parseSize(size), view);
  const { width, height } = geometry;
  document.body.style.setProperty("--aspect", `${width / height}`);
  byId("drawing", SVGSVGElement).setAttribute("viewBox", `0 0 ${width} ${height}`);
  paintGrid(byId("grid", SVGGElement), geometry);
  layCells();
});

function layCells() {
  const { rows, width, height } = geometry;
  const grid = byId("points");
  const focused = grid.querySelector(":focus")?.getAttribute("data-point") ?? "";
  const inset = MARGIN - CELL / 2;
  cells.clear();
  for (const point of rows.flat()) cells.set(point, make("div", { role: "gridcell", tabindex: "-1", "data-point": point }));
  grid.style.inset = `${(100 * inset) / height}% ${(100 * inset) / width}%`;
  grid.replaceChildren(...rows.map((row) => make("div", { role: "row" }, ...row.flatMap((point) => cells.get(point) ?? []))));
  cells.get(geometry.pointAt(0.5, 0.5) ?? "")?.setAttribute("tabindex", "0");
  cells.get(focused)?.focus();
}

/**
 * Makes a function that repaints a layer when its content or the board's frame has changed.
 * @template Content
 * @param {string} id
 * @param {(layer: Element, geometry: Geometry, content: Content) => void} paint
 * @returns {(content: Content) => void}
 */
function layer(id, paint) {
  /** @type {(data: {content: Content, frame: unknown}) => void} */
  const show = whenChanged(({ content }) => paint(byId(id, SVGGElement), geometry, content));
  return (content) => show({ content, frame: [state.tree.size, state.view] });
}

const showZone = layer("zone", paintZone);
const showFive = layer("five", paintFive);
const showSigns = layer("signs", paintSigns);
const showPieces = layer("pieces", (group, geometry, /** @type {Piece[]} */ content) => {
  const isNext = state.node.parent === drawnNode;
  paintPieces(group, geometry, content, isNext ? pointOf(state.node) : undefined);
});

/** Names each point for a screen reader, as `h8, black, move 1`. @type {(signs: Sign[]) => void} */
function labelCells(signs) {
  const { stones } = here();
  const signed = new Map(signs.map((sign) => [sign.point, sign]));
  for (const [point, cell] of cells) {
    const [piece, sign] = [stones.get(point), signed.get(point)];
    const text = /[\p{L}\d]/u.test(sign?.text ?? "") ? ` ${sign?.text}` : "";
    const parts = [point, piece?.stone, piece?.number && `move ${piece.number}`, sign && sign.kind + text];
    setAttribute(cell, "aria-label", parts.filter(Boolean).join(", "));
  }
}

onChange(() => {
  const [picks, shown] = [currentPicks(), signs()];
  showFrame({ size: state.tree.size, view: state.view });
  showZone(picks ? zoneOf(picks) : []);
  showPieces(pieces());
  showFive((!state.preview && status.answer?.winning_row) || []);
  showSigns(shown);
  labelCells(shown);
  drawnNode = state.node;
});
