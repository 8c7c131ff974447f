// The modes, the theme, and how the board is shown.

import { prefer, preferences } from "../model/preferences.js";
import { changed, onChange, setMode, showPreview, state } from "../model/state.js";
import { addCommands } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { byId, setAttribute, whenChanged } from "../ui/dom.js";
import { onRadio, setRadio } from "../ui/radios.js";
import { dismiss } from "../ui/toast.js";

/** @type {(turns: number, isMirrored: boolean) => void} */
function setView(turns, isMirrored) {
  state.view = { turns: (turns + 4) % 4, isMirrored };
  changed();
}

addCommands({
  play: { run: () => setMode("play"), keys: ["1"], does: "Play" },
  analyse: { run: () => setMode("analyse"), keys: ["2"], does: "Analyse" },
  study: { run: () => setMode("study"), keys: ["3"], does: "Study" },
  solve: { run: () => setMode("solve"), keys: ["4"], does: "Set up and solve" },
  numbers: {
    run() {
      prefer({ showsNumbers: !preferences.showsNumbers });
      changed();
    },
    isOn: () => preferences.showsNumbers,
    keys: ["#"],
    does: "Move numbers",
  },
  turn: { run: () => setView(state.view.turns + 1, state.view.isMirrored), keys: ["T"], does: "Turn the board" },
  mirror: { run: () => setView(-state.view.turns, !state.view.isMirrored), keys: ["M"], does: "Mirror the board" },
  keys: { run: () => askIn("keys"), keys: ["?"], does: "List the keys" },
});

addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  dismiss();
  showPreview(null);
});

function showTheme() {
  document.documentElement.dataset.theme = preferences.theme;
  setRadio("theme", preferences.theme);
}

showTheme();
onRadio("theme", (theme) => {
  prefer({ theme });
  showTheme();
});

/** @type {(mode: string) => void} */
const rewindPanel = whenChanged(() => byId("panel").scrollTo(0, 0));

onChange(() => {
  rewindPanel(state.mode);
  for (const button of byId("modes").children)
    setAttribute(button, "aria-current", button.getAttribute("data-command") === state.mode);
  for (const part of document.querySelectorAll("[data-modes]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-modes~="${state.mode}"]`));
  }
  const title = state.name ? `${state.name} · Pentad` : "Pentad";
  if (document.title !== title) document.title = title;
});
