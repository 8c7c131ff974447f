// Playing, analysing, studying and solving, against `pentad board`.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import { launchBrowser, newFolder, pentad, startBoard } from "./launch.mjs";
import * as access from "./jobs/access.mjs";
import * as analyse from "./jobs/analyse.mjs";
import * as phone from "./jobs/phone.mjs";
import * as play from "./jobs/play.mjs";
import { anUnfinishedReviewClaimsNothing, theReviewTeaches } from "./jobs/review.mjs";
import * as solve from "./jobs/solve.mjs";
import * as study from "./jobs/study.mjs";
import { PHONE, jobsAt } from "./user.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const [onDesktop, onPhone] = [jobsAt(browser, startBoard), jobsAt(browser, startBoard, PHONE)];
const { STUDY, opensTheGivenFileAndShowsTheBook, ...studyJobs } = study;
const { passesAxe, ...accessJobs } = access;

const jobs = {
  ...play,
  ...analyse,
  theReviewTeaches,
  anUnfinishedReviewClaimsNothing,
  ...studyJobs,
  ...solve,
  ...accessJobs,
};
for (const job of Object.values(jobs)) test(job.name, () => onDesktop(job));
for (const job of Object.values(phone)) test(job.name, () => onPhone(job));

test("passesAxe, in light on a desktop", () => onDesktop(passesAxe("light")));

test("opensTheGivenFileAndShowsTheBook", async () => {
  const folder = newFolder();
  const [game, library, book] = ["game.sgf", "study.sgf", "study.book"].map((name) => join(folder, name));
  writeFileSync(game, "(;GM[4]SZ[15]RU[renju];B[hh];W[ig])");
  writeFileSync(library, STUDY);
  pentad("book", "import", library, "--book", book);
  await jobsAt(browser, () => startBoard({ args: [game, "--book", book, "--threads", "1"] }))(
    opensTheGivenFileAndShowsTheBook,
  );
});

test("speaksTheBrowsersLanguage", () =>
  jobsAt(browser, startBoard, { locale: "ru-RU" })(async (user) => {
    await user.visit("moves=h8");
    const options = await user.page.locator("#line-count option").allTextContents();
    assert.deepEqual([options[0], options[1], options[4]], ["1 линия", "2 линии", "5 линий"]);
    await user.press("Студия");
  }));
