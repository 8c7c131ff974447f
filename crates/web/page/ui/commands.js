// Each thing that the user can ask for has a name, by which buttons (`data-command`) and keys reach it.

import { onChange } from "../model/state.js";
import { byId, make, setAttribute, takesText } from "./dom.js";
import { t } from "./language.js";
import { complain } from "./toast.js";

/**
 * @import { Key } from "./language.js"
 *
 * @typedef {object} Command
 * @property {() => unknown} run
 * @property {() => boolean} [isOpen] Whether it can be run now.
 * @property {() => boolean} [isOn] For a command that turns something on and off.
 * @property {string[]} [keys] As `KeyboardEvent.key` has them, letters as capitals, with "Ctrl+" and "Shift+" in front if need be.
 * @property {Key} [does] What the list of keys says.
 * @property {boolean} [repeats] Whether a key that is held down runs it again.
 */

/** @type {Map<string, Command>} */
const commands = new Map();
/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", PageUp: "PgUp", PageDown: "PgDn" };

/** @type {(more: Record<string, Command>) => void} */
export function addCommands(more) {
  for (const [name, command] of Object.entries(more)) {
    commands.set(name, command);
    const caps = command.keys?.map((key) => key.replace(/\w{6,}$/, (name) => KEY_CAPS[name] ?? name));
    if (!caps || !command.does) continue;
    byId("key-list").append(
      make("div", {}, make("dt", {}, t(command.does)), make("dd", {}, ...caps.map((cap) => make("kbd", {}, cap)))),
    );
    for (const button of document.querySelectorAll(`[data-command="${name}"]`)) {
      button.setAttribute("title", `${t(command.does)} (${caps[0]})`);
    }
  }
}

/**
 * Runs something that the user asked for, and shows why if it fails.
 * @type {(action: () => unknown) => Promise<void>}
 */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    complain(error);
  }
}

/** @type {(command: Command) => boolean} */
const isOpen = (command) => command.isOpen?.() ?? true;

addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("[data-command]") : null;
  const command = commands.get(button?.getAttribute("data-command") ?? "");
  if (!command || !isOpen(command)) return;
  if (button?.closest("#menu")) byId("menu").hidePopover();
  attempt(command.run);
});

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || document.querySelector("dialog[open]")) return;
  const withControl = event.ctrlKey || event.metaKey;
  const { target } = event;
  if (event.key === "Escape" && target instanceof HTMLElement && keepsKey(target, event.key)) target.blur();
  const key = keyOf(event, withControl);
  if (keepsKey(target, key)) return;
  const command = [...commands.values()].find((command) => command.keys?.includes(key) && isOpen(command));
  if (!command) return;
  event.preventDefault();
  if (command.repeats || !event.repeat) attempt(command.run);
});

/** @type {(event: KeyboardEvent, withControl: boolean) => string} */
function keyOf({ key, code, shiftKey }, withControl) {
  // On a Cyrillic layout, say, the key's place counts.
  const name = /^\p{L}$/u.test(key) ? (/^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "")) : key;
  return (withControl ? "Ctrl+" : "") + (shiftKey && (withControl || name.length > 1) ? "Shift+" : "") + name;
}

/** Whether a control has its own use for a key. @type {(target: EventTarget | null, key: string) => boolean} */
function keepsKey(target, key) {
  // The comment's undo is the document's.
  if (key.startsWith("Ctrl+")) return /[YZ]$/.test(key) && takesText(target) && target !== byId("comment");
  return takesText(target) || target instanceof HTMLSelectElement;
}

onChange(() => {
  for (const button of document.querySelectorAll("[data-command]")) {
    const command = commands.get(button.getAttribute("data-command") ?? "");
    // Unlike `disabled`, this lets a button keep the focus.
    if (command?.isOpen) setAttribute(button, "aria-disabled", !command.isOpen());
    if (command?.isOn) setAttribute(button, "aria-pressed", command.isOn());
  }
});
