// Each thing that the user can ask for has a name, by which buttons (`data-command`) and keys reach it.

import { onChange } from "../model/state.js";
import { byId, make, setAttribute, takesText } from "./dom.js";
import { complain } from "./toast.js";

/**
 * @typedef {object} Command
 * @property {() => unknown} run
 * @property {() => boolean} [isOpen] Whether it can be run now.
 * @property {() => boolean} [isOn] For a command that turns something on and off.
 * @property {string[]} [keys] As `KeyboardEvent.key` has them, letters as capitals, with "Ctrl+" in front if need be.
 * @property {string} [does] What the list of keys says.
 */

/** @type {Map<string, Command>} */
const commands = new Map();
/** @type {Record<string, string>} */
const KEY_CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", PageUp: "PgUp", PageDown: "PgDn" };

/** @type {(more: Record<string, Command>) => void} */
export function addCommands(more) {
  for (const [name, command] of Object.entries(more)) {
    commands.set(name, command);
    const caps = command.keys?.map((key) => KEY_CAPS[key] ?? key);
    if (!caps || !command.does) continue;
    byId("key-list").append(
      make("div", {}, make("dt", {}, command.does), make("dd", {}, ...caps.map((cap) => make("kbd", {}, cap)))),
    );
    for (const button of document.querySelectorAll(`[data-command="${name}"]`)) {
      button.setAttribute("title", `${command.does} (${caps[0]})`);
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
  if (!withControl && keepsKey(event.target, event.key)) return;
  const key = (withControl ? "Ctrl+" : "") + (event.key.length === 1 ? event.key.toUpperCase() : event.key);
  const command = [...commands.values()].find((command) => command.keys?.includes(key) && isOpen(command));
  if (!command) return;
  event.preventDefault();
  attempt(command.run);
});

/** Whether a control has its own use for a key. @type {(target: EventTarget | null, key: string) => boolean} */
function keepsKey(target, key) {
  if (takesText(target) || target instanceof HTMLSelectElement) return true;
  return target instanceof HTMLInputElement && target.type !== "checkbox" && key.length > 1;
}

onChange(() => {
  for (const button of document.querySelectorAll("[data-command]")) {
    const command = commands.get(button.getAttribute("data-command") ?? "");
    // Unlike `disabled`, this lets a button keep the focus.
    if (command?.isOpen) setAttribute(button, "aria-disabled", !command.isOpen());
    if (command?.isOn) setAttribute(button, "aria-pressed", command.isOn());
  }
});
