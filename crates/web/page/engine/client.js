// The client of the static site. `pentad board` serves `served.js` in its place.

import { database } from "../store/database.js";
import { inBrowser } from "./browser.js";

/**
 * @typedef {object} Engine
 * @property {import("./engine.js").Ask} ask
 * @property {() => Promise<File | null>} file The file that `pentad board` was given.
 * @property {import("../store/keeper.js").Store} store
 * @property {(threads: number | null, megabytes: number | null) => Promise<[number, number]>} [resize]
 *   Sets what the native engine may use, and gives that.
 */

/** @returns {Engine} */
export function connect() {
  const { ask } = inBrowser(new URL("./pentad.wasm", import.meta.url));
  // This makes the engine build its tables before anybody waits for them. After it, the offline
  // copy need not download the engine again.
  ask({ task: "search", strength: 0, nodes: 1 })
    .then(() => navigator.serviceWorker?.register(new URL("../offline.js", import.meta.url)))
    .catch((error) => console.warn("The board will not work offline.", error));
  return { ask, file: async () => null, store: database };
}
