// Starting afresh: a game, or an empty board.

import { parseSize } from "../board/geometry.js";
import { CONTROLS, startGame } from "../model/game.js";
import { prefer, preferences } from "../model/preferences.js";
import { blankDoc, showDoc } from "../model/state.js";
import { showButtons } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { askIn, fieldsOf } from "../ui/dialog.js";
import { byId, setOptions, setText, showText } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { OPENINGS, RULE_OPTIONS, duration } from "../ui/words.js";
import { levelOf, offerLevels } from "./players.js";

/**
 * @import { Colour, OpeningRule, Rule } from "../engine/protocol.js"
 * @import { Clock } from "../model/game.js"
 */

const PRESETS = {
  [t("new.gomoku")]: { rule: "freestyle", width: 15, height: 15, opening: "", clock: "" },
  [t("rule.renju")]: { rule: "renju", width: 15, height: 15, opening: "", clock: "" },
  "5Row": { rule: "caro", width: 19, height: 15, opening: "", clock: "45" },
};
const field = fieldsOf("new-form");

/** @type {(values: Record<string, string | number>) => void} */
function fill(values) {
  for (const [name, value] of Object.entries(values)) field(name).value = `${value}`;
  explain();
}

function explain() {
  const opening = /** @type {OpeningRule | ""} */ (field("opening").value);
  setText(byId("rule-summary"), t(`summary.${/** @type {Rule} */ (field("rule").value)}`));
  showText("opening-summary", opening && t(`summary.${opening}`));
  const presets = Object.entries(PRESETS).map(([name, values]) => ({
    name,
    run: () => fill(values),
    isPressed: Object.entries(values).every(([name, value]) => field(name).value === `${value}`),
  }));
  showButtons(byId("presets"), presets);
}

/** @type {(control: [string, number[]]) => [string, string]} */
const clockOption = ([name, [start, increment]]) => [
  name,
  increment
    ? `${duration(1000 * start)} + ${duration(1000 * increment)}`
    : t("new.each", { time: duration(1000 * start) }),
];

setOptions(field("rule"), RULE_OPTIONS);
setOptions(field("opening"), [["", t("new.none")], ...Object.entries(OPENINGS)]);
setOptions(field("clock"), [["", t("new.none")], ...Object.entries(CONTROLS).map(clockOption)]);
setOptions(
  field("moveMs"),
  [300, 1000, 5000, 30_000].map((ms) => [ms, duration(ms)]),
);
offerLevels(field("level"));

byId("new-form").addEventListener("input", ({ target }) => {
  // All but swap2 were made for renju.
  if (target === field("opening") && !["", "swap2"].includes(field("opening").value)) field("rule").value = "renju";
  explain();
});

/** Asks for the terms, which become the user's preferences. @type {(isGame: boolean) => Promise<boolean>} */
async function askTerms(isGame) {
  const { rule, size, opening, colour, level, clock, moveMs } = preferences;
  setText(byId("new-heading"), t(isGame ? "new.game" : "new.board"));
  byId("opponent-terms").hidden = !isGame;
  fill({ rule, ...parseSize(size), opening, colour, level, clock, moveMs });
  if (!(await askIn("new"))) return false;
  const [width, height] = [field("width").valueAsNumber, field("height").valueAsNumber];
  prefer({
    rule: /** @type {Rule} */ (field("rule").value),
    size: width === height ? `${width}` : `${width}x${height}`,
    opening: field("opening").value,
    colour: field("colour").value,
    level: levelOf(field("level").value),
    clock: field("clock").value,
    moveMs: Number(field("moveMs").value),
  });
  return true;
}

addCommands({
  "new-game": {
    async run() {
      if (!(await askTerms(true))) return;
      const { rule, size, colour, opening, clock } = preferences;
      await startGame({
        rule,
        size,
        human: /** @type {Colour} */ (colour),
        opening: /** @type {OpeningRule} */ (opening || undefined),
        control: /** @type {Clock["control"]} */ (clock || undefined),
      });
    },
    keys: ["G"],
    does: "new.game",
  },
  "new-board": { run: async () => (await askTerms(false)) && showDoc(blankDoc(preferences.rule, preferences.size)) },
});
