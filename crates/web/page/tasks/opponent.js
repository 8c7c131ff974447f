// The engine's side of a game, and its hints for the user's side.

import {
  act,
  advance,
  isHumansTurn,
  liveGame,
  movesOf,
  openingFields,
  recordEnd,
  runningOpening,
} from "../model/game.js";
import { preferences } from "../model/preferences.js";
import { changed, here, onChange } from "../model/state.js";
import { Task, ask, pause } from "./engine.js";
import { isPlayable, status } from "./status.js";

/**
 * @import { ProofNode } from "../engine/protocol.js"
 * @import { Game } from "../model/game.js"
 * @import { Place } from "../model/position.js"
 */

/** A reply that comes sooner than this is easy to miss. */
const LEAST_MS = 200;
const HINT_MS = 1000;

/** What is to be decided, if the turn is the user's, or the engine's. @param {boolean} isHumans */
function turn(isHumans) {
  const game = liveGame();
  if (!game || game.hasResigned || !isPlayable() || isHumansTurn(game) !== isHumans) return null;
  const opening = runningOpening(game);
  return { place: here().place, opening: opening && openingFields(opening), began: game.began };
}

export const opponent = new Task(
  () => turn(false),
  async ({ place, opening }, { signal }) => {
    const game = /** @type {Game} */ (liveGame());
    const limits = { time_ms: preferences.moveMs, seed: Math.floor(Math.random() * 2 ** 32) };

    async function decide() {
      if (opening) return (await ask({ task: "advise", ...opening, ...limits }, { signal })).action;
      if (game.proof) return status.answer?.fives[0] ?? attackOf(game.proof, movesOf(game));
      if (game.opponent === "strategy") return moveOfStrategy(place, signal);
      const strength = preferences.level;
      return (await ask({ task: "search", ...place, ...limits, strength }, { signal })).lines[0].move;
    }

    const [action] = await Promise.all([decide(), pause(LEAST_MS)]);
    signal.throwIfAborted();
    const running = runningOpening(game);
    if (running) await act(game, running, action);
    else advance(game, action);
  },
);

/** @type {(place: Place, signal: AbortSignal) => Promise<string>} */
async function moveOfStrategy(place, signal) {
  const { move } = await ask({ task: "strategy", ...place }, { signal });
  if (!move) throw new Error("The strategy has no move here.");
  return move;
}

/**
 * The proof's next move, after these attacks and replies in turn.
 * @type {(proof: ProofNode[], moves: string[]) => string}
 */
function attackOf(proof, moves) {
  let node = proof[0];
  for (const reply of moves.filter((_, index) => index % 2 === 1)) {
    node = proof[node.replies?.[reply] ?? node.otherwise ?? -1];
    if (!node) throw new Error(`The proof has no answer to ${reply}.`);
  }
  return node.move;
}

/** The turn at which a hint was asked for. */
let hinted = "";

export function askForHint() {
  hinted = JSON.stringify(turn(true));
  changed();
}

export const hint = new Task(
  () => {
    const now = turn(true);
    if (JSON.stringify(now) !== hinted) hinted = "";
    return hinted ? now : null;
  },
  /** @returns {Promise<{action: string, chance?: number}>} */
  async ({ place, opening }, { signal }) => {
    if (opening) return ask({ task: "advise", ...opening, time_ms: HINT_MS }, { signal });
    const [best] = (await ask({ task: "search", ...place, lines: 1, time_ms: HINT_MS }, { signal })).lines;
    return { action: best.move, chance: best.win_chance };
  },
);

onChange(() => {
  const [game, outcome] = [liveGame(), status.answer?.outcome];
  if (game && outcome) recordEnd(game, outcome);
}, "tasks");
