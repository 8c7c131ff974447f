// Stores each entry of a document as soon as it is made, and never over another tab's.

import { Doc, linesOf, newId } from "../model/document.js";
import { changed, here, onChange, state } from "../model/state.js";
import { engine } from "../tasks/engine.js";
import { t } from "../ui/language.js";
import { tell } from "../ui/toast.js";
import { bookmark, resume } from "./bookmark.js";
import { copyName } from "./salvage.js";
import { noteUnsent } from "./unsent.js";

/**
 * @import { Rule } from "../engine/protocol.js"
 * @import { Bookmark } from "./bookmark.js"
 * @import { Unsent } from "./unsent.js"
 *
 * @typedef {object} Card What the list of recent work knows of a document.
 * @property {string} name
 * @property {number} time
 * @property {boolean} isUnsaved
 * @property {string} [hash] Of the file that it was last opened from or saved as.
 * @property {Rule} rule
 * @property {string} size
 * @property {string} moves The first of those on the board.
 * @property {Bookmark} bookmark
 *
 * @typedef {{id: string, card: Card | null}} Listed
 *
 * @typedef {object} Store The disk, or the browser.
 * @property {() => Promise<Listed[]>} list
 * @property {(id: string) => Promise<string>} load It is empty for a document that is not there.
 * @property {(id: string, at: number, lines: string[], card: Card) => Promise<boolean>} append
 *   Adds lines after `at` bytes. It is false, and writes nothing, if somebody else has added others.
 * @property {(id: string) => Promise<void>} remove
 */

/** Stepping about only moves the bookmark, which can wait so long, or until the tab is left. */
const PAUSE_MS = 3000;
const RETRY_MS = 2000;
const { store } = engine;

/** @type {(lines: string[]) => number} */
const bytesOf = (lines) => lines.reduce((sum, line) => sum + new TextEncoder().encode(line).length, 0);

class Keeper {
  /** The lines that are stored, and their bytes. */
  count = 0;
  at = 0;
  /** @type {Omit<Card, "time"> | undefined} */
  card;
  storedCard = "";
  /** Why the last try failed. @type {unknown} */
  failure;
  /** Whether the browser holds what is not stored yet. */
  isNoted = true;
  /** @type {Promise<void> | undefined} */
  sending;
  timer = 0;

  /** @param {Doc} doc */
  constructor(doc) {
    this.doc = doc;
  }

  get hasUnsent() {
    return this.count < this.doc.lines.length && !(this.count === 0 && this.doc.isBlank);
  }

  get isDue() {
    return this.hasUnsent || (this.count > 0 && JSON.stringify(this.card) !== this.storedCard);
  }

  get datedCard() {
    return /** @type {Card} */ ({ ...this.card, time: Date.now() });
  }

  note() {
    const { doc, count, at } = this;
    this.isNoted = noteUnsent({ id: doc.id, at, lines: doc.lines.slice(count), card: this.datedCard });
  }

  /** The document is deleted, and what was not stored goes with it. */
  giveUp() {
    clearTimeout(this.timer);
    Object.assign(this, { count: this.doc.lines.length, storedCard: JSON.stringify(this.card), failure: undefined });
    this.note();
    changed();
  }

  /** Settles once all is stored, or has failed to be. */
  send() {
    clearTimeout(this.timer);
    this.timer = 0;
    if (!this.isDue) return this.sending;
    return (this.sending ??= this.#sendAll().finally(() => {
      this.sending = undefined;
      if (!this.hasUnsent && this.doc !== state.doc) keepers.delete(this.doc);
      changed();
    }));
  }

  async #sendAll() {
    try {
      while (this.isDue) await this.#sendOnce();
      this.failure = undefined;
    } catch (error) {
      this.failure = error;
      this.timer = window.setTimeout(() => this.send(), RETRY_MS);
    }
  }

  async #sendOnce() {
    const { doc } = this;
    const [lines, card] = [doc.lines.slice(this.count), JSON.stringify(this.card)];
    // For a large library this takes long, so it is done while that opens, and not during some later step.
    const bytes = bytesOf(lines);
    const isWritten = await store.append(doc.id, this.at, lines, this.datedCard);
    this.storedCard = card;
    if (isWritten) {
      this.count += lines.length;
      this.at += bytes;
      this.note();
      return;
    }
    const listed = (await store.list()).find(({ id }) => id === doc.id);
    if (!this.hasUnsent) await this.#catchUp(listed?.card?.bookmark);
    else if (listed) this.#partWays();
    // It was deleted elsewhere, and is edited here, so it is stored anew.
    else Object.assign(this, { count: 0, at: 0 });
  }

  /** Both tabs have edited, so this one goes on with a copy. */
  #partWays() {
    const { doc } = this;
    const id = doc.id;
    Object.assign(this, { count: 0, at: 0 });
    doc.id = newId();
    doc.add({ name: copyName(doc.name) });
    this.card &&= { ...this.card, name: doc.name, hash: undefined };
    this.note();
    noteUnsent({ id, at: 0, lines: [], card: this.datedCard });
    tell(t("keep.copied", { name: doc.name }));
  }

  /** Another tab has edited and this one has not, so this one takes over what is stored. @param {Bookmark} [theirs] */
  async #catchUp(theirs) {
    const { doc } = this;
    const lines = linesOf(await store.load(doc.id));
    if (lines.length <= this.count || this.hasUnsent || doc !== state.doc) return;
    // Each tab keeps its place in a study, but a game has only one latest move.
    const own = bookmark();
    adopt(doc.id, Doc.parse(lines), own.game || theirs?.game ? theirs : { ...own, walk: null });
  }
}

/** That of the document on the board, and those that have more to store. @type {Map<Doc, Keeper>} */
const keepers = new Map();

function currentKeeper() {
  const keeper = keepers.get(state.doc) ?? new Keeper(state.doc);
  keepers.set(state.doc, keeper);
  return keeper;
}

function describe() {
  const { name, isUnsaved, saving, tree } = state.doc;
  const moves = here().place.position.slice(0, 12).join(" ");
  return { name, isUnsaved, hash: saving?.hash, rule: tree.rule, size: tree.size, moves, bookmark: bookmark() };
}

/** Puts a document on the board, all of which is stored. @type {(id: string, doc: Doc, bookmark?: Bookmark) => void} */
export function adopt(id, doc, bookmark) {
  const { lines } = Object.assign(doc, { id });
  resume(doc, bookmark);
  const keeper = Object.assign(currentKeeper(), { count: lines.length, at: bytesOf(lines), card: describe() });
  keeper.storedCard = JSON.stringify(keeper.card);
}

/**
 * Stores what another page left unsent, or else goes on trying. Gives the id of the document that has it now,
 * which may be a copy, or nothing if the note is still needed.
 * @type {(unsent: Unsent) => Promise<string | undefined>}
 */
export async function inherit({ id, at, lines, card }) {
  if (await store.append(id, at, lines, card).catch(() => false)) return id;
  // A tab has one note for each document.
  if (waiting().some(({ doc }) => doc.id === id)) return undefined;
  const stored = new Blob(at > 0 ? [await store.load(id)] : []);
  // The document is in another data folder, or was deleted.
  if (stored.size < at) return undefined;
  const before = linesOf(await stored.slice(0, at).text());
  const doc = Object.assign(Doc.parse([...before, ...lines]), { id });
  const keeper = Object.assign(new Keeper(doc), { count: before.length, at, card });
  keepers.set(doc, keeper);
  keeper.note();
  await keeper.send();
  return keeper.isNoted ? doc.id : undefined;
}

/** The keepers that have more to store. */
export const waiting = () => [...keepers.values()].filter((keeper) => keeper.hasUnsent);

export const sendAll = () => Promise.all([...keepers.values()].map((keeper) => keeper.send()));

/** Puts the document first among the recent work, and takes over what another tab has added to it. */
export function touch() {
  const keeper = currentKeeper();
  keeper.storedCard = "";
  keeper.send();
}

/** Why some work is not stored, if so. */
export const failure = () => waiting().find((keeper) => keeper.failure)?.failure;

export const isAllStored = () => waiting().length === 0;

onChange(() => {
  const keeper = currentKeeper();
  keeper.card = describe();
  if (keeper.hasUnsent) keeper.note();
  if (keeper.hasUnsent && !keeper.failure) keeper.send();
  else if (keeper.isDue) keeper.timer ||= window.setTimeout(() => keeper.send(), PAUSE_MS);
  for (const other of keepers.values()) if (other !== keeper && !other.failure) other.send();
  for (const other of keepers.values())
    if (other !== keeper && !other.isDue && !other.sending) keepers.delete(other.doc);
});

addEventListener("focus", touch);
document.addEventListener("visibilitychange", () => document.hidden && sendAll());
addEventListener("beforeunload", (event) => {
  sendAll();
  if (failure() || waiting().some((keeper) => !keeper.isNoted)) event.preventDefault();
});
