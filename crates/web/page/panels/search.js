// Searching the tree's comments, titles and labels.

import { findNotes } from "../model/lookup.js";
import { changed, goTo, isQuizzed, onChange, state } from "../model/state.js";
import { pathTo, textOf } from "../model/tree.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { lineList } from "../ui/lines.js";
import { captionOf } from "../ui/words.js";
import { showPane, shownPane } from "./moves.js";

/** @import { Row } from "../ui/lines.js" */

const MOST_SHOWN = 100;
/** A large library is not searched anew for every letter. */
const TYPING_MS = 200;
const field = byId("search", HTMLInputElement);
const showRows = lineList(byId("found"));
let [doc, query, timer] = [state.doc, "", 0];
/** The document's length at the last change, and when typing last paused. */
let [length, lengthAtPause] = [0, 0];
/** @type {{about?: string, count: number, rows: Row[]}} */
let found = { count: 0, rows: [] };

/** @type {(id: number) => Row} */
function rowOf(id) {
  const node = state.tree.node(id);
  const text = textOf(node) || (node.labels ?? []).map(([, label]) => label).join(" ");
  return { name: `${pathTo(node).length - 1}. ${captionOf(node)}`, rest: text.slice(0, 200), follow: () => goTo(node) };
}

function searchAfterPause() {
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    query = field.value.trim();
    lengthAtPause = length;
    changed();
  }, TYPING_MS);
}

field.addEventListener("input", searchAfterPause);

addCommands({
  search: {
    run() {
      showPane("search");
      queueMicrotask(() => field.select());
    },
    isOpen: () => (state.mode === "analyse" || state.mode === "study") && !isQuizzed(),
    keys: ["F"],
    does: "do.search",
  },
});

onChange(() => {
  if (doc !== state.doc) [doc, query, field.value] = [state.doc, "", ""];
  byId("search-pane").hidden = shownPane() !== "search";
  if (shownPane() !== "search") return;
  // Typing on at a comment adds no step to the history.
  if (length !== doc.lines.length) searchAfterPause();
  length = doc.lines.length;
  const about = [doc.id, doc.game, doc.done.length, doc.undone.length, lengthAtPause, query].join();
  if (about !== found.about) {
    const ids = query ? findNotes(state.tree, query) : [];
    found = { about, count: ids.length, rows: ids.slice(0, MOST_SHOWN).map(rowOf) };
  }
  setText(byId("search-note"), query && t("list.shown", { shown: found.rows.length, all: found.count }));
  showRows(found.rows);
});
