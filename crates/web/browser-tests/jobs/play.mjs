import assert from "node:assert/strict";

import { until } from "../user.mjs";

export async function playsHintsAndTakesBack(user) {
  await user.visit();
  await user.play("h8");
  await user.seesCount(2);
  await user.press("Hint");
  await user.sees("#advice", /Hint: [a-o]\d+\. Your outlook: /);
  const [hinted] = await user.drawn("#signs .hint");
  await user.play(hinted);
  await user.seesCount(4);
  await user.reload();
  await user.seesCount(4);
  await user.press("Take back");
  await user.seesCount(2);
  await user.press("Resign");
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
    [{ preset: "Renju", level: "100" }, "Renju 15×15", 225],
    [{ rule: "standard", width: 26, height: 26, level: "rung 12" }, "Standard 26×26", 676],
    [{ rule: "caro-exact", width: 5, height: 7 }, "Exact caro 5×7", 35],
  ]) {
    await user.newGame(terms);
    await user.sees("#title", title);
    await until(async () => (await user.drawn("#pieces .black")).length, 1);
    assert.equal(await user.page.locator("[role=gridcell]").count(), points);
  }
  await user.sees("#headline", "Your move");
  const reply = await user.free("a1 a2");
  await user.play(reply);
  await user.seesAt(reply, /white, move 2/);
}

export async function winsByTheHintAndAsksForARematch(user) {
  await user.visit("moves=h8g8i8i9j8j7k8k9");
  await user.press("Play");
  await user.press("Hint");
  await user.sees("#advice", "Hint: l8. It makes five.");
  await user.play("l8");
  await user.sees("#headline", "You won");
  assert.equal(await user.page.locator("#five circle").count(), 5);
  await user.press("Rematch");
  await user.sees("#players", /Pentad\s+You/);
  await user.seesCount(9);
}

export async function aResultInTheRecordNeverStandsBesideAnotherGames(user) {
  await user.visit();
  await user.drop("lost.sgf", "(;GM[4]SZ[15]RE[W+R];B[hh];W[gh];B[ih];W[aa];B[jh];W[ac];B[kh];W[ae];B[oo])");
  await user.sees("#details", /0–1/);
  await user.keys("ArrowLeft", "1");
  await user.play("l8");
  await user.sees("#headline", "You won");
  assert.equal(await user.page.locator("#details").isVisible(), false);
}

export async function losesOnTimeAt5RowAndSwapsColoursInTheRematch(user) {
  await user.visit();
  await user.newGame({ preset: "5Row" });
  await user.sees("#players li:last-child [role=timer]", "0:45");
  await user.play("j8");
  await user.seesCount(2);
  await user.sees("#headline", "Your move");
  await user.sees("#players li:last-child [role=timer]", "0:45");
  await user.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 46_000;
  });
  await user.press("Move numbers");
  await user.sees("#headline", "You lost on time");
  await user.press("Rematch");
  await user.seesCount(1);
  await user.sees("#players", /Pentad\s+0:45\s+You/);
}

export async function aDrawIsAcceptedOnlyByWhoeverStandsWorse(user) {
  await user.visit("moves=a1h8a3i8a5j8o1k8");
  await user.keys("1", "h");
  await user.press("Offer a draw");
  await user.sees("#toast-text", "The draw is declined.");
  await user.page.goto(`${user.url}#moves=h8a1i8a3j8a5`);
  await user.seesCount(6);
  await user.keys("1", "h");
  await user.press("Offer a draw");
  await user.sees("#headline", "A draw was agreed");
}

export async function goesOnAfterAFailedRequest(user) {
  await user.visit();
  let mend = await user.cutOff("search");
  await user.play("h8");
  await user.sees("#headline", "Cannot play on");
  await user.button("Try again").waitFor();
  mend();
  await user.seesCount(2);

  mend = await user.cutOff("search");
  await user.sees("#headline", "Your move");
  await user.press("Hint");
  await user.sees("#advice", /does not answer/);
  mend();
  await user.press("Hint");
  await user.sees("#advice", /^Hint/);

  mend = await user.cutOff("status");
  await user.play(await user.free("a1 a2"));
  await user.sees("#headline", "Cannot play on");
  mend();
  await user.seesCount(4);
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
  await user.visit();
  for (const [opening, colour] of [
    ["swap2", "Black"],
    ["rif", "White"],
    ["yamaguchi", "Black"],
    ["soosorv-8", "White"],
    ["taraguchi-10", "Black"],
  ]) {
    await user.newGame({ preset: "Gomoku", opening, colour });
    await user.sees("#title", opening === "swap2" ? /Freestyle/ : /Renju/);
    await user.sees(
      "#advice",
      colour === "Black" ? /^You are Black for now\..* Pentad may swap next/ : /^Pentad placed h8.* Swap if/,
    );
    for (let headline; (headline = await user.page.locator("#headline").innerText()) !== "Your move";) {
      const before = await stage();
      await takeStep(user, headline);
      await until(async () => await stage().then((now) => now !== before && !/Thinking|to go/.test(now)), true);
    }
    await user.sees("#advice", /The opening is over\. You are/);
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

export async function refusesASymmetricOfferAtOnce(user) {
  // Pentad keeps its colour, and then plays on the line of the user's stones.
  const replies = ["h11"];
  await user.page.route("**/ask", (route) =>
    route.request().postDataJSON().task === "advise"
      ? route.fulfill({ body: `{"result":{"action":"${replies.pop()}"}}\n` })
      : route.continue(),
  );
  await user.visit();
  await user.newGame({ opening: "yamaguchi", colour: "Black" });
  await user.sees("#headline", "Place 3 stones");
  await user.click("h8 h9 h10");
  await user.press("3");
  await user.sees("#advice", /^Pentad did not swap\. Pentad placed h11\..* White keeps the one/);
  await user.click("g9");
  await user.seesAt("i9", "i9, left out");
  await user.click("i9");
  await user.sees("#toast-text", /i9 is symmetric to g9/);
  await user.sees("#advice", /2 to go/);
}
