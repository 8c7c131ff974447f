// What the board shows in the present state.

import { liveGame, runningOpening } from "../model/game.js";
import { currentPicks, usedTwins } from "../model/picks.js";
import { pointOf, positionAt, splitMoves } from "../model/position.js";
import { preferences } from "../model/preferences.js";
import { here, isQuizzed, state } from "../model/state.js";
import { opposite } from "../model/tree.js";
import { bestLines, book, narrowing } from "../tasks/analysis.js";
import { hint } from "../tasks/opponent.js";
import { betterThan, secondTry } from "../tasks/review.js";
import { shownInquiry } from "../tasks/solver.js";
import { idleRows, status } from "../tasks/status.js";
import { worthInBook, worthOf } from "../ui/words.js";

/**
 * @import { Colour } from "../model/tree.js"
 * @import { Piece, Sign } from "./drawing.js"
 */

/** A longer preview would hide more than it shows. The whole line can be walked. */
const PREVIEW_MOVES = 11;

/** @type {() => Piece[]} */
export function pieces() {
  const { node, preview, lesson } = state;
  const { stones, count } = preview ? positionAt(preview.base) : here();
  const isNumbered = preferences.showsNumbers && !preview;
  const noted = new Set(isStudying() && !preview ? notes().map(({ point }) => point) : []);
  const played = [...stones].map(([point, { stone, number }]) => ({
    point,
    stone,
    number: isNumbered && !noted.has(point) ? number : undefined,
    isLast: number === count && !noted.has(point),
  }));
  if (preview) return [...played, ...unplayed(preview.moves.slice(0, PREVIEW_MOVES), preview.first, 1)];
  if (lesson?.tried && secondTry.answer?.holds !== false)
    return [...played, ...unplayed([lesson.tried], node.to_move, count + 1)];
  const picks = currentPicks();
  return picks?.choice.action === "place" ? [...played, ...unplayed(picks.points, node.to_move, count + 1)] : played;
}

/** @type {(moves: string[], first: Colour, number: number) => Piece[]} */
const unplayed = (moves, first, number) =>
  moves.flatMap((point, index) =>
    point === "pass"
      ? []
      : { point, stone: index % 2 === 0 ? first : opposite(first), number: number + index, isFaint: true },
  );

export function rings() {
  if (state.preview) return [];
  const winning = status.answer?.winning_row ?? [];
  const points = winning.length > 0 ? winning : idleRows().flatMap(({ stones }) => stones);
  return points.map((point) => ({ point, wins: winning.length > 0 }));
}

const isStudying = () => (state.mode === "analyse" || state.mode === "study") && !isQuizzed();

/** One sign to a point. Those that come later in the list win. @type {() => Sign[]} */
export function signs() {
  if (state.preview) return [];
  const all = {
    play: () => [...forbidden(), ...offers(), ...hinted()],
    analyse: () => [
      ...(state.node.children.length > 1 ? nextMoves() : []),
      ...notes(),
      ...forbidden(),
      ...narrowed(),
      // The better move is the last mover's and the candidates are the other side's, so they never stand together.
      ...(betterThan(state.node) ? better() : candidates()),
    ],
    study: () => [...nextMoves(), ...bookMoves(), ...narrowed(), ...candidates(), ...forbidden(), ...notes()],
    solve: () => [...forbidden(), ...solved()],
    quiz: () => [...forbidden(), ...tries()],
  }[isQuizzed() ? "quiz" : state.mode]();
  const { stones } = here();
  return [...new Map(all.map((sign) => [sign.point, { ...sign, on: stones.get(sign.point)?.stone }])).values()];
}

/** @type {(points: (string | null | undefined)[] | null | undefined, kind: Sign["kind"], text?: string) => Sign[]} */
const signsAt = (points, kind, text) => points?.flatMap((point) => (point ? { point, kind, text } : [])) ?? [];

const forbidden = () =>
  signsAt(status.answer?.outcome ? [] : status.answer?.forbidden.map(({ point }) => point), "forbidden");

/** @type {() => Sign[]} */
const nextMoves = () =>
  state.node.children.flatMap((child) => {
    const point = pointOf(child);
    return point ? { point, kind: "next", colour: opposite(child.to_move) } : [];
  });

/** @type {() => Sign[]} */
const notes = () => [
  ...(state.node.marks ?? []).flatMap(([point, mark]) => signsAt([point], mark)),
  ...(state.node.labels ?? []).flatMap(([point, text]) => signsAt([point], "label", text)),
];

const narrowed = () => [...signsAt(narrowing().exclude, "excluded"), ...signsAt(narrowing().only, "only")];

const candidates = () =>
  bestLines().flatMap((line, rank) => {
    const { claim, value } = worthOf(line);
    return signsAt([line.move, ...line.mirrors], claim ?? (rank === 0 ? "best" : "candidate"), value);
  });

const better = () => signsAt([betterThan(state.node)?.move], "better", "!");

function tries() {
  const { lesson, drill, node } = state;
  if (drill?.note?.kind === "left") return [...nextMoves(), ...signsAt([drill.note.move], "wrong", "✗")];
  const holds = secondTry.answer?.holds;
  if (!lesson || node !== lesson.mistake.parent) return [];
  return [
    ...signsAt([lesson.mistake.move, holds === false ? lesson.tried : null], "wrong", "✗"),
    ...signsAt([lesson.isRevealed && !holds ? betterThan(lesson.mistake)?.move : null], "better", "!"),
  ];
}

const bookMoves = () => [
  ...Object.entries(book.answer?.labels ?? {}).flatMap(([point, text]) => signsAt([point], "label", text)),
  ...(book.answer?.moves ?? []).flatMap((entry) => {
    const worth = worthInBook(entry);
    const points = [entry.move, ...entry.twins].filter((move) => move !== "pass");
    const text = worth?.value ?? entry.label;
    return text ? signsAt(points, worth?.claim ?? "book", text) : signsAt(points, "unscored");
  }),
];

function offers() {
  const picks = currentPicks();
  if (picks?.choice.action !== "offer") return signsAt(runningOpening(liveGame())?.now.offers, "offer", "5");
  return [...signsAt(usedTwins(picks).flat(), "excluded"), ...signsAt(picks.points, "offer", "5")];
}

function hinted() {
  const points = splitMoves(hint.answer?.action ?? "").filter((word) => /^[a-z]\d/.test(word));
  const picked = currentPicks()?.points ?? [];
  return points.flatMap((point, index) =>
    picked.includes(point) ? [] : signsAt([point], "hint", points.length > 1 ? `${index + 1}` : "!"),
  );
}

function solved() {
  const { answer, node } = shownInquiry() ?? {};
  if (!answer || node !== state.node) return [];
  if ("proof" in answer) {
    const wins = [answer.line[0], ...(answer.solutions ?? []).map(({ move }) => move)];
    return [...signsAt(answer.unknown, "unsettled", "?"), ...signsAt(wins, "proved win", "!")];
  }
  if (answer.wins_first) return signsAt(answer.wins_first.slice(0, 1), "proved win", "!");
  if (answer.result !== "threat") return [];
  return [
    ...signsAt(answer.unknown, "unsettled", "?"),
    ...signsAt(answer.defences, "defence", "✓"),
    ...signsAt(answer.delays, "delay", "4"),
  ];
}
