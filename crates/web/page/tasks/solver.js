// The solver's answer to a question about the position on the board.

import { changed, here, state } from "../model/state.js";
import { Task, ask } from "./engine.js";

/**
 * @import { DefendResult, Kind, SolveResult } from "../engine/protocol.js"
 * @import { Place } from "../model/position.js"
 *
 * @typedef {{task: "solve" | "defend", kind: Kind, time_ms: number}} Question
 */

/** @type {{question: Question, place: Place} | null} */
let asked = null;

/** @type {(question: Question | null) => void} */
export function askSolver(question) {
  asked = question && { question, place: here().place };
  changed();
}

export const solver = new Task(
  () => {
    if (asked && (state.mode !== "solve" || JSON.stringify(asked.place) !== JSON.stringify(here().place))) asked = null;
    return asked;
  },
  /** @returns {Promise<SolveResult | DefendResult>} */
  ({ question, place }, { signal }) =>
    question.task === "solve"
      ? ask({ ...question, ...place, task: "solve" }, { signal })
      : ask({ ...question, ...place, task: "defend" }, { signal }),
);
