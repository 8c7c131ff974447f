// Saving the work as a file, a picture or a link.

import { takePicture } from "../board/picture.js";
import { linkTo } from "../model/link.js";
import { changed, here, state } from "../model/state.js";
import { flatten } from "../model/tree.js";
import { ask } from "../tasks/engine.js";
import { addCommands } from "../ui/commands.js";
import { askIn } from "../ui/dialog.js";
import { make } from "../ui/dom.js";
import { tell } from "../ui/toast.js";

/** @type {(content: Blob, extension: string) => string} Gives the file's name. */
function download(content, extension) {
  const name = `${state.name.replace(/(\.\w+)?(\.gz)?$/i, "") || "pentad"}.${extension}`;
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return name;
}

/** @type {(to: "sgf" | "lib") => Promise<void>} */
async function save(to) {
  const { tree, revision } = state;
  const { base64, lost, warnings } = await ask({ task: "convert", tree: flatten(tree), to, bytes: true });
  const name = download(new Blob([Uint8Array.from(atob(base64 ?? ""), (byte) => byte.charCodeAt(0))]), to);
  if (lost.length === 0 && revision === state.revision) state.unsaved = "";
  tell(
    [`Saved ${name}.`, ...(lost.length > 0 ? [`This format drops ${lost.join(", ")}.`] : []), ...warnings].join(" "),
  );
  changed();
}

/**
 * Whether the tree may go, after asking if it has unsaved work. Starting afresh is the usual end of
 * a game, and so guards only a study.
 * @type {(guarded: "study" | "anything") => Promise<boolean>}
 */
export async function mayReplace(guarded) {
  if (!state.unsaved || (guarded === "study" && state.unsaved === "game")) return true;
  const answer = await askIn("unsaved");
  if (answer === "save") await save("sgf");
  return answer !== "";
}

async function copyLink() {
  const link = linkTo(here().place);
  try {
    await navigator.clipboard.writeText(link);
    tell("Copied a link to this position.");
  } catch {
    window.prompt("A link to this position:", link);
  }
}

addCommands({
  "save-sgf": { run: () => save("sgf"), keys: ["Ctrl+S"], does: "Save as SGF" },
  "save-lib": { run: () => save("lib") },
  "save-picture": { run: async () => tell(`Saved ${download(await takePicture(), "png")}.`) },
  "copy-link": { run: copyLink },
});
