// The catalogues of messages agree with each other and with the page.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

const PAGE = new URL("../page/", import.meta.url);
const catalogue = async (name) => (await import(new URL(`words/${name}`, PAGE))).default;
const english = await catalogue("en.js");
const forms = (message) => (typeof message === "string" ? [message] : Object.values(message));
const placeholders = (text) => [...new Set(text.match(/\{[^}]*\}/g))].sort();

for (const name of readdirSync(new URL("words", PAGE))) {
  test(`${name} has every message, with its placeholders and plural forms`, async () => {
    const messages = await catalogue(name);
    const { pluralCategories } = new Intl.PluralRules(name.replace(".js", "")).resolvedOptions();
    assert.deepEqual(Object.keys(messages), Object.keys(english));
    for (const [key, message] of Object.entries(messages)) {
      const needsForms = typeof english[key] !== "string" && pluralCategories.length > 1;
      assert.deepEqual(
        typeof message === "string" ? [] : Object.keys(message).sort(),
        needsForms ? pluralCategories.toSorted() : [],
        key,
      );
      for (const form of forms(message)) {
        assert.ok(form.trim(), key);
        assert.deepEqual(placeholders(form), placeholders(forms(english[key])[0]), key);
      }
    }
  });
}

// In the scripts, the type checker refuses a message that does not exist.
test("the page uses every message, and its HTML names no other", () => {
  const read = (name) => readFileSync(new URL(name, PAGE), "utf8");
  const inHtml = Array.from(read("index.html").matchAll(/data-t(?:-\w+)?="([^"]*)"/g), ([, key]) => key);
  assert.deepEqual(
    inHtml.filter((key) => !(key in english)),
    [],
  );

  const scripts = readdirSync(PAGE, { recursive: true })
    .filter((name) => /^(?!words).*\.js$/.test(name))
    .map(read)
    .join();
  // A message may be chosen by its end, as in `rule.${rule}`, if that is a word of the page's or of the requests'.
  const starts = Array.from(scripts.matchAll(/`([\w-]+\.[\w-]*)\$\{/g), ([, start]) => start);
  const words = scripts + read("engine/protocol.d.ts");
  const isChosen = (key) =>
    starts.some(
      (start) =>
        key.startsWith(start) && new RegExp(`"${key.slice(start.length)}"|\\b${key.slice(start.length)}:`).test(words),
    );
  assert.deepEqual(
    Object.keys(english).filter((key) => !inHtml.includes(key) && !scripts.includes(`"${key}"`) && !isChosen(key)),
    [],
  );
});
