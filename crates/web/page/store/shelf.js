// Listing, opening and deleting documents, whether they are stored or still wait to be.

import { linesOf } from "../model/document.js";
import { engine } from "../tasks/engine.js";
import { complain } from "../ui/toast.js";
import { resume } from "./bookmark.js";
import { hashOf } from "./bytes.js";
import { adopt, sendAll, waiting } from "./keeper.js";
import { readDoc } from "./salvage.js";

/**
 * @import { Bookmark } from "./bookmark.js"
 * @import { Listed } from "./keeper.js"
 */

const { store } = engine;

/** The latest first, with all that this tab has done so far. @returns {Promise<Listed[]>} */
export async function recentWork() {
  await sendAll();
  const stored = await store.list().catch((error) => {
    if (waiting().length === 0) throw error;
    complain(error);
    return [];
  });
  const unsent = waiting().map(({ doc, datedCard }) => ({ id: doc.id, card: datedCard }));
  const all = new Map([...stored, ...unsent].map((listed) => [listed.id, listed]));
  return [...all.values()].sort((one, other) => (other.card?.time ?? 0) - (one.card?.time ?? 0));
}

/**
 * Opens a document. A bookmark of the tab's own counts if nothing has been added since. Of a damaged one it
 * opens a copy, and gives the words in which it has said so.
 * @type {(listed: Listed, own?: {count: number, bookmark: Bookmark}) => Promise<string | undefined>}
 */
export async function openStored({ id, card }, own) {
  const placeIn = (/** @type {string[]} */ lines) => (own?.count === lines.length ? own.bookmark : card?.bookmark);
  const unsent = waiting().find(({ doc }) => doc.id === id)?.doc;
  if (unsent) return void resume(unsent, placeIn(unsent.lines));
  const text = await store.load(id);
  const { doc, damage } = readDoc(linesOf(text), card?.name || id);
  if (!damage) return void adopt(id, doc, placeIn(doc.lines));
  // However often it is opened, there is one copy.
  doc.id = hashOf(new TextEncoder().encode(id + text));
  const copy = (await store.list()).find((listed) => listed.id === doc.id);
  if (copy) await openStored(copy);
  else resume(doc);
  complain(damage);
  return damage;
}

/** @type {(id: string) => Promise<void>} */
export async function removeStored(id) {
  await sendAll();
  await store.remove(id);
  for (const keeper of waiting()) if (keeper.doc.id === id) keeper.giveUp();
}
