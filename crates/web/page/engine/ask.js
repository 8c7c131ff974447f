// Turns the lines that answer a request into a promise, whichever way they travel.

/** @import { Answer, Fault } from "./protocol.js" */
/** @import { Ask } from "./engine.js" */

/**
 * Sends a request, gives `hear` each line of the answer, and resolves after the last.
 * @typedef {(request: {task: string, progress?: unknown}, hear: (line: string) => void, signal: AbortSignal) => Promise<void>} Send
 */

/** The engine's refusal of a request. */
export class RequestError extends Error {
  /** @param {Fault} fault */
  constructor({ code, field, message }) {
    super(message);
    this.name = "RequestError";
    this.code = code;
    this.field = field;
  }
}

/**
 * @param {Send} send
 * @returns {Ask}
 */
export function asking(send) {
  return (request, { onProgress, signal } = {}) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const work = new AbortController();
      /** @param {unknown} reason */
      const fail = (reason) => {
        reject(reason);
        work.abort();
      };
      const abort = () => fail(signal?.reason);
      signal?.addEventListener("abort", abort);

      /** @param {string} line */
      const hear = (line) => {
        if (work.signal.aborted) return;
        try {
          const answer = /** @type {Answer} */ (JSON.parse(line));
          // The engine gives each task its own kind of progress and result.
          if ("progress" in answer) onProgress?.(/** @type {never} */ (answer.progress));
          else if ("result" in answer) resolve(/** @type {never} */ (answer.result));
          else reject(new RequestError(answer.error));
        } catch (error) {
          fail(error);
        }
      };
      // Progress that nobody hears is not worth writing.
      send(onProgress ? request : { ...request, progress: false }, hear, work.signal)
        .then(() => reject(new Error("The engine gave no answer.")), reject)
        .finally(() => signal?.removeEventListener("abort", abort));
    });
}
