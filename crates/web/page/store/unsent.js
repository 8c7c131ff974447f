// What a tab has yet to store waits in `localStorage`, which is written at once. If the tab is closed or the
// server is stopped first, the next page to start sends it on.

import { linesOf, newId } from "../model/document.js";

/**
 * @import { Card, Store } from "./keeper.js"
 * @typedef {{id: string, at: number, lines: string[], card: Card}} Unsent
 */

const PREFIX = "pentad-unsent-1 ";
const MOST_LETTERS = 1_000_000;
const tab = newId();

/** Whether it could be noted. @type {(unsent: Unsent) => boolean} */
export function noteUnsent(unsent) {
  const key = `${PREFIX}${unsent.id} ${tab}`;
  if (unsent.lines.reduce((sum, line) => sum + line.length, 0) > MOST_LETTERS) return false;
  try {
    if (unsent.lines.length === 0) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(unsent));
    return true;
  } catch {
    return false;
  }
}

/**
 * Where others have added to a document meanwhile, the lines go into a copy. Gives the id of each copy by
 * that of its original.
 * @type {(store: Store, copyName: (name: string) => string) => Promise<Map<string, string>>}
 */
export async function sendUnsent(store, copyName) {
  const copies = new Map();
  for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX))) {
    /** @type {Unsent} */
    const { id, at, lines, card } = JSON.parse(text);
    if (!(await store.append(id, at, lines, card))) {
      const before = new Blob([await store.load(id)]).slice(0, at);
      // The document is in another data folder, or was deleted.
      if (before.size < at) continue;
      const name = copyName(card.name);
      const whole = [...linesOf(await before.text()), ...lines, `${JSON.stringify({ name })}\n`];
      copies.set(id, newId());
      await store.append(copies.get(id), 0, whole, { ...card, name, hash: undefined });
    }
    if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  }
  return copies;
}
