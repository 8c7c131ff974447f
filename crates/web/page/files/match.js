// A match's result file: its standings, and why each game was lost.

import { Doc } from "../model/document.js";
import { Packer } from "../model/packed.js";
import { splitMoves } from "../model/position.js";
import { goTo, setMode, showDoc } from "../model/state.js";
import { ask } from "../tasks/engine.js";
import { showButtons } from "../ui/buttons.js";
import { addCommands, attempt } from "../ui/commands.js";
import { askIn, fieldsOf } from "../ui/dialog.js";
import { byId, download, entryButton, make, setOptions, setText } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { SCORES, boardName } from "../ui/words.js";

/**
 * @import { Report } from "../engine/protocol.js"
 * @typedef {{name: string, text: string, report: Report}} Match
 * @typedef {Report["list"][number]} Played
 */

const loser = fieldsOf("match-form")("loser");
/** The last that was opened. @type {Match | undefined} */
let match;

/** @type {(head: string) => boolean} */
export const isMatch = (head) => /^\s*\{[^\n]*"pentad-match"/.test(head);

/** @type {(file: File) => Promise<void>} */
export async function openMatch(file) {
  const text = await file.text();
  const report = await ask({ task: "report", text });
  match = { name: file.name, text, report };
  const { conditions, games, brains, ranking, warnings } = report;
  setText(
    byId("match-note"),
    [file.name, boardName(conditions), t("count.games", { count: games }), ...warnings].join(" · "),
  );
  byId("standings").replaceChildren(...ranking.map((brain) => standingOf(brains[brain])));
  setOptions(loser, [
    ["", t("match.all")],
    ...brains.map(({ name }) => /** @type {[string, string]} */ ([name, t("match.lost-by", { name })])),
  ]);
  showGames(match);
  byId("match-button").hidden = false;
  attempt(chooseGame);
}

/** @type {(brain: Report["brains"][number]) => Element} */
function standingOf({ name, rating, wins, draws, losses, faults }) {
  const rounded = (/** @type {number | null} */ elo) => (elo === null ? "∞" : Math.round(elo));
  const elo = rating ? `${rounded(rating.elo)} (${rounded(rating.low)} … ${rounded(rating.high)})` : "–";
  const faultCount = Object.values(faults).reduce((sum, count) => sum + count, 0);
  return make(
    "tr",
    {},
    ...[name, elo, `${wins} ${draws} ${losses}`, `${faultCount}`].map((text) => make("td", {}, text)),
  );
}

/** @type {(game: Played) => string} */
const storyOf = ({ loss, story }) => (loss ? t(`match.${loss.basis}`, { number: loss.number ?? "?" }) : story);

/** @type {(match: Match) => void} */
function showGames(match) {
  const { brains, list, matching } = match.report;
  const entries = list.map((game) => {
    const heading = `${game.number}. ${brains[game.black].name} – ${brains[game.white].name} · ${SCORES[game.winner ?? "draw"]}`;
    return make("li", {}, entryButton(`${game.number}`, [heading], storyOf(game)));
  });
  byId("match-games").replaceChildren(...entries);
  const savePage = async () => {
    const { html } = await ask({ task: "report", text: match.text, html: true });
    download(new Blob([html ?? ""]), `${match.name.replace(/\.\w+$/, "")}.html`);
  };
  const more = list.length < matching ? [{ name: t("list.more"), run: () => listGames(list) }] : [];
  showButtons(byId("match-actions"), [...more, { name: t("match.page"), run: savePage }]);
}

/** Lists the games that follow these. @type {(before: Played[]) => Promise<void>} */
async function listGames(before) {
  if (!match) return;
  const report = await ask({
    task: "report",
    text: match.text,
    lost_by: loser.value || undefined,
    skip: before.length,
  });
  match.report = { ...report, list: [...before, ...report.list] };
  showGames(match);
}

/** Opens a game at the move that turned it. */
async function chooseGame() {
  const number = Number(await askIn("match"));
  const game = match?.report.list.find((game) => game.number === number);
  if (!match || !game) return;
  const { conditions, brains } = match.report;
  const outcome = game.winner ?? "draw";
  const details = { black: brains[game.black].name, white: brains[game.white].name, event: match.name, outcome };
  const moves = splitMoves(game.moves);
  const turning = Math.min(game.loss?.number ?? moves.length, moves.length);
  const packer = new Packer({ rule: conditions.rule, size: conditions.size, details: /** @type {{}} */ (details) });
  [undefined, ...moves].forEach((move, number) => {
    const comment = number === turning ? (game.loss?.story ?? game.story) : undefined;
    packer.push(Math.max(number - 1, 0), { move, to_move: number % 2 === 0 ? "black" : "white", comment });
  });
  const doc = Doc.of({ name: `${match.name.replace(/\.\w+$/, "")} ${number}` }, { tree: packer.packed, game: 1 });
  showDoc(doc);
  setMode("analyse");
  goTo(doc.tree.node(turning));
}

loser.addEventListener("change", () => attempt(() => listGames([])));
addCommands({ match: { run: chooseGame } });
