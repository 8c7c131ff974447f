// The two ways in which the page asks for a move: trying again from a mistake, and drilling a library.

import { handlePoints } from "../board/input.js";
import { answerDrill, movesFrom, startDrill } from "../model/drill.js";
import { startLesson } from "../model/lesson.js";
import { changed, goTo, isQuizzed, onChange, state } from "../model/state.js";
import { opposite, textOf } from "../model/tree.js";
import { walk } from "../model/walk.js";
import { betterThan, secondTry } from "../tasks/review.js";
import { ensureLegal } from "../tasks/status.js";
import { showButtons } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText } from "../ui/dom.js";
import { sentences, t } from "../ui/language.js";
import { messageOf } from "../ui/toast.js";
import { nameOf, worthOf } from "../ui/words.js";
import { reasonFor } from "./remarks.js";
import { canBeMended, nextMove, walkBetter } from "./review.js";

/**
 * @import { Drill } from "../model/drill.js"
 * @import { Lesson } from "../model/lesson.js"
 * @import { Prompt } from "./play.js"
 */

const isDrillOver = () => movesFrom(state.node).length === 0;

handlePoints("quiz", {
  async choose(point) {
    const { lesson, drill } = state;
    if (!(await ensureLegal(point))) return;
    if (drill && !isDrillOver()) answerDrill(drill, point);
    if (lesson) lesson.tried = point;
    changed();
  },
  stone: () => !(state.drill && isDrillOver()) && state.node.to_move,
});

addCommands({
  drill: {
    run: () => startDrill(state.node, state.node.to_move),
    isOpen: () => state.mode === "study" && !isQuizzed() && !isDrillOver(),
    keys: ["A"],
    does: "drill.start",
  },
});

/** @type {(lesson: Lesson) => Prompt} */
function lessonPrompt(lesson) {
  const [{ mistake, tried, isRevealed }, { answer, error }, { node }] = [lesson, secondTry, state];
  const next = nextMove(canBeMended);
  const onward = next ? [{ name: t("do.next-mistake"), run: () => startLesson(next), isPrimary: answer?.holds }] : [];
  const leave = { name: t("quiz.leave"), run: () => goTo(mistake) };
  if (tried && answer?.holds) {
    const { played } = answer.review;
    const seeLine = () => {
      goTo(mistake);
      walk("better", node, played.line);
    };
    return {
      headline: t("lesson.holds", { move: tried }),
      advice: sentences(t("lesson.worth", { worth: worthOf(played).words }), !next && t("lesson.last")),
      offers: [...onward, { name: t("line.walk"), run: seeLine }, leave],
    };
  }
  const reveal = () => {
    lesson.isRevealed = true;
    changed();
  };
  const better = betterThan(mistake);
  const help = isRevealed
    ? { name: t("line.walk"), run: () => walkBetter(mistake) }
    : { name: t("lesson.reveal"), run: reveal };
  const offers = [help, ...onward, leave];
  const shown = isRevealed && better && t("remark.better", { move: better.move, worth: worthOf(better).words });
  if (tried && !answer)
    return { headline: t("lesson.checking", { move: tried }), advice: error ? messageOf(error) : "", offers };
  if (!tried || !answer) {
    const task = t("lesson.task", { side: nameOf(node.to_move), move: mistake.move ?? "" });
    return { headline: t("lesson.find"), advice: sentences(task, shown), offers };
  }
  // The reason for a missed win would name the winning move.
  const reason = answer.review.reason?.kind.startsWith("missed") ? t("lesson.stronger") : reasonFor(answer.review);
  return {
    headline: t("lesson.fails", { move: tried }),
    advice: sentences(reason, shown || t("lesson.again")),
    offers,
  };
}

/** @type {(drill: Drill) => Prompt} */
function drillPrompt({ start, colour, seen, note, right, wrong }) {
  const { node } = state;
  const offers = [
    { name: t("drill.again"), run: () => startDrill(start, colour, seen), isPrimary: isDrillOver() },
    { name: t("drill.swap"), run: () => startDrill(start, opposite(colour)) },
    { name: t("quiz.leave"), run: () => goTo(node) },
  ];
  if (note?.kind === "left") {
    const moves = movesFrom(node)
      .map(({ move }) => move)
      .join(", ");
    return { headline: t("drill.left", { move: note.move }), advice: t("drill.has", { moves }), offers };
  }
  const noted = note && t(`drill.${note.kind}`, { move: note.move });
  if (isDrillOver())
    return {
      headline: t("drill.over"),
      advice: sentences(noted, t("drill.score", { right, wrong }), textOf(node)),
      offers,
    };
  return { headline: t("play.yours"), advice: sentences(noted, t("drill.task", { side: nameOf(colour) })), offers };
}

onChange(() => {
  const { lesson, drill } = state;
  const prompt = lesson ? lessonPrompt(lesson) : drill && drillPrompt(drill);
  byId("quiz").hidden = !prompt;
  if (!prompt) return;
  setText(byId("quiz-headline"), prompt.headline);
  setText(byId("quiz-advice"), prompt.advice);
  byId("quiz-headline").classList.toggle("busy", secondTry.isRunning);
  showButtons(byId("quiz-choices"), prompt.offers ?? []);
});
