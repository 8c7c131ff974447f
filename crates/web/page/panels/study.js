// Studying a tree: the moves that follow, from the tree and the book, and the notes on a position.

import { handlePoints } from "../board/input.js";
import { playMove, toggleLabel, toggleMark } from "../model/editing.js";
import { changed, edited, goTo, isInTree, onChange, state } from "../model/state.js";
import { childWith, cut, isOnMainLine, nodesFrom, promote, textOf, titleOf } from "../model/tree.js";
import { book } from "../tasks/analysis.js";
import { mayBePlayable } from "../tasks/status.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText } from "../ui/dom.js";
import { lineList } from "../ui/lines.js";
import { onRadio, radioValue } from "../ui/radios.js";
import { messageOf, tell } from "../ui/toast.js";
import { counted, worthInBook } from "../ui/words.js";
import { captionOf } from "./moves.js";

/**
 * @import { BookMove, Mark } from "../engine/protocol.js"
 * @import { Node } from "../model/tree.js"
 * @import { Row } from "../ui/lines.js"
 */

/** How much of a variation its row spells out. */
const MOVES_SHOWN = 8;
const [comment, labelText] = [byId("comment", HTMLTextAreaElement), byId("label-text", HTMLInputElement)];
const showNextMoves = lineList(byId("next-moves"));
/** Puts back what was last deleted. @type {(() => void) | null} */
let undoDelete = null;

handlePoints("study", {
  choose(point) {
    const pen = radioValue("pen");
    if (pen === "move") return playMove(point);
    if (pen !== "label") return toggleMark(point, /** @type {Mark} */ (pen));
    if (toggleLabel(point, labelText.value.trim())) labelText.value = labelAfter(labelText.value.trim());
  },
  stone: () => radioValue("pen") === "move" && mayBePlayable() && state.node.to_move,
});

/** Letters and numbers count on. @type {(label: string) => string} */
function labelAfter(label) {
  if (/^\d+$/.test(label)) return `${Number(label) + 1}`;
  return /^[a-y]$/i.test(label) ? String.fromCharCode(label.charCodeAt(0) + 1) : label;
}

function deleteBranch() {
  const { node } = state;
  const [parent, putBack] = [/** @type {Node} */ (node.parent), cut(node)];
  undoDelete = () => {
    undoDelete = null;
    if (!isInTree(parent)) return;
    putBack();
    goTo(node);
    edited();
  };
  goTo(parent);
  edited();
  tell(`Deleted ${counted(nodesFrom(node).length, "move")}.`, { name: "Undo", run: () => undoDelete?.() });
}

const isEditing = () => state.mode !== "play";

addCommands({
  promote: {
    run() {
      promote(state.node);
      edited();
    },
    isOpen: () => isEditing() && !isOnMainLine(state.node),
    keys: ["L"],
    does: "Make this the main line",
  },
  delete: {
    run: deleteBranch,
    isOpen: () => isEditing() && state.node.parent !== null,
    keys: ["Delete", "Backspace"],
    does: "Delete from here",
  },
  "undo-delete": { run: () => undoDelete?.(), isOpen: () => undoDelete !== null, keys: ["U"], does: "Undo a deletion" },
  comment: { run: () => comment.focus(), isOpen: () => state.mode === "study", keys: ["C"], does: "Write a comment" },
});

onRadio("pen", changed);
comment.addEventListener("keydown", ({ key }) => key === "Escape" && comment.blur());
comment.addEventListener("input", () => {
  state.node.comment = comment.value || undefined;
  edited();
});

/** @type {(entry: BookMove | undefined) => (string | null | undefined | false)[]} */
const bookNotes = (entry) =>
  entry ? ["book", entry.label, entry.games.count > 0 && counted(entry.games.count, "game"), entry.comment] : [];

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

onChange(() => {
  if (state.mode !== "study") return;
  const { node } = state;
  const onlyInBook =
    book.answer?.moves.filter(({ move, twins }) => ![move, ...twins].some((point) => childWith(node, point))) ?? [];
  const rows = [...node.children.map(rowOfChild), ...onlyInBook.map(rowOfEntry)];
  const note = book.error
    ? messageOf(book.error)
    : book.answer?.comment || (rows.length ? "" : "The line ends here. A move on the board adds to it.");
  showNextMoves(rows);
  setText(byId("next-note"), note);
  byId("next-note").hidden = note === "";
  setText(byId("node-title"), titleOf(node));
  byId("node-title").hidden = titleOf(node) === "";
  // A text area gives every line end as "\n".
  const text = node.comment?.replace(/\r\n?/g, "\n") ?? "";
  if (comment.value !== text) comment.value = text;
  labelText.hidden = radioValue("pen") !== "label";
});
