// Runs the WebAssembly module inside a worker. `src/module.rs` is the other side.

/** @typedef {{memory: WebAssembly.Memory, reserve: (length: number) => number, ask: () => void}} Exports */

/**
 * The engine asks for the flag thousands of times a second, and a look may take milliseconds. This
 * pause keeps the looks to a fiftieth of the time, as far as a prompt stop allows.
 * @type {(lookMs: number) => number}
 */
const pauseAfter = (lookMs) => Math.min(Math.max(50 * lookMs, 40), 150);

/**
 * Makes the function that takes a worker's jobs.
 * @template Flag
 * @param {(line: string | null) => void} post
 * @param {(flag: Flag) => boolean} isRaised
 * @returns {(job: {module: WebAssembly.Module, json: string, flag?: Flag}) => void}
 */
export function answering(post, isRaised) {
  /** @type {Exports | undefined} */
  let pentad;
  /** @type {Flag | undefined} */
  let watched;
  let [isCancelled, nextLook] = [false, 0];

  /** @type {(address: number, length: number) => Uint8Array} */
  const bytesAt = (address, length) =>
    new Uint8Array(/** @type {Exports} */ (pentad).memory.buffer, address >>> 0, length);

  const imports = {
    // The origin makes an opponent's choices differ from one run to the next.
    pentad: { now: () => performance.timeOrigin + performance.now() },
    host: {
      /** @type {(address: number, length: number) => void} */
      say: (address, length) => post(new TextDecoder().decode(bytesAt(address, length))),
      is_cancelled() {
        if (watched !== undefined && !isCancelled && performance.now() >= nextLook) {
          const began = performance.now();
          isCancelled = isRaised(watched);
          nextLook = performance.now() + pauseAfter(performance.now() - began);
        }
        return isCancelled;
      },
    },
  };

  return ({ module, json, flag }) => {
    pentad ??= /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);
    [watched, isCancelled, nextLook] = [flag, false, 0];
    const request = new TextEncoder().encode(json);
    bytesAt(pentad.reserve(request.length), request.length).set(request);
    pentad.ask();
    post(null);
  };
}
