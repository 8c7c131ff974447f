import assert from "node:assert/strict";

import { User, until } from "../user.mjs";

export async function analysesAndPreviewsLines(user) {
  await user.visit("moves=h8i9j9");
  await until(() => user.rows("Best moves").count(), 4);
  await user.sees("#best-lines", /^[a-o]\d+\s+\d+%/);
  await user.page.locator("[role=gridcell][aria-label*=', best ']").waitFor();
  await user.rows("Best moves").first().hover();
  await until(async () => (await user.stones()).length > 3, true);
  await user.button("Menu").hover();
  await user.seesCount(3);

  // The search that was running would go on for a minute, were it not stopped.
  await user.field("Moves as text").fill("h8 a1 i8 a3 j8 a5");
  await user.keys("Enter");
  await user.sees("#best-lines li:first-child", /^[gk]8\s+W3\s+proved win/);
  await user.cell("g8").click({ button: "right" });
  await user.seesAt("g8", "g8, excluded");
  await user.sees("#best-lines li:first-child", /^k8\s+W3/);
  await user.cell("k8").hover();
  await until(async () => (await user.stones()).length > 6, true);
  await user.play("k8");
  await user.sees("#best-lines li:first-child", /L2/);
  await user.page.getByRole("switch", { name: "Engine" }).uncheck();
  await until(() => user.drawn("#signs [data-point]"), []);
}

export async function givesWayToAnotherTab(user) {
  await user.visit("moves=h8i9j9");
  await user.sees("#effort", /depth/);
  const other = new User(await user.page.context().newPage(), user.url);
  await other.visit("moves=h8a1i8a3j8a5k8a7");
  await other.sees("#best-lines li:first-child", /W1/);
  await user.sees("#outlook", "Paused for another tab");
  await other.page.close();
  await user.page.reload();
  await user.seesStones("h8 i9 j9");
}

export async function showsForbiddenPointsAndMoveNumbers(user) {
  await user.visit("rule=renju&moves=g8a1i8a3h7a5h9o1");
  await user.seesAt("h8", "h8, forbidden");
  await user.click("h8");
  await user.sees("#toast-text", /h8 is forbidden to Black: it makes two open threes/);
  assert.equal(await user.page.locator("#pieces text").count(), 8);
  await user.press("Move numbers");
  assert.equal(await user.page.locator("#pieces text").count(), 0);
  await user.field("Rule").selectOption("freestyle");
  await user.play("h8");
}

export async function previewsByTapOnAPhone(user) {
  await user.visit("moves=h8a1i8a3j8a5k8a7");
  const best = user.rows("Best moves").first();
  await user.sees("#best-lines li:first-child", /W1/);
  await best.tap();
  await user.seesCount(9);
  await user.sees("#counter", "Move 8");
  await user.cell("c12").tap();
  await user.seesCount(8);
  await user.cell("c12").tap();
  await user.seesAt("c12", /black, move 9/);
  assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 390);
}
