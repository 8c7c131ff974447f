// The choice to keep or drop a line that is being walked.

import { isQuizzed, onChange } from "../model/state.js";
import { currentWalk, dropWalk, keepWalk } from "../model/walk.js";
import { addCommands } from "../ui/commands.js";
import { byId, setText } from "../ui/dom.js";
import { t } from "../ui/language.js";

const isOpen = () => currentWalk() !== null && !isQuizzed();

addCommands({
  "keep-walk": { run: keepWalk, isOpen, keys: ["K"], does: "do.keep" },
  "drop-walk": { run: dropWalk, isOpen, keys: ["Q"], does: "do.drop" },
});

onChange(() => {
  const walk = currentWalk();
  byId("walk").hidden = !isOpen();
  if (walk) setText(byId("walk-heading"), t(`walk.${walk.kind}`));
});
