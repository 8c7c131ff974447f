// Starts what the tests need: a browser, and either of the two ways to serve the page.

import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium } from "playwright-core";

const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The address bar's popups cost each new window seconds. The list replaces Playwright's, and so repeats some of it. */
const UNWANTED_FEATURES =
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,AimEnabled,MediaRouter," +
  "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch";

function setting(name, meaning) {
  if (!process.env[name]) throw new Error(`set ${name} to ${meaning}`);
  return process.env[name];
}

const program = () => setting("PENTAD", "the path of the pentad program");

export const pentad = (...args) => execFileSync(program(), args, { encoding: "utf8", stdio: "pipe" });

/** The results of these requests to one `pentad serve`, in order. */
export function askNatively(requests) {
  const input = requests.map((request, id) => JSON.stringify({ id, ...request })).join("\n");
  const lines = execFileSync(program(), ["serve"], { encoding: "utf8", input }).trim().split("\n");
  const answers = lines.map((line) => JSON.parse(line));
  return requests.map((_, id) => answers.findLast((answer) => answer.id === id).result);
}

/** The headless shell has no windows of its own to draw, and so costs less. */
const findChromium = () =>
  execSync("command -v chromium-headless-shell || command -v chromium", { encoding: "utf8" }).trim();

export function launchBrowser() {
  const executablePath = process.env.CHROMIUM ?? findChromium();
  return chromium.launch({ executablePath, args: ["--disable-gpu", `--disable-features=${UNWANTED_FEATURES}`] });
}

/** Runs `pentad board`. */
export async function startBoard(...args) {
  const server = spawn(program(), ["board", "--no-open", "--port", "0", ...args], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  for await (const line of createInterface(server.stdout)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return { url, stop: () => server.kill() };
  }
  throw new Error("pentad board printed no address");
}

/** Serves the static site from a subfolder and with no special header, as the plainest host would. */
export async function startSite() {
  const folder = setting("PENTAD_SITE", "the folder of the built site");
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://site").pathname.replace(/^\/pentad\//, "") || "index.html";
    const content = await readFile(join(folder, name)).catch(() => null);
    response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(name)] ?? "text/plain" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/pentad/`, stop };
}
