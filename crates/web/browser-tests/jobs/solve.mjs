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
  await user.pick("White");
  await user.play("h8 i8 j9 j10 c3");
  await user.pick("Erase");
  await user.click("c3");
  await user.pick("Black");
  await user.play("a1");
  await user.field("Kind of win").selectOption("vcf");
  await user.press("Find a win");
  await user.sees("#verdict", "No such win");

  await user.pick("White to move");
  await user.field("Kind of win").selectOption("vct");
  await user.press("Find a win");
  await user.sees("#verdict", "White wins");
  await user.press("Play against the proof");
  await defend(user, "j8 g8 j11 k8 j7 f8 j12 o1 o3 o5 o7 o9 o11 o13 o15 m1 m3 k1 i1 g1 e1");
  await user.sees("#headline", "The proof won");
}

export async function seesTheDefences(user) {
  await user.visit("black=h8i8j8&white=a1&turn=white");
  await user.press("Solve");
  await user.field("Kind of win").selectOption("vcf");
  await user.press("Show defences");
  await user.sees("#verdict", "2 defences");
  assert.deepEqual((await user.drawn("#signs .defence")).sort(), ["g8", "k8"]);
  await user.click("k8");
  await user.seesAt("k8", "k8, white, move 1");
  await until(() => user.drawn("#signs .defence"), []);
}

export async function losesToEachStrategyFromTheEmptyBoard(user) {
  await user.visit();
  for (const board of ["Freestyle 15×15", "Standard 15×15"]) {
    await user.press(board);
    await user.sees("#title", board);
    await user.seesCount(1);
    await user.page.reload();
    await user.sees("#players", /The strategy\s+You/);
    await defend(user, "i9 o1 o3 o5 o7 o9 o11 o13 o15 a1 a3 a5 a7 a9 a11 a13 a15 m1 k1 i1 g1 e1");
    await user.sees("#headline", "The strategy won");
  }
}
