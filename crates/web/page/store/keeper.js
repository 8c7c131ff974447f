// Stores each entry of a document as soon as it is made, and never over another tab's.

import { Doc, linesOf, newId } from "../model/document.js";
import { changed, here, onChange, state } from "../model/state.js";
import { engine } from "../tasks/engine.js";
import { t } from "../ui/language.js";
import { tell } from "../ui/toast.js";
import { bookmark, resume } from "./bookmark.js";
import { noteUnsent } from "./unsent.js";

/**
 * @import { Rule } from "../engine/protocol.js"
 * @import { Bookmark } from "./bookmark.js"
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
    } else if (this.hasUnsent) {
      this.#partWays();
    } else {
      await this.#catchUp();
    }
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

  /** Another tab has edited and this one has not, so this one takes over what is stored. */
  async #catchUp() {
    const { doc } = this;
    const lines = linesOf(await store.load(doc.id));
    const card = (await recent()).find(({ id }) => id === doc.id)?.card;
    if (lines.length > this.count && !this.hasUnsent && doc === state.doc) adopt(doc.id, lines, card?.bookmark);
  }
}

/** @type {(name: string) => string} */
export const copyName = (name) => t("keep.copy", { name: name || t("doc.untitled") });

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

/** @type {(id: string, lines: string[], bookmark?: Bookmark) => void} */
function adopt(id, lines, bookmark) {
  const doc = Object.assign(Doc.parse(lines), { id });
  resume(doc, bookmark);
  const keeper = Object.assign(currentKeeper(), { count: lines.length, at: bytesOf(lines), card: describe() });
  keeper.storedCard = JSON.stringify(keeper.card);
}

const sendAll = () => Promise.all([...keepers.values()].map((keeper) => keeper.send()));

/** The latest first. */
export const recent = async () =>
  (await store.list()).sort((one, other) => (other.card?.time ?? 0) - (one.card?.time ?? 0));

/** With all that this tab has done so far. */
export async function recentWork() {
  await sendAll();
  return recent();
}

/**
 * Opens a stored document. A bookmark of the tab's own counts if nothing has been added since.
 * @type {(listed: Listed, own?: {count: number, bookmark: Bookmark}) => Promise<void>}
 */
export async function openStored({ id, card }, own) {
  const lines = linesOf(await store.load(id));
  try {
    adopt(id, lines, own?.count === lines.length ? own.bookmark : card?.bookmark);
  } catch (cause) {
    throw new Error(t(cause instanceof RangeError ? "keep.newer" : "keep.damaged", { name: card?.name || id }), {
      cause,
    });
  }
}

/** Puts the document first among the recent work, and takes over what another tab has added to it. */
export function touch() {
  const keeper = currentKeeper();
  keeper.storedCard = "";
  keeper.send();
}

/** @type {(id: string) => Promise<void>} */
export async function removeStored(id) {
  await sendAll();
  await store.remove(id);
}

/** Why some work is not stored, if so. */
export const failure = () => [...keepers.values()].find((keeper) => keeper.failure && keeper.hasUnsent)?.failure;

export const isAllStored = () => [...keepers.values()].every((keeper) => !keeper.hasUnsent);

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
  if (failure() || [...keepers.values()].some((keeper) => keeper.hasUnsent && !keeper.isNoted)) event.preventDefault();
});
