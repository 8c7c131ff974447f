// Opening what the user picks, drops, pastes or links to. The engine reads every format.

import { isLink, readLink } from "../model/link.js";
import { goTo, replaceTree, setMode, state } from "../model/state.js";
import { lineThrough, nodesFrom, unflatten } from "../model/tree.js";
import { ask, engine } from "../tasks/engine.js";
import { addCommands, attempt } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { byId, takesText } from "../ui/dom.js";
import { dismiss, tell } from "../ui/toast.js";
import { counted } from "../ui/words.js";
import { mayReplace } from "./saving.js";

/**
 * @import { ReadRequest, ReadResult } from "../engine/protocol.js"
 * @import { Collection } from "../model/state.js"
 * @import { Tree } from "../model/tree.js"
 */

/** These name neither a rule nor a size, and so take those of the board. */
const BARE_FORMATS = ["pos", "offset"];
const picker = byId("file", HTMLInputElement);

/** @typedef {{game?: number, merge?: boolean, encoding?: string}} Choice */

/** The last file that the user tried to open. @type {{file: File, which: Choice} | undefined} */
let last;

/** @type {(file: File) => Promise<string>} */
const toBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.split(",").at(-1) ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** @type {(request: ReadRequest) => Promise<ReadResult>} */
async function read(request) {
  const asStated = ask(request);
  const format = await asStated.then(
    (result) => result.format,
    () => undefined,
  );
  if (format && !BARE_FORMATS.includes(format)) return asStated;
  const onThisBoard = await ask({ ...request, rule: state.tree.rule, size: state.tree.size }).catch(() => undefined);
  return onThisBoard && BARE_FORMATS.includes(onThisBoard.format) ? onThisBoard : asStated;
}

/**
 * Opens a file, or one or all of the games in it.
 * @type {(file: File, which?: Choice) => Promise<void>}
 */
export async function openFile(file, which = {}) {
  const limit = (3 / 4) * (await ask({ task: "info" })).max_request_bytes;
  if (file.size > limit) throw new Error(`${file.name} is over the limit of ${Math.floor(limit / 2 ** 20)} MiB.`);
  last = { file, which };
  byId("encoding-button").hidden = !file.name;
  const { tree, count, games, warnings, encoding_in_doubt } = await read({
    task: "read",
    base64: await toBase64(file),
    name: file.name,
    ...which,
  });
  const collection = count > 1 ? { file, encoding: which.encoding, count, games } : null;
  if (!(await show(unflatten(tree), file.name, collection))) return;
  const isFirstOfMany = count > 1 && !which.game && !which.merge;
  const notes = [
    ...(isFirstOfMany ? [`This is the first of ${counted(count, "game")}.`] : []),
    ...warnings.slice(0, 3),
  ];
  if (warnings.length > 3) notes.push(`(${counted(warnings.length - 3, "more note")})`);
  const offer = encoding_in_doubt ? { name: "Encoding…", run: () => attempt(chooseEncoding) } : undefined;
  if (notes.length > 0) tell(notes.join(" "), offer);
}

/** Opens the last file again, in the encoding that the user chooses. */
async function chooseEncoding() {
  if (!(await askIn("encoding")) || !last) return;
  await openFile(last.file, { ...last.which, encoding: byId("encoding-name", HTMLSelectElement).value });
}

/**
 * A library opens at its start, and a game at its end.
 * @type {(tree: Tree, name?: string, collection?: Collection | null) => Promise<boolean>}
 */
async function show(tree, name, collection) {
  if (!(await mayReplace("anything"))) return false;
  const isLibrary = nodesFrom(tree.root).some(({ children }) => children.length > 1);
  dismiss();
  replaceTree(tree, name, collection);
  if (!isLibrary) goTo(lineThrough(tree.root).at(-1));
  if (isLibrary || state.mode === "play") setMode(isLibrary ? "study" : "analyse");
  return true;
}

/** @type {(text: string) => Promise<unknown>} */
const openText = async (text) =>
  isLink(text) ? show(await readLink(text)) : openFile(new File([text], ""), { encoding: "utf-8" });

/** @type {(data: DataTransfer | null) => void} */
function receive(data) {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain") ?? ""];
  attempt(() => {
    if (files.length > 1) throw new Error("The board opens one file at a time.");
    return files.length > 0 ? openFile(files[0]) : text.trim() && openText(text);
  });
}

addCommands({
  open: { run: () => picker.click(), keys: ["Ctrl+O"], does: "Open a file" },
  encoding: { run: chooseEncoding },
  paste: {
    async run() {
      const field = byId("pasted", HTMLTextAreaElement);
      if (!(await askIn("paste"))) return;
      await openText(field.value);
      field.value = "";
    },
  },
});

picker.addEventListener("change", () => {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (file) attempt(() => openFile(file));
});

const isInDialog = () => document.querySelector("dialog[open]") !== null;

addEventListener("paste", (event) => takesText(event.target) || isInDialog() || receive(event.clipboardData));
addEventListener("dragover", (event) => {
  if (takesText(event.target) && !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (takesText(event.target) && !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (!isInDialog()) receive(event.dataTransfer);
});

/** The address gives up its position, so that a reload keeps what was done since. */
async function openAddress() {
  const link = location.href;
  if (!isLink(link)) return;
  history.replaceState("visited", "", location.pathname + location.search);
  await openText(link);
}

/** Opens the position in the address, or else the file that `pentad board` was given, once in each tab. */
export async function openFirst() {
  addEventListener("hashchange", () => attempt(openAddress));
  const isFirstVisit = history.state === null && !isLink(location.href);
  const opened = openAddress();
  history.replaceState("visited", "");
  await opened;
  const file = isFirstVisit && (await engine.file());
  if (file) await openFile(file);
}
