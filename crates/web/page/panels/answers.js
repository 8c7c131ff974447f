// The solver's answers, in words and as lines to walk.

import { playMove } from "../model/editing.js";
import { playFromHere } from "../model/game.js";
import { positionAt } from "../model/position.js";
import { goTo, state } from "../model/state.js";
import { opposite } from "../model/tree.js";
import { walk, walkProof } from "../model/walk.js";
import { askSolver, shownInquiry, solver } from "../tasks/solver.js";
import { status } from "../tasks/status.js";
import { sentences, t } from "../ui/language.js";
import { messageOf } from "../ui/toast.js";
import { movesIn, nameOf, outcomeName } from "../ui/words.js";

/**
 * @import { DefendResult, ProofNode, SolveResult } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 * @import { Offer } from "../ui/buttons.js"
 * @import { Row } from "../ui/lines.js"
 *
 * @typedef {{verdict: string, explanation: string, rows?: Row[], offers?: Offer[]}} Answer
 */

/** @type {(limit?: string | null) => Answer} */
const unsettled = (limit) => ({
  verdict: t("answer.unsettled"),
  explanation: t(limit === "memory" ? "answer.memory" : "answer.time"),
});

/** @type {(base: Node, line: string[], proof?: ProofNode[], note?: string) => Row} */
const rowOfLine = (base, line, proof, note) => ({
  name: line[0],
  rest: [note, line.slice(1).join(" ")].filter(Boolean).join(" · "),
  preview: { base, moves: line, first: base.to_move },
  follow: () => (proof ? walkProof(base, line, proof) : walk("line", base, line)),
});

/** @type {(base: Node, points: string[], rest: string) => Row[]} */
const rowsOfMoves = (base, points, rest) =>
  points.map((point) => ({
    name: point,
    rest,
    follow() {
      goTo(base);
      return playMove(point);
    },
  }));

/** @type {(node: Node, solved: SolveResult) => Answer} */
function ofWin(node, { result, kind, limit, line, proof, solutions, proofs, unknown }) {
  const side = nameOf(node.to_move);
  if (result === "unknown") return unsettled(limit);
  if (result === "no-win") return { verdict: t("answer.none"), explanation: t(`answer.no-${kind}`, { side }) };
  function playAgainst() {
    goTo(node);
    playFromHere({ human: opposite(node.to_move), opponent: "proof", proof });
  }
  const wins = solutions?.map((it) => rowOfLine(node, it.line, proofs?.[it.proof])) ?? [rowOfLine(node, line, proof)];
  return {
    verdict: t("answer.wins", { side }),
    explanation: t("answer.proved", { count: movesIn(line.length) }),
    rows: [...wins, ...rowsOfMoves(node, unknown ?? [], t("sign.unsettled"))],
    offers: [
      { name: t("answer.walk"), run: () => walkProof(node, line, proof) },
      { name: t("answer.play"), run: playAgainst },
    ],
  };
}

/** @type {(node: Node, defended: DefendResult) => Answer} */
function ofDefences(
  node,
  { result, kind, limit, line, defences, delays, unknown, wins_first: win, refutations = [], proofs },
) {
  const attacker = opposite(node.to_move);
  const side = nameOf(attacker);
  if (win)
    return {
      verdict: t("answer.first", { side: nameOf(node.to_move) }),
      explanation: t("answer.needless"),
      rows: [rowOfLine(node, win)],
    };
  if (result === "unknown") return unsettled(limit);
  if (result === "no-threat")
    return {
      verdict: t("answer.no-threat"),
      explanation: sentences(t("answer.free"), t(`answer.no-${kind}`, { side })),
    };
  const stops = defences.filter((point) => !delays.includes(point));
  const none = unknown.length + delays.length > 0 ? "answer.none-found" : "answer.no-defence";
  const threat = {
    name: t("walk.threat"),
    rest: line.join(" "),
    preview: { base: node, moves: line, first: attacker },
    follow: () => walk("threat", node, ["pass", ...line]),
  };
  return {
    verdict: stops.length > 0 ? t("count.defences", { count: stops.length }) : t(none),
    explanation: t(refutations.length > 0 ? "answer.threatens-why" : "answer.threatens", { side }),
    rows: [
      threat,
      ...rowsOfMoves(node, stops, t("sign.defence")),
      ...rowsOfMoves(node, delays, t("sign.delay")),
      ...rowsOfMoves(node, unknown, t("sign.unsettled")),
      ...refutations.map((it) => rowOfLine(node, [it.move, ...it.line], proofs?.[it.proof], t("answer.loses"))),
    ],
  };
}

/** @type {() => Answer} */
export function describeAnswer() {
  const [{ node, answer } = {}, outcome] = [shownInquiry(), status.answer?.outcome];
  const stop = [{ name: t("answer.stop"), run: () => askSolver(null) }];
  if (solver.error) return { verdict: t("answer.failed"), explanation: messageOf(solver.error), offers: stop };
  if (solver.isRunning) return { verdict: t("answer.solving"), explanation: "", offers: stop };
  if (node && answer) {
    const described = "proof" in answer ? ofWin(node, answer) : ofDefences(node, answer);
    if (node === state.node) return described;
    const { count } = positionAt(node);
    return {
      ...described,
      verdict: t(count ? "answer.after" : "answer.at-start", { number: count, verdict: described.verdict }),
      offers: [{ name: t("answer.back"), run: () => goTo(node) }, ...(described.offers ?? [])],
    };
  }
  if (status.error) return { verdict: t("answer.failed"), explanation: messageOf(status.error) };
  return { verdict: outcome ? outcomeName(outcome) : "", explanation: "" };
}
