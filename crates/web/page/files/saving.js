// Saving the work as a file, a picture or a link.

import { takePicture } from "../board/picture.js";
import { linkTo } from "../model/link.js";
import { changed, here, state } from "../model/state.js";
import { fromBase64, hashOf } from "../store/bytes.js";
import { ask } from "../tasks/engine.js";
import { busy } from "../ui/busy.js";
import { addCommands } from "../ui/commands.js";
import { askIn, fieldsOf } from "../ui/dialog.js";
import { download, setOptions } from "../ui/dom.js";
import { sentences, t } from "../ui/language.js";
import { complain, messageOf, tell } from "../ui/toast.js";
import { ENCODINGS } from "./encodings.js";

/**
 * @import { Format, PackedTree } from "../engine/protocol.js"
 * @import { Doc } from "../model/document.js"
 */

/** @type {Record<string, string>} */
const FORMATS = {
  sgf: "SGF",
  lib: "RenLib",
  psq: "Piskvork (psq)",
  sav: "Yixin (sav)",
  pos: t("save.pos"),
  offset: t("save.offset"),
};
const field = fieldsOf("saving-form");

/** @type {(name: string) => string} */
const stemOf = (name) => name.replace(/(\.[a-z]{2,6})?(\.gz)?$/i, "") || "pentad";

/** The file's own, where the engine can write it. @type {(doc: Doc) => string} */
const formatOf = ({ saving }) => (saving && saving.format in FORMATS ? saving.format : "sgf");

/** The games that were opened, each with its number. @type {(doc: Doc) => [number, PackedTree][]} */
export const openedGames = (doc) => Array.from(doc.sheets, ([game, { tree }]) => [game, tree.pack()]);

/** The whole document with its history, which needs no engine. */
const saveBackup = (stem = stemOf(state.doc.name)) => download(new Blob(state.doc.lines), `${stem}.pentad`);

/** @type {(format: string, encoding?: string, stem?: string) => Promise<void>} */
function save(format, encoding, stem = stemOf(state.doc.name)) {
  const { doc } = state;
  const keepsName =
    format === doc.saving?.format && stem === stemOf(doc.name) && /\.(?!gz$)[a-z]{2,6}$/i.test(doc.name);
  // A `.pos` file of other programs is binary.
  const name =
    keepsName && format !== "pos" ? doc.name : `${stem}.${format === "pos" || format === "offset" ? "txt" : format}`;
  return busy(t("busy.saving", { name }), async ({ signal }) => {
    const step = doc.done.at(-1);
    const what = doc.isCollection
      ? { ...doc.source?.request, edited: openedGames(doc), skip_bad: true }
      : { packed: doc.tree.pack() };
    const how = { to: /** @type {Format} */ (format), to_encoding: encoding, bytes: true };
    const saved = await ask({ task: "convert", ...what, ...how }, { signal }).catch((error) => {
      signal.throwIfAborted();
      complain(sentences(messageOf(error), t("save.instead", { name: saveBackup() })));
    });
    if (!saved) return;
    const [bytes, { lost, warnings }] = [fromBase64(saved.base64 ?? ""), saved];
    download(new Blob([bytes]), name);
    if (lost.length === 0 && step === doc.done.at(-1)) {
      if (name !== doc.name) doc.add({ name });
      doc.add({ saved: { format, encoding, hash: hashOf(bytes) } });
    }
    const asSgf = lost.length > 0 && format !== "sgf" ? { name: "SGF", run: () => save("sgf") } : undefined;
    const drops = lost.length > 0 && t("save.drops", { what: lost.join(", ") });
    tell(sentences(t("save.done", { name }), drops, ...warnings.slice(0, 3)), asSgf);
    changed();
  });
}

async function saveAs() {
  const { doc } = state;
  field("name").value = stemOf(doc.name);
  field("format").value = formatOf(doc);
  field("encoding").value = doc.saving?.encoding ?? doc.tree.origin?.encoding ?? "UTF-8";
  if (!(await askIn("saving"))) return;
  const stem = field("name").value.trim() || undefined;
  if (field("format").value === "pentad") return tell(t("save.done", { name: saveBackup(stem) }));
  await save(field("format").value, field("encoding").value || undefined, stem);
}

async function copyLink() {
  const link = linkTo(here().place);
  try {
    await navigator.clipboard.writeText(link);
    tell(t("link.copied"));
  } catch {
    window.prompt(t("link.copy"), link);
  }
}

setOptions(field("format"), [...Object.entries(FORMATS), ["pentad", t("save.own")]]);
setOptions(field("encoding"), ENCODINGS);

addCommands({
  save: { run: () => save(formatOf(state.doc), state.doc.saving?.encoding), keys: ["Ctrl+S"], does: "save" },
  "save-as": { run: saveAs, keys: ["Ctrl+Shift+S"], does: "save.as" },
  "save-backup": { run: saveBackup },
  "save-picture": {
    run: async () => tell(t("save.done", { name: download(await takePicture(), `${stemOf(state.doc.name)}.png`) })),
  },
  "copy-link": { run: copyLink },
});
