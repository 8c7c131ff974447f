// Every job, against `pentad board`.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { launchBrowser, pentad, startBoard } from "./launch.mjs";
import { passesAxe, worksByKeyboardAlone } from "./jobs/access.mjs";
import * as analyse from "./jobs/analyse.mjs";
import * as files from "./jobs/files.mjs";
import * as play from "./jobs/play.mjs";
import * as released from "./jobs/released.mjs";
import * as solve from "./jobs/solve.mjs";
import * as study from "./jobs/study.mjs";
import { PHONE, jobsAt } from "./user.mjs";

const [browser, board] = await Promise.all([launchBrowser(), startBoard("--threads", "1")]);
after(() => Promise.all([browser.close(), board.stop()]));

const onDesktop = jobsAt(browser, board.url);
const { STUDY, opensTheGivenFileAndShowsTheBook, ...studyJobs } = study;
const { previewsByTapOnAPhone, ...analyseJobs } = analyse;

const jobs = { ...play, ...analyseJobs, ...studyJobs, ...solve, ...files, ...released, worksByKeyboardAlone };
for (const job of Object.values(jobs)) {
  test(job.name, () => onDesktop(job));
}

test("previewsByTapOnAPhone", () => jobsAt(browser, board.url, PHONE)(previewsByTapOnAPhone));
test("passesAxe, in light on a desktop", () => onDesktop(passesAxe("light")));

test("opensTheGivenFileAndShowsTheBook", async (context) => {
  const folder = mkdtempSync(join(tmpdir(), "pentad-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const [game, library, book] = ["game.sgf", "study.sgf", "study.book"].map((name) => join(folder, name));
  writeFileSync(game, "(;GM[4]SZ[15]RU[renju];B[hh];W[ig])");
  writeFileSync(library, STUDY);
  pentad("book", "import", library, "--book", book);
  const { url, stop } = await startBoard(game, "--book", book, "--threads", "1");
  context.after(stop);
  await jobsAt(browser, url)(opensTheGivenFileAndShowsTheBook);
});
