// The package's entry in a browser.

import { inBrowser } from "../page/engine/browser.js";

export { RequestError } from "../page/engine/ask.js";

export function connect() {
  return inBrowser(new URL("./pentad.wasm", import.meta.url));
}
