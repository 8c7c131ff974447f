// What a tab has yet to store waits in `localStorage`, which is written at once. If the tab is closed or the
// server is stopped first, the next page to start sends it on.

import { newId } from "../model/document.js";
import { complain } from "../ui/toast.js";

/**
 * @import { Card } from "./keeper.js"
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
 * Hands on the notes that other pages left. Gives the id under which each document's lines are now, by the old one.
 * @type {(inherit: (unsent: Unsent) => Promise<string | undefined>) => Promise<Map<string, string>>}
 */
export async function handOnUnsent(inherit) {
  const heirs = new Map();
  for (const [key, text] of Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX))) {
    /** @type {Unsent} */
    const unsent = JSON.parse(text);
    const heir = await inherit(unsent).catch(complain);
    if (!heir) continue;
    heirs.set(unsent.id, heir);
    if (localStorage.getItem(key) === text) localStorage.removeItem(key);
  }
  return heirs;
}
