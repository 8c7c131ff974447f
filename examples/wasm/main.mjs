// Usage: node main.mjs MODULE [NATIVE_PENTAD [DEPTH]]

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

/**
 * @typedef {{memory: WebAssembly.Memory, reserve: (length: number) => number, ask: () => void}} Exports
 * @typedef {{signature: string, nodes_per_second: number}} Totals
 */

const [modulePath, nativeProgram, depth = "13"] = process.argv.slice(2);

let answer = "";
/** @type {(address: number, length: number) => void} */
function reply(address, length) {
  answer = new TextDecoder().decode(new Uint8Array(pentad.memory.buffer, address >>> 0, length));
}

// The origin makes the engine's choice among equal moves differ from one run to the next.
const imports = { pentad: { now: () => performance.timeOrigin + performance.now() }, host: { reply } };
const { instance } = await WebAssembly.instantiate(new Uint8Array(readFileSync(modulePath)), imports);
const pentad = /** @type {Exports} */ (instance.exports);

/** @type {(request: string) => string} */
function ask(request) {
  const bytes = new TextEncoder().encode(request);
  const address = pentad.reserve(bytes.length) >>> 0;
  new Uint8Array(pentad.memory.buffer).set(bytes, address);
  pentad.ask();
  if (answer.startsWith("error: ")) throw new Error(answer);
  return answer;
}

// Nothing but the clock ends the first search, and the second picks among equal moves by chance.
assert.match(ask("move 50 freestyle b2c3d2c5"), /^[a-o]\d+$/);
assert.match(ask("move 50 renju "), /^[g-i][7-9]$/);
assert.equal(ask("solve 60000 renju h8g8i8a1j8a3k8a5"), "l8");
assert.equal(ask("swap2 50 ").match(/[a-o]\d+/g)?.length, 3);
assert.throws(() => ask("move 50 renju h8h8"), /h8 is already taken/);
console.log(`These kernels give the pinned signature: ${ask("kernels")}`);

if (nativeProgram) {
  const flags = ["bench", "--json", "--depth", depth];
  /** @type {Totals} */
  const native = JSON.parse(execFileSync(nativeProgram, flags, { encoding: "utf8" }));
  /** @type {Totals} */
  const wasm = JSON.parse(ask(`bench ${depth}`));
  console.table({ native, wasm }, ["signature", "nodes", "nodes_per_second"]);
  const share = wasm.nodes_per_second / native.nodes_per_second;
  console.log(`WebAssembly has ${Math.round(100 * share)}% of the native speed.`);
  assert.equal(wasm.signature, native.signature);
}
