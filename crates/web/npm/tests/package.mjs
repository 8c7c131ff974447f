// The package as `npm pack` makes it, installed in an empty folder. Run `build.sh` first.
// PENTAD names the native program to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
const native = process.env.PENTAD ?? inProject("target/debug/pentad");
const folder = mkdtempSync(join(tmpdir(), "pentad-"));
const run = (program, args, input) => execFileSync(program, args, { cwd: folder, encoding: "utf8", input }).trim();
after(() => rmSync(folder, { recursive: true }));

const archive = run("npm", ["pack", "--silent", "--ignore-scripts", inProject("crates/web")]);
run("npm", ["install", "--silent", "--offline", "--no-audit", "--prefix", ".", `./${archive}`]);
const entry = createRequire(join(folder, "index.js")).resolve("pentad");
const { connect, RequestError } = await import(pathToFileURL(entry));
const engine = connect();
const ENDLESS = { task: "search", position: "h8i9", time_ms: 86_400_000 };

test("the README's script prints a move, ends, and has sound types", () => {
  const [, script] = readFileSync(inProject("crates/web/README.md"), "utf8").match(/```js\n(.*?)```/s);
  writeFileSync(join(folder, "move.mjs"), script);
  assert.match(run(process.execPath, ["move.mjs"]), /^[a-o]\d+$/);

  const wrong = `// @ts-expect-error\nengine.ask({ task: "status", nodes: "many" }).then((it) => it.lines);`;
  writeFileSync(join(folder, "move.mts"), script + wrong);
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"];
  run(inProject(".ci/node_modules/.bin/tsc"), [...flags, "move.mts"]);
});

test("every task gives the native answer, and both fit the schema", async () => {
  const Ajv = createRequire(inProject(".ci/package.json"))("ajv");
  const fits = new Ajv({ allowUnionTypes: true }).compile(JSON.parse(run(native, ["serve", "--schema"])));
  const rules = ["freestyle", "standard", "renju", "caro", "caro-exact"];
  const positions = ["b2c3d2c5", "h8i9j6g9", "h8h9j10i9g9i7i8j8f8g8"];
  const requests = [
    ...rules.flatMap((rule) => positions.map((position) => ({ task: "search", rule, position, nodes: 20_000 }))),
    { task: "search", size: "19x15", position: "h8", strength: 50, seed: 1, nodes: 5000 },
    ...[1, 6, 12].map((rung) => ({ task: "search", position: "h8i9j6g9", rung, seed: 1 })),
    { task: "draw", position: "h8i9j6g9", nodes: 500 },
    { task: "reviews", text: "h8a1i8a15j8o1k8a3l8\nh8i9j6g9", nodes: 500 },
    { task: "report", text: readFileSync(inProject("tests/released/files/match.jsonl"), "utf8") },
    { task: "review", position: "h8a1i8a15j8o1", nodes: 500 },
    { task: "solve", position: "h8a1i8a15j9o1j10o15", nodes: 50_000 },
    { task: "defend", position: "h8a1i8a15j8", kind: "vcf", nodes: 50_000 },
    { task: "status", rule: "renju", position: "g8a1i8a3h7a5h9a7" },
    { task: "strategy" },
    { task: "strategy", rule: "standard" },
    { task: "strategy", rule: "renju" },
    { task: "solve", position: "h8a1i8a15j8o1", shortest: true, all: true, nodes: 50_000 },
    { task: "defend", position: "h8a1i8a15j8", kind: "vcf", why: true, nodes: 50_000 },
    { task: "prove", position: "h8a1i8a15j8o1", time_ms: 600_000 },
    { task: "diagram", position: "h8i9", mark: ["j10"] },
    { task: "opening", opening: "rif" },
    { task: "advise", opening: "swap2", actions: ["h8i9j6"], nodes: 5000 },
    { task: "read", text: "(;PB[Ада]AB[aa];W[hh]C[Good.]LB[ii:A]TR[jj]XY[z])" },
    { task: "convert", text: "h8i9", to: "lib" },
    { task: "info" },
  ];
  const input = requests.map((request, id) => JSON.stringify({ id, ...request })).join("\n");
  const answers = run(native, ["serve"], input)
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const message of [...requests, ...answers]) assert.ok(fits(message), JSON.stringify(message));
  assert.ok(!fits({ task: "status", nodes: 1 }));

  for (const [id, request] of requests.entries()) {
    const { result } = answers.findLast((answer) => answer.id === id);
    assert.deepEqual({ ...(await engine.ask(request)), time_ms: 0 }, { ...result, time_ms: 0 });
  }
});

test("a refusal names its field", async () => {
  const error = await engine.ask({ task: "status", position: "h8h8" }).catch((error) => error);
  assert.ok(error instanceof RequestError);
  assert.deepEqual([error.field, error.message], ["position", "position: h8 is already taken"]);
});

test("a search holds up no quick request, and a signal stops it", async () => {
  const stop = new AbortController();
  const onProgress = () => engine.ask({ task: "status" }).then(() => stop.abort());
  await assert.rejects(engine.ask(ENDLESS, { onProgress, signal: stop.signal }), { name: "AbortError" });
  assert.equal((await engine.ask({ task: "search", time_ms: 20 })).lines.length, 1);
});

test("no task that thinks holds up a quick request", async () => {
  const { position, time_ms } = ENDLESS;
  const onPosition = ["draw", "review", "prove"].map((task) => ({ task, position, time_ms }));
  for (const request of [...onPosition, { task: "reviews", text: position, time_ms }]) {
    const stop = new AbortController();
    const stopped = assert.rejects(engine.ask(request, { signal: stop.signal }), { name: "AbortError" });
    await engine.ask({ task: "status" });
    stop.abort();
    await stopped;
  }
});

test("closing rejects what is open, and the engine starts anew", async () => {
  await assert.rejects(engine.ask(ENDLESS, { onProgress: engine.close }), /closed/);
  assert.equal((await engine.ask({ task: "search", nodes: 100 })).lines.length, 1);
});
