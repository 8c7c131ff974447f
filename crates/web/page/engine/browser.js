// The engine in Web Workers, on a page with no special headers and so with no shared memory.

import { overWorkers } from "./workers.js";

/** @param {URL} moduleUrl */
export function inBrowser(moduleUrl) {
  return overWorkers({
    async compile() {
      const response = await fetch(moduleUrl);
      if (!response.ok) throw new Error(`${moduleUrl} gives status ${response.status}`);
      return WebAssembly.compile(await response.arrayBuffer());
    },
    spawn(hear, fail) {
      const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
      worker.onmessage = ({ data }) => hear(data);
      worker.onerror = ({ message }) => fail(new Error(`The engine failed: ${message ?? "no worker"}`));
      return { post: (job) => worker.postMessage(job), end: () => worker.terminate() };
    },
    // A busy worker can still see whether a blob's address has been revoked. Ending the worker
    // instead would lose its table, and Chromium would let it run on for two seconds.
    newFlag() {
      const flag = URL.createObjectURL(new Blob());
      return { flag, raise: () => URL.revokeObjectURL(flag) };
    },
  });
}
