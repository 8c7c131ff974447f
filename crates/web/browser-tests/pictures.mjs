// Takes the pictures in docs/images.

import { fileURLToPath } from "node:url";

import { launchBrowser, startBoard } from "./launch.mjs";
import { PHONE, User, until } from "./user.mjs";

const GAME = "h8h9j10i9g9i7i8j8k9k7l6l8j6k8h7l7n8m7j7m8j9n7o7k10";
const pathOf = (name) => fileURLToPath(new URL(`../../../docs/images/${name}.png`, import.meta.url));

const [browser, board] = await Promise.all([launchBrowser(), startBoard({ args: [] })]);
try {
  const user = await User.arrive(browser, board.url, { viewport: { width: 1320, height: 900 } });
  await user.visit(`rule=renju&moves=${GAME}`);
  await user.press("Review game");
  await user.page.locator("#tallies", { hasText: "accuracy" }).waitFor({ timeout: 300_000 });
  await user.button("Review game").waitFor();
  await user.press(/^15 h7/);
  await user.page.mouse.move(0, 0);
  await until(() => user.rows("Best moves").count(), 4);
  await user.page.waitForTimeout(4000);
  await user.page.screenshot({ path: pathOf("board") });
  await user.page.close();

  const phone = await User.arrive(browser, board.url, { ...PHONE, colorScheme: "dark" });
  await phone.visit("rule=renju&moves=g4e3f5g8c8h3e5g5f6f8");
  await phone.press("Solve");
  await phone.press("Find a win");
  await phone.rows("Answer").tap();
  await phone.page.screenshot({ path: pathOf("board-phone") });
} finally {
  await Promise.all([browser.close(), board.stop()]);
}
