// Studying a tree: the moves that follow, from the tree and the book, and the notes on a position.

import { handlePoints } from "../board/input.js";
import { deleteFrom, playMove, setComment, toggleLabel, toggleMark } from "../model/editing.js";
import { go, promote } from "../model/history.js";
import { findTwins } from "../model/lookup.js";
import { positionAt } from "../model/position.js";
import { goTo, isQuizzed, onChange, state } from "../model/state.js";
import { childWith, countFrom, isOnMainLine, textOf, titleOf } from "../model/tree.js";
import { book } from "../tasks/analysis.js";
import { info } from "../tasks/engine.js";
import { mayBePlayable } from "../tasks/status.js";
import { addChoice } from "../ui/buttons.js";
import { addCommands } from "../ui/commands.js";
import { byId, showText } from "../ui/dom.js";
import { sentences, t } from "../ui/language.js";
import { lineList } from "../ui/lines.js";
import { dismiss, messageOf, tell } from "../ui/toast.js";
import { boardName, captionOf, worthInBook } from "../ui/words.js";

/**
 * @import { BookMove, Mark } from "../engine/protocol.js"
 * @import { Twin } from "../model/lookup.js"
 * @import { Node } from "../model/tree.js"
 * @import { Row } from "../ui/lines.js"
 */

/** How much of a variation its row spells out. */
const MOVES_SHOWN = 8;
const TWINS_SHOWN = 20;
const [comment, labelText] = [byId("comment", HTMLTextAreaElement), byId("label-text", HTMLInputElement)];
const showNextMoves = lineList(byId("next-moves"));
/** @type {"move" | "label" | Mark} */
let pen = "move";
/** @type {{node?: Node, count?: number, rows: Row[]}} */
let twins = { rows: [] };
/** The step that the toast offers to undo. @type {unknown} */
let deletion;

addChoice(
  "pens",
  () => pen,
  (chosen) => (pen = chosen),
);

handlePoints("study", {
  choose(point) {
    if (pen === "move") return playMove(point);
    if (pen !== "label") return toggleMark(point, pen);
    if (toggleLabel(point, labelText.value.trim())) labelText.value = labelAfter(labelText.value.trim());
  },
  stone: () => pen === "move" && mayBePlayable() && state.node.to_move,
});

/** Letters and numbers count on. @type {(label: string) => string} */
function labelAfter(label) {
  if (/^\d+$/.test(label)) return `${Number(label) + 1}`;
  return /^[a-y]$/i.test(label) ? String.fromCharCode(label.charCodeAt(0) + 1) : label;
}

function deleteBranch() {
  const count = countFrom(state.node);
  deleteFrom(state.node);
  deletion = state.doc.done.at(-1);
  tell(t("study.deleted", { count }), { name: t("do.undo"), run: () => go("undo") });
}

const isEditing = () => state.mode !== "play" && !isQuizzed();

addCommands({
  promote: {
    run: () => promote(state.node),
    isOpen: () => isEditing() && !isOnMainLine(state.node),
    keys: ["L"],
    does: "do.promote",
  },
  delete: {
    run: deleteBranch,
    isOpen: () => isEditing() && state.node.parent !== null,
    keys: ["Delete"],
    does: "do.delete",
  },
  comment: {
    run: () => comment.focus(),
    isOpen: () => state.mode === "study" && !isQuizzed(),
    keys: ["C"],
    does: "comment",
  },
});

comment.addEventListener("input", () => setComment(comment.value));

/** @type {(entry: BookMove | undefined) => (string | null | undefined | false)[]} */
const bookNotes = (entry) =>
  entry
    ? [t("book"), entry.label, entry.games.count > 0 && t("count.games", { count: entry.games.count }), entry.comment]
    : [];

/** @type {(notes: ReturnType<typeof bookNotes>) => string} */
const joined = (notes) => notes.filter(Boolean).join(" · ").slice(0, 200);

/** @type {(child: Node) => Row} */
function rowOfChild(child) {
  const entry = book.answer?.moves.find(({ move, twins }) => [move, ...twins].includes(child.move ?? ""));
  const label = state.node.labels?.find(([point]) => point === child.move)?.[1];
  const line = [];
  for (let [next] = child.children; next && line.length < MOVES_SHOWN; [next] = next.children)
    line.push(captionOf(next));
  const rest = joined([label, ...bookNotes(entry), textOf(child) || line.join(" ")]);
  return { name: captionOf(child), worth: entry && worthInBook(entry), rest, follow: () => goTo(child) };
}

/** @type {(entry: BookMove) => Row} */
const rowOfEntry = (entry) => ({
  name: entry.move,
  worth: worthInBook(entry),
  rest: joined(bookNotes(entry)),
  follow: () => playMove(entry.move),
});

/** @type {(twin: Twin) => Row} */
const rowOfTwin = ({ node, isMirrored }) => ({
  name: isMirrored ? "⇋" : "=",
  rest: joined([t(isMirrored ? "study.mirrored" : "study.transposed"), positionAt(node).place.position.join(" ")]),
  follow: () => goTo(node),
});

function bookNote() {
  const [{ book: isOpen, book_boards: boards = [] } = {}, { rule, size }] = [info.answer, state.tree];
  if (book.error || !isOpen) return book.error ? messageOf(book.error) : "";
  const fits = boards.length === 0 || boards.some((board) => board.rule === rule && `${board.size}` === size);
  if (!fits) return t("book.other", { boards: boards.map(boardName).join(", ") });
  return book.answer?.comment || t("book.open", { count: book.answer?.moves.length ?? 0 });
}

onChange(() => {
  const { node, doc } = state;
  if (deletion && deletion !== doc.done.at(-1)) {
    deletion = undefined;
    if (byId("toast-action").textContent === t("do.undo")) dismiss();
  }
  if (state.mode !== "study") return;
  if (twins.node !== node || twins.count !== doc.lines.length) {
    twins = { node, count: doc.lines.length, rows: findTwins(node).slice(0, TWINS_SHOWN).map(rowOfTwin) };
  }
  const onlyInBook =
    book.answer?.moves.filter(({ move, twins }) => ![move, ...twins].some((point) => childWith(node, point))) ?? [];
  const rows = [...node.children.map(rowOfChild), ...onlyInBook.map(rowOfEntry), ...twins.rows];
  showNextMoves(rows);
  showText("next-note", sentences(rows.length === 0 && t("study.end"), bookNote()));
  showText("node-title", titleOf(node));
  // A text area gives every line end as "\n".
  const text = node.comment?.replace(/\r\n?/g, "\n") ?? "";
  if (comment.value !== text) comment.value = text;
  labelText.hidden = pen !== "label";
});
