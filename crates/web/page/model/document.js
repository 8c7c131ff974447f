// A study, a game or a collection, with all that was ever done to it.
//
// It is a list of entries that only grows: what was opened, and then each edit, undo and redo. Going through
// them again gives the same trees and the same history, so they are all that is stored.

import { apply } from "./changes.js";
import { Tree, isBare } from "./tree.js";

/**
 * @import { ListedGame, PackedTree, Rule } from "../engine/protocol.js"
 * @import { Change } from "./changes.js"
 * @import { Findings } from "./tree.js"
 *
 * @typedef {object} Source The file that was opened, and how it was read.
 * @property {{name: string, base64?: string, text?: string, encoding?: string, rule?: Rule, size?: string}} request
 * @property {number} count Of its games.
 * @property {ListedGame[]} games
 *
 * @typedef {{format: string, encoding?: string, hash?: string}} Saving The file as it was last opened or saved.
 * @typedef {{edit: Change[], game: number, from: number, to: number, joins?: boolean}} Edit
 *   `from` and `to` are the nodes on the board before and after. One that `joins` is undone with the last.
 *
 * @typedef {{pentad: number}
 *   | {name: string}
 *   | {source: Source}
 *   | {tree: PackedTree, game: number}
 *   | Edit
 *   | {go: "undo" | "redo"}
 *   | {saved: Saving | null}
 *   | {findings: [number, Findings][], game: number}} Entry
 *
 * @typedef {{changes: Change[], undos: (() => void)[], game: number, from: number, to: number}} Step
 */

export const VERSION = 1;

export class LaterVersion extends Error {}

export const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Doc {
  id = newId();
  name = "";
  /** The entries, as lines of JSON. @type {string[]} */
  lines = [];
  /** @type {Source | undefined} */
  source;
  /** @type {Saving | undefined} */
  saving;
  /** The games that have been opened, by their number in the file. @type {Map<number, {tree: Tree}>} */
  sheets = new Map();
  /** The number of the game on the board. */
  game = 1;
  /** @type {Step[]} */
  done = [];
  /** @type {Step[]} */
  undone = [];
  /** The last step that the file holds, or `null` if no state of this document is in a file. @type {Step | null | undefined} */
  #saved;

  /** @param {Entry[]} entries */
  static of(...entries) {
    const doc = new Doc();
    for (const entry of [{ pentad: VERSION }, ...entries]) doc.add(entry);
    return doc;
  }

  /** @param {string[]} lines */
  static parse(lines) {
    const doc = new Doc();
    for (const line of lines) doc.#follow(JSON.parse(line));
    doc.lines = lines;
    if (doc.sheets.size === 0) throw new SyntaxError("it holds no game");
    return doc;
  }

  /** The document before the first line that cannot be followed, if it has a game by then. @param {string[]} lines */
  static soundStart(lines) {
    const trial = new Doc();
    let count = 0;
    try {
      for (; count < lines.length; count++) trial.#follow(JSON.parse(lines[count]));
    } catch {
      // The bad line may have been followed in part, so the others are read afresh.
    }
    return trial.sheets.has(trial.game) ? Doc.parse(lines.slice(0, count)) : undefined;
  }

  get #sheet() {
    return /** @type {{tree: Tree}} */ (this.sheets.get(this.game));
  }

  get tree() {
    return this.#sheet.tree;
  }

  get isCollection() {
    return (this.source?.count ?? 0) > 1;
  }

  /** Whether there is nothing to keep: an empty board, on which at most the rule was chosen. */
  get isBlank() {
    const isChoiceOfRule = (/** @type {Step} */ step) => step.changes.every((it) => "head" in it && !it.head.details);
    return (
      !this.name &&
      !this.source &&
      isBare(this.tree.root) &&
      this.done.every(isChoiceOfRule) &&
      this.undone.every(isChoiceOfRule)
    );
  }

  get isUnsaved() {
    return this.done.at(-1) !== this.#saved && !this.isBlank;
  }

  /** @param {Entry} entry */
  add(entry) {
    this.#follow(entry);
    this.lines.push(`${JSON.stringify(entry)}\n`);
  }

  /**
   * Makes one step of the history out of the changes that `work` makes.
   * @param {(make: (change: Change) => void) => {from: number, to: number, joins?: boolean}} work
   */
  edit(work) {
    /** @type {[Change[], (() => void)[]]} */
    const [edit, undos] = [[], []];
    const { from, to, joins } = work((change) => {
      undos.push(apply(this.#sheet, change));
      edit.push(change);
    });
    if (edit.length === 0) return;
    const last = this.done.at(-1);
    const mayJoin = joins && last?.game === this.game && last !== this.#saved;
    const entry = { edit, game: this.game, from, to, joins: mayJoin || undefined };
    this.#push(entry, undos);
    this.lines.push(`${JSON.stringify(entry)}\n`);
  }

  /** @param {Edit} entry @param {(() => void)[]} undos */
  #push({ edit, game, from, to, joins }, undos) {
    const last = joins ? this.done.pop() : undefined;
    this.undone = [];
    this.done.push({
      changes: [...(last?.changes ?? []), ...edit],
      undos: [...(last?.undos ?? []), ...undos],
      game,
      from: last?.from ?? from,
      to,
    });
  }

  /** @param {Change[]} changes */
  #applyAll(changes) {
    return changes.map((change) => apply(this.#sheet, change));
  }

  /** @param {Entry} entry */
  #follow(entry) {
    if ("game" in entry) this.game = entry.game;
    if ("pentad" in entry) {
      if (entry.pentad > VERSION) throw new LaterVersion();
    } else if ("name" in entry) {
      this.name = entry.name;
    } else if ("source" in entry) {
      this.source = entry.source;
    } else if ("tree" in entry) {
      this.sheets.set(entry.game, { tree: new Tree(entry.tree) });
    } else if ("edit" in entry) {
      this.#push(entry, this.#applyAll(entry.edit));
    } else if ("saved" in entry) {
      this.saving = entry.saved ?? this.saving;
      this.#saved = entry.saved && this.done.at(-1);
    } else if ("findings" in entry) {
      for (const [id, findings] of entry.findings) Object.assign(this.tree.node(id).findings, findings);
    } else {
      this.#go(entry.go);
    }
  }

  /** @param {"undo" | "redo"} way */
  #go(way) {
    const [from, to] = way === "undo" ? [this.done, this.undone] : [this.undone, this.done];
    const step = /** @type {Step} */ (from.pop());
    this.game = step.game;
    if (way === "undo") step.undos.toReversed().forEach((undo) => undo());
    else step.undos = this.#applyAll(step.changes);
    to.push(step);
  }
}

/** The whole lines of a stored document. What a crash left of another does not count. @type {(text: string) => string[]} */
export const linesOf = (text) =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => `${line}\n`);
