// What a review found, in words.

import { betterThan, decidingMove } from "../tasks/review.js";
import { language, sentences, t } from "../ui/language.js";
import { nameOf, worthOf } from "../ui/words.js";

/**
 * @import { Colour, ReviewedMove } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 */

const VERDICTS = /** @type {const} */ (["blunder", "missed_win", "mistake", "forbidden"]);

/** Why a move is bad. @type {(review: ReviewedMove) => string} */
export function reasonFor({ reason, best, played }) {
  if (reason)
    return t(`reason.${reason.kind}`, { first: reason.points[0], last: reason.points[reason.points.length - 1] });
  const [before, after] = [worthOf(best).words, worthOf(played).words];
  return before === after ? "" : t("reason.chance", { before, after });
}

/** @type {(review: ReviewedMove) => string} */
function judgement({ verdict, phase, forced, standing, rank, best, played }) {
  if (verdict) return t(`verdict.${verdict}`);
  if (phase === "set") return t("remark.set");
  if (forced) return t("remark.forced");
  if (standing === "lost") return t("remark.lost");
  if (best.move === played.move) return t("remark.best");
  return rank > 1 && rank < 10 ? t("remark.rank", { rank }) : t("remark.sound");
}

/** @type {(node: Node, moves: Node[]) => string} */
export function remarkOn(node, moves) {
  const [{ review }, better] = [node.findings, betterThan(node)];
  if (!review) return "";
  const { colour, number, played, verdict, slow_win } = review;
  return sentences(
    t("remark.move", { number, side: nameOf(colour), move: played.move, judgement: judgement(review) }),
    decidingMove(moves) === node && t("remark.decided"),
    verdict && reasonFor(review),
    better &&
      t(slow_win && !verdict ? "remark.faster" : "remark.better", { move: better.move, worth: worthOf(better).words }),
  );
}

/** Only a review of every move can say that there was no mistake. @type {(moves: Node[], side: Colour) => string} */
export function tally(moves, side) {
  const reviews = moves.flatMap(({ findings }) => findings.review ?? []);
  const counts = VERDICTS.flatMap((kind) => {
    const count = reviews.filter(({ colour, verdict }) => colour === side && verdict === kind).length;
    return count > 0 ? t(`count.${kind}`, { count }) : [];
  });
  const accuracy = moves.at(-1)?.findings.summary?.players[side].accuracy;
  if (counts.length === 0) counts.push(reviews.length === moves.length ? t("review.clean") : "…");
  if (typeof accuracy === "number") counts.push(t("review.accuracy", { percent: Math.round(100 * accuracy) }));
  return counts.join(" · ");
}

/** @type {(moves: Node[]) => string} */
export function openingName(moves) {
  const name = moves.at(-1)?.findings.summary?.opening_name;
  return name ? `${name.code} ${language === "zh" || language === "ja" ? name.kanji : name.romaji}` : "";
}
