// The clocks of a game. They run while its latest position is on the board and the engine can be reached.

import { CONTROLS, endGame, isHumansTurn, liveGame } from "../model/game.js";
import { changed, onChange, state } from "../model/state.js";
import { info } from "./engine.js";
import { opponent } from "./opponent.js";
import { isPlayable } from "./status.js";
import { isGivingWay } from "./tabs.js";

/**
 * @import { Clock, Game } from "../model/game.js"
 * @typedef {"human" | "engine"} Player
 */

/** @type {{clock: Clock, player: Player, turn: string, since: number | null} | null} */
let last = null;
let timer = 0;

/** @type {(clock: Clock, player: Player) => number} */
export function timeLeft(clock, player) {
  const since = last?.clock === clock && last.player === player ? last.since : null;
  return Math.max(0, clock[player] - (since === null ? 0 : Date.now() - since));
}

export const isClockRunning = () => typeof last?.since === "number";

function charge() {
  if (!last || last.since === null) return;
  last.clock[last.player] = timeLeft(last.clock, last.player);
  last.since = Date.now();
}

onChange(() => {
  clearTimeout(timer);
  charge();
  const { game } = state;
  if (!game?.clock || game.ending) return void (last = null);
  const { clock } = game;
  const player = isHumansTurn(game) ? "human" : "engine";
  const turn = `${game.tip.id} ${game.opening?.steps.length}`;
  if (last?.clock === clock && last.turn !== turn) {
    const [start, increment] = CONTROLS[clock.control];
    clock[last.player] = increment === undefined ? 1000 * start : clock[last.player] + 1000 * increment;
  }
  const runs = liveGame() && isPlayable() && !isGivingWay && !opponent.error && !info.isRunning;
  last = { clock, player, turn, since: runs ? Date.now() : null };
  if (!runs) return;
  if (clock[player] === 0) endGame(game, player === "human" ? "lost-on-time" : "won-on-time");
  else timer = window.setTimeout(changed, clock[player]);
}, "tasks");

addEventListener("beforeunload", charge);
