// Starts what the tests need: a browser, and either of the two ways to serve the page.

import { execFileSync, execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

import { chromium, firefox } from "playwright-core";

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

/** An ordinary Firefox, driven over WebDriver BiDi. From 1.65, Playwright needs a command that Firefox 153 lacks. */
export function launchFirefox() {
  const found = () => execSync("command -v firefox-esr || command -v firefox", { encoding: "utf8" }).trim();
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? found(),
    downloadsPath: FIREFOX_DOWNLOADS,
  });
}

const scratch = mkdtempSync(join(tmpdir(), "pentad-"));
const servers = new Set();
process.on("exit", () => {
  for (const server of servers) server.kill("SIGKILL");
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
});

/** It goes when the tests end. */
export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

/** Firefox saves a link's file without telling its driver, so the tests look here. */
export const FIREFOX_DOWNLOADS = newFolder();

/** Runs `pentad board`, never with the user's own data folder. With `port: null`, it takes the usual port if it can. */
export async function startBoard({ data = newFolder(), port = 0, args = ["--threads", "1"] } = {}) {
  const where = port === null ? [] : ["--port", `${port}`];
  const server = spawn(program(), ["board", "--no-open", "--data", data, ...where, ...args], {
    stdio: ["ignore", "pipe", "pipe"],
  });
  let said = "";
  server.stderr.on("data", (text) => (said += text));
  servers.add(server);
  const ended = once(server, "close").then(() => servers.delete(server));
  const stop = () => (server.kill(), ended);
  for await (const line of createInterface(server.stdout)) {
    const [url] = line.match(/http:\S+/) ?? [];
    if (url) return { url, data, port: Number(new URL(url).port), pid: server.pid, stop };
  }
  await ended;
  throw new Error(`pentad board printed no address: ${said}`);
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
