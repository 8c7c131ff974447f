// A worker thread of the engine.

import { parentPort } from "node:worker_threads";

import { answering } from "../page/engine/module.js";

/** @param {Int32Array} flag */
const isRaised = (flag) => Atomics.load(flag, 0) !== 0;

parentPort?.on(
  "message",
  answering((line) => parentPort?.postMessage(line), isRaised),
);
