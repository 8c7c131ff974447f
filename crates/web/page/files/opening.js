// Making a document of a file or a text. The engine reads every format.

import { Doc, linesOf } from "../model/document.js";
import { replaceTree } from "../model/editing.js";
import { isLink, readLink } from "../model/link.js";
import { goTo, setMode, showDoc, state } from "../model/state.js";
import { lineThrough } from "../model/tree.js";
import { hashOf, toBase64 } from "../store/bytes.js";
import { isAllStored, touch } from "../store/keeper.js";
import { readDoc } from "../store/salvage.js";
import { openStored, recentWork, removeStored } from "../store/shelf.js";
import { ask, isRefusal } from "../tasks/engine.js";
import { busy } from "../ui/busy.js";
import { askIn } from "../ui/dialog.js";
import { byId, setOptions } from "../ui/dom.js";
import { sentences, t } from "../ui/language.js";
import { complain, dismiss, messageOf, tell } from "../ui/toast.js";
import { ENCODINGS } from "./encodings.js";
import { isMatch, openMatch } from "./match.js";

/**
 * @import { PackedTree, ReadRequest, ReadResult, Rule } from "../engine/protocol.js"
 * @import { Entry, Source } from "../model/document.js"
 * @import { Listed } from "../store/keeper.js"
 * @import { Progress } from "../ui/busy.js"
 *
 * @typedef {Omit<ReadResult, "tree"> & {tree: PackedTree}} Read
 */

/** These name neither a rule nor a size, and so take those of the board. */
const BARE_FORMATS = ["pos", "offset"];
/** How a document of our own begins. */
const OWN_START = '{"pentad":';

/** @type {(request: Omit<ReadRequest, "task">, progress: Progress) => Promise<Read>} */
export async function read(request, { signal, say }) {
  const onProgress = (/** @type {{games: number}} */ { games }) =>
    void say(t("busy.games", { count: games }), 0.5).catch(() => {});
  const result = /** @type {Read} */ (await ask({ ...request, task: "read", packed: true }, { signal, onProgress }));
  await say(t("busy.moves", { count: result.tree.moves.length - 1 }), 0.8);
  return result;
}

/** @type {(file: File, how: Partial<Source["request"]>, progress: Progress) => Promise<[Source["request"], Read]>} */
async function readFile(file, how, progress) {
  const request = {
    name: file.name,
    ...(file.name ? { base64: await toBase64(file) } : { text: await file.text() }),
    ...how,
  };
  await progress.say(t("busy.reading", { name: file.name }), 0.3);
  const asStated = read(request, progress);
  const format = (await asStated.catch(() => undefined))?.format;
  if (format && !BARE_FORMATS.includes(format)) return [request, await asStated];
  const onThisBoard = { rule: state.tree.rule, size: state.tree.size, ...request };
  const result = await read(onThisBoard, progress).catch(() => undefined);
  return result && BARE_FORMATS.includes(result.format) ? [onThisBoard, result] : [request, await asStated];
}

/** @type {(file: File) => Promise<void>} */
async function ensureFits({ name, size }) {
  const limit = (3 / 4) * (await ask({ task: "info" })).max_request_bytes - 2 ** 20;
  if (size > limit) throw new Error(t("file.large", { name, limit: Math.floor(limit / 2 ** 20) }));
}

/**
 * A file that is among the recent work opens as it was left there, unless it is wanted afresh.
 * @type {(file: File, how?: {encoding?: string, rule?: Rule}, isAfresh?: boolean) => Promise<void>}
 */
export const openFile = (file, how = {}, isAfresh = false) =>
  busy(t("busy.reading", { name: file.name }), async (progress) => {
    const head = await file.slice(0, 4096).text();
    if (head.startsWith(OWN_START)) return openBackup(file);
    await ensureFits(file);
    if (isMatch(head)) return openMatch(file);
    const hash = hashOf(new Uint8Array(await file.arrayBuffer()));
    const stored = file.name && !isAfresh ? await recentWork().catch(() => []) : [];
    const known = stored.find(({ card }) => card?.hash === hash && card.name === file.name);
    // A document that cannot be opened does not bar the way to its file.
    const trouble = known && (await goOnWith(known, () => openFile(file, how, true)).catch(messageOf));
    if (known && !trouble) return;
    try {
      const [request, result] = await readFile(file, how, progress);
      show(Doc.of(...entriesOf(request, result, hash)));
      report(result, sentences(trouble, result.count > 1 && t("file.first", { count: result.count })));
    } catch (error) {
      if (!isRefusal(error) || !file.name) throw error;
      const run = async () => (await askEncoding()) && openFile(file, { encoding: encodingField.value }, true);
      complain(error, { name: t("encoding"), run });
    }
  });

/** Opens the document that was made of a file. @type {(known: Listed, openAfresh: () => unknown) => Promise<void>} */
async function goOnWith(known, openAfresh) {
  const damage = await openStored(known);
  const afresh = { name: t("file.afresh"), run: openAfresh };
  touch();
  if (damage) complain(damage, afresh);
  else if (state.doc.isUnsaved) tell(t("file.resumed", { name: state.doc.name }), afresh);
  else dismiss();
}

/** @type {(request: Source["request"], result: Read, hash?: string) => Entry[]} */
function entriesOf(request, { tree, count, games, format }, hash) {
  const sheet = { tree, game: games[0].game };
  if (!request.name && count === 1) return [sheet];
  return [{ name: request.name }, { source: { request, count, games } }, { saved: { format, hash } }, sheet];
}

/** @type {(file: File) => Promise<void>} */
async function openBackup(file) {
  const text = await file.text();
  // This file was written whole, so a last line without its end was cut off, and that must be said.
  const { doc, damage } = readDoc(linesOf(`${text.trimEnd()}\n`), file.name);
  show(doc);
  if (damage) complain(damage);
}

/** @type {(doc: Doc) => void} */
export function show(doc) {
  dismiss();
  showDoc(doc);
  settle();
}

/** A library opens at its start, and a game at its end. */
export function settle() {
  const { root, columns } = state.tree;
  goTo(columns.hasBranches ? root : lineThrough(root).at(-1));
  if (columns.hasBranches || state.mode === "play") setMode(columns.hasBranches ? "study" : "analyse");
}

/** @type {(result: Read, first?: string | false) => void} */
export function report({ warnings, encoding_in_doubt }, first) {
  const more = warnings.length > 3 && t("file.more", { count: warnings.length - 3 });
  const text = sentences(first, warnings.slice(0, 3).join(" "), more);
  if (text) tell(text, encoding_in_doubt && state.doc.source ? { name: t("encoding"), run: reopen } : undefined);
}

/** @type {(text: string, rule?: Rule) => Promise<void>} */
export async function openText(text, rule) {
  if (!isLink(text)) return openFile(new File([text], ""), rule && { rule });
  const tree = await readLink(text);
  show(Doc.of({ tree: { ...tree, rule: rule ?? tree.rule }, game: 1 }));
}

/** Adds a file's games to the tree on the board. @type {(file: File) => Promise<void>} */
export const mergeFile = (file) =>
  busy(t("busy.reading", { name: file.name }), async (progress) => {
    await ensureFits(file);
    const { doc, tree } = state;
    const [count, into] = [doc.lines.length, tree.pack()];
    const [, result] = await readFile(file, /** @type {{}} */ ({ merge: true, into }), progress);
    if (state.tree !== tree || doc.lines.length !== count) throw new Error(t("merge.changed"));
    // The tree's own players and dates are not merged away.
    const notes = result.tree.notes;
    if (notes[0]?.[0] !== 0) notes.unshift([0, {}]);
    notes[0][1].properties = tree.root.properties ?? notes[0][1].properties;
    replaceTree({ ...result.tree, details: tree.details });
    setMode("study");
    const added = t("merge.done", { count: Math.max(0, result.tree.moves.length - into.moves.length) });
    report({ ...result, encoding_in_doubt: false }, added);
  });

const encodingField = byId("encoding-name", HTMLSelectElement);
setOptions(encodingField, ENCODINGS);
const askEncoding = () => askIn("encoding");

/** Reads the document's file in another encoding, and makes the same edits again. */
export async function reopen() {
  const { doc, node } = state;
  if (!doc.source || !(await askEncoding())) return;
  const request = { ...doc.source.request, encoding: encodingField.value };
  await busy(t("busy.reading", { name: request.name }), async (progress) => {
    /** @type {Entry[]} */
    const entries = doc.lines.map((line) => JSON.parse(line));
    const first = await read(request, progress);
    let fits = true;
    for (const entry of entries) {
      if ("source" in entry) entry.source = { request, count: first.count, games: first.games };
      if (!("tree" in entry)) continue;
      const { tree } =
        entry.game === first.games[0].game ? first : await read({ ...request, game: entry.game }, progress);
      fits &&= tree.moves.length === entry.tree.moves.length;
      entry.tree = tree;
    }
    // In the wrong encoding a text can swallow moves, and edits would then land on other nodes.
    show(Doc.of(...(fits ? entries.slice(1) : entriesOf(request, first))));
    if (fits && state.doc.game === doc.game) goTo(state.tree.node(node.id));
    // Moves mean the same in any encoding. An edit of a text may not, since it counts letters.
    const changes = entries.flatMap((entry) => ("edit" in entry ? entry.edit : []));
    const holdsAll = changes.every((change) => fits && ("add" in change || "cut" in change || "first" in change));
    report(first, !holdsAll && t("encoding.kept"));
    // The old document goes only once the new one is stored, and holds all that it did.
    await Promise.resolve().then(recentWork);
    if (isAllStored() && holdsAll) await removeStored(doc.id);
  });
}
