// How the engine's answers are put into words.

import { language, t } from "./language.js";

/**
 * @import { BookMove, Colour, Outcome, Rule, Size, Variation } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 *
 * @typedef {object} Worth What a move is worth to the side that makes it.
 * @property {string} value As `62%` or `W5`.
 * @property {`${"proved" | "believed"} ${"win" | "loss"}`} [claim]
 * @property {string} words The same, spelt out.
 */

/** @type {Rule[]} */
export const RULES = ["freestyle", "standard", "renju", "caro", "caro-exact"];
/** @type {[string, string][]} */
export const RULE_OPTIONS = RULES.map((rule) => [rule, t(`rule.${rule}`)]);

export const OPENINGS = {
  swap2: "Swap2",
  rif: "RIF",
  yamaguchi: "Yamaguchi",
  "soosorv-8": "Soosõrv-8",
  "taraguchi-10": "Taraguchi-10",
};

export const SCORES = { black: "1–0", white: "0–1", draw: "½–½" };

/** @type {(colour: Colour) => string} */
export const nameOf = (colour) => t(`side.${colour}`);

/** @type {(outcome: Outcome) => string} */
export const outcomeName = (outcome) => t(`outcome.${outcome}`);

/** @type {(board: {rule: Rule, size: Size}) => string} */
export const boardName = ({ rule, size }) =>
  `${t(`rule.${rule}`)} ${`${size}`.includes("x") ? `${size}`.replace("x", "×") : `${size}×${size}`}`;

/** @type {(node: Node) => string} */
export const captionOf = ({ move, stones }) =>
  move === "pass" ? t("node.pass") : (move ?? t(stones ? "node.setup" : "node.note"));

/** @type {(milliseconds: number) => string} */
export function duration(milliseconds) {
  const [unit, each] =
    milliseconds < 60_000 ? ["second", 1000] : milliseconds < 3_600_000 ? ["minute", 60_000] : ["hour", 3_600_000];
  return new Intl.NumberFormat(language, { style: "unit", unit }).format(milliseconds / each);
}

/** Only a decided game is 0 or 100. @type {(chance: number) => Worth} */
function estimate(chance) {
  const value = `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;
  return { value, words: value };
}

/** The page counts the winner's moves, where the engine counts both sides'. @type {(plies: number) => number} */
export const movesIn = (plies) => Math.ceil(plies / 2);

/** @type {(result: "win" | "loss", plies: number | null, isProved: boolean) => Worth} */
function decided(result, plies, isProved) {
  const claim = /** @type {const} */ (`${isProved ? "proved" : "believed"} ${result}`);
  const count = plies === null ? "" : movesIn(plies);
  return {
    value: t(`short.${result}`, { count }),
    claim,
    words: count === "" ? t(`sign.${claim}`) : t("worth.within", { claim: t(`sign.${claim}`), count }),
  };
}

/** @type {(line: Variation) => Worth} */
export function worthOf({ win_in, loss_in, win_chance, proved }) {
  if (win_in !== null) return decided("win", win_in, proved);
  return loss_in === null ? estimate(win_chance) : decided("loss", loss_in, proved);
}

/** @type {(entry: BookMove) => Worth | undefined} */
export function worthInBook({ result, plies, standing, win_chance }) {
  if (result === "draw") return { value: "=", words: t("outcome.draw") };
  if (result) return decided(result, plies, standing === "proved");
  return win_chance === null ? undefined : estimate(win_chance);
}
