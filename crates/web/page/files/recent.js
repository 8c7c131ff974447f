// The list of recent work, and the warning when work is not being kept.

import { folded } from "../model/lookup.js";
import { blankDoc, onChange, showDoc, state } from "../model/state.js";
import { failure, isAllStored, touch } from "../store/keeper.js";
import { openStored, recentWork, removeStored } from "../store/shelf.js";
import { busy } from "../ui/busy.js";
import { addCommands, attempt } from "../ui/commands.js";
import { askIn, confirmed } from "../ui/dialog.js";
import { byId, entryButton, make, setAttribute, setText, showText } from "../ui/dom.js";
import { addGlyph } from "../ui/glyphs.js";
import { language, sentences, t } from "../ui/language.js";
import { messageOf } from "../ui/toast.js";
import { boardName } from "../ui/words.js";

/** @import { Listed } from "../store/keeper.js" */

/** So many are drawn at a time. The button after them shows more. */
const PAGE = 100;
const dates = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
const filter = byId("recent-filter", HTMLInputElement);
/** @type {Listed[]} */
let all = [];

/** @type {(listed: Listed) => string} */
const nameOf = ({ card }) => card?.name || t("doc.untitled");
/** @type {(listed: Listed) => string} */
const restOf = ({ card }) =>
  card ? [dates.format(card.time), boardName(card), card.moves].filter(Boolean).join(" · ") : "";

/** @type {(listed: Listed) => Promise<void>} */
async function remove(listed) {
  if (!(await confirmed(t("recent.confirm", { name: nameOf(listed) }), t("recent.remove")))) return;
  await removeStored(listed.id);
  if (state.doc.id === listed.id) showDoc(blankDoc(state.tree.rule, state.tree.size));
  all = all.filter((other) => other !== listed);
  showRecent();
  filter.focus();
}

/** @type {(listed: Listed) => Element} */
function entryOf(listed) {
  const mark = listed.card?.isUnsaved
    ? [make("span", { class: "unsaved", role: "img", "aria-label": t("doc.unsaved") })]
    : [];
  const opener = entryButton(listed.id, [nameOf(listed), ...mark], restOf(listed));
  const remover = make("button", {
    type: "button",
    class: "icon",
    "aria-label": `${t("recent.remove")}: ${nameOf(listed)}`,
  });
  setAttribute(opener, "aria-current", listed.id === state.doc.id);
  remover.addEventListener("click", () => attempt(() => remove(listed)));
  return make("li", {}, opener, addGlyph(remover, "delete"));
}

function showRecent(most = PAGE) {
  const words = folded(filter.value).split(/\s+/);
  const found = all.filter((listed) =>
    words.every((word) => folded(`${nameOf(listed)} ${restOf(listed)}`).includes(word)),
  );
  const more = make("button", { type: "button", class: "quiet" }, t("list.more"));
  more.addEventListener("click", () => showRecent(most + PAGE));
  byId("recent-list").replaceChildren(
    ...found.slice(0, most).map(entryOf),
    ...(found.length > most ? [make("li", {}, more)] : []),
  );
  showText("recent-note", t(all.length > 0 ? "recent.note" : "recent.none"));
}

async function chooseRecent() {
  all = await recentWork();
  filter.value = "";
  showRecent();
  const id = await askIn("recent");
  const listed = all.find((listed) => listed.id === id);
  if (!listed || id === state.doc.id) return;
  await busy(t("busy.reading", { name: nameOf(listed) }), async () => void (await openStored(listed)));
  touch();
}

filter.addEventListener("input", () => showRecent());
addCommands({ recent: { run: chooseRecent, keys: ["Ctrl+Shift+O"], does: "recent.heading" } });

onChange(() => {
  const error = failure();
  byId("trouble").hidden = !error;
  setText(byId("trouble-text"), error ? sentences(t("keep.failed"), messageOf(error)) : "");
  document.body.toggleAttribute("data-stored", isAllStored());
});
