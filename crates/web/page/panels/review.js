// The graph of the game, and what its review found.

import { handlePoints } from "../board/input.js";
import { signAt } from "../board/view.js";
import { drawGraph, stepAt } from "../graph.js";
import { playMove } from "../model/editing.js";
import { startLesson } from "../model/lesson.js";
import { pointOf } from "../model/position.js";
import { goTo, isQuizzed, onChange, state } from "../model/state.js";
import { textOf } from "../model/tree.js";
import { walk } from "../model/walk.js";
import {
  betterThan,
  isReviewing,
  movesToReview,
  reviewProgress,
  reviewedLine,
  reviewedNode,
  startReview,
  stopReview,
} from "../tasks/review.js";
import { mayBePlayable } from "../tasks/status.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText, whenChanged } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { narrower } from "./engine.js";
import { openingName, remarkOn, tally } from "./remarks.js";

/** @import { Node } from "../model/tree.js" */

const graph = byId("graph", SVGSVGElement);
const isShown = () => state.mode === "analyse" && !isQuizzed();

/** The first of a kind after the move that the review speaks of. @type {(isWanted: (node: Node) => unknown) => Node | undefined} */
export function nextMove(isWanted) {
  const line = reviewedLine();
  return line.slice(line.indexOf(reviewedNode()) + 1).find(isWanted);
}

/** @type {(node: Node) => unknown} */
const isMarked = (node) => node.findings.review?.verdict || betterThan(node);
/** In a lost position no move holds. @type {(node: Node) => unknown} */
export const canBeMended = (node) =>
  node.findings.review?.verdict && node.findings.review.standing !== "lost" && betterThan(node);

const nextMistake = () => nextMove(isMarked) ?? reviewedLine().find(isMarked);
const toMend = () =>
  [reviewedNode(), nextMove(canBeMended), ...reviewedLine()].find((node) => node && canBeMended(node));

/** @type {(mistake: Node) => void} */
export function walkBetter(mistake) {
  goTo(mistake);
  walk("better", /** @type {Node} */ (mistake.parent), betterThan(mistake)?.line ?? []);
}

handlePoints("analyse", {
  choose: (point) => (narrower() ?? (signAt(point) === "better" ? () => walkBetter(state.node) : playMove))(point),
  stone: (point) => !narrower() && signAt(point) !== "better" && mayBePlayable() && state.node.to_move,
});

addCommands({
  review: {
    run: () => (isReviewing() ? stopReview() : startReview()),
    isOpen: () => isShown() && (isReviewing() || movesToReview().length > 0),
    keys: ["R"],
    does: "review.start",
  },
  "next-mistake": {
    run: () => goTo(nextMistake()),
    isOpen: () => isShown() && Boolean(nextMistake()),
    keys: ["N"],
    does: "do.next-mistake",
  },
  "better-line": {
    run: () => walkBetter(reviewedNode()),
    isOpen: () => isShown() && Boolean(betterThan(reviewedNode())),
    keys: ["B"],
    does: "walk.better",
  },
  "try-again": {
    run: () => startLesson(/** @type {Node} */ (toMend())),
    isOpen: () => isShown() && !isReviewing() && Boolean(toMend()),
    keys: ["A"],
    does: "lesson.start",
  },
});

graph.addEventListener("click", (event) => {
  const line = reviewedLine();
  goTo(line[stepAt(graph, event, line.length)]);
});

/** @type {(data: {steps: Parameters<typeof drawGraph>[1], current: number}) => void} */
const showGraph = whenChanged(({ steps, current }) => drawGraph(graph, steps, current, 84));

/** @type {(line: Node[]) => Parameters<typeof drawGraph>[1]} */
function stepsOf(line) {
  let number = 0;
  return line.map((node) => {
    const { chance, review } = node.findings;
    number = node.stones ? 0 : number + Number(Boolean(pointOf(node)));
    return { number, move: pointOf(node), chance: chance ?? null, verdict: review?.verdict ?? null };
  });
}

let wasReviewing = false;

/** On a phone the card moves up once it has findings, which would take it out of sight. @type {(stage: boolean[]) => void} */
const keepInSight = whenChanged(([isRunning]) => {
  if (isRunning || wasReviewing) byId("review-card").scrollIntoView({ block: "nearest" });
  wasReviewing = isRunning;
});

onChange(() => {
  if (!isShown()) return;
  const [node, line, moves, progress] = [reviewedNode(), reviewedLine(), movesToReview(), reviewProgress()];
  const done = moves.filter(({ findings }) => findings.review).length;
  showGraph({
    steps: stepsOf(line),
    current: line.includes(node) ? line.indexOf(node) : line.indexOf(state.walk?.back ?? node),
  });
  const extent =
    done === moves.length ? openingName(moves) : done > 0 && t("review.partial", { done, all: moves.length });
  setText(byId("graph-note"), [t("review.graph"), extent].filter(Boolean).join(" · "));
  setText(
    byId("review"),
    progress ? t("review.stop", { done: progress.done, all: progress.count }) : t("review.start"),
  );

  const [black, white] = byId("tallies").querySelectorAll("span:last-child");
  byId("tallies").hidden = byId("mistakes").hidden = done === 0;
  setText(black, tally(moves, "black"));
  setText(white, tally(moves, "white"));

  const remark = byId("remark");
  remark.hidden = !line.some((step) => step.findings.review || textOf(step));
  remark.className = node.findings.review?.verdict ?? "";
  setText(remark, [remarkOn(node, moves), textOf(state.node)].filter(Boolean).join("\n"));
  keepInSight([isReviewing(), done > 0]);
});
