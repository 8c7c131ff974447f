// Starting afresh: a game, or an empty board.

import { parseSize } from "../board/geometry.js";
import { startGame } from "../model/game.js";
import { prefer, preferences } from "../model/preferences.js";
import { replaceTree } from "../model/state.js";
import { emptyTree } from "../model/tree.js";
import { showButtons } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { byId } from "../ui/dom.js";
import { radioValue, setRadio } from "../ui/radios.js";
import { OPENINGS, RULES, levelName } from "../ui/words.js";
import { mayReplace } from "./saving.js";

/** @import { Colour, OpeningRule, Rule } from "../engine/protocol.js" */

const PRESETS = {
  Gomoku: { rule: "freestyle", width: 15, height: 15, opening: "" },
  Renju: { rule: "renju", width: 15, height: 15, opening: "" },
  "5Row": { rule: "caro", width: 19, height: 15, opening: "" },
};

const form = byId("new-form", HTMLFormElement);
const field = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @type {(values: Record<string, string | number>) => void} */
function fill(values) {
  for (const [name, value] of Object.entries(values)) field(name).value = `${value}`;
  explain();
}

function explain() {
  byId("rule-summary").textContent = RULES[/** @type {Rule} */ (field("rule").value)].summary;
  byId("new-level-name").textContent = `Level: ${levelName(field("level").valueAsNumber)}`;
  const presets = Object.entries(PRESETS).map(([name, values]) => ({
    name,
    run: () => fill(values),
    isPressed: Object.entries(values).every(([name, value]) => field(name).value === `${value}`),
  }));
  showButtons(byId("presets"), presets);
}

field("rule").append(...Object.entries(RULES).map(([rule, { name }]) => new Option(name, rule)));
field("opening").append(
  new Option("None", ""),
  ...Object.entries(OPENINGS).map(([rule, name]) => new Option(name, rule)),
);
form.addEventListener("input", explain);

/** Asks for the terms, which become the user's preferences. @type {(isGame: boolean) => Promise<boolean>} */
async function askTerms(isGame) {
  const { rule, size, opening, colour, level, moveMs } = preferences;
  byId("new-heading").textContent = isGame ? "New game" : "New board";
  byId("opponent-terms").hidden = !isGame;
  fill({ rule, ...parseSize(size), opening, level, moveMs });
  setRadio("colour", colour);
  if (!(await askIn("new"))) return false;
  const [width, height] = [field("width").valueAsNumber, field("height").valueAsNumber];
  prefer({
    rule: /** @type {Rule} */ (field("rule").value),
    size: width === height ? `${width}` : `${width}x${height}`,
    opening: field("opening").value,
    colour: radioValue("colour"),
    level: field("level").valueAsNumber,
    moveMs: Number(field("moveMs").value),
  });
  return mayReplace("study");
}

addCommands({
  "new-game": {
    async run() {
      if (!(await askTerms(true))) return;
      const { rule, size, colour, opening } = preferences;
      await startGame({
        rule,
        size,
        human: /** @type {Colour} */ (colour),
        opening: /** @type {OpeningRule} */ (opening || undefined),
      });
    },
    keys: ["G"],
    does: "New game",
  },
  "new-board": {
    run: async () => (await askTerms(false)) && replaceTree(emptyTree(preferences.rule, preferences.size)),
  },
});
