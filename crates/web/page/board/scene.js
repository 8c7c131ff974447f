// What the board shows in the present state.

import { liveGame, runningOpening } from "../model/game.js";
import { currentPicks } from "../model/picks.js";
import { pointOf, positionAt, splitMoves } from "../model/position.js";
import { preferences } from "../model/preferences.js";
import { here, state } from "../model/state.js";
import { opposite } from "../model/tree.js";
import { analysis, book, excludedPoints } from "../tasks/analysis.js";
import { hint } from "../tasks/opponent.js";
import { betterThan } from "../tasks/review.js";
import { solver } from "../tasks/solver.js";
import { status } from "../tasks/status.js";
import { worthInBook, worthOf } from "../ui/words.js";

/**
 * @import { Colour } from "../model/tree.js"
 * @import { Piece, Sign } from "./drawing.js"
 */

/** A longer preview would hide more than it shows. */
const PREVIEW_MOVES = 31;

/** @type {() => Piece[]} */
export function pieces() {
  const { tree, node, preview } = state;
  const { stones, count } = positionAt(tree, preview?.base ?? node);
  const isNumbered = preferences.showsNumbers && !preview;
  const noted = new Set(isStudying() && !preview ? notes().map(({ point }) => point) : []);
  const played = [...stones].map(([point, { stone, number }]) => ({
    point,
    stone,
    number: isNumbered && !noted.has(point) ? number : undefined,
    isLast: number === count && !noted.has(point),
  }));
  if (preview) return [...played, ...unplayed(preview.moves.slice(0, PREVIEW_MOVES), preview.first, 1)];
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

const isStudying = () => state.mode === "analyse" || state.mode === "study";

/** One sign to a point. Those that come later in the list win. @type {() => Sign[]} */
export function signs() {
  if (state.preview) return [];
  const all = {
    play: () => [...forbidden(), ...offers(), ...hinted()],
    analyse: () => [
      ...(state.node.children.length > 1 ? nextMoves() : []),
      ...notes(),
      ...better(),
      ...forbidden(),
      ...candidates(),
    ],
    study: () => [...nextMoves(), ...bookMoves(), ...candidates(), ...forbidden(), ...notes()],
    solve: () => [...forbidden(), ...solved()],
  }[state.mode]();
  const { stones } = here();
  return [...new Map(all.map((sign) => [sign.point, { ...sign, on: stones.get(sign.point)?.stone }])).values()];
}

/** @type {(points: string[] | undefined, kind: Sign["kind"], text?: string) => Sign[]} */
const signsAt = (points, kind, text) => points?.map((point) => ({ point, kind, text })) ?? [];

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

const candidates = () => [
  ...signsAt(excludedPoints(), "excluded"),
  ...(analysis.answer?.lines ?? []).flatMap((line, rank) => {
    const { claim, short } = worthOf(line);
    return signsAt([line.move, ...line.mirrors], claim ?? (rank === 0 ? "best" : "candidate"), short);
  }),
];

const better = () => signsAt(betterThan(state.node)?.line.slice(0, 1), "better", "!");

const bookMoves = () => [
  ...Object.entries(book.answer?.labels ?? {}).flatMap(([point, text]) => signsAt([point], "label", text)),
  ...(book.answer?.moves ?? []).flatMap((entry) => {
    const worth = worthInBook(entry);
    const points = [entry.move, ...entry.twins].filter((move) => move !== "pass");
    return signsAt(points, worth?.claim ?? "book", worth?.short ?? entry.label ?? "");
  }),
];

function offers() {
  const picks = currentPicks();
  return signsAt(
    picks?.choice.action === "offer" ? picks.points : runningOpening(liveGame())?.now.offers,
    "offer",
    "5",
  );
}

function hinted() {
  const points = splitMoves(hint.answer?.action ?? "").filter((word) => /^[a-z]\d/.test(word));
  const picked = currentPicks()?.points ?? [];
  return points.flatMap((point, index) =>
    picked.includes(point) ? [] : signsAt([point], "hint", points.length > 1 ? `${index + 1}` : "!"),
  );
}

function solved() {
  const { answer } = solver;
  if (!answer) return [];
  if ("proof" in answer) return signsAt(answer.line.slice(0, 1), "proved win", "!");
  if (answer.wins_first) return signsAt(answer.wins_first.slice(0, 1), "proved win", "!");
  if (answer.result !== "threat") return [];
  return [
    ...signsAt(answer.unknown, "unsettled", "?"),
    ...signsAt(answer.defences, "defence", "✓"),
    ...signsAt(answer.delays, "delay", "4"),
  ];
}
