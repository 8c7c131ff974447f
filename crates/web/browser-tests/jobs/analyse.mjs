import assert from "node:assert/strict";

import { until } from "../user.mjs";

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
  await user.sees("#best-lines li:first-child", /^[gk]8\s+W2\s+proved win/);
  await user.cell("g8").click({ button: "right" });
  await user.seesAt("g8", "g8, left out");
  await user.sees("#best-lines li:first-child", /^k8\s+W2/);
  await user.cell("k8").hover();
  await until(async () => (await user.stones()).length > 6, true);
  await user.play("k8");
  await user.sees("#best-lines li:first-child", /L1/);
  await user.page.getByRole("switch", { name: "Engine" }).uncheck();
  await until(() => user.drawn("#signs [data-point]"), []);
}

export async function givesWayToAnotherTab(user) {
  await user.visit("moves=h8i9j9");
  await user.sees("#effort", /depth/);
  const other = await user.newTab();
  await other.visit("moves=h8a1i8a3j8a5k8a7");
  await other.sees("#best-lines li:first-child", /W1/);
  await user.sees("#outlook", "Paused for another tab");
  await other.page.close();
  await user.reload();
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

export async function leavesOutAPointAndItsMirrorImageKeepsItsOwnMark(user) {
  await user.visit("moves=h8a8i8o8g8h1");
  await user.press("Only these");
  await user.click("a1 o15");
  await until(async () => (await user.page.locator("#best-lines .point").allInnerTexts()).sort(), ["a1", "o15"]);
  await user.press("Move");

  await user.page.goto(`${user.url}#moves=h8h1g8a15i8o15`);
  await user.seesAt("f8", /proved win/);
  await user.cell("f8").click({ button: "right" });
  await user.sees("#best-lines li:first-child", /^j8\s+W2/);
  await user.seesAt("f8", "f8, left out");
}

export async function walksBranchesFromKeepsAndDropsALine(user) {
  await user.visit("moves=h8a1i8a3j8a5");
  await user.sees("#best-lines li:first-child", /W2/);
  await user.press(/^Walk the line/);
  await user.sees("#walk-heading", "The engine's line");
  await user.seesCount(7);
  await user.keys("End");
  await user.seesCount(9);
  await user.keys("ArrowLeft", "ArrowLeft");
  await user.play("o15");
  await user.reload();
  await user.press("Drop");
  await user.seesCount(6);
  assert.equal(await user.page.locator("#moves button").count(), 6);

  await user.sees("#best-lines li:first-child", /W2/);
  await user.keys("v");
  await user.press("Keep");
  assert.equal((await user.sgf()).match(/;[BW]\[/g).length, 9);
}

export async function aFocusedRowKeepsItsMoveWhileTheListChanges(user) {
  const line = (move) => ({ move, line: [move], mirrors: [], win_chance: 0.5, win_in: null, loss_in: null });
  const show = (moves) =>
    user.page.evaluate(async (lines) => {
      Object.assign((await import("./tasks/analysis.js")).analysis, {
        answer: { lines, depth: 1, nodes: 1, time_ms: 1 },
      });
      (await import("./model/state.js")).changed();
    }, moves.map(line));
  await user.hold("search");
  await user.visit("moves=h8");
  await user.page.locator("#effort.busy").waitFor({ state: "attached" });
  await show(["a1", "b1"]);
  await user.field("Time for each position").focus();
  await user.keys("Tab");
  await user.seesStones("h8 a1");
  await show(["c1", "b1"]);
  await user.keys("Enter");
  await user.seesAt("a1", /white, move 2/);
}

export async function takesANumberedListAndSaysWhyARowDoesNotWin(user) {
  await user.visit("rule=caro&moves=h8");
  await user.field("Moves as text").fill("1. h8 g8 2. i8 m8 3. j8 a1 4. k8 a3 5. l8");
  await user.keys("Enter");
  await user.sees("#row-note", "The five h8–l8 does not win: it is blocked at both ends.");
  assert.equal(await user.page.locator("#five circle").count(), 5);
  await user.page.goto(`${user.url}#rule=standard&moves=h8a1i8a3j8a5l8a7m8a9k8`);
  await user.sees("#row-note", /h8–m8 does not win: .* exactly five/);
  await user.fromMenu("What the signs mean");
  await user.sees("#legend-list", /W3\s+a proved win[^]*believes but has not proved/);
}

export async function takesItsThreadsAndMemoryFromTheSettings(user) {
  await user.visit("moves=h8");
  await user.page.locator("#balance:not(.stale)").waitFor();
  await user.fromMenu("Settings");
  await Promise.all([user.page.waitForResponse("**/resources"), user.fill({ megabytes: "64" })]);
  await user.reload();
  await user.page.locator("#effort:not(:empty)").waitFor();
  await user.fromMenu("Settings");
  assert.deepEqual([await user.named("threads").inputValue(), await user.named("megabytes").inputValue()], ["1", "64"]);
}
