// What the rules say of the position on the board.

import { here, state } from "../model/state.js";
import { Task, ask } from "./engine.js";

/** @import { StatusResult } from "../engine/protocol.js" */

const FOULS = {
  overline: "six or more in a row",
  "double-four": "two fours at once",
  "double-three": "two open threes at once",
};

export const status = new Task(
  () => here().place,
  /** @returns {Promise<StatusResult>} */
  (place, { signal }) => ask({ task: "status", ...place }, { signal }),
);

/** Whether the position is known to be one that can be played on. */
export const isPlayable = () => status.answer?.outcome === null;

/** Whether the position is not known to be finished or impossible. */
export const mayBePlayable = () => !status.error && !status.answer?.outcome;

/**
 * Whether a move may be made on the board as it stands. It fails where the user needs the reason.
 * @type {(move: string) => Promise<boolean>}
 */
export async function ensureLegal(move) {
  const { node } = state;
  await status.ended;
  if (node !== state.node) return false;
  if (!status.answer) throw status.error;
  const { legal, forbidden, outcome } = status.answer;
  if (outcome) return false;
  if (move === "pass" || legal.includes(move)) return true;
  const foul = forbidden.find(({ point }) => point === move)?.foul;
  if (foul) throw new Error(`${move} is forbidden to Black: it makes ${FOULS[foul]}.`);
  return false;
}
