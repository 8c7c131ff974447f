// What the rules say of the position on the board.

import { here, state } from "../model/state.js";
import { t } from "../ui/language.js";
import { Task, ask, isRefusal } from "./engine.js";

/** @import { StatusResult } from "../engine/protocol.js" */

export const status = new Task(
  () => here().place,
  /** @returns {Promise<StatusResult>} */
  (place, { signal }) => ask({ task: "status", ...place }, { signal }),
);

/** Whether the position is known to be one that can be played on. */
export const isPlayable = () => status.answer?.outcome === null;

/** Whether the position is not known to be finished or impossible. */
export const mayBePlayable = () => !isRefusal(status.error) && !status.answer?.outcome;

/**
 * Whether a move may be made on the board as it stands. It fails where the user needs the reason.
 * @type {(move: string) => Promise<boolean>}
 */
export async function ensureLegal(move) {
  const { node } = state;
  // The tasks hear of a change that was just made only after this turn.
  await undefined;
  status.retry();
  await status.ended;
  if (node !== state.node) return false;
  if (!status.answer) throw status.error;
  const { legal, forbidden, outcome } = status.answer;
  if (outcome) return false;
  if (move === "pass" || legal.includes(move)) return true;
  const foul = forbidden.find(({ point }) => point === move)?.foul;
  if (foul) throw new Error(t(`foul.${foul}`, { move }));
  return false;
}

/** The rows of five or more that do not win: those of the last move, or all after a setup. */
export function idleRows() {
  const { move } = state.node;
  return (status.answer?.non_winning_rows ?? []).filter(({ stones }) => !move || stones.includes(move));
}
