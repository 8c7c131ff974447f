// The main jobs, against the static site.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { askNatively, launchBrowser, startSite } from "./launch.mjs";
import { passesAxe } from "./jobs/access.mjs";
import { analysesAndPreviewsLines } from "./jobs/analyse.mjs";
import { aCollectionStaysOneWhenItIsSavedOrMerged, opensAGameOfAMatchAtItsTurningMove } from "./jobs/files.mjs";
import {
  anEditOutlivesATabThatClosesBeforeItIsStored,
  ofTwoTabsThatEditOneDocumentBothAreKept,
} from "./jobs/keeping.mjs";
import { playsHintsAndTakesBack } from "./jobs/play.mjs";
import { goesOnWithAGameThatAReleaseStored, opensAStudyThatAReleaseStored } from "./jobs/released.mjs";
import { losesToEachStrategyFromTheEmptyBoard, setsUpSolvesAndPlaysAgainstTheProof } from "./jobs/solve.mjs";
import { stepsThroughATreeAndEditsIt } from "./jobs/study.mjs";
import { PHONE, jobsAt } from "./user.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const onDesktop = jobsAt(browser, startSite);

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
  analysesAndPreviewsLines,
  stepsThroughATreeAndEditsIt,
  setsUpSolvesAndPlaysAgainstTheProof,
  losesToEachStrategyFromTheEmptyBoard,
  aCollectionStaysOneWhenItIsSavedOrMerged,
  opensAGameOfAMatchAtItsTurningMove,
  ofTwoTabsThatEditOneDocumentBothAreKept,
  anEditOutlivesATabThatClosesBeforeItIsStored,
  opensAStudyThatAReleaseStored,
  goesOnWithAGameThatAReleaseStored,
]) {
  test(job.name, () => onDesktop(job));
}

test("passesAxe, in dark on a phone", () => jobsAt(browser, startSite, PHONE)(passesAxe("dark")));

test("worksOfflineAfterOneVisit", () =>
  jobsAt(browser, startSite, { serviceWorkers: "allow" })(async (user) => {
    await user.visit();
    await user.page.evaluate(() => navigator.serviceWorker.ready);
    user.server.stop();
    await user.visit();
    await user.play("h8");
    await user.seesCount(2);
  }));
