// The game against the engine: whose turn it is, and what the user may do.

import { handlePoints } from "../board/input.js";
import { playMove } from "../model/editing.js";
import {
  advance,
  canTakeBack,
  endGame,
  isHumansTurn,
  liveGame,
  playFromHere,
  rematch,
  runningOpening,
  takeBack,
} from "../model/game.js";
import { currentPicks, pick } from "../model/picks.js";
import { positionAt } from "../model/position.js";
import { goTo, onChange, setMode, state } from "../model/state.js";
import { opposite, pathTo } from "../model/tree.js";
import { info } from "../tasks/engine.js";
import { askForHint, hint, offerDraw, opponent } from "../tasks/opponent.js";
import { movesToReview, startReview } from "../tasks/review.js";
import { ensureLegal, mayBePlayable, status } from "../tasks/status.js";
import { isGivingWay } from "../tasks/tabs.js";
import { showButtons } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { confirmed } from "../ui/dialog.js";
import { byId, setAttribute, setText } from "../ui/dom.js";
import { sentences, t } from "../ui/language.js";
import { messageOf } from "../ui/toast.js";
import { nameOf, outcomeName, worthOf } from "../ui/words.js";
import { enginesSteps, openingPrompt } from "./opening.js";

/**
 * @import { Game } from "../model/game.js"
 * @import { Offer } from "../ui/buttons.js"
 *
 * @typedef {{headline: string, advice: string, offers?: Offer[]}} Prompt
 */

/** Whether the user may move now. Where there is no game yet, a move starts one. */
function mayMove() {
  const game = liveGame();
  return state.mode === "play" && mayBePlayable() && (game ? isHumansTurn(game) && !game.ending : !state.game);
}

export const mayTakeBack = () => state.mode === "play" && state.game !== null && canTakeBack(state.game);
const isRunning = () => liveGame() !== null && !state.game?.ending && mayBePlayable();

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
  "take-back": { run: () => state.game && takeBack(state.game), isOpen: mayTakeBack },
  hint: {
    run() {
      if (!state.game) playFromHere();
      askForHint();
    },
    isOpen: mayMove,
    keys: ["H"],
    does: "do.hint",
  },
  pass: {
    run: async () =>
      state.mode === "play" ? (await confirmed(t("play.pass?"), t("play.pass"))) && makeMove("pass") : playMove("pass"),
    isOpen: () => (state.mode === "play" ? mayMove() && !runningOpening(state.game) : mayBePlayable()),
  },
  resign: {
    run: async () =>
      (await confirmed(t("play.resign?"), t("play.resign"))) &&
      isRunning() &&
      state.game &&
      endGame(state.game, "resigned"),
    isOpen: isRunning,
  },
  "offer-draw": {
    run: () => state.game && offerDraw(state.game),
    isOpen: () => isRunning() && mayMove() && !runningOpening(state.game),
  },
});

/** @type {() => Prompt} */
function prompt() {
  const { game, node, tree } = state;
  const outcome = status.answer?.outcome;
  if (status.error) return failed(status);
  if (game && game.tip !== node) return elsewhere(game);
  if (game?.ending) return ending(t(`ending.${game.ending}`));
  if (outcome && (!game || outcome === "draw")) return ending(outcomeName(outcome));
  if (outcome && game) return ending(outcome === game.human ? t("ending.won") : t(`ending.${game.opponent}`));
  if (game && !isHumansTurn(game)) return waiting(game);
  const picks = currentPicks();
  const asked = picks
    ? openingPrompt(picks)
    : { headline: t("play.yours"), advice: usualAdvice() ?? t(`summary.${tree.rule}`) };
  const letEngineMove = { name: t("play.second"), run: () => playFromHere({ human: opposite(node.to_move) }) };
  return { ...asked, advice: hintAdvice() ?? asked.advice, ...(!game && { offers: [letEngineMove] }) };
}

/** @type {(task: {error: unknown, retry: () => void}) => Prompt} */
const failed = (task) => ({
  headline: t("play.stuck"),
  advice: messageOf(task.error),
  offers: [{ name: t("play.retry"), run: () => task.retry(), isPrimary: true }],
});

/** @type {(game: Game) => Prompt} */
function elsewhere(game) {
  const { node } = state;
  const { start, tip, human, opponent, proof } = game;
  // A proof or a strategy has its answers at any of the user's turns in this game.
  const isInGame =
    node.to_move === human &&
    pathTo(tip).includes(node) &&
    positionAt(node).start === positionAt(start).start &&
    pathTo(node).includes(start);
  const fromHere =
    opponent !== "engine" && isInGame
      ? { name: t("play.on"), run: () => playFromHere({ start, human, opponent, proof }) }
      : { name: t(`play.as-${node.to_move}`), run: () => playFromHere() };
  const offers = [
    { name: t("play.back"), run: () => goTo(tip), isPrimary: true },
    ...(mayBePlayable() ? [fromHere] : []),
  ];
  return { headline: t("play.looking"), advice: t("play.elsewhere"), offers };
}

/** @type {(headline: string) => Prompt} */
function ending(headline) {
  const { game } = state;
  const review = () => {
    setMode("analyse");
    startReview();
  };
  const offers = [
    ...(movesToReview().length > 0 ? [{ name: t("review.start"), run: review, isPrimary: true }] : []),
    ...(game ? [{ name: t("play.rematch"), run: () => rematch(game) }] : []),
  ];
  return { headline, advice: t("play.over"), offers };
}

/** @type {(game: Game) => Prompt} */
function waiting(game) {
  if (opponent.error) return failed(opponent);
  const headline = t(info.isRunning ? "engine.loading" : isGivingWay ? "engine.paused" : "play.thinking");
  return { headline, advice: t(runningOpening(game) ? "opening.colour" : "play.colour", { side: nameOf(game.human) }) };
}

function usualAdvice() {
  const { game, node, tree } = state;
  const colour = t("play.colour", { side: nameOf(game?.human ?? node.to_move) });
  if (!game) return sentences(colour, t("play.begin"), t(`summary.${tree.rule}`));
  if (game.opponent !== "engine") return t("play.proved");
  const { opening } = game;
  const hasJustOpened = opening && pathTo(node).length - 1 <= opening.now.moves.length + 1;
  return hasJustOpened ? sentences(enginesSteps(opening), t("opening.over"), colour) : undefined;
}

function hintAdvice() {
  if (hint.error) return messageOf(hint.error);
  if (!hint.answer) return hint.isRunning ? t("hint.looking") : undefined;
  const { action, line } = hint.answer;
  const [verb, ...rest] = action.split(" ");
  const isWord = verb === "swap" || verb === "declare" || verb === "offer" || verb === "choose";
  if (!line) return isWord ? t(`hint.${verb}`, { what: rest.join(", ") }) : t("hint.move", { what: action });
  const worth = line.win_in === 1 ? t("hint.five") : t("lesson.worth", { worth: worthOf(line).words });
  return sentences(t("hint.move", { what: action }), worth);
}

onChange(() => {
  if (state.mode !== "play") return;
  const { game } = state;
  // The opponent's move may have ended the game, so the user is not called before that is known.
  const isOutdated = game !== null && isHumansTurn(game) && status.isRunning && !status.error && !info.isRunning;
  setAttribute(byId("prompt"), "aria-busy", isOutdated);
  if (isOutdated) return;
  const { headline, advice, offers = [] } = prompt();
  setText(byId("headline"), headline);
  setText(byId("advice"), advice);
  byId("headline").classList.toggle("busy", opponent.isRunning || hint.isRunning);
  showButtons(byId("choices"), offers);
});
