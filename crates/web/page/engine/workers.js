// The WebAssembly engine in two workers: one thinks, so that the other can answer at once.

import { asking } from "./ask.js";

/**
 * What a browser and Node do in different ways.
 * @template Flag
 * @typedef {object} Host
 * @property {() => Promise<WebAssembly.Module>} compile
 * @property {(hear: (line: string | null) => void, fail: (error: Error) => void) => Thread} spawn
 *   A worker says each line of an answer, and then `null`.
 * @property {() => {flag: Flag, raise: () => void}} newFlag
 *   A sign to stop, which a worker can see though it is too busy for messages.
 */

/**
 * @typedef {object} Thread
 * @property {(job: object) => void} post
 * @property {() => void} end
 * @property {(isBusy: boolean) => void} [setBusy]
 */

/** @typedef {{hear: (line: string) => void, resolve: () => void, reject: (error: Error) => void}} Job */

const THINKING = new Set(["search", "draw", "review", "reviews", "solve", "defend", "prove", "advise", "strategy"]);

/** A worker and its jobs, which it answers in order. It starts when it is first needed. */
class Lane {
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Job[]} */
  #jobs = [];
  #spawn;

  /** @param {Host<unknown>["spawn"]} spawn */
  constructor(spawn) {
    this.#spawn = spawn;
  }

  /**
   * @param {object} message
   * @param {Job["hear"]} hear
   * @returns {Promise<void>}
   */
  run(message, hear) {
    return new Promise((resolve, reject) => {
      const thread = this.start();
      thread.post(message);
      thread.setBusy?.(true);
      this.#jobs.push({ hear, resolve, reject });
    });
  }

  /** @param {Error} error */
  close(error) {
    this.#thread?.end();
    this.#thread = undefined;
    for (const job of this.#jobs.splice(0)) job.reject(error);
  }

  start() {
    if (this.#thread) return this.#thread;
    /** @type {Thread} */
    const thread = this.#spawn(
      (line) => thread === this.#thread && this.#hear(line),
      (error) => thread === this.#thread && this.close(error),
    );
    thread.setBusy?.(false);
    return (this.#thread = thread);
  }

  /** @param {string | null} line */
  #hear(line) {
    if (line !== null) return this.#jobs[0].hear(line);
    this.#jobs.shift()?.resolve();
    this.#thread?.setBusy?.(this.#jobs.length > 0);
  }
}

/**
 * @param {Host<unknown>} host
 * @returns {import("./engine.js").Engine}
 */
export function overWorkers({ compile, spawn, newFlag }) {
  const [quick, thinker] = [new Lane(spawn), new Lane(spawn)];
  /** @type {Promise<WebAssembly.Module> | undefined} */
  let compiled;
  let closings = 0;

  /** @type {import("./ask.js").Send} */
  async function send(request, hear, signal) {
    const [json, closingsBefore] = [JSON.stringify(request), closings];
    const lane = THINKING.has(request.task) ? thinker : quick;
    lane.start(); // It loads its scripts while the module is on its way.
    const module = await (compiled ??= compile()).catch((cause) => {
      compiled = undefined;
      throw new Error(`The engine could not be loaded: ${cause.message}`, { cause });
    });
    signal.throwIfAborted();
    if (closings !== closingsBefore) throw closed();
    if (lane === quick) return quick.run({ module, json }, hear);
    const { flag, raise } = newFlag();
    signal.addEventListener("abort", raise);
    return thinker.run({ module, json, flag }, hear).finally(raise);
  }

  function close() {
    closings += 1;
    for (const lane of [quick, thinker]) lane.close(closed());
  }

  return { ask: asking(send), close };
}

const closed = () => new Error("The engine was closed.");
