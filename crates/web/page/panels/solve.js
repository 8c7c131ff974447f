// Setting up a position, and the solver's answers about it.

import { handlePoints } from "../board/input.js";
import { addLine, playMove, setStone, setTurn } from "../model/editing.js";
import { playFromHere } from "../model/game.js";
import { nameOf } from "../model/position.js";
import { changed, goTo, here, onChange, replaceTree, setMode, state } from "../model/state.js";
import { emptyTree, opposite } from "../model/tree.js";
import { askSolver, solver } from "../tasks/solver.js";
import { mayBePlayable, status } from "../tasks/status.js";
import { showButtons } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText } from "../ui/dom.js";
import { lineList } from "../ui/lines.js";
import { onRadio, radioValue, setRadio } from "../ui/radios.js";
import { messageOf } from "../ui/toast.js";
import { counted, outcomeName } from "../ui/words.js";
import { mayReplace } from "./saving.js";

/**
 * @import { Colour, DefendResult, Kind, SolveResult } from "../engine/protocol.js"
 * @import { Offer } from "../ui/buttons.js"
 * @import { Row } from "../ui/lines.js"
 *
 * @typedef {{verdict: string, explanation: string, rows?: Row[], offers?: Offer[]}} Answer
 */

const KINDS = { vcf: "by fours", vct: "by fours and threats", deep: "even with quiet moves" };
const showRows = lineList(byId("answer-lines"));

handlePoints("solve", {
  choose(point) {
    const { answer } = solver;
    const win = answer && ("proof" in answer ? answer.line : answer.wins_first);
    const named = win ? win.slice(0, 1) : answer && "defences" in answer ? answer.defences : [];
    if (radioValue("brush") === "move" || named.includes(point)) return playMove(point);
    const [brush, stone] = [/** @type {Colour | "empty"} */ (radioValue("brush")), here().stones.get(point)?.stone];
    if (stone || brush !== "empty") setStone(point, stone === brush ? "empty" : brush);
  },
  stone() {
    const brush = radioValue("brush");
    return brush === "move" ? state.node.to_move : (brush === "black" || brush === "white") && brush;
  },
});

onRadio("brush", changed);
onRadio("turn", (colour) => setTurn(/** @type {Colour} */ (colour)));

/** @type {(task: "solve" | "defend") => void} */
function ask(task) {
  const kind = /** @type {Kind} */ (byId("kind", HTMLSelectElement).value);
  askSolver({ task, kind, time_ms: Number(byId("solver-time", HTMLSelectElement).value) });
}

const mayAsk = () => state.mode === "solve" && mayBePlayable();

addCommands({
  "find-win": { run: () => ask("solve"), isOpen: mayAsk, keys: ["W"], does: "Find a win" },
  "find-defences": { run: () => ask("defend"), isOpen: mayAsk, keys: ["D"], does: "Show the defences" },
  clear: {
    async run() {
      const { rule, size, root } = state.tree;
      const isOnlyStones = root.children.length === 0 && !root.comment;
      if (isOnlyStones || (await mayReplace("study"))) replaceTree(emptyTree(rule, size));
    },
  },
});

/** @type {(limit?: string | null) => Answer} */
const unsettled = (limit) => ({
  verdict: "Not settled",
  explanation: `The solver ran out of ${limit ?? "time"} before it knew.`,
});

/** @type {(solved: SolveResult) => Answer} */
function ofWin({ result, kind, limit, line, proof }) {
  const { node } = state;
  const side = nameOf(node.to_move);
  if (result === "unknown") return unsettled(limit);
  if (result === "no-win") return { verdict: "No such win", explanation: `${side} cannot force a win ${KINDS[kind]}.` };
  function study() {
    addLine(node, line);
    goTo(node);
    setMode("study");
  }
  return {
    verdict: `${side} wins`,
    explanation: `Proved against every defence: five within ${counted(Math.ceil(line.length / 2), "move")}.`,
    rows: [{ name: line[0], rest: line.slice(1).join(" "), preview: { base: node, moves: line, first: node.to_move } }],
    offers: [
      {
        name: "Play against the proof",
        run: () => playFromHere({ human: opposite(node.to_move), opponent: "proof", proof }),
      },
      { name: "Study the line", run: study },
    ],
  };
}

/** @type {(defended: DefendResult) => Answer} */
function ofDefences({ result, kind, limit, line, defences, delays, unknown, wins_first: win }) {
  const { node } = state;
  const attacker = opposite(node.to_move);
  if (win)
    return {
      verdict: `${nameOf(node.to_move)} wins first`,
      explanation: "No defence is needed.",
      rows: [{ name: win[0], rest: win.slice(1).join(" "), preview: { base: node, moves: win, first: node.to_move } }],
    };
  if (result === "unknown") return unsettled(limit);
  if (result === "no-threat")
    return { verdict: "No threat", explanation: `Given a free move, ${nameOf(attacker)} has no win ${KINDS[kind]}.` };
  const stops = defences.filter((point) => !delays.includes(point));
  /** @type {(points: string[], rest: string) => Row[]} */
  const rows = (points, rest) => points.map((point) => ({ name: point, rest, follow: () => playMove(point) }));
  return {
    verdict:
      stops.length > 0
        ? counted(stops.length, "defence")
        : unknown.length + delays.length > 0
          ? "No defence found"
          : "No defence",
    explanation: `${nameOf(attacker)} threatens to win. Every move that is not listed loses.`,
    rows: [
      { name: "Threat", rest: line.join(" "), preview: { base: node, moves: line, first: attacker } },
      ...rows(stops, "stops it"),
      ...rows(delays, "a four that only puts it off"),
      ...rows(unknown, "not settled"),
    ],
  };
}

/** @type {() => Answer} */
function describeAnswer() {
  const [{ answer, error, isRunning }, outcome] = [solver, status.answer?.outcome];
  if (status.error) return { verdict: "Cannot solve this", explanation: messageOf(status.error) };
  if (outcome) return { verdict: outcomeName(outcome), explanation: "There is nothing left to solve." };
  if (error) return { verdict: "No answer", explanation: messageOf(error) };
  if (isRunning) return { verdict: "Solving", explanation: "", offers: [{ name: "Stop", run: () => askSolver(null) }] };
  if (!answer) return { verdict: "", explanation: "" };
  return "proof" in answer ? ofWin(answer) : ofDefences(answer);
}

onChange(() => {
  if (state.mode !== "solve") return;
  const { verdict, explanation, rows = [], offers = [] } = describeAnswer();
  setRadio("turn", state.node.to_move);
  setText(byId("verdict"), verdict);
  setText(byId("explanation"), explanation);
  byId("verdict").classList.toggle("busy", solver.isRunning);
  showRows(rows);
  showButtons(byId("answer-actions"), offers);
});
