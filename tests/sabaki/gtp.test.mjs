// `pentad gtp` under the library through which Sabaki drives its engines. PENTAD names the program.

import assert from "node:assert/strict";
import { test } from "node:test";

import gtp from "@sabaki/gtp";

const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";
const PENTAD = process.env.PENTAD ?? "pentad";
const LIMIT = { timeout: 60_000 };

function attach(t, ...options) {
  const engine = gtp.ControllerStateTracker.fromController(PENTAD, ["gtp", ...options]);
  t.after(() => engine.controller.stop());
  return engine;
}

async function ask(engine, line, subscriber) {
  const { error, content } = await engine.queueCommand(gtp.Command.fromString(line), subscriber);
  assert.ok(!error, `${line}: ${content}`);
  return content;
}

const play = (colour, vertex) => ({ name: "play", args: [colour, vertex] });

function hasFive(vertices) {
  const points = vertices.map((vertex) => [COLUMNS.indexOf(vertex[0]), Number(vertex.slice(1))]);
  const stones = new Set(points.map(String));
  const isFive = (x, y, dx, dy) => [1, 2, 3, 4].every((n) => stones.has(`${x + n * dx},${y + n * dy}`));
  return points.some(([x, y]) => isFive(x, y, 1, 0) || [-1, 0, 1].some((dx) => isFive(x, y, dx, 1)));
}

for (const [rule, boardsize] of Object.entries({ renju: [15, 15], caro: [19, 15] })) {
  test(`two engines play a whole game of ${rule}, until the loser resigns`, LIMIT, async (t) => {
    const players = {
      B: attach(t, "--rule", rule, "--rung", "4", "--seed", "1"),
      W: attach(t, "--rule", rule, "--nodes", "3000", "--seed", "1"),
    };
    const history = [];
    for (let colour = "B"; ; colour = colour === "B" ? "W" : "B") {
      await players[colour].sync({ komi: 6.5, boardsize, history });
      const answer = await ask(players[colour], `kata-genmove_analyze ${colour} 50`);
      const [, vertex] = answer.match(/^play ([A-HJ-T]\d+|resign)$/m);
      if (vertex === "resign") break;
      history.push(play(colour, vertex));
      assert.deepEqual(players[colour].state.history, history);
    }
    const stones = (colour) => history.filter(({ args }) => args[0] === colour).map(({ args }) => args[1]);
    assert.deepEqual([hasFive(stones("B")), hasFive(stones("W"))], [false, true]);
    for (const engine of Object.values(players)) assert.equal(await ask(engine, "final_score"), "W+1");
  });
}

test("an analysis deepens until it is interrupted, and follows the board", LIMIT, async (t) => {
  const engine = attach(t);
  assert.ok(await engine.knowsCommand("analyze"));

  // Gives the moves of the first line that `isEnough`.
  async function analyse(history, colour, isEnough) {
    await engine.sync({ boardsize: [15, 15], history });
    let found;
    await ask(engine, `analyze ${colour} 2`, ({ line }) => {
      const infos = line.matchAll(/info move (\S+) visits (\d+) winrate (\d+) .*? pv \1\b/g);
      const moves = Array.from(infos, ([, move, visits, winrate]) => ({ move, visits: +visits, winrate: +winrate }));
      if (found || moves.length === 0 || !isEnough(moves)) return;
      found = moves;
      engine.controller.sendCommand({ name: "protocol_version" }); // As Sabaki interrupts.
    });
    return found;
  }

  const history = ["H8", "A1", "J8", "A3", "K8", "G8", "L8", "A5"].map((it, n) => play("BW"[n % 2], it));
  const [five] = await analyse(history, "B", () => true);
  assert.deepEqual([five.move, five.winrate], ["M8", 10_000]);

  const [block] = await analyse(history.slice(0, 7), "W", () => true);
  assert.equal(block.move, "M8");

  const totals = new Set();
  const moves = await analyse([play("B", "B3")], "W", ([best]) => totals.add(best.visits).size === 3);
  assert.equal(new Set(moves.map(({ move }) => move)).size, 5);
});
