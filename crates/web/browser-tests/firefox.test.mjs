// The main jobs in Firefox, against both the static site and `pentad board`. Its driver cannot double-click.

import { after, test } from "node:test";

import { launchFirefox, startBoard, startSite } from "./launch.mjs";
import { walksBranchesFromKeepsAndDropsALine } from "./jobs/analyse.mjs";
import { ofTwoTabsThatEditOneDocumentBothAreKept } from "./jobs/keeping.mjs";
import { playsHintsAndTakesBack } from "./jobs/play.mjs";
import { opensAStudyThatAReleaseStored } from "./jobs/released.mjs";
import { anOldTabNeverHidesNewerWork } from "./jobs/restarts.mjs";
import { theReviewTeaches } from "./jobs/review.mjs";
import { stepsThroughATreeAndEditsIt } from "./jobs/study.mjs";
import { jobsAt } from "./user.mjs";

const browser = await launchFirefox();
after(() => browser.close());

const [served, onTheSite] = [jobsAt(browser, startBoard), jobsAt(browser, startSite)];

for (const job of [
  anOldTabNeverHidesNewerWork,
  stepsThroughATreeAndEditsIt,
  walksBranchesFromKeepsAndDropsALine,
  theReviewTeaches,
]) {
  test(`${job.name}, in Firefox`, () => served(job));
}

for (const job of [playsHintsAndTakesBack, ofTwoTabsThatEditOneDocumentBothAreKept, opensAStudyThatAReleaseStored]) {
  test(`${job.name}, in Firefox on the site`, () => onTheSite(job));
}
