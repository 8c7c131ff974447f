// Times the page: the static site's first move and its search, and opening and stepping through a large library.
// Without PENTAD_SITE it times only the library in `pentad board`. It fails if the library is too slow there.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { askNatively, launchBrowser, newFolder, pentad, startBoard, startSite } from "./launch.mjs";
import { DESKTOP, User } from "./user.mjs";

const RUNS = Number(process.env.RUNS ?? 5);
const SEARCH_NODES = 200_000;
const LIBRARY_MOVES = Number(process.env.LIBRARY_MOVES ?? 1_111_110);
const LIMITS_MS = { open: 5000, "slowest step": 50 };

/** Random lines of 40 moves that branch from each other. Every third move has a label, and every tenth a comment. */
function makeLibrary() {
  let seed = 1;
  const random = (count) => (seed = (seed * 48_271) % 2_147_483_647) % count;
  const nodes = [{ depth: 0, children: [] }];
  const isTaken = (node, point) => node && (node.point === point || isTaken(node.parent, point));
  while (nodes.length <= LIBRARY_MOVES) {
    // Early nodes are picked more often, as openings branch most near their start.
    let parent = nodes[random(1 + random(1 + random(nodes.length)))];
    while (parent.depth < 40 && parent.children.length < 100 && nodes.length <= LIBRARY_MOVES) {
      const point = String.fromCharCode(97 + random(15), 97 + random(15));
      if (isTaken(parent, point) || parent.children.some((child) => child.point === point)) continue;
      const child = { point, parent, depth: parent.depth + 1, children: [], number: nodes.length };
      parent.children.push(child);
      nodes.push((parent = child));
    }
  }
  const notes = ({ number, children }) =>
    (number % 10 ? "" : `C[Comment ${number}]`) + (number % 3 || !children[0] ? "" : `LB[${children[0].point}:A]`);
  const write = (node) =>
    (node.parent ? `;${"WB"[node.depth % 2]}[${node.point}]${notes(node)}` : "") +
    (node.children.length === 1 ? write(node.children[0]) : node.children.map((child) => `(${write(child)})`).join(""));
  const folder = newFolder();
  const [sgf, lib] = ["large.sgf", "large.lib"].map((name) => join(folder, name));
  writeFileSync(sgf, `(;GM[4]SZ[15]RU[renju]${write(nodes[0])})`);
  pentad("convert", sgf, "-o", lib);
  return lib;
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
      const board = await window.painted("body:not([inert]) #choices button");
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

/** Runs in the page: the time from a key to the frame that shows its step, if there is one. */
async function timeStep(key) {
  const pressed = performance.now();
  if (dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }))) return undefined;
  const time = (await window.painted("body")) - pressed;
  await (
    await import("./tasks/status.js")
  ).status.ended;
  await window.painted("body");
  return time;
}

/** In the list and in the tree view. The processor time is the page's thread's, up to the rules' answer. */
async function timeSteps(page, busyMs) {
  const [waits, efforts] = [[], []];
  const keys = [...Array(30).fill(["ArrowRight", "ArrowDown"]).flat(), ...Array(30).fill("ArrowLeft"), "End", "Home"];
  for (const view of ["line", "tree"]) {
    await page.locator(`#views [value=${view}]`).click();
    for (const key of keys) {
      const before = await busyMs();
      const wait = await page.evaluate(timeStep, key);
      if (wait === undefined) continue;
      waits.push(wait);
      efforts.push((await busyMs()) - before);
    }
  }
  const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];
  return {
    "median step": median(waits),
    "slowest step": Math.max(...waits),
    "median step, processor": median(efforts),
    "slowest step, processor": Math.max(...efforts),
  };
}

async function largeLibrary(user, path) {
  const { page } = user;
  const session = await page.context().newCDPSession(page);
  const busyMs = async () =>
    1000 * (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime").value;
  await user.visit("moves=h8");
  await user.keys("3");
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.evaluate(() => {
    const chosen = new Promise((resolve) => addEventListener("change", () => resolve(performance.now()), true));
    window.times = chosen.then(async (began) => ({
      "first progress": (await window.painted("#busy:not([hidden])")) - began,
      open: (await window.painted("#moves button:nth-child(40)")) - began,
    }));
  });
  const before = await busyMs();
  await page.locator("#file").setInputFiles(path);
  const opening = await page.evaluate(() => window.times);
  const processor = { "open, processor": (await busyMs()) - before };
  const steps = await timeSteps(page, busyMs);
  await user.stored();
  await page.reload();
  const reload = await page.evaluate(() => window.painted("#next-moves li"));
  return { ...opening, ...processor, ...steps, reload };
}

/** Prints the medians, and gives them. */
async function report(title, start, job) {
  const runs = [];
  for (let run = 0; run < RUNS; run++) {
    const server = await start();
    const user = await User.arrive(browser, server.url, {
      ...DESKTOP,
      reducedMotion: "no-preference",
      serviceWorkers: "allow",
    });
    await user.page.addInitScript(addStopwatch);
    runs.push(await job(user).finally(() => user.page.context().close().finally(server.stop)));
  }
  const medians = Object.keys(runs[0]).map((name) => {
    const times = runs.map((run) => Math.round(run[name])).sort((one, other) => one - other);
    console.log(`${title}, ${name}: ${times[RUNS >> 1]} ms (${times[0]} to ${times.at(-1)})`);
    return [name, times[RUNS >> 1]];
  });
  return Object.fromEntries(medians);
}

const browser = await launchBrowser();
try {
  const library = makeLibrary();
  if (process.env.PENTAD_SITE) {
    const files = readdirSync(process.env.PENTAD_SITE, { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(file.parentPath, file.name))).length, 0);
    console.log(`site, gzipped: ${(bytes / 1e6).toFixed(2)} MB in ${files.length} files`);
    await report("site", startSite, firstMove);
    await report("site", startSite, search);
    await report("library on the site", startSite, (user) => largeLibrary(user, library));
  }
  const medians = await report("library in pentad board", startBoard, (user) => largeLibrary(user, library));
  for (const [name, limit] of Object.entries(LIMITS_MS))
    assert.ok(medians[name] < limit, `${name} is over ${limit} ms`);
} finally {
  await browser.close();
}
