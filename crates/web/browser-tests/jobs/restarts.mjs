// Work is never lost when `pentad board` stops, starts again, or finds its port taken.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:net";

import { startBoard } from "../launch.mjs";
import { STUDY } from "./study.mjs";

async function restart(user, port = user.server.port) {
  await user.server.stop();
  user.server = await startBoard({ data: user.server.data, port });
  user.url = user.server.url;
}

export async function anOldTabNeverHidesNewerWork(user) {
  user.expectsFailures = true;
  const old = await user.newTab();
  await old.visit();
  await old.drop("study.sgf", STUDY);
  await old.write("Older");
  await restart(user);
  const fresh = await user.newTab();
  await fresh.visit();
  await fresh.seesComment("Older");
  await fresh.write("Newer");
  for (const { page } of [fresh, old])
    await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
  await restart(user);
  await user.visit();
  await user.seesComment("Newer");
  assert.deepEqual(await user.recent(), ["study.sgf"]);
}

export async function aBusyPortHidesNothing(user) {
  user.expectsFailures = true;
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.write("Kept");
  await user.page.goto("about:blank");
  // If the usual port cannot be had here, it is just as busy for the board.
  const squatter = createServer().listen(7155, "127.0.0.1");
  await once(squatter, "listening").catch(() => {});
  await restart(user, null).finally(() => squatter.close());
  assert.notEqual(user.server.port, 7155);
  await user.visit();
  await user.seesComment("Kept");
}

export async function aTabOutlivesItsServer(user) {
  user.expectsFailures = true;
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.stored();
  await user.server.stop();
  await user.field("Comment").fill("With no server");
  await user.sees("#trouble-text", /not stored yet.*still running/);
  const backup = await user.save();
  assert.equal(backup.name, "study.pentad");

  await restart(user);
  await user.page.reload();
  await user.sees("main", /has a new address.*Your work is kept/);
  const fresh = await user.newTab();
  await fresh.visit();
  await fresh.seesComment("With no server");
  await user.seesComment("With no server");

  await fresh.drop("other.txt", "a1");
  await fresh.open(backup.name, backup.content);
  await fresh.sees("#title", "study.sgf");
  await fresh.press("Study");
  await fresh.press("Undo");
  await fresh.seesComment("");
}

export async function anOpenTabGoesOnWithTheNextLaunch(user) {
  user.expectsFailures = true;
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.stored();
  await restart(user);
  await user.field("Comment").fill("Meanwhile");
  await user.sees("#trouble-text", /started again/);
  await (await user.newTab()).visit();
  await user.stored();
  await user.play("h8");
  assert.deepEqual(await user.recent(), ["study.sgf"]);
}
