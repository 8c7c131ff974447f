// Reading a document that a disk, a sync or a broken download may have damaged.

import { Doc, LaterVersion } from "../model/document.js";
import { t } from "../ui/language.js";

/** @type {(name: string) => string} */
export const copyName = (name) => t("keep.copy", { name: name || t("doc.untitled") });

/**
 * The document, or else a copy of it as it was before its first bad line, and words that say so. The later
 * edits are left out, since they might land on other nodes.
 * @type {(lines: string[], name: string) => {doc: Doc, damage?: string}}
 */
export function readDoc(lines, name) {
  try {
    return { doc: Doc.parse(lines) };
  } catch (cause) {
    if (cause instanceof LaterVersion) throw new Error(t("keep.newer", { name }), { cause });
    const sound = Doc.soundStart(lines);
    if (!sound) throw new Error(t("keep.damaged", { name }), { cause });
    const damage = t("keep.salvaged", { name, number: sound.lines.length + 1, all: lines.length });
    sound.add({ name: copyName(sound.name) });
    return { doc: sound, damage };
  }
}
