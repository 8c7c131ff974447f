// The language, the theme, the sound, and what the native engine may use.

import { prefer, preferences } from "../model/preferences.js";
import { changed } from "../model/state.js";
import { resources, wantedResources } from "../tasks/analysis.js";
import { addCommands } from "../ui/commands.js";
import { askIn, fieldsOf } from "../ui/dialog.js";
import { byId, setOptions } from "../ui/dom.js";
import { LANGUAGES, t } from "../ui/language.js";

const MEGABYTES = [64, 128, 256, 512, 1024, 2048, 4096];
const field = fieldsOf("settings-form");
const showTheme = () => (document.documentElement.dataset.theme = preferences.theme);

/** @type {(name: string, offered: number[], chosen: number) => void} */
function offerNumbers(name, offered, chosen) {
  const numbers = [...new Set([...offered, chosen])].sort((one, other) => one - other);
  setOptions(
    field(name),
    numbers.map((number) => [number, `${number}`]),
  );
  field(name).value = `${chosen}`;
}

function showSettings() {
  field("language").value = preferences.language;
  field("theme").value = preferences.theme;
  field("sound").checked = preferences.hasSound;
  byId("resources").hidden = !resources.answer;
  const [threads, megabytes] = resources.answer ?? [1, 0];
  offerNumbers(
    "threads",
    Array.from({ length: navigator.hardwareConcurrency }, (_, index) => index + 1),
    threads,
  );
  offerNumbers("megabytes", MEGABYTES, megabytes);
  return askIn("settings");
}

setOptions(field("language"), [["", t("settings.auto")], ...Object.entries(LANGUAGES)]);
showTheme();
addCommands({ settings: { run: showSettings } });

byId("settings-form").addEventListener("change", ({ target }) => {
  prefer({ language: field("language").value, theme: field("theme").value, hasSound: field("sound").checked });
  showTheme();
  if (target === field("language")) location.reload();
  if (target === field("threads")) wantedResources[0] = Number(field("threads").value);
  if (target === field("megabytes")) wantedResources[1] = Number(field("megabytes").value);
  changed();
});
