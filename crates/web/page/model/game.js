// A game against the engine. Its moves go into the tree on the board.

import { ask } from "../tasks/engine.js";
import { positionAt } from "./position.js";
import { changed, edited, goTo, isInTree, onChange, replaceTree, setMode, state } from "./state.js";
import { cut, emptyTree, opposite, pathTo, play, promote } from "./tree.js";

/**
 * @import { OpeningResult, OpeningRule, Outcome, ProofNode, Rule, Seat } from "../engine/protocol.js"
 * @import { Colour, Node } from "./tree.js"
 *
 * @typedef {object} Opening
 * @property {OpeningRule} rule
 * @property {Seat} seat The user's.
 * @property {{action: string, isHumans: boolean}[]} steps
 * @property {OpeningResult} now What the engine says of the steps so far.
 *
 * @typedef {object} Game
 * @property {number} began The time, which tells one game from the next.
 * @property {Node} start
 * @property {Node} tip The last move so far.
 * @property {Colour} human
 * @property {"engine" | "strategy" | "proof"} opponent
 * @property {boolean} ownsTree Whether the tree is this game's record, and not a study that it is played in.
 * @property {ProofNode[]} [proof]
 * @property {Opening} [opening]
 * @property {boolean} [hasResigned]
 */

/** @type {(terms: {rule: Rule, size: string, human: Colour, opening?: OpeningRule, opponent?: Game["opponent"]}) => Promise<void>} */
export async function startGame({ rule, size, human, opening, opponent = "engine" }) {
  const now = opening && (await ask({ task: "opening", opening, rule, size }));
  replaceTree(emptyTree(rule, size));
  playFromHere({ human, opponent });
  if (opening && now && state.game)
    state.game.opening = { rule: opening, seat: human === "black" ? "first" : "second", steps: [], now };
}

/** By default, the user takes the side to move. @type {(terms?: Partial<Game>) => Game} */
export function playFromHere(terms = {}) {
  const { node, tree, name } = state;
  const ownsTree = tree.root.children.length === 0 && name === "";
  state.game = {
    began: Date.now(),
    start: node,
    tip: node,
    human: node.to_move,
    opponent: "engine",
    ownsTree,
    ...terms,
  };
  setMode("play");
  return state.game;
}

/** The game, if its latest position is the one being played on the board. */
export const liveGame = () => (state.mode === "play" && state.game?.tip === state.node ? state.game : null);

/** The opening, until it is over. @type {(game: Game | null) => Opening | undefined} */
export const runningOpening = (game) => (game?.opening?.now.to_act ? game.opening : undefined);

/** @type {(game: Game) => boolean} */
export function isHumansTurn(game) {
  const opening = runningOpening(game);
  return opening ? opening.now.to_act === opening.seat : game.tip.to_move === game.human;
}

/** The opening as a request has it. @param {Opening} opening */
export function openingFields({ rule, steps }) {
  return { opening: rule, rule: state.tree.rule, size: state.tree.size, actions: steps.map((step) => step.action) };
}

/** Plays a move that is known to be legal. @type {(game: Game, move: string) => void} */
export function advance(game, move) {
  moveTip(game, play(game.tip, move));
}

/**
 * Takes a step of the opening, or fails with the engine's reason.
 * @type {(game: Game, opening: Opening, action: string) => Promise<void>}
 */
export const act = (game, opening, action) =>
  setSteps(game, opening, [...opening.steps, { action, isHumans: isHumansTurn(game) }]);

/** @type {(game: Game, opening: Opening, steps: Opening["steps"]) => Promise<void>} */
async function setSteps(game, opening, steps) {
  const now = await ask({ task: "opening", ...openingFields({ ...opening, steps }) });
  if (state.game !== game || game.opening !== opening) return;
  game.opening = { ...opening, steps, now };
  game.human = now.black === opening.seat ? "black" : "white";
  moveTip(game, now.moves.reduce(play, game.start));
}

/** The user's last move, unless it belongs to the opening. @type {(game: Game) => Node | undefined} */
function lastOwnMove({ start, tip, human, opening }) {
  const moves = pathTo(tip).slice(pathTo(start).length + (opening?.now.moves.length ?? 0));
  return moves.findLast((node) => node.to_move !== human);
}

/** @type {(game: Game) => boolean} */
export const canTakeBack = (game) =>
  Boolean(game.hasResigned || lastOwnMove(game) || game.opening?.steps.some((step) => step.isHumans));

/** Goes back to before the user's last action. @type {(game: Game) => Promise<void>} */
export async function takeBack(game) {
  const [{ opening }, before] = [game, lastOwnMove(game)?.parent];
  if (game.hasResigned) {
    game.hasResigned = false;
    moveTip(game, game.tip);
  } else if (before) {
    moveTip(game, before);
  } else if (opening) {
    await setSteps(
      game,
      opening,
      opening.steps.slice(
        0,
        opening.steps.findLastIndex((step) => step.isHumans),
      ),
    );
  }
}

/** @type {(game: Game) => void} */
export function resign(game) {
  game.hasResigned = true;
  recordEnd(game, opposite(game.human), "Resignation");
  goTo(game.tip);
}

/** @type {(game: Game, outcome: Outcome, reason?: string) => void} */
export function recordEnd(game, outcome, reason) {
  if (!game.ownsTree || state.tree.details.outcome === outcome) return;
  Object.assign(state.tree.details, { outcome, reason });
  edited("game");
}

/** @type {(game: Game, tip: Node) => void} */
function moveTip(game, tip) {
  const isWatched = state.mode === "play" || state.node === game.tip;
  if (game.ownsTree) {
    const kept = pathTo(tip);
    for (const node of pathTo(game.tip).reverse()) if (!kept.includes(node) && isBare(node)) cut(node);
    promote(tip);
    state.tree.details = { [game.human]: "Player", [opposite(game.human)]: "Pentad" };
  }
  game.tip = tip;
  if (isWatched) goTo(tip);
  edited("game");
}

/** Whether nothing but the move would go with a node. @type {(node: Node) => boolean} */
const isBare = (node) => !(node.children.length || node.comment || node.labels?.length || node.marks?.length);

/** @type {(game: Game) => string[]} */
export const movesOf = ({ start, tip }) =>
  positionAt(state.tree, tip).place.position.slice(positionAt(state.tree, start).place.position.length);

// Deleting a game's moves ends it.
onChange(() => {
  if (!state.game || isInTree(state.game.tip)) return;
  state.game = null;
  changed();
}, "tasks");
