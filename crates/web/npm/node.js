// The package's entry in Node.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";

import { overWorkers } from "../page/engine/workers.js";

export { RequestError } from "../page/engine/ask.js";

export function connect() {
  return overWorkers({
    async compile() {
      const bytes = await readFile(new URL("./pentad.wasm", import.meta.url));
      return WebAssembly.compile(new Uint8Array(bytes));
    },
    spawn(hear, fail) {
      // The caller's own flags, such as `--input-type`, may not suit a worker.
      const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
      worker.on("message", hear).on("error", fail);
      return {
        post: (job) => worker.postMessage(job),
        end: () => void worker.terminate(),
        setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      };
    },
    newFlag() {
      const flag = new Int32Array(new SharedArrayBuffer(4));
      return { flag, raise: () => void Atomics.store(flag, 0, 1) };
    },
  });
}
