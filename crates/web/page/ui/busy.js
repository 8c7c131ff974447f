// Shows how far the opening or saving of a file has got, and lets the user give up.

import { byId, setText } from "./dom.js";

/** @typedef {{signal: AbortSignal, say: (text: string, share: number) => Promise<void>}} Progress */

let controller = new AbortController();

/** Later work cancels earlier work. @type {(text: string, work: (progress: Progress) => Promise<void>) => Promise<void>} */
export async function busy(text, work) {
  controller.abort();
  const { signal } = (controller = new AbortController());
  /** @type {Progress["say"]} */
  async function say(text, share) {
    signal.throwIfAborted();
    setText(byId("busy-text"), text);
    byId("busy-bar", HTMLProgressElement).value = share;
    byId("busy").hidden = false;
    // The browser can paint now, before a long stretch of work.
    await new Promise((resolve) => setTimeout(resolve));
    signal.throwIfAborted();
  }
  try {
    await say(text, 0.1);
    await work({ signal, say });
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (signal === controller.signal) byId("busy").hidden = true;
  }
}

byId("busy-cancel").addEventListener("click", () => {
  controller.abort();
  byId("busy").hidden = true;
});
