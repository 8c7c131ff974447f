// Times the page: the static site's first move and its search, and opening and stepping through a large library.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { askNatively, launchBrowser, pentad, startBoard, startSite } from "./launch.mjs";
import { DESKTOP, User } from "./user.mjs";

const RUNS = 5;
const SEARCH_NODES = 200_000;
const LIBRARY_MOVES = 30_000;

/** Random lines of 40 moves that branch from each other, with a comment on every tenth move. */
function makeLibrary() {
  let seed = 1;
  const random = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  const nodes = [{ points: [], children: [] }];
  while (nodes.length <= LIBRARY_MOVES) {
    let node = nodes[random(nodes.length)];
    while (node.points.length < 40 && nodes.length <= LIBRARY_MOVES) {
      const point = String.fromCharCode(97 + random(15), 97 + random(15));
      if (node.points.includes(point) || node.children.some((child) => child.points.at(-1) === point)) continue;
      const child = { points: [...node.points, point], children: [], number: nodes.length };
      node.children.push(child);
      nodes.push((node = child));
    }
  }
  const write = ({ points, children, number }) =>
    (points.length ? `;${"WB"[points.length % 2]}[${points.at(-1)}]${number % 10 ? "" : `C[Comment ${number}]`}` : "") +
    (children.length === 1 ? write(children[0]) : children.map((child) => `(${write(child)})`).join(""));
  const folder = mkdtempSync(join(tmpdir(), "pentad-"));
  const [sgf, lib] = ["large.sgf", "large.lib"].map((name) => join(folder, name));
  writeFileSync(sgf, `(;GM[4]SZ[15]RU[renju]${write(nodes[0])})`);
  pentad("convert", sgf, "-o", lib);
  const content = readFileSync(lib);
  rmSync(folder, { recursive: true });
  return content;
}

/** Runs in the page: `painted(selector)` gives the time of the first frame that shows such an element. */
function addStopwatch() {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  window.painted = async (selector) => {
    while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 2));
    await frame();
    return performance.now();
  };
}

/** From the start of a visit with an empty cache, for a user who at once lets the engine begin. */
async function firstMove({ page, url }) {
  await page.addInitScript(() => {
    window.times = (async () => {
      const board = await window.painted("#choices button");
      document.querySelector("#choices button").click();
      return { board, "first move": await window.painted("#pieces .black") };
    })();
  });
  await page.goto(url);
  return page.evaluate(() => window.times);
}

/** The same searches in both engines. The first one lets the browser optimise the module, and is not timed. */
async function search(user) {
  const requests = [
    ["freestyle", "h8i9"],
    ["freestyle", "b2c3d2c5"],
    ["standard", "c3d5f4"],
    ["renju", "h8h9j10i9g9"],
    ["caro", "h8i9j6g9"],
  ].map(([rule, position]) => ({ task: "search", rule, position, nodes: SEARCH_NODES, fresh: true }));
  await user.visit();
  const [native, inPage] = [askNatively(requests), []];
  for (const request of requests) inPage.push(await user.ask(request));
  const untimed = (results) => results.map((result) => ({ ...result, time_ms: 0 }));
  assert.deepEqual(untimed(inPage), untimed(native));
  const time = (results) => results.slice(1).reduce((sum, { time_ms }) => sum + time_ms, 0);
  return { "searches in the page": time(inPage), "the same natively": time(native) };
}

async function largeLibrary(user, content) {
  await user.visit("moves=h8");
  await user.keys("3");
  return user.page.evaluate(async (base64) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], "large.lib"));
    const began = performance.now();
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
    const open = (await window.painted("#moves button:nth-child(40)")) - began;
    const steps = [];
    const keys = [...Array(40).fill(["ArrowRight", "ArrowDown"]).flat(), ...Array(40).fill("ArrowLeft"), "End", "Home"];
    for (const key of keys) {
      await new Promise((resolve) => setTimeout(resolve, 50));
      const pressed = performance.now();
      const moved = !dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
      if (moved) steps.push((await window.painted("body")) - pressed);
    }
    steps.sort((one, other) => one - other);
    return { open, "median step": steps[steps.length >> 1], "slowest step": steps.at(-1) };
  }, content.toString("base64"));
}

async function report(title, url, job) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const user = await User.arrive(browser, url, {
      ...DESKTOP,
      reducedMotion: "no-preference",
      serviceWorkers: "allow",
    });
    await user.page.addInitScript(addStopwatch);
    runs.push(await job(user));
    await user.page.context().close();
  }
  for (const name of Object.keys(runs[0])) {
    const times = runs.map((run) => Math.round(run[name])).sort((one, other) => one - other);
    console.log(`${title}, ${name}: ${times[RUNS >> 1]} ms (${times[0]} to ${times.at(-1)})`);
  }
}

const [browser, site, board] = await Promise.all([launchBrowser(), startSite(), startBoard()]);
try {
  const files = readdirSync(process.env.PENTAD_SITE, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
  console.log(`site, gzipped: ${(bytes / 1e6).toFixed(2)} MB in ${files.length} files`);
  await report("site", site.url, firstMove);
  await report("site", site.url, search);
  const library = makeLibrary();
  await report("library on the site", site.url, (user) => largeLibrary(user, library));
  await report("library in pentad board", board.url, (user) => largeLibrary(user, library));
} finally {
  await Promise.all([browser.close(), site.stop(), board.stop()]);
}
