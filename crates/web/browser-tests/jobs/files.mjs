import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { until } from "../user.mjs";

const RIF = `<?xml version="1.0" encoding="UTF-8"?><database><rules><rule id="1" name="RIF" category="1"/></rules>
<players><player id="1" name="A" surname="One"/><player id="2" name="B" surname="Two"/></players><games>
<game id="1" rule="1" black="1" white="2" bresult="1"><move>h8 h9 f6</move></game></games></database>`;

const DIAGRAM = ". . . . .\n. . O . .\n. . X . .\n. . . . .\n. . . . .\n";

export async function opensDropsAndPastesEveryFormat(user) {
  await user.visit();
  for (const [name, content, stones] of [
    ["game.psq", "Piskvorky 20x20, 11:11, 0\r\n10,10,0\r\n20,20,0\r\n-1\r\n", "j10 t20"],
    ["game.sav", "15\n15\n2\n7 7\n6 6\n", /^h8 g[79]$/],
    ["game.pos", Buffer.from([3, 112, 0, 224]), /^h8 \w+ \w+$/],
    ["games.rif.gz", gzipSync(RIF), "h8 h9 f6"],
    ["playok.txt", '[Black "a"]\n[White "b"]\n[Result "1-0"]\n\n1. h8 g7 2. g9 1-0\n', "h8 g7 g9"],
    ["offset.txt", "0,0, 1,1", "h8 i9"],
  ]) {
    await user.open(name, content);
    await user.seesStones(stones);
  }
  await user.hand("drop", "(;GM[4]SZ[15];B[aa];W[bb])", "dropped.sgf");
  await user.seesStones("a15 b14");
  await user.hand("paste", "https://www.gomocalc.com/#/h8i7");
  await user.seesStones("h8 i7");
  await user.fromMenu("Paste a game");
  await user.field("Game").fill(DIAGRAM);
  await user.fill({ rule: "caro" });
  await user.press("Open");
  await user.seesStones("c3 c4");
  await user.sees("#title", "Caro 5×5");

  await user.open("broken.sgf", "(;GM[4]SZ[15];B[hh];W[hh])");
  await user.sees("#toast-text", /h8 is already taken/);
  await user.seesStones("c3 c4");
}

export async function choosesAmongTheGamesOfAFile(user) {
  const markup = "<img src=x onerror=alert(1)>";
  await user.visit();
  await user.open(
    "games.sgf",
    `(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15]PB[${markup}]PW[Two];B[hh];W[aa]C[${markup}]LB[bb:<b>])`,
  );
  await user.button("2 games").waitFor();
  await user.reload();
  await user.press("2 games");
  await user.field("Find a game").fill("two");
  await user.press(`2. ${markup} – Two 2 moves`);
  await user.sees("#details", `${markup} – Two`);
  await user.sees("#remark", markup);
  assert.equal(await user.page.locator("main img, #drawing b").count(), 0);

  await user.drop("more.sgf", "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[aa])");
  await user.press("2 games");
  await until(() => user.page.locator("#games-list li").count(), 2);
}

export async function aCollectionStaysOneWhenItIsSavedOrMerged(user) {
  await user.visit();
  await user.drop("three.sgf", "(;GM[4]SZ[15]PB[A];B[hh])(;GM[4]SZ[15]PB[B];B[aa])(;GM[4]SZ[15]PB[C];B[bb])");
  await user.press("3 games");
  await user.press(/^2\. B/);
  await user.seesStones("a15");
  await user.play("o1");
  await user.press("3 games");
  await user.press(/^3\. C/);
  await user.seesStones("b14");
  const { name, content } = await user.save();
  assert.equal(name, "three.sgf");
  assert.match(`${content}`, /PB\[A\][^]*PB\[B\][^]*;B\[aa\]\s*;W\[oo\][^]*PB\[C\]/);
  await user.page.locator("#unsaved").waitFor({ state: "hidden" });

  await user.press("3 games");
  await user.press("Merge all into one tree");
  await user.sees("#next-moves", /h8\s+a15\s+o1\s+b14/);
  assert.deepEqual(await user.recent(), ["three (merged)", "three.sgf"]);
}

export async function marksUnsavedWorkAndSavesInTheFilesFormat(user) {
  const mark = user.page.locator("#unsaved");
  await user.visit();
  await user.press("Study");
  await user.field("Rule").selectOption("renju");
  assert.equal(await mark.isVisible(), false);
  await user.play("h8 i9 j10");
  await mark.waitFor();
  const picture = await user.download(() => user.fromMenu("Save a picture"));
  assert.equal(`${picture.content.subarray(1, 4)} ${picture.content.readUInt32BE(16)}`, "PNG 1280");
  assert.ok(picture.content.length > 20_000);

  const library = await user.saveAs({ name: "mine", format: "lib" });
  await user.sees("#title", "mine.lib");
  await mark.waitFor({ state: "hidden" });
  await user.play("k11");
  await mark.waitFor();
  await user.press("Undo");
  await mark.waitFor({ state: "hidden" });
  assert.deepEqual(await user.save(), library);

  await user.press("Redo");
  await user.drop("other.txt", "a1");
  await user.open(library.name, library.content);
  await user.seesStones("h8 i9 j10 k11");
  await user.press("Open the file itself");
  await user.seesStones("h8 i9 j10");
}

export async function keepsTheEncodingThatTheUserChose(user) {
  const library = Buffer.from(`\xffRenLib\xff\x03\0${"\xff".repeat(10)}\x78\x48\xe4\x08\xe4\xe0\0\0`, "latin1");
  await user.visit();
  await user.open("old.lib", library);
  await user.sees("#toast-text", /is a guess/);
  await user.play("a1");
  await user.press("Encoding");
  await user.field("Encoding").selectOption("windows-1251");
  await user.press("Open");
  await user.page.locator("#toast").waitFor({ state: "hidden" });
  await user.seesStones("h8 a1");
  await user.press("Undo");
  await user.reload();
  await user.sees("#remark", "д\nда");
  assert.deepEqual((await user.save()).content, library);
  assert.match(`${(await user.saveAs({ format: "sgf", encoding: "UTF-8" })).content}`, /N\[д\]/);

  await user.hand("paste", "(;CA[GB2312];B[hh]C[黑胜])");
  await user.sees("#remark", "黑胜");
  assert.ok((await user.saveAs({ format: "sgf", encoding: "GBK" })).content.includes(Buffer.from("badacaa4", "hex")));
}

export async function anotherEncodingDiscardsNoEditOfAText(user) {
  await user.visit();
  await user.press("Study");
  await user.drop("old.sgf", "(;GM[4]SZ[15]C[да])");
  await user.write("да, yes");
  await user.fromMenu("Reopen in another encoding");
  await user.field("Encoding").selectOption("windows-1251");
  await user.press("Open");
  await user.sees("#toast-text", /the former reading stays/);
  assert.equal((await user.recent()).length, 2);
  await user.page.locator("#recent-list .entry[aria-current=false]").click();
  await user.seesComment("да, yes");
}

export async function savesUnderTheNameThatWasGiven(user) {
  await user.visit("moves=h8");
  assert.equal((await user.saveAs({ name: "all", format: "pentad" })).name, "all.pentad");
  await user.press("Name and details");
  await user.fill({ name: "Lesson 1.2" });
  await user.press("Apply");
  await user.sees("#title", "Lesson 1.2");
  assert.equal((await user.save()).name, "Lesson 1.2.sgf");
}

export async function showsThatAFileIsLoading(user) {
  await user.visit();
  const release = await user.hold("read");
  await user.hand("drop", "h8", "slow.txt");
  await user.sees("#busy-text", "Reading slow.txt…");
  release();
  await user.seesStones("h8");
  await user.page.locator("#busy").waitFor({ state: "hidden" });
}

export async function opensAGameOfAMatchAtItsTurningMove(user) {
  const [plan, drawn] = readFileSync(
    new URL("../../../../tests/released/files/match.jsonl", import.meta.url),
    "utf8",
  ).split("\n");
  const lost = {
    ...JSON.parse(drawn),
    black: 1,
    white: 0,
    winner: "white",
    ending: "five",
    moves: "g9c6b8c9a1c5a3c4i1c3i3c2",
    turns: [4, 4],
  };
  await user.visit();
  await user.open("duel.jsonl", `${plan}\n${drawn}\n${JSON.stringify(lost)}\n`);
  await until(() => user.page.locator("#standings tr").count(), 2);
  await user.fill({ loser: "b" });
  await user.sees("#match-games", /^2\. b – a · 0–1\s+Move 9 allowed a win by fours\.$/);
  await user.press(/^2\. /);
  await user.seesCount(9);
  await user.sees("#remark", /i1/);
  await user.press("Match");
  assert.match(`${(await user.download(() => user.press("Save the full report"))).content}`, /^<!doctype html>/i);
}

export async function copiesALinkThatHoldsThePosition(user) {
  await user.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const position = "rule=caro&size=19x15&black=a1s15&white=h8&turn=white&moves=i9passj10";
  await user.visit(position);
  await user.seesAt("j10", /white, move 2/);
  await user.fromMenu("Copy a link");
  await until(() => user.page.evaluate(() => navigator.clipboard.readText()), `${user.url}#${position}`);
  await user.page.goto(`${user.url}#moves=h8h8`);
  await user.sees("#toast-text", /h8 is already taken/);
  await user.seesCount(5);
}
