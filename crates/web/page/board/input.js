// Choosing a point by mouse, finger, keyboard or screen reader.

import { goTo, here, isQuizzed, onChange, showPreview, state } from "../model/state.js";
import { nextOf } from "../model/tree.js";
import { bestLines, isAnalysisOn, narrow } from "../tasks/analysis.js";
import { addCommands, attempt } from "../ui/commands.js";
import { byId } from "../ui/dom.js";
import { isEcho } from "../ui/echo.js";
import { paintPiece, paintSights } from "./drawing.js";
import { cells, geometry, layer, signAt } from "./view.js";

/**
 * @import { Mode } from "../model/state.js"
 * @import { Colour } from "../model/tree.js"
 *
 * @typedef {object} Handler What the board does in a mode.
 * @property {(point: string) => unknown} choose
 * @property {(point: string) => Colour | false} stone The stone that would be placed, if any.
 */

/** A pointer that only crosses a candidate previews nothing. */
const HOVER_MS = 350;
/** A touchpad rolls a few pixels at a time. */
const WHEEL_STEP = 40;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const [board, grid] = [byId("board"), byId("points")];
/** @type {Map<Mode | "quiz", Handler>} */
const handlers = new Map();
/** @type {{point?: string, isFinger?: boolean}} */
let aim = {};
let isPressed = false;
let hoverTimer = 0;
/** @type {typeof state.preview} */
let hoverPreview = null;

/** @type {(mode: Mode | "quiz", handler: Handler) => void} */
export function handlePoints(mode, handler) {
  handlers.set(mode, handler);
}

const handler = () => handlers.get(isQuizzed() ? "quiz" : state.mode);

/** @type {(point: string | null | undefined) => void} */
function choose(point) {
  // A tap beside a line that is being previewed only puts the line away.
  const { preview, node } = state;
  const dismisses = preview && !(preview.base === node && preview.first === node.to_move && preview.moves[0] === point);
  aimAt({});
  if (state.preview) showPreview(null);
  if (point && !dismisses) attempt(() => handler()?.choose(point));
}

/** @type {(target: typeof aim) => void} */
function aimAt(target) {
  if (target.point === aim.point) return;
  aim = target;
  clearTimeout(hoverTimer);
  if (hoverPreview && state.preview === hoverPreview) showPreview(null);
  if (!target.isFinger) hoverTimer = window.setTimeout(previewCandidate, HOVER_MS);
  showAim();
}

function previewCandidate() {
  const found = bestLines().find(({ move }) => move === aim.point);
  if (!found || !/best|candidate|win|loss/.test(signAt(aim.point) ?? "")) return;
  hoverPreview = { base: state.node, moves: found.line, first: state.node.to_move };
  showPreview(hoverPreview);
}

const [showSights, showGhost] = [layer("sights", paintSights), layer("ghost", paintPiece)];

function showAim() {
  const { point, isFinger } = aim;
  const stone = point && !state.preview && !here().stones.has(point) && handler()?.stone(point);
  showSights(point && isFinger ? [point] : []);
  showGhost(point && stone ? [{ point, stone, isFaint: true }] : []);
}

/** @type {(event: PointerEvent) => typeof aim} */
function targetOf({ clientX, clientY, pointerType }) {
  const { left, top, width, height } = board.getBoundingClientRect();
  return {
    point: geometry.pointAt((clientX - left) / width, (clientY - top) / height),
    isFinger: pointerType === "touch",
  };
}

// A finger may slide to the point that it meant; the stone goes where it lifts.
board.addEventListener("pointerdown", (event) => {
  isPressed = event.button === 0 && event.isPrimary;
  aimAt(event.isPrimary ? targetOf(event) : {});
});
board.addEventListener("pointermove", (event) => aimAt(targetOf(event)));
board.addEventListener("pointerup", (event) => {
  if (isPressed && !isEcho()) choose(targetOf(event).point);
  isPressed = false;
});
for (const type of ["pointerleave", "pointercancel"]) {
  board.addEventListener(type, () => {
    isPressed = false;
    aimAt({});
  });
}

addCommands({
  exclude: { run: () => narrow("exclude", aim.point ?? ""), isOpen: isAnalysisOn, keys: ["X"], does: "do.exclude" },
  only: { run: () => narrow("only", aim.point ?? ""), isOpen: isAnalysisOn, keys: ["O"], does: "do.only" },
});
board.addEventListener("contextmenu", (event) => {
  event.preventDefault();
  if (!aim.isFinger) narrow(event.shiftKey ? "only" : "exclude", aim.point ?? "");
});

let rolled = 0;
board.addEventListener("wheel", (event) => {
  if (event.ctrlKey || state.mode === "play" || isQuizzed()) return;
  event.preventDefault();
  rolled += event.deltaY;
  if (Math.abs(rolled) < WHEEL_STEP) return;
  goTo(rolled < 0 ? state.node.parent : nextOf(state.node));
  rolled = 0;
});

// After a click, the arrows step through the game, and do not walk the board or a text.
board.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});

/** @type {(event: Event) => string | undefined} */
const cellOf = ({ target }) => (target instanceof HTMLElement ? target.dataset.point : undefined);

// A screen reader clicks without a pointer.
grid.addEventListener("click", (event) => event.detail === 0 && choose(cellOf(event)));

grid.addEventListener("focusin", (event) => {
  const point = cellOf(event);
  for (const [at, cell] of cells) cell.tabIndex = at === point ? 0 : -1;
  aimAt({ point });
});
grid.addEventListener("focusout", () => aimAt({}));

grid.addEventListener("keydown", (event) => {
  const [point, arrow] = [cellOf(event), ARROWS[event.key]];
  if (!point || event.altKey || event.shiftKey || event.ctrlKey || event.metaKey) return;
  if (arrow) {
    const { column, row } = geometry.place(point);
    cells.get(geometry.rows[row + arrow[1]]?.[column + arrow[0]])?.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    choose(point);
  } else {
    return;
  }
  event.preventDefault();
});

onChange(showAim);
