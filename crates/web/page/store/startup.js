// A reload goes on with the tab's own document, and a new tab with the latest.

import { Doc } from "../model/document.js";
import { state } from "../model/state.js";
import { engine } from "../tasks/engine.js";
import { bookmark, resume } from "./bookmark.js";
import { inherit } from "./keeper.js";
import { takeOverReleased } from "./released.js";
import { openStored, recentWork } from "./shelf.js";
import { handOnUnsent } from "./unsent.js";

const KEY = "pentad-bookmark-1";

/** @param {boolean} wantsLatest Whether a new tab has nothing else to open. */
export async function restore(wantsLatest) {
  const own = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  addEventListener("pagehide", () => {
    const { id, lines, isBlank } = state.doc;
    const blank = isBlank && lines;
    sessionStorage.setItem(KEY, JSON.stringify({ id, count: lines.length, bookmark: bookmark(), blank }));
  });
  const [oldTabs, heirs] = [await takeOverReleased(engine.store), await handOnUnsent(inherit)];
  const all = await recentWork();
  const id = own ? (heirs.get(own.id) ?? own.id) : oldTabs.get(sessionStorage.getItem("pentad-tab") ?? "");
  const listed = all.find((listed) => listed.id === id);
  if (listed) await openStored(listed, own ?? undefined);
  else if (own?.blank) resume(Doc.parse(own.blank), own.bookmark);
  else if (wantsLatest && all.length > 0) await openStored(all[0]);
}
