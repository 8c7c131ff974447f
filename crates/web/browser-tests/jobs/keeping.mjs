// Work is never lost: not to another tab, a slip of the finger or a count of documents.

import assert from "node:assert/strict";

import { until } from "../user.mjs";
import { STUDY } from "./study.mjs";

export async function ofTwoTabsThatEditOneDocumentBothAreKept(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.write("Both");
  const other = await user.newTab();
  await other.visit();
  await other.seesComment("Both");
  await other.write("Second");

  // The first tab edits before it has heard of that.
  await user.page.evaluate(async () => (await import("./model/editing.js")).setComment("First"));
  await user.sees("#toast-text", /Both are kept/);
  await user.stored();
  assert.deepEqual((await user.recent()).sort(), ["study.sgf", "study.sgf (copy)"]);
  await user.press(/^study\.sgf [^(]/);
  await user.seesComment("Second");

  await user.write("Third");
  await other.page.evaluate(() => dispatchEvent(new Event("focus")));
  await other.seesComment("Third");
}

export async function eachTabKeepsItsPlaceInAStudy(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.stored();
  const other = await user.newTab();
  await other.visit();
  await other.keys("End");
  await other.write("At the end");
  await user.page.evaluate(() => dispatchEvent(new Event("focus")));
  await user.page.locator("#unsaved").waitFor();
  assert.deepEqual(await user.stones(), []);
}

export async function anEditBringsBackWhatAnotherTabDeleted(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.stored();
  await user.page.evaluate(async () => {
    const { store } = (await import("./tasks/engine.js")).engine;
    await store.remove((await store.list())[0].id);
  });
  await user.write("Still wanted");
  await user.reload();
  await user.seesComment("Still wanted");
  assert.deepEqual(await user.recent(), ["study.sgf"]);
}

export async function whatAClosedTabLeftUnsentOverwritesNothing(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.stored();
  const other = await user.newTab();
  await other.visit();
  await other.page.evaluate(async () => {
    (await import("./tasks/engine.js")).engine.store.append = () => new Promise(() => {});
  });
  await other.field("Comment").fill("Unsent");
  await other.page.close();
  await user.write("Stored");
  await user.reload();
  assert.deepEqual((await user.recent()).sort(), ["study.sgf", "study.sgf (copy)"]);
  await user.press(/^study\.sgf [^(]/);
  await user.seesComment("Stored");
  await user.recent();
  await user.press(/^study\.sgf \(copy/);
  await user.seesComment("Unsent");
}

export async function noCountOfDocumentsEvictsOne(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.write("The oldest");
  for (let count = 1; count <= 15; count++) await user.drop(`${count}.txt`, `a${count}`);
  await user.reload();
  assert.equal((await user.recent()).length, 16);
  await user.field("Find by name or moves").fill("study");
  await user.press(/^study\.sgf/);
  await user.seesComment("The oldest");
  await user.press("Undo");
  await user.seesComment("");
}

export async function aDoubleClickDestroysNoMoreThanOneClick(user) {
  const twice = (name) => user.button(name).dblclick();
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.keys("End");
  await twice("Delete from here");
  await user.seesStones("h8 h9");
  await user.press("Undo");
  await user.seesStones("h8 h9 i9");
  await user.play("a1");
  await user.keys("Backspace", "4");
  await user.seesCount(4);
  await twice("Clear");
  await user.seesCount(0);
  await user.press("Undo");
  await user.seesCount(4);

  await user.page.goto(`${user.url}#black=h8i8j8&white=a1`);
  await user.seesStones("h8 i8 j8 a1");
  await user.keys("4", "w");
  await user.press("Walk the proof");
  await twice("Drop");
  await user.seesStones("h8 i8 j8 a1");

  await user.press("Play");
  await user.press("New game");
  await user.fill({ level: "rung 1" });
  await twice("Start");
  await user.seesCount(0);
  for (const [index, point] of ["a1", "o15"].entries()) {
    await user.play(point);
    await user.seesCount(2 * index + 2);
  }
  await twice("Take back");
  await user.seesCount(2);
  for (const name of ["Pass", "Resign"]) {
    await twice(name);
    await user.press("Cancel");
  }
  await user.sees("#headline", "Your move");

  assert.equal((await user.recent()).length, 3);
  await twice("Delete: study.sgf");
  await user.page.locator("#confirm-yes").dblclick();
  await until(() => user.page.locator("#recent-list li").count(), 2);
  assert.equal(await user.page.locator("#confirm[open]").count(), 0);
}

export async function anEditOutlivesATabThatClosesBeforeItIsStored(user) {
  const other = await user.newTab();
  await other.visit();
  await other.drop("study.sgf", STUDY);
  await other.stored();
  await other.page.evaluate(async () => {
    (await import("./tasks/engine.js")).engine.store.append = () => new Promise(() => {});
  });
  await other.field("Comment").fill("At the last moment");
  await other.page.close();
  await user.visit();
  await user.seesComment("At the last moment");
}
