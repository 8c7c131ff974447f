// Choices that outlast a game, kept in the browser.

/** @import { Rule } from "../engine/protocol.js" */

const KEY = "pentad-preferences-1";

export const preferences = {
  theme: "auto",
  /** None follows the browser. */
  language: "",
  showsNumbers: true,
  hasSound: true,
  /** @type {Rule} */
  rule: "freestyle",
  size: "15",
  opening: "",
  colour: "black",
  /** A rung, as `rung 4`, or a strength from 0 to 100. @type {string | number} */
  level: "rung 4",
  clock: "",
  moveMs: 1000,
  lines: 4,
  analysisMs: 60_000,
  runsInAnalyse: true,
  runsInStudy: false,
};

try {
  Object.assign(preferences, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // A browser that keeps nothing gets the defaults.
}

/** @type {(choices: Partial<typeof preferences>) => void} */
export function prefer(choices) {
  Object.assign(preferences, choices);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // The choice still holds until the page is closed.
  }
}
