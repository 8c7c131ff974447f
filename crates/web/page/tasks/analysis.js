// The live analysis of the position on the board, and what the book knows of it.

import { preferences } from "../model/preferences.js";
import { here, state } from "../model/state.js";
import { Task, ask, info, pause } from "./engine.js";
import { isReviewing } from "./review.js";
import { isPlayable } from "./status.js";

/** @import { BookResult, SearchResult } from "../engine/protocol.js" */

/** Stepping through a game faster than this starts no search. */
const SETTLE_MS = 60;

export const isAnalysisOn = () =>
  (state.mode === "analyse" && preferences.runsInAnalyse) || (state.mode === "study" && preferences.runsInStudy);

export const analysis = new Task(
  () => {
    const isWanted = isAnalysisOn() && isPlayable() && !isReviewing();
    return isWanted ? { ...here().place, lines: preferences.lines, time_ms: preferences.analysisMs } : null;
  },
  /** @returns {Promise<SearchResult>} */
  async (request, { signal, onProgress }) => {
    /** @type {(found: SearchResult) => SearchResult} */
    const note = (found) => {
      const [{ node }, chance] = [state, found.lines[0]?.win_chance];
      if (chance !== undefined && !node.review) node.chance = found.to_move === "black" ? chance : 1 - chance;
      return found;
    };
    await pause(SETTLE_MS);
    signal.throwIfAborted();
    return note(await ask({ task: "search", ...request }, { signal, onProgress: (found) => onProgress(note(found)) }));
  },
);

export const book = new Task(
  () => (state.mode === "study" && info.answer?.book && isPlayable() ? here().place : null),
  /** @returns {Promise<BookResult>} */
  (place, { signal }) => ask({ task: "book", ...place }, { signal }),
);
