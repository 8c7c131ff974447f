// The live analysis of the position on the board, and what the book knows of it.

import { preferences } from "../model/preferences.js";
import { here, isQuizzed, showPreview, state } from "../model/state.js";
import { Task, ask, engine, info, pause } from "./engine.js";
import { isReviewing } from "./review.js";
import { isPlayable, status } from "./status.js";
import { isGivingWay } from "./tabs.js";

/** @import { BookResult, SearchResult } from "../engine/protocol.js" */

/** Stepping through a game faster than this starts no search. */
const SETTLE_MS = 60;

export const isAnalysisOn = () =>
  !isQuizzed() &&
  ((state.mode === "analyse" && preferences.runsInAnalyse) || (state.mode === "study" && preferences.runsInStudy));

/** @type {{exclude: string[], only: string[]}} */
const EVERY_POINT = { exclude: [], only: [] };
let narrowed = { node: state.node, points: EVERY_POINT };

/** The points that the analysis leaves out or keeps to, for as long as the board stays at their node. */
export const narrowing = () => (narrowed.node === state.node && isAnalysisOn() ? narrowed.points : EVERY_POINT);

/** Adds a point to one of those lists, or takes it out. One of the two is always empty. @type {(way: "exclude" | "only", point: string) => void} */
export function narrow(way, point) {
  if (!isAnalysisOn() || !status.answer?.legal.includes(point)) return;
  const old = narrowing()[way];
  const points = old.includes(point) ? old.filter((other) => other !== point) : [...old, point];
  narrowed = { node: state.node, points: { ...EVERY_POINT, [way]: points } };
  showPreview(null);
}

/** The engine names each move's mirror images, also those that it was not to consider. */
export function bestLines() {
  const { exclude, only } = narrowing();
  const counts = (/** @type {string} */ point) =>
    !exclude.includes(point) && (only.length === 0 || only.includes(point));
  return (analysis.answer?.lines ?? []).map((line) => ({ ...line, mirrors: line.mirrors.filter(counts) }));
}

/** The native engine's threads and megabytes, and what the user has asked for since. @type {[number | null, number | null]} */
export const wantedResources = [null, null];

export const resources = new Task(
  () => (engine.resize ? wantedResources : null),
  async ([threads, megabytes]) => engine.resize?.(threads, megabytes),
);

export const analysis = new Task(
  () => {
    const isWanted = isAnalysisOn() && isPlayable() && !isReviewing() && !isGivingWay && !resources.isRunning;
    if (narrowed.node !== state.node) narrowed = { node: state.node, points: EVERY_POINT };
    const { exclude, only } = narrowing();
    const lines = only.length || preferences.lines;
    return isWanted ? { ...here().place, lines, exclude, only, time_ms: preferences.analysisMs } : null;
  },
  /** @returns {Promise<SearchResult>} */
  async (request, { signal, onProgress }) => {
    /** @type {(found: SearchResult) => SearchResult} */
    const note = (found) => {
      const [{ findings }, [best]] = [state.node, found.lines];
      // Only a proof overrules a review, whose marks rest on its own figures.
      const counts = best && request.exclude.length + request.only.length === 0 && (best.proved || !findings.review);
      if (counts) findings.chance = found.to_move === "black" ? best.win_chance : 1 - best.win_chance;
      return found;
    };
    await pause(SETTLE_MS);
    signal.throwIfAborted();
    return note(await ask({ task: "search", ...request }, { signal, onProgress: (found) => onProgress(note(found)) }));
  },
);

export const book = new Task(
  () => (state.mode === "study" && info.answer?.book && isPlayable() && !isQuizzed() ? here().place : null),
  /** @returns {Promise<BookResult>} */
  (place, { signal }) => ask({ task: "book", ...place }, { signal }),
);
