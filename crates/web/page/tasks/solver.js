// The solver's answers. Each stays until the stones that it is about change, or the question does.

import { positionAt } from "../model/position.js";
import { changed, isInTree, state } from "../model/state.js";
import { Task, ask } from "./engine.js";

/**
 * @import { DefendResult, Kind, SolveResult } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 *
 * @typedef {{task: "solve" | "defend", node: Node, about: string, answer?: SolveResult | DefendResult}} Inquiry
 */

export const solverOptions = { kind: /** @type {Kind | "shortest"} */ ("vct"), time_ms: 10_000, isFull: false };

/** The last one at each node. @type {WeakMap<Node, Inquiry>} */
const inquiries = new WeakMap();
/** @type {Inquiry | undefined} */
let latest;

/** @type {(node: Node) => string} */
const about = (node) => JSON.stringify([positionAt(node).place, solverOptions.kind, solverOptions.isFull]);

/** @type {(inquiry?: Inquiry) => Inquiry | undefined} */
const ifValid = (inquiry) =>
  inquiry && isInTree(inquiry.node) && inquiry.about === about(inquiry.node) ? inquiry : undefined;

/** The answer at the board's node, or else the last that was asked for. */
export function shownInquiry() {
  const own = ifValid(inquiries.get(state.node));
  return own?.answer ? own : ifValid(latest);
}

/** @type {(task: Inquiry["task"] | null) => void} */
export function askSolver(task) {
  latest = task ? { task, node: state.node, about: about(state.node) } : undefined;
  if (latest) inquiries.set(state.node, latest);
  changed();
}

export const solver = new Task(
  () => {
    if (latest && !latest.answer && !(state.mode === "solve" && ifValid(latest))) latest = undefined;
    return latest && !latest.answer ? { task: latest.task, about: latest.about, time_ms: solverOptions.time_ms } : null;
  },
  async ({ task, time_ms }, { signal }) => {
    const [{ kind, isFull }, { node }] = [solverOptions, /** @type {Inquiry} */ (latest)];
    const request = { ...positionAt(node).place, time_ms, ...(kind === "shortest" ? { shortest: true } : { kind }) };
    const answer = await (task === "solve"
      ? ask({ ...request, task, all: isFull }, { signal })
      : ask({ ...request, task, why: isFull }, { signal }));
    if (latest) latest.answer = answer;
  },
);
