// The graph of the game, and what its review found.

import { drawGraph, stepAt } from "../graph.js";
import { nameOf } from "../model/position.js";
import { goTo, onChange, showPreview, state } from "../model/state.js";
import { lineThrough, textOf } from "../model/tree.js";
import { betterThan, isReviewing, movesToReview, reviewProgress, startReview, stopReview } from "../tasks/review.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText, whenChanged } from "../ui/dom.js";
import { counted, worthOf } from "../ui/words.js";

/**
 * @import { Colour, ReviewedMove, Variation } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 */

const VERDICTS = { blunder: "blunder", missed_win: "missed win", mistake: "mistake", forbidden: "forbidden move" };
const graph = byId("graph", SVGSVGElement);
const isShown = () => state.mode === "analyse";

/** Starts over after the last. */
function nextMistake() {
  const line = lineThrough(state.node);
  const isMarked = (/** @type {Node} */ node) => Boolean(node.review?.verdict || betterThan(node));
  return line.slice(line.indexOf(state.node) + 1).find(isMarked) ?? line.find(isMarked);
}

const showsBetterLine = () => state.preview !== null && state.preview.base !== state.node;

addCommands({
  review: {
    run: () => (isReviewing() ? stopReview() : startReview()),
    isOpen: () => isShown() && (isReviewing() || movesToReview().length > 0),
    keys: ["R"],
    does: "Review the game",
  },
  "next-mistake": {
    run: () => goTo(nextMistake()),
    isOpen: () => isShown() && Boolean(nextMistake()),
    keys: ["N"],
    does: "Next mistake",
  },
  "better-line": {
    run() {
      const [{ parent: base, review }, better] = [state.node, betterThan(state.node)];
      showPreview(
        base && review && better && !showsBetterLine() ? { base, moves: better.line, first: review.colour } : null,
      );
    },
    isOpen: () => isShown() && Boolean(betterThan(state.node)),
    isOn: showsBetterLine,
    keys: ["B"],
    does: "Show the better line",
  },
});

graph.addEventListener("click", (event) => {
  const line = lineThrough(state.node);
  goTo(line[stepAt(graph, event, line.length)]);
});

/** @type {(line: Variation) => string} */
function inWords(line) {
  const { claim, value } = worthOf(line);
  return claim ? `${claim}, ${value}` : value;
}

/** @type {(node: Node) => string} */
function remarkOn(node) {
  const [{ review }, better] = [node, betterThan(node)];
  if (!review) return "";
  const played = `${nameOf(review.colour)} ${review.played.move} (${inWords(review.played)})`;
  const verdict = review.verdict
    ? ` is a ${VERDICTS[review.verdict]}.`
    : review.best.move === review.played.move
      ? " is the best move."
      : " is sound.";
  return (
    played +
    verdict +
    (better ? ` ${review.slow_win ? "Much faster" : "Better"} was ${better.move} (${inWords(better)}).` : "")
  );
}

/** @type {(reviews: ReviewedMove[], side: Colour) => string} */
function tally(reviews, side) {
  const counts = Object.entries(VERDICTS).flatMap(([kind, name]) => {
    const count = reviews.filter(({ colour, verdict }) => colour === side && verdict === kind).length;
    return count > 0 ? counted(count, name) : [];
  });
  return counts.join(", ") || "No mistakes found";
}

/** @type {(data: {steps: Parameters<typeof drawGraph>[1], current: number}) => void} */
const showGraph = whenChanged(({ steps, current }) => drawGraph(graph, steps, current, 92));

onChange(() => {
  if (!isShown()) return;
  const { node } = state;
  const [line, progress] = [lineThrough(node), reviewProgress()];
  const reviews = line.flatMap(({ review }) => review ?? []);
  const steps = line.map(({ chance, review }) => ({ chance: chance ?? null, verdict: review?.verdict ?? null }));
  showGraph({ steps, current: line.indexOf(node) });
  byId("graph-note").hidden = steps.filter(({ chance }) => chance !== null).length > 1;
  setText(byId("review"), progress ? `Stop at ${progress.done} of ${progress.count}` : "Review game");

  const [black, white] = byId("tallies").querySelectorAll("span:last-child");
  byId("tallies").hidden = reviews.length === 0;
  setText(black, tally(reviews, "black"));
  setText(white, tally(reviews, "white"));

  const remark = byId("remark");
  remark.hidden = !line.some((step) => step.review || textOf(step));
  remark.className = node.review?.verdict ?? "";
  setText(remark, [remarkOn(node), textOf(node)].filter(Boolean).join("\n"));
});
