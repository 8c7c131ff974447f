// Work is never lost to a disk that is full, or that has damaged a document.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { until } from "../user.mjs";
import { STUDY } from "./study.mjs";

/** Makes the server refuse to write, until the function that it gives is called. */
async function fillDisk(user) {
  let isFull = true;
  user.expectsFailures = true;
  await user.page.route("**/documents/*/*", (route) =>
    isFull ? route.fulfill({ status: 507, body: "No space left on device" }) : route.fallback(),
  );
  return () => (isFull = false);
}

/** Spoils the line that holds a text, in the only document. Gives the file and what it now holds. */
function damage({ data }, text) {
  const name = readdirSync(data).find((name) => name.endsWith(".pentad"));
  const path = join(data, name);
  const spoilt = readFileSync(path, "utf8").replace(text, "\0".repeat(text.length));
  writeFileSync(path, spoilt);
  return [path, spoilt];
}

export async function aFullDiskHidesNoEdit(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.stored();
  const makeRoom = await fillDisk(user);
  await user.field("Comment").fill("No room");
  await user.sees("#trouble-text", /not stored yet.*No space left/);
  await user.reload();
  await user.seesComment("No room");
  await user.sees("#trouble-text", /not stored yet/);

  await user.drop("other.txt", "a1");
  assert.deepEqual((await user.recent()).sort(), ["other.txt", "study.sgf"]);
  await user.press("Delete: other.txt");
  await user.page.locator("#confirm-yes").click();
  await until(() => user.page.locator("#recent-list li").count(), 1);
  await user.press(/^study\.sgf/);
  await user.seesComment("No room");
  makeRoom();
  await user.stored();
  await user.reload();
  await user.seesComment("No room");
  assert.deepEqual(await user.recent(), ["study.sgf"]);
}

export async function aFolderThatCannotBeUsedIsNamed(user) {
  const { data } = user.server;
  rmSync(data, { recursive: true });
  writeFileSync(data, "");
  user.expectsFailures = true;
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.field("Comment").fill("Nowhere to go");
  await user.page.locator("#trouble-text", { hasText: data }).waitFor();
  await user.reload();
  await user.seesComment("Nowhere to go");
  rmSync(data);
  await user.stored();
}

export async function aDamagedDocumentOpensUpToTheDamage(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.write("Sound");
  await user.write("Spoilt");
  const backup = await user.saveAs({ format: "pentad" });
  const [path, spoilt] = damage(user.server, "poilt");
  await user.reload();
  await user.sees("#toast-text", /study\.sgf is damaged at line 7 of 7/);
  await user.seesComment("Sound");
  await user.write("Mended");
  await user.hand("drop", STUDY, "study.sgf");
  await user.button("Open the file itself").waitFor();
  await user.seesComment("Mended");
  assert.deepEqual((await user.recent()).sort(), ["study.sgf", "study.sgf (copy)"]);
  assert.equal(readFileSync(path, "utf8"), spoilt);

  await user.keys("Escape");
  await user.open("cut.pentad", backup.content.subarray(0, -5));
  await user.sees("#toast-text", /cut\.pentad is damaged at line 7 of 7/);
  await user.seesComment("Sound");
}

export async function aRuinedDocumentDoesNotBarItsFile(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.stored();
  damage(user.server, "parents");
  await user.reload();
  await user.sees("#toast-text", /study\.sgf is damaged, and/);
  await user.drop("study.sgf", STUDY);
  await user.keys("End");
  await user.seesStones("h8 h9 i9");
}
