// The two players of a game, their clocks, and the opponent's level.

import { isHumansTurn, liveGame } from "../model/game.js";
import { prefer, preferences } from "../model/preferences.js";
import { changed, onChange, state } from "../model/state.js";
import { opposite } from "../model/tree.js";
import { isClockRunning, timeLeft } from "../tasks/clock.js";
import { mayBePlayable } from "../tasks/status.js";
import { byId, setAttribute, setOptions, setText } from "../ui/dom.js";
import { t } from "../ui/language.js";

const [RUNGS, FULL_STRENGTH] = [12, 100];
const GRADES = /** @type {const} */ (["level.beginner", "level.easy", "level.medium", "level.hard"]);
const [TICK_MS, HURRY_MS] = [200, 10_000];
const level = byId("level", HTMLSelectElement);

/** A strength that an earlier release stored stays on offer. @type {(select: Element) => void} */
export function offerLevels(select) {
  const strengths = new Set([FULL_STRENGTH, ...(typeof preferences.level === "number" ? [preferences.level] : [])]);
  /** @type {[string | number, string][]} */
  const rungs = Array.from({ length: RUNGS }, (_, index) => [
    `rung ${index + 1}`,
    `${t("level.rung", { number: index + 1 })} · ${t(GRADES[Math.floor((index * GRADES.length) / RUNGS)])}`,
  ]);
  for (const number of strengths)
    rungs.push([number, number === FULL_STRENGTH ? t("level.full") : t("level.strength", { number })]);
  setOptions(select, rungs);
}

/** @type {(value: string) => string | number} */
export const levelOf = (value) => (value.startsWith("rung") ? value : Number(value));

offerLevels(level);
level.addEventListener("change", () => {
  prefer({ level: levelOf(level.value) });
  changed();
});

/** @type {(milliseconds: number) => string} */
function clockText(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

let timer = 0;

function showPlayers() {
  clearTimeout(timer);
  if (state.mode !== "play") return;
  const { game, node } = state;
  const human = game?.human ?? node.to_move;
  const isOver = !mayBePlayable() || Boolean(game?.ending);
  const toAct = game && liveGame() ? (isHumansTurn(game) ? human : opposite(human)) : node.to_move;
  [...byId("players").children].forEach((player, index) => {
    const [colour, [, name, clock]] = [index === 0 ? "black" : "white", player.children];
    const left = game?.clock && timeLeft(game.clock, colour === human ? "human" : "engine");
    setText(name, t(colour === human ? "player.you" : `player.${game?.opponent ?? "engine"}`));
    setText(clock, left === undefined ? "" : clockText(left));
    clock.classList.toggle("hurry", left !== undefined && left < HURRY_MS);
    setAttribute(player, "aria-current", !isOver && colour === toAct);
  });
  if (isClockRunning()) timer = window.setTimeout(showPlayers, TICK_MS);
}

onChange(() => {
  showPlayers();
  level.hidden = (state.game?.opponent ?? "engine") !== "engine";
  level.value = `${preferences.level}`;
});
