// Someone at the board, who finds things by their role and name.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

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
    page.on("console", (message) => {
      // On the static site, a search learns that it must stop from a blob that fails to load.
      // Between jobs, the tab rests on a picture, for which the browser seeks an icon.
      const isExpected = /^blob:|favicon\.ico$/.test(message.location().url);
      if (message.type() === "error" && !isExpected) this.faults.push(message.text());
    });
  }

  /** Leaves the board, which stops its engine, and wipes all that it has stored. */
  async forget() {
    await this.page.unrouteAll({ behavior: "ignoreErrors" });
    await this.page.goto(`${this.url}icon.svg`);
    await this.page.evaluate(() => {
      localStorage.clear();
      sessionStorage.clear();
      return new Promise((resolve) => (indexedDB.deleteDatabase("pentad").onsuccess = resolve));
    });
    this.faults.length = 0;
  }

  /** Opens the page, with a position such as `moves=h8i9` if one is given. */
  async visit(position) {
    await this.page.goto(position ? `${this.url}#${position}` : this.url);
    await this.page
      .locator(position ? "[data-command=analyse][aria-current=true]" : "[role=gridcell]")
      .first()
      .waitFor();
  }

  button = (name) => this.page.getByRole("button", { name, exact: true }).first();
  press = (name) => this.button(name).click();
  field = (name) => this.page.getByLabel(name, { exact: true }).filter({ visible: true });
  pick = (name) => this.page.getByRole("radio", { name, exact: true }).check();
  cell = (point) => this.page.locator(`[role=gridcell][data-point=${point}]`);
  rows = (list) => this.page.getByRole("list", { name: list }).getByRole("button");

  /** Asks the page's engine directly. */
  ask = (request) => this.page.evaluate(async (request) => (await import("./tasks/engine.js")).ask(request), request);

  /** Holds up the server's answers to a task, as a busy machine does. */
  delay = (task, ms) =>
    this.page.route("**/ask", async (route) => {
      if (route.request().postDataJSON().task === task) await sleep(ms);
      await route.continue();
    });

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async fromMenu(name) {
    await this.press("Menu");
    await this.page.locator("#menu").getByRole("button", { name }).click();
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

  /** The first of these points that has no stone. */
  async free(points) {
    const taken = await this.stones();
    return points.split(" ").find((point) => !taken.includes(point));
  }

  async newGame({ preset, colour, level = 0, ...fields }) {
    await this.press("New game");
    const dialog = this.page.getByRole("dialog");
    if (preset) await this.press(preset);
    if (colour) await this.pick(colour);
    await dialog.getByRole("slider").fill(`${level}`);
    for (const [name, value] of Object.entries({ moveMs: "300", ...fields })) {
      const field = dialog.locator(`[name=${name}]`);
      await (typeof value === "number" ? field.fill(`${value}`) : field.selectOption(value));
    }
    await dialog.getByRole("button", { name: "Start" }).click();
  }

  async open(name, content) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.press("Open")]);
    await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(content) });
  }

  async save(entry) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.fromMenu(entry)]);
    return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
  }
}

/**
 * Gives a function that does a job on a clean slate, and fails if the page throws anything meanwhile.
 * The jobs share a tab, since opening one takes longer than most of them.
 */
export function jobsAt(browser, url, device) {
  let arrived;
  return async (job) => {
    const user = await (arrived ??= User.arrive(browser, url, device));
    try {
      await job(user);
      assert.deepEqual(user.faults, []);
    } finally {
      await user.forget();
    }
  };
}
