// The modes, how the board is shown, and undo.

import { takeBack } from "../model/game.js";
import { go } from "../model/history.js";
import { prefer, preferences } from "../model/preferences.js";
import { changed, isQuizzed, onChange, setMode, showPreview, state } from "../model/state.js";
import { idleRows } from "../tasks/status.js";
import { addCommands } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { byId, setAttribute, showText, whenChanged } from "../ui/dom.js";
import { sentences, t } from "../ui/language.js";
import { dismiss } from "../ui/toast.js";
import { mayTakeBack } from "./play.js";

/** @type {(turns: number, isMirrored: boolean) => void} */
function setView(turns, isMirrored) {
  state.view = { turns: (turns + 4) % 4, isMirrored };
  changed();
}

/** There the engine would at once make an undone move again, so undo takes back. */
const playedGame = () => (state.mode === "play" ? state.game : null);

addCommands({
  play: { run: () => setMode("play"), keys: ["1"], does: "mode.play" },
  analyse: { run: () => setMode("analyse"), keys: ["2"], does: "mode.analyse" },
  study: { run: () => setMode("study"), keys: ["3"], does: "mode.study" },
  solve: { run: () => setMode("solve"), keys: ["4"], does: "mode.solve" },
  undo: {
    run() {
      const game = playedGame();
      dismiss();
      return game ? takeBack(game) : go("undo");
    },
    isOpen: () => (playedGame() ? mayTakeBack() : state.doc.done.length > 0),
    keys: ["Ctrl+Z", "U"],
    does: "do.undo",
    repeats: true,
  },
  redo: {
    run: () => go("redo"),
    isOpen: () => !playedGame() && state.doc.undone.length > 0,
    keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
    does: "do.redo",
    repeats: true,
  },
  numbers: {
    run() {
      prefer({ showsNumbers: !preferences.showsNumbers });
      changed();
    },
    isOn: () => preferences.showsNumbers,
    keys: ["#"],
    does: "do.numbers",
  },
  turn: { run: () => setView(state.view.turns + 1, state.view.isMirrored), keys: ["T"], does: "do.turn" },
  mirror: { run: () => setView(-state.view.turns, !state.view.isMirrored), keys: ["M"], does: "do.mirror" },
  keys: { run: () => askIn("keys"), keys: ["?"], does: "keys" },
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  dismiss();
  showPreview(null);
});

/** @type {(mode: string) => void} */
const rewindPanel = whenChanged(() => byId("panel").scrollTo(0, 0));

/** @type {HTMLElement | undefined} */
let focused;
byId("panel").addEventListener("focusin", ({ target }) => (focused = /** @type {HTMLElement} */ (target)));
byId("panel").addEventListener(
  "focusout",
  ({ target }) => target instanceof Element && target.checkVisibility() && (focused = undefined),
);

/** When the card with the focus goes, the first that is left takes it. */
function keepFocus() {
  if (!focused?.isConnected || focused.checkVisibility()) return;
  /** @type {HTMLElement | null} */ (byId("panel").querySelector("section[tabindex]:not([hidden])"))?.focus({
    preventScroll: true,
  });
}

onChange(() => {
  const [{ doc }, shown] = [state, isQuizzed() ? "quiz" : state.mode];
  rewindPanel(shown);
  for (const button of byId("modes").children)
    setAttribute(button, "aria-current", button.getAttribute("data-command") === state.mode);
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-modes~="${shown}"]`));
  }
  const rows = idleRows().map(({ reason, stones }) =>
    t(`row.${reason}`, { first: stones[0], last: stones[stones.length - 1] }),
  );
  showText("row-note", sentences(...rows));
  const title = `${doc.isUnsaved ? "• " : ""}${doc.name ? `${doc.name} · ` : ""}Pentad`;
  if (document.title !== title) document.title = title;
  if (focused) queueMicrotask(keepFocus);
});
