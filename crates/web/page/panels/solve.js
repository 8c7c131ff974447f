// Setting up a position, and asking the solver about it.

import { handlePoints } from "../board/input.js";
import { clearStones, playMove, setStone, setTurn } from "../model/editing.js";
import { changed, here, onChange, state } from "../model/state.js";
import { opposite } from "../model/tree.js";
import { askSolver, solver, solverOptions } from "../tasks/solver.js";
import { mayBePlayable } from "../tasks/status.js";
import { addChoice, choiceAfter, showButtons } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { byId, setOptions, setText } from "../ui/dom.js";
import { lineList } from "../ui/lines.js";
import { duration } from "../ui/words.js";
import { describeAnswer } from "./answers.js";

/** @import { Colour } from "../engine/protocol.js" */

const [kind, time] = [byId("kind", HTMLSelectElement), byId("solver-time", HTMLSelectElement)];
const full = byId("solver-full", HTMLInputElement);
const showRows = lineList(byId("answer-lines"));
/** @type {Colour | "empty" | "move"} */
let brush = "black";

handlePoints("solve", {
  choose(point) {
    if (brush === "move") return playMove(point);
    const stone = here().stones.get(point)?.stone;
    if (stone || brush !== "empty") setStone(point, stone === brush ? "empty" : brush);
  },
  stone: () => (brush === "move" ? state.node.to_move : brush !== "empty" && brush),
});

addChoice(
  "brushes",
  () => brush,
  (chosen) => (brush = chosen),
);
addChoice("turn", () => state.node.to_move, setTurn);
setOptions(
  time,
  [10_000, 60_000, 600_000].map((ms) => [ms, duration(ms)]),
);

function takeOptions() {
  Object.assign(solverOptions, { kind: kind.value, time_ms: Number(time.value), isFull: full.checked });
  changed();
}

for (const field of [kind, time, full]) field.addEventListener("change", takeOptions);

const isShown = () => state.mode === "solve";
const mayAsk = () => isShown() && mayBePlayable();

addCommands({
  "find-win": { run: () => askSolver("solve"), isOpen: mayAsk, keys: ["W"], does: "do.find-win" },
  "find-defences": { run: () => askSolver("defend"), isOpen: mayAsk, keys: ["D"], does: "do.find-defences" },
  brush: {
    run() {
      brush = choiceAfter("brushes", brush);
      changed();
    },
    isOpen: isShown,
    keys: ["B"],
    does: "do.brush",
  },
  side: { run: () => setTurn(opposite(state.node.to_move)), isOpen: isShown, keys: ["S"], does: "do.side" },
  clear: { run: clearStones, isOpen: () => here().stones.size > 0 },
});

onChange(() => {
  if (!isShown()) return;
  const { verdict, explanation, rows = [], offers = [] } = describeAnswer();
  setText(byId("verdict"), verdict);
  setText(byId("explanation"), explanation);
  byId("verdict").classList.toggle("busy", solver.isRunning);
  showRows(rows);
  showButtons(byId("answer-actions"), offers);
});
