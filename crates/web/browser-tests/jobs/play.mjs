import assert from "node:assert/strict";

import { until } from "../user.mjs";

export async function playsHintsAndTakesBack(user) {
  await user.visit();
  await user.play("h8");
  await user.seesCount(2);
  await user.press("Hint");
  await user.sees("#advice", /Hint: [a-o]\d+\. Your win chance is \d+%/);
  const [hinted] = await user.drawn("#signs .hint");
  await user.play(hinted);
  await user.seesCount(4);
  await user.page.reload();
  await user.seesCount(4);
  await user.press("Take back");
  await user.seesCount(2);
  await user.press("Resign");
  await user.sees("#headline", "You resigned");
  await user.press("Take back");
  await user.sees("#headline", "Your move");
  await user.seesCount(2);
}

export async function playsWhiteUnderEveryRuleAndOnAnyBoard(user) {
  await user.visit();
  for (const [terms, title, points] of [
    [{ preset: "5Row", colour: "White" }, "Caro 19×15", 19 * 15],
    [{ preset: "Renju", level: 100 }, "Renju 15×15", 225],
    [{ rule: "standard", width: 26, height: 26, level: 37 }, "Standard 26×26", 676],
    [{ rule: "caro-exact", width: 5, height: 7 }, "Exact caro 5×7", 35],
  ]) {
    await user.newGame(terms);
    await user.sees("#title", title);
    await until(async () => (await user.drawn("#pieces .black")).length, 1);
    assert.equal(await user.page.locator("[role=gridcell]").count(), points);
  }
  const reply = await user.free("a1 a2");
  await user.play(reply);
  await user.seesAt(reply, /white, move 2/);
}

export async function winsAndReviewsTheGame(user) {
  // White lets a four stand, and Black once fails to finish it. A block would leave White ahead,
  // so the verdicts do not depend on how deep the search gets.
  await user.visit("moves=h8g8i8i9j8j7k8k9o15o1");
  await user.press("Play");
  await user.play("l8");
  await user.sees("#headline", "You won");
  assert.equal(await user.page.locator("#five circle").count(), 5);
  await user.press("Review the game");
  await user.button("Review game").waitFor();
  await user.sees("#tallies", /missed win/);
  assert.ok((await user.page.locator("#graph .missed_win").count()) > 0);
  await user.press(/^8 k9/);
  await user.press("Next mistake");
  await user.sees("#remark", /Black o15 .* is a missed win\. Better was l8 \(proved win, W1\)/);
  await user.press("Better line");
  await user.seesStones("h8 g8 i8 i9 j8 j7 k8 k9 l8");
  await user.page.locator("#graph").click({ position: { x: 2, y: 20 } });
  await user.seesCount(0);
}

/** No two are symmetric about any four stones in the centre, and only swap2's stones may reach them. */
const FAR_POINTS = "a1 b1 c1 d1 e1 f1 g1 h1 b2 c2 d2 e2 f2 g2 h2 c3 d3 e3";
const CENTRAL_POINTS = "h8 h9 i9 g7 i7 g9 i8";

/** Takes the user's next step in an opening, whichever it is. */
async function takeStep(user, headline) {
  const count = Number(headline.match(/\d+/) ?? 1);
  if (headline.startsWith("How many")) return user.press("2");
  if (headline.startsWith("Choose")) return user.click((await user.drawn("#signs .offer"))[0]);
  const taken = await user.stones();
  const free = (headline.startsWith("Offer") ? FAR_POINTS : CENTRAL_POINTS)
    .split(" ")
    .filter((point) => !taken.includes(point));
  await user.click(free.slice(0, count).join(" "));
}

export async function playsEveryOpeningRule(user) {
  // The prompt keeps its last words until the rules have judged the new position.
  const stage = () =>
    user.page
      .locator("#prompt, #moves")
      .evaluateAll((all) => all.map((one) => (one.ariaBusy === "true" ? "Thinking" : one.innerText)).join());
  await user.delay("status", 60);
  await user.visit();
  for (const [opening, colour] of [
    ["swap2", "Black"],
    ["rif", "White"],
    ["yamaguchi", "Black"],
    ["soosorv-8", "White"],
    ["taraguchi-10", "Black"],
  ]) {
    await user.newGame({ preset: "Renju", opening, colour });
    await user.sees("#headline", /Place/);
    for (let headline; (headline = await user.page.locator("#headline").innerText()) !== "Your move";) {
      const before = await stage();
      await takeStep(user, headline);
      await until(async () => await stage().then((now) => now !== before && !/Thinking|to go/.test(now)), true);
    }
    assert.ok((await user.stones()).length >= (opening === "swap2" ? 3 : 5), opening);
  }
}

export async function swapsAndTakesBackInAnOpening(user) {
  await user.visit();
  await user.newGame({ preset: "Renju", opening: "rif", colour: "Black" });
  await user.sees("#headline", "Place 3 stones");
  await user.click("a1");
  await user.sees("#toast-text", /lit square/);

  await user.newGame({ opening: "swap2", colour: "White" });
  await user.press("Place 2 stones");
  await user.sees("#headline", "Place 2 stones");
  await user.press("Swap to Black");
  await user.seesCount(4);
  await user.sees("#players", /You\s+Pentad/);
  await user.press("Take back");
  await user.seesCount(3);
  await user.sees("#players", /Pentad\s+You/);
}
