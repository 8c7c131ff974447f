// The offer to defend against a strategy that is proved to win from the empty board.

import { startGame } from "../model/game.js";
import { onChange, state } from "../model/state.js";
import { info } from "../tasks/engine.js";
import { mayBePlayable } from "../tasks/status.js";
import { showButtons } from "../ui/buttons.js";
import { byId } from "../ui/dom.js";
import { boardName } from "../ui/words.js";

/** @import { SolvedBoard } from "../engine/protocol.js" */

/** @type {(board: SolvedBoard) => Promise<void>} */
const accept = ({ rule, size }) => startGame({ rule, size: `${size}`, human: "white", opponent: "strategy" });

onChange(() => {
  const { mode, game } = state;
  const boards = info.answer?.strategies ?? [];
  const isBetweenGames = mode === "play" && (!game || game.ending || !mayBePlayable());
  byId("challenge").hidden = boards.length === 0 || !(isBetweenGames || mode === "solve");
  showButtons(
    byId("strategies"),
    boards.map((board) => ({ name: boardName(board), run: () => accept(board) })),
  );
});
