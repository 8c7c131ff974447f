// The document's name and its mark for unsaved changes, and a game's players, date and result.

import { setDetails } from "../model/editing.js";
import { changed, onChange, state } from "../model/state.js";
import { isOnMainLine, propertyOf } from "../model/tree.js";
import { addCommands } from "../ui/commands.js";
import { askIn, fieldsOf } from "../ui/dialog.js";
import { byId, setOptions, setText, showText } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { SCORES, boardName } from "../ui/words.js";

const NAMES = /** @type {const} */ (["black", "white", "event", "outcome", "reason"]);
const field = fieldsOf("about-form");

async function editDetails() {
  const { doc, tree } = state;
  field("name").value = doc.name;
  field("date").value = propertyOf(tree.root, "DT");
  for (const name of NAMES) field(name).value = tree.details[name] ?? "";
  if (!(await askIn("about")) || tree !== state.tree) return;
  const text = (/** @type {string} */ name) => field(name).value.trim();
  if (text("name") !== doc.name) doc.add({ name: text("name") });
  setDetails(Object.fromEntries(NAMES.map((name) => [name, text(name) || null])), text("date"));
  changed();
}

setOptions(field("outcome"), [["", "?"], ...Object.entries(SCORES)]);
byId("unsaved").title = t("doc.unsaved");
addCommands({ details: { run: editDetails } });

onChange(() => {
  const { doc, tree, node, game, mode } = state;
  const { black, white, event, outcome, reason } = tree.details;
  // The record's result is the main line's, and says nothing of a variation or a game that is played from it.
  const result = outcome && isOnMainLine(node) ? [SCORES[outcome], reason] : [];
  const players = (black || white) && `${black ?? "?"} – ${white ?? "?"}`;
  const details = mode === "play" && game ? [] : [players, event, propertyOf(tree.root, "DT"), ...result];
  setText(byId("title"), doc.name || boardName(tree));
  byId("unsaved").hidden = !doc.isUnsaved;
  showText("details", details.filter(Boolean).join(" · "));
});
