import assert from "node:assert/strict";

import axe from "axe-core";

import { until } from "../user.mjs";

export async function worksByKeyboardAlone(user) {
  const focus = () => user.page.evaluate(() => document.activeElement.getAttribute("aria-label"));
  await user.visit();
  for (let tabs = 0; tabs < 12 && (await focus()) !== "h8"; tabs++) await user.keys("Tab");
  await user.keys("ArrowUp", "ArrowRight", "Enter");
  await until(focus, "i9, black, move 1");
  await user.sees("#announcement", /^White [a-o]\d+$/);
  await user.keys("u", "3", "/");
  await user.page.keyboard.type("h8 i9\n");
  await user.seesStones("h8 i9");
  await user.keys("Escape", "c");
  await user.page.keyboard.type("1 more thought");
  await user.keys("Escape", ",", ".");
  assert.equal(await user.field("Comment").inputValue(), "1 more thought");
  await user.keys("g", "Enter");
  await user.page.getByRole("dialog", { name: "Save your work first?" }).waitFor();
  await user.keys("Tab", "Enter");
  await user.seesCount(0);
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
  await user.visit("moves=h8a1i8a3j8a5");
  await user.page.evaluate(axe.source);
  await user.sees("#best-lines", /proved win/);
  await user.keys("e");
  await user.keys("r");
  await user.sees("#tallies", /\w/);
  await user.keys("4", "3");
  await check();
  await user.keys("4", "w");
  await user.sees("#verdict", "Black wins");
  await check();
  await user.keys("2", "e");
  await user.sees("#best-lines", /proved win/);
  await check();
  await user.keys("1");
  await check();
  await user.keys("g");
  await check();
};
