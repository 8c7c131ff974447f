// The live analysis of the position on the board, and what the book knows of it.

import { preferences } from "../model/preferences.js";
import { here, showPreview, state } from "../model/state.js";
import { Task, ask, info, pause } from "./engine.js";
import { isReviewing } from "./review.js";
import { isPlayable, status } from "./status.js";
import { isGivingWay } from "./tabs.js";

/** @import { BookResult, SearchResult } from "../engine/protocol.js" */

/** Stepping through a game faster than this starts no search. */
const SETTLE_MS = 60;

export const isAnalysisOn = () =>
  (state.mode === "analyse" && preferences.runsInAnalyse) || (state.mode === "study" && preferences.runsInStudy);

/** Points that the analysis leaves out, for as long as the board stays at their node. */
let leftOut = { node: state.node, points: /** @type {string[]} */ ([]) };

export const excludedPoints = () => (leftOut.node === state.node && isAnalysisOn() ? leftOut.points : []);

/** @type {(point: string) => void} */
export function toggleExcluded(point) {
  if (!isAnalysisOn() || !status.answer?.legal.includes(point)) return;
  const points = excludedPoints();
  leftOut = {
    node: state.node,
    points: points.includes(point) ? points.filter((other) => other !== point) : [...points, point],
  };
  showPreview(null);
}

export const analysis = new Task(
  () => {
    const isWanted = isAnalysisOn() && isPlayable() && !isReviewing() && !isGivingWay;
    if (leftOut.node !== state.node) leftOut = { node: state.node, points: [] };
    return isWanted
      ? { ...here().place, lines: preferences.lines, exclude: excludedPoints(), time_ms: preferences.analysisMs }
      : null;
  },
  /** @returns {Promise<SearchResult>} */
  async (request, { signal, onProgress }) => {
    /** @type {(found: SearchResult) => SearchResult} */
    const note = (found) => {
      const [{ node }, [best]] = [state, found.lines];
      // Only a proof overrules a review, whose marks rest on its own figures.
      const counts = best && request.exclude.length === 0 && (best.proved || !node.review);
      if (counts) node.chance = found.to_move === "black" ? best.win_chance : 1 - best.win_chance;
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
