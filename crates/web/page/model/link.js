// A position in a link's fragment, such as `#rule=renju&size=15&moves=h8i9`.

import { ask } from "../tasks/engine.js";
import { packLine } from "./packed.js";
import { splitMoves } from "./position.js";

/**
 * @import { PackedTree, Rule } from "../engine/protocol.js"
 * @import { Place } from "./position.js"
 * @import { Colour } from "./tree.js"
 */

/** @type {(place: Place) => string} */
export function linkTo({ rule, size, setup, position }) {
  const [black, white, dead] = [setup?.black, setup?.white, setup?.dead].map((points) => points?.join(""));
  const fields = Object.entries({ rule, size, black, white, dead, turn: setup?.to_move, moves: position.join("") });
  const fragment = fields.flatMap(([name, value]) => (value ? `${name}=${value}` : [])).join("&");
  return new URL(`#${fragment}`, location.href).href;
}

/** @type {(text: string) => boolean} */
export const isLink = (text) => /^[^\s#]*#(rule|size|black|white|dead|turn|moves)=\S*$/.test(text.trim());

/** Fails with the engine's reason if the position is impossible. @type {(link: string) => Promise<PackedTree>} */
export async function readLink(link) {
  const fields = new URLSearchParams(link.trim().split("#")[1]);
  const [black, white, dead, position] = ["black", "white", "dead", "moves"].map((name) =>
    splitMoves(fields.get(name) ?? ""),
  );
  const rule = /** @type {Rule} */ (fields.get("rule")?.toLowerCase() ?? "freestyle");
  const to_move = /** @type {Colour} */ (fields.get("turn")?.toLowerCase() ?? "black");
  const size = fields.get("size")?.toLowerCase() ?? "15";
  await ask({ task: "status", rule, size, setup: { black, white, dead, to_move }, position });

  const stones = black.length + white.length + dead.length > 0 ? { black, white, dead } : undefined;
  return packLine({ rule, size }, { to_move, stones }, position);
}
