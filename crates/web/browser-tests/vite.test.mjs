// The npm package under Vite's development server, with no settings.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { createServer } from "vite";

import { launchBrowser } from "./launch.mjs";

const PAGE = `<script type="module">
  import { connect } from "pentad";
  connect()
    .ask({ task: "search", position: "h8a1i8a2j8a3k8g8", nodes: 100 })
    .then(({ lines }) => lines[0].move, String)
    .then((text) => (document.title = text));
</script>`;

test("thePackageWorksUnderViteDev", async (context) => {
  const root = mkdtempSync(join(tmpdir(), "pentad-"));
  const npm = (...args) => execFileSync("npm", ["--silent", ...args], { cwd: root, encoding: "utf8" }).trim();
  const archive = npm("pack", "--ignore-scripts", fileURLToPath(new URL("..", import.meta.url)));
  npm("install", "--offline", "--no-audit", "--prefix", ".", `./${archive}`);
  writeFileSync(join(root, "index.html"), PAGE);
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  const [browser] = await Promise.all([launchBrowser(), server.listen()]);
  context.after(async () => {
    await Promise.all([browser.close(), server.close()]);
    rmSync(root, { recursive: true });
  });
  const page = await browser.newPage();
  await page.goto(server.resolvedUrls.local[0]);
  await page.waitForFunction("document.title");
  assert.equal(await page.title(), "l8");
});
