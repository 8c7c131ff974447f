// How the engine's answers are put into words.

/**
 * @import { BookMove, Outcome, Rule, Variation } from "../engine/protocol.js"
 *
 * @typedef {object} Worth What a move is worth to the side that makes it.
 * @property {string} short Fits on a stone, as `62` or `W5`.
 * @property {string} value As `62%` or `W5`.
 * @property {`${"proved" | "believed"} ${"win" | "loss"}`} [claim]
 */

/** @type {Record<Rule, {name: string, summary: string}>} */
export const RULES = {
  freestyle: { name: "Freestyle", summary: "Five or more in a row win." },
  standard: { name: "Standard", summary: "Exactly five in a row win." },
  renju: {
    name: "Renju",
    summary: "Five in a row win. Black may not make a double three, a double four or an overline.",
  },
  caro: { name: "Caro", summary: "Five in a row win, unless blocked at both ends. Six always win." },
  "caro-exact": { name: "Exact caro", summary: "Exactly five in a row win, unless blocked at both ends." },
};

export const OPENINGS = {
  swap2: "Swap2",
  rif: "RIF",
  yamaguchi: "Yamaguchi",
  "soosorv-8": "Soosõrv-8",
  "taraguchi-10": "Taraguchi-10",
};

const LEVELS = ["Beginner", "Easy", "Medium", "Hard", "Full"];

/** @type {(level: number) => string} */
export const levelName = (level) => `${LEVELS[Math.floor(level / 25)]} · ${level}`;

/** @type {(outcome: Outcome) => string} */
export const outcomeName = (outcome) => ({ black: "Black has won", white: "White has won", draw: "A draw" })[outcome];

/** @type {(size: string | number) => string} */
export const sizeName = (size) => (`${size}`.includes("x") ? `${size}`.replace("x", "×") : `${size}×${size}`);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Only a decided game is 0 or 100. @type {(chance: number) => number} */
export const percent = (chance) => Math.min(99, Math.max(1, Math.round(100 * chance)));

/** @type {(chance: number) => Worth} */
const estimate = (chance) => ({ short: `${percent(chance)}`, value: `${percent(chance)}%` });

/** @type {(result: "win" | "loss", plies: number | null, isProved: boolean) => Worth} */
function decided(result, plies, isProved) {
  const short = `${result === "win" ? "W" : "L"}${plies ?? ""}`;
  return { short, value: short, claim: `${isProved ? "proved" : "believed"} ${result}` };
}

/** @type {(line: Variation) => Worth} */
export function worthOf({ win_in, loss_in, win_chance, proved }) {
  if (win_in !== null) return decided("win", win_in, proved);
  return loss_in === null ? estimate(win_chance) : decided("loss", loss_in, proved);
}

/** @type {(entry: BookMove) => Worth | undefined} */
export function worthInBook({ result, plies, standing, win_chance }) {
  if (result === "draw") return { short: "=", value: "Draw" };
  if (result) return decided(result, plies, standing === "proved");
  return win_chance === null ? undefined : estimate(win_chance);
}
