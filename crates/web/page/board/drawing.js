// Paints the board as SVG. Colours are attributes, so that a copy of the drawing is a whole picture.

import { draw } from "../graph.js";
import { CELL, MARGIN } from "./geometry.js";

/**
 * @import { Geometry } from "./geometry.js"
 * @import { Colour, Stone } from "../model/tree.js"
 *
 * @typedef {object} Piece
 * @property {string} point
 * @property {Stone} stone
 * @property {number} [number]
 * @property {boolean} [isLast]
 * @property {boolean} [isFaint] Not played yet.
 *
 * @typedef {object} Sign
 * @property {string} point
 * @property {keyof typeof BADGES | keyof typeof SHAPES | "label" | "next"} kind
 * @property {string} [text]
 * @property {Stone} [on] The stone beneath it.
 * @property {Colour} [colour] Of a next move.
 */

const [WOOD, LINE, RED, BLUE, GREEN, PAPER] = ["#e6c388", "#4d3717", "#c4271d", "#1d5fc4", "#146c43", "#fffaf0"];
const RADIUS = 18.6;
/** The widest that a sign's text may be, and the smallest type. What is longer is cut. */
const [TEXT_WIDTH, LEAST_SIZE] = [27, 8.5];

/** Signs with a text, square so that none passes for a stone: fill, ink, and the dashes of a rim. */
const BADGES = {
  best: [BLUE, "#fff"],
  candidate: ["#a9c6f0", "#102f5e"],
  "proved win": [GREEN, "#fff"],
  "believed win": [PAPER, GREEN, "4 3"],
  "proved loss": [RED, "#fff"],
  "believed loss": [PAPER, RED, "4 3"],
  book: [PAPER, LINE, "none"],
  wrong: [RED, "#fff"],
  offer: [PAPER, BLUE, "none"],
  hint: [BLUE, "#fff"],
  defence: [GREEN, "#fff"],
  better: [PAPER, GREEN, "none"],
  delay: [PAPER, GREEN, "none"],
  unsettled: [PAPER, LINE, "4 3"],
};

/** Outlines, as paths from a point's centre. */
const SHAPES = {
  forbidden: "m-8-8 16 16m0-16-16 16",
  cross: "m-8-8 16 16m0-16-16 16",
  triangle: "m0-11 10 17h-20z",
  square: "m-8-8h16v16h-16z",
  circle: "m-9 0a9 9 0 1 0 18 0a9 9 0 1 0-18 0",
  excluded: "m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0m3 7 14-14",
  only: "m-14-14h8m12 0h8v8m0 12v8h-8m-12 0h-8v-8m0-12v-8",
  unscored: "m0-10 10 10-10 10-10-10z",
  offered: "m-9 0h18m-9-9v18",
};

/** @type {(parent: Element, x: number, y: number, text: string, size: number, fill: string) => Element} */
const write = (parent, x, y, text, size, fill) =>
  draw(parent, "text", { x, y: y + 0.35 * size, "font-size": size, fill }, text);

/** In ems. Chinese and Japanese letters are square. @type {(letters: string[]) => number} */
const widthOf = (letters) =>
  letters.reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : /[W%M]/.test(letter) ? 0.9 : 0.63), 0);

/** Keeps a text within its point, on two lines if need be. @type {typeof write} */
function writeToFit(parent, x, y, text, most, fill) {
  const letters = [...text];
  while (widthOf(letters) > (2 * TEXT_WIDTH) / LEAST_SIZE) letters.splice(-2, 2, "…");
  const half = Math.ceil(letters.length / 2);
  const isLong = widthOf(letters) > 2.9;
  const rows = isLong ? [letters.slice(0, half), letters.slice(half)] : [letters];
  const size = Math.min(isLong ? 14 : most, TEXT_WIDTH / Math.max(...rows.map(widthOf)));
  rows.forEach((row, index) => write(parent, x, y + size * (index - (rows.length - 1) / 2), row.join(""), size, fill));
  return parent;
}

/** @type {(layer: Element, geometry: Geometry) => void} */
export function paintGrid(layer, geometry) {
  const { rows, width, height, isSideways } = geometry;
  const [right, bottom] = [width - MARGIN, height - MARGIN];
  layer.replaceChildren();
  draw(layer, "rect", { class: "wood", width, height, fill: WOOD });
  const across = rows.map((_, row) => `M${MARGIN} ${MARGIN + CELL * row}H${right}`);
  const down = rows[0].map((_, column) => `M${MARGIN + CELL * column} ${MARGIN}V${bottom}`);
  draw(layer, "path", { d: [...across, ...down].join(""), stroke: LINE, "stroke-opacity": 0.62 });
  draw(layer, "path", {
    d: `M${MARGIN} ${MARGIN}H${right}V${bottom}H${MARGIN}z`,
    fill: "none",
    stroke: LINE,
    "stroke-width": 1.6,
  });
  for (const point of stars(rows)) draw(layer, "circle", { ...geometry.centre(point), r: 3.6, fill: LINE });

  const names = draw(layer, "g", { class: "coordinates", "font-size": 12, "font-weight": 400, fill: "#3f2d12" });
  /** @type {(point: string, isLetter: boolean) => string} */
  const half = (point, isLetter) => (isLetter ? point[0] : point.slice(1));
  rows.forEach(([point], row) => draw(names, "text", { x: 12, y: MARGIN + CELL * row + 4 }, half(point, isSideways)));
  rows[0].forEach((point, column) =>
    draw(names, "text", { x: MARGIN + CELL * column, y: height - 7 }, half(point, !isSideways)),
  );
}

/** The dots that guide the eye. @type {(rows: string[][]) => string[]} */
function stars(rows) {
  const [width, height] = [rows[0].length, rows.length];
  const corners =
    Math.min(width, height) < 11 ? [] : [3, height - 4].flatMap((row) => [rows[row][3], rows[row][width - 4]]);
  const centre = rows[(height - 1) / 2]?.[(width - 1) / 2];
  return centre ? [...corners, centre] : corners;
}

/** @type {(group: Element, geometry: Geometry, piece: Piece) => void} */
export function paintPiece(group, geometry, { point, stone, number, isLast, isFaint }) {
  const { cx, cy } = geometry.centre(point);
  if (!isFaint) draw(group, "circle", { cx: cx + 1, cy: cy + 2, r: RADIUS + 3, fill: "url(#shadow)" });
  const piece = draw(group, "g", { "data-point": point, class: stone });
  const [stroke, width] = isFaint && number ? [BLUE, 2] : ["#0004", 0.6];
  const fill = stone === "dead" ? "#8a857a" : `url(#${stone}-stone)`;
  draw(piece, "circle", {
    cx,
    cy,
    r: RADIUS,
    fill,
    "fill-opacity": isFaint ? (number ? 0.78 : 0.55) : 1,
    stroke,
    "stroke-width": width,
  });
  const accent = stone === "black" ? "#ff8a75" : RED;
  if (number) write(piece, cx, cy, `${number}`, number < 100 ? 17 : 14, isLast ? accent : inkOn(stone));
  else if (isLast) draw(piece, "circle", { cx, cy, r: 4.5, fill: accent });
}

/** @type {(stone?: Stone) => string} */
const inkOn = (stone) => (stone === "black" ? "#fff" : "#1c1c1c");

/** @type {(group: Element, geometry: Geometry, sign: Sign) => void} */
export function paintSign(group, geometry, { point, kind, text = "", on, colour }) {
  const { cx, cy } = geometry.centre(point);
  const sign = draw(group, "g", { "data-point": point, class: kind });
  if (kind === "label") {
    if (!on) draw(sign, "circle", { class: "wood", cx, cy, r: 17, fill: WOOD });
    writeToFit(sign, cx, cy, text, 24, inkOn(on));
  } else if (kind === "next") {
    draw(sign, "circle", {
      cx,
      cy,
      r: 6.5,
      fill: colour === "black" ? "#1c1c1c" : "#fff",
      stroke: LINE,
      "stroke-width": 0.8,
    });
  } else if (kind in SHAPES) {
    const d = `M${cx} ${cy}${SHAPES[/** @type {keyof typeof SHAPES} */ (kind)]}`;
    const [stroke, width] = kind === "forbidden" ? [RED, 4] : [kind === "only" ? BLUE : inkOn(on), 2.4];
    draw(sign, "path", {
      d,
      fill: "none",
      stroke,
      "stroke-width": width,
      "stroke-linecap": "round",
      "stroke-linejoin": "round",
    });
  } else {
    const [fill, ink, dashes] = BADGES[/** @type {keyof typeof BADGES} */ (kind)];
    const rim = dashes ? { stroke: ink, "stroke-width": 1.8, "stroke-dasharray": dashes } : undefined;
    draw(sign, "rect", { x: cx - 16, y: cy - 16, width: 32, height: 32, rx: 8, fill, ...rim });
    writeToFit(sign, cx, cy, text, 19, ink);
  }
}

/** Rings a stone of a row that wins, or with dashes of one that does not. @type {(group: Element, geometry: Geometry, ring: {point: string, wins: boolean}) => void} */
export function paintRing(group, geometry, { point, wins }) {
  const line = { stroke: wins ? RED : BLUE, "stroke-width": 3, "stroke-dasharray": wins ? "none" : "5 4" };
  draw(group, "circle", { ...geometry.centre(point), r: RADIUS, fill: "none", ...line });
}

/** Lights the square between two corners. @type {(group: Element, geometry: Geometry, corners: string[]) => void} */
export function paintZone(group, geometry, corners) {
  const [one, other] = corners.map((point) => geometry.centre(point));
  const [x, y] = [Math.min(one.cx, other.cx) - CELL / 2, Math.min(one.cy, other.cy) - CELL / 2];
  const side = Math.abs(one.cx - other.cx) + CELL;
  draw(group, "rect", {
    x,
    y,
    width: side,
    height: side,
    rx: 10,
    fill: "#fff",
    "fill-opacity": 0.35,
    stroke: BLUE,
    "stroke-width": 1.5,
  });
}

/**
 * Lines through a point, which show past a finger.
 * @type {(group: Element, geometry: Geometry, point: string) => void}
 */
export function paintSights(group, geometry, point) {
  const { cx, cy } = geometry.centre(point);
  const d = `M${MARGIN} ${cy}H${geometry.width - MARGIN}M${cx} ${MARGIN}V${geometry.height - MARGIN}`;
  draw(group, "path", { d, stroke: BLUE, "stroke-width": 2.5, "stroke-opacity": 0.7 });
}
