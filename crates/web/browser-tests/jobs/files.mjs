import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";

import { until } from "../user.mjs";

const RIF = `<?xml version="1.0" encoding="UTF-8"?><database><rules><rule id="1" name="RIF" category="1"/></rules>
<players><player id="1" name="A" surname="One"/><player id="2" name="B" surname="Two"/></players><games>
<game id="1" rule="1" black="1" white="2" bresult="1"><move>h8 h9 f6</move></game></games></database>`;

const DIAGRAM = ". . . . .\n. . O . .\n. . X . .\n. . . . .\n. . . . .\n";

/** Sends the page a paste or a drop, of a text or of a file with that name. */
const hand = (user, type, text, name) =>
  user.page.evaluate(
    ([type, text, name]) => {
      const data = new DataTransfer();
      if (name) data.items.add(new File([text], name));
      else data.setData("text/plain", text);
      const event =
        type === "drop"
          ? new DragEvent(type, { dataTransfer: data, bubbles: true })
          : new ClipboardEvent(type, { clipboardData: data, bubbles: true });
      document.body.dispatchEvent(event);
    },
    [type, text, name],
  );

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
  await hand(user, "drop", "(;GM[4]SZ[15];B[aa];W[bb])", "dropped.sgf");
  await user.seesStones("a15 b14");
  await hand(user, "paste", "https://www.gomocalc.com/#/h8i7");
  await user.seesStones("h8 i7");
  await user.fromMenu("Paste a game");
  await user.field("Game").fill(DIAGRAM);
  await user.page.getByRole("dialog").getByRole("button", { name: "Open" }).click();
  await user.seesStones("c3 c4");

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
  await user.page.reload();
  await user.press("2 games");
  await user.field("Find a game").fill("two");
  await user.press(`2. ${markup} – Two · 2 moves`);
  await user.sees("#title", `${markup} – Two`);
  await user.sees("#remark", markup);
  assert.equal(await user.page.locator("main img, #drawing b").count(), 0);
}

export async function savesAndAsksBeforeDroppingWork(user) {
  await user.visit("rule=renju&moves=h8i9");
  await user.press("Study");
  await user.play("j10");
  await user.page.reload();
  await user.open("other.pos", "a1");
  await user.press("Cancel");
  await user.seesStones("h8 i9 j10");

  const picture = await user.save("Save a picture");
  assert.equal(`${picture.content.subarray(1, 4)} ${picture.content.readUInt32BE(16)}`, "PNG 1280");
  assert.ok(picture.content.length > 20_000);
  const library = await user.save("Save as RenLib");
  await user.play("k11");
  await user.open(library.name, library.content);
  await user.press("Discard");
  await user.seesStones("h8 i9 j10");
  await user.sees("#title", "pentad.lib");
}

export async function keepsTheEncodingThatTheUserChose(user) {
  const library = Buffer.from(`\xffRenLib\xff\x03\0${"\xff".repeat(10)}\x78\x48\xe4\xe0\0\0`, "latin1");
  await user.visit();
  await user.open("old.lib", library);
  await user.sees("#toast-text", /is a guess/);
  await user.press("Encoding…");
  await user.field("Encoding").selectOption("windows-1251");
  await user.press("Reopen");
  await user.sees("#remark", "да");
  await user.page.reload();
  await user.sees("#remark", "да");
  assert.deepEqual((await user.save("Save as RenLib")).content, library);

  await hand(user, "paste", "(;CA[GB2312];B[hh]C[黑胜])");
  await user.sees("#remark", "黑胜");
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
