import assert from "node:assert/strict";

import { until } from "../user.mjs";
import { reviewTheGame } from "./review.mjs";

export async function previewsAndLeavesOutByTap(user) {
  await user.visit("moves=h8a1i8a3j8a5k8a7");
  await user.sees("#best-lines li:first-child", /W1/);
  await user.rows("Best moves").first().tap();
  await user.seesCount(9);
  await user.cell("c12").tap();
  await user.seesCount(8);
  await user.cell("c12").tap();
  await user.seesAt("c12", /black, move 9/);
  await user.button("Leave out").tap();
  await user.cell("g8").tap();
  await user.seesAt("g8", "g8, left out");
}

export async function nothingSlidesUnderAFingerOrActsAtOnce(user) {
  const top = async () => (await user.button("New game").boundingBox()).y;
  await user.visit();
  const before = await top();
  await user.button("Let Pentad move first").tap();
  await user.seesCount(1);
  await user.sees("#headline", "Your move");
  assert.equal(await top(), before);
  for (const name of ["Pass", "Resign"]) {
    await user.button(name).tap();
    await user.page.locator("#confirm[open]").waitFor();
    await user.keys("Escape");
  }
  await user.sees("#headline", "Your move");
  await user.seesCount(1);
}

export async function theReviewsReasonIsInSight(user) {
  await reviewTheGame(user);
  const isInSight = (remark) => {
    const { x, y, width, height } = remark.getBoundingClientRect();
    return remark.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  await until(() => user.page.locator("#remark").evaluate(isInSight), true);
}

export async function fitsTheNarrowestPhoneInEveryLanguage(user) {
  const overflow = () =>
    user.page.evaluate(() =>
      [
        ...document.querySelectorAll(
          "html, header, #modes button, #panel, .card, .card h2:not(#title, #next-heading), .row > button, .strip > *, dialog",
        ),
      ]
        .filter((part) => part.scrollWidth > Math.min(part.clientWidth + 1, 320))
        .map((part) => part.id || part.textContent || part.className),
    );
  await user.page.setViewportSize({ width: 320, height: 640 });
  await user.visit("moves=h8a1i8a3j8a5k8a7");
  for (const language of ["zh", "ja", "ru", "vi", "en"]) {
    await user.page.locator("[data-command=settings]").dispatchEvent("click");
    await user.named("language").selectOption(language);
    await user.page.locator(`html[lang|=${language}] body:not([inert]):not(:has(dialog[open]))`).waitFor();
    for (const mode of "1234") {
      await user.keys(mode);
      await until(overflow, []);
    }
    await user.keys("g");
    assert.deepEqual(await overflow(), []);
    await user.keys("Escape");
  }
  await user.page.setViewportSize({ width: 390, height: 844 });
}
