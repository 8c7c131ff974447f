import assert from "node:assert/strict";

import { until } from "../user.mjs";

/**
 * White lets a four stand, and Black once fails to finish it. A block would leave White ahead, so the verdicts
 * do not depend on how deep the search gets.
 */
const GAME = "moves=h8g8i8i9j8j7k8k9o15o1l8";

export async function reviewTheGame(user) {
  await user.visit(GAME);
  await user.press("Review game");
  await user.sees("#remark", /It decided the game\./);
}

export async function theReviewTeaches(user) {
  await reviewTheGame(user);
  await user.sees("#remark", /^10\. White o1: .* It leaves the four h8–k8 unblocked\. Better was l8/);
  await user.sees("#tallies", /missed win.*accuracy/);
  await user.reload();
  await user.keys("ArrowLeft");
  await user.sees(
    "#remark",
    /Black o15: a missed win\. It misses the five at l8\. Better was l8 \(proved win in 1 move\)/,
  );

  // White's analysis has its own view of l8, which must not hide the mark.
  await user.sees("#best-lines li:first-child", /^l8/);
  assert.deepEqual(await user.drawn("#signs [data-point]"), ["l8"]);
  await user.seesAt("l8", "l8, better");
  await user.click("l8");
  await user.seesAt("l8", "l8, black, move 9");
  await user.press("Drop");
  await user.seesAt("o15", /move 9/);

  await user.press("Try again");
  await user.seesCount(8);
  await user.click("a1");
  await user.sees("#quiz-headline", "a1 does not hold");
  assert.doesNotMatch(await user.page.locator("#panel").innerText(), /l8/);
  await user.click("l8");
  await user.sees("#quiz-headline", "l8 holds");
  await user.press("Next mistake");
  await user.sees("#quiz-advice", /^White played o1/);
  await user.press("Done");
  assert.equal(await user.page.locator("#unsaved").isVisible(), false);

  const graph = user.page.locator("#graph");
  assert.deepEqual(await graph.locator("text").allTextContents(), ["0%", "50%", "100%", "0", "5", "10"]);
  await graph.locator(".graph-mark.missed_win").hover();
  await until(() => graph.locator(".graph-hover").textContent(), /^9\. o15 \d+%/);
  await graph.click({ position: { x: 2, y: 20 } });
  await user.seesCount(0);
}

export async function anUnfinishedReviewClaimsNothing(user) {
  // The answer breaks off after its first line, which is about a move without fault.
  await user.visit(GAME);
  const { review } = await user.ask({ task: "review", position: GAME.slice(6), from: 11, nodes: 100 });
  await user.page.route("**/ask", (route) =>
    route.request().postDataJSON().task === "review"
      ? route.fulfill({ body: `${JSON.stringify({ progress: review[0] })}\n` })
      : route.continue(),
  );
  await user.press("Review game");
  await user.sees("#toast-text", /no answer/);
  await user.sees("#graph-note", /only 1 of 11 moves reviewed/);
  assert.doesNotMatch(await user.page.locator("#tallies").innerText(), /No mistakes/);
}
