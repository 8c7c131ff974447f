// Choosing among the games of a file.

import { onChange, state } from "../model/state.js";
import { addCommands } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { byId, make, setText } from "../ui/dom.js";
import { counted } from "../ui/words.js";
import { openFile } from "./files.js";

/** @import { ListedGame } from "../engine/protocol.js" */

const MOST_SHOWN = 200;
const SCORES = { black: "1–0", white: "0–1", draw: "½–½" };
const filter = byId("games-filter", HTMLInputElement);

/** @type {(listed: ListedGame) => string} */
function describe({ game, black, white, event, outcome, moves }) {
  const parts = [
    (black || white) && `${black ?? "?"} – ${white ?? "?"}`,
    outcome && SCORES[outcome],
    event,
    counted(moves, "move"),
  ];
  return `${game}. ${parts.filter(Boolean).join(" · ")}`;
}

function showGames() {
  const { games = [], count = 0 } = state.collection ?? {};
  const words = filter.value.toLowerCase().split(/\s+/);
  const found = games
    .filter((game) => words.every((word) => describe(game).toLowerCase().includes(word)))
    .slice(0, MOST_SHOWN);
  const entries = found.map((game) =>
    make("li", {}, make("button", { class: "quiet", value: `${game.game}` }, describe(game))),
  );
  byId("games-list").replaceChildren(...entries);
  const searched =
    games.length < count ? ` Only the first ${counted(games.length, "readable game")} are searched.` : "";
  byId("games-note").textContent = `Showing ${found.length} of ${counted(count, "game")}.${searched}`;
}

filter.addEventListener("input", showGames);

addCommands({
  games: {
    async run() {
      showGames();
      const answer = await askIn("games");
      if (!answer || !state.collection) return;
      const { file, encoding } = state.collection;
      await openFile(file, { encoding, ...(answer === "merge" ? { merge: true } : { game: Number(answer) }) });
    },
  },
});

onChange(() => {
  byId("games-button").hidden = !state.collection;
  setText(byId("games-button"), counted(state.collection?.count ?? 0, "game"));
});
