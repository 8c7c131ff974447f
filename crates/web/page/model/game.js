// A game against the engine. Its moves go into the tree on the board.

import { ask } from "../tasks/engine.js";
import { change, edit, play, promote } from "./history.js";
import { positionAt } from "./position.js";
import { blankDoc, changed, goTo, setMode, showDoc, state } from "./state.js";
import { isBare, opposite, pathTo } from "./tree.js";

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
 * @typedef {{control: keyof typeof CONTROLS, human: number, engine: number}} Clock The milliseconds that are left.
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
 * @property {Clock} [clock]
 * @property {keyof typeof ENDINGS} [ending] How it ended, if not on the board.
 *
 * @typedef {{rule: Rule, size: string, human: Colour, opening?: OpeningRule, opponent?: Game["opponent"], control?: Clock["control"]}} Terms
 */

/** Seconds at the start, and for each move. Without the latter, each move has the former afresh. */
export const CONTROLS = { 45: [45], "3+2": [180, 2], "5+3": [300, 3], "10+5": [600, 5], "30+30": [1800, 30] };
/** The reason in a game's record. */
const ENDINGS = { resigned: "Resignation", agreed: "Agreement", "lost-on-time": "Time", "won-on-time": "Time" };

/** @type {(control: Clock["control"]) => Clock} */
export const newClock = (control) => ({
  control,
  human: 1000 * CONTROLS[control][0],
  engine: 1000 * CONTROLS[control][0],
});

/** @type {(terms: Terms) => Promise<void>} */
export async function startGame({ rule, size, human, opening, opponent = "engine", control }) {
  const now = opening && (await ask({ task: "opening", opening, rule, size }));
  showDoc(blankDoc(rule, size));
  const game = playFromHere({ human, opponent, clock: control && newClock(control) });
  if (opening && now) game.opening = { rule: opening, seat: human === "black" ? "first" : "second", steps: [], now };
}

/** The same terms again, with the other colour unless only one side has a proved win. @type {(game: Game) => Promise<void> | void} */
export function rematch({ start, human, opponent, proof, opening, clock }) {
  const began = opening ? (opening.seat === "first" ? "black" : "white") : human;
  const colour = opponent === "engine" ? opposite(began) : began;
  const [{ rule, size }, control] = [start.tree, clock?.control];
  if (!start.parent && !start.stones && start.to_move === "black" && !proof) {
    return startGame({ rule, size, human: colour, opening: opening?.rule, opponent, control });
  }
  goTo(start);
  playFromHere({ human: colour, opponent, proof, clock: control && newClock(control) });
}

/** By default, the user takes the side to move. @type {(terms?: Partial<Game>) => Game} */
export function playFromHere(terms = {}) {
  const { node, tree, doc } = state;
  const ownsTree = tree.root.children.length === 0 && !doc.source;
  state.lastGame = {
    began: Date.now(),
    start: node,
    tip: node,
    human: node.to_move,
    opponent: "engine",
    ownsTree,
    ...terms,
  };
  setMode("play");
  return state.lastGame;
}

/** The game, if its latest position is the one being played on the board. */
export const liveGame = () => (state.mode === "play" && state.lastGame?.tip === state.node ? state.lastGame : null);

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
export const advance = (game, move) => edit(() => moveTip(game, play(game.tip, move)));

/**
 * Takes a step of the opening, or fails with the engine's reason.
 * @type {(game: Game, opening: Opening, action: string) => Promise<void>}
 */
export const act = (game, opening, action) =>
  setSteps(game, opening, [...opening.steps, { action, isHumans: isHumansTurn(game) }]);

/** @type {(game: Game, opening: Opening, steps: Opening["steps"]) => Promise<void>} */
async function setSteps(game, opening, steps) {
  const now = await ask({ task: "opening", ...openingFields({ ...opening, steps }) });
  if (state.game !== game || game.opening !== opening || game.ending) return;
  game.opening = { ...opening, steps, now };
  game.human = now.black === opening.seat ? "black" : "white";
  edit(() => moveTip(game, now.moves.reduce(play, game.start)));
}

/** The user's last move, unless it belongs to the opening. @type {(game: Game) => Node | undefined} */
function lastOwnMove({ start, tip, human, opening }) {
  const moves = pathTo(tip).slice(pathTo(start).length + (opening?.now.moves.length ?? 0));
  return moves.findLast((node) => node.to_move !== human);
}

/** @type {(game: Game) => boolean} */
export const canTakeBack = (game) =>
  Boolean(game.ending || lastOwnMove(game) || game.opening?.steps.some((step) => step.isHumans));

/** Goes back to before the user's last action. After a loss on time, the game goes on without a clock. @type {(game: Game) => Promise<void>} */
export async function takeBack(game) {
  const [{ opening, ending }, before] = [game, lastOwnMove(game)?.parent];
  if (ending) {
    game.ending = undefined;
    if (ENDINGS[ending] === "Time") game.clock = undefined;
    edit(() => moveTip(game, game.tip));
  } else if (before) {
    edit(() => moveTip(game, before));
  } else if (opening) {
    const last = opening.steps.findLastIndex((step) => step.isHumans);
    await setSteps(game, opening, opening.steps.slice(0, last));
  }
}

/** @type {(game: Game, ending: keyof typeof ENDINGS) => void} */
export function endGame(game, ending) {
  game.ending = ending;
  const winner = ending === "won-on-time" ? game.human : opposite(game.human);
  recordEnd(game, ending === "agreed" ? "draw" : winner, ENDINGS[ending]);
  changed();
}

/** @type {(game: Game, outcome: Outcome, reason?: string) => void} */
export function recordEnd(game, outcome, reason) {
  const { details } = state.tree;
  if (!game.ownsTree || details.outcome === outcome) return;
  edit(() => change({ head: { details: { ...details, outcome, reason } } }), !reason);
}

/** @type {(game: Game, tip: Node) => void} */
function moveTip(game, tip) {
  const isWatched = state.mode === "play" || state.node === game.tip;
  if (game.ownsTree) {
    const [kept, old] = [pathTo(tip), state.tree.details];
    for (const node of pathTo(game.tip).reverse()) if (!kept.includes(node) && isBare(node)) change({ cut: node.id });
    promote(tip);
    const isUnnamed = [old.black, old.white].every((name) => !name || name === "Player" || name === "Pentad");
    const players = isUnnamed ? { [game.human]: "Player", [opposite(game.human)]: "Pentad" } : {};
    const details = { ...old, outcome: undefined, reason: undefined, ...players };
    if (JSON.stringify(details) !== JSON.stringify(old)) change({ head: { details } });
  }
  game.tip = tip;
  if (isWatched) goTo(tip);
  changed();
}

/** @type {(game: Game) => string[]} */
export const movesOf = ({ start, tip }) =>
  positionAt(tip).place.position.slice(positionAt(start).place.position.length);
