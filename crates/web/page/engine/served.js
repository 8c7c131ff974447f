// The client of `pentad board`, which serves it under the name `client.js`.

import { asking } from "./ask.js";

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function reach(path, options) {
  const response = await fetch(new URL(path, import.meta.url), options).catch((cause) => {
    throw new Error("The engine does not answer. Is `pentad board` still running?", { cause });
  });
  if (!response.ok) throw new Error(`The engine refused: ${await response.text()}.`);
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
  if (!given) return null;
  const text = atob(given.base64);
  return new File([new Uint8Array(text.length).map((_, at) => text.charCodeAt(at))], given.name);
}

/** @returns {import("./client.js").Engine} */
export function connect() {
  return { ask: asking(send), file };
}
