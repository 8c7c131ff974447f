import assert from "node:assert/strict";

import { until } from "../user.mjs";

/** Replies with the first free point of these until the game ends. */
async function defend(user, points) {
  await user.sees("#headline", "Your move");
  while ((await user.page.locator("#headline").innerText()) === "Your move") {
    await user.play(await user.free(points));
    await user.sees("#headline", /Your move|won/);
  }
}

export async function setsUpSolvesAndPlaysAgainstTheProof(user) {
  await user.visit();
  await user.press("Solve");
  await user.press("White");
  await user.play("h8 i8 j9 j10 c3");
  await user.press("Erase");
  await user.click("c3");
  await user.press("Black");
  await user.play("a1");
  await user.field("Kind of win").selectOption("vcf");
  await user.press("Find a win");
  await user.sees("#verdict", "No such win");

  await user.press("White to move");
  await user.field("Kind of win").selectOption("vct");
  await user.press("Find a win");
  await user.sees("#verdict", "White wins");
  await user.press("Play against the proof");
  await defend(user, "j8 g8 j11 k8 j7 f8 j12 o1 o3 o5 o7 o9 o11 o13 o15 m1 m3 k1 i1 g1 e1");
  await user.sees("#headline", "The proof won");
  await user.keys("Home", "ArrowRight");
  await user.press("Try another defence from here");
  await user.sees("#players", /You\s+The proof/);
}

export async function seesTheDefences(user) {
  await user.visit("black=h8i8j8&white=a1&turn=white");
  await user.press("Solve");
  await user.field("Kind of win").selectOption("vcf");
  await user.press("Show defences");
  await user.sees("#verdict", "2 defences");
  assert.deepEqual((await user.drawn("#signs .defence")).sort(), ["g8", "k8"]);
  await user.rows("Answer").filter({ hasText: /^k8/ }).click();
  await user.seesAt("k8", "k8, white, move 1");
  await until(() => user.drawn("#signs .defence"), []);
  await user.sees("#verdict", "At the start: 2 defences");
  await user.keys("ArrowLeft");
  await user.sees("#verdict", "2 defences");
  await user.field("Kind of win").selectOption("vct");
  await user.sees("#verdict", "");

  await user.field("Kind of win").selectOption("shortest");
  await user.page.getByRole("checkbox").check();
  await user.press("Show defences");
  await user.rows("Answer").filter({ hasText: "loses" }).first().click();
  await user.keys("End");
  await until(() => user.page.locator("#five circle").count(), 5);
  await user.press("Go to that position");
  await user.click("g8");
  await user.seesAt("g8", "g8, black");
}

export async function walksEveryBranchOfAProof(user) {
  await user.visit("black=h8i8j9j10&white=a1");
  await user.keys("4", "w");
  await user.sees("#verdict", "Black wins");
  await user.press("Walk the proof");
  await user.seesCount(6);
  await user.sees("#verdict", "At the start: Black wins");
  await user.keys("3");
  await until(async () => (await user.rows("Next moves").count()) > 1, true);
  await user.keys("q", "4");
  await user.sees("#verdict", "Black wins");
  assert.equal(await user.page.locator("#moves button").count(), 0);

  await user.page.getByRole("checkbox").check();
  await user.field("Kind of win").selectOption("vcf");
  await user.play("j8");
  await user.press("Find a win");
  await until(async () => (await user.drawn("#signs .win")).includes("g8"), true);
  assert.ok((await user.rows("Answer").count()) > 1);
}

export async function losesToEachStrategyFromTheEmptyBoard(user) {
  await user.visit();
  for (const board of ["Freestyle 15×15", "Standard 15×15", "Renju 15×15"]) {
    await user.press(board);
    await user.sees("#title", board);
    await user.seesCount(1);
    await user.reload();
    await user.sees("#players", /The strategy\s+You/);
    await defend(user, "i9 o1 o3 o5 o7 o9 o11 o13 o15 a1 a3 a5 a7 a9 a11 a13 a15 m1 k1 i1 g1 e1");
    await user.sees("#headline", "The strategy won");
  }
}
