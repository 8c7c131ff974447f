import assert from "node:assert/strict";

import axe from "axe-core";

import { until } from "../user.mjs";
import { reviewTheGame } from "./review.mjs";

export async function worksByKeyboardAlone(user) {
  const focus = () => user.page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  await user.visit();
  for (let tabs = 0; tabs < 14 && (await focus()) !== "h8"; tabs++) await user.keys("Tab");
  await user.keys("ArrowUp", "ArrowRight", "Enter");
  await until(focus, "i9, black, move 1");
  await user.sees("#announcement", /^White [a-o]\d+$/);
  await user.sees("#headline", "Your move");
  await user.keys("u", "3", "/");
  await user.page.keyboard.type("h8 i9\n");
  await user.seesStones("h8 i9");
  await user.keys("Escape", "c");
  await user.page.keyboard.type("1 more thought");
  await user.keys("Escape", ",", ".");
  assert.equal(await user.field("Comment").inputValue(), "1 more thought");
  await user.keys("g", "Enter");
  await user.seesCount(0);
}

export async function hasKeysForSettingUpAndNeverDropsTheFocus(user) {
  const focused = () => user.page.evaluate(() => document.activeElement.id);
  await user.visit("black=h8i8&white=j8k9l10a1");
  await user.field("Rule").focus();
  await user.keys("Escape", "4", "b", "s");
  await user.page.locator("#brushes [value=white][aria-pressed=true]").waitFor();
  await user.page.locator("#turn [value=white][aria-pressed=true]").waitFor();
  await user.keys("w");
  await user.button("Play against the proof").focus();
  await user.keys("Enter");
  await until(focused, "play-card");

  await user.seesCount(7);
  await user.keys("3");
  await user.press("Label");
  await user.keys("ArrowLeft");
  await user.seesCount(6);
  assert.equal(await user.button("Label").getAttribute("aria-pressed"), "true");
}

/** All rows of the board are alike, so two stand for them. */
export const passesAxe = (colorScheme) => async (user) => {
  async function check() {
    const { violations } = await user.page.evaluate(() =>
      window.axe.run({ exclude: "[role=row]:nth-child(n+3)" }, { resultTypes: ["violations"] }),
    );
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target)}`),
      [],
    );
  }
  await user.page.emulateMedia({ colorScheme });
  await reviewTheGame(user);
  await user.page.evaluate(axe.source);
  await user.sees("#best-lines", /proved/);
  await check();
  await user.keys("e", "a");
  await check();
  await user.press("Done");
  await user.keys("b", "3");
  await user.press("Tree");
  await check();
  await user.keys("q", "End", "ArrowLeft", "4", "w");
  await user.sees("#verdict", "Black wins");
  await check();
  await user.keys("1");
  await check();
  for (const entry of ["New board", "Recent work", "Save as", "Settings", "What the signs mean"]) {
    await user.fromMenu(entry);
    await user.page.locator("dialog[open]").waitFor();
    await check();
    await user.keys("Escape");
  }
};
