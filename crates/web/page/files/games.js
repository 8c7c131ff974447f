// Choosing among the games of a collection.

import { Doc } from "../model/document.js";
import { folded } from "../model/lookup.js";
import { onChange, state } from "../model/state.js";
import { busy } from "../ui/busy.js";
import { addCommands } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { byId, entryButton, make, showText } from "../ui/dom.js";
import { sentences, t } from "../ui/language.js";
import { SCORES } from "../ui/words.js";
import { read, report, settle, show } from "./opening.js";
import { openedGames } from "./saving.js";

/**
 * @import { ListedGame } from "../engine/protocol.js"
 * @import { Source } from "../model/document.js"
 */

const MOST_SHOWN = 200;
const filter = byId("games-filter", HTMLInputElement);

/** @param {ListedGame} listed */
function describe(listed) {
  const { game, black, white, event, outcome, moves } = {
    ...listed,
    ...state.doc.sheets.get(listed.game)?.tree.details,
  };
  const rest = [outcome && SCORES[outcome], event, t("count.moves", { count: moves })].filter(Boolean).join(" · ");
  return { game, heading: `${game}. ${black || white ? `${black ?? "?"} – ${white ?? "?"}` : ""}`, rest };
}

function showGames() {
  const { games = [], count = 0 } = state.doc.source ?? {};
  const words = folded(filter.value).split(/\s+/);
  const found = games
    .map(describe)
    .filter(({ heading, rest }) => words.every((word) => folded(`${heading} ${rest}`).includes(word)))
    .slice(0, MOST_SHOWN);
  // A game past those that are listed is still reached by its number.
  const number = Number(filter.value);
  if (Number.isInteger(number) && number > games.length && number <= count)
    found.unshift({ game: number, heading: `${number}.`, rest: "" });
  byId("games-list").replaceChildren(
    ...found.map(({ game, heading, rest }) => make("li", {}, entryButton(`${game}`, [heading], rest))),
  );
  const searched = games.length < count && t("games.searched", { listed: games.length });
  showText("games-note", sentences(t("list.shown", { shown: found.length, all: count }), searched));
}

async function chooseGame() {
  const { doc } = state;
  const { request } = /** @type {Source} */ (doc.source);
  filter.value = "";
  showGames();
  const answer = await askIn("games");
  if (!answer) return;
  await busy(t("busy.reading", { name: request.name }), async (progress) => {
    if (answer === "merge") {
      const result = await read({ ...request, edited: openedGames(doc), merge: true }, progress);
      const name = t("games.merged", { name: doc.name.replace(/\.\w+$/, "") });
      show(Doc.of({ name }, { tree: result.tree, game: 1 }, { saved: null }));
      return report(result);
    }
    const game = Number(answer);
    const tree = doc.sheets.has(game) ? undefined : (await read({ ...request, game }, progress)).tree;
    if (doc !== state.doc) return;
    if (tree) doc.add({ tree, game });
    doc.game = game;
    settle();
  });
}

filter.addEventListener("input", showGames);
filter.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("games-list").querySelector("button")?.click();
});
addCommands({ games: { run: chooseGame, isOpen: () => state.doc.isCollection } });

onChange(() => {
  const { isCollection, source } = state.doc;
  showText("games-button", isCollection ? t("count.games", { count: source?.count ?? 0 }) : "");
});
