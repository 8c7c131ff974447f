// The review of a line, which writes its findings into the line's nodes.

import { pointOf, positionAt } from "../model/position.js";
import { changed, isInTree, state } from "../model/state.js";
import { lineThrough, pathTo } from "../model/tree.js";
import { complain } from "../ui/toast.js";
import { Task, ask } from "./engine.js";

/**
 * @import { ReviewedMove, Variation } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 */

const SEARCH_MS = 300;

/** @type {{last: Node, moves: Node[], done: Set<Node>} | null} */
let job = null;

export const isReviewing = () => job !== null;
export const reviewProgress = () => job && { done: job.done.size, count: job.moves.length };

/** The moves of the line on the board, from the setup before it up to any that follows. */
export function movesToReview() {
  const line = lineThrough(state.node);
  const from = line.indexOf(positionAt(state.tree, state.node).start) + 1;
  const end = line.findIndex((node, index) => index >= from && node.stones);
  return line.slice(from, end < 0 ? undefined : end).filter(pointOf);
}

/** The line that should have been played instead of a node's move. @type {(node: Node) => Variation | undefined} */
export const betterThan = ({ review }) =>
  review && (review.verdict || review.slow_win) && review.best.move !== review.played.move ? review.best : undefined;

export function startReview() {
  const moves = movesToReview();
  job = { last: moves[moves.length - 1], moves, done: new Set() };
  changed();
}

export function stopReview() {
  job = null;
  changed();
}

new Task(
  () => {
    const isWatched = state.mode === "analyse" || state.mode === "study";
    if (job && !(isWatched && isInTree(job.last))) job = null;
    return job && { place: positionAt(state.tree, job.last).place, depth: pathTo(job.last).length };
  },
  async ({ place }, { signal }) => {
    try {
      const { review } = await ask({ task: "review", ...place, time_ms: SEARCH_MS }, { signal, onProgress: note });
      review.forEach(note);
    } catch (error) {
      if (signal.aborted) return;
      complain(error);
    }
    stopReview();
  },
);

/** @type {(review: ReviewedMove) => void} */
function note(review) {
  const node = job?.moves.find(({ move }) => move === review.played.move);
  if (!node?.parent) return;
  const forBlack = (/** @type {number} */ chance) => (review.colour === "black" ? chance : 1 - chance);
  node.review = review;
  node.chance = forBlack(review.played.win_chance);
  if (!node.parent.review) node.parent.chance = forBlack(review.best.win_chance);
  job?.done.add(node);
  state.revision++;
  changed();
}
