import assert from "node:assert/strict";

export const STUDY = "(;GM[4]SZ[15]RU[renju]DT[2026-01-02];B[hh](;W[hg]C[Direct.]LB[ig:A];B[ig])(;W[ig];B[jf]N[Star]))";

export async function stepsThroughATreeAndEditsIt(user) {
  await user.visit();
  await user.open("study.sgf", STUDY);
  await user.sees("#title", "study.sgf");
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
  await user.pick("Label");
  await user.click("a1 b1");
  await user.pick("Triangle");
  await user.click("h8");
  await user.press("Main line");
  await user.press("Delete");
  await user.seesStones("h8 i9");
  await user.press("Undo");

  await user.page.reload();
  await user.seesStones("h8 i9 g7");
  await user.seesAt("b1", "b1, label B");
  const { name, content } = await user.save("Save as SGF");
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

/** The server was given a file with the moves h8 i9, and a book of `STUDY`. */
export async function opensTheGivenFileAndShowsTheBook(user) {
  await user.visit();
  await user.seesStones("h8 i9");
  await user.press("Study");
  await user.press("Back");
  await user.sees("#next-moves", /^i9[^]*book · Direct\./);
  await user.rows("Next moves").filter({ hasText: "Direct." }).click();
  await user.seesCount(2);
  const stones = await user.stones();
  await user.page.reload();
  await user.seesStones(stones.join(" "));
  assert.equal(await user.page.getByRole("dialog").count(), 0);
}
