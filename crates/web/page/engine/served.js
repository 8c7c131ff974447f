// The client of `pentad board`, which serves it under the name `client.js`.

import { fromBase64 } from "../store/bytes.js";
import { t } from "../ui/language.js";
import { asking } from "./ask.js";

/** The server takes at most 64 MiB at a time. */
const PIECE_BYTES = 16 << 20;
/** A request up to this size can outlive its tab. */
const KEEPALIVE_BYTES = 16 << 10;
const TOKEN = "pentad-token";
let [, token] = location.pathname.split("/");

// Tabs of an earlier launch on this port go on with this one. Its token is worthless once it stops.
try {
  localStorage.setItem(TOKEN, token);
} catch {
  // They then have to be opened again.
}
addEventListener("storage", ({ key, newValue }) => {
  if (key !== TOKEN || !newValue) return;
  token = newValue;
  history.replaceState(history.state, "", `/${token}/`);
});

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function reach(path, options) {
  const response = await fetch(new URL(path, `${location.origin}/${token}/engine/`), options).catch((cause) => {
    throw new Error(t("server.stopped"), { cause });
  });
  if (response.status === 403) throw new Error(t("server.restarted"));
  if (!response.ok) throw new Error(t("server.refused", { reason: await response.text() }));
  return response;
}

/** @type {import("./ask.js").Send} */
async function send(request, hear, signal) {
  const { body } = await reach("../ask", { method: "POST", body: JSON.stringify(request), signal });
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece; (piece = (await reader?.read())?.value) !== undefined;) {
    const lines = piece.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    lines.forEach(hear);
  }
}

async function file() {
  /** @type {{name: string, base64: string} | null} */
  const given = await (await reach("../file")).json();
  return given && new File([fromBase64(given.base64)], given.name);
}

/** @type {import("../store/keeper.js").Store} */
const store = {
  list: async () => (await reach("../documents")).json(),
  load: async (id) => (await reach(`../documents/${id}`)).text(),
  remove: async (id) => void (await reach(`../documents/${id}`, { method: "DELETE" })),
  async append(id, at, lines, card) {
    const bytes = new Blob(lines);
    for (let sent = 0; sent === 0 || sent < bytes.size; sent += PIECE_BYTES) {
      const body = new Blob([JSON.stringify(card), "\n", bytes.slice(sent, sent + PIECE_BYTES)]);
      const keepalive = body.size < KEEPALIVE_BYTES;
      const response = await reach(`../documents/${id}/${at + sent}`, { method: "PUT", body, keepalive });
      if (!(await response.json())) return false;
    }
    return true;
  },
};

/** @returns {import("./client.js").Engine} */
export function connect() {
  /** @type {import("./client.js").Engine["resize"]} */
  const resize = async (...wanted) =>
    (await reach("../resources", { method: "POST", body: JSON.stringify(wanted) })).json();
  return { ask: asking(send), file, store, resize };
}
