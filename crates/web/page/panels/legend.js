// What each sign on the board, in the graph and in the list of moves means.

import { paintSign } from "../board/drawing.js";
import { Geometry } from "../board/geometry.js";
import { SIGNS, draw } from "../graph.js";
import { addCommands } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { byId, make } from "../ui/dom.js";
import { t } from "../ui/language.js";

/**
 * @import { Sign } from "../board/drawing.js"
 * @import { Key } from "../ui/language.js"
 */

const [WIN, LOSS] = [t("short.win", { count: 3 }), t("short.loss", { count: 3 })];
/** @type {[Sign["kind"], string, Key][]} */
const ON_THE_BOARD = [
  ["best", "62%", "legend.best"],
  ["candidate", "48%", "legend.candidate"],
  ["proved win", WIN, "legend.win"],
  ["proved loss", LOSS, "legend.loss"],
  ["believed win", WIN, "legend.believed"],
  ["believed loss", LOSS, "legend.believed"],
  ["better", "!", "legend.better"],
  ["wrong", "✗", "sign.wrong"],
  ["hint", "!", "sign.hint"],
  ["forbidden", "", "legend.forbidden"],
  ["excluded", "", "sign.excluded"],
  ["only", "", "sign.only"],
  ["next", "", "sign.next"],
  ["book", "55%", "sign.book"],
  ["unscored", "", "sign.unscored"],
  ["offer", "5", "sign.offer"],
  ["defence", "✓", "sign.defence"],
  ["delay", "4", "sign.delay"],
  ["unsettled", "?", "sign.unsettled"],
];
/** @type {[string, string, Key][]} */
const IN_THE_LIST = [
  ["mistake", SIGNS.mistake, "legend.mistake"],
  ["blunder", SIGNS.blunder, "legend.blunder"],
  ["missed_win", SIGNS.missed_win, "legend.missed"],
  ["branches", "+2", "legend.branches"],
  ["noted", "h8", "legend.noted"],
];

function showLegend() {
  const point = new Geometry({ width: 1, height: 1 }, { turns: 0, isMirrored: false });
  const signs = ON_THE_BOARD.map(([kind, text, meaning]) => {
    const item = make("li");
    paintSign(draw(item, "svg", { viewBox: "20 20 40 40", "aria-hidden": "true" }), point, {
      point: "a1",
      kind,
      text,
      colour: "black",
    });
    item.append(t(meaning));
    return item;
  });
  const marks = IN_THE_LIST.map(([kind, text, meaning]) =>
    make("li", {}, make("b", { class: kind }, text), t(meaning)),
  );
  byId("legend-list").replaceChildren(...signs, ...marks);
  return askIn("legend");
}

addCommands({ legend: { run: showLegend, keys: ["I"], does: "legend" } });
