// The live analysis: its switch, its lines, its effort, and the bar beside the board.

import { playMove } from "../model/editing.js";
import { prefer, preferences } from "../model/preferences.js";
import { changed, isQuizzed, onChange, state } from "../model/state.js";
import { walk } from "../model/walk.js";
import { analysis, bestLines, isAnalysisOn, narrow } from "../tasks/analysis.js";
import { info } from "../tasks/engine.js";
import { isReviewing } from "../tasks/review.js";
import { status } from "../tasks/status.js";
import { isGivingWay } from "../tasks/tabs.js";
import { addChoice } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { byId, setAttribute, setOptions, setText } from "../ui/dom.js";
import { language, t } from "../ui/language.js";
import { lineList } from "../ui/lines.js";
import { messageOf } from "../ui/toast.js";
import { duration, outcomeName, worthOf } from "../ui/words.js";

const toggle = byId("engine-switch", HTMLInputElement);
const [lineCount, time] = [byId("line-count", HTMLSelectElement), byId("analysis-time", HTMLSelectElement)];
const showLines = lineList(byId("best-lines"));
const compact = new Intl.NumberFormat(language, { notation: "compact" });
/** @type {"move" | "exclude" | "only"} */
let pick = "move";

/** What a click does in place of a move, if anything. */
export function narrower() {
  const way = isAnalysisOn() ? pick : "move";
  return way === "move" ? undefined : (/** @type {string} */ point) => narrow(way, point);
}

function switchEngine() {
  prefer(state.mode === "study" ? { runsInStudy: !isAnalysisOn() } : { runsInAnalyse: !isAnalysisOn() });
  changed();
}

const hasLines = () => bestLines().length > 0;

addChoice(
  "picks",
  () => pick,
  (chosen) => (pick = chosen),
);
addCommands({
  engine: {
    run: switchEngine,
    isOpen: () => (state.mode === "analyse" || state.mode === "study") && !isQuizzed(),
    keys: ["E"],
    does: "do.engine",
  },
  "play-best": { run: () => playMove(bestLines()[0].move), isOpen: hasLines, keys: ["P"], does: "do.play-best" },
  "walk-best": {
    run: () => walk("line", state.node, bestLines()[0].line),
    isOpen: hasLines,
    keys: ["V"],
    does: "line.walk",
  },
});

toggle.addEventListener("change", switchEngine);
setOptions(
  lineCount,
  [1, 2, 3, 4, 5, 8, 12].map((count) => [count, t("count.lines", { count })]),
);
setOptions(
  time,
  [5000, 60_000, 600_000, 86_400_000].map((ms) => [ms, duration(ms)]),
);
for (const select of [lineCount, time]) {
  select.addEventListener("change", () => {
    prefer({ lines: Number(lineCount.value), analysisMs: Number(time.value) });
    changed();
  });
}

function outlook() {
  const [problem, outcome] = [status.error ?? analysis.error, status.answer?.outcome];
  if (problem) return messageOf(problem);
  if (outcome) return outcomeName(outcome);
  if (info.isRunning) return t("engine.loading");
  if (isGivingWay) return t("engine.paused");
  return t(isReviewing() ? "engine.waiting" : `engine.for-${state.node.to_move}`);
}

function effort() {
  if (!analysis.answer) return "";
  const { depth, nodes, time_ms } = analysis.answer;
  return t("engine.effort", {
    depth,
    nodes: compact.format(nodes),
    speed: compact.format((1000 * nodes) / Math.max(time_ms, 1)),
  });
}

/** It stays where it was until there is a new figure. */
function showBalance() {
  const [bar, outcome] = [byId("balance"), status.answer?.outcome];
  const chance = outcome ? { black: 1, white: 0, draw: 0.5 }[outcome] : state.node.findings.chance;
  bar.hidden = !isAnalysisOn();
  bar.classList.toggle("stale", chance === undefined);
  if (chance === undefined && bar.ariaValueNow) return;
  setAttribute(bar, "aria-valuenow", `${Math.round(100 * (chance ?? 0.5))}`);
  bar.style.setProperty("--chance", `${chance ?? 0.5}`);
}

onChange(() => {
  const { node } = state;
  toggle.checked = isAnalysisOn();
  lineCount.value = `${preferences.lines}`;
  time.value = `${preferences.analysisMs}`;
  byId("engine-output").hidden = !isAnalysisOn();
  byId("best-lines").style.setProperty("--rows", `${preferences.lines}`);
  setText(byId("outlook"), outlook());
  setText(byId("effort"), effort());
  byId("effort").classList.toggle("busy", analysis.isRunning);
  showBalance();
  showLines(
    bestLines().map((found) => ({
      name: found.move,
      worth: worthOf(found),
      rest: found.line.slice(1).join(" "),
      preview: { base: node, moves: found.line, first: node.to_move },
      follow: () => playMove(found.move),
      walk: () => walk("line", node, found.line),
    })),
  );
});
