// The engine's side of a game, and its hints for the user's side.

import {
  act,
  advance,
  endGame,
  isHumansTurn,
  liveGame,
  movesOf,
  openingFields,
  recordEnd,
  runningOpening,
} from "../model/game.js";
import { preferences } from "../model/preferences.js";
import { here, onChange } from "../model/state.js";
import { t } from "../ui/language.js";
import { tell } from "../ui/toast.js";
import { Task, ask, pause } from "./engine.js";
import { isPlayable, status } from "./status.js";
import { isGivingWay } from "./tabs.js";

/**
 * @import { ProofNode, Variation } from "../engine/protocol.js"
 * @import { Game } from "../model/game.js"
 * @import { Place } from "../model/position.js"
 */

/** A reply that comes sooner than this is easy to miss. */
const LEAST_MS = 200;
const [HINT_MS, DRAW_MS] = [1000, 300];
/** On a clock, the engine spends at most this share of its time on a move. */
const CLOCK_SHARE = 1 / 20;

/** What is to be decided, if the turn is the user's, or the engine's. @param {boolean} isHumans */
function turn(isHumans) {
  const game = liveGame();
  if (!game || game.ending || !isPlayable() || isHumansTurn(game) !== isHumans) return null;
  const opening = runningOpening(game);
  return { place: here().place, opening: opening && openingFields(opening), began: game.began };
}

export const opponent = new Task(
  // Another tab may have the same game open.
  () => (isGivingWay ? null : turn(false)),
  async ({ place, opening }, { signal }) => {
    const game = /** @type {Game} */ (liveGame());
    const time_ms = Math.ceil(Math.min(preferences.moveMs, CLOCK_SHARE * (game.clock?.engine ?? Infinity)));
    const limits = { time_ms, seed: Math.floor(Math.random() * 2 ** 32) };

    async function decide() {
      if (opening) return (await ask({ task: "advise", ...opening, ...limits }, { signal })).action;
      if (game.proof) return status.answer?.fives[0] ?? attackOf(game.proof, movesOf(game));
      if (game.opponent === "strategy") return moveOfStrategy(place, signal);
      const { level } = preferences;
      const opponent = typeof level === "number" ? { strength: level } : { rung: Number(level.split(" ")[1]) };
      return (await ask({ task: "search", ...place, ...limits, ...opponent }, { signal })).lines[0].move;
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
  if (!move) throw new Error(t("play.no-answer"));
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
    if (!node) throw new Error(t("play.no-answer"));
  }
  return node.move;
}

/** The turn at which a hint was asked for. */
let hinted = "";

export function askForHint() {
  hinted = JSON.stringify(turn(true));
  hint.retry();
}

export const hint = new Task(
  () => {
    const now = turn(true);
    if (JSON.stringify(now) !== hinted) hinted = "";
    return hinted ? now : null;
  },
  /** @returns {Promise<{action: string, line?: Variation}>} */
  async ({ place, opening }, { signal }) => {
    if (opening) return ask({ task: "advise", ...opening, time_ms: HINT_MS }, { signal });
    const [best] = (await ask({ task: "search", ...place, lines: 1, time_ms: HINT_MS }, { signal })).lines;
    return { action: best.move, line: best };
  },
);

/** A side with a proved win needs no engine to decline. @type {(game: Game) => Promise<void>} */
export async function offerDraw(game) {
  const { tip, human } = game;
  const request = { ...here().place, offered_by: human, time_ms: DRAW_MS };
  const isAccepted = game.opponent === "engine" && (await ask({ task: "draw", ...request })).accepted;
  if (liveGame() !== game || game.tip !== tip || game.ending) return;
  if (isAccepted) endGame(game, "agreed");
  else tell(t("play.declined"));
}

onChange(() => {
  const [game, outcome] = [liveGame(), status.answer?.outcome];
  if (game && outcome) recordEnd(game, outcome);
}, "tasks");
