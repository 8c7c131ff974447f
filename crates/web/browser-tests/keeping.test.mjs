// Files, and work that is never lost, against `pentad board`.

import { after, test } from "node:test";

import { launchBrowser, startBoard } from "./launch.mjs";
import * as disk from "./jobs/disk.mjs";
import * as files from "./jobs/files.mjs";
import * as keeping from "./jobs/keeping.mjs";
import * as random from "./jobs/random.mjs";
import * as released from "./jobs/released.mjs";
import * as restarts from "./jobs/restarts.mjs";
import { jobsAt } from "./user.mjs";

const browser = await launchBrowser();
after(() => browser.close());

const onDesktop = jobsAt(browser, startBoard);
for (const job of Object.values({ ...files, ...keeping, ...restarts, ...disk, ...released, ...random }))
  test(job.name, () => onDesktop(job));
