import type { Engine } from "../page/engine/engine.js";
import type { Fault } from "../page/engine/protocol.js";

export type * from "../page/engine/engine.js";
export type * from "../page/engine/protocol.js";

/** An engine in workers of its own. While it is idle, it does not keep Node running. */
export function connect(): Engine;

/** The engine's refusal of a request. */
export class RequestError extends Error {
  constructor(fault: Fault);
  code: Fault["code"];
  field: Fault["field"];
}
