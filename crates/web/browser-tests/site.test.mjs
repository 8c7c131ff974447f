// The main jobs, against the static site.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { askNatively, launchBrowser, startSite } from "./launch.mjs";
import { passesAxe } from "./jobs/access.mjs";
import { analysesAndPreviewsLines } from "./jobs/analyse.mjs";
import { savesAndAsksBeforeDroppingWork } from "./jobs/files.mjs";
import { playsHintsAndTakesBack, winsAndReviewsTheGame } from "./jobs/play.mjs";
import { losesToEachStrategyFromTheEmptyBoard, setsUpSolvesAndPlaysAgainstTheProof } from "./jobs/solve.mjs";
import { stepsThroughATreeAndEditsIt } from "./jobs/study.mjs";
import { PHONE, jobsAt } from "./user.mjs";

const [browser, site] = await Promise.all([launchBrowser(), startSite()]);
after(() => Promise.all([browser.close(), site.stop()]));

const onDesktop = jobsAt(browser, site.url);

async function showsTheBoardBeforeTheEngineHasLoaded(user) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await user.page.context().route("**/*.wasm", (route) => released.then(() => route.continue()));
  await user.visit();
  await user.press("Let Pentad move first");
  await user.sees("#headline", "Loading the engine");
  release();
  await user.seesCount(1);
  await user.page.context().unrouteAll();
}

async function searchesJustAsTheNativeEngineDoes(user) {
  const rules = ["freestyle", "standard", "renju", "caro", "caro-exact"];
  const requests = rules.map((rule) => ({ task: "search", rule, position: "h8i9j6g9", nodes: 10_000, fresh: true }));
  await user.visit();
  for (const [index, native] of askNatively(requests).entries()) {
    assert.deepEqual({ ...(await user.ask(requests[index])), time_ms: 0 }, { ...native, time_ms: 0 });
  }
}

for (const job of [
  searchesJustAsTheNativeEngineDoes,
  showsTheBoardBeforeTheEngineHasLoaded,
  playsHintsAndTakesBack,
  winsAndReviewsTheGame,
  analysesAndPreviewsLines,
  stepsThroughATreeAndEditsIt,
  setsUpSolvesAndPlaysAgainstTheProof,
  losesToEachStrategyFromTheEmptyBoard,
  savesAndAsksBeforeDroppingWork,
]) {
  test(job.name, () => onDesktop(job));
}

test("passesAxe, in dark on a phone", () => jobsAt(browser, site.url, PHONE)(passesAxe("dark")));

test("worksOfflineAfterOneVisit", async (context) => {
  const { url, stop } = await startSite();
  context.after(stop);
  async function job(user) {
    await user.visit();
    await user.page.evaluate(() => navigator.serviceWorker.ready);
    stop();
    await user.visit();
    await user.play("h8");
    await user.seesCount(2);
  }
  await jobsAt(browser, url, { serviceWorkers: "allow" })(job);
});
