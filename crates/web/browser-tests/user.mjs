// Someone at the board, who finds things by their role and name.

import assert from "node:assert/strict";
import { readFile, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { FIREFOX_DOWNLOADS } from "./launch.mjs";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);
export const DESKTOP = { viewport: { width: 1440, height: 900 } };
/** Fewer pixels to paint without a graphics card. */
const LAPTOP = { viewport: { width: 960, height: 660 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Waits until `read` gives a value that equals or matches the expected one. */
export async function until(read, expected) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(20)) {
    try {
      const value = await read();
      return expected instanceof RegExp ? assert.match(value, expected) : assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** An empty file, and one that ends in `.part`, stand there until the download is whole. */
async function savedByFirefox() {
  let name, content;
  await until(async () => {
    const names = await readdir(FIREFOX_DOWNLOADS);
    content = await readFile(join(FIREFOX_DOWNLOADS, (name = names[0])));
    return names.length === 1 && content.length > 0 && !name.endsWith(".part");
  }, true);
  await rm(join(FIREFOX_DOWNLOADS, name));
  return { name, content };
}

export class User {
  /** What the page threw or complained of. */
  faults = [];

  static async arrive(browser, url, device = {}) {
    const context = await browser.newContext({
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...LAPTOP,
      ...device,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    return new User(await context.newPage(), url);
  }

  constructor(page, url) {
    Object.assign(this, { page, url });
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("dialog", (dialog) => dialog.accept());
    page.on("console", (message) => {
      // On the static site, a search learns that it must stop from a blob that fails to load.
      // Between jobs, the tab rests on a picture, for which the browser seeks an icon.
      const isExpected =
        /^blob:|favicon\.ico$/.test(message.location().url) ||
        (this.expectsFailures && /Failed to load/.test(message.text()));
      if (message.type() === "error" && !isExpected) this.faults.push(message.text());
    });
  }

  /** Another tab of the same browser. */
  async newTab(url = this.url) {
    const other = new User(await this.page.context().newPage(), url);
    return Object.assign(other, { faults: this.faults, expectsFailures: this.expectsFailures });
  }

  /** Leaves the board, which stops its engine, and wipes all that the browser has stored. */
  async forget() {
    for (const page of this.page.context().pages()) if (page !== this.page) await page.close();
    await this.page.unrouteAll({ behavior: "ignoreErrors" });
    this.expectsFailures = true;
    await this.page.goto(`${this.url}icon.svg`);
    await this.page.evaluate(async () => {
      localStorage.clear();
      sessionStorage.clear();
      for (const name of ["pentad", "pentad-documents"])
        await new Promise((resolve) => (indexedDB.deleteDatabase(name).onsuccess = resolve));
    });
    this.expectsFailures = false;
    this.faults.length = 0;
  }

  /** Opens the page, with a position such as `moves=h8i9` if one is given. */
  async visit(position) {
    await this.page.goto(position ? `${this.url}#${position}` : this.url);
    await this.ready();
    if (position) await this.page.locator("[data-command=analyse][aria-current=true]").waitFor();
  }

  ready = () => this.page.locator("body:not([inert])").waitFor();
  /** Waits until every edit is stored. */
  stored = () => this.page.locator("body[data-stored]").waitFor();

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** While a dialog is open, only what is in it can be reached. */
  #reach = () => this.page.locator("dialog[open], body:not(:has(dialog[open]))").last();
  button = (name) => this.#reach().getByRole("button", { name, exact: true }).first();
  press = (name) => this.button(name).click();
  field = (name) => this.page.getByLabel(name, { exact: true }).filter({ visible: true });
  named = (name) => this.page.locator(`dialog[open] [name=${name}]`);
  cell = (point) => this.page.locator(`[role=gridcell][data-point=${point}]`);
  rows = (list) => this.page.getByRole("list", { name: list }).locator(".line");

  /** Asks the page's engine directly. */
  ask = (request) => this.page.evaluate(async (request) => (await import("./tasks/engine.js")).ask(request), request);

  /** Holds up the server's answers to a task, as a busy machine does, until the function that it gives is called. */
  async hold(task) {
    let resolve;
    const promise = new Promise((release) => (resolve = release));
    await this.#intercept(task, (route) => promise.then(() => route.continue()).catch(() => {}));
    return resolve;
  }

  /** Makes requests for a task fail on their way, until the function that it gives is called. */
  async cutOff(task) {
    let isCut = true;
    this.expectsFailures = true;
    await this.#intercept(task, (route) => (isCut ? route.abort() : route.fallback()));
    return () => (isCut = false);
  }

  #intercept = (task, handle) =>
    this.page.route("**/ask", (route) =>
      route.request().postDataJSON().task === task ? handle(route) : route.fallback(),
    );

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async fromMenu(name) {
    await this.press("Menu");
    await this.page.locator("#menu").getByRole("button", { name, exact: true }).click();
  }

  async click(points) {
    for (const point of points.split(" ")) {
      const { x, y, width, height } = await this.cell(point).evaluate((cell) => cell.getBoundingClientRect().toJSON());
      await this.page.mouse.click(x + width / 2, y + height / 2);
    }
  }

  /** Clicks each point, and waits for its stone. */
  async play(points) {
    for (const point of points.split(" ")) {
      await this.click(point);
      await this.seesAt(point, /black|white/);
    }
  }

  /** The points of what is drawn, such as `#pieces .black`. */
  drawn = (selector) => this.page.locator(selector).evaluateAll((all) => all.map((one) => one.dataset.point));
  stones = () => this.drawn("#pieces [data-point]");
  seesStones = (points) => until(async () => (await this.stones()).join(" "), points);
  seesCount = (count) => until(async () => (await this.stones()).length, count);
  seesAt = (point, label) => until(() => this.cell(point).getAttribute("aria-label"), label);
  sees = (selector, text) => until(() => this.page.locator(selector).innerText(), text);

  seesComment = (text) => until(() => this.field("Comment").inputValue(), text);

  async write(comment) {
    await this.field("Comment").fill(comment);
    await this.stored();
  }

  /** The first of these points that has no stone. */
  async free(points) {
    const taken = await this.stones();
    return points.split(" ").find((point) => !taken.includes(point));
  }

  async newGame({ preset, colour, ...fields }) {
    await this.press("New game");
    if (preset) await this.press(preset);
    if (colour) await this.page.getByRole("radio", { name: colour, exact: true }).check();
    await this.fill({ moveMs: "300", level: "rung 1", ...fields });
    await this.press("Start");
    await this.page.getByRole("dialog").waitFor({ state: "hidden" });
  }

  /** Sets a dialog's fields by their names. */
  async fill(fields) {
    for (const [name, value] of Object.entries(fields)) {
      const isList = await this.named(name).evaluate((field) => field.matches("select"));
      await (isList ? this.named(name).selectOption(value) : this.named(name).fill(`${value}`));
    }
  }

  async open(name, content, entry = "Open a file") {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.fromMenu(entry)]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  /** Sends the page a paste or a drop, of a text or of a file with that name. */
  hand = (type, text, name) =>
    this.page.evaluate(
      ([type, text, name]) => {
        const data = new DataTransfer();
        if (name) data.items.add(new File([text], name));
        else data.setData("text/plain", text);
        const event = Object.assign(new Event(type, { bubbles: true }), { dataTransfer: data, clipboardData: data });
        document.body.dispatchEvent(event);
      },
      [type, text, name],
    );

  /** Opens a text file, and waits until it is on the board. */
  async drop(name, text) {
    await this.hand("drop", text, name);
    await this.sees("#title", name);
    await this.page.locator("#busy").waitFor({ state: "hidden" });
  }

  /** The file that an action makes the browser save. */
  async download(action) {
    if (this.page.context().browser().browserType().name() === "firefox") return action().then(savedByFirefox);
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
  }

  save = () => this.download(() => this.fromMenu("Save"));

  async saveAs(fields) {
    await this.fromMenu("Save as");
    await this.fill(fields);
    return this.download(() => this.press("Save"));
  }

  /** The tree as SGF on one line. */
  sgf = async () => `${(await this.saveAs({ format: "sgf" })).content}`.replaceAll("\n", "");

  /** The names in the list of recent work, which is left open. */
  async recent() {
    await this.fromMenu("Recent work");
    await this.page.locator("#recent[open]").waitFor();
    return this.page.locator("#recent-list .entry > span").allInnerTexts();
  }
}

/**
 * Gives a function that does a job on a clean slate, and fails if the page throws anything meanwhile. Each job
 * has a server of its own, as `user.server`. They share a tab, since opening one takes longer than most of them.
 */
export function jobsAt(browser, start, device) {
  let arrived;
  return async (job) => {
    const user = await (arrived ??= User.arrive(browser, "", device));
    const server = await start();
    Object.assign(user, { server, url: server.url });
    try {
      await job(user);
      assert.deepEqual(user.faults, []);
    } finally {
      await user.forget().finally(() => Promise.all([server.stop(), user.server.stop()]));
    }
  };
}
