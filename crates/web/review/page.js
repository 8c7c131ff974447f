import { SIGNS, draw, drawGraph, stepAt } from "../page/graph.js";

/**
 * @typedef {object} Step The game after some moves; the first step is its start.
 * @property {string} move The last move, as `h8`.
 * @property {boolean} isBlack Whether Black made it.
 * @property {number | null} chance Black's win chance, where the game was reviewed.
 * @property {keyof typeof SIGNS | null} verdict
 * @property {string} remark
 * @property {string} figures Its rank, and what it gave away.
 * @property {string[]} row The four or open three that it left unblocked.
 * @property {string[]} better The line that should have been played instead.
 * @property {string[]} forbidden
 * @property {string | null} comment
 *
 * @typedef {object} Game
 * @property {string[]} black Black's stones before the first move.
 * @property {string[]} white
 * @property {Step[]} steps
 * @property {number | null} decidedAt
 * @property {number} rows
 * @property {number} cell
 * @property {number} margin
 */

const [RED, BLUE, PURPLE] = ["#d2281e", "#1d5fc4", "#9b3df0"];

/** @type {(id: string) => HTMLElement} */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Game} */
const game = JSON.parse(byId("game").textContent ?? "");
const end = game.steps.length - 1;
let current = 0;
let showsBetter = false;

/** @type {(point: string) => {cx: number, cy: number}} */
const place = (point) => ({
  cx: game.margin + game.cell * (point.charCodeAt(0) - "a".charCodeAt(0)),
  cy: game.margin + game.cell * (game.rows - Number(point.slice(1))),
});

/** @type {(point: string, text: string, fill: string, size?: number) => void} */
function drawLabel(point, text, fill, size = 14) {
  const { cx, cy } = place(point);
  draw(byId("stones"), "text", { x: cx, y: cy + size / 3, fill, "font-size": size }, text);
}

/** @type {(point: string, isBlack: boolean, number?: number, ring?: string) => void} */
function drawStone(point, isBlack, number, ring) {
  const [fill, ink] = isBlack ? ["#1c1c1c", "#fff"] : ["#fafafa", "#000"];
  const edge = { stroke: ring ?? "#1c1c1c", "stroke-width": ring ? 3 : 1 };
  draw(byId("stones"), "circle", { ...place(point), r: 16, fill, ...edge });
  if (number) drawLabel(point, `${number}`, ink);
}

/** @type {() => void} */
function drawBoard() {
  const { move, isBlack, row, better, forbidden } = game.steps[current];
  byId("stones").replaceChildren();
  for (const point of game.black) drawStone(point, true);
  for (const point of game.white) drawStone(point, false);
  game.steps.slice(1, Math.max(1, current)).forEach((step, index) => drawStone(step.move, step.isBlack, index + 1));
  if (showsBetter) {
    better.forEach((point, index) => drawStone(point, isBlack === (index % 2 === 0), current + index, BLUE));
    return;
  }
  if (current > 0) drawStone(move, isBlack, current, RED);
  for (const point of row) {
    draw(byId("stones"), "circle", { ...place(point), r: 17, fill: "none", stroke: PURPLE, "stroke-width": 4 });
  }
  for (const point of forbidden) drawLabel(point, "×", RED, 28);
  for (const point of better.slice(0, 1)) {
    draw(byId("stones"), "circle", { ...place(point), r: 11, fill: BLUE });
    drawLabel(point, "!", "#fff");
  }
}

/** @type {() => void} */
function describe() {
  const { move, isBlack, chance, verdict, remark, figures, better, comment } = game.steps[current];
  const side = isBlack ? "Black" : "White";
  const percent = chance === null ? "not reviewed" : `${Math.round(100 * chance)}%`;
  byId("now").className = verdict ?? "";
  byId("move").textContent = current ? `${current}. ${side} ${move}` : "Start";
  byId("remark").textContent = remark;
  byId("figures").textContent = figures;
  byId("comment").textContent = comment;
  byId("chance").textContent = `Black's win chance: ${percent}`;
  byId("better").toggleAttribute("disabled", better.length === 0);
  byId("better").setAttribute("aria-pressed", `${showsBetter}`);
}

/** @type {(number: number, better?: boolean) => void} */
function go(number, better = false) {
  current = Math.max(0, Math.min(end, number));
  showsBetter = better && game.steps[current].better.length > 0;
  drawBoard();
  drawGraph(byId("graph"), game.steps, current, 120);
  describe();
  const list = byId("moves");
  list.querySelectorAll("button").forEach((button, index) => {
    button.setAttribute("aria-current", `${index + 1 === current}`);
    if (index + 1 === current) list.scrollTop = button.offsetTop - list.clientHeight / 2;
  });
}

/** @type {(step: Step) => boolean} */
const isMarked = ({ verdict, better }) => verdict !== null || better.length > 0;

/** The next move with a verdict or a faster win, starting over after the last. @type {() => number} */
function nextMarked() {
  const marked = game.steps.flatMap((step, number) => (isMarked(step) ? [number] : []));
  return marked.find((number) => number > current) ?? marked[0] ?? current;
}

/** Each button's id, its key, and what both do. @type {[string, string, () => void][]} */
const ACTIONS = [
  ["first", "home", () => go(0)],
  ["back", "arrowleft", () => go(current - 1)],
  ["forward", "arrowright", () => go(current + 1)],
  ["last", "end", () => go(end)],
  ["fault", "n", () => go(nextMarked())],
  ["better", "b", () => go(current, !showsBetter)],
];

for (const [id, key, act] of ACTIONS) {
  byId(id).addEventListener("click", act);
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act();
  });
}

game.steps.slice(1).forEach(({ move, verdict }, index) => {
  const button = byId("moves").appendChild(document.createElement("button"));
  button.textContent = `${index + 1}. ${move} ${verdict ? SIGNS[verdict] : ""}`;
  if (verdict) button.className = verdict;
  button.toggleAttribute("data-decides", index + 1 === game.decidedAt);
  button.addEventListener("click", () => go(index + 1));
});

byId("graph").addEventListener("click", (event) => go(stepAt(byId("graph"), event, game.steps.length)));

byId("fault").toggleAttribute("disabled", !game.steps.some(isMarked));
// `review.html#12` opens at move 12.
go(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : (game.decidedAt ?? (nextMarked() || end)));
