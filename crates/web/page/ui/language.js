// The page's words, in the user's language. `words/` has a catalogue for each.

import { preferences } from "../model/preferences.js";

/**
 * @typedef {keyof typeof import("../words/en.js").default} Key
 * @typedef {string | Partial<Record<Intl.LDMLPluralRule, string>>} Message The form is chosen by `count`.
 */

export const LANGUAGES = { en: "English", zh: "简体中文", ja: "日本語", ru: "Русский", vi: "Tiếng Việt" };

const wishes = [preferences.language, ...navigator.languages].map((tag) => tag.split("-")[0].toLowerCase());
export const language = wishes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en";

/** @type {Record<Key, Message>} */
const messages = (await import(`../words/${language}.js`)).default;
const [plurals, numbers] = [new Intl.PluralRules(language), new Intl.NumberFormat(language)];

/** A message, with these values in the place of its `{names}`. @type {(key: Key, values?: Record<string, string | number>) => string} */
export function t(key, values = {}) {
  const message = messages[key];
  const text = typeof message === "string" ? message : (message[plurals.select(Number(values.count))] ?? "");
  return text.replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? numbers.format(values[name]) : values[name],
  );
}

/** Chinese and Japanese put no space between sentences. @type {(...parts: unknown[]) => string} */
export const sentences = (...parts) => parts.filter(Boolean).join(language === "zh" || language === "ja" ? "" : " ");

document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
for (const [marker, attribute] of [["data-t"], ["data-t-label", "aria-label"], ["data-t-hint", "placeholder"]]) {
  for (const element of document.querySelectorAll(`[${marker}]`)) {
    const text = t(/** @type {Key} */ (element.getAttribute(marker)));
    if (attribute) element.setAttribute(attribute, text);
    else element.append(text);
    if (attribute && element.matches("button")) element.setAttribute("title", text);
  }
}
