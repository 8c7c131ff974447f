// The icons, as strokes in a square of 20. An element names its own in `data-glyph`.

import { draw } from "../graph.js";

/** @type {Record<string, string>} */
const GLYPHS = {
  first: "M5 5v10M14.5 5l-5 5 5 5",
  back: "M12.5 4.5 7 10l5.5 5.5",
  forward: "M7.5 4.5 13 10l-5.5 5.5",
  last: "M15 5v10M5.5 5l5 5-5 5",
  numbers: "M2 10a8 8 0 1 0 16 0a8 8 0 1 0-16 0M8.2 7.9l2.2-1.6v7.4",
  turn: "M16 10a6 6 0 1 1-2-4.5L16 7.5M16.3 3.5v4.3H12",
  mirror: "M10 2.5v15M7 6v8H2.5zM13 6v8h4.5z",
  menu: "M3.5 5.5h13M3.5 10h13M3.5 14.5h13",
  new: "M10 4v12M4 10h12",
  open: "M2.5 15.5v-11h5l2 2.2h8v8.8z",
  paste: "M7 4.5H4.5v13h11v-13H13M7 2.8h6v3.4H7z",
  save: "M10 3v9.5M6 9l4 4 4-4M4 16.5h12",
  picture: "M3 4h14v12H3zM3 14l4.5-5 4 4.5 2-2L17 15M13 7.5h.1",
  link: "M8 12l4-4M9 5.5l1.2-1.2a3.9 3.9 0 0 1 5.5 5.5L14.5 11M11 14.5l-1.2 1.2a3.9 3.9 0 0 1-5.5-5.5L5.5 9",
  keys: "M2 5h16v10H2zM5.5 8.3h.1M8.5 8.3h.1M11.5 8.3h.1M14.5 8.3h.1M6.5 12h7",
  undo: "M7 4 3.5 7.5 7 11M3.5 7.5H12a4.2 4.2 0 0 1 0 8.4H8",
  redo: "M13 4l3.5 3.5L13 11M16.5 7.5H8a4.2 4.2 0 0 0 0 8.4h4",
  recent: "M2.5 10a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0M10 5.5V10l3 2",
  merge: "M5 3v3c0 4 5 3 5 7v4M15 3v3c0 4-5 3-5 7",
  details: "M4 16l.8-3.5L13.5 3.8l2.7 2.7-8.7 8.7zM11.8 5.5l2.7 2.7",
  legend: "M2.5 10a7.5 7.5 0 1 0 15 0a7.5 7.5 0 1 0-15 0M7.8 8a2.2 2.2 0 1 1 2.2 2.4v1.1M10 14h.1",
  settings: "M3 6h7M14 6h3M3 14h3M10 14h7M10 6a2 2 0 1 0 4 0a2 2 0 1 0-4 0M6 14a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  walk: "M3 15h4v-4h4V7h5M13.5 4 16.5 7l-3 3",
  "fork-back": "M17 5l-6 5 6 5M11 10H3M6 7l-3 3 3 3",
  "fork-on": "M3 10h6l7-5M9 10l7 5M12.5 4.3l3.8.5-.8 3.7",
  hint: "M7.5 13.5c0-2-2.3-2.8-2.3-6a4.8 4.8 0 0 1 9.6 0c0 3.2-2.3 4-2.3 6zM8.2 17h3.6",
  promote: "M10 16V5M5.5 9 10 4.5 14.5 9",
  delete: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  triangle: "M10 4l6.5 11.5h-13z",
  circle: "M3.5 10a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0",
  square: "M4.5 4.5h11v11h-11z",
  cross: "M5 5l10 10M15 5 5 15",
};

/** @type {<T extends Element>(element: T, name: string) => T} */
export function addGlyph(element, name) {
  const glyph = draw(element, "svg", { class: "glyph", viewBox: "0 0 20 20", "aria-hidden": "true" });
  draw(glyph, "path", { d: GLYPHS[name] });
  element.prepend(glyph);
  return element;
}

for (const element of document.querySelectorAll("[data-glyph]"))
  addGlyph(element, element.getAttribute("data-glyph") ?? "");
