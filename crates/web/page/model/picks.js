// A step of an opening that takes several points, while the user picks them.

import { t } from "../ui/language.js";
import { act, isHumansTurn, liveGame, runningOpening } from "./game.js";
import { changed } from "./state.js";

/**
 * @import { Choice } from "../engine/protocol.js"
 * @import { Opening } from "./game.js"
 *
 * @typedef {{opening: Opening, choice: Choice, points: string[]}} Picks
 */

/** @type {Picks | null} */
let picks = null;

/** The user's step so far, if one is due. */
export function currentPicks() {
  const game = liveGame();
  const opening = runningOpening(game);
  if (!game || !opening || game.ending || !isHumansTurn(game)) return null;
  if (picks?.opening !== opening) picks = { opening, choice: opening.now.choices[0], points: [] };
  return picks;
}

/** @type {(choice: Choice) => void} */
export function choose(choice) {
  picks &&= { ...picks, choice, points: [] };
  changed();
}

/** The corners of the square in which the next stone must lie, if any. @type {(picks: Picks) => string[]} */
export const zoneOf = ({ opening, choice, points }) =>
  (choice.action === "place" && opening.now.squares[points.length]) || [];

/** The groups of symmetric points from which one has been picked. @type {(picks: Picks) => string[][]} */
export const usedTwins = ({ opening, points }) =>
  (opening.now.twins ?? []).filter((group) => group.some((point) => points.includes(point)));

/** @type {(picks: Picks, point: string) => string | undefined} */
const twinOf = (picks, point) =>
  usedTwins(picks)
    .find((group) => group.includes(point))
    ?.find((twin) => picks.points.includes(twin));

/** @type {(point: string, corners: string[]) => boolean} */
function liesIn(point, [low, high]) {
  const row = (/** @type {string} */ at) => Number(at.slice(1));
  return !low || (low[0] <= point[0] && point[0] <= high[0] && row(low) <= row(point) && row(point) <= row(high));
}

/**
 * Adds a point or takes it away again. The last one completes the step.
 * @type {(picks: Picks, point: string) => Promise<void>}
 */
export async function pick(picks, point) {
  const { opening, choice, points } = picks;
  const place = points.indexOf(point);
  if (choice.action === "declare" || opening.now.moves.includes(point)) return;
  if (place >= 0) {
    points.splice(place, choice.action === "place" ? points.length : 1);
  } else if (!liesIn(point, zoneOf(picks))) {
    throw new Error(t("opening.outside"));
  } else if (choice.action === "offer" && twinOf(picks, point)) {
    throw new Error(t("opening.symmetric", { point, twin: twinOf(picks, point) ?? "" }));
  } else if (points.length + 1 < choice.count) {
    points.push(point);
  } else {
    await takeStep([...(choice.action === "place" ? [] : [choice.action]), ...points, point].join(" "));
  }
  changed();
}

/** @type {(action: string) => Promise<void>} */
export async function takeStep(action) {
  const [game, due] = [liveGame(), currentPicks()];
  if (game && due) await act(game, due.opening, action);
}
