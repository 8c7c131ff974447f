// Where a point appears, on a board that may be turned and mirrored.

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {{turns: number, isMirrored: boolean}} View Mirrored left to right, then turned clockwise.
 */

export const CELL = 40;
export const MARGIN = 40;
const A = "a".charCodeAt(0);

/** @type {(text: string) => Size} */
export function parseSize(text) {
  const [width, height = width] = text.split("x").map(Number);
  return { width, height };
}

export class Geometry {
  /** The points as the eye meets them: by rows from the top, each from the left. @type {string[][]} */
  rows;
  /** @type {Map<string, {column: number, row: number}>} */
  #places = new Map();

  /** @param {Size} size @param {View} view */
  constructor({ width, height }, { turns, isMirrored }) {
    let rows = Array.from({ length: height }, (_, row) =>
      Array.from({ length: width }, (_, column) => `${String.fromCharCode(A + column)}${height - row}`),
    );
    if (isMirrored) rows = rows.map((row) => row.toReversed());
    for (let turn = 0; turn < turns; turn++) {
      const before = rows;
      rows = before[0].map((_, column) => before.map((row) => row[column]).toReversed());
    }
    rows.forEach((points, row) => points.forEach((point, column) => this.#places.set(point, { column, row })));
    this.rows = rows;
    this.isSideways = turns % 2 === 1;
    this.width = 2 * MARGIN + CELL * (rows[0].length - 1);
    this.height = 2 * MARGIN + CELL * (rows.length - 1);
  }

  /** @param {string} point */
  place(point) {
    return this.#places.get(point) ?? { column: 0, row: 0 };
  }

  /** @param {string} point */
  centre(point) {
    const { column, row } = this.place(point);
    return { cx: MARGIN + CELL * column, cy: MARGIN + CELL * row };
  }

  /**
   * The point at a share of the board's width and height, if any.
   * @param {number} across @param {number} down @returns {string | undefined}
   */
  pointAt(across, down) {
    const line = (/** @type {number} */ offset) => Math.round((offset - MARGIN) / CELL);
    return this.rows[line(down * this.height)]?.[line(across * this.width)];
  }
}
