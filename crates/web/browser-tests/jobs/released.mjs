// What the board of an earlier release left in a browser, and a link that it made.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const STORED = JSON.parse(readFileSync(new URL("../../../../tests/released/9ce7528/browser.json", import.meta.url)));

/** Fills the browser's storage as that release did. A `File` stands in the JSON as its name and text. */
async function returnTo(user, stored) {
  await user.forget();
  await user.page.evaluate(async ({ local, session, version, stores }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
    const opening = indexedDB.open("pentad", version);
    opening.onupgradeneeded = () => {
      for (const [name, entries] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(name);
        for (const [key, value] of Object.entries(entries)) {
          store.put(value?.file ? { ...value, file: new File([value.file.text], value.file.name) } : value, key);
        }
      }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, stored);
  await user.visit();
}

export async function opensAStudyThatAReleaseStored(user) {
  await returnTo(user, STORED.study);
  await user.seesStones("h8 h9");
  const sgf = await user.sgf();
  for (const part of ["RU[4]", "PB[One]", "C[Direct]", "LB[ig:A]", "TR[gg]", "(;B[ig])(;B[jf])(;B[ke])", "PB[Three]"])
    assert.ok(sgf.includes(part), `${part} in ${sgf}`);
  await user.press("2 games");
  await user.press("2. Three – Four 1 move");
  await user.seesStones("a15");
  await user.reload();
  assert.deepEqual(await user.recent(), ["games.sgf"]);
}

export async function goesOnWithAGameThatAReleaseStored(user) {
  await returnTo(user, STORED.game);
  await user.seesStones("h10 a1 g11");
  await user.play("o1");
  await user.seesCount(5);
  await user.press("New game");
  assert.equal(await user.named("level").inputValue(), "25");
  assert.equal(await user.named("rule").inputValue(), "standard");
}

export async function opensALinkThatAReleaseMade(user) {
  await user.visit(STORED.link);
  await user.seesStones("h8 i8 a1 c3 j9 k10");
  await user.seesAt("c3", /dead/);
  await user.seesAt("k10", /white, move 2/);
  await user.seesAt("s15", /s15/);
}
