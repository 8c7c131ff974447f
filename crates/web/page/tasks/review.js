// The review of a line, which adds its findings to the document, and the judge of a second try.

import { pointOf, positionAt } from "../model/position.js";
import { changed, goTo, isInTree, state } from "../model/state.js";
import { lineThrough, pathTo } from "../model/tree.js";
import { walkOnBoard } from "../model/walk.js";
import { complain } from "../ui/toast.js";
import { Task, ask } from "./engine.js";

/**
 * @import { ReviewedMove, Variation } from "../engine/protocol.js"
 * @import { Findings, Node } from "../model/tree.js"
 */

const SEARCH_MS = 300;

/** @type {{began: number, from: Node, last: Node, moves: Node[], done: Set<Node>} | null} */
let job = null;

export const isReviewing = () => job !== null;
export const reviewProgress = () => job && { done: job.done.size, count: job.moves.length };

/** The node that the review speaks of. While a better line is walked, that is still the mistake. */
export function reviewedNode() {
  const walk = walkOnBoard();
  return state.lesson?.mistake ?? (walk?.kind === "better" ? walk.back : state.node);
}

/** The game on the board, from its root to its end. */
export function reviewedLine() {
  const onward = walkOnBoard()?.onward;
  return onward && isInTree(onward) && onward.findings.review ? pathTo(onward) : lineThrough(state.node);
}

/** The moves of that line, from the setup before the board's node up to any that follows. */
export function movesToReview() {
  const line = reviewedLine();
  const from = line.indexOf(positionAt(state.node).start) + 1;
  const end = line.findIndex((node, index) => index >= from && node.stones);
  return line.slice(from, end < 0 ? undefined : end).filter(pointOf);
}

/** The line that should have been played instead of a node's move. @type {(node: Node) => Variation | undefined} */
export function betterThan(node) {
  const { review } = node.findings;
  const isWorse = review && (review.verdict || review.slow_win) && review.best.move !== review.played.move;
  return isWorse ? review.best : undefined;
}

/** @type {(moves: Node[]) => Node | undefined} */
export function decidingMove(moves) {
  const number = moves.at(-1)?.findings.summary?.decided_at;
  return number ? moves.find(({ findings }) => findings.review?.number === number) : undefined;
}

export function startReview() {
  const moves = movesToReview();
  job = { began: Date.now(), from: state.node, last: moves[moves.length - 1], moves, done: new Set() };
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
    return job && { place: positionAt(job.last).place, began: job.began };
  },
  async ({ place }, { signal }) => {
    try {
      const opening = state.game?.tip === job?.last ? state.game?.opening?.rule : undefined;
      const request = { ...place, opening, time_ms: SEARCH_MS };
      const { review, decided_at, players, opening_name } = await ask(
        { task: "review", ...request },
        { signal, onProgress: note },
      );
      if (!job) return;
      review.forEach(note);
      record([[job.last, { summary: { decided_at, players, opening_name } }]]);
      if (state.node === job.from) goTo(decidingMove(job.moves) ?? job.moves.find(betterThan));
    } catch (error) {
      if (signal.aborted) return;
      complain(error);
    }
    stopReview();
  },
);

/** @type {(findings: [Node, Findings][]) => void} */
function record(findings) {
  state.doc.add({ findings: findings.map(([{ id }, found]) => [id, found]), game: state.doc.game });
  changed();
}

/** @type {(review: ReviewedMove) => void} */
function note(review) {
  const node = job?.moves.find(({ move }) => move === review.played.move);
  if (!node?.parent || (job?.done.has(node) && JSON.stringify(node.findings.review) === JSON.stringify(review))) return;
  const forBlack = (/** @type {number} */ chance) => (review.colour === "black" ? chance : 1 - chance);
  job?.done.add(node);
  record([
    [node, { review, chance: forBlack(review.played.win_chance) }],
    [node.parent, node.parent.findings.review ? {} : { chance: forBlack(review.best.win_chance) }],
  ]);
}

/** Whether the move that the user tries in place of a mistake holds. */
export const secondTry = new Task(
  () => (state.lesson?.tried ? { mistake: state.lesson.mistake.id, move: state.lesson.tried } : null),
  /** @returns {Promise<{holds: boolean, review: ReviewedMove}>} */
  async ({ mistake, move }, { signal }) => {
    const first = /** @type {ReviewedMove} */ (state.tree.node(mistake).findings.review);
    if (move === first.played.move) return { holds: false, review: first };
    if (move === first.best.move) return { holds: true, review: { ...first, played: first.best, reason: null } };
    const { place } = positionAt(state.node);
    const request = { ...place, position: [...place.position, move], from: first.number, time_ms: SEARCH_MS };
    const [review] = (await ask({ task: "review", ...request }, { signal })).review;
    // This search may have missed what the first one saw, so the move must also mend what was wrong.
    const mends =
      first.verdict === "missed_win"
        ? review.played.win_in !== null
        : 2 * review.played.win_chance > first.played.win_chance + first.best.win_chance;
    return { holds: !review.verdict && mends, review };
  },
);
