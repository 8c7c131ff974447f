import assert from "node:assert/strict";

import { until } from "../user.mjs";

export const STUDY = "(;GM[4]SZ[15]RU[renju]DT[2026-01-02];B[hh](;W[hg]C[Direct.]LB[ig:A];B[ig])(;W[ig];B[jf]N[Star]))";

export async function stepsThroughATreeAndEditsIt(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.keys("ArrowRight");
  await user.sees("#next-moves", /h9\s+Direct\.\s+i9\s+j10/);
  await user.keys("ArrowRight");
  assert.equal(await user.field("Comment").inputValue(), "Direct.");
  await user.seesAt("i9", "i9, label A");
  await user.keys("ArrowDown", "End");
  await user.seesStones("h8 i9 j10");
  await user.sees("#node-title", "Star");

  await user.keys("ArrowLeft");
  await user.play("g7");
  await user.field("Comment").fill("Mine] \\ 連珠");
  await user.press("Label");
  await user.click("a1 b1");
  await user.press("triangle");
  await user.click("h8");
  await user.press("Make this the main line");
  await user.press("Delete from here");
  await user.seesStones("h8 i9");
  await user.press("Undo");

  await user.reload();
  await user.seesStones("h8 i9 g7");
  await user.seesAt("b1", "b1, label B");
  const { name, content } = await user.save();
  assert.equal(name, "study.sgf");
  const sgf = `${content}`.replaceAll("\n", "");
  assert.match(sgf, /;B\[hh\]\(;W\[ig\]\(;B\[gi\].*\)\(;B\[jf\]N\[Star\]\)\)\(;W\[hg\]/);
  for (const part of ["DT[2026-01-02]", "C[Mine\\] \\\\ 連珠]", "[ao:A]", "[bo:B]", "TR[hh]"])
    assert.ok(sgf.includes(part), part);
}

export async function turnsAndMirrorsTheBoard(user) {
  await user.visit("size=19x15&moves=a1");
  await user.press("Study");
  const corner = () => user.page.locator("[role=gridcell]").first().getAttribute("data-point");
  assert.equal(await corner(), "a15");
  await user.press("Turn the board");
  assert.equal(await corner(), "a1");
  await user.press("Mirror the board");
  assert.equal(await corner(), "a15");
  await user.play("s2");
  const [stone, cell] = await Promise.all(
    [user.page.locator("#pieces [data-point=s2]"), user.cell("s2")].map((it) => it.boundingBox()),
  );
  assert.ok(Math.hypot(stone.x - cell.x, stone.y - cell.y) < 5);
}

const LIBRARY =
  "(;GM[4]SZ[15]CA[UTF-8];B[hh](;W[ig](;B[jf];W[gg]C[Kagetsu, the café line];B[aa])(;B[ii]))(;W[gg];B[jf];W[ig]C[By another order])(;W[ii];B[jj];W[gi]))";

export async function findsItsWayThroughALibrary(user) {
  await user.visit();
  await user.drop("library.sgf", LIBRARY);
  await user.keys("Shift+ArrowRight", "Shift+ArrowRight");
  await user.seesStones("h8 i9");
  await user.keys("End", "Shift+ArrowLeft", "Shift+ArrowLeft");
  await user.seesStones("h8");

  await user.press("Tree");
  await until(() => user.page.locator("#tree [data-node]").count(), 13);
  await user.page.locator("#tree [data-node]", { hasText: "j6" }).click();
  await user.seesStones("h8 i7 j6");

  await user.keys("f");
  await user.page.keyboard.type("CAFE kage");
  await user.sees("#search-note", "Showing 1 of 1.");
  await user.rows("Search").click();
  await user.seesStones("h8 i9 j10 g9");
  await user.sees("#next-moves", /same position · h8 g9 j10 i9[^]*mirror image · h8 i7 j6 g7/);
  await user.rows("Next moves").filter({ hasText: "same position" }).click();
  await until(() => user.field("Comment").inputValue(), "By another order");

  // A comment is found as it is typed, in Vietnamese too.
  await user.page.locator("#search").fill("duong");
  await user.sees("#search-note", "Showing 0 of 0.");
  await user.field("Comment").pressSequentially(" đường ");
  await user.sees("#search-note", "Showing 1 of 1.");
}

export async function mergesAFileAndEditsTheDetails(user) {
  await user.visit();
  await user.drop("study.sgf", STUDY);
  await user.press("Name and details");
  await user.fill({ name: "Openings", black: "Ada", outcome: "black", date: "2027-01-02" });
  await user.press("Apply");
  await user.sees("#title", "Openings");
  await user.open("more.txt", "h8 g7 a1", "Merge a file into this tree");
  await user.sees("#toast-text", /^The file added 1 move\./);
  await user.reload();
  await user.sees("#details", "Ada – ? · 2027-01-02 · 1–0");
  await user.keys("ArrowRight", "ArrowRight", "ArrowDown");
  await user.sees("#next-moves", /j10\s+Star\s+o15/);
  await user.keys("Control+z", "Control+z");
  await user.sees("#details", "2026-01-02");
}

export async function drillsABranch(user) {
  await user.visit();
  await user.drop("drill.sgf", "(;GM[4]SZ[15];B[hh](;W[ig];B[jf])(;W[hg];B[hf]))");
  await user.press("Drill");
  const replies = [];
  for (const round of [1, 2]) {
    await user.click("a1");
    await user.sees("#quiz-headline", "a1 leaves the library");
    await user.play("h8");
    await user.seesCount(2);
    assert.deepEqual(await user.drawn("#signs [data-point]"), []);
    assert.equal(await user.page.locator("#moves").isVisible(), false);
    replies.push((await user.stones())[1]);
    await user.play(replies.at(-1) === "i9" ? "j10" : "h10");
    await user.sees("#quiz-advice", "Right: 2. Wrong: 1.");
    await user.press(round === 1 ? "Again" : "Done");
  }
  assert.deepEqual(replies.sort(), ["h9", "i9"]);
  assert.equal(await user.page.locator("#unsaved").isVisible(), false);
}

export async function fitsLongCommentsAndChineseLabels(user) {
  await user.visit();
  await user.drop(
    "long.sgf",
    `(;GM[4]SZ[15]CA[UTF-8]C[${"A long story. ".repeat(400)}]LB[hh:黑方必胜][ih:白方必胜的点];B[aa])`,
  );
  await user.keys("3", "Home");
  const [left, right] = await Promise.all(
    ["h8", "i8"].map((point) => user.page.locator(`#signs [data-point=${point}]`).boundingBox()),
  );
  assert.ok(left.x + left.width <= right.x);
  assert.ok((await user.page.locator("#next-moves").boundingBox()).height >= 60);
}

/** The server was given a file with the moves h8 i9, and a book of `STUDY`. */
export async function opensTheGivenFileAndShowsTheBook(user) {
  await user.visit();
  await user.seesStones("h8 i9");
  await user.press("Study");
  await user.press("Back");
  await user.sees("#next-moves", /^i9[^]*book · Direct\./);
  await user.sees("#next-note", "The book has 2 moves here.");
  await user.seesAt("h9", /book move/);
  await user.field("Rule").selectOption("caro");
  await user.sees("#next-note", /book is for Renju 15×15/);
  await user.press("Undo");
  await user.rows("Next moves").filter({ hasText: "Direct." }).click();
  await user.seesCount(2);
  const stones = await user.stones();
  await user.reload();
  await user.seesStones(stones.join(" "));
  assert.equal(await user.page.getByRole("dialog").count(), 0);
}
