// The ways in which a game arrives: picked, dropped, pasted, linked to, or given to `pentad board`.

import { isLink } from "../model/link.js";
import { changed, state } from "../model/state.js";
import { restore } from "../store/startup.js";
import { engine } from "../tasks/engine.js";
import { addCommands, attempt } from "../ui/commands.js";
import { askIn, fieldsOf } from "../ui/dialog.js";
import { byId, setOptions, takesText } from "../ui/dom.js";
import { t } from "../ui/language.js";
import { RULE_OPTIONS } from "../ui/words.js";
import { mergeFile, openFile, openText, reopen } from "./opening.js";

/** @import { Rule } from "../engine/protocol.js" */

const picker = byId("file", HTMLInputElement);
const pastedRule = fieldsOf("paste-form")("rule");
let takeFile = openFile;

/** @type {(take: (file: File) => Promise<void>) => void} */
function pick(take) {
  takeFile = take;
  picker.click();
}

setOptions(pastedRule, [["", t("paste.rule")], ...RULE_OPTIONS]);

addCommands({
  open: { run: () => pick(openFile), keys: ["Ctrl+O"], does: "do.open" },
  merge: { run: () => pick(mergeFile) },
  encoding: { run: reopen, isOpen: () => Boolean(state.doc.source?.request.name) },
  paste: {
    async run() {
      const field = byId("pasted", HTMLTextAreaElement);
      if (!(await askIn("paste"))) return;
      await openText(field.value, /** @type {Rule} */ (pastedRule.value) || undefined);
      field.value = "";
    },
  },
});

picker.addEventListener("change", () => {
  const [file] = picker.files ?? [];
  picker.value = "";
  if (file) attempt(() => takeFile(file));
  takeFile = openFile;
});

/** @type {(data: DataTransfer | null) => void} */
function receive(data) {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain") ?? ""];
  if (document.querySelector("dialog[open]")) return;
  attempt(() => {
    if (files.length > 1) throw new Error(t("file.several"));
    return files.length > 0 ? openFile(files[0]) : text.trim() && openText(text);
  });
}

/** @type {(event: DragEvent) => boolean} */
const isTextForAField = ({ target, dataTransfer }) => takesText(target) && !dataTransfer?.types.includes("Files");

addEventListener("paste", (event) => takesText(event.target) || receive(event.clipboardData));
addEventListener("dragover", (event) => {
  if (isTextForAField(event)) return;
  event.preventDefault();
  document.body.dataset.dropping = t("file.drop");
});
addEventListener("dragleave", () => delete document.body.dataset.dropping);
addEventListener("drop", (event) => {
  delete document.body.dataset.dropping;
  if (isTextForAField(event)) return;
  event.preventDefault();
  receive(event.dataTransfer);
});

/** The address gives up its position, so that a reload keeps what was done since. */
async function openAddress() {
  const link = location.href;
  if (!isLink(link)) return;
  history.replaceState("visited", "", location.pathname + location.search);
  await openText(link);
}

/** Opens the position in the address, or the file that `pentad board` was given, once in each tab. Else work goes on. */
export async function start() {
  const [isLinked, isFirstVisit] = [isLink(location.href), history.state === null];
  const file = isFirstVisit && !isLinked && (await engine.file().catch(() => null));
  await attempt(() => restore(!isLinked && !file));
  changed();
  document.body.inert = false;
  addEventListener("hashchange", () => attempt(openAddress));
  const opened = attempt(() => (file ? openFile(file) : openAddress()));
  history.replaceState("visited", "");
  await opened;
}
