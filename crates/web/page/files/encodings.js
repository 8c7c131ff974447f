// The encodings in which players' files come.

import { language } from "../ui/language.js";

const names = new Intl.DisplayNames(language, { type: "language" });
const CODE_PAGES = {
  GBK: "zh-Hans",
  Big5: "zh-Hant",
  Shift_JIS: "ja",
  "EUC-KR": "ko",
  "windows-1251": "ru",
  "windows-1252": "sv",
  "windows-1250": "cs",
  "windows-1257": "et",
  "windows-1254": "tr",
  "windows-1258": "vi",
};

/** Each with a language that is written in it. @type {[string, string][]} */
export const ENCODINGS = [
  ["UTF-8", "UTF-8"],
  ...Object.entries(CODE_PAGES).map(
    ([name, tag]) => /** @type {[string, string]} */ ([name, `${name} · ${names.of(tag)}`]),
  ),
];
