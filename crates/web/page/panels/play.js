// The game against the engine: whose turn it is, and what the user may do.

import { handlePoints } from "../board/input.js";
import { playMove } from "../model/editing.js";
import {
  advance,
  canTakeBack,
  isHumansTurn,
  liveGame,
  playFromHere,
  resign,
  runningOpening,
  takeBack,
} from "../model/game.js";
import { currentPicks, pick } from "../model/picks.js";
import { nameOf } from "../model/position.js";
import { prefer, preferences } from "../model/preferences.js";
import { changed, goTo, onChange, setMode, state } from "../model/state.js";
import { opposite } from "../model/tree.js";
import { info } from "../tasks/engine.js";
import { askForHint, hint, opponent } from "../tasks/opponent.js";
import { movesToReview, startReview } from "../tasks/review.js";
import { ensureLegal, mayBePlayable, status } from "../tasks/status.js";
import { showButtons } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { byId, setAttribute, setText } from "../ui/dom.js";
import { messageOf } from "../ui/toast.js";
import { RULES, levelName, outcomeName, percent } from "../ui/words.js";
import { openingPrompt } from "./opening.js";

/**
 * @import { Game } from "../model/game.js"
 * @import { Offer } from "../ui/buttons.js"
 *
 * @typedef {{headline: string, advice: string, offers?: Offer[]}} Prompt
 */

const OPPONENTS = { engine: "Pentad", strategy: "The strategy", proof: "The proof" };
const level = byId("level", HTMLInputElement);

/** Whether the user may move now. Where there is no game yet, a move starts one. */
function mayMove() {
  const game = liveGame();
  return state.mode === "play" && mayBePlayable() && (game ? isHumansTurn(game) && !game.hasResigned : !state.game);
}

/** @type {(move: string) => Promise<void>} */
async function makeMove(move) {
  const picks = currentPicks();
  if (picks) return pick(picks, move);
  if (mayMove() && (await ensureLegal(move)) && mayMove()) advance(state.game ?? playFromHere(), move);
}

handlePoints("play", {
  choose: makeMove,
  stone() {
    const picks = currentPicks();
    if (picks && picks.choice.action !== "place") return false;
    return mayMove() && ((picks?.points.length ?? 0) % 2 === 0 ? state.node.to_move : opposite(state.node.to_move));
  },
});

addCommands({
  "take-back": {
    run: () => state.game && takeBack(state.game),
    isOpen: () => state.mode === "play" && state.game !== null && canTakeBack(state.game),
    keys: ["U"],
    does: "Take back",
  },
  hint: {
    run() {
      if (!state.game) playFromHere();
      askForHint();
    },
    isOpen: mayMove,
    keys: ["H"],
    does: "Hint",
  },
  pass: {
    run: () => (state.mode === "play" ? makeMove("pass") : playMove("pass")),
    isOpen: () => (state.mode === "play" ? mayMove() && !runningOpening(state.game) : mayBePlayable()),
  },
  resign: {
    run: () => state.game && resign(state.game),
    isOpen: () => liveGame() !== null && !state.game?.hasResigned && mayBePlayable(),
  },
});

level.addEventListener("input", () => {
  prefer({ level: level.valueAsNumber });
  changed();
});

/** @type {() => Prompt} */
function prompt() {
  const { game, node, tree } = state;
  const outcome = status.answer?.outcome;
  if (status.error) return { headline: "Cannot play on", advice: messageOf(status.error) };
  if (game && game.tip !== node) {
    const offers = [{ name: "Back to the game", run: () => goTo(game.tip), isPrimary: true }];
    const fromHere = mayBePlayable()
      ? [{ name: `Play ${nameOf(node.to_move)} from here`, run: () => playFromHere() }]
      : [];
    return {
      headline: "Looking around",
      advice: "The game is waiting at another move.",
      offers: [...offers, ...fromHere],
    };
  }
  if (game?.hasResigned) return ending("You resigned");
  if (outcome)
    return ending(
      !game || outcome === "draw"
        ? outcomeName(outcome)
        : outcome === game.human
          ? "You won"
          : `${OPPONENTS[game.opponent]} won`,
    );
  if (game && !isHumansTurn(game)) return waiting(game);
  const picks = currentPicks();
  const asked = picks
    ? openingPrompt(picks)
    : { headline: "Your move", advice: usualAdvice() ?? RULES[tree.rule].summary };
  const letEngineMove = { name: "Let Pentad move first", run: () => playFromHere({ human: opposite(node.to_move) }) };
  return { ...asked, advice: hintAdvice() ?? asked.advice, ...(!game && { offers: [letEngineMove] }) };
}

/** @type {(headline: string) => Prompt} */
function ending(headline) {
  const review = () => {
    setMode("analyse");
    startReview();
  };
  const offers = movesToReview().length > 0 ? [{ name: "Review the game", run: review, isPrimary: true }] : [];
  return { headline, advice: "A review shows where the game turned.", offers };
}

/** @type {(game: Game) => Prompt} */
function waiting(game) {
  if (opponent.error) return { headline: "The engine could not move", advice: messageOf(opponent.error) };
  return { headline: info.isRunning ? "Loading the engine" : "Thinking", advice: `You are ${nameOf(game.human)}.` };
}

function usualAdvice() {
  const { game, node } = state;
  if (!game) return `You are ${nameOf(node.to_move)}: place a stone. ${RULES[state.tree.rule].summary}`;
  if (game.opponent !== "engine") return `${nameOf(opposite(game.human))} has a proved win. Try any defence.`;
  const step = game.opening?.steps.at(-1);
  const hasJustOpened = step && !step.isHumans && node.move === game.opening?.now.moves.at(-1);
  return hasJustOpened ? `The opening is over, and you are ${nameOf(game.human)}.` : undefined;
}

function hintAdvice() {
  if (hint.error) return messageOf(hint.error);
  if (!hint.answer) return hint.isRunning ? "Looking for a hint…" : undefined;
  const { action, chance } = hint.answer;
  return `Hint: ${action}.${chance === undefined ? "" : ` Your win chance is ${percent(chance)}%.`}`;
}

onChange(() => {
  if (state.mode !== "play") return;
  const { game, node } = state;
  // The opponent's move may have ended the game, so the user is not called before that is known.
  const isOutdated = game !== null && isHumansTurn(game) && status.isRunning && !info.isRunning;
  setAttribute(byId("prompt"), "aria-busy", isOutdated);
  if (isOutdated) return;
  const { headline, advice, offers = [] } = prompt();
  const human = game?.human ?? node.to_move;
  const isOver = !mayBePlayable() || Boolean(game?.hasResigned);
  const toAct = game && liveGame() && !isHumansTurn(game) ? opposite(human) : liveGame() ? human : node.to_move;
  setText(byId("headline"), headline);
  setText(byId("advice"), advice);
  byId("headline").classList.toggle("busy", opponent.isRunning || hint.isRunning);
  showButtons(byId("choices"), offers);
  [...byId("players").children].forEach((player, index) => {
    const colour = index === 0 ? "black" : "white";
    setText(player.children[1], colour === human ? "You" : OPPONENTS[game?.opponent ?? "engine"]);
    setAttribute(player, "aria-current", !isOver && colour === toAct);
  });
  byId("level-row").hidden = (game?.opponent ?? "engine") !== "engine";
  level.valueAsNumber = preferences.level;
  setAttribute(level, "aria-valuetext", levelName(preferences.level));
  setText(byId("level-name"), levelName(preferences.level));
});
