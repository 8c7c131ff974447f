// The live analysis: its switch, its lines and its effort.

import { handlePoints } from "../board/input.js";
import { playMove } from "../model/editing.js";
import { nameOf } from "../model/position.js";
import { prefer, preferences } from "../model/preferences.js";
import { changed, onChange, state } from "../model/state.js";
import { analysis, isAnalysisOn } from "../tasks/analysis.js";
import { info } from "../tasks/engine.js";
import { isReviewing } from "../tasks/review.js";
import { mayBePlayable, status } from "../tasks/status.js";
import { isGivingWay } from "../tasks/tabs.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText } from "../ui/dom.js";
import { lineList } from "../ui/lines.js";
import { messageOf } from "../ui/toast.js";
import { outcomeName, worthOf } from "../ui/words.js";

const toggle = byId("engine-switch", HTMLInputElement);
const [lineCount, time] = [byId("line-count", HTMLSelectElement), byId("analysis-time", HTMLSelectElement)];
const showLines = lineList(byId("best-lines"));
const compact = new Intl.NumberFormat("en", { notation: "compact" });

function switchEngine() {
  prefer(state.mode === "study" ? { runsInStudy: !isAnalysisOn() } : { runsInAnalyse: !isAnalysisOn() });
  changed();
}

handlePoints("analyse", { choose: playMove, stone: () => mayBePlayable() && state.node.to_move });

addCommands({
  engine: {
    run: switchEngine,
    isOpen: () => state.mode === "analyse" || state.mode === "study",
    keys: ["E"],
    does: "Engine on or off",
  },
  "play-best": {
    run: () => playMove(analysis.answer?.lines[0].move ?? ""),
    isOpen: () => Boolean(analysis.answer?.lines.length),
    keys: ["P"],
    does: "Play the best move",
  },
});

toggle.addEventListener("change", switchEngine);
lineCount.append(
  ...[1, 2, 3, 4, 5, 8, 12].map((count) => new Option(count === 1 ? "1 line" : `${count} lines`, `${count}`)),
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
  if (info.isRunning) return "Loading the engine";
  if (isGivingWay) return "Paused for another tab";
  return isReviewing() ? "Waiting for the review" : `Win chances for ${nameOf(state.node.to_move)}`;
}

function effort() {
  if (!analysis.answer) return "";
  const { depth, nodes, time_ms } = analysis.answer;
  return `depth ${depth} · ${compact.format(nodes)} nodes${time_ms > 200 ? ` · ${compact.format((1000 * nodes) / time_ms)}/s` : ""}`;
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
  showLines(
    (analysis.answer?.lines ?? []).map((found) => ({
      name: found.move,
      worth: worthOf(found),
      rest: found.line.slice(1).join(" "),
      preview: { base: node, moves: found.line, first: node.to_move },
      follow: () => playMove(found.move),
    })),
  );
});
