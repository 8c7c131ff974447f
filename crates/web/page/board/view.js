// Keeps the board's drawing and its cells in step with the state.

import { draw } from "../graph.js";
import { currentPicks, zoneOf } from "../model/picks.js";
import { pointOf } from "../model/position.js";
import { here, onChange, state } from "../model/state.js";
import { byId, make, setAttribute, showList, whenChanged } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { paintGrid, paintPiece, paintRing, paintSign, paintZone } from "./drawing.js";
import { CELL, Geometry, MARGIN, parseSize } from "./geometry.js";
import { pieces, rings, signs } from "./scene.js";

/**
 * @import { Sign } from "./drawing.js"
 * @import { Node } from "../model/tree.js"
 */

export let geometry = new Geometry(parseSize(state.tree.size), state.view);
/** @type {Map<string, HTMLElement>} */
export const cells = new Map();
/** @type {Node | undefined} */
let drawnNode;
/** @type {Sign[]} */
let drawnSigns = [];

/** The kind of sign that the user sees on a point. @type {(point: string | undefined) => Sign["kind"] | undefined} */
export const signAt = (point) => drawnSigns.find((sign) => sign.point === point)?.kind;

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
  for (const point of rows.flat())
    cells.set(point, make("div", { role: "gridcell", tabindex: "-1", "data-point": point }));
  grid.style.inset = `${(100 * inset) / height}% ${(100 * inset) / width}%`;
  grid.replaceChildren(
    ...rows.map((row) => make("div", { role: "row" }, ...row.flatMap((point) => cells.get(point) ?? []))),
  );
  cells.get(geometry.pointAt(0.5, 0.5) ?? "")?.setAttribute("tabindex", "0");
  cells.get(focused)?.focus();
}

/**
 * Makes a function that shows items in a layer. It paints only those that differ from last time,
 * which spares the browser the rest of the board.
 * @template Item
 * @param {string} id
 * @param {(group: Element, geometry: Geometry, item: Item) => void} paint
 * @returns {(items: Item[]) => void}
 */
export function layer(id, paint) {
  const parent = byId(id, SVGGElement);
  /** @type {WeakMap<Element, {content: string, geometry: Geometry}>} */
  const painted = new WeakMap();
  return (items) =>
    showList(
      parent,
      items,
      () => draw(parent, "g", {}),
      (group, item) => {
        const [before, content] = [painted.get(group), JSON.stringify(item)];
        if (before?.content === content && before.geometry === geometry) return;
        painted.set(group, { content, geometry });
        group.replaceChildren();
        paint(group, geometry, item);
      },
    );
}

const showZones = layer("zone", paintZone);
const showPieces = layer("pieces", paintPiece);
const showRings = layer("five", paintRing);
const showSigns = layer("signs", paintSign);

/** Names each point for a screen reader, as `h8, black, move 1`. @type {(signs: Sign[]) => void} */
function labelCells(signs) {
  const { stones } = here();
  const signed = new Map(signs.map((sign) => [sign.point, sign]));
  for (const [point, cell] of cells) {
    const [piece, sign] = [stones.get(point), signed.get(point)];
    if (!piece && !sign) {
      setAttribute(cell, "aria-label", point);
      continue;
    }
    const text = /[\p{L}\d]/u.test(sign?.text ?? "") ? ` ${sign?.text}` : "";
    const parts = [
      point,
      piece && t(`stone.${piece.stone}`),
      piece?.number && t("board.move", { number: piece.number }),
      sign && t(`sign.${sign.kind}`) + text,
    ];
    setAttribute(cell, "aria-label", parts.filter(Boolean).join(", "));
  }
}

onChange(() => {
  const [picks, shown] = [currentPicks(), signs()];
  showFrame({ size: state.tree.size, view: state.view });
  showZones([picks ? zoneOf(picks) : []].filter((corners) => corners.length > 0));
  showPieces(pieces());
  showRings(rings());
  showSigns(shown);
  labelCells(shown);
  drawnSigns = shown;
  const isNewInGame = state.mode === "play" && state.node.parent === drawnNode && pointOf(state.node);
  if (isNewInGame) byId("pieces", SVGGElement).lastElementChild?.lastElementChild?.classList.add("fresh");
  drawnNode = state.node;
});
