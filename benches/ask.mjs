// For front_ends.py: reads lines of `[request, repeats]`, and prints the CPU milliseconds that
// WebAssembly takes for each request once it is warm.

import { createInterface } from "node:readline";

import { connect } from "../crates/web/npm/node.js";

const engine = connect();
for await (const line of createInterface({ input: process.stdin })) {
  const [request, repeats] = JSON.parse(line);
  await engine.ask(request);
  const before = process.cpuUsage();
  for (let count = 0; count < repeats; count++) await engine.ask(request);
  const { user, system } = process.cpuUsage(before);
  console.log((user + system) / 1000 / repeats);
}
